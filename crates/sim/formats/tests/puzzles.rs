//! Puzzle files as people type and export them.

use gridcade_formats::pack::read_puzzles;
use gridcade_formats::puzzles::{read, solutions, to_line};

const A: &str = ".1....2..3....3.";
/// Its first row and its first column are empty.
const HARD: &str = ".....41...4....3";

const SIX: &str = "4......53.1.6..5.....3...4.........6";
/// Its seventh row is empty, and it has givens in its first and last column.
const NINE: &str =
    "2.38..64...67.....84.35....1..5...9.....69.23.2.................9.235..4.1...8.52";

fn lines(file: &str) -> Vec<String> {
    let puzzles = read(file.as_bytes()).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    puzzles.iter().map(|puzzle| to_line(&puzzle.grid)).collect()
}

fn assert_refused(file: &str, line: usize, reason: &str) {
    let Err(error) = read(file.as_bytes()) else {
        panic!("{file:?} was accepted");
    };
    let message = error.to_string();
    let is_right = message.starts_with(&format!("line {line}: ")) && message.contains(reason);
    assert!(is_right, "{file:?}: {message}");
}

/// Writes a puzzle with `width` cells on a line, each line set into `frame` in place of `@`.
fn written(puzzle: &str, width: usize, blank: &str, separator: &str, frame: &str) -> String {
    let cells: Vec<String> = puzzle
        .chars()
        .map(|cell| cell.to_string().replace('.', blank))
        .collect();
    let line = |cells: &[String]| frame.replace('@', &cells.join(separator)) + "\n";
    cells.chunks(width).map(line).collect()
}

fn csv(puzzle: &str) -> String {
    written(puzzle, 4, "", ",", "@")
}

#[test]
fn every_blank_goes_with_every_separator_in_both_shapes() {
    for separator in ["", " ", "\u{A0}", "\t", ",", ", ", ";", "|", " | "] {
        for blank in [".", "0", "_", "-", ""] {
            if blank.is_empty() && !separator.contains(['\t', ',', ';', '|']) {
                continue;
            }
            for (width, between) in [(4, ""), (4, "\n"), (4, "=====\n"), (4, "Next\n"), (16, "")] {
                let file = [HARD, A, HARD].map(|p| written(p, width, blank, separator, "@"));
                assert_eq!(lines(&file.join(between)), [HARD, A, HARD]);
            }
        }
    }
}

#[test]
fn frames_quotes_and_padding_around_the_cells_are_ignored() {
    for (blank, separator, frame) in [
        ("", "\",\"", "\"@\""),
        ("", " | ", "| @ |"),
        (" ", " │ ", "│ @ │"),
        ("", ",", "@,"),
        ("", ";", ";;@;;;"),
        ("", "\t", "\t@"),
        ("", ",", "easy,@,"),
        (".", " ", "\t @ # note"),
        (".", "", "@,,,"),
        (".", "", "@ // note"),
        ("0", ", ", "  [@],"),
        ("0", "", "=\"@\""),
        ("0", ".0,", "@.0"),
        ("–", " ", "@"),
    ] {
        for width in [4, 16] {
            let file = [A, HARD, SPREAD].map(|p| written(p, width, blank, separator, frame));
            assert_eq!(lines(&file.concat()), [A, HARD, SPREAD]);
        }
    }
}

/// Has givens in its first and last cell, which shows where a padded sheet's grid is.
const SPREAD: &str = "21....2..3....34";

#[test]
fn ruled_grids_are_read() {
    for file in [
        "+-----+-----+\n| . 1 | . . |\n| . . | 2 . |\n+-----+-----+\n| . 3 | . . |\n| . . | 3 . |\n+-----+-----+",
        "╔══╤══╗\n║.1│..║\n║..│2.║\n╟──┼──╢\n║.3│..║\n║..│3.║\n╚══╧══╝",
        ".1|..\n..|2.\n--+--\n.3|..\n..|3.\n----------------",
        ".1 ..\n.. 2.\n\n.3 ..\n.. 3.",
        "| A | B | C | D |\n|:-:|---|---|--:|\n|   | 1 |   |   |\n|   |   | 2 |   |\n|   | 3 |   |   |\n|   |   | 3 |   |",
        "| | | | |\n|----|----|----|----|\n| |1| | |\n| | |2| |\n| |3| | |\n| | |3| |",
    ] {
        assert_eq!(lines(file), [A]);
    }
}

