//! Every game on the board of `mines`, in colour.

use crate::boards::uno_tft::{BLUE, RED, UnoTft};
use gridcade_devices::controls::Input;
use gridcade_games::handheld::{Action, Handheld};
use gridcade_runtime::{About, Manifest, Record, Routines, Shell};

use crate::handheld;

/// The program.
pub type Console = Shell<Arcade>;

/// The manifest.
pub struct Arcade;

impl Manifest for Arcade {
    const ABOUT: About = About {
        name: "arcade",
        title: "Arcade",
        summary: "Four games in colour, with hints, undo and saves",
        how_to_play: handheld::HOW_TO_PLAY,
        opening: handheld::OPENING,
    };
    const SETTINGS_TAG: u8 = b'a';
    const SELF_TEST: Input = RED;
    const CHANGE: Input = BLUE;
    const TAKES_OVER: &[Record] = Handheld::TAKES_OVER;
    const INHERITS_SETTINGS: &[u8] = handheld::OLDER_SETTINGS;
    const RAM_BUDGET: u16 = 1600;
    const ROUTINES: Routines = handheld::ROUTINES;
    #[cfg(not(target_arch = "avr"))]
    const USAGE: gridcade_runtime::usage::Usage = handheld::USAGE;
    type Board = UnoTft;
    type Game = Handheld;
    type View = gridcade_games::views::handheld::InColour;

    fn action(button: Input) -> Option<Action> {
        handheld::action(button)
    }
}
