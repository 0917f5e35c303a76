//! Telling a title from cells that were mistyped.
//!
//! Taking a title for cells costs its owner a `#`. Taking cells for a title loses a puzzle without
//! a word. So everything but a word counts as cells, and even a word may be how someone writes a
//! blank: `NA`, `null`. A line is judged by the longest run of cells that it could be.

use std::collections::HashMap;

use super::cells::{self, is_separator};
use super::{SIDE, solo};

/// What a line that cannot be read as cells looks like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Title,
    /// A title such as `Puzzle 0001`, or else a row. The lines around it will tell.
    /// This many such lines with no puzzle among them are taken for the rows of one.
    Doubtful(usize),
    /// Meant as a row or a puzzle.
    Mistyped,
}

const EMPTY_FIELD: &str = "_";

fn count(text: &str, wanted: impl Fn(char) -> bool) -> usize {
    text.chars().filter(|&c| wanted(c)).count()
}

fn givens(text: &str) -> usize {
    count(text, |c| c.is_numeric() && c != '0')
}

fn blanks(text: &str) -> usize {
    count(text, |c| matches!(c, '.' | '_' | '-'))
}

/// Judges a line, given as [`cells::plain`] leaves it.
pub(super) fn judge(text: &str) -> Verdict {
    let tokens = tokens(text);
    let mut words = HashMap::new();
    for &token in tokens.iter().filter(|token| is_word(token)) {
        *words.entry(token).or_insert(0) += 1;
    }
    // A word that comes again counts as a blank. Any other ends the run, or is its one bad cell.
    let width = |token: &&str| words.get(token).map_or(token.chars().count(), |_| 1);
    let runs = tokens.split(|token| words.get(token) == Some(&1));
    let runs: Vec<usize> = runs.map(|run| run.iter().map(width).sum()).collect();
    let longest = runs.iter().copied().max().unwrap_or(0);
    let bridged = runs
        .windows(2)
        .map(|pair| pair[0] + 1 + pair[1])
        .fold(longest, usize::max);

    let is_puzzle = bridged >= 12 && givens(text) >= 3;
    let is_cell = |token: &&str| words.contains_key(token) || cells::single(token).is_some();
    // A row may have its number in front.
    let is_spelt_out = bridged >= SIDE
        && words.len() <= 2
        && tokens
            .iter()
            .skip(usize::from(tokens.len() > SIDE))
            .all(is_cell);
    // `NA 1 3 NA` is a row, but `Puzzle,1,,` and `Puzzles 1 - 4` need not be.
    let is_row = is_spelt_out
        && (tokens.len(), words.len()) == (SIDE, 1)
        && !tokens.contains(&"-")
        && tokens.iter().filter(|&&token| token == EMPTY_FIELD).count() < 2;
    let mut wordless = tokens.split(|token| words.contains_key(token));
    let has_cells = text.contains(char::is_numeric) || blanks(&tokens.concat()) > 0;
    if is_puzzle
        || is_row
        || (words.is_empty() && has_cells)
        || tokens.iter().any(|token| is_garbled_puzzle(token))
    {
        Verdict::Mistyped
    } else if wordless.any(|run| run.concat().chars().count() >= SIDE) {
        Verdict::Doubtful(SIDE - 1)
    } else if longest >= SIDE || is_spelt_out {
        Verdict::Doubtful(SIDE)
    } else {
        Verdict::Title
    }
}

/// Whether a field of a spreadsheet is plainly text.
pub(super) fn is_label(field: &str) -> bool {
    tokens(field).into_iter().any(is_word) && judge(field) == Verdict::Title
}

/// Whether the line is only a short number, such as `12.` or `(3)`.
pub(super) fn is_number(text: &str) -> bool {
    let number = text.trim_matches(|c| is_separator(c) || c == ':');
    let digits = number.strip_suffix('.').unwrap_or(number);
    digits.len() <= 2 && digits.parse::<u8>().is_ok()
}

/// The pieces of a line, without ornaments such as `*****`. In a sheet, an empty field is a blank.
pub(super) fn tokens(text: &str) -> Vec<&str> {
    let mut fields = cells::fields(text);
    // Not so in `Puzzle 1,,,`, which is how every title of a sheet is exported.
    let has_cell =
        text.starts_with([',', ';']) || fields.iter().any(|field| cells::single(field).is_some());
    if fields.len() >= SIDE - 1
        && (has_cell || text.contains(':') || !text.contains(char::is_numeric))
    {
        let empty = fields.iter_mut().filter(|field| field.trim().is_empty());
        empty.for_each(|field| *field = EMPTY_FIELD);
    }
    let is_ornament = |token: &str| {
        let is_run = |first: char| !first.is_alphanumeric() && token.trim_matches(first).is_empty();
        token.chars().count() > SIDE && token.starts_with(is_run)
    };
    let parts_tokens = |c| c != '/' && is_separator(c) || matches!(c, ':' | '=');
    (fields.into_iter())
        .flat_map(|field| field.split(parts_tokens))
        .filter(|token| !token.is_empty() && !is_ornament(token))
        .collect()
}

/// Whether `token` is such as `easy`, `r1c1`, `2nd`, `set-2026`, `4x4` or a date.
fn is_word(token: &str) -> bool {
    let letters: String = token.matches(char::is_alphabetic).collect();
    let (digits, blanks) = (count(token, char::is_numeric), blanks(token));
    let length = letters.chars().count();
    let is_name =
        digits <= 2 && length > blanks && (length > 1 || token.starts_with(char::is_alphabetic));
    let mut runs = token.split(|c: char| !c.is_alphabetic());
    let is_enclosed = token.starts_with(char::is_numeric) && token.ends_with(char::is_numeric);
    let is_numbered =
        !is_enclosed && digits + blanks < 8 && runs.any(|run| run.chars().count() >= 3);
    // People type x, o and l for cells. In `1b3b` and `nana3na`, one blank comes over and over.
    let mut periods = letters.char_indices().skip(1).take(8);
    let repeats = periods.any(|(at, _)| letters.trim_start_matches(&letters[..at]).is_empty());
    let are_blanks = letters.chars().all(|c| "xol".contains(c)) || (digits > 0 && repeats);
    (!are_blanks && (is_name || is_numbered))
        || (token.len() == 3 && solo::is_size(token))
        || is_date(token)
}

/// Three numbers of which the first or last is a year, perhaps with the hour after a `t`.
pub(super) fn is_date(token: &str) -> bool {
    let date = token.split('t').next().unwrap_or_default();
    let is_day = |part: &str| part.len() <= 2 && matches!(part.parse(), Ok(1..=31u8));
    let is_year = |part: &str| part.len() == 4 && matches!(part.parse(), Ok(1900..2100u16));
    match date.split(['-', '.', '/']).collect::<Vec<_>>()[..] {
        [year, a, b] | [a, b, year] if is_year(year) => is_day(a) && is_day(b),
        _ => false,
    }
}

/// A puzzle that was cut short, a Solo ID without its size, or a spreadsheet's `1.03E+15`.
fn is_garbled_puzzle(token: &str) -> bool {
    let givens = givens(token);
    !is_word(token)
        && ((givens >= 2 && blanks(token) >= 3)
            || (givens >= 3 && count(token, char::is_alphabetic) >= 3)
            || (givens > 0 && token.contains("e+1")))
}
