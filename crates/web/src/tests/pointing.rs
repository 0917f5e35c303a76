//! Clicks on the display. Places are given in the pixels of its photo, as a player sees them.

use gridcade_runtime::Rng;
use serde_json::{Value, json};

use super::Page;

const TFT: [f32; 2] = [320.0, 240.0];
const NOKIA: [f32; 2] = [528.0, 312.0];
const LCD: [f32; 2] = [625.0, 205.0];

/// A page, and what it last read.
struct Pointer {
    page: Page,
    size: [f32; 2],
    words: Value,
}

impl Pointer {
    fn open(console: &str, size: [f32; 2]) -> Self {
        let mut page = Page::open(console);
        let words = page.watch("words");
        Self { page, size, words }
    }

    fn point(&mut self, [x, y]: [f32; 2], is_second: bool) -> &Value {
        self.page
            .gesture(json!({"point": [[x / self.size[0], y / self.size[1]], is_second]}));
        let words = self.page.watch("words");
        if !words.is_null() {
            self.words = words;
        }
        &self.words
    }

    fn click(&mut self, at: [f32; 2]) -> &Value {
        self.point(at, false)
    }

    fn cells(&self) -> Vec<String> {
        let rows: Vec<Vec<String>> = serde_json::from_value(self.words["rows"].clone()).unwrap();
        rows.concat()
    }

    fn says(&self, text: &str) -> bool {
        self.words["text"].to_string().contains(text)
    }
}

#[test]
fn a_click_reveals_and_a_right_click_flags_any_tile() {
    let mut mines = Pointer::open("mines", TFT);
    let tile = |place: usize| [(place % 16 * 20 + 10) as f32, (place / 16 * 20 + 90) as f32];
    assert_eq!(mines.click(tile(72))["cursor"], json!([4, 8]));
    assert_eq!(mines.cells()[72], "0");
    for place in (0..128).step_by(9) {
        let expected = mines.cells()[place].replace("covered", "flag");
        assert_eq!(
            mines.point(tile(place), true)["cursor"],
            json!([place / 16, place % 16])
        );
        assert_eq!(mines.cells()[place], expected);
    }
    let before = mines.cells();
    mines.click([160.0, 20.0]);
    assert_eq!(mines.cells(), before, "the header is no tile");
}

/// Each click steps a blank's digit, a right click blanks it, and a given stays.
fn check_sudoku(sudoku: &mut Pointer, cell: impl Fn(usize) -> [f32; 2]) {
    let puzzle = sudoku.cells();
    assert_eq!(puzzle.len(), 16);
    for place in (0..16).map(|step| step * 7 % 16) {
        for (is_second, digit) in [(false, "1"), (false, "2"), (true, "empty")] {
            assert_eq!(
                sudoku.point(cell(place), is_second)["cursor"],
                json!([place / 4, place % 4])
            );
            let expected = if puzzle[place] == "empty" {
                digit
            } else {
                &puzzle[place]
            };
            assert_eq!(sudoku.cells()[place], expected);
        }
    }
    assert_eq!(sudoku.cells(), puzzle);
}

#[test]
fn the_character_sudoku_is_played_from_its_intro_on() {
    let mut sudoku = Pointer::open("sudoku-lcd", LCD);
    let character = |column: usize, row: usize| [(27 + column * 30) as f32, (35 + row * 45) as f32];
    assert_eq!(
        sudoku.click(character(9, 1))["selected"],
        "EASY    6 BLANKS"
    );
    assert_eq!(
        sudoku.click(character(9, 0))["selected"],
        "EASY    6 BLANKS",
        "a title is no line"
    );
    sudoku.click(character(5, 3));
    assert_eq!(
        sudoku
            .cells()
            .iter()
            .filter(|cell| *cell == "empty")
            .count(),
        12
    );
    check_sudoku(&mut sudoku, |place| {
        character([1, 3, 7, 9][place % 4], place / 4)
    });
    assert!(sudoku.says("LIVES 3"));
}

