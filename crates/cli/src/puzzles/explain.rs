//! `gridcade puzzles explain`: the hints that a handheld would give, from the first to the last.

use std::path::Path;

use gridcade_formats::{limits, text::list};
use gridcade_rules::sudoku::{Board, History, Rule, Step};

use super::proper::Puzzle;
use crate::failure::Failure;
use crate::files;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// 16, 36 or 81 cells, with . or 0 for a blank; - for standard input
    #[arg(allow_hyphen_values = true)]
    puzzle: String,
    /// Print each step as one JSON object on one line
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let puzzle = if arguments.puzzle == "-" {
        let bytes = files::read(Path::new("-"), limits::PUZZLE_FILE.bytes)?;
        Puzzle::read(&String::from_utf8_lossy(&bytes))
    } else {
        Puzzle::read(&arguments.puzzle)
    };
    let puzzle = puzzle.map_err(Failure::Input)?;
    let (mut board, mut step, mut history) = (Board::NEW, Step::NEW, History::NEW);
    board.load(puzzle.size, &puzzle.givens);
    let mut number = 0;
    while board.hint(&mut step) {
        let explained = Explained::new(&puzzle, &step, &mut board);
        number += 1;
        let line = if arguments.json {
            explained.json()
        } else {
            format!("{number}. {}: {}.", explained.rule(), explained.words())
        };
        files::print(line + "\n")?;
        board.follow(&step, &mut history);
    }
    let cells = 0..puzzle.size.cells();
    match cells.filter(|&cell| board.digit(cell) == 0).count() {
        0 => Ok(()),
        blanks => Err(Failure::Check(format!(
            "stuck with {blanks} blanks left: it takes more than singles, pairs, pointing and box-line reduction"
        ))),
    }
}

struct Explained<'a> {
    puzzle: &'a Puzzle,
    step: &'a Step,
    /// Each cell and digit that the step strikes.
    strikes: Vec<(u8, u8)>,
}

impl<'a> Explained<'a> {
    fn new(puzzle: &'a Puzzle, step: &'a Step, board: &mut Board) -> Self {
        let mut strikes = Vec::new();
        for cell in step.targets.iter().filter(|_| !step.rule.places()) {
            let struck = board
                .candidates(cell)
                .iter()
                .filter(|&digit| step.struck().contains(digit));
            strikes.extend(struck.map(|digit| (cell, digit)));
        }
        Self {
            puzzle,
            step,
            strikes,
        }
    }

    fn rule(&self) -> &'static str {
        match self.step.rule {
            Rule::NakedSingle => "naked single",
            Rule::HiddenSingle => "hidden single",
            Rule::Pointing => "pointing",
            Rule::BoxLine => "box-line reduction",
            Rule::NakedPair => "naked pair",
            Rule::HiddenPair => "hidden pair",
            Rule::WrongDigit | Rule::WrongMarks => unreachable!("only a player makes mistakes"),
        }
    }

    fn json(&self) -> String {
        let triple = |&(cell, digit): &(u8, u8)| {
            let (row, column) = self.puzzle.place(cell);
            format!("[{row},{column},{digit}]")
        };
        let place = if self.step.rule.places() {
            triple(&(self.step.cell, self.step.digit))
        } else {
            "null".into()
        };
        let strikes = Vec::from_iter(self.strikes.iter().map(triple)).join(",");
        let rule = self.rule();
        format!(r#"{{"rule":"{rule}","place":{place},"strike":[{strikes}]}}"#)
    }

    fn words(&self) -> String {
        let (puzzle, step) = (self.puzzle, self.step);
        let (digit, other_digit) = (step.digit, step.other_digit);
        let cell = puzzle.name_of_cell(step.cell);
        let house = puzzle.name_of_house(step.house, step.basis.iter().next().unwrap_or(step.cell));
        let target_house = puzzle.name_of_house(step.target_house, step.cell);
        let basis = list(step.basis.iter().map(|cell| puzzle.name_of_cell(cell)));
        let pair = format!("{digit} and {other_digit}");
        let targets = list(step.targets.iter().map(|cell| puzzle.name_of_cell(cell)));
        match step.rule {
            Rule::NakedSingle => format!("only {digit} fits in {cell}"),
            Rule::HiddenSingle => format!("the only place for {digit} in {house} is {cell}"),
            Rule::NakedPair => {
                format!("in {house}, only {pair} fit in {basis}, so strike them from {targets}")
            }
            Rule::HiddenPair => format!(
                "the only places for {pair} in {house} are {basis}, so strike all others there"
            ),
            _ => format!(
                "every place for {digit} in {house} is in {target_house}, so strike it from {targets}"
            ),
        }
    }
}
