//! What a cell can look like.

use const_panic::concat_assert;
use gridcade_devices::{
    flash::{InFlash, Sprite, Sprites},
    font, sprite, sprites,
};
use gridcade_runtime::display::Rgb;

use super::{
    Plan,
    palette::{AMBER, NIGHT, SLATE, WHITE},
};

/// The digits from 1 in 5x5 dots, for a cell that is too small for the font.
pub const SMALL_DIGITS: Sprites = sprites!(include_str!("art/digits.txt"));
/// Shows where an empty cell is, on the OLED.
pub const DOT: Sprite = sprite!(
    ".....
     .....
     ..#..
     .....
     ....."
);

/// A question mark for a small cell, which a hint is about.
pub const QUERY: Sprite = sprite!(
    ".###.
     #...#
     ..##.
     .....
     ..#.."
);
/// An X for a small cell.
pub const CROSS: Sprite = sprite!(
    "#...#
     .#.#.
     ..#..
     .#.#.
     #...#"
);

/// What stands in the middle of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    /// A character in the low byte, and perhaps a second in the high one.
    Text(u16),
    /// A picture.
    Sprite(Sprite),
}

impl Figure {
    /// Only the cell's paper.
    pub const NOTHING: Self = Self::Text(b' ' as u16);

    /// Its dots across and down.
    pub(crate) const fn size(self) -> [u8; 2] {
        match self {
            Self::Text(text) if text == b' ' as u16 => [0; 2],
            Self::Text(..0x100) => [font::WIDTH, font::HEIGHT],
            Self::Text(_) => [font::PITCH + font::WIDTH, font::HEIGHT],
            Self::Sprite(sprite) => [sprite.width(), sprite.height()],
        }
    }
}

/// One thing that a cell can show.
#[derive(Clone, Copy)]
pub struct Face {
    pub(crate) name: &'static str,
    #[cfg_attr(
        target_arch = "avr",
        expect(dead_code, reason = "only the page speaks")
    )]
    pub(crate) spoken: Option<&'static str>,
    pub(crate) in_colour: Figure,
    pub(crate) on_oled: Figure,
    pub(crate) colours: [Rgb; 2],
}

impl Face {
    /// An empty cell, which tests and the terminal call `.`.
    pub const BLANK: Self = Self {
        name: ".",
        spoken: None,
        in_colour: Figure::NOTHING,
        on_oled: Figure::Sprite(DOT),
        colours: [WHITE, SLATE],
    };

    /// No cell at all, for a board that is not a rectangle. Tests call it by a space.
    pub const HOLE: Self = Self {
        name: " ",
        spoken: Some("no cell"),
        on_oled: Figure::NOTHING,
        colours: [WHITE, NIGHT],
        ..Self::BLANK
    };

    /// One or two characters.
    pub const fn text(text: &'static str) -> Self {
        let figure = Figure::Text(match *font::checked(text, b"") {
            [only] => only as u16,
            [first, second] => u16::from_le_bytes([first, second]),
            _ => const_panic::concat_panic!("a face has one or two characters, and not ", text),
        });
        Self {
            name: text,
            in_colour: figure,
            on_oled: figure,
            ..Self::BLANK
        }
    }

    /// A picture, which tests and the terminal call by a `name` of a character or two.
    pub const fn sprite(name: &'static str, sprite: Sprite) -> Self {
        concat_assert!(
            matches!(font::checked(name, b"").len(), 1..=2),
            "a face's name has one or two characters, and not ",
            name
        );
        let figure = Figure::Sprite(sprite);
        Self {
            name,
            in_colour: figure,
            on_oled: figure,
            ..Self::BLANK
        }
    }

    /// With these colours on the colour display, and not white on slate.
    #[must_use]
    pub const fn colours(self, ink: Rgb, paper: Rgb) -> Self {
        assert!(
            paper.0 != AMBER.0,
            "the cursor is amber, so it would not show on amber paper"
        );
        assert!(
            paper.0 != ink.0,
            "ink does not show on paper of its own colour"
        );
        Self {
            colours: [ink, paper],
            ..self
        }
    }

    /// With another figure on the OLED.
    #[must_use]
    pub const fn on_oled(self, on_oled: Figure) -> Self {
        Self { on_oled, ..self }
    }

    /// With another name.
    #[must_use]
    pub const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// With words for a screen reader to say in place of its name.
    #[must_use]
    pub const fn spoken(self, words: &'static str) -> Self {
        Self {
            spoken: Some(words),
            ..self
        }
    }

    /// Its figure in a cell of the OLED with `room` dots inside its edge.
    pub(crate) const fn fitted(&self, room: [u8; 2]) -> Figure {
        let figure = match self.on_oled {
            Figure::Text(text)
                if let [b'1'..=b'9', 0] = text.to_le_bytes()
                    && room[1] < font::HEIGHT =>
            {
                Figure::Sprite(SMALL_DIGITS.nth(text as u8 - b'1'))
            }
            figure => figure,
        };
        let [width, height] = figure.size();
        concat_assert!(
            width <= room[0] && height <= room[1],
            "the face ",
            self.name,
            " is ",
            width,
            " by ",
            height,
            " dots, and on the OLED this grid's cells have room for ",
            room[0],
            " by ",
            room[1]
        );
        figure
    }
}

/// The faces of a grid, as the chip has them.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Looks {
    pub in_colour: InFlash<[Figure]>,
    pub on_oled: InFlash<[Figure]>,
    pub colours: InFlash<[[Rgb; 2]]>,
}

/// The figures of `faces` in colour, or else on the OLED in the cells of a plan.
pub const fn figures_of<const N: usize>(faces: &[Face], on_oled: Option<Plan>) -> [Figure; N] {
    assert!(N <= 64, "a grid has at most 64 faces");
    let (mut figures, mut index) = ([Figure::NOTHING; N], 0);
    while index < N {
        figures[index] = match on_oled {
            Some(plan) => faces[index].fitted(plan.room()),
            None => faces[index].in_colour,
        };
        let mut other = 0;
        while on_oled.is_some() && other < index {
            concat_assert!(
                !look_alike(figures[index], figures[other]),
                "the faces ",
                faces[other].name,
                " and ",
                faces[index].name,
                " look alike on the OLED, which has no colours"
            );
            other += 1;
        }
        index += 1;
    }
    figures
}

const fn look_alike(one: Figure, other: Figure) -> bool {
    match (one, other) {
        (Figure::Text(one), Figure::Text(other)) => {
            one.to_le_bytes().eq_ignore_ascii_case(&other.to_le_bytes())
        }
        (Figure::Sprite(one), Figure::Sprite(other)) => one.has_same_art(other),
        _ => false,
    }
}

/// The ink and paper of each.
pub const fn colours_of<const N: usize>(faces: &[Face]) -> [[Rgb; 2]; N] {
    let (mut colours, mut index) = ([Face::BLANK.colours; N], 0);
    while index < N {
        colours[index] = faces[index].colours;
        index += 1;
    }
    colours
}
