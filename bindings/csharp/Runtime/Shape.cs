#nullable enable
using System;
using System.Collections.Generic;

namespace NavCircle
{
    /// <summary>A polygon, a rectangle, a disc or a thin wall. Rectangles and discs make no garbage.</summary>
    public readonly unsafe struct Shape
    {
        // A call has at most one shape, so one array serves for the points of all small ones.
        [ThreadStatic] private static NavPoint[]? spare;

        private readonly NavcShapeKind kind;
        private readonly NavPoint first, second;
        private readonly double radius;
        private readonly NavPoint[]? points;
        private readonly nuint[]? holes;
        private readonly bool isSeeThrough;

        private Shape(NavcShapeKind kind, NavPoint first, NavPoint second, double radius) : this() =>
            (this.kind, this.first, this.second, this.radius) = (kind, first, second, radius);

        private Shape(NavcShapeKind kind, NavPoint[] points, nuint[]? holes = null) : this() =>
            (this.kind, this.points, this.holes) = (kind, points, holes);

        private Shape(Shape solid)
        {
            this = solid;
            isSeeThrough = true;
        }

        /// <summary>The upright rectangle between two opposite corners.</summary>
        public static Shape Rectangle(NavPoint corner, NavPoint opposite) => new(NavcShapeKind.Rectangle, corner, opposite, 0);

        /// <summary>It blocks as the polygon of 32 sides round it.</summary>
        public static Shape Disc(NavPoint center, double radius) => new(NavcShapeKind.Disc, center, default, radius);

        /// <summary>A polyline without thickness. Only an obstacle or a door can be one.</summary>
        public static Shape Wall(params NavPoint[] points) => new(NavcShapeKind.Wall, points);

        /// <summary>Its corners may run either way round.</summary>
        public static Shape Polygon(params NavPoint[] points) => new(NavcShapeKind.Polygon, points);

        /// <summary>A polygon with holes.</summary>
        public static Shape Polygon(IEnumerable<NavPoint> outer, params IEnumerable<NavPoint>[] holes)
        {
            var (points, starts) = (new List<NavPoint>(outer), new List<nuint>());
            foreach (var hole in holes)
            {
                starts.Add((nuint)points.Count);
                points.AddRange(hole);
            }
            return new(NavcShapeKind.Polygon, points.ToArray(), starts.ToArray());
        }

        /// <summary>The same as an obstacle that blocks walking but not sight, as a fence does.</summary>
        public Shape SeeThrough() => new(this);

        internal NavcShape Pin(Pins pins)
        {
            var shape = new NavcShape { Kind = (int)kind, Radius = radius, IsSeeThrough = isSeeThrough };
            if (kind is NavcShapeKind.Rectangle or NavcShapeKind.Disc)
            {
                spare ??= new NavPoint[2];
                (spare[0], spare[1]) = (first, second);
                shape.Points = pins.Of(spare, out _);
                shape.PointCount = kind == NavcShapeKind.Disc ? 1u : 2u;
                return shape;
            }
            shape.Points = pins.Of(points, out shape.PointCount);
            shape.Holes = pins.Of(holes, out shape.HoleCount);
            return shape;
        }
    }
}
