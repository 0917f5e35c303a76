//! Where a box is, on each display.

use gridcade_devices::flash::InFlash;
use gridcade_runtime::display::Rgb;

use super::palette::{NIGHT, WHITE};

/// How a box holds its text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    /// In the middle.
    Centred,
    /// From the left.
    Left,
    /// From the left, and on the OLED a highlight ends with the text.
    Listed,
}

/// A box with rows of text on the colour display, in pixels.
#[allow(missing_docs)]
pub struct ColourBox {
    pub x: u16,
    pub y: u8,
    pub width: u16,
    pub row_height: u8,
    pub rows: u8,
    pub align: Align,
    /// The most pixels to a dot.
    pub scale: u8,
    pub ink: Rgb,
    pub paper: Rgb,
}

/// The same on the OLED.
#[allow(missing_docs)]
pub struct OledBox {
    pub x: u8,
    pub y: u8,
    pub width: u8,
    pub row_height: u8,
    pub rows: u8,
    pub align: Align,
}

impl ColourBox {
    /// What a [`place!`](crate::place) leaves unsaid.
    pub const PLAIN: Self = Self {
        x: 0,
        y: 0,
        width: 0,
        row_height: 0,
        rows: 1,
        align: Align::Centred,
        scale: 2,
        ink: WHITE,
        paper: NIGHT,
    };
}

impl OledBox {
    /// What a [`place!`](crate::place) leaves unsaid.
    pub const PLAIN: Self = Self {
        x: 0,
        y: 0,
        width: 0,
        row_height: 0,
        rows: 1,
        align: Align::Centred,
    };
}

/// A box on both displays. A firmware holds only the one that it uses.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Place {
    pub colour: InFlash<ColourBox>,
    pub oled: InFlash<OledBox>,
}

/// Makes a [`Place`] from the fields of a [`ColourBox`] and an [`OledBox`].
#[macro_export]
macro_rules! place {
    (colour: { $($colour:ident: $in_colour:expr),* }, oled: { $($oled:ident: $on_oled:expr),* } $(,)?) => {{
        #[allow(clippy::needless_update)]
        let place = $crate::draw::Place {
            colour: $crate::reexports::devices::in_flash!($crate::draw::ColourBox = $crate::draw::ColourBox { $($colour: $in_colour,)* ..$crate::draw::ColourBox::PLAIN }),
            oled: $crate::reexports::devices::in_flash!($crate::draw::OledBox = $crate::draw::OledBox { $($oled: $on_oled,)* ..$crate::draw::OledBox::PLAIN }),
        };
        place
    }};
}
