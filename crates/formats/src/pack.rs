//! What every program that makes or opens a puzzle pack has to check and to say.

use gridcade_rules::sudoku::Grid;

use crate::puzzles::{self, PuzzleError};

/// The puzzles of a text file, if each leaves something to solve and at most `room` are there.
pub fn read_puzzles(bytes: &[u8], room: usize) -> Result<Vec<Grid>, PuzzleError> {
    let found = puzzles::read(bytes)?;
    let (line, reason) = if let Some(full) = found.iter().find(|puzzle| !puzzle.grid.contains(&0)) {
        (
            full.line,
            "this grid has no blank, so there is nothing to solve".into(),
        )
    } else if let Some(spare) = found.get(room) {
        (
            spare.line,
            format!(
                "{} puzzles do not fit in a pack; the limit is {room}",
                found.len()
            ),
        )
    } else {
        return Ok(found.iter().map(|puzzle| puzzle.grid).collect());
    };
    Err(PuzzleError::Line { line, reason })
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