#[test]
fn a_puzzle_on_one_line_may_be_grouped_or_labelled() {
    for file in [
        ".1.. ..2. .3.. ..3.",
        ".1../..2./.3../..3.",
        ".1….2..3….3.",
        "[[0,1,0,0],[0,0,2,0],[0,3,0,0],[0,0,3,0]]",
        "Puzzle 1: .1.. ..2. .3.. ..3.",
        "Puzzle #2: .1....2..3....3. # easy",
        "#2: .1....2..3....3.",
        "0000183b305c .1....2..3....3.  1.2",
        "12) .1.. ..2. .3.. ..3.",
        "1. .1....2..3....3. (easy)",
        "7,0100002003000030,easy,2026-12-25",
        "2x2:a1d2b3d3a",
        "Game ID: 2X2DB:A1D2B3D3A # mine",
        "https://example.org/solo.html#2x2:a1d2b3d3a",
    ] {
        assert_eq!(lines(file), [A]);
    }
    assert_eq!(lines("2x2:e4_1c4d3"), [HARD]);
}

#[test]
fn titles_and_headers_are_passed_over() {
    for title in [
        "Puzzle 1",
        "Easy #2",
        "No. 12",
        "Puzzle 0001",
        "1.",
        "12)",
        "(3)",
        "4x4",
        "2x2: easy ones",
        "2026-12-25",
        "25/12/2026",
        "25.12.2026 12:30",
        "2026-12-25T12:30:00Z",
        "Sudoku 2026",
        "Rätsel 1 – leicht",
        "数独 1",
        "---------- Set 2, puzzle 134 ----------",
        "*** 3rd ***",
        "Puzzles 1-12 of 144, pages 12-13",
        "Level 3 (12 blanks)",
        "A,B,C,D",
        "c1;c2;c3;c4",
        "r1c1,r1c2,r1c3,r1c4,r2c1,r2c2",
        "Column 1\tColumn 2\tColumn 3\tColumn 4",
        "Puzzle 1,,,",
        "Puzzle,1,,",
        "Puzzles 1 - 4",
        "- Puzzle 1 -",
        "Set 3 puzzle 2",
        "4 x 4 Sudoku",
        "Difficulty: * * *",
        "Sudoku,,,\nEasy,,,\nBook 1,,,\nPuzzle,2,,\n2.",
        "Sudoku 4x4\nVolume 1\nLevel 2\nPage 3\nPuzzle 4",
        "Fill the 4 rows and the 4 columns\nwith 1, 2, 3 and 4.\nEach digit goes in once.",
        "\"Easy, set 1\",,,",
        "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16",
        "sep=;",
        "; note",
        "// 1234",
        "#1 2 3 4",
        "#0100002003000030",
        "# .1....2..3....3.",
        "```",
    ] {
        let file = format!("{title}\n{}{title}\n{A}\n", csv(HARD));
        assert_eq!(lines(&file), [HARD, A]);
    }
}

#[test]
fn each_puzzle_knows_its_first_line() {
    let file = format!("Title\n\n{}\n{A}", csv(HARD));
    let found: Vec<usize> = read(file.as_bytes())
        .unwrap()
        .iter()
        .map(|p| p.line)
        .collect();
    assert_eq!(found, [3, 8]);
}

#[test]
fn empty_spreadsheet_rows_are_gaps_only_where_that_is_certain() {
    let (a, hard) = (csv(A), csv(HARD));
    assert_eq!(lines(&format!("Title,,,\n,,,\n{a},,,\n,,,\n")), [A]);
    assert_eq!(lines(&format!("{a},,,\n{hard},,,\n{a}")), [A, HARD, A]);
    assert_eq!(lines(&format!("{a},,,\n").repeat(4)), [A; 4]);
    assert_refused(&format!(",,,\n{hard},,,\n"), 1, "count as a row");
}

#[test]
fn four_dashes_are_always_a_row() {
    let rows = written(A, 4, "-", "", "@");
    assert_refused(
        &format!("{rows}----\n{rows}"),
        5,
        "as on line 5, count as a row",
    );
}

#[test]
fn padding_that_could_be_on_either_side_is_not_guessed() {
    assert_refused(&written(HARD, 4, "", ",", "@,"), 2, "not clear which 4");
}

