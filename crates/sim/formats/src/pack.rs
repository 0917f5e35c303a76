//! What every program that makes or opens a puzzle pack has to check and to say.

use gridcade_rules::sudoku::Grid;

use crate::puzzles::{self, PuzzleError};

/// The puzzles of a text file, if each is a proper 4x4 with a blank, and at most `room` are there.
pub fn read_puzzles(bytes: &[u8], room: usize) -> Result<Vec<Grid>, PuzzleError> {
    let found = puzzles::read_unchecked(bytes)?;
    let grids = found.iter().enumerate().map(|(place, puzzle)| {
        let (side, count) = (puzzle.size.side(), found.len());
        let reason = match Grid::try_from(&puzzle.grid[..]) {
            Err(_) => format!("this is a {side}x{side} puzzle, but a pack holds only 4x4 ones"),
            _ if place == room => {
                format!("{count} puzzles do not fit in a pack; the limit is {room}")
            }
            Ok(grid) if grid.contains(&0) => return puzzle.check().map(|()| grid),
            _ => "this grid has no blank, so there is nothing to solve".into(),
        };
        Err(PuzzleError::Line(puzzle.line, reason))
    });
    grids.collect()
}

/// Why an image's pack does not decode, from the version that it claims and the one we read.
pub fn why_unreadable(claimed: Option<u8>, supported: u8) -> String {
    match claimed {
        None => "there is no puzzle pack in this image".into(),
        Some(version) if version > supported => {
            format!("the pack is in the newer format {version}; update Gridcade")
        }
        Some(_) => "the pack is damaged".into(),
    }
}
