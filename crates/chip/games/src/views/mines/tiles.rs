//! The 20x20 tiles: pictures drawn in `tiles.txt`, and the colours of each kind of tile.

use gridcade_devices::{art::Sheet, display::ili9341::rgb565, flash::Table, table};
use gridcade_rules::mines::Tile;

pub(super) const SIDE: u8 = 20;
/// The bevel, which the cursor takes over. So moving the cursor never redraws a tile's face.
pub(super) const EDGE: u8 = 2;
pub(super) const CURSOR: u16 = rgb565(0xFF_B0_00);

/// The places in a palette, after the face's colour.
pub(super) const TOP_LEFT: usize = 1;
pub(super) const BOTTOM_RIGHT: usize = 2;
pub(super) const INK: usize = 3;

const BYTES: usize = SIDE as usize * SIDE as usize / 4;
const PICTURES: usize = 11;
const SHEET: Sheet = Sheet {
    art: include_str!("tiles.txt"),
    width: 14,
    height: 14,
    across: 1,
};

const RAISED: [u32; 3] = [0x4A_6F_A8, 0x7C_A0_D4, 0x2A_42_6C];
const OPEN: [u32; 3] = [0xE8_EC_F0, 0xE8_EC_F0, 0xC4_CC_D8];
const BURNING: [u32; 3] = [0xE8_28_20, 0xE8_28_20, 0xA0_18_10];

/// For each [`Tile`], its surface and its ink.
const LOOKS: [([u32; 3], u32); 13] = [
    (OPEN, 0x00_00_00),
    (OPEN, 0x18_50_E0),
    (OPEN, 0x10_80_28),
    (OPEN, 0xD8_20_20),
    (OPEN, 0x58_20_A8),
    (OPEN, 0x90_48_08),
    (OPEN, 0x00_80_88),
    (OPEN, 0xC8_18_98),
    (OPEN, 0x48_50_58),
    (RAISED, 0xFF_FF_FF),
    (RAISED, 0xFF_E8_58),
    (OPEN, 0x10_10_18),
    (BURNING, 0x10_10_18),
];

pub(super) fn picture(tile: Tile) -> Table<BYTES> {
    let index = match tile {
        Tile::COVERED => 0,
        Tile::FLAG => 9,
        Tile(number @ 0..=8) => number,
        _ => 10,
    };
    table!(pack_pictures()).chunk(index)
}

#[inline(never)]
pub(super) fn palette(tile: Tile, has_cursor: bool, palette: &mut [u16; 4]) {
    let bytes = table!(pack_palettes()).chunk::<8>(tile.0);
    // The wire is idle meanwhile, and a loop would take twice as long.
    *palette = [
        colour(bytes, 0),
        colour(bytes, 1),
        colour(bytes, 2),
        colour(bytes, 3),
    ];
    if has_cursor {
        (palette[TOP_LEFT], palette[BOTTOM_RIGHT]) = (CURSOR, CURSOR);
    }
}

#[inline(always)]
fn colour(palette: Table<8>, index: usize) -> u16 {
    u16::from_le_bytes([palette.get(index * 2), palette.get(index * 2 + 1)])
}

const fn pack_pictures() -> [u8; PICTURES * BYTES] {
    const fn set(bytes: &mut [u8], pixel: usize, colour: usize) {
        bytes[pixel / 4] |= (colour as u8) << (pixel % 4 * 2);
    }
    let (side, edge) = (SIDE as usize, EDGE as usize);
    let mut bytes = [0; PICTURES * BYTES];
    let mut pixel = 0;
    while pixel < PICTURES * side * side {
        let (x, y) = (pixel % side, pixel / side % side);
        if x >= side - edge || y >= side - edge {
            set(&mut bytes, pixel, BOTTOM_RIGHT);
        } else if x < edge || y < edge {
            set(&mut bytes, pixel, TOP_LEFT);
        }
        pixel += 1;
    }
    let margin = (side - SHEET.width) / 2;
    let mut scan = SHEET.scan();
    while let Some(dot) = scan.next_ink() {
        set(
            &mut bytes,
            (dot.picture * side + margin + dot.y) * side + margin + dot.x,
            INK,
        );
    }
    bytes
}

const fn pack_palettes() -> [u8; LOOKS.len() * 8] {
    let mut bytes = [0; LOOKS.len() * 8];
    let mut index = 0;
    while index < LOOKS.len() * 4 {
        let (surface, ink) = LOOKS[index / 4];
        let [low, high] = rgb565(if index % 4 == INK {
            ink
        } else {
            surface[index % 4]
        })
        .to_le_bytes();
        (bytes[index * 2], bytes[index * 2 + 1]) = (low, high);
        index += 1;
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sevens and eights are too rare for a test to meet them in play.
    #[test]
    fn each_number_has_a_colour_and_a_picture_of_its_own() {
        let look = |number| {
            let mut colours = [0; 4];
            palette(Tile(number), false, &mut colours);
            (
                colours[INK],
                gridcade_runtime::host::columns(picture(Tile(number))),
            )
        };
        for (a, b) in (1..=8).flat_map(|a| (0..a).map(move |b| (look(a), look(b)))) {
            assert!(a.0 != b.0 && a.1 != b.1);
        }
    }
}
