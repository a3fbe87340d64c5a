//! Colors, and the palette that all pictures share.

/// A color in sRGB, with an opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color {
    pub(crate) rgb: [u8; 3],
    pub(crate) alpha: u8,
}

impl Color {
    /// The color of walls, and of lettering.
    pub const WALL: Self = Self::hex(0x1b2340);
    /// The color of the floor.
    pub const FLOOR: Self = Self::hex(0xfdfaf2);
    /// The color of a map's circles and links.
    pub const CIRCLE: Self = Self::hex(0x1690b0);

    pub(crate) const DOOR: Self = Self::hex(0xd98a1f);
    pub(crate) const SEE_THROUGH: Self = Self::hex(0x8fa9c4);
    pub(crate) const JUMP: Self = Self::hex(0xa768e0);
    pub(crate) const WHITE: Self = Self::hex(0xffffff);
    pub(crate) const DISC: Self = Self { alpha: 30, ..Self::hex(0x30c0ff) };
    /// The floor of an upper storey.
    pub(crate) const DECK: Self = Self { alpha: 205, ..Self::hex(0xf6e7c1) };
    pub(crate) const DRAWN_DISC: Self = Self::hex(0xcdecf6);
    /// The floor that is too near a wall for an agent's center.
    pub(crate) const MARGIN: Self = Self::hex(0xf0e3c6);

    /// The opaque color that is written `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self { rgb: [red, green, blue], alpha: u8::MAX }
    }

    /// One of a repeating series of colors that stand out from the floor and from each other.
    pub fn series(index: usize) -> Self {
        const SERIES: [u32; 6] = [0xe8453c, 0x2f6fe4, 0x1f9d55, 0x9b4fd6, 0xf08c00, 0xe0499b];
        Self::hex(SERIES[index % SERIES.len()])
    }

    /// A pale color for a kind of terrain: one that suits its name, or else by its number.
    pub(crate) fn of_kind(name: &str, index: usize) -> Self {
        const SUITED: [(&[&str], u32); 6] = [
            (&["w", "water", "lake", "river", "sea"], 0xaed6f5),
            (&["s", "swamp", "marsh", "mud"], 0xc2b9a0),
            (&["wood", "forest", "grass"], 0xb9dfae),
            (&["g", "road", "path"], 0xf3cf87),
            (&["sand", "desert"], 0xf5e9b0),
            (&["fire", "lava"], 0xf7b0a0),
        ];
        const OTHERS: [u32; 6] = [0xd9c8ee, 0xb5e3dc, 0xf4c6dc, 0xd3d7de, 0xdbe6a3, 0xe9c9b1];
        let suited = SUITED.iter().find(|it| it.0.contains(&name.to_lowercase().as_str()));
        Self::hex(suited.map_or(OTHERS[index % OTHERS.len()], |it| it.1))
    }

    /// The same color at an opacity from 0 to 1.
    #[must_use]
    pub fn with_opacity(self, opacity: f64) -> Self {
        Self { alpha: (opacity * 255.0).round() as u8, ..self }
    }

    /// A light color that this one blends into without turning gray.
    pub(crate) fn highlight(self) -> Self {
        let [red, _, blue] = self.rgb;
        Self::hex(if red > blue { 0xffc53d } else { 0x9ff0e0 })
    }

    pub(crate) fn toward(self, other: Self, fraction: f64) -> Self {
        let mix = |a: u8, b: u8| (f64::from(a) * (1.0 - fraction) + f64::from(b) * fraction) as u8;
        Self { rgb: std::array::from_fn(|i| mix(self.rgb[i], other.rgb[i])), ..self }
    }
}