#[test]
fn a_faulty_puzzle_is_refused_with_its_line_and_the_reason() {
    for (puzzle, reason) in [
        ("2x2:e1b1a4_3a3_1a", "more than one solution"),
        ("................", "more than one solution"),
        ("....\n....\n....\n....", "more than one solution"),
        ("11....2..3....3.", "breaks the rules"),
        ("31....2..3....3.", "no solution"),
        (".5....2..3....3.", "row 1 column 2 holds 5"),
        (".1....2..3....3", "15 cells"),
        (".1....2..3....3..", "17 cells"),
        ("100002003000030", "15 cells"),
        (",1,2", "2 cells"),
        ("1,2,3,4,1", "5 cells"),
        ("| 1   |   2 |", "2 cells"),
        ("  43\n    \n13  \n    ", "too short"),
        ("#1: 11....2..3....3.", "breaks the rules"),
        ("NaN,1,,\n,,2,\n,3,,\n,,3,", "\"nan\" is not a cell"),
        (".1..\n..2.\n.3..", "is incomplete"),
        (
            ".1..\n..2.\n.3..\n\n.1..\n..2.\n.3..\n..3.",
            "is incomplete",
        ),
        (".1..\n..2.\nthird\n.3..\n..3.", "lines 3 to 4 have 2"),
        ("o1oo\noo2o\no3oo\noo3o", "\"o1oo\" is not a cell"),
        ("?1????2??3????3?", "is not a cell"),
        (".A....B..C....C.", "is not a cell"),
        (". A . .\n..2.\n.3..\n..3.", "\"a\" is not a cell"),
        ("4,3,2,#REF!\n,,2,\n,3,,\n,,3,", "\"ref\" is not a cell"),
        (",#DIV/0!,,\n,,2,\n,3,,\n,,3,", "\"div/0\" is not a cell"),
        (",about 1,,\n,,2,\n,3,,\n,,3,", "\"about\" is not a cell"),
        (
            "Row 1: .1..\nRow 2: ..2.\nRow 3: .3..\nRow 4: ..3.",
            "looks like a puzzle",
        ),
        ("Puzzle 2: .1....2..3", "looks like a puzzle"),
        ("easy,1.00002E+14", "looks like a puzzle"),
        ("a1d2b3d3a", "looks like a puzzle"),
        ("2x2: a1d2b3d3a", "looks like a puzzle"),
        ("2x2:a1d2b3d3", "15 cells"),
        ("2x2x:a1d2b3d3a", "plain 2x2"),
        ("3x3:a1d2b3d3a", "16 cells, not 81"),
        ("4x4:a1d2b3d3a", "plain 2x2"),
        ("2x2#12345", "random seed"),
        ("0100002003000030,0100002003000030", "own solution"),
    ] {
        assert_refused(&format!("{A}\n\n{puzzle}\n"), 3, reason);
    }
}

#[test]
fn blanks_that_are_words_are_refused_at_their_first_line() {
    // It has one blank in each row, so no word comes twice on a line.
    const EASY: &str = ".1433.2143.2123.";
    for word in [
        "NA", "null", "None", "nil", "NaN", "n/a", "#N/A", "blank", "b",
    ] {
        for separator in [" ", ",", "\t", " | ", ""] {
            for (puzzle, width) in [(A, 4), (A, 16), (EASY, 4), (EASY, 16)] {
                for frame in ["@", "easy @", "@,"] {
                    let file = format!(
                        "{A}\n\n{}\n{A}",
                        written(puzzle, width, word, separator, frame)
                    );
                    // A single `nan143` is a title like any other, so there a later line is named.
                    if (puzzle, width, separator) == (EASY, 4, "") {
                        assert!(read(file.as_bytes()).is_err(), "{file}");
                    } else {
                        assert_refused(&file, 3, "");
                    }
                }
            }
        }
    }
}

