#nullable enable
using System;
using System.Collections.Generic;
using static NavCircle.Native;

namespace NavCircle
{
    public sealed unsafe partial class NavMap
    {
        /// <summary>The shortest path, or with jumps and costs the cheapest. Null if there is none.</summary>
        public NavPath? FindPath(NavPlace from, NavPlace to, Agent agent) => NavPath.Of(path => FindPath(from, to, agent, path));

        /// <summary>The same into a path of yours, without garbage. The status says why there is none.</summary>
        public Status FindPath(NavPlace from, NavPlace to, Agent agent, NavPath path) => Check(navc_map_path(Handle, from, to, agent, path.Handle));

        /// <summary>If the goal is blocked or cut off, this finds a partial path to the closest place.</summary>
        public Status FindPathToward(NavPlace from, NavPlace to, Agent agent, NavPath path) => Check(navc_map_path_toward(Handle, from, to, agent, path.Handle));

        /// <summary>Answers each query, on up to so many threads or one for each core, and fills any paths that are given.</summary>
        public void FindPaths(ReadOnlySpan<Query> queries, Span<Answer> answers, IReadOnlyList<NavPath>? paths = null, int threads = 0)
        {
            using var pins = Pins.Begin();
            var handles = NavPath.Pin(pins, paths, queries.Length);
            fixed (Query* first = &First(queries))
            fixed (Answer* room = answers.Slice(0, queries.Length))
                Check(navc_map_paths(Handle, first, Size(queries.Length), Size(threads), room, handles));
        }

        /// <summary>The same from each start to one goal, by a single search.</summary>
        public void FindPathsTo(ReadOnlySpan<NavPoint> starts, NavPlace goal, Agent agent, Span<Answer> answers, IReadOnlyList<NavPath>? paths = null)
        {
            using var pins = Pins.Begin();
            var handles = NavPath.Pin(pins, paths, starts.Length);
            fixed (NavPoint* first = &First(starts))
            fixed (Answer* room = answers.Slice(0, starts.Length))
                Check(navc_map_paths_to(Handle, first, Size(starts.Length), goal, agent, room, handles));
        }

        /// <summary>Whether there is a path, without the search for it.</summary>
        public bool Connects(NavPlace from, NavPlace to, Agent agent) => Result(navc_map_connects(Handle, from, to, agent, out var connects), connects);

        /// <summary>Whether the agent can still follow a path, for instance after the map has changed.</summary>
        public bool IsClear(NavPath path, Agent agent) => Result(navc_map_is_clear(Handle, path.Handle, agent, out var isClear), isClear);

        /// <summary>The radius of the widest agent that can walk from one place to the other.</summary>
        public double? Widest(NavPlace from, NavPlace to) => Found(navc_map_widest(Handle, from, to, out var radius)) ? radius : null;

        /// <summary>The distance to the nearest wall or shut door. It is 0 off the floor.</summary>
        public double Clearance(NavPlace place) => Result(navc_map_clearance(Handle, place, out var distance), distance);

        /// <summary>The nearest place where the agent fits.</summary>
        public NavPlace? NearestPlace(NavPlace to, Agent agent) => Found(navc_map_nearest_place(Handle, to, agent, out var place)) ? place : null;

        /// <summary>A place that the agent can get to, with all equally likely. The same seed gives the same one.</summary>
        public NavPlace? RandomPlace(NavPlace from, Agent agent, ulong seed) => Found(navc_map_random_place(Handle, from, agent, seed, out var place)) ? place : null;

        /// <summary>The first wall that the agent runs into on a straight line.</summary>
        public Hit? Sweep(NavPlace from, NavPoint to, Agent agent) => Found(navc_map_sweep(Handle, from, to, agent, out var hit)) ? hit : null;

        /// <summary>Lays a body out on free floor, and finds a way for all of it.</summary>
        public BodyPath? FindBodyPath(NavPlace from, NavPlace to, Body body)
        {
            using var pins = Pins.Begin();
            var plain = body.Pin(pins);
            return Found(navc_map_body_path(Handle, from, to, &plain, out var path)) ? new(path) : null;
        }

        /// <summary>Finds lines and arcs for a vehicle's rear axle, with its trailers straight at the start.</summary>
        public Status FindVehiclePath(NavPose from, NavPose to, Vehicle vehicle, NavPath path)
        {
            using var pins = Pins.Begin();
            var plain = vehicle.Pin(pins);
            return Check(navc_map_vehicle_path(Handle, from, to, &plain, path.Handle));
        }
    }
}
