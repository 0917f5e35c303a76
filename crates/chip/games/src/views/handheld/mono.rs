//! The scene on the OLED. Each strip starts dark, so a box needs no paper unless it is inverted.

use crate::handheld::{Action, Handheld, Kind, Mode, Sleepy};
use gridcade_devices::{chip::Chip, font, line::Line};
use gridcade_runtime::{
    Canvas, Event, View,
    display::{Display, Oled, Plotter},
};

use super::{
    art,
    layout::{CENTRED, LISTED},
    palette::{AMBER, NIGHT},
    screens,
    skin::{Brush, Emphasis, Skin},
};

/// One for each tile of a minefield, and a few for what is above it.
const SLOTS: usize = 128 + 4;

/// A handheld on the OLED.
pub struct OnOled {
    screens: u8,
    /// What the last picture was of.
    moves: u8,
    mode: Mode,
    cursor: u8,
    /// On this minefield, nothing but the cursor has moved since then.
    is_calm: bool,
    brush: Brush,
}

impl View for OnOled {
    const NEW: Self = Self {
        screens: 0,
        moves: 0,
        mode: Mode::Moving,
        cursor: 0,
        is_calm: false,
        brush: Brush::new(),
    };
    type Game = Sleepy;
    type Display = Oled<SLOTS>;

    /// Nothing can be sent until the scene has been gone through, so a dot in the corner answers first.
    #[inline(always)]
    fn foresee(
        &mut self,
        chip: impl Chip,
        display: &mut Oled<SLOTS>,
        _: &Sleepy,
        event: Event<Action>,
    ) {
        if event.is_press() {
            display.show_busy(chip);
        }
    }

    #[inline(always)]
    fn draw(&mut self, chip: impl Chip, display: &mut Oled<SLOTS>, sleepy: &Sleepy) {
        let game = &sleepy.handheld;
        let play = &game.play;
        self.is_calm =
            game.table.kind() == Kind::Mines && self.moves == play.moves && self.mode == play.mode;
        if core::mem::replace(&mut self.screens, game.screens) != game.screens {
            self.is_calm = false;
            display.forget();
        }
        display.paint(chip, |plotter| {
            screens::draw(
                Dots {
                    plotter,
                    view: self,
                },
                game,
            )
        });
        (self.moves, self.mode, self.cursor) = (play.moves, play.mode, play.cursor());
    }

    #[cfg(not(target_arch = "avr"))]
    fn read_grid(
        picture: &gridcade_runtime::host::Picture,
    ) -> Option<gridcade_runtime::host::Grid> {
        super::read::grid(picture, false)
    }
}

#[derive(Clone, Copy)]
struct Dots<'a> {
    plotter: Plotter<'a, SLOTS>,
    view: &'a OnOled,
}

impl Dots<'_> {
    #[inline(always)]
    fn area(self) -> (u8, u8, u8, u8) {
        let brush = &self.view.brush;
        (
            brush.x.get() as u8,
            brush.y.get(),
            brush.width.get() as u8,
            brush.height.get(),
        )
    }
}

impl<'a> Skin<'a> for Dots<'a> {
    const IS_COLOUR: bool = false;

    #[inline(always)]
    fn brush(self) -> &'a Brush {
        &self.view.brush
    }

    #[inline(always)]
    fn skips(self, game: &Handheld, cell: u8, x: u8) -> bool {
        let is_same = self.view.is_calm && cell != self.view.cursor && cell != game.play.cursor();
        self.plotter
            .skips(x, self.view.brush.width.get() as u8, is_same)
    }

    #[inline(never)]
    fn needs(self, look: u8) -> bool {
        let (x, y, width, height) = self.area();
        self.plotter
            .needs(x, y, width, height * self.view.brush.rows.get(), look)
    }

    #[inline(never)]
    fn label(mut self, line: &Line) {
        let (x, y, mut width, height) = self.area();
        let (length, align) = (line.length() * font::PITCH, self.view.brush.align.get());
        let left = x + if align == CENTRED {
            (width + 1 - length) / 2
        } else {
            1
        };
        let top = y + (height - font::HEIGHT) / 2;
        self.plotter.write(left.into(), top, line);
        // Dark ink on a dark display stands for bold.
        if self.view.brush.ink.get() == NIGHT && line.length() == 1 {
            self.plotter.write((left + 1).into(), top, line);
        }
        if align == LISTED {
            width = length + 2;
        }
        if self.view.brush.paper.get() == AMBER {
            self.plotter.invert(x, y, width, height);
        }
    }

    #[inline(never)]
    fn picture(self, picture: u8) {
        let (x, y, width, _) = self.area();
        let margin = (width - 16) / 2;
        for column in 0..32u8 {
            let dots = art::half(picture, column >= 16).get(usize::from(column % 16));
            self.plotter
                .dots(x + margin + column % 16, y + margin + column / 16 * 8, dots);
        }
    }

    #[inline(never)]
    fn emphasise(self, emphasis: Emphasis) {
        let (x, y, width, height) = self.area();
        // A frame's sides, which for a related cell are only a dot long.
        let (across, down) = match emphasis {
            Emphasis::None => return,
            Emphasis::Related => (1, 1),
            Emphasis::Alert => (width, height),
            Emphasis::Cursor => return self.plotter.invert(x, y, width, height),
        };
        let (right, bottom) = (x + width, y + height);
        self.plotter.fill(x, y, across, 1);
        self.plotter.fill(right - 1, y, 1, down);
        self.plotter.fill(right - across, bottom - 1, across, 1);
        self.plotter.fill(x, bottom - down, 1, down);
    }

    #[inline(never)]
    fn tiny(self, picture: u8) {
        let (x, y, width, height) = self.area();
        let (left, top, art) = (
            x + (width - 5) / 2,
            y + (height - 5) / 2,
            art::tiny(picture),
        );
        (0..5).for_each(|column| {
            self.plotter
                .dots(left + column, top, art.get(column.into()))
        });
    }

    #[inline(always)]
    fn rule(self, x: u8, y: u8, width: u8, height: u8) {
        self.plotter.fill(x, y, width, height);
    }
}

impl Canvas for Dots<'_> {
    #[inline(always)]
    fn advance(&self) -> u8 {
        font::PITCH
    }

    #[inline(always)]
    fn write(&mut self, x: u16, y: u8, line: &Line) {
        self.plotter.write(x, y, line);
    }

    #[inline(always)]
    fn can_show(&self, y: u8, height: u8) -> bool {
        self.plotter.can_show(y, height)
    }
}