#[test]
fn a_bad_cell_is_reported_on_its_own_line() {
    for (width, blank, separator, frame) in [
        (4, "", ",", "@"),
        (4, ".", " ", "@"),
        (4, "-", "\t", "@"),
        (4, "", "|", "|@|"),
        (4, "0", ",", "easy,@"),
        (16, "", ",", "@"),
        (16, "0", " ", "@"),
    ] {
        for cell in 0..16 {
            let mut puzzle = SPREAD.to_owned();
            puzzle.replace_range(cell..=cell, "?");
            let [good, bad] = [SPREAD, &puzzle].map(|p| written(p, width, blank, separator, frame));
            let file = format!("Puzzle 0001\n{good}{}{good}", bad.replace('?', "n/a"));
            assert_refused(&file, 2 + (16 + cell) / width, "");
        }
    }
}

#[test]
fn a_puzzle_may_stand_beside_its_solution() {
    const SOLVED: &str = "2143342143121234";
    let spread = |grid| written(grid, 16, "", ",", "@").trim().to_owned();
    for line in [
        format!("{A},{SOLVED}"),
        format!("{SOLVED} {A}"),
        format!("7;\"{A}\";\"{SOLVED}\";easy"),
        format!("2x2:a1d2b3d3a -> {SOLVED}"),
        format!("{},{}", spread(A), spread(SOLVED)),
    ] {
        assert_eq!(lines(&format!("quizzes,solutions\n{line}")), [A]);
    }
    for wrong in ["1234341221434321", "2143342143121233"] {
        assert_refused(&format!("{A},{wrong}"), 1, "own solution");
    }
}

#[test]
fn a_sheet_may_end_in_empty_rows() {
    for puzzles in [&[HARD][..], &[A, HARD], &[HARD, A], &[HARD, HARD, A]] {
        for count in 1..10 {
            let sheet: String = puzzles.iter().map(|puzzle| csv(puzzle)).collect();
            assert_eq!(lines(&(sheet + &",,,\n".repeat(count))), puzzles);
        }
    }
}

