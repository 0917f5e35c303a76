//! Judging a puzzle that comes from outside: its rules, and how many solutions it has.

use gridcade_rules::sudoku::{House, Size};

use super::{Puzzle, PuzzleError, size_of_grid, to_line};

const HOUSES: [House; 3] = [House::Row, House::Column, House::Box];

/// The number, from 0 in reading order, of the house of this kind that holds `cell`.
fn number(size: Size, house: House, cell: u8) -> usize {
    let (row, column, height) = (cell / size.side(), cell % size.side(), size.box_height());
    usize::from(match house {
        House::Row => row,
        House::Column => column,
        House::Box => row / height * height + column / size.box_width(),
    })
}

impl Puzzle {
    /// Such as "box 2".
    pub fn name_of_house(&self, house: House, cell: u8) -> String {
        format!("{house:?} {}", number(self.size, house, cell) + 1).to_lowercase()
    }

    /// Such as "row 1 column 4".
    pub fn name_of_cell(&self, cell: u8) -> String {
        let names = [House::Row, House::Column].map(|house| self.name_of_house(house, cell));
        names.join(" ")
    }

    /// Whether this is a full and sound grid that fills in the blanks of `other`.
    pub(super) fn solves(&self, other: &Self) -> bool {
        let mut pairs = self.grid.iter().zip(&other.grid);
        pairs.all(|(&digit, &given)| digit != 0 && [0, digit].contains(&given))
            && (self.size == other.size && other.grid.contains(&0))
            && Search::new(&self.grid).is_ok()
    }

    pub(crate) fn check(&self) -> Result<(), PuzzleError> {
        let fault = match Search::new(&self.grid).map(|search| search.solutions().len()) {
            Ok(1) => return Ok(()),
            Ok(0) => "has no solution".into(),
            Ok(_) => "has more than one solution; several fit its givens".into(),
            Err((cell, house)) => {
                let rule = self.broken_rule(cell, house);
                format!("breaks the rules, so it has no solution: {rule}")
            }
        };
        let reason = format!("the puzzle {} {fault}", to_line(&self.grid));
        Err(PuzzleError::Line(self.line, reason))
    }

    fn broken_rule(&self, cell: u8, house: Option<House>) -> String {
        let (digit, side) = (self.grid[usize::from(cell)], self.size.side());
        match house {
            Some(house) => format!("{digit} repeats in {}", self.name_of_house(house, cell)),
            None => format!(
                "{} holds {digit}, but its digits are 1 to {side}",
                self.name_of_cell(cell)
            ),
        }
    }
}

/// The solutions of a grid of 16, 36 or 81 cells, or two of them if it has more.
pub fn solutions(grid: &[u8]) -> Vec<Vec<u8>> {
    Search::new(grid).map_or(Vec::new(), Search::solutions)
}

/// What the search tries every way to fill.
#[derive(Clone, Copy)]
enum Need {
    Cell(usize),
    DigitInHouse(u8, usize),
}

struct Search {
    side: u8,
    grid: Vec<u8>,
    /// The row, column and box of each cell, as places in `used`.
    houses: Vec<[usize; 3]>,
    /// A bit for each digit that a house has.
    used: [u16; 27],
    found: Vec<Vec<u8>>,
}

impl Search {
    /// Fails with a cell whose digit is too large, or else with the house that it repeats in.
    fn new(grid: &[u8]) -> Result<Self, (u8, Option<House>)> {
        let size = size_of_grid(grid.len()).expect("it is a whole grid");
        let (side, mut houses, mut used) = (size.side(), Vec::with_capacity(81), [0; 27]);
        for (cell, &digit) in (0..).zip(grid) {
            let own = [0, 1, 2].map(|kind| 3 * number(size, HOUSES[kind], cell) + kind);
            let repeat = (0..3).find(|&kind| digit > 0 && used[own[kind]] >> digit & 1 == 1);
            if digit > side || repeat.is_some() {
                return Err((cell, repeat.map(|kind| HOUSES[kind])));
            }
            own.iter().for_each(|&house| used[house] |= 1 << digit);
            houses.push(own);
        }
        let (grid, found) = (grid.to_vec(), Vec::new());
        Ok(Self {
            side,
            grid,
            houses,
            used,
            found,
        })
    }

    fn solutions(mut self) -> Vec<Vec<u8>> {
        self.run();
        self.found
    }

    fn run(&mut self) {
        let Some(moves) = self.fewest_moves() else {
            return self.found.push(self.grid.clone());
        };
        for (cell, digit) in moves {
            if self.found.len() < 2 {
                self.toggle(cell, digit);
                self.run();
                self.toggle(cell, digit);
            }
        }
    }

    /// Writes a digit in a blank, or takes it out again.
    fn toggle(&mut self, cell: usize, digit: u8) {
        self.grid[cell] ^= digit;
        for house in self.houses[cell] {
            self.used[house] ^= 1 << digit;
        }
    }

    /// The ways to fill the cell with the fewest digits, or to place the digit with the fewest
    /// places in a house. By cells alone, some puzzles that have no solution would take minutes.
    /// `None` if the grid is full.
    fn fewest_moves(&self) -> Option<Vec<(usize, u8)>> {
        let (mut moves, mut places) = (Vec::with_capacity(64), [[0; 10]; 27]);
        let (mut fewest, mut need) = (usize::MAX, None);
        for cell in (0..self.grid.len()).filter(|&cell| self.grid[cell] == 0) {
            let (houses @ [row, column, in_box], before) = (self.houses[cell], moves.len());
            for digit in self.digits_not_in(self.used[row] | self.used[column] | self.used[in_box])
            {
                moves.push((cell, digit));
                for house in houses {
                    places[house][usize::from(digit)] += 1u8;
                }
            }
            if moves.len() - before < fewest {
                (fewest, need) = (moves.len() - before, Some(Need::Cell(cell)));
            }
        }
        let mut need = need?;
        let houses = if fewest > 1 { 3 * self.side } else { 0 };
        for (house, places) in places.iter().enumerate().take(houses.into()) {
            for digit in self.digits_not_in(self.used[house]) {
                let count = places[usize::from(digit)].into();
                if count < fewest {
                    (fewest, need) = (count, Need::DigitInHouse(digit, house));
                }
            }
        }
        moves.retain(|&(cell, digit)| match need {
            Need::Cell(wanted) => cell == wanted,
            Need::DigitInHouse(wanted, house) => {
                digit == wanted && self.houses[cell].contains(&house)
            }
        });
        Some(moves)
    }

    fn digits_not_in(&self, used: u16) -> impl Iterator<Item = u8> {
        (1..self.side + 1).filter(move |digit| used >> digit & 1 == 0)
    }
}
