//! Each hint must follow from what is on the display with it, for a player who knows only the rules.

use std::collections::{BTreeMap, BTreeSet};

use gridcade_checks::players::{handheld::*, mines::neighbours};
use gridcade_circuit::{Bench, Cell};

use crate::support::*;

const TECHNIQUES: [&str; 6] = [
    "NAKED SINGLE",
    "HIDDEN SINGLE",
    "POINTING",
    "BOX-LINE",
    "NAKED PAIR",
    "HIDDEN PAIR",
];
/// Their hard 9x9s take every technique between them.
const SUDOKU_SEEDS: [u64; 2] = [1, 12];

/// Proofs take many hints, and `engines_agree` compares the engines.
fn native(console: &str, seed: u64) -> Bench {
    let mut bench = Bench::new(console.parse().unwrap(), seeded(seed));
    bench.boot();
    bench
}

fn words(bench: &Bench) -> String {
    bench.read().text.join(" ")
}

fn numbers(words: &str) -> Vec<usize> {
    let parts = words.split([' ', ',', '.']);
    parts.filter_map(|part| part.parse().ok()).collect()
}

fn with_text(cells: &[Cell], text: &str) -> Vec<usize> {
    Vec::from_iter((0..cells.len()).filter(|&cell| cells[cell].text == text))
}

fn share(house: &str, one: usize, other: usize) -> bool {
    let name = |cell: usize| match house {
        "ROW" => cell / 9,
        "COLUMN" => cell % 9,
        _ => cell / 27 * 3 + cell % 9 / 3,
    };
    name(one) == name(other)
}

/// The digits that earlier hints have struck from each cell.
type Strikes = BTreeSet<(usize, usize)>;

/// Gives the technique's name, and whether the proof took an earlier strike.
fn prove_sudoku_step(bench: &Bench, strikes: &mut Strikes) -> (&'static str, bool) {
    let (words, cells) = (words(bench), bench.grid().rows.concat());
    let technique = *TECHNIQUES
        .iter()
        .find(|name| words.starts_with(*name))
        .expect(&words);
    let houses = Vec::from_iter(
        words
            .split(' ')
            .filter(|word| ["BOX", "ROW", "COLUMN"].contains(word)),
    );
    let digits = BTreeSet::from_iter(numbers(&words));
    // `arcade` tints the digits that count, and `pocket` shows no others.
    let digit_in = |cell: usize| {
        let counts = cells[cell].is_marked || cells[cell].colours.is_none();
        cells[cell].text.parse::<usize>().ok().filter(|_| counts)
    };
    let sees = |cell, digit| {
        let is_peer = |other| {
            ["BOX", "ROW", "COLUMN"]
                .iter()
                .any(|house| share(house, cell, other))
        };
        (0..81).any(|other| digit_in(other) == Some(digit) && is_peer(other))
    };
    let places = with_text(&cells, "?");
    let mut takes_strike = false;
    let mut is_ruled_out = |cell, digit| {
        takes_strike |= !sees(cell, digit);
        sees(cell, digit) || strikes.contains(&(cell, digit))
    };
    let shown = bench.read();
    if technique.starts_with("NAKED") {
        for (&cell, digit) in places
            .iter()
            .flat_map(|cell| (1..=9).map(move |digit| (cell, digit)))
        {
            assert!(
                digits.contains(&digit) || is_ruled_out(cell, digit),
                "{shown}"
            );
        }
        assert_eq!(
            takes_strike,
            words.replace("BLUE:MARK", "").contains("MARK"),
            "{shown}"
        );
    } else {
        for cell in
            (0..81).filter(|&cell| share(houses[0], cell, places[0]) && !places.contains(&cell))
        {
            for &digit in &digits {
                let is_shut =
                    digit_in(cell).map_or_else(|| is_ruled_out(cell, digit), |held| held != digit);
                assert!(
                    is_shut && (cells[cell].text != "X" || sees(cell, digit)),
                    "{shown}"
                );
            }
        }
    }
    if technique.contains(' ') {
        assert_eq!(places.len(), digits.len(), "{shown}");
    }
    let struck = with_text(&cells, "-");
    for &cell in &struck {
        assert!(
            places
                .iter()
                .all(|&place| share(houses[houses.len() - 1], cell, place)),
            "{shown}"
        );
        strikes.extend(digits.iter().map(|&digit| (cell, digit)));
    }
    if technique == "HIDDEN PAIR" {
        let others = (1..=9).filter(|digit| !digits.contains(digit));
        strikes.extend(others.flat_map(|digit| places.iter().map(move |&cell| (cell, digit))));
    }
    assert_eq!(words.contains("BLUE:WRITE"), technique.ends_with("SINGLE"));
    assert_eq!(struck.is_empty(), !words.contains("AT -"), "{shown}");
    (technique, takes_strike)
}

/// `UPDATE_EXPECT=1` writes the manual's picture.
fn assert_is_in_manual(name: &str, png: &[u8]) {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../../..");
    let path = format!(
        "{root}/docs/images/hints/{}.png",
        name.to_lowercase().replace(' ', "-")
    );
    if std::env::var_os("UPDATE_EXPECT").is_some() {
        std::fs::write(&path, png).unwrap();
    }
    assert!(
        std::fs::read(&path).is_ok_and(|file| file == png),
        "{path} is stale: run with UPDATE_EXPECT=1"
    );
}

