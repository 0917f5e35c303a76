//! The `gridcade` program, run as its users run it.

#[cfg(feature = "tools")]
mod boards;
#[cfg(feature = "tools")]
mod firmware;
mod flash;
#[cfg(feature = "tools")]
mod judges;
mod leaving;
mod play;
mod puzzles;
mod recordings;
mod run;
mod saves;
mod sudoku;
mod support;
