//! An exact solver that shares nothing with the generator. It sees what a player sees: the tiles
//! and the number of mines. A cell is safe when no layout that fits those has a mine there.

use super::neighbours;
use gridcade_rules::mines::{CELLS, Field, Phase, Tile};

/// Exactly `mines` of `cells` are mines. Sets of cells have a bit for each.
struct Clue {
    cells: u128,
    mines: u32,
}

/// A layout, as far as it is decided.
#[derive(Clone, Copy, Default)]
struct Layout {
    mines: u128,
    safe: u128,
}

/// Reveals cells that are certainly safe until the game ends. False if it would have to guess.
pub fn finish(field: &mut Field, mines: u8) -> bool {
    while field.phase() == Phase::Playing {
        let tiles: Vec<Tile> = (0..CELLS).map(|cell| field.tile(cell)).collect();
        let safe = certainly_safe(&tiles, mines);
        if safe.is_empty() {
            return false;
        }
        for cell in safe {
            if field.tile(cell) == Tile::COVERED {
                field.reveal(cell);
            }
        }
    }
    assert_eq!(field.phase(), Phase::Won, "a certain cell was a mine");
    true
}

/// Whether each of these cells is a mine, or is not, in every layout that fits the numbers.
/// Flags count for nothing.
pub fn confirms(field: &Field, mines: u8, claims: &[(u8, bool)]) -> bool {
    let tiles: Vec<Tile> = (0..CELLS).map(|cell| field.tile(cell)).collect();
    claims
        .iter()
        .all(|&(cell, is_mine)| is_certain(&tiles, mines, cell, is_mine))
}

fn is_certain(tiles: &[Tile], mines: u8, cell: u8, is_mine: bool) -> bool {
    let mut clues = read_clues(tiles, mines);
    // Nearest first, so that the search does not try every layout of a far corner.
    let distance = |other: u8| {
        (other % 16)
            .abs_diff(cell % 16)
            .max((other / 16).abs_diff(cell / 16))
    };
    let whole_board = clues.pop();
    clues.retain(|clue| clue.cells != 0);
    clues.sort_by_cached_key(|clue| members(clue.cells).map(distance).min());
    clues.extend(whole_board);
    let opposite = Layout {
        mines: u128::from(!is_mine) << cell,
        safe: u128::from(is_mine) << cell,
    };
    complete(&clues, opposite).is_none()
}

/// Some covered cells that cannot be mines. Empty only if there is none.
fn certainly_safe(tiles: &[Tile], mines: u8) -> Vec<u8> {
    let clues = read_clues(tiles, mines);
    let known = propagate(&clues, Layout::default()).expect("the numbers contradict each other");
    if known.safe != 0 {
        return members(known.safe).collect();
    }
    let mut candidates = clues.last().unwrap().cells & !known.mines;
    while let Some(cell) = members(candidates).next() {
        let mines = known.mines | 1 << cell;
        match complete(&clues, Layout { mines, ..known }) {
            Some(layout) => candidates &= !layout.mines,
            None => return vec![cell],
        }
    }
    Vec::new()
}

/// A clue for each number, and last of all one for the whole board.
fn read_clues(tiles: &[Tile], mines: u8) -> Vec<Clue> {
    let tile = |cell| tiles[usize::from(cell)];
    let clue = |cells: Vec<u8>, mines: u8| Clue {
        cells: (cells.into_iter().filter(|&cell| tile(cell).0 > 8)).fold(0, |set, c| set | 1 << c),
        mines: mines.into(),
    };
    let numbers = (0..CELLS).filter(|&cell| tile(cell).0 <= 8);
    numbers
        .map(|cell| clue(neighbours(cell), tile(cell).0))
        .chain([clue((0..CELLS).collect(), mines)])
        .collect()
}

/// Any whole layout that extends `layout` and fits the clues.
fn complete(clues: &[Clue], layout: Layout) -> Option<Layout> {
    let layout = propagate(clues, layout)?;
    let undecided = |clue: &Clue| members(clue.cells & !(layout.mines | layout.safe)).next();
    let Some(cell) = clues.iter().find_map(undecided) else {
        return Some(layout);
    };
    let (mut with_mine, mut without) = (layout, layout);
    with_mine.mines |= 1 << cell;
    without.safe |= 1 << cell;
    complete(clues, without).or_else(|| complete(clues, with_mine))
}

/// Fills in what single clues force. `None` if one cannot be met.
fn propagate(clues: &[Clue], mut layout: Layout) -> Option<Layout> {
    loop {
        let decided = layout.mines | layout.safe;
        for clue in clues {
            let undecided = clue.cells & !(layout.mines | layout.safe);
            let missing = (clue.mines).checked_sub((clue.cells & layout.mines).count_ones())?;
            let spare = undecided.count_ones().checked_sub(missing)?;
            if missing == 0 {
                layout.safe |= undecided;
            } else if spare == 0 {
                layout.mines |= undecided;
            }
        }
        if decided == layout.mines | layout.safe {
            return Some(layout);
        }
    }
}

fn members(set: u128) -> impl Iterator<Item = u8> {
    (set.trailing_zeros() as u8..CELLS).filter(move |cell| set >> cell & 1 != 0)
}

/// A board that is empty but for the picture in its top left corner, where `#` is covered.
fn pictured(rows: &[&str]) -> Vec<Tile> {
    let mut tiles = vec![Tile(0); CELLS.into()];
    for (row, text) in tiles.chunks_mut(16).zip(rows) {
        for (tile, symbol) in row.iter_mut().zip(text.chars()) {
            *tile = symbol.to_digit(9).map_or(Tile::COVERED, |n| Tile(n as u8));
        }
    }
    tiles
}

#[test]
fn the_solver_will_not_call_a_fifty_fifty() {
    // Three mines are certain. The fourth is in either of the first two cells.
    let tiles = pictured(&["###2", "24#2", "1#21", "1110"]);
    assert_eq!(certainly_safe(&tiles, 4), [] as [u8; 0]);
    let verdicts = [(0, true), (0, false), (2, true), (2, false)];
    let verdicts = verdicts.map(|(cell, is_mine)| is_certain(&tiles, 4, cell, is_mine));
    assert_eq!(verdicts, [false, false, true, false]);
}

#[test]
fn the_solver_counts_the_mines_that_are_left() {
    // Three mines wall in the corner.
    let tiles = pictured(&["##2", "##2", "221"]);
    assert_eq!(certainly_safe(&tiles, 3), [0]);
}

#[test]
fn the_solver_combines_numbers() {
    // No number decides anything alone, but only every third cell from the first can be a mine.
    let tiles = pictured(&["################", "1111111111111111"]);
    assert_eq!(certainly_safe(&tiles, 6), [1]);
}