#[test]
fn the_marked_cells_alone_prove_each_sudoku_hint_and_the_manual_has_its_picture() {
    for console in BOTH {
        let mut pictures = BTreeMap::new();
        for seed in SUDOKU_SEEDS {
            let (mut bench, mut strikes) = (native(console, seed), Strikes::new());
            start(&mut bench, "SUDOKU", &["SIZE 9X9", "LEVEL HARD"]);
            hint(&mut bench);
            while bench.grid().cursor.is_some() {
                let (technique, takes_strike) = prove_sudoku_step(&bench, &mut strikes);
                if !takes_strike {
                    pictures
                        .entry(technique)
                        .or_insert_with(|| bench.photo().to_png());
                }
                bench.tap("blue stick blue");
            }
            bench.expect("SOLVED");
        }
        for technique in TECHNIQUES {
            let picture = pictures.get(technique).expect(technique);
            assert_is_in_manual(&format!("{technique} {console}"), picture);
        }
    }
}

/// Tries every way to lay mines beside the numbers in view. Gives the kind of hint.
fn prove_mines_step(bench: &Bench) -> &'static str {
    let (text, cells, shown) = (bench.read().text, bench.grid().rows.concat(), bench.read());
    let words = text[text.len() - 2..].join(" ");
    let kinds = [
        "HAS ITS MINES",
        "NEEDS A MINE",
        "ALLOWS",
        "IS FULL",
        "HAVE FLAGS",
    ];
    let kind = *kinds
        .iter()
        .find(|kind| words.contains(*kind))
        .expect(&words);
    let (targets, shared) = (with_text(&cells, "?"), with_text(&cells, "/"));
    let number = |cell: usize| {
        cells[cell]
            .text
            .parse::<usize>()
            .ok()
            .filter(|&number| number > 0)
    };
    let clues = Vec::from_iter((0..cells.len()).filter(|&cell| number(cell).is_some()));
    if kind == "HAVE FLAGS" {
        assert!(
            clues.is_empty() && with_text(&cells, "#").is_empty(),
            "{shown}"
        );
        return kind;
    }
    let mut unknown = Vec::from_iter(clues.iter().flat_map(|&clue| neighbours(clue)));
    unknown.retain(|&cell| ["#", "?", "/"].contains(&&*cells[cell].text));
    unknown.sort_unstable();
    unknown.dedup();
    let (named, mut ways) = (numbers(&words), 0);
    for way in 0..1u32 << unknown.len() {
        let is_mine = |cell: &usize| {
            let place = unknown.iter().position(|other| other == cell);
            cells[*cell].text == "F" || place.is_some_and(|place| way >> place & 1 == 1)
        };
        if clues
            .iter()
            .all(|&clue| Some(neighbours(clue).filter(is_mine).count()) == number(clue))
        {
            ways += 1;
            assert!(
                targets
                    .iter()
                    .all(|cell| unknown.contains(cell)
                        && is_mine(cell) == words.contains("BLUE:FLAG")),
                "{shown}"
            );
            let in_shared = shared.iter().filter(|cell| is_mine(cell)).count();
            assert!(clues.len() == 1 || in_shared == named[1], "{shown}");
        }
    }
    assert!(ways > 0 && !targets.is_empty(), "{shown}");
    assert!(
        clues
            .iter()
            .all(|&clue| named.contains(&number(clue).unwrap())),
        "{shown}"
    );
    assert_eq!(
        clues.len(),
        if shared.is_empty() { 1 } else { 2 },
        "{shown}"
    );
    kind
}

#[test]
fn the_numbers_in_view_prove_each_minesweeper_hint() {
    for console in BOTH {
        let (mut bench, mut pictures) = (native(console, 1), BTreeMap::new());
        start(&mut bench, "MINES", &["LEVEL HARD"]);
        bench.tap("right right right right down down down blue");
        hint(&mut bench);
        while bench.grid().cursor.is_some() {
            let kind = prove_mines_step(&bench);
            pictures
                .entry(kind)
                .or_insert_with(|| bench.photo().to_png());
            bench.tap("blue stick blue");
        }
        bench.expect("CLEARED IN");
        assert!(pictures.len() >= 4, "{:?}", pictures.keys());
        assert_is_in_manual(&format!("shared tiles {console}"), &pictures["ALLOWS"]);
    }
}

#[test]
fn a_tic_tac_toe_hint_frames_the_lines_that_it_speaks_of() {
    for console in BOTH {
        // The cells that X and O take in turn, the reason, and what the lines hold besides the move.
        for (moves, reason, held) in [
            (&[0, 3, 1, 4][..], "THIS WINS THE GAME", "XX"),
            (&[0, 4, 1], "THIS STOPS A THREAT", "XX"),
            (&[0, 1, 4, 8], "A FORK: IT THREATENS TWO LINES", "..XX"),
            (&[0, 4, 8], "THIS THREATENS A LINE", ".O"),
            (&[], "FREE LINES THROUGH THIS: 4", "........"),
            (&[0], "FREE LINES THROUGH THIS: 3", "......"),
            (&[0, 1, 2, 4, 3, 5, 7, 6], "NO LINE CAN WIN", "OOOXXX"),
        ] {
            let mut bench = native(console, 1);
            start(&mut bench, "TIC-TAC-TOE", &[]);
            for cell in moves {
                bench.go_to([cell / 3, cell % 3]);
                bench.tap("blue");
            }
            hint(&mut bench);
            let framed = bench
                .grid()
                .rows
                .concat()
                .into_iter()
                .filter(|cell| cell.is_marked);
            let mut framed = Vec::from_iter(framed.map(|cell| cell.text));
            framed.sort();
            assert!(words(&bench).contains(reason), "{}", bench.read());
            assert!(framed.concat() == held, "{}", bench.read());
        }
    }
}
