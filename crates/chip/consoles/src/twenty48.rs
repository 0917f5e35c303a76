//! 2048 on a Nokia display, against the clock, with a table of highscores.

use crate::boards::uno_nokia::{CONTINUE, PAUSE, QUIT, UnoNokia};
use gridcade_devices::controls::Input;
use gridcade_games::twenty48::{self, Action};
use gridcade_runtime::{About, Manifest, Routines, Shell, display::Nokia, usage::Usage};

/// The program.
pub type Console = Shell<Twenty48>;

/// The manifest.
pub struct Twenty48;

impl Manifest for Twenty48 {
    const ABOUT: About = About {
        name: "2048",
        title: "2048",
        summary: "Slide and merge tiles to 2048 while time eats your score",
        how_to_play: &[
            "The stick selects and continue enters. In a game the stick slides every tile, and equal tiles merge.",
            "Time costs 10 points every 3 seconds. Reach 2048 to put your name in the top five.",
            "Pause holds the clock and saves the game; continue resumes it. Quit returns to the menu.",
        ],
        opening: &[
            "press continue",
            "press left x4",
            "press down x4",
            "press right x4",
            "press down x4",
            "press left x4",
            "press down x4",
            "press right x4",
            "press down x4",
            "press left x4",
            "press down x4",
            "press right x4",
            "press down x4",
        ],
    };
    const SETTINGS_TAG: u8 = b't';
    const SELF_TEST: Input = CONTINUE;
    const CHANGE: Input = PAUSE;
    const FLASH_BUDGET: u16 = 13 * 1024;
    const RAM_BUDGET: u16 = 900;
    const ROUTINES: Routines = Routines {
        start: "continue",
        moves: "pause+ continue pause+ continue left down right up",
        leave: "pause+ quit",
        walks: &[
            "down continue quit",
            "pause: continue left continue up right down left pause pause quit",
            "pause: continue right continue continue",
        ],
        saves: &[
            "pause: continue left continue up right continue",
            "continue left down right pause",
            "pause: continue pause continue left quit",
            "continue right up left pause",
        ],
        tour: &["down continue", "quit up continue", "quit"],
        wipes: &["quit"],
        ..Routines::NONE
    };
    const USAGE: Usage = Usage {
        labels: &[(CONTINUE, "enter"), (QUIT, "menu")],
        clicks: ["chooses a line, or slides the tiles to that side", ""],
        slides: |_| true,
        #[cfg(not(target_arch = "avr"))]
        read_name: Some(|text| {
            Some(
                text.iter()
                    .find_map(|line| line.strip_prefix("NAME "))?
                    .into(),
            )
        }),
        ..Usage::DEFAULT
    };
    type Board = UnoNokia;
    type Game = twenty48::Twenty48;
    type View = gridcade_games::views::twenty48::InDots<Nokia>;

    fn action(button: Input) -> Option<Action> {
        match button {
            CONTINUE => Some(Action::Continue),
            PAUSE => Some(Action::Pause),
            QUIT => Some(Action::Quit),
            _ => None,
        }
    }

    fn power_on(game: &mut Self::Game, held: u8) {
        if held & PAUSE.mask() != 0 {
            game.ask_for_demo();
        }
    }
}
