//! The consoles, tested through their controls and their displays.

mod all_consoles;
mod deals;
#[cfg(feature = "simavr")]
mod engines_agree;
mod handhelds;
mod mines;
mod other_displays;
mod recorded_games;
mod self_test;
mod stick;
mod stored_formats;
mod sudoku_lcd;
mod sudoku_nokia;
mod support;
mod tictactoe;
mod twenty48;
