#nullable enable
using System;
using static NavCircle.Native;

namespace NavCircle
{
    /// <summary>A drawn map. The floor is every circle, and the convex hull of each linked pair.</summary>
    public sealed unsafe class CircleMap : IDisposable
    {
        private readonly CircleMapHandle handle;

        /// <summary>Checks and indexes a drawing.</summary>
        public CircleMap(ReadOnlySpan<Circle> circles, ReadOnlySpan<CircleLink> links)
        {
            fixed (Circle* firstCircle = &First(circles))
            fixed (CircleLink* firstLink = &First(links))
                Check(navc_circle_map_new(firstCircle, Size(circles.Length), firstLink, Size(links.Length), out handle));
        }

        internal CircleMap(CircleMapHandle handle) => this.handle = handle;

        /// <summary>The way from circle to circle in one of the walking styles. Null if there is none.</summary>
        public NavPath? FindPath(NavPoint from, NavPoint to, double radius, Style style) => NavPath.Of(path => FindPath(from, to, radius, style, path));

        /// <summary>The same into a path of yours, without garbage. The status says why there is none.</summary>
        public Status FindPath(NavPoint from, NavPoint to, double radius, Style style, NavPath path) =>
            Check(navc_circle_map_path(handle, from, to, radius, (int)style, path.Handle));

        /// <summary>The indices of the circles on the way. There are none if there is no way.</summary>
        public int[] FindRoute(NavPoint from, NavPoint to, double radius) => Array.ConvertAll(All<nuint>(items =>
        {
            fixed (nuint* first = items) return Found(navc_circle_map_route(handle, from, to, radius, first, Size(items.Length), out var count)) ? (int)count : 0;
        }), index => (int)index);

        /// <summary>The index of the circle that a point belongs to, if the agent fits there.</summary>
        public int? NearestCircle(NavPoint point, double radius) => Found(navc_circle_map_nearest_circle(handle, point, radius, out var index)) ? (int)index : null;

        /// <summary>Closes or opens a link.</summary>
        public void SetClosed(int link, bool isClosed) => Check(navc_circle_map_set_closed(handle, Size(link), isClosed));

        /// <summary>The floor as it is now, for crowds and questions. One-way and costly links become plain.</summary>
        public NavMap Bake() => new(Result(navc_circle_map_bake(handle, out var map), map));

        public Circle[] GetCircles() => All<Circle>(items =>
        {
            fixed (Circle* first = items) return Number(navc_circle_map_circles(handle, first, Size(items.Length), out var count), count);
        });

        public CircleLink[] GetLinks() => All<CircleLink>(items =>
        {
            fixed (CircleLink* first = items) return Number(navc_circle_map_links(handle, first, Size(items.Length), out var count), count);
        });

        public void Dispose() => handle.Dispose();
    }
}
