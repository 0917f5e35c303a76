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

const SELF_TEST: Meaning = Meaning {
    lines: ["Self-test", "Each cell is red, then green"],
    cursor: None,
};

/// The mode, and whose turn it is or how the game ended.
fn read_lights(
    Lights {
        cells,
        leds,
        is_moving,
    }: Lights,
) -> Option<Meaning> {
    let led = |wanted| Some(leds.iter().find(|(name, _)| *name == wanted)?.1);
    let blinking = ['r', 'g'].map(|colour| cells.matches(colour).count());
    let is_green_alone = blinking[1] > 0 && !cells.contains('R') && blinking[0] == 0;
    // In the self-test, the mode's LED is red along with that for two players, and green along with a lone cell.
    let mode = match (led("mode")?, led("two-player")?) {
        ([0, 0, _], _) => "Two players",
        (_, [(1..), ..]) => return Some(SELF_TEST),
        ([0, ..], _) if is_green_alone => return Some(SELF_TEST),
        ([_, 0, _], _) => "Against the random bot",
        ([0, ..], _) => "Against the perfect bot",
        _ => "Against the fair bot",
    };
    let state = match (blinking, is_moving) {
        ([0, 0], _) if !cells.contains(['R', 'G']) => "Choose a mode, then start",
        ([1, 0], _) | ([(1..), 0], true) => "Red to move",
        ([0, 1], _) | ([0, (1..)], true) => "Green to move",
        ([3..=5, 0], false) => "Red wins",
        ([0, 3..=4], false) => "Green wins",
        ([5, 4], false) => "A draw",
        _ => return None,
    };
    Some(Meaning {
        lines: [mode, state],
        cursor: cells
            .find(['r', 'g'])
            .filter(|_| blinking[0] + blinking[1] == 1),
    })
}
