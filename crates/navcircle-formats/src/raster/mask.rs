//! An image as a mask: a pixel is a unit square, light is floor and dark is blocked.

use navcircle::Level;

use super::picture::{Picture, Pixel};
use crate::import::{Choices, Role, Sort};
use crate::text::counted;
use crate::{Content, Error, Format, LayerReport, Opened, Options};

/// The bits of a pixel's class.
const FLOOR: u8 = 1;
const GUESSED: u8 = 2;

/// Enough to show the user what the image is made of.
const MOST_COLOURS_LISTED: usize = 64;

pub(crate) fn read_mask(bytes: &[u8], options: &Options) -> Result<Opened, Error> {
    let mut choices = Choices::new(options);
    let only_chosen_floor = choices.any(Role::Floor);
    // Whoever blocks the light pixels has drawn the floor dark.
    let inverted = choices
        .keys(Role::Blocked)
        .any(|key| key == "light" || colour_named(key) == Some([255; 3]));
    let mut listed = 0;
    let picture = Picture::decode(bytes, &mut |pixel| {
        let look = Look::of(pixel);
        if listed < MOST_COLOURS_LISTED {
            listed += 1;
            choices.list(Sort::Colours, &look.label());
        }
        match choices.matching(|key| look.is_named(key)) {
            Some(role) => u8::from(matches!(role, Role::Floor | Role::Ignored)),
            None if only_chosen_floor => 0,
            None if look.transparent => FLOOR,
            None => {
                u8::from(look.is_light() != inverted)
                    | (GUESSED * u8::from((32..224).contains(&look.grey())))
            }
        }
    })?;
    choices.check_all_met()?;

    let [blocked, floor, guessed_blocked, guessed_floor] = picture.counts();
    let (blocked, guessed) = (blocked + guessed_blocked, guessed_blocked + guessed_floor);
    if floor + guessed_floor == 0 {
        return Err(choices.ask("no pixel is floor: choose the floor's colours with --floor"));
    } else if blocked == 0 && !only_chosen_floor && options.terrain.is_empty() {
        return Err(choices.ask("no pixel is dark: choose colours with --blocked or --floor"));
    }
    let level = Level::new().floor(picture.floor(&[false, true, false, true], options.simplify)?);
    let mut opened = Opened::new(Format::Image, Content::Level(level));
    opened.grid_size = Some([picture.width, picture.height]);
    opened.layers.push(LayerReport {
        name: "image".to_owned(),
        effect: format!("blocked {}", counted(blocked, "pixel")),
    });
    // Smoothed edges leave a few such pixels in any drawing.
    if guessed > picture.classes.len() / 50 {
        opened.warnings.push(format!(
            "{guessed} pixels are neither black nor white, and the lighter \
             {guessed_floor} of them count as floor: \
             choose colours with --floor or --blocked, or open a ROS map by its .yaml"
        ));
    }
    Ok(opened)
}

/// A pixel as a person would describe it.
struct Look {
    colour: [u8; 3],
    transparent: bool,
}

impl Look {
    fn of(pixel: Pixel) -> Self {
        let colour = pixel.colour.map(|part| (part * 255.0).round() as u8);
        Self { colour, transparent: pixel.alpha.is_some_and(|alpha| alpha < 0.5) }
    }

    fn grey(&self) -> u32 {
        self.colour.into_iter().map(u32::from).sum::<u32>() / 3
    }

    fn is_light(&self) -> bool {
        self.grey() >= 128
    }

    fn label(&self) -> String {
        let [red, green, blue] = self.colour;
        if self.transparent {
            "transparent".to_owned()
        } else {
            format!("#{red:02x}{green:02x}{blue:02x}")
        }
    }

    fn is_named(&self, key: &str) -> bool {
        match key {
            "transparent" => self.transparent,
            _ if self.transparent => false,
            "opaque" => true,
            "light" => self.is_light(),
            "dark" => !self.is_light(),
            _ => colour_named(key) == Some(self.colour),
        }
    }
}

/// `black`, `white`, a grey from 0 to 255, or a colour in hexadecimal.
fn colour_named(key: &str) -> Option<[u8; 3]> {
    let digits = key.trim_start_matches('#');
    match (key, u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
        ("black", _) => Some([0; 3]),
        ("white", _) => Some([255; 3]),
        (_, Ok([_, red, green, blue])) if digits.len() == 6 => Some([red, green, blue]),
        (_, Ok([_, _, red, rest])) if key.starts_with('#') && digits.len() == 3 => {
            Some([red, rest >> 4, rest & 15].map(|digit| digit * 17))
        }
        _ => key.parse().ok().map(|grey| [grey; 3]),
    }
}
