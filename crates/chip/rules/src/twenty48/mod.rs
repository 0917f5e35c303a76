//! 2048: slide and merge tiles on a 4x4 board.

mod moves;

pub use moves::{History, Move, Slide};

use crate::{Direction, Rng};

/// The largest tile that 16 cells can build is 2 to this power, 131,072.
pub const MAX_EXPONENT: u8 = 17;

const SIDE: u8 = 4;
const CELLS: u8 = SIDE * SIDE;
const WINNING_EXPONENT: u8 = 11;
const TIME_CHARGE: u32 = 10;

/// A board and its score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// Each tile as a power of two, in reading order: 1 is a 2, 11 is a 2048, and 0 is empty.
    pub tiles: [u8; CELLS as usize],
    /// The sum of all merges, less the charges for time.
    pub score: u32,
}

impl Game {
    /// An empty board.
    pub const NEW: Self = Self {
        tiles: [0; CELLS as usize],
        score: 0,
    };

    /// Starts again with two random tiles.
    pub fn start(&mut self, rng: &mut Rng) {
        *self = Self::NEW;
        self.add_tile(rng);
        self.add_tile(rng);
    }

    /// Starts again one move from a win, with two 1024 tiles top left.
    pub fn start_demo(&mut self) {
        *self = Self::NEW;
        self.tiles[0] = WINNING_EXPONENT - 1;
        self.tiles[1] = WINNING_EXPONENT - 1;
    }

    /// Slides and merges all tiles. If anything moved, adds a tile and returns true.
    pub fn push(&mut self, direction: Direction, rng: &mut Rng) -> bool {
        let moved = self.slide(direction, |_, _| {});
        if moved {
            self.add_tile(rng);
        }
        moved
    }

    /// Slides and merges all tiles, and tells `on_landing` from where to where. True if any moved.
    #[inline(always)]
    fn slide(&mut self, direction: Direction, mut on_landing: impl FnMut(u8, u8)) -> bool {
        let (mut along, across) = if direction.is_vertical() {
            (SIDE, 1)
        } else {
            (1, SIDE)
        };
        let mut wall = 0;
        if direction.is_forward() {
            wall = along * (SIDE - 1);
            along = along.wrapping_neg();
        }
        let mut moved = false;
        for _ in 0..SIDE {
            moved |= self.slide_line(wall, along, &mut on_landing);
            wall += across;
        }
        moved
    }

    /// Whether the game can go on: a cell is empty, or two neighbours can merge.
    #[must_use]
    pub fn can_move(&self) -> bool {
        (0..CELLS).any(|cell| {
            let tile = self.tile(cell);
            tile == 0
                || (cell % SIDE != 0 && can_merge(tile, self.tile(cell - 1)))
                || (cell >= SIDE && can_merge(tile, self.tile(cell - SIDE)))
        })
    }

    /// Whether there is a tile of 2048 or more.
    #[must_use]
    pub fn has_won(&self) -> bool {
        (0..CELLS).any(|cell| self.tile(cell) >= WINNING_EXPONENT)
    }

    /// Takes 10 points off the score, stopping at 0.
    pub fn charge_for_time(&mut self) {
        self.score = self.score.max(TIME_CHARGE) - TIME_CHARGE;
    }

    /// Slides a line towards its cell `wall`, from which the others lie `along` apart.
    fn slide_line(&mut self, wall: u8, along: u8, on_landing: &mut impl FnMut(u8, u8)) -> bool {
        let mut moved = false;
        // The nearest cell that a tile can still move or merge into.
        let mut target = wall;
        let mut source = wall;
        for _ in 1..SIDE {
            source = source.wrapping_add(along);
            let mut tile = self.tile(source);
            if tile == 0 {
                continue;
            }
            let mut landing = target;
            let resting = self.tile(target);
            if resting != 0 {
                target = target.wrapping_add(along);
                if can_merge(tile, resting) {
                    tile += 1;
                    self.add_to_score(tile);
                } else {
                    landing = target;
                }
            }
            *self.tile_mut(source) = 0;
            *self.tile_mut(landing) = tile;
            on_landing(source, landing);
            moved |= landing != source;
        }
        moved
    }

    #[inline(never)]
    fn add_to_score(&mut self, exponent: u8) {
        self.score = self.score.saturating_add(1 << exponent);
    }

    /// Puts a 2, or one time in ten a 4, on an empty cell, and says which. There is one after any move.
    fn add_tile(&mut self, rng: &mut Rng) -> u8 {
        let empty = (0..CELLS).fold(0, |empty, cell| empty + u8::from(self.tile(cell) == 0));
        let mut to_skip = rng.below(empty);
        let tile = if rng.below(10) == 0 { 2 } else { 1 };
        for cell in 0..CELLS {
            if self.tile(cell) == 0 {
                if to_skip == 0 {
                    *self.tile_mut(cell) = tile;
                    return cell;
                }
                to_skip -= 1;
            }
        }
        CELLS
    }

    fn tile(&self, cell: u8) -> u8 {
        self.tiles[usize::from(cell % CELLS)]
    }

    fn tile_mut(&mut self, cell: u8) -> &mut u8 {
        &mut self.tiles[usize::from(cell % CELLS)]
    }
}

/// Play never brings two of the largest tiles together, but a board set from outside might.
fn can_merge(a: u8, b: u8) -> bool {
    a == b && a < MAX_EXPONENT
}
