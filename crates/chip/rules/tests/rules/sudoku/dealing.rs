use super::{LEVELS, SIZES, cells, dealt, digits, kinds, of_every_kind, reference::Grid};
use crate::{assert_even, digest, seeded};
use gridcade_rules::sudoku::{Board, Level, Size};
use std::collections::HashSet;

#[test]
fn every_puzzle_has_one_solution_and_needs_just_its_level() {
    for board in of_every_kind(100) {
        let givens = digits(&board);
        let grid = Grid::new(board.size(), &givens);
        assert_eq!(grid.solutions().len(), 1, "{givens:?}");
        let blanks = givens.iter().filter(|&&digit| digit == 0).count();
        let (level, grade) = (board.level(), grid.grade().expect("it needs a guess"));
        let is_of_level = match board.size() {
            Size::Four => blanks == [6, 9, 12][level as usize] && grade == Level::Easy,
            Size::Six => {
                let grades = level.min(Level::Medium)..=level;
                blanks == [21, 24, 27][level as usize] && grades.contains(&grade)
            }
            Size::Nine => grade == level,
        };
        assert!(is_of_level, "{level:?} {givens:?}");
        for cell in cells(&board) {
            assert_eq!(board.is_given(cell), board.digit(cell) != 0);
            assert!(board.marks(cell).is_empty() && !board.is_repeat(cell));
        }
    }
}

#[test]
fn a_seed_deals_one_puzzle_whatever_happens_between_slices_or_came_before() {
    let mut board = dealt(Size::Nine, Level::Hard, 99);
    for (seed, level) in (0..).zip(LEVELS) {
        for size in SIZES {
            board.start_deal(Size::Nine, Level::Hard, &mut seeded(7));
            assert!(!board.deal_slice());
            let mut rng = seeded(seed);
            board.start_deal(size, level, &mut rng);
            while !board.deal_slice() {
                rng.stir(board.grids_tried());
            }
            assert!(board.deal_slice(), "a slice too many does nothing");
            assert_eq!(digits(&board), digits(&dealt(size, level, seed)));
        }
    }
}

/// A handheld deals so many slices at each tick, so their number is how long the player waits.
#[test]
fn each_seed_deals_the_puzzle_that_it_always_has_in_as_many_slices() {
    let (mut board, mut puzzles, mut slices, mut grids) = (Board::NEW, Vec::new(), 0, 0);
    for (size, level) in kinds() {
        for seed in 0..40 {
            board.start_deal(size, level, &mut seeded(seed));
            while !board.deal_slice() {
                slices += 1;
            }
            grids += u32::from(board.grids_tried());
            puzzles.extend(digits(&board));
        }
    }
    assert_eq!(
        (digest(puzzles), slices, grids),
        (3_858_629_553, 270_536, 1012)
    );
}

#[test]
fn deals_in_a_row_differ_and_favour_no_digit_or_cell() {
    for level in LEVELS {
        let (mut board, mut rng, mut seen) = (Board::NEW, seeded(1), HashSet::new());
        let (mut by_digit, mut by_cell) = ([0; 9], [0; 81]);
        for _ in 0..300 {
            board.deal(Size::Nine, level, &mut rng);
            assert!(seen.insert(digits(&board)));
            for cell in cells(&board).filter(|&cell| board.is_given(cell)) {
                by_digit[usize::from(board.digit(cell) - 1)] += 1;
                by_cell[usize::from(cell)] += 1;
            }
        }
        assert_even(&by_digit);
        assert_even(&by_cell);
    }
}

#[test]
fn a_hurried_deal_is_as_hard_and_ends_at_its_sixth_try() {
    let (mut board, mut rng, mut late) = (Board::NEW, seeded(1), Vec::new());
    for _ in 0..600 {
        board.start_deal(Size::Nine, Level::Hard, &mut rng);
        board.hurry_deal();
        while !board.deal_slice() {}
        assert!(board.grids_tried() <= 5);
        if board.grids_tried() == 5 {
            let grid = Grid::new(Size::Nine, &digits(&board));
            assert_eq!(
                (grid.solutions().len(), grid.grade()),
                (1, Some(Level::Hard))
            );
            late.push(digits(&board));
        }
    }
    let distinct = HashSet::<_>::from_iter(&late).len();
    assert!(
        (15..45).contains(&late.len()) && distinct + 3 >= late.len(),
        "{distinct} of {}",
        late.len()
    );
}

#[test]
fn loading_grades_a_puzzle_as_the_definitions_do() {
    let (mut rng, mut grades) = (seeded(0), HashSet::new());
    for mut board in of_every_kind(30) {
        let (size, mut givens) = (board.size(), digits(&board));
        givens[usize::from(rng.below(size.cells()))] = 0;
        let grade = board.load(size, &givens);
        assert_eq!(grade, Grid::new(size, &givens).grade(), "{givens:?}");
        grades.insert(grade.map(|level| level as u8));
    }
    assert_eq!(grades.len(), 4);
}

#[test]
fn givens_that_repeat_get_no_grade() {
    let (mut board, mut givens) = (Board::NEW, [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]);
    assert_eq!(board.load(Size::Four, &givens), Some(Level::Easy));
    givens[15] = 2;
    assert_eq!(board.load(Size::Four, &givens), None);
}
