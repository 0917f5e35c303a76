//! The scene on the colour display. A box and its text are sent side by side, so nothing flickers.

use core::cell::Cell;

use crate::handheld::{Action, Handheld, Screen};
use gridcade_devices::{
    chip::Chip,
    display::ili9341::{HEIGHT, Ili9341, WIDTH},
    font,
    line::Line,
};
use gridcade_runtime::{
    Canvas, Event, View,
    display::{Display, Painter, Tft},
};

use super::{
    art,
    layout::{CENTRED, TITLE_HEIGHT},
    palette::{self, AMBER, Colour, LEAD, NIGHT},
    screens,
    skin::{Brush, Emphasis, Skin},
    slide::Slides,
};

/// Two for each cell of a Sudoku, and a few for what is beside it.
const SLOTS: usize = 2 * 81 + 14;

/// A handheld on the colour display.
pub struct InColour {
    screens: u8,
    is_busy: bool,
    brush: Brush,
    slides: Slides,
    /// The screen was just cleared, so paper of its colour need not be sent.
    is_blank: Cell<bool>,
}

impl View for InColour {
    const NEW: Self = Self {
        screens: 0,
        is_busy: false,
        brush: Brush::new(),
        slides: Slides::new(),
        is_blank: Cell::new(false),
    };
    type Game = Handheld;
    type Display = Tft<SLOTS>;

    /// A press may start a hint, a deal or a save, so a dot in the corner answers it first.
    #[inline(always)]
    fn foresee(&mut self, chip: impl Chip, _: &mut Tft<SLOTS>, _: &Handheld, event: Event<Action>) {
        if matches!(event, Event::Pressed(_)) && self.brush.scale.get() != 0 {
            self.is_busy = true;
            dot(chip, AMBER);
        }
    }

    #[inline(always)]
    fn draw(&mut self, chip: impl Chip, display: &mut Tft<SLOTS>, game: &Handheld) {
        if core::mem::replace(&mut self.screens, game.screens) != game.screens {
            display.forget();
        }
        let painter = display.paint(chip);
        self.is_blank.set(painter.is_fresh());
        if painter.is_fresh() {
            // A title covers what is above.
            let top = if game.screen == Screen::Playing {
                0
            } else {
                TITLE_HEIGHT as u8
            };
            painter
                .driver()
                .fill(0, top, WIDTH, HEIGHT - top, palette::rgb(NIGHT));
        }
        screens::draw(
            Inks {
                painter,
                view: self,
            },
            game,
        );
        if core::mem::take(&mut self.is_busy) {
            dot(chip, NIGHT);
        }
    }

    #[cfg(not(target_arch = "avr"))]
    fn read_grid(
        picture: &gridcade_runtime::host::Picture,
    ) -> Option<gridcade_runtime::host::Grid> {
        super::read::grid(picture, true)
    }
}

#[inline(never)]
fn dot(chip: impl Chip, colour: Colour) {
    Ili9341(chip).fill(0, 237, 3, 3, palette::rgb(colour));
}

#[derive(Clone, Copy)]
struct Inks<'a, C> {
    painter: Painter<'a, C, SLOTS>,
    view: &'a InColour,
}

impl<C: Chip> Inks<'_, C> {
    /// Fills part of the box, unless that is empty.
    #[inline(never)]
    fn patch(self, left: u16, top: u8, width: u16, height: u8) {
        let brush = &self.view.brush;
        let paper = brush.paper.get();
        if width != 0 && height != 0 && !(paper == NIGHT && self.view.is_blank.get()) {
            self.painter.driver().fill(
                brush.x.get() + left,
                brush.y.get() + top,
                width,
                height,
                palette::rgb(paper),
            );
        }
    }

    /// Fills all of the box but a hole.
    #[inline(never)]
    fn surround(self, left: u16, top: u8, width: u16, height: u8) {
        let (whole_width, whole_height) =
            (self.view.brush.width.get(), self.view.brush.height.get());
        self.patch(0, 0, whole_width, top);
        self.patch(0, top, left, height);
        self.patch(left + width, top, whole_width - left - width, height);
        self.patch(0, top + height, whole_width, whole_height - top - height);
    }
}

