//! A handheld's recordings of version 1, from the released firmware to today's.

use gridcade_circuit::Console;
use serde_json::{Value, json};

use super::Page;

const HANDHELDS: [&str; 2] = ["arcade", "pocket"];

/// A page, and its latest reading of the display.
struct Visit(Page, Value);

impl Visit {
    /// Opens a version 1 recording of these presses as the page does. `rest` is two minutes without one.
    fn of(console: &str, presses: &str) -> Self {
        let lines = presses.split_whitespace().map(|name| match name {
            "rest" => "wait 125s\n".into(),
            _ => format!("press {name}\nwait 500ms\n"),
        });
        let script = format!("version 1\nseed 7\nwait 1s\n{}", String::from_iter(lines));
        Self::replay(console, &script)
    }

    fn replay(console: &str, script: &str) -> Self {
        let mut page = Page::open(console);
        if let Some(image) = page.ask(json!({"replay": [console, script]})).as_str() {
            let path = format!("{}/../cli/firmware/{image}", env!("CARGO_MANIFEST_DIR"));
            page.0.attachment = std::fs::read(path).unwrap();
            page.ask(json!({"replayOnFile": [console, script]}));
        }
        while !page.ask(json!("catchUp")).is_null() {}
        let words = page.ask(json!("finish"))["words"].take();
        Self(page, words)
    }

    fn press(&mut self, names: &str) {
        self.1 = self.0.press(names);
    }

    #[track_caller]
    fn assert_is(&mut self, version: u32, text: &str) {
        let script = self.0.script();
        assert!(
            script.starts_with(&format!("version {version}\n")),
            "{}",
            self.1
        );
        assert!(self.1["text"].to_string().contains(text), "{}", self.1);
    }

    /// The first letter of each cell's words.
    fn cells(&self) -> String {
        let rows = self.1["rows"].as_array().unwrap().iter();
        let cells = rows.flat_map(|row| row.as_array().unwrap());
        cells.map(|cell| &cell.as_str().unwrap()[..1]).collect()
    }
}

#[test]
fn only_a_handhelds_version_1_needs_an_earlier_image() {
    for (console, header, image) in [
        ("arcade", "version 1", json!("v1/arcade.hex")),
        ("pocket", "version 1", json!("v1/pocket.hex")),
        ("arcade", "version 2", Value::Null),
        ("arcade", "", Value::Null),
        ("mines", "version 1", Value::Null),
    ] {
        let request = json!({"replay": [console, format!("{header}\nwait 1s")]});
        assert_eq!(Page::open(console).ask(request), image);
    }
}

#[test]
fn each_game_goes_on_in_todays_firmware_where_it_stood_and_is_kept_as_todays_recording() {
    for console in HANDHELDS {
        for (presses, cells, cursor) in [
            (
                "blue blue blue right",
                "000001cccccccccc000012c",
                json!([0, 1]),
            ),
            (
                "down blue blue left down right red",
                "eee2eee2eeeeeee8",
                Value::Null,
            ),
            (
                "down down blue blue right right blue blue",
                "311e24e3e321e23e",
                json!([0, 2]),
            ),
            ("up up blue blue blue down", "Xeeeeeeee", json!([1, 0])),
        ] {
            let mut visit = Visit::of(console, presses);
            visit.assert_is(2, "");
            let again = Visit::replay(console, &visit.0.script());
            for it in [visit, again] {
                assert!(it.cells().starts_with(cells), "{console}: {}", it.1);
                assert_eq!(it.1["cursor"], cursor, "{console}: {presses}");
            }
        }
    }
}

#[test]
fn a_menu_opens_on_the_same_line_with_the_same_settings() {
    for console in HANDHELDS {
        for (presses, line) in [
            ("down down", "SUDOKU"),
            ("down down blue down left", "SIZE 9X9"),
            ("up blue down right", "SWAP X Y ON"),
            ("down blue blue left stick up blue", "RESUME"),
        ] {
            let mut visit = Visit::of(console, presses);
            visit.assert_is(2, "");
            assert_eq!(visit.1["selected"], line, "{console}");
        }
    }
}

#[test]
fn what_no_save_holds_stays_on_the_released_firmware_until_it_is_over() {
    let won = "up up blue blue blue down blue up right blue down blue up right blue";
    for console in HANDHELDS {
        for (presses, before, next, after) in [
            (won, "X WINS", "blue", "NEW GAME"),
            ("blue blue blue stick down blue", "ALL AROUND", "blue", "14"),
            (
                "down blue blue left down right stick",
                "PAUSED",
                "blue",
                "SCORE 12",
            ),
            (
                "down down blue blue right right blue",
                "OR ERASE",
                "blue",
                "0:0",
            ),
        ] {
            let mut visit = Visit::of(console, presses);
            visit.assert_is(1, before);
            let mut visit = Visit::replay(console, &visit.0.script());
            visit.assert_is(1, before);
            visit.press(next);
            visit.assert_is(2, after);
        }
    }
}

#[test]
fn a_pocket_that_fell_asleep_wakes_into_its_game() {
    let mut visit = Visit::of("pocket", "down blue blue left down right rest");
    assert_eq!(visit.0.ask(json!("finish"))["isAsleep"], true);
    visit.press("blue blue");
    visit.assert_is(2, "SCORE");
    assert_eq!(visit.cells(), "eee2eee2eeeeeee8");
}

#[test]
fn a_power_cycle_starts_todays_firmware() {
    let mut visit = Visit::of("arcade", "down blue blue left stick");
    visit.0.gesture(json!({"powerCycle": null}));
    visit.1 = visit.0.watch("words");
    visit.assert_is(2, "GRIDCADE");
}

#[test]
fn a_console_of_someone_elses_keeps_its_own_code_whatever_its_name() {
    let namesake = Console::of::<gridcade_consoles::arcade::Arcade>();
    assert_eq!((namesake.name, namesake.earlier_image(1)), ("arcade", None));
}
