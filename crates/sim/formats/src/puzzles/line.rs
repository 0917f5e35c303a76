//! What one line of a puzzle file is, judged by itself.

use super::cells::{cells, pieces};
use super::{size_of_grid, title};
use crate::text::quote;

pub(super) struct Line {
    pub number: usize,
    /// As [`plain`](super::cells::plain) leaves it, and empty for a spreadsheet's empty row.
    pub text: String,
    pub kind: Kind,
}

pub(super) enum Kind {
    /// Nothing but cells and separators. It may yet prove to be a ruled line or a gap.
    Cells(Vec<u8>),
    /// A whole puzzle, perhaps with its solution.
    Grids(Vec<Vec<u8>>),
    /// A blank line, a comment or a frame.
    Nothing,
    Title,
    /// A title such as `12.`, unless it is one of the rows of a grid with spaces for blanks.
    Number,
    /// A title such as `Puzzle 0001`, or else a row with this mistake. The lines around it tell.
    Doubtful(String),
    Refused(String),
}

impl Kind {
    pub(super) fn of(typed: &str, text: &str) -> Result<Self, String> {
        // It would pass for a title and a comment.
        if let Some((size, seed)) = typed.trim().split_once('#')
            && (is_solo_size(size) && !size.contains([':', ' ']))
            && seed.starts_with(char::is_numeric)
        {
            return Err("this is a random seed of Solo; use the game ID, which has a colon".into());
        }
        let is_whole = |cells: &Vec<u8>| size_of_grid(cells.len()).is_some();
        let grid = |part: &str| cells(part).filter(|it| is_whole(it) && has_ink(part));
        let after_label = text.split_once([':', '=']).map_or(text, |(_, rest)| rest);
        let (mut grids, mut before, mut is_broken) = (Vec::new(), "", false);
        for piece in pieces(text) {
            match grid(piece) {
                Some(grid) => grids.push(grid),
                _ if is_solo_size(before) && text.contains(&format!("{before}:{piece}")) => {
                    grids.push(solo(before, piece)?);
                }
                _ => is_broken |= cells(piece).is_some_and(|it| it.len() > title::LIKE_A_PUZZLE),
            }
            before = piece;
        }
        let short = Vec::from_iter(pieces(text)).join(" ");
        let short = short.strip_suffix('.').unwrap_or(&short);
        Ok(match cells(text) {
            _ if !grids.is_empty() && !is_broken => Self::Grids(grids),
            _ if let Some(grid) = grid(after_label) => Self::Grids(vec![grid]),
            _ if matches!(short.as_bytes(), [side, b'x', other] if side == other) => Self::Title,
            _ if short.len() <= 2 && short.parse::<u8>().is_ok() => Self::Number,
            Some(cells) if !cells.is_empty() => Self::of_cells(cells, text),
            _ if text.contains(char::is_alphanumeric) => title::judge(typed, text),
            _ => Self::Nothing,
        })
    }

    /// The cells of a line make a puzzle, or a puzzle and its solution, if there are that many.
    pub(super) fn of_cells(cells: Vec<u8>, text: &str) -> Self {
        let length = match cells.len() {
            length @ (16 | 36 | 81) if has_ink(text) => length,
            both @ (32 | 72 | 162) if has_ink(text) => both / 2,
            _ => return Self::Cells(cells),
        };
        Self::Grids(cells.chunks(length).map(Vec::from).collect())
    }
}

/// Whether it cannot be a ruled line.
pub(super) fn has_ink(text: &str) -> bool {
    text.contains(char::is_numeric) || text.contains('.') && !text.contains('-')
}

/// Whether `piece` starts as the parameters of Simon Tatham's Solo do: `3x3db`, or `4j` for a jigsaw.
fn is_solo_size(piece: &str) -> bool {
    let size = piece.as_bytes();
    matches!(
        size,
        [b'1'..=b'9', b'x', b'1'..=b'9', ..] | [b'1'..=b'9', b'j', ..]
    )
}

/// The cells of a game ID such as `2x2:a1d2b3d3a`, in which `a` to `z` are runs of blanks.
fn solo(parameters: &str, description: &str) -> Result<Vec<u8>, String> {
    // Symmetry and difficulty only steer the generator. The letters x, j and k change the rules.
    let count = match parameters.split_at_checked(3) {
        Some((size, options)) if !options.contains(['x', 'j', 'k']) => {
            [("2x2", 16), ("2x3", 36), ("3x3", 81)]
                .into_iter()
                .find(|it| it.0 == size)
        }
        _ => None,
    };
    let expand = |character| match character {
        'a'..='z' => Vec::from_iter(('a'..=character).map(|_| 0)),
        _ => Vec::from_iter(character.to_digit(10).map(|digit| digit as u8)),
    };
    let cells = Vec::from_iter(description.chars().flat_map(expand));
    let (found, parameters) = (cells.len(), quote(parameters));
    match count {
        Some((_, count)) if count == found => Ok(cells),
        Some((_, count)) => Err(format!("this Solo ID describes {found} cells, not {count}")),
        None => Err(format!("{parameters} is not Solo's plain 2x2, 2x3 or 3x3")),
    }
}
