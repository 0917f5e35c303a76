//! Graded puzzles, and `gridcade puzzles explain`.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

use crate::support::{Folder, Outcome, PROGRAM};

pub fn generate(size: usize, level: &str, count: usize) -> Vec<String> {
    let options = format!("--size {size} --level {level} --count {count} --seed 1");
    let output = Folder::new()
        .gridcade(&format!("puzzles generate {options}"))
        .ok();
    assert_eq!(output.lines().count(), count);
    output.lines().map(String::from).collect()
}

pub fn explain(arguments: &[&str]) -> Outcome {
    let mut command = Command::new(PROGRAM);
    command.args(["puzzles", "explain"]).args(arguments);
    Folder::new().start_command(&mut command).finish()
}

/// The grid after the steps, and each cell and digit that they struck.
pub fn carry_out(puzzle: &str, steps: &str) -> (String, Vec<(usize, char)>) {
    let (mut grid, mut struck) = (Vec::from_iter(puzzle.chars()), Vec::new());
    let read = |triple: &Value| {
        let [row, column, digit] = [0, 1, 2].map(|index| triple[index].as_u64().unwrap() as usize);
        (
            row * puzzle.len().isqrt() + column,
            char::from(b'0' + digit as u8),
        )
    };
    for line in steps.lines() {
        let step: Value = serde_json::from_str(line).unwrap();
        let strikes = step["strike"].as_array().unwrap();
        assert_ne!(step["place"].is_null(), strikes.is_empty(), "{line}");
        for strike in strikes.iter().map(read) {
            assert!(grid[strike.0] == '.' && !struck.contains(&strike), "{line}");
            struck.push(strike);
        }
        if strikes.is_empty() {
            let (cell, digit) = read(&step["place"]);
            assert!(
                grid[cell] == '.' && !struck.contains(&(cell, digit)),
                "{line}"
            );
            grid[cell] = digit;
        }
    }
    (grid.into_iter().collect(), struck)
}

#[test]
fn every_size_and_level_is_generated_and_explained_to_the_end() {
    let mut rules = BTreeSet::new();
    for size in [4, 6, 9] {
        for level in ["easy", "medium", "hard"] {
            let count = if (size, level) == (9, "hard") { 40 } else { 2 };
            for puzzle in generate(size, level, count) {
                assert_eq!(puzzle.len(), size * size);
                let steps = explain(&[&puzzle, "--json"]).ok();
                assert!(!carry_out(&puzzle, &steps).0.contains('.'));
                rules.extend(
                    steps
                        .lines()
                        .map(|line| line.split('"').nth(3).unwrap().to_owned()),
                );
            }
        }
    }
    let names = [
        "box-line reduction",
        "hidden pair",
        "hidden single",
        "naked pair",
        "naked single",
        "pointing",
    ];
    assert_eq!(Vec::from_iter(rules), names);
}

#[test]
fn a_seed_repeats_its_puzzles_and_an_option_left_out_has_a_default() {
    let folder = Folder::new();
    let puzzles = |options: &str| folder.gridcade(&format!("puzzles generate --seed 1 {options}"));
    let medium = generate(9, "medium", 1).concat() + "\n";
    assert_eq!(puzzles("--size 9").ok(), medium);
    assert_eq!(puzzles("--level medium").ok(), medium);
    assert_eq!(
        puzzles("--size 4 --blanks 9").ok(),
        puzzles("--blanks 9").ok()
    );
    puzzles("").refused(&["--size", "--level", "--blanks"]);
    puzzles("--size 5").refused(&["4, 6, 9"]);
    puzzles("--size 9 --blanks 9").refused(&["4x4"]);
    puzzles("--level easy --blanks 9").refused(&["--level", "--blanks"]);
}

#[test]
fn steps_count_from_1_in_words_and_from_0_in_json() {
    let puzzle = "12343.1221434321";
    assert_eq!(
        explain(&[puzzle]).ok(),
        "1. naked single: only 4 fits in row 2 column 2.\n"
    );
    let json = r#"{"rule":"naked single","place":[1,1,4],"strike":[]}"#;
    assert_eq!(explain(&["--json", puzzle]).ok(), format!("{json}\n"));
}

#[test]
fn the_words_name_each_cell_that_is_struck_from() {
    for puzzle in generate(9, "hard", 10) {
        let (words, json) = (explain(&[&puzzle]).ok(), explain(&[&puzzle, "--json"]).ok());
        assert_eq!(words.lines().count(), json.lines().count());
        for (words, json) in words.lines().zip(json.lines()) {
            let step: Value = serde_json::from_str(json).unwrap();
            assert!(words.contains(step["rule"].as_str().unwrap()), "{words}");
            for strike in step["strike"].as_array().unwrap() {
                let [row, column] = [0, 1].map(|index| strike[index].as_u64().unwrap() + 1);
                assert!(
                    words.contains(&format!("row {row} column {column}")),
                    "{words}"
                );
            }
        }
    }
}