impl<'a, C: Chip> Skin<'a> for Inks<'a, C> {
    const IS_COLOUR: bool = true;

    #[inline(always)]
    fn brush(self) -> &'a Brush {
        &self.view.brush
    }

    #[inline(never)]
    fn needs(self, look: u8) -> bool {
        self.painter.has_changed(look) | self.painter.is_fresh()
    }

    #[inline(never)]
    fn label(mut self, line: &Line) {
        let brush = self.brush();
        let (scale, room) = (brush.scale.get(), brush.width.get());
        let (width, height) = (
            u16::from(line.length() * self.advance()),
            font::HEIGHT * scale,
        );
        // The gap after the last character does not count towards the middle.
        let left = if brush.align.get() == CENTRED {
            ((room - width + u16::from(scale)) / 2).min(room - width)
        } else {
            4
        };
        let top = (brush.height.get() - height) / 2;
        self.surround(left, top, width, height);
        self.write(brush.x.get() + left, brush.y.get() + top, line);
    }

    #[inline(never)]
    fn picture(self, picture: u8) {
        let brush = self.brush();
        let scale = if brush.height.get() < 32 {
            1
        } else {
            brush.scale.get()
        };
        let side = 16 * scale;
        let (left, top) = (
            (brush.width.get() - u16::from(side)) / 2,
            (brush.height.get() - side) / 2,
        );
        self.surround(left, top, side.into(), side);
        for index in 0..2u8 {
            let is_bottom = index != 0;
            let half = art::half(picture, is_bottom);
            let y = brush.y.get() + top + if is_bottom { side / 2 } else { 0 };
            let (ink, paper) = (
                palette::rgb(brush.ink.get()),
                palette::rgb(brush.paper.get()),
            );
            self.painter
                .driver()
                .dots(brush.x.get() + left, y, scale, ink, paper, 16, |column| {
                    half.get(usize::from(column % 16))
                });
        }
    }

    #[inline(never)]
    fn emphasise(self, emphasis: Emphasis) {
        let brush = self.brush();
        brush.paper.set(match emphasis {
            Emphasis::None => return,
            Emphasis::Related => palette::GAMES + 3,
            Emphasis::Alert => palette::GAMES,
            Emphasis::Cursor => AMBER,
        });
        self.surround(2, 2, brush.width.get() - 4, brush.height.get() - 4);
    }

    #[inline(always)]
    fn wipe(self) {
        self.surround(0, 0, 0, 0);
    }

    #[inline(always)]
    fn pencil(self, digit: u8, column: u8, row: u8) {
        let brush = self.brush();
        let step = 4 * brush.scale.get() - 2;
        let x = brush.x.get()
            + u16::from((brush.width.get() as u8 - 2 * step - font::WIDTH) / 2 + column * step);
        let y = brush.y.get()
            + (brush.height.get() - 2 * step - 4 - font::HEIGHT) / 2
            + row * (step + 2);
        self.painter.driver().character(
            x,
            y,
            1,
            palette::rgb(LEAD),
            palette::rgb(brush.paper.get()),
            b'0' + digit,
        );
    }

    #[inline(always)]
    fn slides(self) -> Option<&'a Slides> {
        Some(&self.view.slides)
    }
}

impl<C: Chip> Canvas for Inks<'_, C> {
    #[inline(always)]
    fn advance(&self) -> u8 {
        font::PITCH * self.view.brush.scale.get()
    }

    #[inline(always)]
    fn write(&mut self, mut x: u16, y: u8, line: &Line) {
        let brush = &self.view.brush;
        for index in 0..line.length() {
            let (ink, paper) = (
                palette::rgb(brush.ink.get()),
                palette::rgb(brush.paper.get()),
            );
            self.painter
                .driver()
                .character(x, y, brush.scale.get(), ink, paper, line.at(index));
            x += u16::from(self.advance());
        }
    }
}
