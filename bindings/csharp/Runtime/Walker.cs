#nullable enable
using System;
using static NavCircle.Native;

namespace NavCircle
{
    /// <summary>Moves along a path at a speed, and stops exactly on its end.</summary>
    public sealed class Walker : IDisposable
    {
        private readonly WalkerHandle handle;

        /// <summary>Stands at the start of a copy of the path.</summary>
        public Walker(NavPath path, double speed) => Check(navc_walker_new(path.Handle, speed, out handle));

        /// <summary>Its place, its heading, and how far it has got.</summary>
        public WalkerInfo Info => Result(navc_walker_info(handle, out var info), info);

        /// <summary>In level units a second. Zero pauses.</summary>
        public double Speed
        {
            get => Info.Speed;
            set => Check(navc_walker_set_speed(handle, value));
        }

        /// <summary>Starts over on a copy of another path.</summary>
        public void Follow(NavPath path) => Check(navc_walker_follow(handle, path.Handle));

        /// <summary>Walks on, and returns the new position.</summary>
        public NavPoint Advance(double seconds) => Result(navc_walker_advance(handle, seconds, out var position), position);

        /// <summary>The same, and draws a chain along through every bend on the way.</summary>
        public NavPoint Lead(Chain chain, double seconds) => Result(navc_walker_lead(handle, chain.Handle, seconds, out var position), position);

        /// <summary>Keeps it on a shortest way to the goal. Call it each frame: it costs next to nothing until something changes.</summary>
        public Replanned Replan(NavMap map, NavPlace goal, Agent agent) => Result(navc_walker_replan(handle, map.Handle, goal, agent, out var done), done);

        /// <summary>Copies the path that it is on.</summary>
        public void GetPath(NavPath path) => Check(navc_walker_path(handle, path.Handle));

        public void Dispose() => handle.Dispose();
    }
}
