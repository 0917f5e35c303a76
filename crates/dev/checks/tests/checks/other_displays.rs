//! A game is not tied to a board or a display: a manifest outside the consoles puts it on another.

use gridcade_circuit::{Bench, Console};
use gridcade_consoles::boards::uno_tft::{BLUE, RED, STICK};
use gridcade_devices::{
    board,
    controls::Input,
    wiring::{Interrupt, Mcu, Part, SpiDisplay, uno::*},
};
use gridcade_games::twenty48::{Action, Twenty48};
use gridcade_runtime::{About, Game, Manifest, Record, display::Magnified};

use crate::support::seeded;

board! {
    pub struct Breadboard {
        mcu: Mcu::Atmega328p,
        parts: [
            Part::Ili9341(SpiDisplay { reset: D8, data_command: D9, select: D10, megahertz: 8 }),
            Part::Joystick { x: A0, y: A1 },
            Part::button("continue", BLUE, D4),
            Part::button("pause", RED, D5),
            Part::button("quit", STICK, D3),
            Part::Noise(A2),
        ],
        interrupts: [Interrupt::Alarm { period_ms: 3000 }],
    }
}

pub struct InColour;

impl Manifest for InColour {
    const ABOUT: About = About {
        name: "in-colour",
        title: "",
        summary: "",
        how_to_play: &[],
        opening: &[],
    };
    const SETTINGS_TAG: u8 = b'?';
    const SELF_TEST: Input = RED;
    const CHANGE: Input = BLUE;
    const TAKES_OVER: &'static [Record] = gridcade_games::mines::Mines::RECORDS;
    type Board = Breadboard;
    type Game = Twenty48;
    type View = gridcade_games::views::twenty48::InDots<Magnified>;

    fn action(button: Input) -> Option<Action> {
        [
            (BLUE, Action::Continue),
            (RED, Action::Pause),
            (STICK, Action::Quit),
        ]
        .into_iter()
        .find_map(|(input, action)| (input == button).then_some(action))
    }
}

#[test]
fn twenty48_plays_the_same_game_on_the_colour_display() {
    let [colour, nokia] = [Console::of::<InColour>(), "2048".parse().unwrap()].map(|console| {
        let mut bench = Bench::new(console, seeded(3));
        bench.boot();
        bench.tap("continue left down right down left");
        assert!(!bench.has_faulted());
        (bench.read().text, bench.cells())
    });
    assert_eq!(colour, nokia);
}
