//! From lines to puzzles.

use std::mem::take;

use super::cells::{cells, fields, pieces};
use super::line::{Kind, Line, has_ink};
use super::title::LIKE_A_ROW;
use super::{Puzzle, PuzzleError, size_of_grid};

/// The most empty spreadsheet rows that are looked for between puzzles.
const WIDEST_GAP: usize = 8;
/// More doubtful lines than this, with no cells among them, are taken for the rows of a puzzle.
const MOST_DOUBTS: usize = 2;

type Row<'a> = (&'a Line, &'a [u8]);

pub(super) fn join(mut lines: Vec<Line>) -> Result<Vec<Puzzle>, PuzzleError> {
    lines.retain(|line| !matches!(line.kind, Kind::Nothing));
    let (mut puzzles, mut rows, mut doubts) = (Vec::new(), Vec::new(), Vec::new());
    let mut before: Option<&Line> = None;
    for line in &lines {
        if let Kind::Cells(cells) = &line.kind {
            rows.push((line, &cells[..]));
            continue;
        }
        if !rows.is_empty() || matches!(line.kind, Kind::Grids(_)) {
            doubts.clear();
        }
        let is_number = |line: &Line| matches!(line.kind, Kind::Number);
        if let Some(first) = before.filter(|it| is_number(it) && is_number(line) && rows.is_empty())
        {
            return Err(refusal(
                first,
                "this is too short for a row; a blank is . or 0",
            ));
        }
        puzzles.extend(join_rows(take(&mut rows), [Some(line), before])?);
        before = Some(line);
        match &line.kind {
            Kind::Grids(all) => puzzles.extend(all.iter().flat_map(|it| puzzle(line, it.clone()))),
            Kind::Doubtful(mistake) => doubts.push(refusal(line, mistake)),
            Kind::Refused(reason) => return Err(refusal(line, reason)),
            _ => {}
        }
        if doubts.len() > MOST_DOUBTS {
            return Err(doubts.remove(0));
        }
    }
    puzzles.extend(join_rows(rows, [before, None])?);
    if puzzles.is_empty() {
        return Err(doubts.pop().unwrap_or(PuzzleError::Empty));
    }
    Ok(puzzles)
}

/// The puzzle of a file that has nothing else, wherever its lines happen to end.
pub(super) fn unwrapped(lines: &[Line]) -> Option<Puzzle> {
    let is_ruled = |text: &str| text.trim().len() > 9 && !has_ink(text);
    let texts = lines.iter().map(|line| &line.text);
    let text = String::from_iter(texts.filter(|text| !is_ruled(text)).cloned());
    puzzle(lines.first()?, cells(&text)?)
}

fn refusal(line: &Line, reason: &str) -> PuzzleError {
    PuzzleError::Line(line.number, reason.into())
}

/// The mistake of a line that is next to rows of which one is missing.
fn blame(line: &Line) -> Option<PuzzleError> {
    let count = pieces(&line.text).count().max(fields(&line.text).count());
    match &line.kind {
        Kind::Doubtful(mistake) if count >= LIKE_A_ROW => Some(refusal(line, mistake)),
        Kind::Refused(reason) => Some(refusal(line, reason)),
        _ => None,
    }
}

fn puzzle(first: &Line, grid: Vec<u8>) -> Option<Puzzle> {
    let (line, size) = (first.number, size_of_grid(grid.len())?);
    Some(Puzzle { line, size, grid })
}

fn has_digit((line, _): &Row) -> bool {
    line.text.contains(char::is_numeric)
}

fn has_dash((line, _): &Row) -> bool {
    line.text.contains(['-', '_'])
}

/// A ruled line, unless blanks are written so.
fn is_dashes(row: &Row) -> bool {
    !has_digit(row) && has_dash(row)
}

