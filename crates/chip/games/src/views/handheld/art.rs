//! Pictures of 16x16, drawn in `pictures.txt`, and the OLED's of 5x5, drawn in `tiny.txt`.

use gridcade_devices::{art::Sheet, flash::Table, table};

// The first five pictures are the launcher's, and the first of them is a mine.
pub(super) const MINE: u8 = 0;
pub(super) const FLAG: u8 = 5;
pub(super) const CROSS: u8 = 6;
pub(super) const NOUGHT: u8 = 7;

// The first of the tiny ones is a dot, and then come thin digits from 1.
pub(super) const TINY_BOLD_1: u8 = 10;
pub(super) const TINY_MARKED: u8 = 19;
/// Followed by a flag, a mine and an exploded mine.
pub(super) const TINY_COVERED: u8 = 20;
/// Followed by the other lines of the launcher.
pub(super) const TINY_MINES: u8 = 24;

/// The top half of a picture or its bottom half, as columns.
pub(super) fn half(picture: u8, is_bottom: bool) -> Table<16> {
    const SHEET: Sheet = Sheet {
        art: include_str!("pictures.txt"),
        width: 16,
        height: 8,
        across: 8,
    };
    table!(SHEET.columns::<256>()).chunk(picture % 8 + if is_bottom { 8 } else { 0 })
}

pub(super) fn tiny(picture: u8) -> Table<5> {
    const SHEET: Sheet = Sheet {
        art: include_str!("tiny.txt"),
        width: 5,
        height: 5,
        across: 10,
    };
    table!(SHEET.columns::<150>()).chunk(picture)
}
