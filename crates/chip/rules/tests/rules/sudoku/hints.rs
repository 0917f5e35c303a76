use super::reference::{Deduction, Grid, house};
use super::{cells, dealt, digits, of_every_kind};
use crate::{digest, resumed, seeded};
use gridcade_rules::sudoku::{Board, History, Level, Role, Rule, Size, Step};
use std::collections::BTreeSet;

fn hint(board: &mut Board) -> Option<Step> {
    let mut step = Step::NEW;
    board.hint(&mut step).then_some(step)
}

fn follow(board: &mut Board, step: &Step) {
    let mut history = History::NEW;
    board.follow(step, &mut history);
}

fn with_role(board: &Board, role: Role) -> Vec<u8> {
    cells(board)
        .filter(|&cell| board.role(cell) == role)
        .collect()
}

fn as_deduction(step: &Step, targets: &[u8], grid: &Grid) -> Deduction {
    let digits: Vec<u8> = if step.rule.places() {
        vec![step.digit]
    } else {
        step.struck().iter().collect()
    };
    let all = (targets.iter()).flat_map(|&cell| digits.iter().map(move |&digit| (cell, digit)));
    (
        step.rule,
        all.filter(|&(cell, digit)| grid.allows(cell, digit))
            .collect(),
    )
}

/// Proves a step from the cells that have a role, on a grid that is otherwise blank.
fn check_argument(step: &Step, board: &Board) {
    let (size, pattern) = (board.size(), with_role(board, Role::Pattern));
    let has_role = |cell| board.role(cell) != Role::Outside;
    let shown =
        Vec::from_iter(cells(board).map(|cell| board.digit(cell) * u8::from(has_role(cell))));
    let grid = Grid::new(size, &shown);
    let fits = |cell, digit| {
        let marks = board.marks(cell);
        let is_struck = step.rests_on_marks && !marks.is_empty() && !marks.contains(digit);
        grid.allows(cell, digit) && !(has_role(cell) && is_struck)
    };
    let own = BTreeSet::from([step.digit, step.other_digit]);
    if matches!(step.rule, Rule::NakedSingle | Rule::NakedPair) {
        assert_eq!(pattern.len(), own.len());
        for &cell in &pattern {
            assert!(
                (1..=9).filter(|&digit| fits(cell, digit)).eq(own.clone()),
                "{step:?}"
            );
        }
    } else {
        let house = house(size, step.house, pattern[0]);
        assert!(house.iter().all(|&cell| has_role(cell)));
        for &digit in &own {
            let places = house.iter().filter(|&&cell| fits(cell, digit));
            assert!(places.eq(&pattern), "{step:?}");
            assert!(
                with_role(board, Role::Blocked)
                    .iter()
                    .all(|&cell| !grid.allows(cell, digit))
            );
        }
        assert!(step.target_role() == Role::Struck || pattern.len() == own.len());
    }
    for cell in with_role(board, Role::Struck) {
        let line = house(size, step.target_house, cell);
        assert!(pattern.iter().all(|place| line.contains(place)), "{step:?}");
    }
    for cell in with_role(board, Role::Blocker) {
        let is_naked = matches!(step.rule, Rule::NakedSingle | Rule::NakedPair);
        assert_ne!(own.contains(&board.digit(cell)), is_naked, "{step:?}");
    }
}

#[test]
fn hints_alone_finish_every_puzzle_and_each_is_a_simplest_step() {
    let (mut rules, mut chosen) = (BTreeSet::new(), Vec::new());
    for mut board in of_every_kind(60) {
        let mut grid = Grid::new(board.size(), &digits(&board));
        while let Some(step) = hint(&mut board) {
            assert!(!board.is_solved());
            let targets = with_role(&board, step.target_role());
            assert!(targets.contains(&step.cell));
            let deduction = as_deduction(&step, &targets, &grid);
            assert!(grid.simplest().contains(&deduction), "{step:?}");
            check_argument(&step, &board);
            let allowed = (1..=9).filter(|&digit| grid.allows(step.cell, digit));
            assert!(board.candidates(step.cell).iter().eq(allowed));
            rules.insert(step.rule);
            chosen.extend([step.rule as u8, step.cell, step.digit]);
            grid.apply(&deduction);
            follow(&mut board, &step);
            assert_eq!(digits(&board), grid.digits);
            if !step.rule.places() {
                for cell in targets {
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
    assert_eq!(digest(chosen), 218_113_470);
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
