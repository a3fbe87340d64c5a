#nullable enable
using System;
using static NavCircle.Native;

namespace NavCircle
{
    /// <summary>Names a member of a crowd. Its number can be saved beside the crowd.</summary>
    public enum MemberId : ulong { }

    /// <summary>Names a slow region of a crowd.</summary>
    public enum RegionId : ulong { }

    /// <summary>
    /// Discs, long bodies and vehicles that go to their goals and avoid each other. A call that fills a span writes as many
    /// items as there is room for, returns how many there are, and makes no garbage.
    /// </summary>
    public sealed unsafe class Crowd : IDisposable
    {
        private readonly CrowdHandle handle;

        /// <summary>An empty crowd. A number that is left at 0 has its default.</summary>
        /// <param name="neighbors">How many of its nearest neighbors a member steers round.</param>
        /// <param name="horizon">How many seconds ahead a member avoids collisions.</param>
        /// <param name="planning">How much a step may spend on planning routes, as a multiple of the default.</param>
        public Crowd(int neighbors = 0, double horizon = 0, double planning = 0)
        {
            var options = new NavcCrowdOptions { Size = (nuint)sizeof(NavcCrowdOptions), Neighbors = Size(neighbors), Horizon = horizon, Planning = planning };
            Check(navc_crowd_new(&options, out handle));
        }

        private Crowd(CrowdHandle handle) => this.handle = handle;

        /// <summary>Loads a saved crowd. Given the same map, it goes on with the same bits, and the same ids.</summary>
        public static Crowd FromBytes(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = &First(bytes)) return new(Result(navc_crowd_from_bytes(first, Size(bytes.Length), out var crowd), crowd));
        }

        /// <summary>Everything about the crowd but its threads.</summary>
        public byte[] ToBytes() => Take(Result(navc_crowd_to_bytes(handle, out var bytes), bytes));

        /// <summary>Shares each step among this many threads, or with 0 among one for each core. The results are the same.</summary>
        public void SetThreads(int count) => Check(navc_crowd_set_threads(handle, Size(count)));

        /// <summary>Adds a member at the nearest place where it fits.</summary>
        public MemberId Add(NavMap map, NavPlace place, MemberOptions options, Goal goal = default)
        {
            using var pins = Pins.Begin();
            var (plainOptions, plainGoal) = (options.Pin(pins), goal.Pin(pins));
            return Result(navc_crowd_add(handle, map.Handle, place, &plainOptions, &plainGoal, out var id), (MemberId)id);
        }

        public void Remove(MemberId id) => Check(navc_crowd_remove(handle, (ulong)id));

        /// <summary>Gives a member something else to do.</summary>
        public void SetGoal(MemberId id, Goal goal)
        {
            using var pins = Pins.Begin();
            var plain = goal.Pin(pins);
            Check(navc_crowd_set_goal(handle, (ulong)id, &plain));
        }

        /// <summary>
        /// Gives many members one goal. They share a search, and in a formation keep together unless told otherwise.
        /// The places of <see cref="Formation.Places"/> are measured from the goal, with x the way they face.
        /// </summary>
        public void Order(ReadOnlySpan<MemberId> ids, Goal goal, Formation formation = Formation.Loose, NavPoint facing = default, bool? together = null, NavPoint[]? places = null)
        {
            using var pins = Pins.Begin();
            var plain = goal.Pin(pins);
            var order = new NavcOrder { Size = (nuint)sizeof(NavcOrder), Formation = (int)formation, Facing = facing, Together = together ?? formation != Formation.Loose };
            order.Places = pins.Of(places, out order.PlaceCount);
            fixed (MemberId* first = &First(ids)) Check(navc_crowd_order(handle, (ulong*)first, Size(ids.Length), &plain, &order));
        }

        /// <summary>Changes a member's size, pace or manners.</summary>
        public void SetOptions(NavMap map, MemberId id, MemberOptions options)
        {
            using var pins = Pins.Begin();
            var plain = options.Pin(pins);
            Check(navc_crowd_set_options(handle, map.Handle, (ulong)id, &plain));
        }

        /// <summary>Puts a member somewhere else, or as near as it fits. It keeps its goal.</summary>
        public void Place(NavMap map, MemberId id, NavPlace place) => Check(navc_crowd_place(handle, map.Handle, (ulong)id, place));

        /// <summary>Ends the jump of a member with manual jumps. It lands as soon as the exit has room.</summary>
        public void EndJump(MemberId id) => Check(navc_crowd_end_jump(handle, (ulong)id));

        /// <summary>Marks a region in which members have only a factor of their speed, from 0.01 to 1.</summary>
        public RegionId AddRegion(Shape shape, double factor)
        {
            using var pins = Pins.Begin();
            var plain = shape.Pin(pins);
            return Result(navc_crowd_add_region(handle, &plain, factor, out var id), (RegionId)id);
        }

        public void RemoveRegion(RegionId id) => Check(navc_crowd_remove_region(handle, (ulong)id));

        /// <summary>Moves everyone on, by at most one second. The map may have changed since the last step.</summary>
        public void Step(NavMap map, double seconds) => Check(navc_crowd_step(handle, map.Handle, seconds));

        /// <summary>How many members there are.</summary>
        public int Count => GetPositions(default);

        /// <summary>How a member stands.</summary>
        public Member this[MemberId id] => Result(navc_crowd_member(handle, (ulong)id, out var member), member);

        /// <summary>All members in the order they were added, except that one takes a removed member's place.</summary>
        public int GetMembers(Span<Member> members)
        {
            fixed (Member* first = members) return Number(navc_crowd_members(handle, first, Size(members.Length), out var count), count);
        }

        /// <summary>Only their positions, in the same order.</summary>
        public int GetPositions(Span<NavPoint> positions)
        {
            fixed (NavPoint* first = positions) return Number(navc_crowd_positions(handle, first, Size(positions.Length), out var count), count);
        }

        /// <summary>Those whose state the last step changed.</summary>
        public int GetChanged(Span<Member> members)
        {
            fixed (Member* first = members) return Number(navc_crowd_changed(handle, first, Size(members.Length), out var count), count);
        }

        /// <summary>The ends of a long body's links, head first. A disc has one: its center.</summary>
        public int GetJoints(MemberId id, Span<NavPlace> joints)
        {
            fixed (NavPlace* first = joints) return Number(navc_crowd_joints(handle, (ulong)id, first, Size(joints.Length), out var count), count);
        }

        /// <summary>The next few dozen points that a member means to pass.</summary>
        public int GetWaypoints(MemberId id, Span<NavPoint> points)
        {
            fixed (NavPoint* first = points) return Number(navc_crowd_waypoints(handle, (ulong)id, first, Size(points.Length), out var count), count);
        }

        public void Dispose() => handle.Dispose();
    }
}
