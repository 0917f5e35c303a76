//! Every game on the board of `mines`, in colour.

use gridcade_games::puzzles::{Mines, Sudoku, TicTacToe, Twenty48};
use gridcade_handheld::{IdleWatch, InColour, Lineup};
use gridcade_runtime::{About, Routines, Shell};

use crate::{boards::uno_tft::UnoTft, every_game, handheld::Model};

/// The program.
pub type Console = Shell<Arcade>;

crate::handheld! {
    /// The manifest.
    pub struct Arcade {
        about: About {
            name: "arcade",
            title: "Arcade",
            summary: "Four games in colour, with hints, undo and saves",
            how_to_play: every_game::HOW_TO_PLAY,
            opening: every_game::OPENING,
        },
        model: Arcade,
        puzzles: [Mines, Twenty48, Sudoku, TicTacToe],
        overwrites: [],
        click: every_game::CLICK,
    }
    const FLASH_BUDGET: u16 = every_game::FLASH_BUDGET;
    const RAM_BUDGET: u16 = every_game::RAM_BUDGET;
    const ROUTINES: Routines = every_game::ROUTINES;
}

impl Model for Arcade {
    const SETTINGS_TAG: u8 = b'a';
    type Board = UnoTft;
    type Game<L: Lineup> = IdleWatch<L, false>;
    type View<L: Lineup> = InColour<L>;
}
