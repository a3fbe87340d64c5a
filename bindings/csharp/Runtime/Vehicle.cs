#nullable enable
using System;
using static NavCircle.Native;

namespace NavCircle
{
    /// <summary>A car, or a lorry with trailers.</summary>
    public sealed unsafe class Vehicle
    {
        public Vehicle(double radius, double turningRadius) => (Radius, TurningRadius) = (radius, turningRadius);

        /// <summary>The radius of its disc, or its half-width.</summary>
        public double Radius { get; set; }
        /// <summary>That of its tightest arc.</summary>
        public double TurningRadius { get; set; }
        /// <summary>Gives it a reverse gear, in which each unit of length counts this many times.</summary>
        public double ReverseCost { get; set; }
        /// <summary>The length from its nose to its rear axle, and then that of each trailer.</summary>
        public double[]? Links { get; set; }
        /// <summary>How far a trailer may swing, in radians. With 0, a quarter turn.</summary>
        public double HingeLimit { get; set; }
        /// <summary>The keys to doors that it holds.</summary>
        public ulong Keys { get; set; }

        internal NavcVehicle Pin(Pins pins) => new()
        {
            Size = (nuint)sizeof(NavcVehicle),
            Radius = Radius,
            TurningRadius = TurningRadius,
            ReverseCost = ReverseCost,
            Links = pins.Of(Links, out var count),
            LinkCount = count,
            HingeLimit = HingeLimit,
            Keys = Keys,
        };
    }

    /// <summary>A walker for a vehicle: it knows where the trailers are, and plans again from how they stand.</summary>
    public sealed unsafe class Driver : IDisposable
    {
        private readonly DriverHandle handle;

        /// <summary>Stands straight, with nowhere to go yet. The pose needs a heading.</summary>
        public Driver(Vehicle vehicle, NavPose pose, double speed)
        {
            using var pins = Pins.Begin();
            var plain = vehicle.Pin(pins);
            Check(navc_driver_new(&plain, pose, speed, out handle));
        }

        /// <summary>The place of its rear axle, its heading, and how far it has got.</summary>
        public WalkerInfo Info => Result(navc_driver_info(handle, out var info), info);

        /// <summary>In level units a second. Zero pauses.</summary>
        public double Speed
        {
            get => Info.Speed;
            set => Check(navc_driver_set_speed(handle, value));
        }

        /// <summary>Keeps it on a way to the goal: call it each frame. The status says why it has to stand still.</summary>
        public Status Replan(NavMap map, NavPose goal) => Check(navc_driver_replan(handle, map.Handle, goal));

        /// <summary>Drives on, and returns the new position of the rear axle.</summary>
        public NavPoint Advance(double seconds) => Result(navc_driver_advance(handle, seconds, out var position), position);

        /// <summary>Writes the nose, the rear axle and the axle of each trailer, and returns how many there are.</summary>
        public int GetJoints(Span<NavPoint> joints)
        {
            fixed (NavPoint* first = joints) return Number(navc_driver_joints(handle, first, Size(joints.Length), out var count), count);
        }

        /// <summary>Copies the path that it is on.</summary>
        public void GetPath(NavPath path) => Check(navc_driver_path(handle, path.Handle));

        public void Dispose() => handle.Dispose();
    }
}
