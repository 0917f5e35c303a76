//! Sudoku by the definitions, slowly, sharing nothing with the rules under test.

use gridcade_rules::sudoku::{House, Level, Rule, Size};

const HOUSES: [House; 3] = [House::Box, House::Row, House::Column];

/// A rule, and each cell and digit that one use of it places or strikes.
pub type Deduction = (Rule, Vec<(u8, u8)>);

pub fn house(size: Size, kind: House, cell: u8) -> Vec<u8> {
    let name = |cell: u8| match (kind, cell / size.side(), cell % size.side()) {
        (House::Row, row, _) => (row, 0),
        (House::Column, _, column) => (0, column),
        (House::Box, row, column) => (row / size.box_height(), column / size.box_width()),
    };
    (0..size.cells())
        .filter(|&c| name(c) == name(cell))
        .collect()
}

#[derive(Clone)]
pub struct Grid {
    size: Size,
    houses: Vec<(House, Vec<u8>)>,
    pub digits: Vec<u8>,
    /// A bit for each digit that is left, from bit 1.
    left: Vec<u16>,
}

impl Grid {
    pub fn new(size: Size, givens: &[u8]) -> Self {
        let through = |cell| HOUSES.map(|kind| (kind, house(size, kind, cell)));
        let firsts = |cell| through(cell).into_iter().filter(move |(_, h)| h[0] == cell);
        let mut grid = Self {
            size,
            houses: (0..size.cells()).flat_map(firsts).collect(),
            digits: vec![0; givens.len()],
            left: vec![(2 << size.side()) - 2; givens.len()],
        };
        for (cell, &digit) in (0..).zip(givens).filter(|&(_, &digit)| digit != 0) {
            assert!(grid.allows(cell, digit), "the givens repeat");
            grid.place(cell, digit);
        }
        grid
    }

    pub fn allows(&self, cell: u8, digit: u8) -> bool {
        self.left[usize::from(cell)] >> digit & 1 != 0
    }

    fn candidates(&self, cell: u8) -> Vec<u8> {
        (1..=9).filter(|&digit| self.allows(cell, digit)).collect()
    }

    fn place(&mut self, cell: u8, digit: u8) {
        (self.digits[usize::from(cell)], self.left[usize::from(cell)]) = (digit, 0);
        for (_, house) in self.houses.iter().filter(|(_, h)| h.contains(&cell)) {
            for &peer in house {
                self.left[usize::from(peer)] &= !(1 << digit);
            }
        }
    }

    pub fn apply(&mut self, (rule, effects): &Deduction) {
        for &(cell, digit) in effects {
            if rule.places() {
                self.place(cell, digit);
            } else {
                self.left[usize::from(cell)] &= !(1 << digit);
            }
        }
    }

    pub fn solutions(&self) -> Vec<Vec<u8>> {
        let blanks = (0..self.size.cells()).filter(|&cell| self.digits[usize::from(cell)] == 0);
        let Some(cell) = blanks.min_by_key(|&cell| self.left[usize::from(cell)].count_ones())
        else {
            return vec![self.digits.clone()];
        };
        let try_digit = |digit| {
            let mut next = self.clone();
            next.place(cell, digit);
            next.solutions()
        };
        self.candidates(cell)
            .into_iter()
            .flat_map(try_digit)
            .take(2)
            .collect()
    }

    /// The level that it takes to finish, if any does.
    pub fn grade(mut self) -> Option<Level> {
        let mut level = Level::Easy;
        while let Some(deduction) = self.simplest().first() {
            level = level.max(match deduction.0 {
                Rule::NakedSingle => Level::Easy,
                Rule::HiddenSingle => Level::Medium,
                _ => Level::Hard,
            });
            self.apply(deduction);
        }
        (!self.digits.contains(&0)).then_some(level)
    }

    /// Every use of the simplest rule that has one.
    pub fn simplest(&self) -> Vec<Deduction> {
        let finders = [Self::naked_singles, Self::hidden_singles, Self::strikes];
        let mut found = finders.iter().map(|find| find(self));
        let mut found = found.find(|found| !found.is_empty()).unwrap_or_default();
        let simplest = found.iter().map(|&(rule, _)| rule).min();
        found.retain(|&(rule, _)| Some(rule) == simplest);
        found
    }

    fn places(&self, house: &[u8], digit: u8) -> Vec<u8> {
        house
            .iter()
            .copied()
            .filter(|&cell| self.allows(cell, digit))
            .collect()
    }

    fn naked_singles(&self) -> Vec<Deduction> {
        let is_single = |&cell: &u8| self.left[usize::from(cell)].count_ones() == 1;
        let place = |cell| (Rule::NakedSingle, vec![(cell, self.candidates(cell)[0])]);
        (0..self.size.cells())
            .filter(is_single)
            .map(place)
            .collect()
    }

    fn hidden_singles(&self) -> Vec<Deduction> {
        let mut found = Vec::new();
        for (_, house) in &self.houses {
            for digit in 1..=9 {
                if let [cell] = self.places(house, digit)[..] {
                    found.push((Rule::HiddenSingle, vec![(cell, digit)]));
                }
            }
        }
        found
    }

    fn strikes(&self) -> Vec<Deduction> {
        let mut found = Vec::new();
        let mut add = |rule, house: &[u8], is_struck: &dyn Fn(u8, u8) -> bool| {
            let all = house.iter().flat_map(|&c| (1..=9).map(move |d| (c, d)));
            let struck: Vec<_> = all
                .filter(|&(c, d)| self.allows(c, d) && is_struck(c, d))
                .collect();
            if !struck.is_empty() {
                found.push((rule, struck));
            }
        };
        for (kind, house) in &self.houses {
            for a in 1..=9 {
                let places = self.places(house, a);
                for (_, other) in &self.houses {
                    if !places.is_empty() && places.iter().all(|cell| other.contains(cell)) {
                        let rule = if *kind == House::Box {
                            Rule::Pointing
                        } else {
                            Rule::BoxLine
                        };
                        add(rule, other, &|c, d| d == a && !house.contains(&c));
                    }
                }
                for b in 1..a {
                    if places.len() == 2 && places == self.places(house, b) {
                        add(Rule::HiddenPair, &places, &|_, d| d != a && d != b);
                    }
                    let is_pair = |cell: u8| self.left[usize::from(cell)] == 1 << a | 1 << b;
                    if house.iter().filter(|&&cell| is_pair(cell)).count() == 2 {
                        add(Rule::NakedPair, house, &|c, d| {
                            !is_pair(c) && (d == a || d == b)
                        });
                    }
                }
            }
        }
        found
    }
}
