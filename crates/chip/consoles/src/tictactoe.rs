//! Tic-tac-toe on nine red and green LEDs, for two players or against one of three bots.

use crate::boards::mega16_leds::{CENTRE, Mega16Leds};
use gridcade_devices::controls::Input;
use gridcade_games::tictactoe::{self, Action};
use gridcade_runtime::{
    About, Manifest, Routines, Shell,
    usage::{Click, Lights, Meaning, Step, Usage},
};

/// The program.
pub type Console = Shell<TicTacToe>;

/// The manifest.
pub struct TicTacToe;

impl Manifest for TicTacToe {
    const ABOUT: About = About {
        name: "tictactoe",
        title: "Tic-tac-toe",
        summary: "Nine red and green LEDs, a friend or three bots",
        how_to_play: &[
            "Choose a mode: left for two players, up for a random bot, down for a fair one, right for a perfect one.",
            "Centre starts. Red moves first: the arrows move the blinking cursor and centre places a mark.",
            "Three in a line wins. Any button then returns to the choice of mode.",
        ],
        opening: &[
            "press right",
            "press centre x2",
            "wait 400ms",
            "press centre",
            "wait 400ms",
        ],
    };
    const SETTINGS_TAG: u8 = b'x';
    const SELF_TEST: Input = CENTRE;
    const CHANGE: Input = CENTRE;
    const FLASH_BUDGET: u16 = 4 * 1024;
    const RAM_BUDGET: u16 = 200;
    const ROUTINES: Routines = Routines {
        start: "centre",
        moves: "up right down left centre centre centre centre centre!",
        walks: &["up right left", "down centre right down"],
        tour: &["down", "left"],
        safe_presses: Some(("centre", 4)),
        ..Routines::NONE
    };
    const USAGE: Usage = Usage {
        labels: &[(CENTRE, "start, place")],
        clicks: ["places a mark", ""],
        on_cell: |text, click| match (text, click) {
            (".", Click::First) => Some(&[Step::Press(CENTRE)]),
            (".", Click::Second) => Some(&[]),
            _ => None,
        },
        cell_word: |_, text| match text {
            "R" => Some("red"),
            "G" => Some("green"),
            "r" => Some("blinking red"),
            "g" => Some("blinking green"),
            _ => None,
        },
        read_lights,
        ..Usage::DEFAULT
    };
    type Board = Mega16Leds;
    type Game = tictactoe::TicTacToe;
    type View = gridcade_games::views::tictactoe::InLeds;

    fn action(button: Input) -> Option<Action> {
        match button {
            CENTRE => Some(Action::Place),
            _ => None,
        }
    }
}

/// The mode, and whose turn it is or how the game ended.
fn read_lights(Lights { cells, leds }: Lights) -> Option<Meaning> {
    let mode = match leds.iter().find(|(name, _)| *name == "mode")?.1 {
        [0, 0, _] => "Two players",
        [_, 0, _] => "Against the random bot",
        [0, _, _] => "Against the perfect bot",
        _ => "Against the fair bot",
    };
    let blinking = ['r', 'g'].map(|colour| cells.matches(colour).count());
    let state = match blinking {
        [0, 0] if !cells.contains(['R', 'G']) => "Choose a mode, then start",
        [1, 0] => "Red to move",
        [0, 1] => "Green to move",
        [3..=5, 0] => "Red wins",
        [0, 3..=4] => "Green wins",
        [5, 4] => "A draw",
        _ => return None,
    };
    Some(Meaning {
        lines: [mode, state],
        cursor: cells
            .find(['r', 'g'])
            .filter(|_| blinking[0] + blinking[1] == 1),
    })
}
