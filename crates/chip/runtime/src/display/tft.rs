//! The colour display. It keeps its picture, so only what changed is sent.

use core::cell::Cell;

use gridcade_devices::{
    chip::Chip,
    display::ili9341::{HEIGHT, Ili9341, Module, WIDTH, rgb565},
    font,
    line::{Line, Text},
    text,
};

use super::{Caption, Display, Pages, ShowsPages};
use crate::{Canvas, Settings};

const WHITE: u16 = rgb565(0xFF_FF_FF);
const BLACK: u16 = rgb565(0x00_00_00);
const RED: u16 = rgb565(0xFF_00_00);
const SELF_TEST_SLOTS: usize = 58;

/// A colour, as the display wants it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub u16);

impl Rgb {
    /// What a display starts as.
    pub const BLACK: Self = Self(BLACK);
    /// Its opposite.
    pub const WHITE: Self = Self(WHITE);

    /// From `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self(rgb565(rgb))
    }
}

/// How text is written.
#[derive(Clone, Copy)]
pub struct Pen {
    /// The letters' colour, as RGB565.
    pub ink: u16,
    /// The colour behind them.
    pub paper: u16,
    /// From 1 to 4.
    pub scale: u8,
}

/// A 320x240 display that remembers `SLOTS` things about its picture, a byte each.
///
/// A scene takes the slots in turn: one for each character that it writes, and one for each call of
/// [`Painter::has_changed`]. So it must do the same in the same order each time that it is drawn.
/// [`Graphics`](super::Graphics) asks nothing of the kind, and takes more RAM and time.
pub struct Tft<const SLOTS: usize = SELF_TEST_SLOTS> {
    /// What it was set up as, and whether slow.
    set_up: (Module, bool),
    is_on: bool,
    is_painted: bool,
    pen: Cell<Pen>,
    is_restyled: Cell<bool>,
    next_slot: Cell<u8>,
    slots: Cell<[u8; SLOTS]>,
}

impl<const SLOTS: usize> Tft<SLOTS> {
    /// A canvas, at the first slot.
    #[inline(always)]
    pub fn paint<C: Chip>(&mut self, chip: C) -> Painter<'_, C, SLOTS> {
        self.next_slot.set(0);
        Painter { chip, tft: self }
    }

    /// The driver for a view's [head start](crate::View::head_start), while the display may not be woken yet.
    #[inline(always)]
    pub fn asleep<C: Chip>(mut chip: C, settings: Settings) -> Ili9341<C> {
        chip.delay_ms(5);
        chip.set_slow_clock(settings.is_slow());
        Ili9341(chip).set_up(settings.module());
        Ili9341(chip)
    }
}

/// The colour display as a canvas. It is passed by value, which costs nothing on the chip.
#[derive(Clone, Copy)]
pub struct Painter<'a, C, const SLOTS: usize> {
    chip: C,
    tft: &'a Tft<SLOTS>,
}

impl<C: Chip, const SLOTS: usize> Painter<'_, C, SLOTS> {
    /// The driver, for fills and pictures.
    #[inline(always)]
    pub fn driver(self) -> Ili9341<C> {
        Ili9341(self.chip)
    }

    /// Whether the whole screen has to be painted. Every slot then holds a space.
    #[inline(always)]
    pub fn is_fresh(self) -> bool {
        !self.tft.is_painted
    }

    /// Fills the screen.
    #[inline(always)]
    pub fn clear(self, colour: u16) {
        self.driver().fill(0, 0, WIDTH, HEIGHT, colour);
    }

    /// Goes to another slot, past a part of the scene that is known to be the same.
    #[inline(always)]
    pub fn seek(self, slot: u8) {
        self.tft.next_slot.set(slot);
    }

    /// Passes over slots whose parts of the scene are known to be the same.
    #[inline(always)]
    pub fn skip(self, slots: u8) {
        self.seek(self.tft.next_slot.get().wrapping_add(slots));
    }

    /// Puts `look` in the next slot, and gives whether that held something else.
    #[inline(never)]
    pub fn has_changed(self, look: u8) -> bool {
        let slot = self.tft.next_slot.get();
        self.seek(slot.wrapping_add(1));
        let slots = self.tft.slots.as_array_of_cells();
        slots
            .get(usize::from(slot))
            .is_none_or(|shown| shown.replace(look) != look)
    }

    /// Sets the pen for the text that follows.
    #[inline(always)]
    pub fn set_pen(self, pen: Pen) {
        self.tft.pen.set(pen);
    }

    /// Takes a slot for the style of the next line. If that has changed, all of the line is written.
    #[inline(always)]
    pub fn restyle(self, style: u8) {
        self.tft.is_restyled.set(self.has_changed(style));
    }

    /// Writes `line`, followed by spaces up to `width`, and empties it.
    #[inline(never)]
    pub fn label(mut self, x: u16, y: u8, width: u8, line: &mut Line) {
        line.pad_to(width);
        self.write(x, y, line);
        line.clear();
    }
}

