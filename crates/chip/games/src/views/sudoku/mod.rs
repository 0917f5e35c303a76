//! Sudoku in characters, and in dots.

mod characters;
mod dots;
#[cfg(not(target_arch = "avr"))]
mod read;

use crate::sudoku::Sheet;
pub use characters::InCharacters;
pub use dots::InDots;
use gridcade_runtime::{Canvas, GridLayout};

/// A 4x4 grid, before a display says where.
const GRID: GridLayout = GridLayout {
    boxes: [2; 2],
    ..GridLayout::plain(4, 4, 1)
};

/// What a cell shows.
struct Look {
    digit: u8,
    is_given: bool,
    has_cursor: bool,
}

/// Calls `draw` for each cell of the sheet that can show.
#[inline(always)]
fn draw_sheet<C: Canvas>(
    canvas: &mut C,
    layout: GridLayout,
    sheet: &Sheet,
    shows_cursor: bool,
    draw: impl Fn(&mut C, u8, u8, Look),
) {
    canvas.grid(layout, |canvas, cell, x, y| {
        let look = Look {
            digit: sheet.puzzle.digit(cell),
            is_given: sheet.puzzle.is_given(cell),
            has_cursor: shows_cursor && cell == sheet.cursor,
        };
        draw(canvas, x as u8, y, look);
    });
}
