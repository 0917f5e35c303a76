//! The field, read back from pixels.

use gridcade_rules::mines::Tile;
use gridcade_runtime::host::{Area, Cell, Grid, Picture};

use super::{
    GRID, HEADER_HEIGHT,
    tiles::{self, CURSOR, INK},
};

/// What `show` prints for each [`Tile`].
const NAMES: &str = "012345678#F*X";

pub(super) fn grid(picture: &Picture) -> Option<Grid> {
    let top = HEADER_HEIGHT.into();
    Grid::read(
        Area::new(0, top, picture.width, picture.height - top),
        GRID,
        |area| {
            let has_cursor = picture.get(area.x, area.y)? == CURSOR;
            (0..).map(Tile).zip(NAMES.chars()).find_map(|(tile, name)| {
                let (art, mut palette) = (tiles::picture(tile), [0; 4]);
                tiles::palette(tile, has_cursor, &mut palette);
                let colour =
                    |pixel: usize| palette[usize::from(art.get(pixel / 4) >> (pixel % 4 * 2) & 3)];
                let cell = || Cell {
                    colours: Some([palette[INK], palette[0]]),
                    is_bare: matches!(name, '0' | '#'),
                    ..Cell::plain(name)
                };
                picture
                    .shows(area, |x, y| colour(y * area.width + x))
                    .then(|| (cell(), has_cursor))
            })
        },
    )
}
