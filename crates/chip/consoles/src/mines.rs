//! Minesweeper on a colour display, with boards that never need a guess.

use crate::boards::uno_tft::{BLUE, RED, STICK, UnoTft};
use gridcade_devices::controls::Input;
use gridcade_games::mines::{self, Action};
use gridcade_runtime::{About, Manifest, Routines, Shell, usage::Usage};

/// The program.
pub type Console = Shell<Mines>;

/// The manifest.
pub struct Mines;

impl Manifest for Mines {
    const ABOUT: About = About {
        name: "mines",
        title: "Minesweeper",
        summary: "Clear a 16x8 field in five minutes, never needing a guess",
        how_to_play: &[
            "Move with the stick. Blue reveals a tile and red flags it.",
            "A number counts the mines around it. Blue on a number with that many flags reveals the rest.",
            "Before the first reveal, red steps the level. Press the stick for a new game.",
        ],
        opening: &[
            "press right x7",
            "press down x3",
            "press blue",
            "press up",
            "press left x2",
            "press red",
            "press up",
            "press red",
            "press down x4",
            "press right x5",
            "press red",
            "press right",
            "wait 20s",
        ],
    };
    const SETTINGS_TAG: u8 = b'm';
    const SELF_TEST: Input = RED;
    const CHANGE: Input = BLUE;
    const FLASH_BUDGET: u16 = 15 * 1024;
    const RAM_BUDGET: u16 = 700;
    const ROUTINES: Routines = Routines {
        moves: "red+ blue left red",
        leave: "stick",
        walks: &["red red red left up right down blue left up red red blue stick blue stick"],
        saves: &["(win)", "red"],
        tour: &["red", "red"],
        wipes: &["stick"],
        thinks_long: true,
        ..Routines::NONE
    };
    const USAGE: Usage = Usage {
        labels: &[(BLUE, "reveal"), (RED, "flag"), (STICK, "new game")],
        clicks: ["reveals a tile", "flags it"],
        cell_word: |_, text| tile_word(text),
        ..Usage::DEFAULT
    };
    type Board = UnoTft;
    type Game = mines::Mines;
    type View = gridcade_games::views::mines::InColour;

    fn action(button: Input) -> Option<Action> {
        match button {
            BLUE => Some(Action::Reveal),
            RED => Some(Action::Flag),
            STICK => Some(Action::NewGame),
            _ => None,
        }
    }
}

/// The symbols that a minefield reads as, in words.
fn tile_word(text: &str) -> Option<&'static str> {
    match text {
        "#" => Some("covered"),
        "F" => Some("flag"),
        "*" => Some("mine"),
        "X" => Some("exploded mine"),
        _ => None,
    }
}
