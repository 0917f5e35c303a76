//! The colours, each a number. On the OLED only [`AMBER`] paper means anything: it inverts.

use gridcade_devices::{display::ili9341::rgb565, table};

pub(super) type Colour = u8;

macro_rules! palette {
    ($($(#[$doc:meta])* $name:ident $($rgb:literal)+,)*) => {
        palette!(@ 0, $($(#[$doc])* $name $($rgb)+,)*);
        const ALL: &[u32] = &[$($($rgb,)+)*];
    };
    (@ $index:expr,) => {};
    (@ $index:expr, $(#[$doc:meta])* $name:ident $($rgb:literal)+, $($rest:tt)*) => {
        $(#[$doc])*
        pub(super) const $name: Colour = $index;
        palette!(@ $name + [$($rgb),+].len() as u8, $($rest)*);
    };
}

palette! {
    NIGHT 0x10_18_28,
    SLATE 0x24_34_50,
    GREY 0x90_A0_B8,
    WHITE 0xF8_F8_F8,
    AMBER 0xFF_B8_20,
    /// The four games' colours, and that of the settings.
    GAMES 0xFF_68_58 0xFF_98_38 0x58_C0_FF 0x58_E0_80 0xB8_A0_F8,
    STEEL 0x4A_6F_A8,
    PAPER 0xF0_F0_E8,
    SKY 0xA0_D8_F8,
    ROSE 0xF8_A8_A8,
    /// A given digit that repeats.
    GIVEN_REPEAT 0x80_08_10,
    /// Pencil marks.
    LEAD 0x50_58_68,
    /// A minefield's 1, the player's own digits, and then a minefield's 2.
    BLUE 0x18_50_E0 0x10_80_28,
    /// A minefield's 3 to 8.
    RED 0xD8_20_20 0x58_20_A8 0x90_48_08 0x00_80_88 0xC8_18_98 0x48_50_58,
    /// 2048's tiles, from 2 to 4096.
    TILES 0xE8_E8_E0 0xF0_E0_A8 0xF8_C0_70 0xF8_98_58 0xF8_78_70 0xF0_70_B0 0xC8_90_F8 0x88_A8_F8 0x58_C8_F0 0x50_D8_B8 0x90_E8_58 0xF8_E8_38,
}

const fn pack() -> [u8; 2 * ALL.len()] {
    let (mut bytes, mut index) = ([0; 2 * ALL.len()], 0);
    while index < ALL.len() {
        [bytes[2 * index], bytes[2 * index + 1]] = rgb565(ALL[index]).to_le_bytes();
        index += 1;
    }
    bytes
}

/// A colour as the display wants it.
#[inline(never)]
pub(super) fn rgb(colour: Colour) -> u16 {
    let bytes = table!(pack()).chunk::<2>(colour);
    u16::from_le_bytes([bytes.get(0), bytes.get(1)])
}