/// Lines of cells that no text parts, and the lines next to them.
fn join_rows(all: Vec<Row>, beside: [Option<&Line>; 2]) -> Result<Vec<Puzzle>, PuzzleError> {
    let is_row = |row: &&Row| !is_dashes(row) && !is_gap(row);
    let is_used = |&width: &usize| all.iter().filter(is_row).any(|row| row.1.len() == width);
    let widths = Vec::from_iter([4, 6, 9].into_iter().filter(is_used));
    let mut rows = Vec::new();
    for row @ (line, cells) in all.iter().copied() {
        if widths.contains(&cells.len()) {
            rows.push(row);
        } else if has_digit(&row) {
            let reason = format!(
                "this line has {} cells, but a row has 4, 6 or 9, and a whole puzzle 16, 36 or \
                 81; if it is a title, put # before it",
                cells.len()
            );
            return Err(refusal(line, &reason));
        }
    }
    let mut puzzles = Vec::new();
    for block in rows.chunk_by(|a, b| a.1.len() == b.1.len()) {
        let blamed = || beside.into_iter().flatten().find_map(blame);
        puzzles.extend(cut(block).map_err(|error| blamed().unwrap_or(error))?);
    }
    Ok(puzzles)
}

/// Empty spreadsheet cells are a row of blanks, but also how a gap between puzzles is exported.
fn is_gap((line, _): &Row) -> bool {
    line.text.is_empty()
}

/// Empty rows are gaps if exactly one even spacing fits, and else rows count from the top. Whether
/// the puzzles can then be solved plays no part, or a faulty one might pass when shifted.
fn cut(block: &[Row]) -> Result<Vec<Puzzle>, PuzzleError> {
    let (side, mut rows) = (block[0].1.len(), block.to_vec());
    let uses_dashes = rows.iter().any(|row| has_digit(row) && has_dash(row));
    let count = rows.iter().filter(|row| !is_dashes(row)).count();
    if !uses_dashes && (count.is_multiple_of(side) || rows.iter().any(is_gap)) {
        rows.retain(|row| !is_dashes(row));
    }
    let is_filled = |row: &Row| !is_gap(row);
    let first = rows.iter().position(is_filled).unwrap_or(0);
    let end = rows.iter().rposition(is_filled).map_or(0, |last| last + 1);
    let starts = |margin, gap| Vec::from_iter((margin..end).step_by(side + gap));
    let spacing = |margin, gap| {
        let fits = |&start: &usize| {
            let parts = rows[start..rows.len().min(start + side + gap)].split_at_checked(side);
            parts.is_some_and(|(grid, gap)| !grid.iter().all(is_gap) && gap.iter().all(is_gap))
        };
        Some(starts(margin, gap))
            .filter(|all| all.iter().all(fits) && all.len() * side < rows.len())
    };
    let mut spacings = (first.saturating_sub(side - 1)..=first)
        .flat_map(|margin| (0..=WIDEST_GAP).filter_map(move |gap| spacing(margin, gap)));
    let starts = match spacings.next() {
        Some(only) if spacings.all(|other| other == only) => only,
        _ => starts(0, 0),
    };
    let cells = Vec::from_iter(rows.iter().map(|row| row.1));
    let read = |start: usize| puzzle(rows[start].0, cells.get(start..start + side)?.concat());
    Option::from_iter(starts.iter().copied().map(read)).ok_or_else(|| {
        // A missing or spare row puts every puzzle from there on out of step.
        let is_sound = |&start: &usize| read(start).is_some_and(|it| it.check().is_ok());
        miscounted(&rows[starts.into_iter().find(|it| !is_sound(it)).unwrap_or(0)..])
    })
}

fn miscounted(rows: &[Row]) -> PuzzleError {
    let (count, first, last) = (rows.len(), rows[0].0.number, rows[rows.len() - 1].0.number);
    let mut reason = format!(
        "the puzzle is incomplete, or has a row too many: lines {first} to {last} have {count}, \
         of {} cells each",
        rows[0].1.len()
    );
    if let Some((empty, _)) = rows.iter().find(|row| !has_digit(row)) {
        reason += &format!("; blank cells, as on line {}, count as a row", empty.number);
    }
    PuzzleError::Line(first, reason)
}
