#nullable enable
using System;
using static NavCircle.Native;

namespace NavCircle
{
    /// <summary>A body of rigid links.</summary>
    public sealed unsafe class Body
    {
        public Body(double halfWidth, params double[] links) => (HalfWidth, Links) = (halfWidth, links);

        /// <summary>How far it reaches to either side of its links.</summary>
        public double HalfWidth { get; set; }
        /// <summary>The length of each link, from head to tail.</summary>
        public double[] Links { get; set; }
        /// <summary>The greatest angle between two neighboring links, in radians. With 0 there is no limit.</summary>
        public double HingeLimit { get; set; }
        /// <summary>The keys to doors that it holds.</summary>
        public ulong Keys { get; set; }

        internal NavcBody Pin(Pins pins) => new()
        {
            Size = (nuint)sizeof(NavcBody),
            HalfWidth = HalfWidth,
            Links = pins.Of(Links, out var count),
            LinkCount = count,
            HingeLimit = HingeLimit,
            Keys = Keys,
        };
    }

    /// <summary>A way for a snake or a bus on which no link touches a wall.</summary>
    public sealed unsafe class BodyPath : IDisposable
    {
        private readonly BodyPathHandle handle;

        internal BodyPath(BodyPathHandle handle) => this.handle = handle;

        /// <summary>Copies the path of the head.</summary>
        public void GetHead(NavPath path) => Check(navc_body_path_head(handle, path.Handle));

        /// <summary>Writes the ends of the links when the head has gone a distance, and returns how many there are.</summary>
        public int GetJointsAt(double distance, Span<NavPoint> joints)
        {
            fixed (NavPoint* first = joints) return Number(navc_body_path_joints_at(handle, distance, first, Size(joints.Length), out var count), count);
        }

        public void Dispose() => handle.Dispose();
    }
}
