//! Bringing a game back from its recording.

use gridcade_circuit::Console;
use gridcade_runtime::Rng;
use serde_json::json;

use super::Page;

impl Page {
    fn replay(console: &str, script: &str) -> Self {
        let mut page = Self::open(console);
        page.ask(json!({"replay": [console, script]}));
        while !page.ask(json!("catchUp")).is_null() {}
        page
    }
}

#[test]
fn any_play_on_any_console_comes_back_to_the_pixel_and_the_byte() {
    let mut rng = Rng::NEW;
    for console in Console::all() {
        let mut page = Page::open(console.name);
        for step in 0..60 {
            let at = [rng.below(100), rng.below(100)].map(|share| f32::from(share) / 100.0);
            match step {
                10 => page.moves([json!({"powerCycle": null})]),
                _ if step % 3 == 0 => {
                    page.tap(["left", "right", "up", "down"][usize::from(rng.below(4))])
                }
                _ => page.moves([json!({"point": [at, rng.below(4) == 0]})]),
            }
            page.ask(json!({"advance": rng.below(200)}));
        }
        let end = page.ask(json!("finish"));
        assert_eq!(end["faults"], json!([]));
        let mut again = Page::replay(console.name, page.ask(json!("script")).as_str().unwrap());
        let replayed = again.ask(json!("finish"));
        // LEDs have to be watched for a while before they can be read.
        let watched = replayed["timeMs"].as_u64().unwrap() - end["timeMs"].as_u64().unwrap();
        let end = page.ask(json!({"advance": watched}));
        for key in ["timeMs", "leds", "matrix", "knobs"] {
            assert_eq!(replayed[key], end[key], "{console:?}");
        }
        assert!(again.0.pixels() == page.0.pixels(), "{console:?}");
        assert_eq!(again.ask(json!("eeprom")), page.ask(json!("eeprom")));
    }
}

#[test]
fn nothing_stays_held_after_a_replay() {
    let mut page = Page::replay("mines", "wait 1s\nhold right\nset y 1023\nwait 100ms\n");
    let cursor = page.watch("words")["cursor"].take();
    assert!(
        [json!([0, 1]), json!([1, 0]), json!([1, 1])].contains(&cursor),
        "{cursor}"
    );
}

#[test]
fn a_script_from_elsewhere_is_checked_before_any_of_it_runs() {
    let vet = |script: &str| Page::open("mines").try_ask(json!({"vet": ["mines", script]}));
    assert_eq!(vet("press blue\nscreenshot a.png"), Ok(json!("mines")));
    assert_eq!(
        vet("seed 1\r# Replay with: gridcade run\u{A0}2048 THIS-FILE\rpress pause"),
        Ok(json!("2048"))
    );
    for (script, expected) in [
        ("wait 365d", "limit of 6 hours"),
        ("press blue x1000000", "limit of 6 hours"),
        ("version 2", "line 1: this recording is version 2"),
        ("press blue\npress pause", "line 2: unknown button"),
        ("press blue\nseed 1", "line 2: seed belongs before"),
        ("eeprom 00", "has 1 bytes"),
        (
            "# Replay with: gridcade run pong THIS-FILE",
            "unknown console",
        ),
        ("\0", "not plain text"),
        ("", "no game"),
    ] {
        let error = vet(script).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn the_clock_of_a_forgotten_board_stops_until_the_next_move() {
    let mut page = Page::open("sudoku-nokia");
    let pass = |page: &mut Page| page.ask(json!({"advance": 60_000}))["timeMs"].take();
    assert_eq!(
        (0..12).map(|_| pass(&mut page)).last(),
        Some(json!(600_000))
    );
    page.tap("right");
    assert_eq!(page.watch("words")["cursor"], json!([0, 1]));
}

#[test]
fn a_power_cycle_starts_a_new_recording_with_the_saves_and_the_knobs() {
    let mut page = Page::open("2048");
    page.moves([json!({"turn": ["volume", 5]})]);
    page.tap("continue");
    page.tap("pause");
    page.moves([json!({"powerCycle": null})]);
    let frame = page.ask(json!("finish"));
    assert!(frame["eeprom"].is_array());
    assert!(frame["knobs"].to_string().contains(r#"["volume",5]"#));
    let script = page.ask(json!("script")).to_string();
    assert!(
        script.contains("eeprom ") && !script.contains("hold"),
        "{script}"
    );
}

#[test]
fn a_long_recording_begins_again_unseen_at_the_launcher_and_nowhere_else() {
    for console in ["arcade", "pocket"] {
        let mut page = Page::open(console);
        let press = |page: &mut Page, names: &str| {
            let words = names.split(' ').map(|name| {
                page.tap(name);
                page.watch("words")
            });
            words.last().unwrap()
        };
        let script = |page: &mut Page| page.ask(json!("script")).as_str().unwrap().to_owned();
        let board = press(&mut page, "down blue blue left up")["rows"].take();
        for _ in 0..6 {
            page.ask(json!({"advance": 60_000}));
            press(&mut page, "stick red");
        }
        let launcher = press(&mut page, "stick up blue red");
        assert_eq!(launcher["selected"], "2048");
        assert!(script(&mut page).contains("hold left"), "{console}");

        assert_eq!(press(&mut page, "blue blue")["rows"], board, "{console}");
        let short = script(&mut page);
        assert!(!short.contains("hold left"), "{short}");
        assert_eq!(Page::replay(console, &short).watch("words")["rows"], board);
    }
}
