#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static NavCircle.Native;

namespace NavCircle
{
    /// <summary>Floors, obstacles, doors, jumps and terrain, to be baked into a map. Calls that add to it can be chained.</summary>
    public sealed unsafe class Level : IDisposable
    {
        internal readonly LevelHandle Handle;

        /// <summary>A level with nothing in it.</summary>
        public Level() => Check(navc_level_new(out Handle));

        private Level(LevelHandle handle) => Handle = handle;

        /// <summary>Opens a file of any format: Tiled, LDtk, SVG, an image, JSON, a baked .navc and others.</summary>
        public static Level Open(string file, OpenOptions? options = null)
        {
            using var pins = Pins.Begin();
            var plain = (options ?? new()).Pin(pins);
            Check(navc_level_open(file, &plain, out var level));
            return new(level);
        }

        /// <summary>The same from memory, with any files that it refers to, such as tilesets.</summary>
        public static Level Read(string name, byte[] bytes, OpenOptions? options = null, params (string Name, byte[] Bytes)[] others)
        {
            using var pins = Pins.Begin();
            var (files, plain) = (new NavcFile[others.Length + 1], (options ?? new()).Pin(pins));
            for (var index = 0; index < files.Length; index++)
            {
                var file = index == 0 ? (Name: name, Bytes: bytes) : others[index - 1];
                files[index].Name = pins.Of(file.Name);
                files[index].Bytes = pins.Of(file.Bytes, out files[index].ByteCount);
            }
            Check(navc_level_read(pins.Of(files, out var count), count, &plain, out var level));
            return new(level);
        }

        /// <summary>Floors may overlap.</summary>
        public Level AddFloor(Shape shape)
        {
            using var pins = Pins.Begin();
            var plain = shape.Pin(pins);
            return After(navc_level_add_floor(Handle, &plain));
        }

        /// <summary>Adds an obstacle or a thin wall.</summary>
        public Level AddObstacle(Shape shape)
        {
            using var pins = Pins.Begin();
            var plain = shape.Pin(pins);
            return After(navc_level_add_obstacle(Handle, &plain));
        }

        /// <summary>Covers a shape with a kind of terrain. Later ones cover earlier ones, and none makes floor.</summary>
        public Level AddTerrain(string kind, Shape shape)
        {
            using var pins = Pins.Begin();
            var plain = shape.Pin(pins);
            return After(navc_level_add_terrain(Handle, kind, &plain));
        }

        /// <summary>Adds the cells of a tile map for which <c>isFloor(column, row)</c>, as floor or as a kind of terrain. A cell is 1 by 1 by default.</summary>
        public Level AddGrid(int columns, int rows, Func<int, int, bool> isFloor, NavPoint cellSize = default, NavPoint origin = default, string? terrain = null)
        {
            var grid = new NavcGrid { Size = (nuint)sizeof(NavcGrid), Columns = Size(columns), Rows = Size(rows), CellSize = cellSize, Origin = origin };
            var cells = new byte[checked(columns * rows)];
            for (var index = 0; index < cells.Length; index++) cells[index] = isFloor(index % columns, index / columns) ? (byte)1 : (byte)0;
            using var pins = Pins.Begin();
            grid.Cells = pins.Of(cells, out _);
            grid.Terrain = pins.Of(terrain);
            return After(navc_level_add_grid(Handle, &grid));
        }

        public Level AddDoor(Door door)
        {
            using var pins = Pins.Begin();
            var plain = door.Pin(pins);
            return After(navc_level_add_door(Handle, &plain));
        }

        public Level AddJump(Jump jump)
        {
            var plain = jump.Plain();
            return After(navc_level_add_jump(Handle, &plain));
        }

        /// <summary>Adds a copy of another level as a storey. This one's own floors are the first, named "ground".</summary>
        public Level AddStorey(string name, Level storey) => After(navc_level_add_storey(Handle, name, storey.Handle));

        /// <summary>Lets agents walk between two storeys, across the line from one point to another.</summary>
        public Level AddJoin(string storey, string other, NavPoint from, NavPoint to) => After(navc_level_add_join(Handle, storey, other, from, to));

        /// <summary>The map, which serves agents of every size.</summary>
        public NavMap Bake()
        {
            Check(navc_map_bake(Handle, out var map));
            return new(map);
        }

        /// <summary>A copy of the drawn map that its file holds, if it is one.</summary>
        public CircleMap? ToCircleMap() => Found(navc_level_circle_map(Handle, out var drawn)) ? new(drawn) : null;

        /// <summary>The spawn points and other things in its file.</summary>
        public IEnumerable<LevelObject> Objects => Enumerable.Range(0, (int)Info.ObjectCount).Select(index => new LevelObject(Handle, Size(index)));

        /// <summary>The first object with this name, or else of this class, or else with this id.</summary>
        public LevelObject? FindObject(string name) => Found(navc_level_find_object(Handle, name, out var index)) ? new(Handle, index) : null;

        /// <summary>What was read, but may not be what its author meant.</summary>
        public IEnumerable<string> Warnings => Enumerable.Range(0, (int)Info.WarningCount).Select(index => Text(navc_level_warning(Handle, Size(index), out var text), text));

        public void Dispose() => Handle.Dispose();

        private NavcLevelInfo Info => Result(navc_level_info(Handle, out var info), info);

        private Level After(Status status) => Result(status, this);
    }

    /// <summary>A spawn point, a trigger, or anything else that a level's editor placed. It lasts as long as its level.</summary>
    public sealed unsafe class LevelObject
    {
        private readonly LevelHandle level;
        private readonly nuint index;

        internal LevelObject(LevelHandle level, nuint index) => (this.level, this.index) = (level, index);

        public string Name => Label(NavcLabel.Name);
        public string Class => Label(NavcLabel.Class);
        public string Layer => Label(NavcLabel.Layer);
        public string Id => Label(NavcLabel.Id);

        /// <summary>Where to spawn, however the spot was drawn.</summary>
        public NavPoint Center => Result(navc_level_object_center(level, index, out var center), center);

        /// <summary>The points of a line, such as a patrol's, or the outer corners of an area.</summary>
        public NavPoint[] GetPoints() => All<NavPoint>(items =>
        {
            fixed (NavPoint* first = items) return Number(navc_level_object_points(level, index, first, Size(items.Length), out var count), count);
        });

        /// <summary>One of its properties, as text.</summary>
        public string? this[string property] => Found(navc_level_object_property(level, index, property, out var text)) ? Text(text) : null;

        private string Label(NavcLabel label) => Text(navc_level_object_label(level, index, (int)label, out var text), text);
    }
}
