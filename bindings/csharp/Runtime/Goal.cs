#nullable enable
using System;

namespace NavCircle
{
    /// <summary>What a member is to get near, or to flee from: a place, another member, or a shape such as a building's.</summary>
    public struct Target
    {
        internal NavcTargetKind Kind;
        internal NavPlace Place;
        internal MemberId Member;
        internal Shape Shape;

        public static implicit operator Target(NavPlace place) => new() { Place = place };
        public static implicit operator Target(NavPoint point) => new() { Place = point };
        public static implicit operator Target((double X, double Y) pair) => new() { Place = pair };
        public static implicit operator Target((double X, double Y, int Storey) at) => new() { Place = at };
        public static implicit operator Target(System.Numerics.Vector2 vector) => new() { Place = vector };
    #if UNITY_5_3_OR_NEWER
        public static implicit operator Target(UnityEngine.Vector2 vector) => new() { Place = vector };
    #endif
        public static implicit operator Target(MemberId member) => new() { Kind = NavcTargetKind.Member, Member = member };
        public static implicit operator Target(Shape shape) => On(shape, NavPlace.AnyStorey);

        /// <summary>A shape on one storey.</summary>
        public static Target On(Shape shape, int storey) => new() { Kind = NavcTargetKind.Shape, Shape = shape, Place = (0, 0, storey) };
    }

    /// <summary>What a member of a crowd is to do. The default is to stay.</summary>
    public struct Goal
    {
        private NavcGoalKind kind;
        private Target target;
        private NavPoint direction;
        private NavPath? path;
        private double distance;
        private bool throughWalls;

        /// <summary>Stand, and step aside for those who want to pass.</summary>
        public static Goal Stay => default;

        /// <summary>Stand, and give way to nobody.</summary>
        public static Goal Hold => new() { kind = NavcGoalKind.Hold };

        /// <summary>Go to a place, or gather round it. A vehicle ends up with the heading, if one is given.</summary>
        public static Goal To(NavPlace place, NavPoint heading = default) => new() { kind = NavcGoalKind.Go, target = place, direction = heading };

        /// <summary>Get within a distance of a target, and surround it if there are many.</summary>
        public static Goal InRange(Target target, double distance, bool needsSight = true) =>
            new() { kind = NavcGoalKind.InRange, target = target, distance = distance, throughWalls = !needsSight };

        /// <summary>Run while a threat is nearer than a distance.</summary>
        public static Goal Flee(Target threat, double distance) => new() { kind = NavcGoalKind.Flee, target = threat, distance = distance };

        /// <summary>Go to the start of a path, and follow it.</summary>
        public static Goal Follow(NavPath path) => new() { kind = NavcGoalKind.Path, path = path };

        /// <summary>Move as a player does: up to the member's speed, sliding along walls.</summary>
        public static Goal Velocity(NavPoint velocity) => new() { kind = NavcGoalKind.Velocity, direction = velocity };

        internal unsafe NavcGoal Pin(Pins pins) => new()
        {
            Size = (nuint)sizeof(NavcGoal),
            Kind = (int)kind,
            Target = (int)target.Kind,
            Place = target.Place,
            Member = (ulong)target.Member,
            Shape = target.Shape.Pin(pins),
            Direction = direction,
            Path = path == null ? IntPtr.Zero : pins.Of(path.Handle),
            Distance = distance,
            ThroughWalls = throughWalls,
        };
    }
}
