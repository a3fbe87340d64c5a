// The scene of ../src/main.rs, in C#.
using System;
using System.Diagnostics;
using System.Linq;
using System.Runtime.InteropServices;
using NavCircle;

var (hash, clock, count) = (2166136261, new Stopwatch(), int.Parse(args[1]));

void Mix(ReadOnlySpan<byte> bytes)
{
    foreach (var one in bytes) hash = (hash ^ one) * 16777619;
}

void Report(string work) => Console.WriteLine(FormattableString.Invariant($"{work} {clock.Elapsed.TotalSeconds}"));

using var map = Level.Open(args[0]).Bake();
var (min, max) = map.Bounds;
NavPoint home = map.NearestPlace(((min.X + max.X) / 2, (min.Y + max.Y) / 2), 1).Value;
var places = Enumerable.Range(0, count).Select(seed => (NavPoint)map.RandomPlace(home, 1, (ulong)seed).Value).ToArray();
map.AddObstacle(Shape.Disc(places[0], 2));
map.Dig(Shape.Disc(places[1], 4));
map.Paint("mud", Shape.Disc(places[2], 6));
map.Prepare(0.5);
Mix(map.ToBytes());

var answers = new Answer[count];
for (var shift = 1; shift <= 20; shift++)
{
    var queries = places.Select((from, index) => new Query { From = from, To = places[(index + shift) % count], Agent = 0.5 }).ToArray();
    clock.Restart();
    map.FindPaths(queries, answers, threads: 1);
    Report("batch");
    Mix(answers.SelectMany(answer => BitConverter.GetBytes(answer.Length)).ToArray());
}

using var crowd = new Crowd();
var ids = places.Select((place, index) => crowd.Add(
    map,
    place,
    new MemberOptions(0.5, 4) { Links = index == 0 ? new[] { 1.0, 1, 1 } : null, Costs = index == 1 ? map.Costs(("mud", 3)) : default },
    Goal.To(places[(index + 1) % count]))).ToArray();
crowd.Order(ids.AsSpan(2, 9), Goal.To(home), Formation.Box);
var positions = new NavPoint[count];
for (var step = 0; step < 120; step++)
{
    clock.Restart();
    crowd.Step(map, 1.0 / 30);
    crowd.GetPositions(positions);
    Report("step");
    Mix(MemoryMarshal.AsBytes(positions.AsSpan()));
}
Mix(crowd.ToBytes());
Console.WriteLine($"hash {hash:x8}");
