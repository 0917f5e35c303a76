//! From classified lines to puzzles.

use super::line::{self, Item};
use super::{Puzzle, PuzzleError, SIDE, cells, title};

/// The most empty spreadsheet rows that are looked for between puzzles.
const WIDEST_GAP: usize = 8;

/// A row's line and its cells, as in [`Item::Row`].
type Row = (usize, Option<[u8; SIDE]>);

pub(super) fn puzzles(items: Vec<(usize, Item)>) -> Result<Vec<Puzzle>, PuzzleError> {
    let (mut puzzles, mut rows) = (Vec::new(), Vec::new());
    // The lines, since the last cell, of titles that could be rows and of bare numbers.
    let (mut doubts, mut numbers) = (Vec::new(), Vec::new());
    // If a row is missing, a doubtful line just before or after the others is to blame.
    let mut before = None;
    for (line, item) in items.into_iter().chain([(0, Item::Title)]) {
        if matches!(item, Item::Whole(_) | Item::Row(Some(_))) {
            (doubts, numbers) = (Vec::new(), Vec::new());
        }
        let mut after = None;
        match &item {
            Item::Row(cells) => {
                rows.push((line, *cells));
                continue;
            }
            Item::Padded(_) => continue,
            Item::Number => numbers.push(line),
            Item::Doubtful(text, most) => {
                let is_like_a_row = title::tokens(&cells::plain(text)).len() >= SIDE;
                after = is_like_a_row.then(|| PuzzleError::at(line, line::mistyped(text)));
                // `Title,,,` is too common to count.
                let is_one_word = text
                    .trim_matches(cells::is_separator)
                    .chars()
                    .all(char::is_alphabetic);
                doubts.extend((!is_one_word).then_some((line, *most)));
            }
            Item::Whole(_) | Item::Title => {}
        }
        match cut(&rows) {
            Ok(found) => puzzles.extend(found),
            Err(error) if rows.len().is_multiple_of(SIDE) => return Err(error),
            Err(error) => return Err(after.or(before).unwrap_or(miscounted(&rows, error))),
        }
        (rows, before) = (Vec::new(), after);
        if let Item::Whole(grid) = item {
            puzzles.push(Puzzle::checked(line, grid)?);
        } else if let Some(&(first, _)) = doubts.first()
            && doubts.iter().all(|&(_, most)| doubts.len() >= most)
        {
            let reason = "this line and the next ones look like rows with text in them; remove \
                          the text, or put # before it";
            return Err(PuzzleError::at(first, reason));
        } else if numbers.len() > 1 {
            break;
        }
    }
    let reason = "this is too short for a row of 4 cells, and no puzzle follows it";
    numbers
        .first()
        .map_or(Ok(puzzles), |&line| Err(PuzzleError::at(line, reason)))
}

/// Rows count from the top, empty or not, and empty ones that are left over mean nothing. Only if
/// that fails are empty rows tried as equal gaps, and only if exactly one spacing fits. Whether the
/// puzzles can then be solved plays no part, or a faulty one might pass when shifted.
fn cut(rows: &[Row]) -> Result<Vec<Puzzle>, PuzzleError> {
    let is_filled = |row: &Row| row.1.is_some();
    let first = rows.iter().position(is_filled).unwrap_or(0);
    let end = rows.iter().rposition(is_filled).map_or(0, |last| last + 1);
    let starts = |margin, gap| Vec::from_iter((margin..end).step_by(SIDE + gap));
    let read = |starts: Vec<usize>| starts.into_iter().map(|at| puzzle(&rows[at..])).collect();
    let from_the_top: Result<_, _> = read(starts(0, 0));
    if from_the_top.is_ok() {
        return from_the_top;
    }
    let spacing = |margin, gap| {
        let fits = |&start: &usize| {
            let parts = rows[start..rows.len().min(start + SIDE + gap)].split_at_checked(SIDE);
            parts
                .is_some_and(|(grid, gap)| grid.iter().any(is_filled) && !gap.iter().any(is_filled))
        };
        Some(starts(margin, gap))
            .filter(|all| all.iter().all(fits) && all.len() * SIDE < rows.len())
    };
    let mut spacings = (first.saturating_sub(SIDE - 1)..=first)
        .flat_map(|margin| (0..=WIDEST_GAP).filter_map(move |gap| spacing(margin, gap)));
    match spacings.next() {
        Some(only) if spacings.all(|other| other == only) => read(only),
        _ => from_the_top,
    }
}

fn puzzle(rows: &[Row]) -> Result<Puzzle, PuzzleError> {
    if rows.len() < SIDE {
        return Err(PuzzleError::at(rows[0].0, "the puzzle is incomplete"));
    }
    let cell = |index: usize| rows[index / SIDE].1.unwrap_or_default()[index % SIDE];
    Puzzle::checked(rows[0].0, std::array::from_fn(cell))
}

/// A missing or spare row puts a puzzle out of step, so `error` is about a grid that nobody wrote.
fn miscounted(rows: &[Row], error: PuzzleError) -> PuzzleError {
    let PuzzleError::Line { line, .. } = error else {
        return error;
    };
    let (count, first, last) = (rows.len(), rows[0].0, rows[rows.len() - 1].0);
    let mut reason = format!(
        "the puzzle is incomplete, or has a row too many: lines {first} to {last} have {count}"
    );
    if let Some((empty, _)) = rows
        .iter()
        .find(|row| row.1.unwrap_or_default() == [0; SIDE])
    {
        reason += &format!("; four blank cells, as on line {empty}, count as a row");
    }
    PuzzleError::at(line, reason)
}