#[test]
fn the_sudoku_with_a_knob_has_it_turned() {
    let middle = |index: usize| (54 + index * 68) as f32;
    check_sudoku(&mut Pointer::open("sudoku-nokia", NOKIA), |place| {
        [middle(place % 4), middle(place / 4)]
    });
}

#[test]
fn in_2048_a_click_enters_a_line_pushes_to_a_side_or_follows_a_legend() {
    let mut game = Pointer::open("2048", NOKIA);
    assert_eq!(game.click([250.0, 220.0])["text"][0], "HIGHSCORES");
    assert_eq!(game.click([250.0, 220.0])["selected"], "START GAME");
    game.click([250.0, 150.0]);
    let script = |game: &mut Pointer| game.page.ask(json!("script")).to_string();
    for (at, way) in [
        ([40.0, 180.0], "left"),
        ([490.0, 180.0], "right"),
        ([264.0, 80.0], "up"),
        ([264.0, 285.0], "down"),
    ] {
        game.click(at);
        assert!(
            script(&mut game)
                .rsplit("hold ")
                .next()
                .unwrap()
                .starts_with(way)
        );
    }
    game.page.tap("pause");
    game.click([264.0, 30.0]);
    assert!(game.says("GAME PAUSED"));
    game.click([264.0, 275.0]);
    assert!(game.says("RESUME"));
}

