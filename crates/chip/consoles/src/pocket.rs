//! Every game on the cheapest board: an OLED, a joystick, two buttons and a buzzer.

use gridcade_games::puzzles::{Mines, Sudoku, TicTacToe, Twenty48};
use gridcade_handheld::{IdleWatch, Lineup, OnOled};
use gridcade_runtime::{About, Routines, Shell};

use crate::{boards::uno_oled::UnoOled, every_game, handheld::Model};

/// The program.
pub type Console = Shell<Pocket>;

crate::handheld! {
    /// The manifest.
    pub struct Pocket {
        about: About {
            name: "pocket",
            title: "Pocket",
            summary: "Four games on a small OLED, with hints, undo and saves",
            how_to_play: every_game::HOW_TO_PLAY,
            opening: every_game::OPENING,
        },
        model: Pocket,
        puzzles: [Mines, Twenty48, Sudoku, TicTacToe],
        overwrites: [],
        click: every_game::CLICK,
    }
    const FLASH_BUDGET: u16 = every_game::FLASH_BUDGET;
    const RAM_BUDGET: u16 = every_game::RAM_BUDGET;
    const ROUTINES: Routines = Routines { powers_down: true, ..every_game::ROUTINES };
}

impl Model for Pocket {
    const SETTINGS_TAG: u8 = b'p';
    type Board = UnoOled;
    type Game<L: Lineup> = IdleWatch<L, true>;
    type View<L: Lineup> = OnOled<L>;
}
