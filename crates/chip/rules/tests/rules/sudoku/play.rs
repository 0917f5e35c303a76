use super::reference::house;
use super::{SIZES, cells, dealt, digits, of_every_kind};
use crate::{DIRECTIONS, check_undo, resumed, seeded};
use gridcade_rules::sudoku::{Board, History, House, Level, Size, Step};
use gridcade_rules::{Rng, Stored};

/// All that a display could show, the next hint included.
fn look(board: &Board) -> impl PartialEq + std::fmt::Debug + use<> {
    let cell = |c| {
        (
            board.digit(c),
            board.is_given(c),
            board.is_repeat(c),
            board.marks(c),
        )
    };
    let mut step = Step::NEW;
    let mut hinted = board.clone();
    let hint = hinted.hint(&mut step).then(|| {
        let argued = cells(board).filter(|_| !step.rule.is_mistake());
        (
            step.rule,
            step.cell,
            Vec::from_iter(argued.map(|c| hinted.role(c))),
        )
    });
    (
        board.size(),
        board.level(),
        cells(board).map(cell).collect::<Vec<_>>(),
        hint,
    )
}

fn play_at_random(board: &mut Board, history: &mut History, rng: &mut Rng) -> bool {
    let (cell, digit) = (rng.below(board.size().cells()), rng.below(11));
    let mut step = Step::NEW;
    match rng.below(6) {
        0 => board.write(cell, digit, history),
        1 => board.toggle_mark(cell, digit, history),
        _ => board
            .hint(&mut step)
            .then(|| board.follow(&step, history))
            .is_some(),
    }
}

#[test]
fn the_last_sixteen_moves_of_any_kind_can_be_taken_back() {
    for board in of_every_kind(4) {
        check_undo(board, History::NEW, play_at_random, Board::take_back, look);
    }
}

#[test]
fn a_game_resumes_as_it_was_and_its_repeats_are_right() {
    let (mut rng, mut history) = (seeded(0), History::NEW);
    let other_game = dealt(Size::Nine, Level::Hard, 77);
    for mut board in of_every_kind(3) {
        for _ in 0..40 {
            play_at_random(&mut board, &mut history, &mut rng);
            board.write(rng.below(board.size().cells()), rng.below(9), &mut history);
            assert_eq!(
                look(&resumed(&board, other_game.clone()).unwrap()),
                look(&board)
            );
            for cell in cells(&board) {
                let houses = [House::Box, House::Row, House::Column];
                let mut peers = houses
                    .into_iter()
                    .flat_map(|kind| house(board.size(), kind, cell));
                let repeats =
                    peers.any(|peer| peer != cell && board.digit(peer) == board.digit(cell));
                assert_eq!(board.is_repeat(cell), repeats && board.digit(cell) != 0);
            }
        }
    }
}

#[test]
fn damaged_bytes_never_panic_or_spoil_the_next_deal() {
    let (mut rng, mut history) = (seeded(0), History::NEW);
    for whole in of_every_kind(3) {
        for damage in 0..60 {
            let mut board = whole.clone();
            for _ in 0..=damage / 20 {
                board.restore_byte(rng.below(Board::BYTES), rng.below(0));
            }
            if board.resume() {
                (0..100).for_each(|_| _ = play_at_random(&mut board, &mut history, &mut rng));
            } else {
                board.deal(Size::Four, Level::Easy, &mut seeded(0));
                assert_eq!(look(&board), look(&dealt(Size::Four, Level::Easy, 0)));
            }
        }
    }
    for byte in [0, 0xFF] {
        let mut board = Board::NEW;
        (0..Board::BYTES).for_each(|index| board.restore_byte(index, byte));
        assert!(!board.resume());
    }
}

#[test]
fn givens_stay_and_a_full_grid_with_a_repeat_is_not_solved() {
    let (mut board, mut history) = (dealt(Size::Six, Level::Easy, 0), History::NEW);
    for cell in cells(&board) {
        let is_blank = !board.is_given(cell);
        assert!(!board.write(cell, 7, &mut history) && !board.toggle_mark(cell, 7, &mut history));
        assert!(is_blank || !board.toggle_mark(cell, 6, &mut history));
        assert_eq!(board.write(cell, 1, &mut history), is_blank);
    }
    assert!(!digits(&board).contains(&0) && !board.is_solved());
}

#[test]
fn a_pencil_mark_is_a_bit_and_its_move_names_its_cell() {
    let (mut board, mut history) = (Board::NEW, History::NEW);
    board.load(Size::Nine, &[]);
    assert!(board.toggle_mark(40, 2, &mut history) && board.toggle_mark(40, 9, &mut history));
    assert!(!board.marks(40).is_empty());
    assert_eq!(board.marks(40).bits(), 0b1_0000_0010);
    assert_eq!(history.pop().unwrap().cell(), 40);
}

#[test]
fn a_mark_shows_exactly_while_no_digit_rules_it_out() {
    let (mut rng, mut history) = (seeded(0), History::NEW);
    for size in SIZES {
        let mut board = Board::NEW;
        board.load(size, &[]);
        for (cell, digit) in cells(&board).flat_map(|c| (1..=size.side()).map(move |d| (c, d))) {
            assert!(board.toggle_mark(cell, digit, &mut history));
        }
        // Digits come and go, repeats included, in the first half of the grid.
        for _ in 0..100 {
            let digit = rng.below(size.side() + 1) * rng.below(2);
            board.write(rng.below(size.cells() / 2), digit, &mut history);
            for cell in size.cells() / 2..size.cells() {
                let houses =
                    [House::Box, House::Row, House::Column].map(|kind| house(size, kind, cell));
                let fits = |&digit: &u8| {
                    houses
                        .concat()
                        .iter()
                        .all(|&peer| board.digit(peer) != digit)
                };
                assert!(board.marks(cell).iter().eq((1..=size.side()).filter(fits)));
                if let Some(hidden) = (1..=size.side()).find(|digit| !fits(digit)) {
                    assert!(!board.toggle_mark(cell, hidden, &mut history));
                }
            }
        }
    }
}

#[test]
fn the_cursor_wraps_within_its_row_or_column() {
    for size in SIZES {
        let (board, side) = (dealt(size, Level::Easy, 0), size.side());
        for cell in cells(&board) {
            let moved = |down, right| (cell / side + down) % side * side + (cell + right) % side;
            let expected = [
                moved(0, side - 1),
                moved(0, 1),
                moved(side - 1, 0),
                moved(1, 0),
            ];
            assert_eq!(DIRECTIONS.map(|way| board.neighbour(cell, way)), expected);
        }
    }
}