#[test]
fn tic_tac_toe_is_played_by_pointing_and_said_in_words() {
    let mut rng = Rng::NEW;
    let mut game = Pointer::open("tictactoe", [3.0; 2]);
    let mut endings = std::collections::BTreeSet::new();
    for _ in 0..40 {
        assert_eq!(
            game.words["text"],
            json!(["Two players", "Choose a mode, then start"])
        );
        let mut free: Vec<usize> = (0..9).collect();
        for colour in ["red", "green"].into_iter().cycle() {
            let place = free.remove(rng.below(free.len() as u8).into());
            let at = [(place % 3) as f32 + 0.5, (place / 3) as f32 + 0.5];
            game.click(at);
            assert!(game.cells()[place].ends_with(colour));
            if !game.says("to move") {
                break;
            }
            assert!(game.says(if colour == "red" { "Green" } else { "Red" }));
            let before = game.words.clone();
            assert_eq!(game.click(at), &before, "a taken cell is left alone");
        }
        endings.insert(game.words["text"][1].to_string());
        let result = game.words.clone();
        assert!(!game.page.gesture(json!({"point": [[0.5, 0.5], false]})));
        assert_eq!(game.click([0.5; 2]), &result, "a result is not wiped");
        game.words = game.page.press("centre");
    }
    assert_eq!(
        Vec::from_iter(endings),
        [r#""A draw""#, r#""Green wins""#, r#""Red wins""#]
    );
}

#[test]
fn each_bot_is_named_and_no_blink_or_held_arrow_changes_the_words() {
    for (arrow, bot) in [("up", "random"), ("down", "fair"), ("right", "perfect")] {
        let mut page = Page::open("tictactoe");
        for name in [arrow, "centre", "centre"] {
            page.tap(name);
        }
        let said = |page: &mut Page| -> Vec<Value> {
            let frames = (0..200).map(|_| page.ask(json!({"advance": 16}))["words"]["text"].take());
            frames.filter(|text| !text.is_null()).collect()
        };
        assert_eq!(
            said(&mut page).pop(),
            Some(json!([format!("Against the {bot} bot"), "Red to move"]))
        );
        page.moves([json!({"hold": "right"})]);
        assert_eq!(said(&mut page), [Value::Null; 0]);
    }
}

/// Every caption in `ms`, with a tap of `name` every 200 ms.
fn captions(page: &mut Page, name: Option<&str>, ms: u64) -> Vec<String> {
    let mut captions = Vec::new();
    for frame in 0..ms / 20 {
        name.filter(|_| frame % 10 == 0)
            .inspect(|name| page.tap(name));
        let words = page.ask(json!({"advance": 20}))["words"].take();
        captions.extend(words.get("text").map(Value::to_string));
    }
    captions
}

#[test]
fn tic_tac_toe_names_the_next_player_while_that_one_moves() {
    let mut page = Page::open("tictactoe");
    page.press("centre");
    for (last, next) in [("Red", "Green"), ("Green", "Red"), ("Red", "Green")] {
        page.tap("centre");
        let said = captions(&mut page, Some("right"), 2000);
        assert!(
            said.iter()
                .all(|it| !it.contains(last) && !it.contains("wins")),
            "{said:?}"
        );
        assert!(said.last().unwrap().contains(&format!("{next} to move")));
    }
}

#[test]
fn tic_tac_toe_claims_no_game_during_its_self_test() {
    for pressed in [None, Some("up"), Some("centre")] {
        let mut page = Page::open("tictactoe");
        page.gesture(json!({"powerCycle": "centre"}));
        let said = captions(&mut page, pressed, 8500);
        let is_claim = |it: &String| {
            ["move", "wins", "draw", "bot"]
                .iter()
                .any(|word| it.contains(word))
        };
        assert!(!said.iter().any(is_claim), "{said:?}");
        assert!(pressed == Some("centre") || said.iter().any(|it| it.contains("Self-test")));
    }
}

#[test]
fn no_click_on_a_board_wipes_its_result() {
    let tile = |place: usize| [(place % 16 * 20 + 10) as f32, (place / 16 * 20 + 90) as f32];
    let mut mines = Pointer::open("mines", TFT);
    let lost = (0..128).find(|&place| {
        mines.click(tile(place));
        mines.says("NEW GAME")
    });
    let mut sudoku = Pointer::open("sudoku-lcd", LCD);
    sudoku.words = sudoku.page.press("check check");
    while !sudoku.says("LIVES 2") {
        sudoku.words = sudoku.page.press("toggle right check");
    }
    sudoku.words = sudoku.page.press("check check");
    for (mut game, at) in [(mines, tile(lost.unwrap())), (sudoku, [57.0, 35.0])] {
        let result = game.words.clone();
        for is_second in [false, true] {
            game.point(at, is_second);
            game.point([at[0] + 60.0, at[1]], is_second);
            assert_eq!(game.words, result);
        }
    }
}

#[test]
fn a_double_click_steps_a_digit_twice_but_never_lands_on_a_new_screen() {
    let double_click = |game: &mut Pointer, [x, y]: [f32; 2]| {
        game.page
            .gesture(json!({"point": [[x / game.size[0], y / game.size[1]], false]}));
        game.page.ask(json!({"advance": 150}));
        game.click([x, y]);
    };
    let mut sudoku = Pointer::open("sudoku-lcd", LCD);
    sudoku.page.press("check");
    double_click(&mut sudoku, [117.0, 80.0]);
    let cells = sudoku.cells();
    assert!(
        cells
            .iter()
            .all(|cell| cell == "empty" || cell.ends_with("given"))
    );
    assert_eq!(sudoku.words["cursor"], json!([0, 0]));
    let blank = cells.iter().position(|cell| cell == "empty").unwrap();
    let at = [
        (27 + [1, 3, 7, 9][blank % 4] * 30) as f32,
        (35 + blank / 4 * 45) as f32,
    ];
    double_click(&mut sudoku, at);
    assert_eq!(sudoku.cells()[blank], "2");
}

#[test]
fn a_double_click_on_the_pad_writes_its_digit_once() {
    let mut sudoku = Pointer::open("arcade", TFT);
    sudoku.words = sudoku.page.press("down down blue down left up blue");
    let blank = sudoku
        .cells()
        .iter()
        .position(|cell| cell == "empty")
        .unwrap();
    sudoku.page.press(&"right ".repeat(blank));
    sudoku
        .page
        .gesture(json!({"point": [[228.0 / TFT[0], 65.0 / TFT[1]], false]}));
    sudoku.page.ask(json!({"advance": 150}));
    sudoku.click([228.0, 65.0]);
    assert_eq!(sudoku.cells()[blank], "1");
}
