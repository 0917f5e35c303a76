mod classic;
mod dealing;
mod hints;
mod play;
mod reference;

use crate::seeded;
use gridcade_rules::sudoku::{Board, Level, Size};

const SIZES: [Size; 3] = [Size::Four, Size::Six, Size::Nine];
const LEVELS: [Level; 3] = [Level::Easy, Level::Medium, Level::Hard];

fn dealt(size: Size, level: Level, seed: u32) -> Board {
    let mut board = Board::NEW;
    board.deal(size, level, &mut seeded(seed));
    board
}

fn kinds() -> impl Iterator<Item = (Size, Level)> {
    (SIZES.into_iter()).flat_map(|size| LEVELS.map(|level| (size, level)))
}

/// That many puzzles of every size and level.
fn of_every_kind(seeds: u32) -> impl Iterator<Item = Board> {
    kinds().flat_map(move |(size, level)| (0..seeds).map(move |seed| dealt(size, level, seed)))
}

fn cells(board: &Board) -> std::ops::Range<u8> {
    0..board.size().cells()
}

fn digits(board: &Board) -> Vec<u8> {
    cells(board).map(|cell| board.digit(cell)).collect()
}
