//! The characters that puzzles are written with.

/// The value of one cell, with 0 for a blank. A digit that is too large is found later.
fn cell(character: char) -> Option<u8> {
    match character {
        '.' | '_' | '-' | 'x' => Some(0),
        _ => character.to_digit(10).map(|digit| digit as u8),
    }
}

/// The cells in `text`, if it holds nothing but cells and separators.
pub(super) fn cells(text: &str) -> Option<Vec<u8>> {
    let cells = text.chars().filter(|&c| !is_separator(c)).map(cell);
    cells
        .collect::<Option<_>>()
        .filter(|_| !pieces(text).any(is_date))
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '|' | '!' | '/')
}

/// The words of a line, and its runs of cells. A slash does not part them, as it stands in dates.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(|c| c != '/' && is_separator(c) || matches!(c, ':' | '='));
    pieces.filter(|piece| !piece.is_empty())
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
    // Nor in `Puzzle #2:`, where it follows a word, or in `#2:`.
    if let Some((before, after)) = line.split_once('#')
        && (after.starts_with(char::is_numeric) && !before.contains(char::is_numeric))
        && (cells(before).is_none() || after.trim_start_matches(char::is_numeric).starts_with(':'))
    {
        line = format!("{before}{after}");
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
pub(super) fn fields(text: &str) -> impl Iterator<Item = &str> {
    let is_visible = |c| matches!(c, ',' | ';' | '|');
    let has_visible = text.contains(is_visible);
    let parts_fields = move |c| is_visible(c) || c == '\t' && !has_visible;
    // In `| 1   |   2 |` the spaces are blanks, so those are not four fields.
    let inner = text
        .trim()
        .strip_prefix('|')
        .and_then(|it| it.strip_suffix('|'));
    let inner = inner.filter(|inner| inner.split('|').any(|field| field.len() > 4));
    inner.unwrap_or(text).split(parts_fields).map(str::trim)
}

/// The one cell in a field. Data frames write `3.0` in a column that has gaps.
pub(super) fn single(field: &str) -> Option<u8> {
    match *field.as_bytes() {
        [only] | [only @ b'0'..=b'9', b'.', b'0'] => cell(only.into()),
        _ => None,
    }
}

/// Three numbers of which the first or last is a year, perhaps with the hour after a `t`.
pub(super) fn is_date(piece: &str) -> bool {
    let date = piece.split('t').next().unwrap_or_default();
    let is_day = |part: &str| part.len() <= 2 && matches!(part.parse(), Ok(1..=31u8));
    let is_year = |part: &str| part.len() == 4 && matches!(part.parse(), Ok(1900..2100u16));
    match date.split(['-', '.', '/']).collect::<Vec<_>>()[..] {
        // `1984.3.25` is a row.
        _ if date.len() == 9 && !date.contains('0') => false,
        [year, a, b] | [a, b, year] if is_year(year) => is_day(a) && is_day(b),
        _ => false,
    }
}
