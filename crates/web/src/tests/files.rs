//! EEPROM images and puzzle files.

use gridcade_formats::{eeprom, hex};
use gridcade_games::sudoku::pack;
use serde_json::{Value, json};

use super::Page;

const PUZZLE: &str = ".1....2..3....3.";

impl Page {
    fn import(&mut self, bytes: &[u8]) -> Result<Value, String> {
        self.try_ask(json!({"import": {"bytes": bytes, "text": String::from_utf8_lossy(bytes)}}))
    }
}

fn bytes(list: &Value) -> Vec<u8> {
    serde_json::from_value(list.clone()).unwrap()
}

fn sample(console: &str, size: usize) -> Vec<u8> {
    let path = format!("../dev/checks/tests/samples/{console}-v1.hex");
    eeprom::decode(&std::fs::read(path).unwrap(), size)
        .unwrap()
        .bytes
}

#[test]
fn stopping_the_clock_finishes_a_save_that_only_its_own_console_loads() {
    let mut page = Page::open("mines");
    page.tap("red");
    let saved = page.ask(json!("finish"))["eeprom"].take();
    assert_eq!(page.import(&bytes(&saved)).unwrap()["eeprom"], saved);
    assert_eq!(
        Page::open("2048").import(&bytes(&saved)).unwrap_err(),
        "it holds the saves of Minesweeper, not of 2048"
    );
    page.ask(json!({"start": {"console": "mines", "seed": "7", "eeprom": saved}}));
    assert!(page.watch("words")["text"].to_string().contains("NORMAL"));
}

#[test]
fn a_file_of_the_right_size_must_be_blank_or_hold_something_for_the_console() {
    let mut page = Page::open("mines");
    assert_eq!(
        bytes(&page.import(&[0xFF; 1024]).unwrap()["eeprom"]),
        [0xFF; 1024]
    );
    assert!(
        page.import(&[b'x'; 1024])
            .unwrap_err()
            .contains("holds nothing")
    );
}

#[test]
fn damage_to_any_byte_of_the_latest_top_five_is_reported() {
    let (mut page, image) = (Page::open("2048"), sample("2048", 1024));
    assert_eq!(page.import(&image).unwrap()["damage"], json!([]));
    // The ring's two slots, of which the second takes the first save.
    let (first, second) = (32..73, 73..114);
    let mut one_copy = image.clone();
    one_copy[first].fill(0xFF);
    for address in second {
        let mut damaged = one_copy.clone();
        damaged[address] ^= 0x10;
        assert_eq!(
            page.import(&damaged).unwrap()["damage"],
            json!(["its top five could not be read"])
        );
    }
    one_copy.copy_within(73..114, 32);
    one_copy[40] ^= 1;
    assert!(
        page.import(&one_copy).unwrap()["damage"]
            .to_string()
            .contains("latest save may be missing")
    );
}

#[test]
fn typed_puzzles_and_a_hex_pack_leave_the_settings_alone() {
    let (mut page, old) = (Page::open("sudoku-nokia"), sample("sudoku-nokia", 512));
    assert_ne!(old[..32], [0xFF; 32]);
    page.ask(json!({"start": {"console": "sudoku-nokia", "seed": "7", "eeprom": old}}));
    let typed = page
        .import(format!("Puzzle 1\r\n{PUZZLE}\r\n").as_bytes())
        .unwrap();
    let image = bytes(&typed["eeprom"]);
    assert_eq!((&image[..32], &typed["puzzles"]), (&old[..32], &json!(1)));
    let segment = hex::Segment {
        address: pack::START.into(),
        bytes: pack::encode(&pack::decode(&image).unwrap()).unwrap(),
    };
    assert_eq!(page.import(hex::write(&[segment]).as_bytes()), Ok(typed));
    let as_long_as_an_image = format!("{PUZZLE:512}");
    assert_eq!(
        page.import(as_long_as_an_image.as_bytes()).unwrap()["puzzles"],
        1
    );
}

#[test]
fn a_refused_file_gets_the_error_of_its_own_kind() {
    let mut damaged = sample("sudoku-nokia", 512);
    damaged[..32].fill(0xFF);
    damaged[40] ^= 1;
    let cases: [(&str, &[u8], &str); 6] = [
        (
            "sudoku-nokia",
            b"\n11..............",
            "line 2: the puzzle 11",
        ),
        ("sudoku-nokia", b"", "there is no puzzle"),
        ("sudoku-nokia", &[0xFF; 100], "the image has 100 bytes"),
        ("sudoku-nokia", b":0100000001FE\n", "end record"),
        ("sudoku-nokia", &damaged, "the pack is damaged"),
        (
            "mines",
            PUZZLE.as_bytes(),
            "puzzles, which Minesweeper does not read",
        ),
    ];
    for (console, file, expected) in cases {
        let error = Page::open(console).import(file).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_handheld_takes_over_the_saves_of_mines_and_of_2048() {
    for console in ["arcade", "pocket"] {
        for (owner, presses, kept) in [
            ("mines", "blue", "LEVEL NORMAL"),
            ("2048", "down blue up up blue", "1. XYZ - 19936"),
        ] {
            let mut page = Page::open(console);
            let mut loaded = page.import(&sample(owner, 1024)).unwrap();
            assert_eq!(loaded["damage"], json!([]));
            let eeprom = loaded["eeprom"].take();
            page.ask(json!({"start": {"console": console, "seed": "7", "eeprom": eeprom}}));
            presses.split(' ').for_each(|name| page.tap(name));
            let text = page.watch("words")["text"].to_string();
            assert!(text.contains(kept), "{console}: {text}");
        }
        let mut damaged = sample("2048", 1024);
        (damaged[40], damaged[81]) = (!damaged[40], !damaged[81]);
        let outcome = format!("{:?}", Page::open(console).import(&damaged));
        assert!(outcome.contains("top five could not be read"), "{outcome}");
    }
}
