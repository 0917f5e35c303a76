//! Strict models of the parts. Each reports what real silicon would punish.

mod backpack;
mod buzzer;
mod eeprom;
mod faults;
mod hd44780;
mod ili9341;
mod lamp;
mod lcd1602;
mod oled;
mod pcd8544;

pub(crate) use backpack::Backpack;
pub(crate) use buzzer::Buzzer;
pub use buzzer::Note;
pub(crate) use eeprom::Eeprom;
pub(crate) use faults::{Faults, FunctionNames, Rules};
use gridcade_devices::wiring::{Part, Pin, SpiDisplay};
use gridcade_runtime::host::Picture;
pub(crate) use hd44780::{Hd44780, LcdPins, meaning as lcd_character};
pub(crate) use ili9341::Ili9341;
pub(crate) use lamp::Lamp;
use lcd1602::Lcd1602;
pub(crate) use lcd1602::SHORTEST_PULSE as SHORTEST_LCD_PULSE;
pub(crate) use oled::Oled;
pub(crate) use pcd8544::Pcd8544;

use crate::Cycles;

/// A display that has just been given power, by the way in which it is connected.
pub(crate) enum Model {
    Spi(Box<dyn SpiPart>, SpiDisplay),
    I2c(Box<dyn I2cPart>),
    Parallel(Box<dyn ParallelPart>),
}

impl Model {
    /// The model of `part`, if that is a display. This is the bench's one list of displays.
    pub(crate) fn of(part: &Part, now: Cycles, quirks: &[Quirk]) -> Option<Self> {
        Some(match *part {
            Part::Ili9341(lines) => Self::Spi(Box::new(Ili9341::new(now, quirks)), lines),
            Part::Pcd8544(lines) => Self::Spi(Box::new(Pcd8544::new(now, quirks)), lines),
            Part::Hd44780 { .. } => Self::I2c(Box::new(Backpack::new(now, quirks))),
            Part::Ssd1306 { .. } => Self::I2c(Box::new(Oled::new(now, quirks))),
            Part::Lcd1602(lines) => Self::Parallel(Box::new(Lcd1602::new(now, lines))),
            _ => return None,
        })
    }
}

/// A way in which a display that people really get differs from the one in the guides.
/// It means nothing to a display of another kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quirk {
    /// A colour display shows a mirror image.
    Mirrored,
    /// A colour display shows a negative.
    Negative,
    /// A colour display shows red for blue.
    SwappedColours,
    /// A Nokia clone has 102x64 of memory, and draws three rows too high.
    Shifted,
    /// A character display's backpack has its pins in the order of those marked mjkdz.
    Mjkdz,
    /// An OLED's controller is an SH1106, as in most 1.3-inch modules.
    Sh1106,
}

/// A kind of display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Panel {
    /// 320x240 in colour, or 240x320 where a board file's program draws that way up.
    Tft,
    /// 84x48, monochrome.
    Nokia,
    /// 20x4 or 16x2 characters of 5x8 dots. The picture has a gap of one dot between characters.
    Characters,
    /// 128x64 dots that give light. One that is lit is [`Picture::INK`].
    Oled,
}

impl Panel {
    /// The kind of display that `part` is, if it is one.
    pub fn of(part: &Part) -> Option<Self> {
        let screen = match Model::of(part, 0, &[])? {
            Model::Spi(display, _) => display.screen(),
            Model::I2c(display) => display.screen(false),
            Model::Parallel(display) => display.screen(false),
        };
        Some(screen.panel)
    }
}

/// What a display shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen {
    /// The kind of display.
    pub panel: Panel,
    /// Its pixels, the right way up for the board.
    pub picture: Picture,
    /// The firmware has turned the picture through 180 degrees.
    pub is_upside_down: bool,
    /// From dark to 255. On an OLED it is the contrast setting, which dims the lit dots.
    pub backlight: u8,
    /// A Nokia display's operating voltage and bias.
    pub contrast_and_bias: Option<[u8; 2]>,
    /// A character display's memory, row by row, and its custom glyphs as rows of dots.
    pub(crate) characters: Option<(Vec<Vec<u8>>, [u8; 64])>,
}

impl Screen {
    fn new(panel: Panel, [width, height]: [usize; 2], pixel: impl Fn(usize, usize) -> u16) -> Self {
        let pixels = (0..height)
            .flat_map(|y| (0..width).map(move |x| (x, y)))
            .map(|(x, y)| pixel(x, y));
        Self {
            panel,
            picture: Picture {
                width,
                height,
                pixels: pixels.collect(),
            },
            is_upside_down: false,
            backlight: 255,
            contrast_and_bias: None,
            characters: None,
        }
    }
}

fn dot(is_on: bool) -> u16 {
    if is_on { Picture::INK } else { Picture::PAPER }
}

/// A display on the SPI bus. Its reset line starts low, held there by the level shifter.
pub(crate) trait SpiPart {
    fn name(&self) -> &'static str;

    /// The smallest division of 16 MHz that it can be clocked at.
    fn smallest_divider(&self) -> u8;

    fn set_reset(&mut self, now: Cycles, is_high: bool, faults: &mut Faults);

    /// Its reset line was high from the start.
    fn leave_power_on_reset(&mut self);

    fn receive(&mut self, now: Cycles, byte: u8, is_data: bool, faults: &mut Faults);

    /// Takes up to `most` copies of a pair of data bytes at once, and gives how many.
    /// It stops short of any that it would object to.
    fn receive_pairs(&mut self, _pair: [u8; 2], _most: u32) -> u32 {
        0
    }

    /// The byte that it shifts out while the next one comes in.
    fn reply(&self) -> Option<u8> {
        None
    }

    fn screen(&self) -> Screen;

    /// Goes up whenever the picture may have changed.
    fn revision(&self) -> u64;
}

/// A display on the I2C bus.
pub(crate) trait I2cPart {
    fn name(&self) -> &'static str;

    fn most_kilohertz(&self) -> u64;

    /// The address that it answers to, when the board's conditions give `chosen`.
    fn address(&self, chosen: u8) -> u8 {
        chosen
    }

    /// It has acknowledged its address.
    fn begin(&mut self) {}

    /// A byte is acknowledged at `now`.
    fn write(&mut self, now: Cycles, byte: u8, faults: &mut Faults);

    /// The byte that a read would give.
    fn peek(&self) -> u8;

    fn was_read(&mut self) {}

    /// The master was reset or cut off, so what it left half said is no fault of its driver's.
    fn lose_master(&mut self) {}

    /// Time has passed.
    fn advance(&mut self, _now: Cycles) {}

    fn screen(&self, is_powered: bool) -> Screen;

    /// Goes up whenever the picture may have changed.
    fn revision(&self) -> u64;

    fn copy(&self) -> Box<dyn I2cPart>;
}

/// A display straight on the chip's pins.
pub(crate) trait ParallelPart {
    /// `driven` gives the level of a pin that is an output. Gives whether the display took something in.
    fn pins_changed(
        &mut self,
        now: Cycles,
        driven: &dyn Fn(Pin) -> Option<bool>,
        faults: &mut Faults,
    ) -> bool;

    fn screen(&self, is_powered: bool) -> Screen;

    /// Goes up whenever the picture may have changed.
    fn revision(&self) -> u64;
}

/// Asserts that exactly one fault was reported, and that it contains `words`.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_objects(faults: &mut Faults, words: &str) {
    let faults = faults.take();
    assert!(
        matches!(&faults[..], [fault] if fault.contains(words)),
        "wanted {words:?}, got {faults:?}"
    );
}
