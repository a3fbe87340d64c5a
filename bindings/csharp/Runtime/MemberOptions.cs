#nullable enable

namespace NavCircle
{
    /// <summary>A member's size, pace and manners. A number that is left at 0 has its default.</summary>
    public sealed unsafe class MemberOptions
    {
        public MemberOptions(double radius, double speed) => (Radius, Speed) = (radius, speed);

        /// <summary>The radius of its disc, or the half-width of a long body.</summary>
        public double Radius { get; set; }
        /// <summary>The greatest distance that it covers in a second.</summary>
        public double Speed { get; set; }
        /// <summary>The greatest change of velocity in a second. By default it reaches full speed within a quarter of its radius.</summary>
        public double Acceleration { get; set; }
        /// <summary>The greatest change of heading in a second, in radians. By default it turns at once.</summary>
        public double TurnRate { get; set; }
        /// <summary>The doors and jumps that it may use.</summary>
        public ulong Keys { get; set; }
        /// <summary>It takes the cheapest route, and its speed is divided by the factor.</summary>
        public Costs Costs { get; set; }
        /// <summary>Members give way to those of a higher priority.</summary>
        public int Priority { get; set; }
        /// <summary>The groups that it belongs to, a bit each. By default, the first.</summary>
        public uint Groups { get; set; }
        /// <summary>The groups that it walks through.</summary>
        public uint Ignores { get; set; }
        /// <summary>The length of each link of a long body, head first.</summary>
        public double[]? Links { get; set; }
        /// <summary>The greatest angle between two neighboring links, in radians.</summary>
        public double HingeLimit { get; set; }
        /// <summary>Makes it a vehicle, which drives on arcs no tighter than this.</summary>
        public double TurningRadius { get; set; }
        /// <summary>Gives a vehicle a reverse gear, in which each unit of length counts this many times.</summary>
        public double ReverseCost { get; set; }
        /// <summary>The way it faces when added. By default, along its route.</summary>
        public NavPoint Heading { get; set; }
        /// <summary>Whether the game moves it. A step then only works out its velocity, and <see cref="Crowd.Place"/> says where it went.</summary>
        public bool OwnPhysics { get; set; }
        /// <summary>Whether it waits on each jump until <see cref="Crowd.EndJump"/>, while the game plays a climb.</summary>
        public bool ManualJumps { get; set; }

        internal NavcMemberOptions Pin(Pins pins) => new()
        {
            Size = (nuint)sizeof(NavcMemberOptions),
            Radius = Radius,
            Speed = Speed,
            Acceleration = Acceleration,
            TurnRate = TurnRate,
            Keys = Keys,
            Costs = Costs.Id,
            Priority = Priority,
            Groups = Groups,
            Ignores = Ignores,
            Links = pins.Of(Links, out var count),
            LinkCount = count,
            HingeLimit = HingeLimit,
            TurningRadius = TurningRadius,
            ReverseCost = ReverseCost,
            Heading = Heading,
            OwnPhysics = OwnPhysics,
            ManualJumps = ManualJumps,
        };
    }
}
