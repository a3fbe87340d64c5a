#nullable enable
using System;
using static NavCircle.Native;

namespace NavCircle
{
    public sealed unsafe partial class NavMap
    {
        /// <summary>Finds the path to the goal that is nearest by walking, and returns its index. Null if none can be reached.</summary>
        public int? FindPathToNearest(NavPlace from, ReadOnlySpan<NavPlace> goals, Agent agent, NavPath path)
        {
            fixed (NavPlace* first = &First(goals))
                return Found(navc_map_path_to_nearest(Handle, from, first, Size(goals.Length), agent, path.Handle, out var goal)) ? (int)goal : null;
        }

        /// <summary>Writes as many of the goals as there is room for, the nearest first, and returns how many that was.</summary>
        public int FindNearest(NavPlace from, ReadOnlySpan<NavPlace> goals, Agent agent, Span<Nearest> nearest)
        {
            fixed (NavPlace* first = &First(goals))
            fixed (Nearest* room = nearest)
                return Found(navc_map_nearest_goals(Handle, from, first, Size(goals.Length), agent, room, Size(nearest.Length), out var count)) ? (int)count : 0;
        }

        /// <summary>Finds the shortest path to where the agent's center is within a distance of a target.</summary>
        public Status FindPathIntoRange(NavPlace from, NavPlace target, double distance, Agent agent, NavPath path, bool needsSight = true) =>
            Check(navc_map_path_into_range(Handle, from, target, distance, needsSight, agent, path.Handle));

        /// <summary>The same for the nearest point of a shape, such as a building's.</summary>
        public Status FindPathIntoRange(NavPlace from, Shape target, double distance, Agent agent, NavPath path, bool needsSight = true)
        {
            using var pins = Pins.Begin();
            var plain = target.Pin(pins);
            return Check(navc_map_path_into_range_of_shape(Handle, from, &plain, distance, needsSight, agent, path.Handle));
        }

        /// <summary>Finds the shortest path to where no threat sees any of the agent's disc.</summary>
        public Status FindPathIntoHiding(NavPlace from, ReadOnlySpan<NavPlace> threats, Agent agent, NavPath path)
        {
            fixed (NavPlace* first = &First(threats)) return Check(navc_map_path_into_hiding(Handle, from, first, Size(threats.Length), agent, path.Handle));
        }

        /// <summary>Finds a path of at most a distance that leads as far from the threats as can be.</summary>
        public Status FindPathAway(NavPlace from, ReadOnlySpan<NavPlace> threats, double distance, Agent agent, NavPath path)
        {
            fixed (NavPlace* first = &First(threats)) return Check(navc_map_path_away(Handle, from, first, Size(threats.Length), distance, agent, path.Handle));
        }

        /// <summary>Whether a line is clear of walls, shut doors, and obstacles that are not see-through.</summary>
        public bool Sees(NavPlace from, NavPlace to) => Result(navc_map_sees(Handle, from, to, out var sees), sees);

        /// <summary>
        /// Writes the polygon that a place sees, as far as there is room, and returns how many corners it has. Given a facing,
        /// that is in a cone whose whole width is the angle. Arcs stray inward by at most the error.
        /// </summary>
        public int GetSight(NavPlace from, double maxError, Span<NavPoint> corners, double range = double.PositiveInfinity, NavPoint facing = default, double angle = Math.PI / 2)
        {
            fixed (NavPoint* first = corners)
                return Number(navc_map_sight(Handle, from, range, facing, angle, maxError, first, Size(corners.Length), out var count), count);
        }

        /// <summary>All that an agent can get to within a cost. Null if it does not fit at the start.</summary>
        public Field? FieldFrom(NavPlace from, Agent agent, double within = double.PositiveInfinity) =>
            Found(navc_map_field_from(Handle, from, within, agent, out var field)) ? new(field) : null;

        /// <summary>The way to the nearest of the goals, from wherever that is within a cost. Null if all are blocked.</summary>
        public Field? FieldTo(ReadOnlySpan<NavPlace> goals, Agent agent, double within = double.PositiveInfinity)
        {
            fixed (NavPlace* first = &First(goals)) return Found(navc_map_field_to(Handle, first, Size(goals.Length), within, agent, out var field)) ? new(field) : null;
        }
    }
}
