//! A 4x4 Sudoku on a character display, with three lives.

use crate::boards::uno_lcd::{CHECK, CLEAR, TOGGLE, UnoLcd};
use gridcade_devices::controls::Input;
use gridcade_games::sudoku::three_lives::{Action, ThreeLives};
use gridcade_runtime::{
    About, Manifest, Routines, Shell,
    usage::{Click, Step, Usage},
};

/// The program.
pub type Console = Shell<SudokuLcd>;

/// The manifest.
pub struct SudokuLcd;

impl Manifest for SudokuLcd {
    const ABOUT: About = About {
        name: "sudoku-lcd",
        title: "Sudoku LCD",
        summary: "A 4x4 Sudoku with three lives, on a character display",
        how_to_play: &[
            "Pick a level with up and down, and start with check.",
            "Put 1 to 4 once in each row, column and box: toggle steps a cell's digit and clear blanks it.",
            "Check tells you how it is going. Checking with a repeated digit costs one of three lives.",
        ],
        opening: &[
            "press check x2",
            "press toggle",
            "press right",
            "press toggle x3",
            "press down x2",
        ],
    };
    const SETTINGS_TAG: u8 = b'l';
    const SELF_TEST: Input = CHECK;
    const CHANGE: Input = TOGGLE;
    const FLASH_BUDGET: u16 = 10 * 1024;
    const RAM_BUDGET: u16 = 500;
    const ROUTINES: Routines = Routines {
        start: "clear check!",
        moves: "toggle right toggle down check",
        walks: &["toggle down up check! check toggle right check clear down check toggle left up"],
        ..Routines::NONE
    };
    const USAGE: Usage = Usage {
        labels: &[(TOGGLE, "next digit")],
        clicks: ["chooses a level, or steps a cell's digit", "blanks it"],
        enter: CHECK,
        on_cell: |_, click| match click {
            Click::First => Some(&[Step::Press(TOGGLE)]),
            Click::Second => Some(&[Step::Press(CLEAR)]),
        },
        write_digit: |digit| {
            const NEXT: Step = Step::Press(TOGGLE);
            [Step::Press(CLEAR), NEXT, NEXT, NEXT, NEXT].get(..=digit.into())
        },
        ..Usage::DEFAULT
    };
    type Board = UnoLcd;
    type Game = ThreeLives;
    type View = gridcade_games::views::sudoku::InCharacters;

    fn action(button: Input) -> Option<Action> {
        match button {
            TOGGLE => Some(Action::Step),
            CHECK => Some(Action::Check),
            CLEAR => Some(Action::Clear),
            _ => None,
        }
    }
}
