//! Game IDs of Simon Tatham's Solo, such as `2x2:a1d2b3d3a`.

use super::CELLS;
use crate::text::quote;

/// Whether `word` starts as Solo's parameters do: `2x2`, `3x3db`, or `4j` for a jigsaw.
pub(super) fn is_size(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'1'..=b'9', b'x', b'1'..=b'9', ..] | [b'1'..=b'9', b'j', ..]
    )
}

/// The cells of an ID, or `None` if `word` is not one.
pub(super) fn cells(word: &str) -> Option<Result<Vec<u8>, String>> {
    let is_id =
        |&(parameters, description): &(&str, &str)| is_size(parameters) && description.len() > 2;
    let (parameters, description) = word.split_once(':').filter(is_id)?;
    // Symmetry and difficulty only steer the generator. The letters x, j and k change the rules.
    let options = parameters.strip_prefix("2x2");
    if options.is_none_or(|options| options.contains(['x', 'j', 'k'])) {
        return Some(Err(format!(
            "only Solo's plain 2x2 puzzles fit this console, not {}",
            quote(parameters)
        )));
    }
    Some(expand(description))
}

fn expand(description: &str) -> Result<Vec<u8>, String> {
    let mut cells = Vec::new();
    for character in description.chars() {
        match character {
            'a'..='z' => cells.extend(('a'..=character).map(|_| 0)),
            '1'..='9' => cells.push(character as u8 - b'0'),
            '_' => {}
            _ => return Err(format!("{character:?} does not belong in a Solo ID")),
        }
    }
    match cells.len() {
        CELLS => Ok(cells),
        count => Err(format!("this Solo ID describes {count} cells, not {CELLS}")),
    }
}

/// Whether the line is a random seed, such as `2x2#12345`, which would pass for a title and a comment.
pub(super) fn is_seed(line: &str) -> bool {
    line.trim()
        .split_once('#')
        .is_some_and(|(parameters, seed)| {
            is_size(parameters)
                && !parameters.contains([':', ' '])
                && seed.starts_with(|c: char| c.is_ascii_digit())
        })
}
