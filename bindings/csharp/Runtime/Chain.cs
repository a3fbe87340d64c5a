#nullable enable
using System;
using static NavCircle.Native;

namespace NavCircle
{
    /// <summary>A snake or a train: rigid links that follow where their head has been.</summary>
    public sealed unsafe class Chain : IDisposable
    {
        internal readonly ChainHandle Handle;

        /// <summary>A straight chain behind its head. The lengths of the links run from head to tail.</summary>
        public Chain(NavPoint head, NavPoint heading, ReadOnlySpan<double> links, double halfWidth)
        {
            fixed (double* first = &First(links)) Check(navc_chain_new(head, heading, first, Size(links.Length), halfWidth, out Handle));
        }

        /// <summary>The radius to plan with, so that no link cuts into a wall at a corner.</summary>
        public double SafeRadius => Result(navc_chain_safe_radius(Handle, out var radius), radius);

        /// <summary>Places the head, and bends the body so that no link touches a wall. False if there is no room.</summary>
        public bool LayOn(NavMap map, NavPlace head, NavPoint heading) => Found(navc_chain_lay_on(Handle, map.Handle, head, heading));

        /// <summary>Moves the head in a straight line, and the body after it.</summary>
        public void MoveTo(NavPoint head) => Check(navc_chain_move_to(Handle, head));

        /// <summary>Makes the tail the head, and moves no joint.</summary>
        public void Reverse() => Check(navc_chain_reverse(Handle));

        /// <summary>Adds a link at the tail.</summary>
        public void Grow(double length) => Check(navc_chain_grow(Handle, length));

        /// <summary>Takes off the last link. False if only the head is left.</summary>
        public bool Shrink() => Found(navc_chain_shrink(Handle));

        /// <summary>The link nearest the head that touches a disc.</summary>
        public int? Hits(NavPoint center, double radius) => Found(navc_chain_hits_disc(Handle, center, radius, out var link)) ? (int)link : null;

        /// <summary>The link nearest the head that touches another chain, or a far part of this one.</summary>
        public int? Hits(Chain other) => Found(navc_chain_hits_chain(Handle, other.Handle, out var link)) ? (int)link : null;

        /// <summary>Writes the head and the back of each link, as far as there is room, and returns how many there are.</summary>
        public int GetJoints(Span<NavPoint> joints)
        {
            fixed (NavPoint* first = joints) return Number(navc_chain_joints(Handle, first, Size(joints.Length), out var count), count);
        }

        public void Dispose() => Handle.Dispose();
    }
}
