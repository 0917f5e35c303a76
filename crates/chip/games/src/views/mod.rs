//! Each game drawn on a kind of display. Beside the drawing is the code that reads it back for the
//! bench, which sees only pixels and is not built for the chip.

pub mod mines;
pub mod sudoku;
pub mod tictactoe;
pub mod twenty48;
