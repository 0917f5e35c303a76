//! Spreadsheets and tables, where an empty field may be a blank or a margin.
//!
//! One line cannot tell which. But all the lines of an export have the same columns, so together
//! they usually leave one place for the grid.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cells::{self, cells, single};
use super::line::{Kind, Line};
use super::{PuzzleError, SIZES};

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Field {
    Empty,
    Label,
    Cell(u8),
}

type Sheet<'a> = Vec<(&'a mut Line, Vec<Field>)>;

/// Reads again each line whose four or more fields are each empty, one cell, or a label.
pub(super) fn resolve(lines: &mut [Line]) -> Result<(), PuzzleError> {
    let field = |text: &str| match (single(text), cells(text)) {
        (Some(cell), _) => Some(Field::Cell(cell)),
        (_, Some(cells)) => cells.is_empty().then_some(Field::Empty),
        _ => Some(Field::Label),
    };
    let mut sheets = BTreeMap::<usize, Sheet>::new();
    for line in lines {
        let texts = Vec::from_iter(cells::fields(&line.text));
        let is_header = (texts.iter().zip(1..)).all(|(text, column)| text.parse() == Ok(column));
        match Option::<Vec<_>>::from_iter(texts.iter().copied().map(field)) {
            _ if is_header && texts.len() > 9 => line.kind = Kind::Title,
            Some(it) if matches!(line.kind, Kind::Grids(_)) && it.contains(&Field::Label) => {}
            Some(it) if it.len() >= 4 => sheets.entry(it.len()).or_default().push((line, it)),
            _ => {}
        }
    }
    for sheet in sheets.into_values() {
        let Some(columns) = columns(&sheet)? else {
            continue;
        };
        let is_labelled = sheet
            .iter()
            .any(|(_, it)| has_cell(it) && it.contains(&Field::Label));
        for (line, fields) in sheet {
            let cell = |field: &Field| {
                if let Field::Cell(cell) = field {
                    *cell
                } else {
                    0
                }
            };
            let grid = &fields[columns.clone()];
            // Where no row has a label, a label with nothing beside it is a title.
            if !(if is_labelled { grid } else { &fields }).contains(&Field::Label) {
                if !has_cell(grid) {
                    line.text.clear();
                }
                line.kind = Kind::of_cells(grid.iter().map(cell).collect(), &line.text);
            }
        }
    }
    Ok(())
}

fn has_cell(fields: &[Field]) -> bool {
    fields.iter().any(|field| matches!(field, Field::Cell(_)))
}

/// The run of columns that has all the cells and the fewest labels, if any run is a grid's width.
fn columns(sheet: &Sheet) -> Result<Option<Range<usize>>, PuzzleError> {
    let rows = Vec::from_iter(sheet.iter().filter(|(_, fields)| has_cell(fields)));
    let count = sheet[0].1.len();
    let is_filled = |&column: &usize| rows.iter().any(|(_, it)| has_cell(&it[column..=column]));
    let Some((first, last)) = (0..count).find(is_filled).zip((0..count).rfind(is_filled)) else {
        return Ok(None);
    };
    let largest = rows.iter().flat_map(|(_, fields)| fields).max().copied();
    let sizes = SIZES
        .into_iter()
        .filter(|size| Some(Field::Cell(size.side())) >= largest);
    let mut widths = sizes
        .flat_map(|size| [size.side(), size.cells(), 2 * size.cells()])
        .map(usize::from);
    let Some(width) = widths.find(|width| (last + 1 - first..=count).contains(width)) else {
        // A digit is too large, or else the empty fields mean nothing.
        return Ok(matches!(count, 4 | 6 | 9 | 16 | 36 | 81).then_some(0..count));
    };
    let labels = |start: usize| {
        rows.iter()
            .filter(|(_, it)| it[start..][..width].contains(&Field::Label))
            .count()
    };
    let mut starts = Vec::from_iter((last + 1).saturating_sub(width)..=first.min(count - width));
    let fewest = starts.iter().map(|&start| labels(start)).min();
    starts.retain(|&start| Some(labels(start)) == fewest && labels(start) < rows.len());
    match starts[..] {
        [] => Ok(None),
        [start] => Ok(Some(start..start + width)),
        // A table has a bar at each end.
        _ if count == width + 2 && rows[0].0.text.contains('|') => Ok(Some(1..count - 1)),
        _ => {
            let reason = format!(
                "these lines have {count} columns, and it is not clear which {width} hold the \
                 puzzle; remove the spare columns, or write the blanks as . or 0"
            );
            Err(PuzzleError::Line(rows[0].0.number, reason))
        }
    }
}
