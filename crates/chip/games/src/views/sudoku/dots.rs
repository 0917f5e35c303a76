//! Sudoku in 84x48 dots: the grid fills all 48 rows, with a panel to its right.

use core::marker::PhantomData;

use crate::sudoku::endless::{Endless, State};
use gridcade_devices::{
    art::Sheet, chip::Chip, display::band::Band, flash::Table, line::Line, table, text,
};
use gridcade_runtime::{GridLayout, View, display::Dots};

use super::draw_sheet;

pub(super) const GRID_SIDE: u8 = 48;
const CELL_SIDE: u8 = 10;
/// Lines are two pixels wide around a box, and one inside it.
pub(super) const GRID: GridLayout = GridLayout {
    left: 2,
    top: 2,
    cell: [CELL_SIDE; 2],
    pitch: [CELL_SIDE + 1; 2],
    gap: [1; 2],
    ..super::GRID
};
/// From a cell's corner to its digit's.
pub(super) const DIGIT_OFFSET: [u8; 2] = [2, 1];

const PANEL_MIDDLE: u8 = 67;
const DIGITS: Sheet = Sheet {
    art: include_str!("digits.txt"),
    width: 6,
    height: 8,
    across: 4,
};

/// The picture of a digit from 1 to 4.
pub(super) fn glyph(digit: u8, is_given: bool) -> Table<6> {
    table!(DIGITS.columns::<48>()).chunk((digit + if is_given { 7 } else { 3 }) % 8)
}

/// Endless Sudoku, on any display of dots.
pub struct InDots<D>(PhantomData<D>);

impl<D: Dots> View for InDots<D> {
    const NEW: Self = Self(PhantomData);
    type Game = Endless;
    type Display = D;

    #[inline(never)]
    fn draw(&mut self, chip: impl Chip, display: &mut D, game: &Endless) {
        display.paint(chip, |band, line| {
            draw_grid(game, band);
            draw_panel(game, band, line);
        });
    }

    #[cfg(not(target_arch = "avr"))]
    fn read_grid(
        picture: &gridcade_runtime::host::Picture,
    ) -> Option<gridcade_runtime::host::Grid> {
        D::read_dots(picture, super::read::dots)
    }
}

fn draw_grid(game: &Endless, band: &mut Band) {
    // Cells are cut out of a solid square, which leaves the lines.
    band.fill(0, 0, GRID_SIDE, GRID_SIDE);
    draw_sheet(
        band,
        GRID,
        &game.sheet,
        game.state != State::Solved,
        |band, x, y, look| {
            band.invert(x, y, CELL_SIDE, CELL_SIDE);
            if look.digit != 0 {
                band.glyph(
                    x + DIGIT_OFFSET[0],
                    y + DIGIT_OFFSET[1],
                    glyph(look.digit, look.is_given),
                );
            }
            if look.has_cursor {
                band.invert(x, y, CELL_SIDE, CELL_SIDE);
            }
        },
    );
}

fn draw_panel(game: &Endless, band: &mut Band, line: &mut Line) {
    if game.state == State::Solved {
        line.text(text!("SOLVED"));
        return band.centred(PANEL_MIDDLE, 20, line);
    }
    line.number(game.sheet.puzzle.blanks_left().into());
    band.centred(PANEL_MIDDLE, 2, line);
    line.clear().text(text!("LEFT"));
    band.centred(PANEL_MIDDLE, 11, line);
    let is_editing = game.state == State::Editing;
    line.clear().text(if is_editing {
        text!("EDIT")
    } else {
        text!("KNOB")
    });
    band.centred(PANEL_MIDDLE, 29, line);
    line.clear().text(text!("BLANK|1|2|3|4").item(game.knob));
    band.centred(PANEL_MIDDLE, 38, line);
    if is_editing {
        band.invert(50, 26, 34, 22);
    }
}
