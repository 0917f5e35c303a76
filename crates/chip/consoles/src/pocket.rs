//! Every game on the cheapest board: an OLED, a joystick, two buttons and a buzzer.

use crate::boards::uno_oled::{BLUE, RED, UnoOled};
use gridcade_devices::controls::Input;
use gridcade_games::handheld::{Action, Handheld, Sleepy};
use gridcade_runtime::{About, Manifest, Record, Routines, Shell};

use crate::handheld;

/// The program.
pub type Console = Shell<Pocket>;

/// The manifest.
pub struct Pocket;

impl Manifest for Pocket {
    const ABOUT: About = About {
        name: "pocket",
        title: "Pocket",
        summary: "Four games on a small OLED, with hints, undo and saves",
        how_to_play: handheld::HOW_TO_PLAY,
        opening: handheld::OPENING,
    };
    const SETTINGS_TAG: u8 = b'p';
    const SELF_TEST: Input = RED;
    const CHANGE: Input = BLUE;
    const TAKES_OVER: &[Record] = Handheld::TAKES_OVER;
    const INHERITS_SETTINGS: &[u8] = handheld::OLDER_SETTINGS;
    const RAM_BUDGET: u16 = 1600;
    const ROUTINES: Routines = Routines {
        powers_down: true,
        ..handheld::ROUTINES
    };
    #[cfg(not(target_arch = "avr"))]
    const USAGE: gridcade_runtime::usage::Usage = handheld::USAGE;
    type Board = UnoOled;
    type Game = Sleepy;
    type View = gridcade_games::views::handheld::OnOled;

    fn action(button: Input) -> Option<Action> {
        handheld::action(button)
    }
}
