//! Our Sudokus before solvers that we did not write, and their puzzles before ours.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::sudoku::{carry_out, explain, generate};

/// Each level as `qqwing` names it.
const GRADES: [(&str, &str); 3] = [
    ("easy", "Simple"),
    ("medium", "Easy"),
    ("hard", "Intermediate"),
];

/// The rows of its table, without the heading.
fn qqwing(arguments: &str, input: &str) -> Vec<Vec<String>> {
    let mut command = Command::new("qqwing");
    command.args(arguments.split(' ')).arg("--csv");
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = child.expect("qqwing is missing; Debian has it in qqwing");
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let row = |line: &str| line.split_terminator(',').map(String::from).collect();
    output.lines().skip(1).map(row).collect()
}

#[test]
fn qqwing_finds_one_solution_to_each_9x9_and_grades_it_as_we_do() {
    for (level, grade) in GRADES {
        let puzzles = generate(9, level, 200);
        let verdicts = qqwing(
            "--solve --count-solutions --stats",
            &(puzzles.join("\n") + "\n"),
        );
        assert_eq!(verdicts.len(), puzzles.len());
        for (puzzle, verdict) in puzzles.iter().zip(verdicts) {
            let (solutions, difficulty) = (verdict[1].as_str(), verdict.last().unwrap().as_str());
            assert_eq!((solutions, difficulty), ("1", grade), "{puzzle}");
        }
    }
}

/// `qqwing` takes no seed, so a failure prints its puzzle.
#[test]
fn we_finish_qqwings_puzzles_without_a_false_step_and_stop_where_it_must_guess() {
    for (grade, status) in [
        ("simple", 0),
        ("easy", 0),
        ("intermediate", 0),
        ("expert", 1),
    ] {
        let count = if grade == "simple" { 5 } else { 25 };
        let rows = qqwing(
            &format!("--generate {count} --difficulty {grade} --solution"),
            "",
        );
        assert_eq!(rows.len(), count);
        for row in rows {
            let (puzzle, solution) = (&row[0], Vec::from_iter(row[1].chars()));
            let outcome = explain(&[puzzle, "--json"]);
            let (grid, struck) = carry_out(puzzle, &outcome.stdout);
            let mut placed = grid.chars().zip(&solution);
            assert!(
                placed.all(|(ours, &right)| ours == right || ours == '.'),
                "{puzzle}"
            );
            assert!(
                struck.iter().all(|&(cell, digit)| solution[cell] != digit),
                "{puzzle}"
            );
            assert_eq!(
                (outcome.status, grid.contains('.')),
                (Some(status), status == 1),
                "{puzzle}"
            );
        }
    }
}

fn solo_finds_one_solution(puzzle: &str) -> bool {
    let cell = |cell| {
        if cell == '.' {
            "a".into()
        } else {
            format!("{cell}_")
        }
    };
    let cells = puzzle
        .chars()
        .map(cell)
        .collect::<String>()
        .replace("_a", "a");
    let boxes = if puzzle.len() == 16 { "2x2" } else { "2x3" };
    let id = format!("{boxes}:{}", cells.trim_end_matches('_'));
    let arguments = ["--generate", "1", "--time-generation", "--test-solve", &id];
    let solve = |program| Command::new(program).args(arguments).output();
    let output = solve("sgt-solo").or_else(|_| solve("/usr/games/sgt-solo"));
    let output = output.expect("sgt-solo is missing; Debian has it in sgt-puzzles");
    output.status.success()
}

#[test]
fn simon_tathams_solo_finds_one_solution_to_each_4x4_and_6x6() {
    assert!(
        !solo_finds_one_solution(".....1..1.43.31."),
        "this one has two"
    );
    assert!(!solo_finds_one_solution(&format!("{:.<36}", "123456")));
    let mut puzzles = Vec::new();
    for ((level, _), blanks) in GRADES.into_iter().zip([6, 9, 12]) {
        let by_blanks = crate::puzzles::generate(&format!("--blanks {blanks} --count 10 --seed 1"));
        puzzles.extend(by_blanks.lines().map(String::from));
        puzzles.extend(generate(4, level, 5));
        puzzles.extend(generate(6, level, 20));
    }
    for puzzle in puzzles {
        assert!(solo_finds_one_solution(&puzzle), "{puzzle}");
    }
}
