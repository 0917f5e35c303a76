mod boards;
mod hints;
mod play;
mod solver;

use crate::seeded;
use gridcade_rules::mines::{CELLS, COLUMNS, Field, Level, ROWS, Tile};

const LEVELS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];

fn laid(first: u8, level: Level, seed: u32) -> Field {
    let mut field = Field::NEW;
    field.lay(first, level, &mut seeded(seed));
    field
}

fn neighbours(cell: u8) -> Vec<u8> {
    let beside = |n: u8, size: u8| n.saturating_sub(1)..size.min(n + 2);
    beside(cell / COLUMNS, ROWS)
        .flat_map(|row| beside(cell % COLUMNS, COLUMNS).map(move |column| row * COLUMNS + column))
        .filter(|&near| near != cell)
        .collect()
}

fn showing(field: &Field, tile: Tile) -> Vec<u8> {
    (0..CELLS).filter(|&c| field.tile(c) == tile).collect()
}

/// Where the mines are, found by losing a copy of the game.
fn mines_of(field: &Field) -> Vec<u8> {
    let mut lost = field.clone();
    lost.time_out();
    showing(&lost, Tile::MINE)
}
