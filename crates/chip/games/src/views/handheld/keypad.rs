//! Sudoku's pad of digits, read back from pixels.

use gridcade_devices::display::ili9341;
use gridcade_runtime::host::{Area, Cell, Grid, Picture};

use super::{
    layout::{PAD, SUDOKU, SUDOKU_9, find_grid, unpack},
    palette::{AMBER, rgb},
};

/// The pad beside `board`, if it is open: then one of its keys is highlighted.
pub fn read_keypad(picture: &Picture, board: &Grid) -> Option<Grid> {
    let is_colour = picture.width == usize::from(ili9341::WIDTH);
    let layout_of = |grid| unpack(find_grid(grid, is_colour)).0;
    let is_board =
        |&grid: &u8| board.has_boxes && usize::from(layout_of(grid).rows) == board.rows.len();
    let pad = layout_of((SUDOKU..=SUDOKU_9).find(is_board)? - SUDOKU + PAD);
    let [width, height] = [pad.columns * pad.pitch[0], pad.rows * pad.pitch[1]];
    let area = Area::new(pad.left.into(), pad.top.into(), width.into(), height.into());
    let highlight = if is_colour { rgb(AMBER) } else { Picture::INK };
    let mut keys = Grid::read(area, pad, |key| {
        Some((Cell::plain(""), picture.get(key.x, key.y)? == highlight))
    })?;
    for (key, digit) in keys.rows.iter_mut().flatten().zip(1..) {
        *key = Cell::digit(digit, false);
    }
    keys.cursor.is_some().then_some(keys)
}
