#nullable enable
using static NavCircle.Native;

namespace NavCircle
{
    /// <summary>An obstacle that opens and shuts.</summary>
    public sealed class Door
    {
        public Door(Shape shape) => Shape = shape;

        /// <summary>What it blocks when shut.</summary>
        public Shape Shape { get; set; }
        /// <summary>For the game to find it by.</summary>
        public string? Name { get; set; }
        /// <summary>An agent that holds any of these keys passes it even when it is shut.</summary>
        public ulong Keys { get; set; }
        public bool IsOpen { get; set; }
        public int Storey { get; set; }

        internal unsafe NavcDoor Pin(Pins pins) => new()
        {
            Size = (nuint)sizeof(NavcDoor),
            Shape = Shape.Pin(pins),
            Name = pins.Of(Name),
            Keys = Keys,
            IsOpen = IsOpen,
            Storey = Size(Storey),
        };
    }

    /// <summary>A teleporter, a ladder or a drop.</summary>
    public sealed class Jump
    {
        public Jump(NavPlace from, NavPlace to) => (From, To) = (from, to);

        public NavPlace From { get; set; }
        public NavPlace To { get; set; }
        /// <summary>For a wide jump, such as a ledge: how far its entrance and its exit stretch.</summary>
        public (NavPoint From, NavPoint To) Spans { get; set; }
        /// <summary>The length of path that it counts as. By default, that between its ends.</summary>
        public double? Cost { get; set; }
        /// <summary>The radius of the largest agent that can take it. With 0, any can.</summary>
        public double MaxRadius { get; set; }
        /// <summary>An agent needs one of these keys. With 0, it needs none.</summary>
        public ulong Keys { get; set; }
        /// <summary>For the game: it comes back in the path's piece.</summary>
        public ulong Tag { get; set; }
        public bool IsTwoWay { get; set; }

        internal unsafe NavcJump Plain() => new()
        {
            Size = (nuint)sizeof(NavcJump),
            From = From,
            To = To,
            FromSpan = Spans.From,
            ToSpan = Spans.To,
            Cost = Cost ?? 0,
            HasCost = Cost.HasValue,
            MaxRadius = MaxRadius,
            Keys = Keys,
            Tag = Tag,
            IsTwoWay = IsTwoWay,
        };
    }
}
