//! The characters that puzzles are written with.

use super::{CELLS, SIDE};

/// The value of one cell, with 0 for a blank. Digits over 4 get through, for a better error later.
pub(super) fn cell(character: char) -> Option<u8> {
    match character {
        '.' | '_' | '-' => Some(0),
        _ => character.to_digit(10).map(|digit| digit as u8),
    }
}

/// The cells in `text`, if it holds nothing but cells and separators.
pub(super) fn cells(text: &str) -> Option<Vec<u8>> {
    text.chars()
        .filter(|&c| !is_separator(c))
        .map(cell)
        .collect()
}

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '|' | '/')
}

/// A line in lower case, without its comment, quotes and brackets, and with autocorrection undone.
pub(super) fn plain(line: &str) -> String {
    // No comment starts in a link to a game of Solo, or in a spreadsheet's error such as `#REF!`.
    let mut line = line
        .to_lowercase()
        .replace(".html#", " ")
        .replace("=\"", "");
    for error in [
        "#n/a", "#div/0!", "#name?", "#null!", "#num!", "#ref!", "#value!",
    ] {
        line = line.replace(error, &error[1..]);
    }
    let mut text = String::with_capacity(line.len());
    for character in without_comment(&line).chars() {
        match character {
            '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '[' | ']' | '{' | '}' | '(' => {}
            '\u{200B}' | '\u{2060}' | '\u{FEFF}' => {}
            ')' => text.push(':'),
            '│' | '┃' | '║' | '┆' | '┊' | '¦' => text.push('|'),
            '–' | '−' | '‐' | '‑' => text.push('-'),
            // A byte that is not UTF-8 is most likely a letter in a title.
            char::REPLACEMENT_CHARACTER => text.push('é'),
            '·' => text.push('.'),
            '…' => text.push_str("..."),
            _ => text.push(character),
        }
    }
    text
}

fn without_comment(line: &str) -> &str {
    let line = line.split('#').next().unwrap_or_default();
    // Slashes also part the rows of a puzzle and stand in links, but not after a space.
    let starts_word = |&(at, _): &(usize, &str)| at == 0 || line[..at].ends_with([' ', '\t']);
    let comment = line.match_indices("//").find(starts_word);
    comment.map_or(line, |(at, _)| &line[..at])
}

/// Splits a line as a spreadsheet would. Tabs count only where nothing else does, as they may
/// merely align the columns.
pub(super) fn fields(text: &str) -> Vec<&str> {
    const VISIBLE: [char; 3] = [',', ';', '|'];
    let fields: Vec<&str> = if text.contains(VISIBLE) {
        text.split(VISIBLE).collect()
    } else {
        text.split('\t').collect()
    };
    let is_framed = text.trim().starts_with('|') && text.trim().ends_with('|');
    match &fields[..] {
        // In `| 1   |   2 |` the spaces are blanks, so those are not four fields.
        [_, inner @ .., _]
            if is_framed
                && (matches!(inner.len(), SIDE | CELLS)
                    || inner.iter().any(|field| field.len() > SIDE)) =>
        {
            inner.to_vec()
        }
        _ => fields,
    }
}

/// The one cell in a field that is not empty. Data frames write `3.0` in a column that has gaps.
pub(super) fn single(field: &str) -> Option<u8> {
    match *field.trim().as_bytes() {
        [only] | [only @ b'0'..=b'9', b'.', b'0'] => cell(only.into()),
        _ => None,
    }
}