#[test]
fn a_byte_that_is_not_utf8_harms_only_cells() {
    for title in [
        &b"R\xE4tsel 1"[..],
        b"N\xB0 2",
        b"\xD1\xF3\xE4\xEE\xEA\xF3 3",
    ] {
        assert_eq!(
            read(&[title, b"\n", A.as_bytes()].concat()).unwrap().len(),
            1
        );
    }
    for row in [&b"\x961\x96\x96"[..], b"\x96 1 \x96 \x96"] {
        assert!(read(row).unwrap_err().to_string().contains("not UTF-8"));
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let error = read(&b"?1??\n".repeat(210_000)).unwrap_err();
    assert!(error.to_string().contains("1024 KiB for a puzzle file"));
}

#[test]
fn no_single_slip_makes_a_puzzle_vanish() {
    for (width, blank, separator) in [
        (16, ".", ""),
        (16, "0", " "),
        (16, "", ","),
        (4, "-", ""),
        (4, "", ","),
    ] {
        for frame in ["@", "easy,@"] {
            let text = written(HARD, width, blank, separator, frame);
            for (at, slip) in (0..text.len())
                .flat_map(|at| ["", "a", "x", "?", "7", " ", ":", ","].map(|s| (at, s)))
            {
                for removed in [0, 1] {
                    let file = format!("{A}\n{}{slip}{}\n{A}", &text[..at], &text[at + removed..]);
                    if let Ok(puzzles) = read(file.as_bytes()) {
                        assert_eq!(puzzles.len(), 3, "{file:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_file_without_a_puzzle_is_refused() {
    for file in ["", "\n", "Title\n-----\n# note\n,,,\n"] {
        assert!(
            read(file.as_bytes())
                .unwrap_err()
                .to_string()
                .contains("no puzzle")
        );
    }
}

#[test]
fn every_size_is_read_in_every_form_and_sizes_may_be_mixed() {
    for (blank, separator, frame) in [
        (".", "", "@"),
        ("0", " ", "@"),
        ("X", "", "@"),
        ("-", "", "@"),
        ("_", " | ", "| @ |"),
        ("", ",", "@"),
        ("", "\t", "@"),
        (" ", " | ", "| @ |"),
        ("", ";", "hard;@;"),
    ] {
        for between in ["", "\n", "Grid 01\n", "=========\n"] {
            for is_one_line in [false, true] {
                let puzzles = [NINE, NINE, SPREAD, SIX];
                let file = puzzles.map(|puzzle| {
                    let width = if is_one_line {
                        puzzle.len()
                    } else {
                        puzzle.len().isqrt()
                    };
                    written(puzzle, width, blank, separator, frame)
                });
                assert_eq!(lines(&file.join(between)), puzzles);
            }
        }
    }
}

/// A 9x9 with `bar` between its boxes and `rule` between its bands.
fn boxed(blank: &str, space: &str, bar: &str, frame: &str, rule: &str) -> String {
    let row = |row: usize| {
        let boxes = written(&NINE[9 * row..][..9], 3, blank, space, "@");
        frame.replace('@', &boxes.trim_end().replace('\n', bar)) + "\n"
    };
    let bands = [0, 3, 6].map(|first| String::from_iter((first..first + 3).map(row)));
    bands.join(&format!("{rule}\n"))
}

#[test]
fn a_9x9_is_read_as_programs_and_forums_write_it() {
    let solution = to_line(&solutions(&read(NINE.as_bytes()).unwrap()[0].grid)[0]);
    let (rows, zeros) = (written(NINE, 9, ".", "", "@"), NINE.replace('.', "0"));
    let forum = boxed(".", " ", " | ", "| @ |", ":-------+-------+-------:");
    let simple_sudoku = boxed(".", "", "|", " |@|", " |---+---+---|");
    for file in [
        format!(".-------.-------.-------.\n{forum}'-------'-------'-------'"),
        format!("[code]\n *-----------*\n{simple_sudoku} *-----------*\n[/code]"),
        boxed(".", "", "!", "@", "---!---!---"),
        boxed(".", "", "|", "@", "-----------"),
        boxed(".", "", "", "@", "---------"),
        boxed("0", " ", "  ", "@", ""),
        boxed(".", " ", " | ", "@", "------ + ------ + ------"),
        boxed("-", " ", " | ", " @", "-------|-------|-------"),
        boxed(
            ".",
            " | ",
            " || ",
            "| @ |",
            "+===+===+===++===+===+===++===+===+===+",
        ),
        format!("[Puzzle]\n{rows}"),
        format!("#DA puzzle\n#B03-08-2006\n{rows}"),
        format!("{NINE} ED=2.6/1.2/1.2"),
        format!("https://example.org/sudoku.htm?bd={zeros}"),
        format!("Puzzle,Solution,Givens,Singles\n{NINE},{solution},24,46,11,0,0,0,0,0,0,Easy,"),
        format!("{NINE}\n{solution}"),
        format!("9x9\n{rows}\n{}", written(&solution, 9, "", "", "@")),
        format!(
            "{rows}\nTime: 8.822 milliseconds\n{}",
            "Number of Singles: 46\n".repeat(9)
        ),
        written(NINE, 3, ".", " ", "@"),
        written(NINE, 27, ".", "", "@"),
        written(NINE, 40, "0", "", "@"),
        written(NINE, 80, ".", "", "@"),
    ] {
        assert_eq!(lines(&file), [NINE], "{file}");
    }
}

#[test]
fn a_slip_in_a_large_puzzle_is_refused_with_its_line_or_changes_nothing() {
    for (puzzle, width, blank, separator) in [
        (NINE, 81, ".", ""),
        (NINE, 9, "0", " "),
        (NINE, 9, "", ","),
        (SIX, 6, ".", ""),
    ] {
        let text = written(puzzle, width, blank, separator, "@");
        for (at, _) in text.match_indices(|c| c != '\n') {
            for slipped in [&text[at + 1..], &format!("?{}", &text[at + 1..])] {
                let file = format!("{NINE}\n{}{slipped}{NINE}", &text[..at]);
                match read(file.as_bytes()) {
                    // An empty cell is a blank, so a digit that is left out is no slip there.
                    Ok(found) => assert_eq!(found.len(), 3, "{file}"),
                    Err(error) => assert!(error.to_string().starts_with("line "), "{file}"),
                }
            }
        }
    }
}

#[test]
fn a_pack_takes_only_4x4_puzzles_and_says_so_before_solving() {
    for (puzzle, size) in [(NINE, "9x9"), (SIX, "6x6"), (&"0".repeat(81), "9x9")] {
        let error = read_puzzles(format!("{A}\n{puzzle}").as_bytes(), 59).unwrap_err();
        let expected = format!("line 2: this is a {size} puzzle, but a pack holds only 4x4 ones");
        assert_eq!(error.to_string(), expected);
    }
}
