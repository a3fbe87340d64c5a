#nullable enable
using System;

namespace NavCircle
{
    /// <summary>How to read a level's file. Names are those of layers, classes, properties or colors.</summary>
    public sealed unsafe class OpenOptions
    {
        /// <summary>What cannot be walked on.</summary>
        public string[]? Blocked { get; set; }
        /// <summary>What can be walked on, in place of the whole map.</summary>
        public string[]? Floor { get; set; }
        /// <summary>What to leave out.</summary>
        public string[]? Ignore { get; set; }
        /// <summary>The objects that are doors.</summary>
        public string[]? Doors { get; set; }
        /// <summary>KIND=NAME covers what has that name with a kind of terrain. A bare name is its own kind.</summary>
        public string[]? Terrain { get; set; }
        /// <summary>How far a flattened curve may reach into the floor. With 0, a thousandth of its size.</summary>
        public double Tolerance { get; set; }
        /// <summary>How far the walls of an image or a grid may grow to smooth their staircases.</summary>
        public double Simplify { get; set; }
        /// <summary>The one level to read from an LDtk project.</summary>
        public string? Level { get; set; }
        /// <summary>The worldDepth to read from an LDtk project.</summary>
        public int Depth { get; set; }
        /// <summary>The .tiled-project whose classes give default properties.</summary>
        public string? Project { get; set; }

        internal NavcOpenOptions Pin(Pins pins) => new()
        {
            Size = (nuint)sizeof(NavcOpenOptions),
            Blocked = Pin(pins, Blocked),
            Floor = Pin(pins, Floor),
            Ignore = Pin(pins, Ignore),
            Doors = Pin(pins, Doors),
            Terrain = Pin(pins, Terrain),
            Tolerance = Tolerance,
            Simplify = Simplify,
            Level = pins.Of(Level),
            Depth = Depth,
            Project = pins.Of(Project),
        };

        private static NavcNames Pin(Pins pins, string[]? names)
        {
            var pointers = new IntPtr[names?.Length ?? 0];
            for (var index = 0; index < pointers.Length; index++) pointers[index] = (IntPtr)pins.Of(names![index]);
            return new() { Names = (byte**)pins.Of(pointers, out var count), Count = count };
        }
    }
}
