#nullable enable
using System;
using System.Collections.Generic;
using static NavCircle.Native;

namespace NavCircle
{
    /// <summary>Lines, arcs and jumps, joined end to end. One can be filled again and again.</summary>
    public sealed unsafe class NavPath : IDisposable
    {
        [ThreadStatic] private static IntPtr[]? handles;

        internal readonly PathHandle Handle;

        /// <summary>An empty path, for queries to fill.</summary>
        public NavPath() => Check(navc_path_new(out Handle));

        /// <summary>Straight lines through points of your own. Nothing checks them against walls.</summary>
        public NavPath(ReadOnlySpan<NavPoint> points) : this()
        {
            fixed (NavPoint* first = &First(points)) Check(navc_path_through(first, Size(points.Length), Handle));
        }

        /// <summary>The length of all pieces. A jump counts as its cost.</summary>
        public double Length => Info.Length;
        /// <summary>Its length in each kind of terrain times the agent's factor for that, and its jumps.</summary>
        public double Cost => Info.Cost;
        public NavPlace Start => Info.Start;
        public NavPlace End => Info.End;
        /// <summary>Whether it ends short of a goal that is blocked or cut off.</summary>
        public bool IsPartial => Info.IsPartial;

        /// <summary>The place at a distance along the path, or the nearer end if that is off it.</summary>
        public NavPlace PlaceAt(double distance) => Result(navc_path_place_at(Handle, distance, out var place), place);

        /// <summary>The direction of travel at a distance, as a unit vector.</summary>
        public NavPoint HeadingAt(double distance) => Result(navc_path_heading_at(Handle, distance, out var heading), heading);

        /// <summary>The kind of terrain at a distance, if the agent had costs.</summary>
        public string? KindAt(double distance) => Found(navc_path_kind_at(Handle, distance, out var kind)) ? Text(kind) : null;

        public Piece[] GetPieces() => All<Piece>(GetPieces);

        /// <summary>Writes as many as there is room for, and returns how many there are.</summary>
        public int GetPieces(Span<Piece> pieces)
        {
            fixed (Piece* first = pieces) return Number(navc_path_pieces(Handle, first, Size(pieces.Length), out var count), count);
        }

        /// <summary>Points whose straight joins stay within an error of the path, and cut no wall.</summary>
        public NavPoint[] GetPolyline(double maxError) => All<NavPoint>(points => GetPolyline(maxError, points));

        /// <summary>Writes as many as there is room for, and returns how many there are.</summary>
        public int GetPolyline(double maxError, Span<NavPoint> points)
        {
            fixed (NavPoint* first = points) return Number(navc_path_polyline(Handle, maxError, first, Size(points.Length), out var count), count);
        }

        public void Dispose() => Handle.Dispose();

        internal static NavPath? Of(Func<NavPath, Status> fill)
        {
            var path = new NavPath();
            if (Found(fill(path))) return path;
            path.Dispose();
            return null;
        }

        /// <summary>The handles of the first so many paths, or null if there are no paths.</summary>
        internal static IntPtr* Pin(Pins pins, IReadOnlyList<NavPath>? paths, int count)
        {
            if (paths == null) return null;
            if (handles == null || handles.Length < count) handles = new IntPtr[count];
            for (var index = 0; index < count; index++) handles[index] = pins.Of(paths[index].Handle);
            return pins.Of(handles, out _);
        }

        private NavcPathInfo Info => Result(navc_path_info(Handle, out var info), info);
    }
}
