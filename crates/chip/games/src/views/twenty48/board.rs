//! The 4x4 board, under one line of text.

use gridcade_devices::{art::Sheet, display::band::Columns, flash::Table, font, table};
use gridcade_rules::twenty48::MAX_EXPONENT;
use gridcade_runtime::GridLayout;

pub(super) const TOP: u8 = 8;
/// From one cell to the next, its line included.
pub(super) const PITCH: [u8; 2] = [21, 10];
/// A cell is the rows of its number, which begin two below its line.
pub(super) const GRID: GridLayout = GridLayout {
    top: TOP + 2,
    cell: [PITCH[0], font::HEIGHT],
    pitch: PITCH,
    ..GridLayout::plain(4, 4, 0)
};

const NARROW: [u8; 55] = Sheet {
    art: include_str!("narrow.txt"),
    width: 5,
    height: 7,
    across: 11,
}
.columns();
const NARROW_K: usize = 10;
/// A cell's columns, up to its line.
const LABEL_WIDTH: usize = PITCH[0] as usize - 1;
const LABELS: usize = MAX_EXPONENT as usize + 1;

/// The numbers on the tiles, centred. They are drawn here, so that a move only has to copy them.
const fn draw_labels() -> [u8; LABELS * LABEL_WIDTH] {
    let (mut labels, mut exponent) = ([0; LABELS * LABEL_WIDTH], 1);
    while exponent < LABELS {
        // Five characters would touch the cell's lines.
        let in_thousands = 1u32 << exponent > 9_999;
        let mut value = (1u32 << exponent) / if in_thousands { 1000 } else { 1 };
        let digits = value.ilog10() as usize + 1;
        let length = digits + in_thousands as usize;
        let pitch = if length > 3 { 4 } else { font::PITCH as usize };
        let left = exponent * LABEL_WIDTH + (PITCH[0] as usize - length * pitch) / 2;
        let mut place = length;
        while place > 0 {
            place -= 1;
            let mut character = b'K';
            if place < digits {
                (character, value) = (b'0' + (value % 10) as u8, value / 10);
            }
            let mut x = 0;
            while x < font::WIDTH as usize {
                labels[left + place * pitch + x] |= glyph_column(character, length > 3, x);
                x += 1;
            }
        }
        exponent += 1;
    }
    labels
}

const fn glyph_column(character: u8, is_narrow: bool, x: usize) -> u8 {
    let width = font::WIDTH as usize;
    match (is_narrow, character) {
        (true, b'K') => NARROW[NARROW_K * width + x],
        (true, digit) => NARROW[(digit - b'0') as usize * width + x],
        (false, _) => font::COLUMNS[(character - b' ') as usize * width + x],
    }
}

/// The columns of a tile's number.
#[inline(always)]
pub(super) fn label(exponent: u8) -> Table<LABEL_WIDTH> {
    table!(draw_labels()).chunk(exponent)
}

/// The tiles and their lines, as the bands below the first.
#[derive(Clone, Copy)]
pub(super) struct Board<'a>(pub &'a [u8; 16]);

impl Columns for Board<'_> {
    /// Each band has its own loop, since the AVR shifts quickly only by a constant.
    #[inline(always)]
    fn each_column(self, top: u8, put: impl FnMut(u8)) {
        match top {
            8 => self.band::<8>(put),
            16 => self.band::<16>(put),
            24 => self.band::<24>(put),
            32 => self.band::<32>(put),
            _ => self.band::<40>(put),
        }
    }
}

impl Board<'_> {
    #[inline(always)]
    fn label(self, row: u8, column: u8) -> Table<LABEL_WIDTH> {
        label(self.0[usize::from((row * 4 + column) % 16)])
    }

    #[inline(always)]
    fn band<const BAND_TOP: u8>(self, mut put: impl FnMut(u8)) {
        // A band shows the row of cells that it begins in, and perhaps the next.
        let row = (BAND_TOP - TOP) / PITCH[1];
        let line = move_into(BAND_TOP, 1, TOP + row * PITCH[1])
            | move_into(BAND_TOP, u8::from(row < 3), TOP + (row + 1) * PITCH[1]);
        for column in 0..GRID.columns {
            let (upper, lower) = (self.label(row, column), self.label(row + 1, column));
            for x in 0..LABEL_WIDTH {
                put(line
                    | move_into(BAND_TOP, upper.get(x), GRID.top_of(row))
                    | move_into(BAND_TOP, lower.get(x), GRID.top_of(row + 1)));
            }
            put(if column < 3 { 0xFF } else { line });
        }
    }
}

/// What the band at `band_top` shows of a column of seven dots that begins at row `y`.
#[inline(always)]
fn move_into(band_top: u8, dots: u8, y: u8) -> u8 {
    match y as i8 - band_top as i8 {
        down @ 0..8 => dots << down,
        up @ -6..0 => dots >> -up,
        _ => 0,
    }
}