impl<C: Chip, const SLOTS: usize> Canvas for Painter<'_, C, SLOTS> {
    #[inline(always)]
    fn advance(&self) -> u8 {
        font::PITCH * self.tft.pen.get().scale
    }

    #[inline(always)]
    fn write(&mut self, mut x: u16, y: u8, line: &Line) {
        for index in 0..line.length() {
            let character = line.at(index);
            if self.has_changed(character) || self.tft.is_restyled.get() {
                let Pen { ink, paper, scale } = self.tft.pen.get();
                self.driver().character(x, y, scale, ink, paper, character);
            }
            x += u16::from(self.advance());
        }
        self.tft.is_restyled.set(false);
    }
}

impl<const SLOTS: usize> Display for Tft<SLOTS> {
    const NEW: Self = {
        assert!(
            SLOTS >= SELF_TEST_SLOTS && SLOTS <= 255,
            "a Tft has from 58 to 255 slots"
        );
        Self {
            set_up: (Module::USUAL, false),
            is_on: false,
            is_painted: false,
            pen: Cell::new(Pen {
                ink: 0,
                paper: 0,
                scale: 0,
            }),
            is_restyled: Cell::new(false),
            next_slot: Cell::new(0),
            slots: Cell::new([0; SLOTS]),
        }
    };
    type SelfTest = Pages;

    #[inline(always)]
    fn warm_up(chip: impl Chip) {
        Ili9341(chip).release_reset();
    }

    #[inline(always)]
    fn prepare(&mut self, chip: impl Chip, settings: Settings) -> bool {
        let wanted = (settings.module(), settings.is_slow());
        if self.set_up != wanted || !self.is_on {
            chip.set_slow_clock(settings.is_slow());
            if self.is_on {
                Ili9341(chip).reset_as(wanted.0);
            } else {
                // Its reset ended at the first tick, or a little later on a chip that was busy.
                let waited = chip
                    .with_ticker(|ticker| ticker.now().low_byte())
                    .saturating_sub(2);
                Ili9341(chip).wake_as(wanted.0, waited);
            }
            (self.set_up, self.is_on, self.is_painted) = (wanted, false, false);
        }
        if !self.is_painted {
            self.slots.get_mut().fill(b' ');
        }
        true
    }

    fn finish(&mut self, chip: impl Chip) {
        self.is_painted = true;
        if !core::mem::replace(&mut self.is_on, true) {
            Ili9341(chip).turn_on();
        }
    }

    fn forget(&mut self) {
        self.is_painted = false;
    }

    fn draw_panic(chip: impl Chip) {
        let display = Ili9341(chip);
        display.reset_as(Module::USUAL);
        banner(display, HEIGHT, RED, 102, text!("PANIC"));
        display.turn_on();
    }
}

impl<const SLOTS: usize> ShowsPages for Tft<SLOTS> {
    #[inline(never)]
    fn draw_page(&mut self, chip: impl Chip, write: impl Fn(Caption, &mut Line)) {
        const BARS_TOP: u8 = 176;
        let (painter, mut line) = (self.paint(chip), Line::NEW);
        if painter.is_fresh() {
            banner(painter.driver(), BARS_TOP, BLACK, 54, text!("SELF-TEST"));
            // Red, green, yellow, blue, magenta, cyan, white and grey.
            for bar in 1..9u8 {
                let channel = |bit: u8, colour: u16| if bar & bit == 0 { 0 } else { colour };
                let colour = channel(1, RED)
                    | channel(2, rgb565(0x00_FF_00))
                    | channel(4, rgb565(0x00_00_FF))
                    | channel(8, rgb565(0x80_80_80));
                painter.driver().fill(
                    u16::from(bar - 1) * 40,
                    BARS_TOP,
                    40,
                    HEIGHT - BARS_TOP,
                    colour,
                );
            }
        }
        for row in 0..5u8 {
            let (y, scale, width) = match row {
                0..3 => (56 + row * 26, 3, 13),
                3 => (137, 2, 11),
                _ => (156, 2, 8),
            };
            write(Caption::nth(row), &mut line);
            painter.set_pen(Pen {
                ink: WHITE,
                paper: BLACK,
                scale,
            });
            painter.label(54, y, width, &mut line);
        }
    }
}

/// Fills the screen's top `height` rows, and writes a heading on them. It needs no state.
fn banner(display: Ili9341<impl Chip>, height: u8, paper: u16, mut x: u16, mut heading: Text) {
    display.fill(0, 0, WIDTH, height, paper);
    while let character @ 1.. = heading.0.take() {
        display.character(x, 16, 4, WHITE, paper, character);
        x += u16::from(4 * font::PITCH);
    }
}
