//! Our games as [puzzles](gridcade_handheld::Puzzle) for a handheld, a folder each.

mod mines;
mod sudoku;
mod tictactoe;
mod twenty48;

pub use mines::Mines;
pub use sudoku::Sudoku;
pub use tictactoe::TicTacToe;
pub use twenty48::Twenty48;
