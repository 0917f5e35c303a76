//! The handheld's own boxes.

use super::{
    Align::{Left, Listed},
    Layouts, Place,
    palette::{AMBER, CORAL, GREY, SLATE},
};
use crate::{layouts, place};

/// On the colour display.
pub(super) const TITLE_HEIGHT: u8 = 38;

/// A menu's heading. On the colour display it is also the bar that a wide board's figures stand on.
pub const TITLE: Place = place! {
    colour: { width: 320, row_height: TITLE_HEIGHT, scale: 3, ink: AMBER, paper: SLATE },
    oled: { width: 128, row_height: 9 },
};

// Beside a square grid.

/// The time played.
pub const CLOCK: Place = place! {
    colour: { x: 204, y: 10, width: 110, row_height: 32, scale: 3, ink: AMBER, paper: SLATE },
    oled: { x: 68, width: 60, row_height: 7 },
};
/// Three lines of ten characters.
pub const STATUS: Place = place! {
    colour: { x: 198, y: 62, width: 122, row_height: 22, rows: 3 },
    oled: { x: 68, y: 8, width: 60, row_height: 8, rows: 3 },
};
/// Four lines of ten characters.
pub const MESSAGE: Place = place! {
    colour: { x: 198, y: 148, width: 122, row_height: 21, rows: 4, ink: GREY },
    oled: { x: 68, y: 32, width: 60, row_height: 8, rows: 4 },
};
/// All of those at once: eight lines of ten characters.
pub(super) const PANEL: Place = place! {
    colour: { x: 196, y: 8, width: 124, row_height: 28, rows: 8, align: Left },
    oled: { x: 67, width: 61, row_height: 8, rows: 8, align: Left },
};

/// Two lines of 20 characters: under a wide grid in colour, and above it on the OLED.
pub const WIDE_MESSAGE: Place = place! {
    colour: { x: 38, y: 202, width: 244, row_height: 19, rows: 2, ink: GREY },
    oled: { x: 4, width: 124, row_height: 8, rows: 2 },
};

// In the menus, where a line's place is that of the first.

pub(super) const LAUNCHER_LINE: Place = place! {
    colour: { x: 100, y: 44, width: 180, row_height: 33, align: Listed },
    oled: { x: 8, y: 11, width: 84, row_height: 9, align: Listed },
};
pub(super) const LAUNCHER_ICON: Place = place! {
    colour: { x: 52, y: 44, width: 36, row_height: 33 },
    oled: { y: 12, width: 8, row_height: 7 },
};
pub(super) const MENU_LINE: Place = place! {
    colour: { x: 100, y: 46, width: 208, row_height: 27, align: Listed },
    oled: { y: 10, width: 100, row_height: 9, align: Listed },
};
pub(super) const ICON: Place = place! {
    colour: { x: 20, y: 54, width: 64, row_height: 64, scale: 4 },
    oled: { x: 108, y: 16, width: 16, row_height: 16 },
};
pub(super) const MENU_BUTTONS: Place = place! {
    colour: { y: 216, width: 320, row_height: 24, ink: GREY },
    oled: { x: 80, y: 48, width: 48, row_height: 8, rows: 2 },
};
/// Under a menu of up to four lines.
pub(super) const WARNING: Place = place! {
    colour: { x: 40, y: 162, width: 240, row_height: 22, rows: 2, ink: CORAL },
    oled: { y: 48, width: 62, row_height: 8, rows: 2, align: Left },
};
pub(super) const PAGE: Place = place! {
    colour: { x: 38, y: 50, width: 244, row_height: 31, rows: 5, align: Left },
    oled: { x: 2, y: 10, width: 124, row_height: 9, rows: 5, align: Left },
};
pub(super) const PAGE_BUTTONS: Place = place! {
    colour: { y: 216, width: 320, row_height: 24, ink: GREY },
    oled: { y: 57, width: 128, row_height: 7 },
};
/// The letters of a name.
pub(super) const NAME: Layouts = layouts! {
    columns: 3, rows: 1,
    colour: { x: 88, y: 154, cell: [44, 48], spacing: [6, 0], scale: 4 },
    oled: { x: 44, y: 40, cell: [11, 13], spacing: [3, 0] },
};
