//! Playing `tictactoe`. Cells are numbered in reading order.

use gridcade_circuit::Bench;

/// The eight lines.
#[rustfmt::skip]
pub const LINES: [[usize; 3]; 8] = [
    [0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6],
];

/// A bot's move has appeared by then, and the LEDs have been watched long enough to read them.
const WATCH_MS: u64 = 950;
const MOST_GAMES: usize = 20;

/// Watches the LEDs, and gives nine letters: `R` and `G` steady, `r` and `g` blinking, `.` dark.
pub fn look(bench: &mut Bench) -> String {
    bench.wait(WATCH_MS);
    bench.cells().concat()
}

/// Whether a [`look`] shows the end of a game: in play only the cursor blinks.
pub fn is_over(board: &str) -> bool {
    board.matches(['r', 'g']).count() >= 3
}

/// Chooses the mode of this button, and starts. Gives the first [`look`].
pub fn start(bench: &mut Bench, mode: &str) -> String {
    bench.tap(mode);
    bench.tap("centre");
    look(bench)
}

/// Marks a free cell of `board`, which is the latest [`look`], and gives the next.
pub fn mark(bench: &mut Bench, board: &str, cell: usize) -> String {
    let cursor = board.find(['r', 'g']).expect("no cursor blinks");
    let free = (0..9).map(|step| (cursor + step) % 9);
    let steps = free
        .filter(|&free| !board.as_bytes()[free].is_ascii_uppercase())
        .position(|free| free == cell);
    bench.tap(&"right ".repeat(steps.expect("the cell is taken")));
    bench.tap("centre");
    look(bench)
}

/// Beats the bot that follows rules of thumb, in as many games as that takes.
pub fn win(bench: &mut Bench) {
    for _ in 0..MOST_GAMES {
        let end = play(bench, "down", Aim::Win);
        if end.contains('r') && !end.contains('g') {
            return;
        }
        bench.tap("centre");
    }
    panic!("the bot was not beaten in {MOST_GAMES} games");
}

/// Loses to the perfect bot.
pub fn lose(bench: &mut Bench) {
    let end = play(bench, "right", Aim::Lose);
    assert!(end.contains('g') && !end.contains('r'), "{end} is no loss");
}

/// What red plays for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Red makes a best move.
    Win,
    /// Red makes a worst move.
    Lose,
}

/// Plays one game as red against the bot of this button. Gives the last [`look`].
pub fn play(bench: &mut Bench, mode: &str, aim: Aim) -> String {
    let mut board = start(bench, mode);
    while !is_over(&board) {
        let mut marks = board.replace('r', ".").into_bytes();
        let free: Vec<_> = (0..9).filter(|&cell| marks[cell] == b'.').collect();
        let sign = if aim == Aim::Win { 1 } else { -1 };
        // Of equal moves the last is taken: a corner, and then the opposite one, sets up a fork.
        let rank = |&cell: &usize| (sign * outcome(&mut marks, cell, b'R'), cell % 8 == 0);
        let cell = free.into_iter().max_by_key(rank).expect("a cell is free");
        board = mark(bench, &board, cell);
    }
    board
}

/// What marking `cell` brings `mover` under best play: 1 a win, 0 a draw, -1 a loss.
fn outcome(marks: &mut [u8], cell: usize, mover: u8) -> i8 {
    marks[cell] = mover;
    let other = if mover == b'R' { b'G' } else { b'R' };
    let is_full = |line: &[usize; 3]| line.iter().all(|&cell| marks[cell] == mover);
    let result = if LINES.iter().any(is_full) {
        1
    } else {
        let free: Vec<_> = (0..9).filter(|&reply| marks[reply] == b'.').collect();
        let replies = free.into_iter().map(|reply| outcome(marks, reply, other));
        -replies.max().unwrap_or(0)
    };
    marks[cell] = b'.';
    result
}