#[test]
fn a_puzzle_reads_the_same_however_it_is_typed() {
    let puzzle = generate(9, "hard", 1).concat();
    let rows: Vec<&str> = (0..9).map(|row| &puzzle[9 * row..][..9]).collect();
    let boxed = |row: &&str| format!(" {} | {} | {}\r\n", &row[..3], &row[3..6], &row[6..]);
    let bands: Vec<String> = rows
        .chunks(3)
        .map(|band| band.iter().map(boxed).collect())
        .collect();
    let expected = explain(&[&puzzle]).ok();
    let forms = [
        puzzle.replace('.', "0"),
        puzzle.replace('.', "-"),
        rows.join(" "),
        bands.join("-----+-----+-----\r\n"),
    ];
    for typed in forms {
        assert_eq!(explain(&[&typed]).ok(), expected, "{typed}");
    }
    let mut piped = Folder::new().start("puzzles explain -");
    piped.send(&puzzle);
    assert_eq!(piped.finish().ok(), expected);
}

#[test]
fn a_file_is_read_by_its_name_and_each_of_its_puzzles_is_explained() {
    let (folder, puzzles) = (
        Folder::new(),
        [4, 9].map(|size| generate(size, "hard", 1).concat()),
    );
    let [first, second] = [0, 1].map(|place| explain(&[&puzzles[place]]).ok());
    let utf16 = |text: String| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    folder.write(
        "one.sdk",
        utf16(format!("\u{FEFF}[Puzzle]\r\n{}\r\n", puzzles[1])),
    );
    assert_eq!(folder.gridcade("puzzles explain one.sdk").ok(), second);
    folder.write("two.sdm", puzzles.join("\n\n"));
    assert_eq!(
        folder.gridcade("puzzles explain two.sdm").ok(),
        format!("puzzle 1, on line 1:\n{first}\npuzzle 2, on line 3:\n{second}")
    );
    let steps = folder.gridcade("puzzles explain two.sdm --json").shown();
    let count = |number: u8| steps.iter().filter(|it| it["puzzle"] == number).count();
    assert_eq!(
        [count(1), count(2)],
        [&first, &second].map(|it| it.lines().count())
    );
    folder.write("bad.txt", format!("{}\n{}", puzzles[0], &puzzles[1][1..]));
    let printed =
        (folder.gridcade("puzzles explain bad.txt")).refused(&["bad.txt: line 2", "80 cells"]);
    assert_eq!(printed, "");
}

#[test]
fn a_puzzle_that_is_too_hard_is_named_and_the_others_are_still_explained() {
    let folder = Folder::new();
    let hard = "..26.581..9....7.....2...654....1........9.2.....7.1.9.2671.............1.....246";
    folder.write("a.txt", format!("{hard}\n12343.1221434321"));
    let outcome = folder.gridcade("puzzles explain a.txt");
    assert!(
        outcome.stderr.contains("puzzle 1, on line 1: stuck"),
        "{outcome:?}"
    );
    assert!(outcome.stdout.ends_with("only 4 fits in row 2 column 2.\n"));
    assert_eq!(outcome.status, Some(1));
}

#[test]
fn an_improper_puzzle_is_refused_with_the_reason() {
    // No digit repeats, but 1, 5 and 6 must share two cells of the bottom middle box.
    let far_from_possible = [
        "....1....",
        "....5....",
        "....6....",
        &".".repeat(27),
        "156......",
        "......615",
        ".........",
    ];
    for (puzzle, reason) in [
        ("1234", "incomplete"),
        ("12345", "has 5 cells"),
        ("missing.sdk", "is not a file"),
        ("...", "no puzzle"),
        ("123?............", "is not a cell"),
        ("\u{1b}[2J", "u{1b}"),
        (".......5........", "row 2 column 4 holds 5"),
        ("1....1..........", "1 repeats in box 1"),
        ("12.....3..4...3.", "no solution"),
        ("123....4........", "no solution"),
        (&far_from_possible.concat(), "no solution"),
        (".....1..1.43.31.", "several"),
        (&".".repeat(81), "several"),
    ] {
        assert_eq!(explain(&[puzzle]).refused(&[reason]), "", "{puzzle}");
    }
}
