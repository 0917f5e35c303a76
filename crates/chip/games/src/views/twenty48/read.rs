//! The board, read back from dots.

use alloc::string::ToString;

use gridcade_rules::twenty48::MAX_EXPONENT;
use gridcade_runtime::host::{Area, Cell, Grid, Picture, columns};

use super::board::{GRID, PITCH, TOP, label};

pub(super) fn grid(picture: &Picture) -> Option<Grid> {
    let [width, height, top] = [PITCH[0], PITCH[1], TOP].map(usize::from);
    Grid::read(
        Area::new(0, top, picture.width, 4 * height),
        GRID,
        |Area { x, y, .. }| {
            let inside = Area::new(x, y - 1, width - 1, height - 1);
            let exponent = (0..=MAX_EXPONENT).find(|&exponent| {
                picture.shows_columns(inside, [0, 1], &columns(label(exponent)), false)
            })?;
            let text = if exponent == 0 {
                ".".into()
            } else {
                (1u32 << exponent).to_string()
            };
            picture
                .is_filled(Area::new(x, y - 2, width, 1), Picture::INK)
                .then(|| (Cell::plain(text), false))
        },
    )
}
