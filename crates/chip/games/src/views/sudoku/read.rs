//! Either grid, read back from the display's dots.

use alloc::vec::Vec;

use gridcade_devices::font;
use gridcade_runtime::{
    display::Characters,
    host::{Area, Cell, Grid, Picture, columns},
};

use super::{InCharacters, characters, dots};

/// Which digit `shows` finds, given the picture of each and that of a blank.
fn cell(
    art: impl Fn(u8, bool) -> Vec<u8>,
    blank: Vec<u8>,
    shows: impl Fn(&[u8]) -> bool,
) -> Option<Cell> {
    let mut digits = (1..=4).flat_map(|digit| [(digit, true), (digit, false)]);
    let found = digits.find(|&(digit, is_given)| shows(&art(digit, is_given)));
    let (digit, is_given) = found.or_else(|| shows(&blank).then_some((0, false)))?;
    Some(Cell::digit(digit, is_given))
}

pub(super) fn characters(picture: &Picture) -> Option<Grid> {
    let custom = |code| columns(InCharacters::GLYPHS.chunk::<5>(code));
    let plain = |character| columns(font::glyph(character));
    let shows = |x, y, art: &[u8]| picture.shows_columns(Area::character(x, y), [0, 0], art, false);
    if !shows(characters::BAR_COLUMN.into(), 1, &custom(characters::CROSS)) {
        return None;
    }
    let width = Area::character(characters::GRID_WIDTH.into(), 0).x;
    let mut grid = Grid::read(
        Area::new(0, 0, width, picture.height),
        characters::GRID,
        |Area { x, y, .. }| {
            let art = |digit: u8, is_given| {
                if is_given {
                    custom(characters::GIVEN_1 + digit - 1)
                } else {
                    plain(b'0' + digit)
                }
            };
            let has_cursor = shows(x - 1, y, &plain(b'[')) && shows(x + 1, y, &plain(b']'));
            Some((cell(art, plain(b'.'), |art| shows(x, y, art))?, has_cursor))
        },
    )?;
    // The layout counts characters.
    let corner = |place| [Area::character(place, 0).x, Area::character(0, place).y];
    for (axis, spans) in grid.spans.iter_mut().enumerate() {
        spans
            .iter_mut()
            .for_each(|span| *span = corner(span.start)[axis]..corner(span.end)[axis]);
    }
    Some(grid)
}

pub(super) fn dots(picture: &Picture) -> Option<Grid> {
    let side = usize::from(dots::GRID_SIDE);
    let has_lines = [0, side / 2 - 1, side - 2].into_iter().all(|at| {
        picture.is_filled(Area::new(at, 0, 2, side), Picture::INK)
            && picture.is_filled(Area::new(0, at, side, 2), Picture::INK)
    });
    let grid = Grid::read(Area::new(0, 0, side, side), dots::GRID, |area| {
        let has_cursor = picture.get(area.x, area.y)? == Picture::INK;
        let art = |digit, is_given| columns(dots::glyph(digit, is_given));
        let shows = |art: &[u8]| {
            picture.shows_columns(area, dots::DIGIT_OFFSET.map(usize::from), art, has_cursor)
        };
        Some((cell(art, Vec::new(), shows)?, has_cursor))
    });
    grid.filter(|_| has_lines)
}
