//! Reads one typed Sudoku of any size, and makes sure that it has exactly one solution.

use gridcade_formats::text::escape;
use gridcade_rules::sudoku::{House, Size};

const HOUSES: [House; 3] = [House::Row, House::Column, House::Box];

/// A puzzle with one solution.
pub(super) struct Puzzle {
    pub(super) size: Size,
    /// In reading order, with 0 for a blank.
    pub(super) givens: Vec<u8>,
}

impl Puzzle {
    /// The error is the reason, for the user.
    pub(super) fn read(text: &str) -> Result<Self, String> {
        let givens = read_cells(text)?;
        let mut sizes = [Size::Four, Size::Six, Size::Nine].into_iter();
        let size = sizes.find(|size| usize::from(size.cells()) == givens.len());
        let size = size.ok_or_else(|| {
            let count = givens.len();
            format!("a puzzle has 16, 36 or 81 cells, with . or 0 for a blank; this has {count}")
        })?;
        let puzzle = Self { size, givens };
        puzzle.check_givens()?;
        match count_solutions(&puzzle.choices()) {
            0 => Err("the puzzle has no solution".into()),
            1 => Ok(puzzle),
            _ => Err("the puzzle has several solutions".into()),
        }
    }

    /// The row and column of `cell`, from 0.
    pub(super) fn place(&self, cell: u8) -> (u8, u8) {
        (cell / self.size.side(), cell % self.size.side())
    }

    /// The number, from 0 in reading order, of the house of this kind that holds `cell`.
    fn number(&self, house: House, cell: u8) -> u8 {
        let (row, column) = self.place(cell);
        let (width, height) = (self.size.box_width(), self.size.box_height());
        match house {
            House::Row => row,
            House::Column => column,
            House::Box => row / height * height + column / width,
        }
    }

    pub(super) fn name_of_house(&self, house: House, cell: u8) -> String {
        format!("{house:?} {}", self.number(house, cell) + 1).to_lowercase()
    }

    pub(super) fn name_of_cell(&self, cell: u8) -> String {
        let (row, column) = self.place(cell);
        format!("row {} column {}", row + 1, column + 1)
    }

    fn check_givens(&self) -> Result<(), String> {
        let side = self.size.side();
        for (cell, &digit) in (0..).zip(&self.givens).filter(|&(_, &digit)| digit != 0) {
            if digit > side {
                let place = self.name_of_cell(cell);
                return Err(format!(
                    "{place} holds {digit}, but a {side}x{side} has only 1 to {side}"
                ));
            }
            let earlier = || (0..cell).filter(|&other| self.givens[usize::from(other)] == digit);
            for house in HOUSES {
                if earlier().any(|other| self.number(house, other) == self.number(house, cell)) {
                    let house = self.name_of_house(house, cell);
                    return Err(format!(
                        "the puzzle has no solution: {digit} repeats in {house}"
                    ));
                }
            }
        }
        Ok(())
    }

    /// Every digit that a cell may hold, as far as its own given goes.
    fn choices(&self) -> Cover {
        let (side, cells) = (usize::from(self.size.side()), self.givens.len());
        let mut choices = Vec::new();
        for (cell, &given) in (0..).zip(&self.givens) {
            for digit in (1..=self.size.side()).filter(|&digit| given == 0 || given == digit) {
                let within =
                    |house| usize::from(self.number(house, cell)) * side + usize::from(digit - 1);
                let [row, column, in_box] = HOUSES.map(within);
                choices.push([
                    cell.into(),
                    cells + row,
                    2 * cells + column,
                    3 * cells + in_box,
                ]);
            }
        }
        let needs = (0..4 * cells).collect();
        Cover { needs, choices }
    }
}

fn read_cells(text: &str) -> Result<Vec<u8>, String> {
    // A row of nine dashes is blanks; a longer line of them is drawn between the bands.
    let is_ruled =
        |line: &str| line.trim().len() > 9 && line.trim().chars().all(|c| "-+|=".contains(c));
    let lines = text
        .trim_start_matches('\u{feff}')
        .lines()
        .filter(|line| !is_ruled(line));
    let symbols = lines
        .flat_map(str::chars)
        .filter(|&c| !c.is_whitespace() && !",;/|".contains(c));
    let read = |symbol: char| match symbol {
        '.' | '_' | '-' => Ok(0),
        '0'..='9' => Ok(symbol as u8 - b'0'),
        _ => Err(format!(
            "\"{}\" is not a digit, or . or 0 for a blank",
            escape(&symbol.to_string())
        )),
    };
    symbols.map(read).collect()
}

/// Sudoku as an exact cover. Each cell needs a digit and each house needs each digit, and a choice
/// of a digit for a cell meets four of those needs.
struct Cover {
    needs: Vec<usize>,
    choices: Vec<[usize; 4]>,
}

/// Stops at two. It branches on the need with the fewest choices, since a search by cells alone
/// takes minutes over some puzzles that have no solution.
fn count_solutions(cover: &Cover) -> usize {
    let mut counts = [0; 4 * 81];
    for &need in cover.choices.iter().flatten() {
        counts[need] += 1;
    }
    let Some(need) = cover.needs.iter().min_by_key(|&&need| counts[need]) else {
        return 1;
    };
    let mut solutions = 0;
    for choice in cover.choices.iter().filter(|choice| choice.contains(need)) {
        let (mut needs, mut choices) = (cover.needs.clone(), cover.choices.clone());
        needs.retain(|need| !choice.contains(need));
        choices.retain(|other| other.iter().zip(choice).all(|(a, b)| a != b));
        solutions += count_solutions(&Cover { needs, choices });
        if solutions > 1 {
            break;
        }
    }
    solutions
}
