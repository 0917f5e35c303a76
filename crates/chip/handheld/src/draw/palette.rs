//! The handheld's colours. [`Rgb::hex`] makes any other.

use gridcade_runtime::display::Rgb;

/// The background.
pub const NIGHT: Rgb = Rgb::hex(0x10_18_28);
/// Bars and empty cells.
pub const SLATE: Rgb = Rgb::hex(0x24_34_50);
/// Something that can be pressed.
pub const STEEL: Rgb = Rgb::hex(0x4A_6F_A8);
/// Quiet text.
pub const GREY: Rgb = Rgb::hex(0x90_A0_B8);
/// Plain text.
pub const WHITE: Rgb = Rgb::hex(0xF8_F8_F8);
/// A cell to write on.
pub const PAPER: Rgb = Rgb::hex(0xF0_F0_E8);
/// [Pencil marks](super::Easel::pencil), which the bench does not read.
pub const LEAD: Rgb = Rgb::hex(0x50_58_68);
/// An [underline](super::Easel::underline), which is no part of what a cell holds.
pub const UNDERLINE: Rgb = Rgb::hex(0x00_90_F8);
/// The cursor, and headings.
pub const AMBER: Rgb = Rgb::hex(0xFF_B8_20);
/// A cell that a hint decides.
pub const CORAL: Rgb = Rgb::hex(0xFF_68_58);
/// A cell that a hint rests on.
pub const GREEN: Rgb = Rgb::hex(0x58_E0_80);
/// Ink on paper.
pub const BLUE: Rgb = Rgb::hex(0x18_50_E0);
/// A mistake.
pub const RED: Rgb = Rgb::hex(0xD8_20_20);
/// A light blue.
pub const AZURE: Rgb = Rgb::hex(0x58_C0_FF);
/// Paler than the cursor.
pub const YELLOW: Rgb = Rgb::hex(0xF8_F0_80);
/// The settings.
pub const VIOLET: Rgb = Rgb::hex(0xB8_A0_F8);
