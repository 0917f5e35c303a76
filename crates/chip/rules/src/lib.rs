//! Rules, generators, solvers and bots. No I/O, no heap and no recursion.
//!
//! Each game's state has a `NEW` whose bytes are all zero and is changed in place, so firmware can
//! keep it in a static that costs no flash. Cells are numbered in reading order, from 0.
//! `docs/algorithms.md` argues why the generators and bots are right.

#![no_std]

mod cell_set;
mod direction;
mod history;
pub mod mines;
mod rng;
mod stored;
pub mod sudoku;
pub mod tictactoe;
pub mod top_five;
pub mod twenty48;

pub use cell_set::CellSet;
pub use direction::Direction;
pub use history::{History, UNDO_DEPTH};
pub use rng::Rng;
pub use stored::{Stored, checked_length};
