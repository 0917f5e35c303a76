//! What the framework gives a puzzle that asks for nothing.

use fastrand::Rng;
use gridcade_checks::players::handheld::*;
use gridcade_circuit::{Bench, Console, Options};
use gridcade_devices::controls::Input;
use gridcade_runtime::{
    About, Game, Layout, Manifest, Record, View,
    display::{Graphics, Oled},
};

use super::{clock, cut, dials};

fn on_both(options: Options, test: impl Fn(&mut Bench)) {
    for console in [
        Console::of::<dials::InColour>(),
        Console::of::<dials::OnOled>(),
    ] {
        let mut bench = Bench::new(console, options.clone());
        bench.boot();
        test(&mut bench);
        assert_eq!(bench.take_faults(), [""; 0]);
    }
}

#[derive(Clone)]
struct Expected {
    faces: Vec<usize>,
    place: [usize; 2],
    turns: usize,
}

#[track_caller]
fn assert_shows(bench: &Bench, game: &Expected) {
    assert_eq!(
        bench.cells(),
        Vec::from_iter(game.faces.iter().map(|&face| dials::NAMES[face]))
    );
    assert_eq!(bench.cursor(), game.place);
    let lines = [
        "WWWWWWWWWW".into(),
        format!("TURNS {}", game.turns),
        "WWWWWWWWWW".into(),
        "BLUE:PRESS".into(),
        "STICK:MENU".into(),
    ];
    assert_eq!(bench.read().text[1..], lines);
}

#[test]
fn any_grid_is_shown_read_undone_and_resumed() {
    for (name, option, [rows, columns]) in [
        ("NINE", None, [9, 9]),
        ("TALL", None, [7, 3]),
        ("ROW", None, [1, 8]),
        ("ONE", None, [1, 1]),
        ("SIZED", Some("SIZE SMALL"), [3, 2]),
        ("SIZED", Some("SIZE LARGE"), [5, 6]),
    ] {
        on_both(Options::default(), |bench| {
            start(bench, name, option.as_slice());
            assert_eq!(bench.cursor(), [0, if name == "ROW" { 3 } else { 0 }]);
            let mut game = Expected {
                faces: vec![0; rows * columns],
                place: [0; 2],
                turns: 0,
            };
            let (mut rng, mut earlier) = (Rng::with_seed(1), Vec::new());
            for _ in 0..25 {
                game.place = [
                    rng.usize(..rows.min(2)),
                    columns - 1 - rng.usize(..columns.min(2)),
                ];
                bench.go_to(game.place);
                let cell = game.place[0] * columns + game.place[1];
                match rng.u8(..6) {
                    0 if !earlier.is_empty() => {
                        undo(bench);
                        game = earlier.pop().unwrap();
                    }
                    // The first cell's last face would end the game.
                    action if action == 1 || (cell, game.faces[cell]) == (0, 2) => {
                        earlier.extend((game.faces[cell] != 0).then(|| game.clone()));
                        bench.tap("red");
                        game.faces[cell] = 0;
                    }
                    _ => {
                        earlier.push(game.clone());
                        bench.tap("blue");
                        (game.faces[cell], game.turns) =
                            ((game.faces[cell] + 1) % 4, game.turns + 1);
                    }
                }
                assert_shows(bench, &game);
            }
            let played = clock(bench);
            bench.tap("stick");
            cut(bench);
            choose(bench, name);
            choose(bench, "RESUME");
            assert_shows(bench, &game);
            assert!(played > 0 && clock(bench) - played <= 1);
        });
    }
}

#[test]
fn undo_goes_back_sixteen_moves_or_as_many_as_there_is_room_for() {
    for (name, depth) in [("TALL", 16), ("NINE", 6)] {
        on_both(Options::default(), |bench| {
            start(bench, name, &[]);
            bench.tap(&format!("right {}", "blue ".repeat(30)));
            for _ in 0..depth + 1 {
                bench.tap("stick");
                choose(bench, "UNDO");
            }
            bench.expect(&format!("TURNS {}", 30 - depth));
        });
    }
}

