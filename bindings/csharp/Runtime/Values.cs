#nullable enable
using System;
using System.Numerics;

namespace NavCircle
{
    /// <summary>A position or a direction. Tuples and vectors convert to it.</summary>
    public struct NavPoint
    {
        public double X, Y;

        public NavPoint(double x, double y) => (X, Y) = (x, y);

        public static implicit operator NavPoint((double X, double Y) pair) => new(pair.X, pair.Y);
        public static implicit operator NavPoint(Vector2 vector) => new(vector.X, vector.Y);
        public static implicit operator NavPoint(NavPlace place) => new(place.X, place.Y);
        public static explicit operator Vector2(NavPoint point) => new((float)point.X, (float)point.Y);
    #if UNITY_5_3_OR_NEWER
        public static implicit operator NavPoint(UnityEngine.Vector2 vector) => new(vector.x, vector.y);
        public static explicit operator UnityEngine.Vector2(NavPoint point) => new((float)point.X, (float)point.Y);
    #endif

        public void Deconstruct(out double x, out double y) => (x, y) = (X, Y);

        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>A position on a map. A bare point is on the first storey that has floor there.</summary>
    public struct NavPlace
    {
        public const int AnyStorey = -1;

        public double X, Y;
        public int Storey;

        public NavPlace(double x, double y, int storey = AnyStorey) => (X, Y, Storey) = (x, y, storey);

        public static implicit operator NavPlace(NavPoint point) => new(point.X, point.Y);
        public static implicit operator NavPlace((double X, double Y) pair) => new(pair.X, pair.Y);
        public static implicit operator NavPlace((double X, double Y, int Storey) at) => new(at.X, at.Y, at.Storey);
        public static implicit operator NavPlace(Vector2 vector) => new(vector.X, vector.Y);
        public static explicit operator Vector2(NavPlace place) => new((float)place.X, (float)place.Y);
    #if UNITY_5_3_OR_NEWER
        public static implicit operator NavPlace(UnityEngine.Vector2 vector) => new(vector.x, vector.y);
        public static explicit operator UnityEngine.Vector2(NavPlace place) => new((float)place.X, (float)place.Y);
    #endif

        public void Deconstruct(out double x, out double y) => (x, y) = (X, Y);

        public void Deconstruct(out double x, out double y, out int storey) => (x, y, storey) = (X, Y, Storey);

        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Storey})");
    }

    /// <summary>Where a vehicle's rear axle is, and the way it faces. With a zero heading, any will do.</summary>
    public struct NavPose
    {
        public NavPlace Place;
        public NavPoint Heading;

        public NavPose(NavPlace place, NavPoint heading = default) => (Place, Heading) = (place, heading);
    }

    /// <summary>What each kind of terrain costs, from <see cref="NavMap.Costs"/>. By default, terrain is not looked at.</summary>
    public readonly struct Costs
    {
        /// <summary>The factor of a kind that is a wall.</summary>
        public const double Never = double.PositiveInfinity;

        internal readonly uint Id;

        internal Costs(uint id) => Id = id;
    }

    /// <summary>Who goes. A bare radius converts to it.</summary>
    public readonly struct Agent
    {
        /// <summary>How far its center keeps from the walls.</summary>
        public readonly double Radius;
        /// <summary>One bit for each key that it holds, for doors and jumps.</summary>
        public readonly ulong Keys;
        public readonly Costs Costs;
        private readonly uint flags;

        public Agent(double radius, ulong keys = 0, Costs costs = default, bool takesJumps = true) =>
            (Radius, Keys, Costs, flags) = (radius, keys, costs, takesJumps ? 0u : 1u);

        public bool TakesJumps => flags == 0;

        public static implicit operator Agent(double radius) => new(radius);
    }
}
