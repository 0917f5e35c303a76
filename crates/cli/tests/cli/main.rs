//! The `gridcade` program, run as its users run it.

#[cfg(feature = "simavr")]
mod boards;
#[cfg(feature = "simavr")]
mod firmware;
mod flash;
#[cfg(feature = "judges")]
mod judges;
mod leaving;
mod play;
mod puzzles;
mod recordings;
mod run;
mod saves;
mod sudoku;
mod support;
