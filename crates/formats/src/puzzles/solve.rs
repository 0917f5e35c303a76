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
            && self.broken_rule().is_none()
    }

    pub(crate) fn check(&self) -> Result<(), PuzzleError> {
        let fault = match (self.broken_rule(), solutions(&self.grid).len()) {
            (Some(rule), _) => format!("breaks the rules, so it has no solution: {rule}"),
            (_, 0) => "has no solution".into(),
            (_, 1) => return Ok(()),
            _ => "has more than one solution; several fit its givens".into(),
        };
        let reason = format!("the puzzle {} {fault}", to_line(&self.grid));
        Err(PuzzleError::Line(self.line, reason))
    }

    fn broken_rule(&self) -> Option<String> {
        let (cell, house) = Search::new(&self.grid).err()?;
        let (digit, side) = (self.grid[usize::from(cell)], self.size.side());
        Some(match house {
            Some(house) => format!("{digit} repeats in {}", self.name_of_house(house, cell)),
            None => format!(
                "{} holds {digit}, but its digits are 1 to {side}",
                self.name_of_cell(cell)
            ),
        })
    }
}

/// The solutions of a grid of 16, 36 or 81 cells, or two of them if it has more.
pub fn solutions(grid: &[u8]) -> Vec<Vec<u8>> {
    Search::new(grid).map_or(Vec::new(), |mut search| {
        search.run();
        search.found
    })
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

    /// Branches on the cell with the fewest digits, or on the digit with the fewest places in a
    /// house. By cells alone, it would take minutes over some puzzles that have no solution.
    fn run(&mut self) {
        let (mut moves, mut digits, mut places) =
            (Vec::with_capacity(64), [0u8; 81], [[0u8; 10]; 27]);
        let mut best = (u8::MAX, None, None);
        for cell in (0..self.grid.len()).filter(|&cell| self.grid[cell] == 0) {
            let [row, column, in_box] = self.houses[cell];
            let used = self.used[row] | self.used[column] | self.used[in_box];
            for digit in (1..self.side + 1).filter(|digit| used >> digit & 1 == 0) {
                moves.push((cell, digit));
                digits[cell] += 1;
                for house in [row, column, in_box] {
                    places[house][usize::from(digit)] += 1;
                }
            }
            if digits[cell] < best.0 {
                best = (digits[cell], Some(cell), None);
            }
        }
        if best.1.is_none() {
            return self.found.push(self.grid.clone());
        }
        let houses = if best.0 > 1 { 3 * self.side } else { 0 };
        for (house, places) in places.iter().enumerate().take(houses.into()) {
            for digit in (1..self.side + 1).filter(|digit| self.used[house] >> digit & 1 == 0) {
                if places[usize::from(digit)] < best.0 {
                    best = (places[usize::from(digit)], None, Some((house, digit)));
                }
            }
        }
        for (cell, digit) in moves {
            let houses = self.houses[cell];
            let is_chosen =
                best.1 == Some(cell) || houses.iter().any(|&it| best.2 == Some((it, digit)));
            if is_chosen && self.found.len() < 2 {
                houses
                    .iter()
                    .for_each(|&house| self.used[house] ^= 1 << digit);
                self.grid[cell] = digit;
                self.run();
                houses
                    .iter()
                    .for_each(|&house| self.used[house] ^= 1 << digit);
                self.grid[cell] = 0;
            }
        }
    }
}
