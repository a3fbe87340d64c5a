// A plain program, so that it needs no package and runs on Mono too. Its argument is the repository.
using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using NavCircle;

static class Tests
{
    static string repository;
    static readonly Shape Gap = Shape.Rectangle((9, 6), (11, 11));

    static void Main(string[] arguments)
    {
        repository = arguments[0];
        var tests = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static);
        foreach (var test in tests)
        {
            // A room with a wall down its middle, round which a point walks 20 from (2, 1) to (18, 1).
            using var level = new Level().AddFloor(Shape.Rectangle((0, 0), (20, 10))).AddObstacle(Shape.Wall((10, 0), (10, 7)));
            using var map = level.Bake();
            test.Invoke(null, new object[] { map });
        }
        Console.WriteLine($"{tests.Length} tests passed");
    }

    static void Assert(bool truth, [CallerLineNumber] int line = 0)
    {
        if (!truth) throw new Exception($"line {line}");
    }

    static void Near(double? value, double wanted, [CallerLineNumber] int line = 0) => Assert(Math.Abs((value ?? double.NaN) - wanted) < 1e-4, line);

    static T Throws<T>(Action action) where T : Exception
    {
        try { action(); } catch (T thrown) { return thrown; }
        throw new Exception($"no {typeof(T)}");
    }

    static double? Across(NavMap map, Agent agent = default) => map.FindPath((2, 1), (18, 1), agent)?.Cost;

    public static void Paths(NavMap map)
    {
        using var path = map.FindPath((2, 1), (18, 1), 1);
        Near(path.Length, 2 * (Math.Sqrt(99) + Math.Atan(0.75) + Math.Asin(0.1)));
        var arc = path.GetPieces().Single(piece => piece.Kind == PieceKind.Arc);
        Near(arc.Center.Y + arc.Radius, 8);
        Near(path.PlaceAt(path.Length / 2).Y, 8);
        Near(path.GetPolyline(0.01).Last().X, 18);
        Assert(map.FindPath((3, 3), (17, 3), 2, path) == Status.Unreachable && path.Length == 0);
        Assert(map.FindPathToward((3, 3), (17, 3), 2, path) == Status.Ok && path.IsPartial);

        var answers = new Answer[2];
        map.FindPathsTo(new NavPoint[] { (2, 1), (-5, 0) }, (18, 1), 0, answers, new[] { path, new NavPath() });
        Near(path.Length, 20);
        Assert(answers[1].Status == Status.StartBlocked);
        Near(map.Widest((5, 5), (15, 5)), 1.5);
        Near(map.Clearance((8, 4)), 2);
        Near(map.Sweep((2, 3), (18, 3), 1)?.Distance, 7);
        Assert(map.Sweep((2, 3), (5, 3), 1) == null && map.NearestPlace((0, 0), 50) == null);
    }

    public static void Questions(NavMap map)
    {
        using var path = new NavPath();
        var (goals, nearest, corners) = (new NavPlace[] { (11, 1), (2, 1) }, new Nearest[3], new NavPoint[99]);
        Assert(map.FindPathToNearest((9, 1), goals, 0, path) == 1 && map.FindNearest((9, 1), goals, 0, nearest) == 2 && nearest[1].Goal == 0);
        map.FindPathIntoRange((2, 1), Shape.Rectangle((7, 0), (8, 2)), 3, 0, path);
        Near(path.Length, 2);
        map.FindPathIntoHiding((8, 9), goals.AsSpan(1), 0.2, path);
        Assert(!map.Sees(goals[1], path.End));
        using var field = map.FieldTo(goals, 0, within: 1);
        Near(field.Distance((11.5, 1)), 0.5);
        Assert(field.Outline(0.01).Length == 2);
        map.AddObstacle(Shape.Rectangle((4, 0), (5, 9)).SeeThrough());
        Near(corners.Take(map.GetSight((2, 5), 0.1, corners, facing: (1, 0), angle: 0.2)).Max(corner => corner.X), 10);
    }

    public static void Edits(NavMap map)
    {
        Assert(map.WouldBlock(Gap, (2, 1), (18, 1), 0));
        var crate = map.AddObstacle(Gap);
        Assert(Across(map) == null);
        map.RemoveObstacle(crate);
        Assert(Throws<NavCircleException>(() => map.RemoveObstacle(crate)).Status == Status.StaleHandle);
        map.Dig(Shape.Disc((10, 1), 0.5));
        Near(Across(map), 16);
        map.SetCells(new[] { new Cell { IsFloor = false } }, (2, 2), (9, 0));
        Near(Across(map), 20);

        var gate = map.AddDoor(new Door(Gap) { Name = "Tür", Keys = 2 });
        Assert(map.GetDoor(gate) == ("Tür", false, 2, 0) && Across(map) == null);
        Near(Across(map, new Agent(0, keys: 2)), 20);
        map.SetDoorOpen(gate, true);
        map.AddJump(new Jump((3, 1), (17, 1)) { Cost = 0 });
        Near(Across(map), 2);
        Assert(map.GetJump(0).To.X == 17 && map.GetJumpWarnings(0.5).Length == 0 && map.GetJumpWarnings(2).Length == 1);
        map.Paint("mud", Shape.Rectangle((-1, -1), (21, 11)));
        using var copy = NavMap.FromBytes(map.ToBytes());
        Near(Across(copy, new Agent(0, costs: map.Costs(("mud", 3)), takesJumps: false)), 60);
        Assert(copy.Kinds.SequenceEqual(new[] { "ground", "mud" }));
    }

    public static void ASearchInSlicesFollowsChanges(NavMap map)
    {
        var (search, path, changes, seen) = (new Search(), new NavPath(), new Change[8], map.Revision);
        search.Begin(map, (2, 1), (18, 1), 0);
        Assert(search.Resume(map, 1, path) == null);
        map.Dig(Shape.Disc((10, 1), 0.5));
        Assert(search.Resume(map, 1_000_000, path) == Status.Ok);
        Near(path.Length, 16);
        Assert(map.GetChangesSince(seen, changes) > 0 && changes[0].Opens && changes[0].Max.Y < 2);
        Assert(map.GetChangesSince(map.Revision, changes) == 0 && map.GetChangesSince(seen + 1, changes) == null);
    }

    public static void Circles(NavMap map)
    {
        Assert(map.GetLinks().Length == map.GetCircles().Length - 1);
        foreach (var circle in map.GetCircles()) Near(map.Clearance(circle.Center), circle.Radius);

        var circles = new[] { (0, 0), (8, 6), (16, 0) }.Select(center => new Circle { Center = (center.Item1, center.Item2), Radius = 2 }).ToArray();
        using var drawn = new CircleMap(circles, new CircleLink[] { new() { From = 0, To = 1 }, new() { From = 1, To = 2, IsOneWay = true } });
        Near(drawn.FindPath((0, 0), (16, 0), 0.5, Style.Middles).Length, 20);
        Assert(drawn.FindRoute((0, 0), (16, 0), 0.5).SequenceEqual(new[] { 0, 1, 2 }) && drawn.FindRoute((16, 0), (0, 0), 0.5).Length == 0);
        Assert(drawn.NearestCircle((8, 5), 0.5) == 1 && drawn.NearestCircle((8, 0), 0.5) == null);
        drawn.SetClosed(0, true);
        Assert(drawn.GetLinks()[0].IsClosed && !drawn.Bake().Connects((0, 0), (16, 0), 0));
        Assert(Level.Open(Path.Combine(repository, "levels/burrow.json")).ToCircleMap().GetCircles().Length > 2);
    }

    public static void Levels(NavMap _)
    {
        var file = Path.Combine(repository, "levels/cellar.tmx");
        using var cellar = Level.Read("cellar.tmx", File.ReadAllBytes(file), new OpenOptions { Blocked = new[] { "Walls" } });
        Near(Math.Round(cellar.Bake().FloorArea), 43 * 256);
        var chest = cellar.FindObject("chest");
        Assert(chest.Center.X == 144 && chest["gold"] == "25" && chest["silver"] == null && chest.Layer == "Things");
        Assert(chest.GetPoints().Average(corner => corner.X) == 144 && cellar.ToCircleMap() == null);

        var ring = Shape.Polygon(new NavPoint[] { (10, 0), (14, 0), (14, 4), (10, 4) }, new NavPoint[] { (11, 1), (13, 1), (11, 3) });
        using var map = new Level().AddGrid(3, 2, (column, row) => row == 0 || column == 2, (2, 1)).AddFloor(ring).Bake();
        Near(map.FloorArea, 8 + 14);
        Assert(map.Outline().Length == 3);
    }

    public static void Storeys(NavMap _)
    {
        using var map = new Level().AddFloor(Shape.Rectangle((0, 0), (14, 8))).AddObstacle(Shape.Rectangle((8, 0), (10, 4)))
            .AddStorey("deck", new Level().AddFloor(Shape.Rectangle((0, 0), (10, 4)))).AddJoin("ground", "deck", (10, 0), (10, 4)).Bake();
        var deck = map.FindStorey("deck");
        map.Paint("ice", Shape.Rectangle((1, 1), (3, 3)), deck);
        Assert(map.Storeys[deck] == "deck" && map.KindAt((2, 2, deck)) == "ice" && map.KindAt((2, 2)) == "ground");
        Assert(map.Terrain("ice", deck).Single().Length == 4 && map.Terrain("ice").Length == 0);
        var storeys = new int[2];
        map.GetStoreysAlong((12, 2), new NavPoint[] { (11, 2), (2, 2) }, storeys);
        Assert(storeys.SequenceEqual(new[] { 0, deck }));
        using var path = map.FindPath((12, 2), (2, 2, deck), 0.5);
        Near(path.Length, 10);
        Assert(path.PlaceAt(1).Storey == 0 && path.End.Storey == deck);
        using var crowd = new Crowd();
        var id = crowd.Add(map, (2, 2, 0), new MemberOptions(0.4, 3), Goal.To((2, 2, deck)));
        for (var step = 0; step < 150; step++) crowd.Step(map, 0.1);
        Assert(crowd[id].Place.Storey == deck && crowd[id].State == MemberState.Arrived);
        map.AddObstacle(Shape.Rectangle((4, -1), (5, 5)), deck);
        Assert(!map.Connects((12, 2), (2, 2, deck), 0.5) && map.Connects((12, 2), (2, 2), 0.5));
    }

    public static void TheGameTakesOverAWideJump(NavMap map)
    {
        var ledge = map.AddJump(new Jump((9, 1), (11, 1)) { Spans = ((0, 4), (0, 4)) });
        using var crowd = new Crowd();
        var id = crowd.Add(map, (5, 3), new MemberOptions(0.4, 3) { ManualJumps = true }, Goal.To((15, 3)));
        for (var step = 0; step < 50; step++) crowd.Step(map, 0.1);
        Assert(crowd[id].Jump == ledge && Math.Abs(crowd[id].Place.Y - 3) < 0.5);
        crowd.EndJump(id);
        for (var step = 0; step < 50; step++) crowd.Step(map, 0.1);
        Assert(crowd[id].Jump == -1 && crowd[id].State == MemberState.Arrived);
    }

    public static void Movement(NavMap map)
    {
        var joints = new NavPoint[4];
        using var snake = new Chain((5, 1), (1, 0), new[] { 1.0, 1, 1 }, 0.2);
        using var walker = new Walker(map.FindPath((5, 1), (18, 1), snake.SafeRadius), 2);
        Assert(walker.Replan(map, (18, 2), snake.SafeRadius).Route == RouteChange.Rerouted);
        walker.Lead(snake, 100);
        Assert(walker.Info.HasArrived && snake.GetJoints(joints) == 4 && joints[0].Y == 2 && snake.Hits(joints[3], 0.1) == 2);

        map.FindBodyPath((5, 3), (15, 3), new Body(0.3, 1, 1, 1)).GetJointsAt(1000, joints);
        Near(joints[0].X, 15);
        using var driver = new Driver(new Vehicle(0.4, 2), new NavPose((3, 2), (1, 0)), 1);
        Assert(driver.Replan(map, new NavPose((3, 6), (-1, 0))) == Status.Ok);
        driver.Advance(10);
        Near(driver.Info.Walked, 2 * Math.PI);
        using var driven = new NavPath();
        driver.GetPath(driven);
        Near(driven.Length, 2 * Math.PI);
    }

    public static void Crowds(NavMap map)
    {
        using var crowd = new Crowd();
        var ids = Enumerable.Range(2, 5).Select(x => crowd.Add(map, (x, 2), new MemberOptions(0.4, 3))).ToArray();
        crowd.Order(ids.AsSpan(0, 4), Goal.To((15, 4)), Formation.Line, (1, 0));
        crowd.SetGoal(ids[4], Goal.InRange(Shape.Rectangle((0, 9), (20, 10)), 1));
        using var copy = Crowd.FromBytes(crowd.ToBytes());
        for (var step = 0; step < 200; step++) copy.Step(map, 0.1);
        Assert(ids.All(id => copy[id].State == MemberState.Arrived && copy[id].Id == id) && copy.Count == 5);
        Assert(ids.Take(4).All(id => Math.Abs(copy[id].Place.X - 15) < 0.4) && copy[ids[4]].Place.Y > 7.5);
    }

    public static void TargetsAndPlacesConvertLikePoints(NavMap map)
    {
        using var crowd = new Crowd();
        var first = crowd.Add(map, (2, 2), new MemberOptions(0.5, 3), Goal.InRange(new Vector2(8, 2), 1));
        var second = crowd.Add(map, (2, 6), new MemberOptions(0.5, 3), Goal.InRange((8, 6, 0), 1));
        for (var step = 0; step < 50; step++) crowd.Step(map, 0.1);
        var (x, y, storey) = crowd[second].Place;
        Assert(Vector2.Distance((Vector2)crowd[first].Place, new Vector2(8, 2)) <= 1.5 && x >= 6.5 && y > 5 && storey == 0);
    }

    public static void AFrameMakesNoGarbage(NavMap map)
    {
        var (crowd, path, refresher) = (new Crowd(), new NavPath(), new Refresher(1000));
        var guard = crowd.Add(map, (2, 2), new MemberOptions(0.4, 3));
        var cart = map.AddObstacle(Shape.Disc((15, 5), 1));
        var (members, points, answers, paths) = (new Member[4], new NavPoint[64], new Answer[1], new[] { path });
        var queries = new[] { new Query { From = (2, 1), To = (18, 1), Agent = 0.5 } };
        var (search, changes) = (new Search(), new Change[8]);
        long before = 0;
        for (var frame = 0; frame < 50; frame++)
        {
            if (frame == 1) before = GC.GetAllocatedBytesForCurrentThread();
            map.ReplaceObstacle(cart, Shape.Disc((15, 5 + frame * 0.01), 1));
            refresher.Update(map);
            map.GetChangesSince(map.Revision, changes);
            search.Begin(map, (2, 1), (18, 1), 0.4);
            search.Resume(map, 10, path);
            map.FindPaths(queries, answers, paths, 1);
            map.FindPath((2, 1), (18, 1), 0.4, path);
            crowd.SetGoal(guard, frame < 25 ? Goal.Follow(path) : Goal.InRange((18, frame * 0.1), 1));
            crowd.Step(map, 0.02);
            Assert(crowd.GetMembers(members) == crowd.GetPositions(points) && path.GetPolyline(0.1, points) > 2);
        }
        Assert(GC.GetAllocatedBytesForCurrentThread() == before);
    }

    public static void Refusals(NavMap map)
    {
        Assert(Throws<NavCircleException>(() => map.FindPath((double.NaN, 0), (1, 1), 0)).Message.Contains("NaN"));
        Assert(Throws<NavCircleException>(() => Level.Open("missing.tmx")).Status == Status.Io);
        Assert(Throws<NavCircleException>(() => map.Dig(default)).Status == Status.Invalid);
        Throws<ArgumentOutOfRangeException>(() => map.RemoveDoor(-1));
        Throws<ArgumentOutOfRangeException>(() => map.FindPaths(new Query[2], new Answer[1]));
        map.Dispose();
        Throws<ObjectDisposedException>(() => map.Clearance((1, 1)));
    }

    public static void ThreadsAskWhileOneEdits(NavMap map) => Parallel.For(0, 200, turn =>
    {
        if (turn % 10 == 0) map.RemoveObstacle(map.AddObstacle(Shape.Disc((3, 8), 0.5)));
        Near(Across(map), 20);
    });
}
