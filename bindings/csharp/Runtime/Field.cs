#nullable enable
using System;
using static NavCircle.Native;

namespace NavCircle
{
    /// <summary>The distances from a start, or to the nearest of some goals, on the map as it was.</summary>
    public sealed unsafe class Field : IDisposable
    {
        private readonly FieldHandle handle;

        internal Field(FieldHandle handle) => this.handle = handle;

        /// <summary>The cost of a place's path. It is infinite for one that is blocked, cut off, or beyond the field.</summary>
        public double Distance(NavPlace place)
        {
            double distance;
            Check(navc_field_distances(handle, &place, 1, &distance));
            return distance;
        }

        /// <summary>The same for many.</summary>
        public void GetDistances(ReadOnlySpan<NavPlace> places, Span<double> distances)
        {
            fixed (NavPlace* first = &First(places))
            fixed (double* room = distances.Slice(0, places.Length))
                Check(navc_field_distances(handle, first, Size(places.Length), room));
        }

        /// <summary>Finds the path from the field's start to a place, or from the place to its nearest goal.</summary>
        public Status FindPath(NavPlace place, NavPath path) => Check(navc_field_path(handle, place, path.Handle));

        /// <summary>Its area to within an error, as closed rings to fill even-odd.</summary>
        public NavPoint[][] Outline(double maxError, int storey = NavPlace.AnyStorey) => NavMap.Rings(All<Corner>(items =>
        {
            fixed (Corner* first = items) return Number(navc_field_outline(handle, storey, maxError, first, Size(items.Length), out var count), count);
        }));

        public void Dispose() => handle.Dispose();
    }
}
