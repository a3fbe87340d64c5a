#nullable enable
using System;
using System.Linq;
using static NavCircle.Native;

namespace NavCircle
{
    /// <summary>Names an obstacle that was added to a map. Its number can be saved beside the map.</summary>
    public enum ObstacleId : ulong { }

    public sealed unsafe partial class NavMap
    {
        /// <summary>Puts an obstacle on the map without baking it again. It may overlap walls and other obstacles.</summary>
        public ObstacleId AddObstacle(Shape shape, int storey = 0)
        {
            using var pins = Pins.Begin();
            var plain = shape.Pin(pins);
            return Result(navc_map_add_obstacle(Handle, Size(storey), &plain, out var id), (ObstacleId)id);
        }

        /// <summary>Moves or reshapes an obstacle.</summary>
        public void ReplaceObstacle(ObstacleId id, Shape shape)
        {
            using var pins = Pins.Begin();
            var plain = shape.Pin(pins);
            Check(navc_map_replace_obstacle(Handle, (ulong)id, &plain));
        }

        public void RemoveObstacle(ObstacleId id) => Check(navc_map_remove_obstacle(Handle, (ulong)id));

        /// <summary>Whether an obstacle would cut the agent off from its goal. The map stays as it is.</summary>
        public bool WouldBlock(Shape shape, NavPlace from, NavPlace to, Agent agent, int storey = 0)
        {
            using var pins = Pins.Begin();
            var plain = shape.Pin(pins);
            return Result(navc_map_would_block(Handle, Size(storey), &plain, from, to, agent, out var blocks), blocks);
        }

        /// <summary>Makes floor of a shape, also outside the map's bounds.</summary>
        public void Dig(Shape shape, int storey = 0)
        {
            using var pins = Pins.Begin();
            var plain = shape.Pin(pins);
            Check(navc_map_dig(Handle, Size(storey), &plain));
        }

        /// <summary>Takes away the floor within a shape, until it is dug again.</summary>
        public void Fill(Shape shape, int storey = 0)
        {
            using var pins = Pins.Begin();
            var plain = shape.Pin(pins);
            Check(navc_map_fill(Handle, Size(storey), &plain));
        }

        /// <summary>Digs and fills cells of a tile map, as one change. They may lie outside the level.</summary>
        public void SetCells(ReadOnlySpan<Cell> cells, NavPoint cellSize, NavPoint origin = default, int storey = 0)
        {
            fixed (Cell* first = &First(cells)) Check(navc_map_set_cells(Handle, Size(storey), origin, cellSize, first, Size(cells.Length)));
        }

        /// <summary>
        /// Writes where the map has changed since it had a revision, the oldest first, and returns how many changes there are. Null if
        /// that was another map's, or too long ago: then anything may have changed.
        /// </summary>
        public int? GetChangesSince(ulong revision, Span<Change> changes)
        {
            fixed (Change* first = changes) return Found(navc_map_changes_since(Handle, revision, first, Size(changes.Length), out var count)) ? (int)count : null;
        }

        /// <summary>The level's doors come in its order, and then those that were added.</summary>
        public int DoorCount => (int)Info.DoorCount;

        public (string Name, bool IsOpen, ulong Keys, int Storey) GetDoor(int door)
        {
            Check(navc_map_door(Handle, Size(door), out var info));
            return (Text(info.Name), info.IsOpen, info.Keys, (int)info.Storey);
        }

        /// <summary>Adds a door, and returns its index.</summary>
        public int AddDoor(Door door)
        {
            using var pins = Pins.Begin();
            var plain = door.Pin(pins);
            return Number(navc_map_add_door(Handle, &plain, out var index), index);
        }

        /// <summary>Opens or shuts a door for everyone.</summary>
        public void SetDoorOpen(int door, bool isOpen) => Check(navc_map_set_door_open(Handle, Size(door), isOpen));

        /// <summary>Those after it move up by one.</summary>
        public void RemoveDoor(int door) => Check(navc_map_remove_door(Handle, Size(door)));

        /// <summary>The level's jumps come in its order, and then those that were added.</summary>
        public int JumpCount => (int)Info.JumpCount;

        public JumpInfo GetJump(int jump) => Result(navc_map_jump(Handle, Size(jump), out var info), info);

        /// <summary>A line for each jump that is meant for agents of this radius, but has an end where they do not fit.</summary>
        public string[] GetJumpWarnings(double radius) => Text(navc_map_jump_warnings(Handle, radius, out var text), text).Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);

        /// <summary>Adds a jump, and returns its index.</summary>
        public int AddJump(Jump jump)
        {
            var plain = jump.Plain();
            return Number(navc_map_add_jump(Handle, &plain, out var index), index);
        }

        /// <summary>Those after it move up by one.</summary>
        public void RemoveJump(int jump) => Check(navc_map_remove_jump(Handle, Size(jump)));

        /// <summary>Covers the terrain within a shape with a kind, which may be new. Painting "ground" erases.</summary>
        public void Paint(string kind, Shape shape, int storey = 0)
        {
            using var pins = Pins.Begin();
            var plain = shape.Pin(pins);
            Check(navc_map_paint(Handle, Size(storey), kind, &plain));
        }

        /// <summary>"ground", and each kind of terrain that the map has ever had.</summary>
        public string[] Kinds => Enumerable.Range(0, (int)Info.KindCount).Select(index => Text(navc_map_kind(Handle, Size(index), out var kind), kind)).ToArray();

        /// <summary>The kind of terrain at a place, whether there is floor or not.</summary>
        public string KindAt(NavPlace place) => Text(navc_map_kind_at(Handle, place, out var kind), kind);

        /// <summary>All that is of one kind, also beneath the walls, as closed rings to fill even-odd.</summary>
        public NavPoint[][] Terrain(string kind, int storey = 0) => Rings(All<Corner>(items =>
        {
            fixed (Corner* first = items) return Number(navc_map_terrain(Handle, Size(storey), kind, first, Size(items.Length), out var count), count);
        }));

        /// <summary>Makes costs for agents to carry. A kind that is not named has the factor 1.</summary>
        public Costs Costs(params (string Kind, double Factor)[] factors)
        {
            using var pins = Pins.Begin();
            var plain = new NavcFactor[factors.Length];
            for (var index = 0; index < plain.Length; index++) plain[index] = new() { Kind = pins.Of(factors[index].Kind), Factor = factors[index].Factor };
            return new(Result(navc_map_costs(Handle, pins.Of(plain, out var count), count, out var id), id));
        }
    }
}