#[test]
fn a_win_leaves_a_best_time_or_a_name_that_outlasts_a_cut() {
    on_both(Options::default(), |bench| {
        start(bench, "SCORED", &[]);
        bench.tap("blue blue blue");
        bench.expect("NEW RECORD");
        close_result(bench);
        bench.tap("up right up up blue");
        cut(bench);
        start(bench, "SIZED", &["SIZE LARGE"]);
        bench.wait(7000);
        bench.tap("blue blue blue");
        cut(bench);
        for (game, score) in [("SCORED", "1. BCA - 1003"), ("SIZED", "0:07")] {
            choose(bench, game);
            choose(bench, "SCORES");
            bench.expect(score);
            bench.tap("red");
            choose(bench, "HELP");
            bench.expect("TURN THE FIRST DIAL");
            bench.tap("red red");
        }
    });
}

#[test]
fn the_launcher_scrolls_through_seven_puzzles() {
    on_both(Options::default(), |bench| {
        let lines = [
            "NINE", "TALL", "ROW", "MINES", "ONE", "SCORED", "SIZED", "SETTINGS", "NINE",
        ];
        for (way, lines) in [
            ("down", lines.to_vec()),
            ("up", lines.into_iter().rev().collect()),
        ] {
            for line in &lines[1..] {
                bench.tap(way);
                assert_eq!(selected(bench), *line);
            }
        }
    });
}

#[test]
fn our_games_keep_their_saves_in_another_list() {
    let mut ours = Bench::new("pocket".parse().unwrap(), Options::default());
    ours.boot();
    start(&mut ours, "MINES", &[]);
    ours.tap("blue stick");
    let eeprom = Some(ours.eeprom().to_vec());
    ours.tap("blue");
    on_both(
        Options {
            eeprom,
            ..Options::default()
        },
        |bench| {
            for name in ["NINE", "TALL", "ROW", "ONE", "SCORED", "SIZED"].repeat(2) {
                start(bench, name, &[]);
                leave(bench);
            }
            choose(bench, "MINES");
            choose(bench, "RESUME");
            assert_eq!(bench.cells(), ours.cells());
        },
    );
}

/// An action game on a handheld's board, whose record lies at `START`.
struct Guest<const START: u16, const ASKS: bool>;

impl<const START: u16, const ASKS: bool> Game for Guest<START, ASKS> {
    const NEW: Self = Self;
    const RECORDS: &[Record] = &[Record::of::<u16>(
        "best",
        Layout {
            tag: b'J',
            version: 1,
            start: START,
            slots: 4,
        },
    )];
    type Action = ();

    fn handle(&mut self, _: impl gridcade_runtime::Context, _: gridcade_runtime::Event<()>) {}
}

impl<const START: u16, const ASKS: bool> View for Guest<START, ASKS> {
    const NEW: Self = Self;
    type Game = Self;
    type Display = Graphics<Oled>;

    fn draw(&mut self, _: impl gridcade_devices::chip::Chip, _: &mut Self::Display, _: &Self) {}
}

impl<const START: u16, const ASKS: bool> Manifest for Guest<START, ASKS> {
    const ABOUT: About = About::titled("guest", "");
    const SETTINGS_TAG: u8 = b'p';
    const SELF_TEST: Input = Input::action(0);
    const CHANGE: Input = Input::action(1);
    const OVERWRITES: &[Record] = gridcade_consoles::handheld::RELEASED
        .split_at(ASKS as usize)
        .0;
    type Board = gridcade_consoles::boards::uno_oled::UnoOled;
    type Game = Self;
    type View = Self;

    fn action(_: Input) -> Option<()> {
        None
    }
}

#[test]
fn no_game_on_a_handhelds_board_writes_over_a_save_unasked() {
    let victims = [
        Console::of::<Guest<32, false>>(),
        Console::of::<Guest<32, true>>(),
        Console::of::<Guest<100, true>>(),
        Console::of::<dials::OnOled>(),
    ];
    let victims = victims.map(|guest| guest.overwritten_unasked().map(|record| record.name));
    assert_eq!(victims, [Some("tic-tac-toe"), None, Some("2048"), None]);
}
