//! Telling a title from cells that were mistyped.
//!
//! Taking a title for cells costs its owner a `#`. Taking cells for a title loses a puzzle without
//! a word. So everything but a word counts as cells, and so does a word that comes twice, like `NA`.

use std::collections::HashMap;

use super::cells::{self, cells, fields, is_date, pieces};
use super::line::Kind;
use crate::text::quote;

/// Three quarters of the smallest puzzle.
pub(super) const LIKE_A_PUZZLE: usize = 12;
pub(super) const LIKE_A_ROW: usize = 4;

pub(super) fn judge(typed: &str, text: &str) -> Kind {
    // In a sheet an empty field is a cell, but not after a title, as in `Puzzle 1,,,`.
    let is_sheet =
        fields(text).any(|it| cells::single(it).is_some()) || fields(text).next() == Some("");
    let all = fields(text).flat_map(|it| pieces(if is_sheet && it.is_empty() { "-" } else { it }));
    let pieces = Vec::from_iter(all.filter(|piece| !is_ornament(piece)));
    let mut words = HashMap::new();
    for &word in pieces.iter().filter(|piece| is_word(piece)) {
        *words.entry(word).or_insert(0) += 1;
    }
    // The most cells in a run that has one word in it at most.
    let width = |piece: &&str| words.get(piece).map_or(piece.chars().count(), |_| 1);
    let runs = pieces.split(|piece| words.get(piece) == Some(&1));
    let runs: Vec<usize> = runs.map(|run| run.iter().map(width).sum()).collect();
    let most = (runs.array_windows().map(|[a, b]| a + 1 + b)).fold(runs[0], usize::max);
    let is_long = most >= LIKE_A_PUZZLE && count(text, |c| matches!(c, '1'..='9')) >= 3;
    let fault = match pieces.iter().find(|piece| cells(piece).is_none()) {
        _ if typed.contains(char::REPLACEMENT_CHARACTER) => "it is not UTF-8".into(),
        Some(stray) => format!("{} is not a cell (a digit, or . 0 _ - x)", quote(stray)),
        None => "it is not a whole one".into(),
    };
    let typed = quote(typed.trim());
    let mistake =
        format!("{typed} looks like a puzzle, but {fault}; if it is a title, put # before it");
    // A word and three cells are a row only if they stand apart or together, unlike `Page 123`.
    let is_like_a_row = most > LIKE_A_ROW
        || most == LIKE_A_ROW && pieces.len() >= LIKE_A_ROW
        || pieces
            .iter()
            .any(|piece| is_word(piece) && cells_in(piece) >= 3 && !is_date(piece));
    if is_long || pieces.iter().any(|piece| is_broken_puzzle(piece)) {
        return Kind::Refused(mistake);
    }
    match words.len() {
        0 if most >= LIKE_A_ROW => Kind::Refused(mistake),
        1 | 2 if is_like_a_row => Kind::Doubtful(mistake),
        _ => Kind::Title,
    }
}

/// A puzzle that was cut short, a Solo ID without its size, or a spreadsheet's `1.03002E+15`.
fn is_broken_puzzle(piece: &str) -> bool {
    let is_odd = piece.contains("..") || piece.contains(char::is_alphabetic);
    let least = if is_odd { 8 } else { LIKE_A_PUZZLE };
    piece.len() >= least && count(piece, char::is_numeric) >= 2 && !is_word(piece)
}

/// Such as `*****`.
fn is_ornament(piece: &str) -> bool {
    let is_run = |first: char| !first.is_alphanumeric() && piece.trim_matches(first).is_empty();
    piece.len() > LIKE_A_ROW && piece.starts_with(is_run)
}

fn count(text: &str, wanted: fn(char) -> bool) -> usize {
    text.matches(wanted).count()
}

fn cells_in(piece: &str) -> usize {
    count(piece, |c| c.is_numeric() || "._-".contains(c))
}

/// Whether `piece` is such as `easy`, `r1c1`, `set-2026` or a date.
fn is_word(piece: &str) -> bool {
    let letters: String = piece.matches(char::is_alphabetic).collect();
    // People type x, o and l for cells. In `1b3b` and `nana3na`, one blank comes over and over.
    let mut periods = letters.char_indices().skip(1).take(8);
    let repeats = periods.any(|(at, _)| letters.trim_start_matches(&letters[..at]).is_empty());
    let are_blanks = letters.chars().all(|c| "xol".contains(c)) || repeats && cells_in(piece) > 0;
    let is_spelt = (piece.split(|c: char| !c.is_alphabetic())).any(|run| run.chars().count() >= 3);
    !are_blanks && cells_in(piece) < if is_spelt { 8 } else { 3 } || is_date(piece)
}
