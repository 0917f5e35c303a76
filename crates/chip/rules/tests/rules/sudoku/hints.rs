use super::reference::{Deduction, Grid, house};
use super::{cells, dealt, digits, of_every_kind};
use crate::{digest, resumed, seeded};
use gridcade_rules::sudoku::{Board, History, House, Level, Rule, Size, Step};
use std::collections::BTreeSet;

fn hint(board: &mut Board) -> Option<Step> {
    let mut step = Step::NEW;
    board.hint(&mut step).then_some(step)
}

fn follow(board: &mut Board, step: &Step) {
    let mut history = History::NEW;
    board.follow(step, &mut history);
}

fn as_deduction(step: &Step, grid: &Grid) -> Deduction {
    let digits: Vec<u8> = if step.rule.places() {
        vec![step.digit]
    } else {
        step.struck().iter().collect()
    };
    let all = (step.targets.iter()).flat_map(|cell| digits.iter().map(move |&digit| (cell, digit)));
    (
        step.rule,
        all.filter(|&(cell, digit)| grid.allows(cell, digit))
            .collect(),
    )
}

fn check_basis(step: &Step, size: Size, grid: &Grid) {
    let basis: Vec<u8> = step.basis.iter().collect();
    let own = house(size, step.house, basis[0]);
    let places = |digit| {
        own.iter()
            .copied()
            .filter(move |&cell| grid.allows(cell, digit))
    };
    let expected: BTreeSet<u8> = match step.rule {
        Rule::NakedSingle => [House::Box, House::Row, House::Column]
            .into_iter()
            .flat_map(|kind| house(size, kind, step.cell))
            .filter(|&cell| grid.digits[usize::from(cell)] != 0)
            .collect(),
        Rule::HiddenSingle => {
            assert!(places(step.digit).eq([step.cell]));
            own.iter()
                .copied()
                .filter(|&cell| cell != step.cell)
                .collect()
        }
        Rule::NakedPair => {
            let pair = [step.digit, step.other_digit];
            let is_pair = |&cell: &u8| (1..=9).filter(|&d| grid.allows(cell, d)).eq(pair);
            own.iter().copied().filter(is_pair).collect()
        }
        _ => places(step.digit).chain(places(step.other_digit)).collect(),
    };
    assert_eq!(basis, Vec::from_iter(expected), "{step:?}");
    let target_house = house(size, step.target_house, step.cell);
    assert!(step.targets.contains(step.cell));
    assert!(step.targets.iter().all(|cell| target_house.contains(&cell)));
}

#[test]
fn hints_alone_finish_every_puzzle_and_each_is_a_simplest_step() {
    let (mut rules, mut chosen) = (BTreeSet::new(), Vec::new());
    for mut board in of_every_kind(60) {
        let mut grid = Grid::new(board.size(), &digits(&board));
        while let Some(step) = hint(&mut board) {
            assert!(!board.is_solved());
            let deduction = as_deduction(&step, &grid);
            assert!(grid.simplest().contains(&deduction), "{step:?}");
            check_basis(&step, board.size(), &grid);
            let allowed = (1..=9).filter(|&digit| grid.allows(step.cell, digit));
            assert!(board.candidates(step.cell).iter().eq(allowed));
            rules.insert(step.rule);
            chosen.extend([step.rule as u8, step.cell, step.digit]);
            grid.apply(&deduction);
            follow(&mut board, &step);
            assert_eq!(digits(&board), grid.digits);
            if !step.rule.places() {
                for cell in step.targets.iter() {
                    let left = (1..=9).filter(|&digit| grid.allows(cell, digit));
                    assert!(board.marks(cell).iter().eq(left));
                }
                // Strikes are remembered through a save.
                board = resumed(&board, Board::NEW).unwrap();
            }
        }
        assert!(board.is_solved());
    }
    assert_eq!(rules.len(), 6);
    assert_eq!(digest(chosen), 3_320_783_058);
}

#[test]
fn a_wrong_digit_comes_first_and_hints_finish_whatever_the_player_scribbles() {
    let (mut rng, mut history) = (seeded(3), History::NEW);
    for mut board in of_every_kind(20) {
        let size = board.size();
        let solution = Grid::new(size, &digits(&board)).solutions().remove(0);
        for turn in 0.. {
            assert!(turn < 1000);
            if turn < 60 {
                board.toggle_mark(rng.below(size.cells()), rng.below(10), &mut history);
                board.write(rng.below(size.cells()), rng.below(30), &mut history);
            }
            let is_wrong =
                |&cell: &u8| ![0, solution[usize::from(cell)]].contains(&board.digit(cell));
            let wrong: Vec<u8> = cells(&board).filter(is_wrong).collect();
            let Some(step) = hint(&mut board) else { break };
            assert!(wrong.is_empty() || step.rule.is_mistake());
            assert_eq!(step.rule == Rule::WrongDigit, wrong.contains(&step.cell));
            follow(&mut board, &step);
        }
        assert_eq!(digits(&board), solution);
    }
}

/// A hard puzzle and its first step that only strikes.
fn at_a_strike() -> (Board, Step) {
    let mut board = dealt(Size::Nine, Level::Hard, 0);
    loop {
        let step = hint(&mut board).unwrap();
        if !step.rule.places() {
            return (board, step);
        }
        follow(&mut board, &step);
    }
}

#[test]
fn the_players_own_marks_change_no_hint() {
    let ((mut board, step), mut history) = (at_a_strike(), History::NEW);
    for cell in cells(&board) {
        board.toggle_mark(cell, cell % 9 + 1, &mut history);
    }
    assert_eq!(hint(&mut board), Some(step));
}

#[test]
fn removing_the_right_digit_from_a_hints_marks_is_a_mistake() {
    let ((mut board, step), mut history) = (at_a_strike(), History::NEW);
    let solution = Grid::new(Size::Nine, &digits(&board)).solutions().remove(0);
    follow(&mut board, &step);
    let right = solution[usize::from(step.cell)];
    board.toggle_mark(step.cell, step.digit, &mut history);
    board.toggle_mark(step.cell, right, &mut history);
    let mistake = hint(&mut board).unwrap();
    assert_eq!((mistake.rule, mistake.cell), (Rule::WrongMarks, step.cell));
    follow(&mut board, &mistake);
    assert!(board.marks(step.cell).is_empty());
    assert!(!hint(&mut board).unwrap().rule.is_mistake());
}
