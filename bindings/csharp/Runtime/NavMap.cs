#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static NavCircle.Native;

namespace NavCircle
{
    /// <summary>A baked level. Any thread may use it: questions run side by side, and changes in turn.</summary>
    public sealed unsafe partial class NavMap : IDisposable
    {
        internal readonly MapHandle Handle;

        internal NavMap(MapHandle handle) => Handle = handle;

        /// <summary>Loads and checks the content of a .navc file.</summary>
        public static NavMap FromBytes(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = &First(bytes)) return new(Result(navc_map_from_bytes(first, Size(bytes.Length), out var map), map));
        }

        /// <summary>The whole map, with its obstacles, their ids, and its prepared radii.</summary>
        public byte[] ToBytes() => Take(Result(navc_map_to_bytes(Handle, out var bytes), bytes));

        /// <summary>Writes a .navc file. If that fails, what was there before is untouched.</summary>
        public void Save(string file) => Check(navc_map_save(Handle, file));

        /// <summary>Makes paths for exactly this agent many times faster, and changes none of them.</summary>
        public void Prepare(Agent agent) => Check(navc_map_prepare(Handle, agent));

        /// <summary>Builds again, at once, what changes have outdated. A <see cref="Refresher"/> does it in the background.</summary>
        public void Refresh() => Check(navc_map_refresh(Handle));

        /// <summary>The least x and y of the floor, and the greatest.</summary>
        public (NavPoint Min, NavPoint Max) Bounds => (Info.Min, Info.Max);

        /// <summary>Whether the level's y axis points up, as in a plan.</summary>
        public bool YUp => Info.YUp;

        /// <summary>The area that a point can walk on.</summary>
        public double FloorArea => Result(navc_map_floor_area(Handle, out var area), area);

        /// <summary>Distances that differ by less than this are the same to the map.</summary>
        public double Tolerance => Info.Tolerance;

        /// <summary>A hash of the level and of every change to it. While it stays the same, so do all answers.</summary>
        public ulong Revision => Info.Revision;

        /// <summary>Whether queries run at full speed: false from a change until the next refresh.</summary>
        public bool IsFresh => Info.IsFresh;

        /// <summary>The names of its storeys, by index. A flat map has one, "ground".</summary>
        public string[] Storeys => Enumerable.Range(0, (int)Info.StoreyCount).Select(index => Text(navc_map_storey(Handle, Size(index), out var name), name)).ToArray();

        /// <summary>The index of the storey with this name, which the map must have.</summary>
        public int FindStorey(string name) => Result(navc_map_find_storey(Handle, name, out var storey), storey);

        /// <summary>
        /// Writes the storey of each point, for one who goes straight from a place to each in turn, whatever the walls. That follows a
        /// character whom the game moves, or a chain's joints.
        /// </summary>
        public void GetStoreysAlong(NavPlace from, ReadOnlySpan<NavPoint> points, Span<int> storeys)
        {
            fixed (NavPoint* first = &First(points))
            fixed (int* room = storeys.Slice(0, points.Length))
                Check(navc_map_storeys_along(Handle, from, first, Size(points.Length), room));
        }

        /// <summary>The largest empty circles at which something changes. One of radius 0 is a room's corner.</summary>
        public Circle[] GetCircles() => All<Circle>(items =>
        {
            fixed (Circle* first = items) return Number(navc_map_circles(Handle, first, Size(items.Length), out var count), count);
        });

        /// <summary>The links between those. An agent passes one if it fits both ends.</summary>
        public CircleLink[] GetLinks() => All<CircleLink>(items =>
        {
            fixed (CircleLink* first = items) return Number(navc_map_links(Handle, first, Size(items.Length), out var count), count);
        });

        /// <summary>The walls of a storey, as closed rings to fill even-odd.</summary>
        public NavPoint[][] Outline(int storey = 0) => Rings(All<Corner>(items =>
        {
            fixed (Corner* first = items) return Number(navc_map_outline(Handle, Size(storey), first, Size(items.Length), out var count), count);
        }));

        public void Dispose() => Handle.Dispose();

        internal static NavPoint[][] Rings(IEnumerable<Corner> corners) =>
            corners.GroupBy(corner => corner.Ring, corner => corner.Point).Select(ring => ring.ToArray()).ToArray();

        private NavcMapInfo Info => Result(navc_map_info(Handle, out var info), info);
    }

    /// <summary>Keeps a map that changes near full speed, without holding up the game.</summary>
    public sealed class Refresher : IDisposable
    {
        private readonly RefresherHandle handle;

        /// <summary>It works on a thread of its own, or else in each update for about this many steps, of some tens of nanoseconds each.</summary>
        public Refresher(int steps = 0) => Check(navc_refresher_new(Size(steps), out handle));

        /// <summary>Call it once a frame.</summary>
        public void Update(NavMap map) => Check(navc_refresher_update(handle, map.Handle));

        public void Dispose() => handle.Dispose();
    }
}
