//! What one line of a puzzle file is, judged by itself.

use gridcade_rules::sudoku::{self, Grid, Solutions};

use super::cells::{self, is_separator};
use super::sheet::{self, SheetLine};
use super::title::{self, Verdict};
use super::{CELLS, SIDE, solo};
use crate::text::quote;

/// A line that matters. Blank lines, ruled lines and comments do not.
pub(super) enum Item {
    Whole(Grid),
    /// `None` for empty spreadsheet cells, which is also how a gap between puzzles is exported.
    Row(Option<[u8; SIDE]>),
    /// More spreadsheet cells than a row has. Other lines will show which are padding.
    Padded(SheetLine),
    Title,
    /// A title such as `12.`, if a puzzle follows.
    Number,
    /// The text of a title that could also be a mistyped row, and its [`Verdict::Doubtful`].
    Doubtful(String, usize),
}

impl Item {
    /// A row, a whole puzzle, or a puzzle beside its solution, by the number of cells.
    pub(super) fn of_cells(cells: &[u8]) -> Result<Self, String> {
        if let Some(digit) = cells.iter().find(|&&cell| usize::from(cell) > SIDE) {
            return Err(format!("{digit} cannot be a cell; the digits are 1 to 4"));
        }
        let solves = |full: &Grid, puzzle: &Grid| sudoku::solve(puzzle) == Solutions::One(*full);
        match cells.as_chunks() {
            _ if let Ok(row) = cells.try_into() => Ok(Self::Row(Some(row))),
            ([puzzle], []) => Ok(Self::Whole(*puzzle)),
            ([grid, full] | [full, grid], []) if solves(full, grid) => Ok(Self::Whole(*grid)),
            ([_, _, ..], []) => Err("only its own solution may stand beside a puzzle".into()),
            _ => Err(wrong_count(cells.len())),
        }
    }
}

pub(super) fn wrong_count(count: usize) -> String {
    format!("this line has {count} cells, but a row has {SIDE} and a whole puzzle {CELLS}")
}

pub(super) fn classify(line: &str) -> Result<Option<Item>, String> {
    if solo::is_seed(line) {
        return Err("this is a random seed of Solo; use the game ID, which has a colon".into());
    }
    let text = cells::plain(line);
    if let Some(item) = sheet::classify(&text) {
        return item.map(Some);
    }
    // Sixteen dashes are a rule, but sixteen dots can only be a puzzle.
    let is_dated = title::tokens(&text).into_iter().any(title::is_date) && !text.contains("..");
    let is_grid = !is_dated && text.contains(|c: char| c.is_numeric() || c == '.');
    let cells = match cells::cells(&text) {
        Some(cells) if cells.len() == SIDE || cells.len() == CELLS && is_grid => cells,
        _ if !text.contains(char::is_alphanumeric) => return Ok(None),
        Some(cells) if cells.len() == 2 * CELLS && is_grid => cells,
        _ => labelled_grids(&text)?,
    };
    match title::judge(&text) {
        _ if !cells.is_empty() => Item::of_cells(&cells).map(Some),
        _ if title::is_number(&text) => Ok(Some(Item::Number)),
        Verdict::Title => Ok(Some(Item::Title)),
        Verdict::Doubtful(most) => Ok(Some(Item::Doubtful(line.to_owned(), most))),
        Verdict::Mistyped => Err(mistyped(line)),
    }
}

/// The cells of the Solo IDs and runs of 16 that have a name, number or note beside them, or any
/// 16 cells after a label that ends in a colon.
fn labelled_grids(text: &str) -> Result<Vec<u8>, String> {
    let whole = |part: &str| {
        cells::cells(part).filter(|cells| cells.len() == CELLS && part.contains(char::is_numeric))
    };
    let (mut found, mut label) = (Vec::new(), String::from("label"));
    for word in text.split(is_separator) {
        let word = word.trim_end_matches(':');
        // The ID may follow a label with no space between, as in `easy:2x2:...`.
        let unlabelled = word.split_once([':', '=']).map_or(word, |(_, rest)| rest);
        let id = solo::cells(word).or_else(|| solo::cells(unlabelled));
        match id.transpose()?.or_else(|| whole(word)) {
            Some(cells) => found.extend(cells),
            None => label.extend([" ", word]),
        }
    }
    if let (true, Some((before, after))) = (found.is_empty(), text.split_once([':', '='])) {
        (found, label) = (whole(after).unwrap_or_default(), format!("label {before}"));
    }
    if title::judge(&label) == Verdict::Mistyped {
        found.clear();
    }
    Ok(found)
}

/// Why a line is not a row or a puzzle.
pub(super) fn mistyped(line: &str) -> String {
    let text = cells::plain(line);
    let tokens = title::tokens(&text);
    let fault = match tokens.iter().find(|token| cells::cells(token).is_none()) {
        _ if line.contains(char::REPLACEMENT_CHARACTER) => "this line is not UTF-8".into(),
        Some(stray) => format!(
            "{} looks like a puzzle, but {} is not a cell (1 to 4, or . 0 _ - for a blank)",
            quote(line.trim()),
            quote(stray)
        ),
        None => wrong_count(tokens.concat().len()),
    };
    fault + "; if it is a title, put # before it"
}
