//! Spreadsheets with more columns than the puzzles need: margins, labels or a trailing separator.
//!
//! An empty field may be a blank or padding, and one line cannot tell which. But all the lines of
//! an export have the same columns, so together they usually leave one place for the grid.

use std::collections::BTreeMap;
use std::ops::Range;

use super::line::{Item, wrong_count};
use super::{CELLS, PuzzleError, SIDE, cells, title};

/// A line of more than four fields, each empty, one cell, or plainly a label.
pub(super) struct SheetLine {
    /// 0 for an empty field, and `None` for a label.
    fields: Vec<Option<u8>>,
    /// From the first column that holds a cell to the last.
    filled: Option<Range<usize>>,
}

/// What a line is, if it has at least four fields that are each empty, one cell, or a label.
pub(super) fn classify(text: &str) -> Option<Result<Item, String>> {
    let texts = Some(cells::fields(text)).filter(|texts| texts.len() >= SIDE)?;
    if (texts.iter().map(|text| text.trim().parse())).eq((1..=CELLS).map(Ok)) {
        return Some(Ok(Item::Title));
    }
    let field = |text: &&str| match cells::single(text) {
        None if text.trim().is_empty() => Some(Some(0)),
        None => title::is_label(text).then_some(None),
        cell => Some(cell),
    };
    let fields: Vec<_> = texts.iter().map(field).collect::<Option<_>>()?;
    let is_cell = |text: &&str| cells::single(text).is_some();
    let first = texts.iter().position(is_cell);
    let filled = first
        .zip(texts.iter().rposition(is_cell))
        .map(|(first, last)| first..last + 1);
    let cells: Option<Vec<u8>> = fields.iter().copied().collect();
    match (
        texts.len(),
        cells.map(|cells| Item::of_cells(&cells)),
        first,
    ) {
        (SIDE, Some(_), None) => Some(Ok(Item::Row(None))),
        (SIDE | CELLS, Some(item), Some(_)) | (_, Some(item @ Ok(_)), Some(_)) => Some(item),
        _ if texts.len() == SIDE || text.contains('|') => None,
        _ => Some(Ok(Item::Padded(SheetLine { fields, filled }))),
    }
}

/// The one run of 4 or 16 columns that has all the cells of these lines, and none of their labels.
fn columns(lines: &[(usize, &SheetLine)]) -> Result<Range<usize>, PuzzleError> {
    let (first_line, count) = (lines[0].0, lines[0].1.fields.len());
    let filled = (lines.iter().filter_map(|(_, line)| line.filled.clone()))
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        .unwrap_or_default();
    let width = if filled.len() <= SIDE { SIDE } else { CELLS };
    let mut starts = Vec::from_iter(filled.end.saturating_sub(width)..=filled.start);
    starts.retain(|start| start + width <= count);
    if starts.is_empty() {
        return Err(PuzzleError::at(first_line, wrong_count(count)));
    }
    for (number, line) in lines {
        starts.retain(|&start| !line.fields[start..][..width].contains(&None));
        if starts.is_empty() {
            let reason = "there is text among the cells; a blank is . 0 _ - or an empty cell";
            return Err(PuzzleError::at(*number, reason));
        }
    }
    let [start] = starts[..] else {
        let reason = format!(
            "these lines have {count} columns, and it is not clear which {width} hold the puzzle; \
             remove the spare columns, or write the blanks as . or 0"
        );
        return Err(PuzzleError::at(first_line, reason));
    };
    Ok(start..start + width)
}

/// Replaces each [`Item::Padded`] that is not empty by what it holds.
pub(super) fn resolve(items: &mut [(usize, Item)]) -> Result<(), PuzzleError> {
    let mut sheets = BTreeMap::<usize, Vec<_>>::new();
    for (number, item) in items.iter() {
        if let Item::Padded(line) = item
            && line.filled.is_some()
        {
            sheets
                .entry(line.fields.len())
                .or_default()
                .push((*number, line));
        }
    }
    let mut layouts = BTreeMap::new();
    for (count, lines) in sheets {
        let has_labels = lines.iter().any(|(_, line)| line.fields.contains(&None));
        layouts.insert(count, (columns(&lines)?, has_labels));
    }
    for (number, item) in items {
        let Item::Padded(SheetLine { fields, filled }) = item else {
            continue;
        };
        let has_label = fields.contains(&None);
        // Where no row has a label, a label with nothing beside it is a title.
        let layout = layouts
            .get(&fields.len())
            .filter(|(_, has_labels)| *has_labels || !has_label);
        let cells: Option<Vec<u8>> =
            layout.and_then(|(columns, _)| fields[columns.clone()].iter().copied().collect());
        *item = match cells {
            Some(cells) if filled.is_some() => {
                Item::of_cells(&cells).map_err(|reason| PuzzleError::at(*number, reason))?
            }
            Some(cells) if cells.len() == SIDE => Item::Row(None),
            _ if has_label => Item::Title,
            _ => continue,
        };
    }
    Ok(())
}
