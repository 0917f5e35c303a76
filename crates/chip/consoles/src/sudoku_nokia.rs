//! A 4x4 Sudoku on a Nokia display, with a knob for the digits and puzzles from a pack.

use crate::boards::mega16_nokia::{Mega16Nokia, RESET, SELECT};
use gridcade_devices::controls::Input;
use gridcade_games::sudoku::endless::{Action, Endless};
use gridcade_runtime::{
    About, Manifest, Routines, Shell,
    display::Nokia,
    usage::{Click, Step, Usage},
};

/// The program.
pub type Console = Shell<SudokuNokia>;

/// The manifest.
pub struct SudokuNokia;

impl Manifest for SudokuNokia {
    const ABOUT: About = About {
        name: "sudoku-nokia",
        title: "Sudoku Nokia",
        summary: "A 4x4 Sudoku with a knob for the digits, on a Nokia display",
        how_to_play: &[
            "Put 1 to 4 once in each row, column and box. The red LED warns of a repeat.",
            "Select starts editing a cell, the knob picks its digit, and select keeps it. An arrow cancels.",
            "Reset deals another puzzle.",
        ],
        opening: &[
            "set number 300",
            "press select x2",
            "press right",
            "set number 700",
            "press select x2",
            "press down",
        ],
    };
    const SETTINGS_TAG: u8 = b'n';
    const SELF_TEST: Input = SELECT;
    const CHANGE: Input = RESET;
    const READS_PACKS: bool = true;
    const FLASH_BUDGET: u16 = 10 * 1024;
    const RAM_BUDGET: u16 = 750;
    const ROUTINES: Routines = Routines {
        moves: "select select right select down select select left select up",
        leave: "reset!",
        wipes: &["reset"],
        ..Routines::NONE
    };
    const USAGE: Usage = Usage {
        labels: &[(SELECT, "edit, keep"), (RESET, "new puzzle")],
        clicks: ["steps a cell's digit", "blanks it"],
        on_cell: |text, click| {
            Some(match (click, text) {
                (Click::Second, _) | (_, "4") => const { &write(0) },
                (_, "1") => const { &write(2) },
                (_, "2") => const { &write(3) },
                (_, "3") => const { &write(4) },
                _ => const { &write(1) },
            })
        },
        write_digit: |digit| {
            const WAYS: [[Step; 3]; 5] = [write(0), write(1), write(2), write(3), write(4)];
            Some(const { &WAYS }.get(usize::from(digit))?)
        },
        ..Usage::DEFAULT
    };
    type Board = Mega16Nokia;
    type Game = Endless;
    type View = gridcade_games::views::sudoku::InDots<Nokia>;

    fn action(button: Input) -> Option<Action> {
        match button {
            SELECT => Some(Action::Edit),
            RESET => Some(Action::Deal),
            _ => None,
        }
    }
}

/// Puts a digit in the cursor's cell, or with zero blanks it.
const fn write(digit: u16) -> [Step; 3] {
    [
        Step::Turn(digit * 255),
        Step::Press(SELECT),
        Step::Press(SELECT),
    ]
}
