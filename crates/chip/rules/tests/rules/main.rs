//! The rules, tested through their public interface against plain references.

mod chance;
mod mines;
mod moves;
mod sudoku;
mod tictactoe;
mod top_five;
mod twenty48;

use gridcade_rules::{Direction, History, Rng, Stored};

const DIRECTIONS: [Direction; 4] = [
    Direction::Left,
    Direction::Right,
    Direction::Up,
    Direction::Down,
];

fn seeded(seed: u32) -> Rng {
    let mut rng = Rng::NEW;
    for byte in seed.to_le_bytes() {
        rng.stir(byte);
    }
    rng
}

/// Fails unless `counts` could come from equally likely outcomes, by a chi-squared test that fair
/// counts fail well under one time in a thousand.
#[track_caller]
fn assert_even(counts: &[u32]) {
    let mean = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
    let deviation = |&count| (f64::from(count) - mean).powi(2) / mean;
    let chi_squared: f64 = counts.iter().map(deviation).sum();
    let freedom = counts.len() as f64 - 1.0;
    let limit = freedom + 5.0 * (2.0 * freedom).sqrt() + 6.0;
    assert!(chi_squared < limit, "{chi_squared} is over {limit}");
}

/// A fingerprint of `bytes`. A recording holds only a seed and presses, so it replays only while each
/// seed and each hint give what they always have.
fn digest(bytes: impl IntoIterator<Item = u8>) -> u32 {
    let add = |digest: u32, byte: u8| digest.wrapping_mul(131).wrapping_add(byte.into());
    bytes.into_iter().fold(0, add)
}

/// `game`, stored and resumed over `other`.
fn resumed<Game: Stored>(game: &Game, mut other: Game) -> Option<Game> {
    for index in 0..Game::BYTES {
        other.restore_byte(index, game.stored_byte(index));
    }
    other.resume().then_some(other)
}

/// Plays and takes back runs of moves. Each take-back must bring back the earlier `look`, for the
/// last 16 moves, and a try that changes nothing must cost none of them.
fn check_undo<Game, Move: Copy, Look: PartialEq + std::fmt::Debug>(
    mut game: Game,
    mut history: History<Move>,
    play: impl Fn(&mut Game, &mut History<Move>, &mut Rng) -> bool,
    take_back: impl Fn(&mut Game, &Move),
    look: impl Fn(&Game) -> Look,
) {
    let (mut rng, mut earlier) = (seeded(0), Vec::new());
    for _ in 0..8 {
        for _ in 0..rng.below(60) {
            let before = look(&game);
            if play(&mut game, &mut history, &mut rng) {
                earlier.push(before);
            } else {
                assert_eq!(look(&game), before);
            }
        }
        earlier.drain(..earlier.len().saturating_sub(16));
        for _ in 0..rng.below(24) {
            assert_eq!(history.is_empty(), earlier.is_empty());
            let undone = history.pop().map(|latest| take_back(&mut game, latest));
            assert_eq!(undone.map(|()| look(&game)), earlier.pop());
        }
    }
}

#[test]
fn a_cursor_wraps_within_its_row_or_column() {
    for (columns, rows) in [(4, 4), (16, 8), (1, 2)] {
        for cell in 0..columns * rows {
            let (row, column) = (cell / columns, cell % columns);
            let expected = [
                row * columns + (column + columns - 1) % columns,
                row * columns + (column + 1) % columns,
                (row + rows - 1) % rows * columns + column,
                (row + 1) % rows * columns + column,
            ];
            assert_eq!(DIRECTIONS.map(|d| d.step(cell, columns, rows)), expected);
        }
    }
}
