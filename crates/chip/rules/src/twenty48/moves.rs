//! Moves that can be shown and taken back, and the stored form: the tiles, then the score.

use super::{CELLS, Game, MAX_EXPONENT};
use crate::{Direction, Rng, Stored};

/// A push, as what it takes to undo it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    tiles: [u8; CELLS as usize],
    score: u32,
    new_cell: u8,
}

impl Move {
    /// The [`Slide::new_cell`] of the push before it.
    #[must_use]
    pub fn new_cell(&self) -> u8 {
        self.new_cell
    }
}

/// The latest moves of a game.
pub type History = crate::History<Move>;

impl History {
    /// No moves.
    pub const NEW: Self = Self::filled_with(Move {
        tiles: [0; CELLS as usize],
        score: 0,
        new_cell: 0,
    });
}

/// Where each tile went in a push.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slide {
    /// The tiles before the push.
    pub tiles: [u8; CELLS as usize],
    /// The cell in which each of those came to rest. Two that share one have merged.
    pub landings: [u8; CELLS as usize],
    /// The cell of the tile that was added.
    pub new_cell: u8,
}

impl Slide {
    /// No tiles.
    pub const NEW: Self = Self {
        tiles: [0; CELLS as usize],
        landings: [0; CELLS as usize],
        new_cell: 0,
    };
}

impl Game {
    /// As [`push`](Self::push), as a move that can be taken back. If it returns true, `slide` says
    /// what happened.
    pub fn play(
        &mut self,
        direction: Direction,
        rng: &mut Rng,
        slide: &mut Slide,
        history: &mut History,
    ) -> bool {
        self.prepare(slide, history.draft());
        let moved = self.slide(direction, |source, landing| {
            slide.landings[usize::from(source % CELLS)] = landing;
        });
        if moved {
            history.commit();
            slide.new_cell = self.add_tile(rng);
        }
        moved
    }

    #[inline(never)]
    fn prepare(&self, slide: &mut Slide, draft: &mut Move) {
        (draft.score, draft.new_cell) = (self.score, slide.new_cell);
        for cell in 0..CELLS {
            let index = usize::from(cell);
            draft.tiles[index] = self.tiles[index];
            slide.tiles[index] = self.tiles[index];
            slide.landings[index] = cell;
        }
    }

    /// Goes back to the tiles and the score before `latest`.
    pub fn take_back(&mut self, latest: &Move) {
        self.tiles = latest.tiles;
        self.score = latest.score;
    }
}

impl Stored for Game {
    const BYTES: u8 = CELLS + 4;

    fn stored_byte(&self, index: u8) -> u8 {
        if index < CELLS {
            self.tile(index)
        } else {
            self.score.to_le_bytes()[usize::from(index % 4)]
        }
    }

    fn restore_byte(&mut self, index: u8, byte: u8) {
        if index < CELLS {
            *self.tile_mut(index) = byte;
        } else {
            let mut score = self.score.to_le_bytes();
            score[usize::from(index % 4)] = byte;
            self.score = u32::from_le_bytes(score);
        }
    }

    fn resume(&mut self) -> bool {
        let largest = (0..CELLS).fold(0, |largest, cell| self.tile(cell).max(largest));
        (1..=MAX_EXPONENT).contains(&largest)
    }
}
