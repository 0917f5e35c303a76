//! The grid and the pad.

use gridcade_devices::{
    flash::{InFlash, Sprites},
    font, in_flash,
};
use gridcade_handheld::{
    draw::{DOT, Easel, Layouts, Place, SMALL_DIGITS, places::MESSAGE},
    layouts, place,
    prelude::*,
};
use gridcade_rules::sudoku::{Contents, Size};

use super::{Pad, Sudoku};

pub(super) const ICON: Icon = Icon {
    picture: sprite!(include_str!("icon.txt")),
    small: sprite!(
        "#####
         #.#.#
         #####
         #.#.#
         #####"
    ),
    colour: AZURE,
};
/// The givens of a 9x9 on the OLED, from 1.
const BOLD_DIGITS: Sprites = sprites!(include_str!("bold.txt"));
/// A cell with pencil marks on the OLED.
const MARKED: Sprite = sprite!(
    ".....
     .#.#.
     .....
     .#.#.
     ....."
);

const SKY: Rgb = Rgb::hex(0xA0_D8_F8);
const ROSE: Rgb = Rgb::hex(0xF8_A8_A8);
const MAROON: Rgb = Rgb::hex(0x80_08_10);
/// The player's digit and a given, and then each of those where it repeats.
const INKS: InFlash<[Rgb]> = in_flash!([Rgb; 4] = [BLUE, NIGHT, RED, MAROON]).as_slice();
/// For each [`Emphasis`].
const PAPERS: InFlash<[Rgb]> = in_flash!([Rgb; 4] = [PAPER, SKY, ROSE, AMBER]).as_slice();

/// On the OLED it leaves room for the pad.
const CLOCK: Place = place! {
    colour: { x: 204, y: 10, width: 110, row_height: 32, scale: 3, ink: AMBER, paper: SLATE },
    oled: { x: 98, y: 1, width: 30, row_height: 7 },
};

pub(super) const GRIDS: [Grid; 3] = [
    grid! {
        columns: 4, rows: 4,
        colour: { x: 4, y: 24, cell: [46, 46], spacing: [1, 1], boxes: [2, 2], gap: 3, scale: 4 },
        oled: { cell: [15, 15], boxes: [2, 2], gap: 1 },
        faces: [],
    },
    grid! {
        columns: 6, rows: 6,
        colour: { x: 4, y: 12, cell: [30, 34], spacing: [1, 1], boxes: [3, 2], gap: 3, scale: 3 },
        oled: { cell: [9, 9], spacing: [1, 1], boxes: [3, 2], gap: 1 },
        faces: [],
    },
    grid! {
        columns: 9, rows: 9,
        colour: { x: 2, y: 10, cell: [20, 23], spacing: [1, 1], boxes: [3, 3], gap: 2, scale: 2 },
        oled: { cell: [7, 7], boxes: [3, 3], gap: 1 },
        faces: [],
    },
];
pub(super) const PADS: [Layouts; 3] = [
    layouts! {
        columns: 2, rows: 2,
        colour: { x: 230, y: 66, cell: [28, 28], spacing: [2, 2], scale: 2 },
        oled: { x: 72, y: 4, cell: [9, 9], spacing: [1, 1] },
    },
    layouts! {
        columns: 3, rows: 2,
        colour: { x: 214, y: 66, cell: [28, 28], spacing: [2, 2], scale: 2 },
        oled: { x: 68, y: 4, cell: [9, 9], spacing: [1, 1] },
    },
    layouts! {
        columns: 3, rows: 3,
        colour: { x: 214, y: 50, cell: [28, 28], spacing: [2, 2], scale: 2 },
        oled: { x: 68, cell: [9, 9], spacing: [1, 1] },
    },
];

#[inline(always)]
pub(super) fn draw(sudoku: &Sudoku, easel: impl Easel, play: &Play) {
    let (grid, pad) = match sudoku.board.size() {
        Size::Four => const { (GRIDS[0].layouts, PADS[0]) },
        Size::Six => const { (GRIDS[1].layouts, PADS[1]) },
        Size::Nine => const { (GRIDS[2].layouts, PADS[2]) },
    };
    let under_cursor = sudoku.board.contents(play.cursor());
    for cell in easel.cells(grid) {
        draw_cell(sudoku, easel, play, cell, under_cursor.digit);
    }
    for key in easel.cells(pad) {
        draw_key(sudoku, easel, key, under_cursor.marks.contains(key + 1));
    }
    easel.at(CLOCK).clock(play);
    easel.at(MESSAGE).message(play, sudoku.legend(play));
}

#[inline(always)]
fn draw_cell<E: Easel>(sudoku: &Sudoku, easel: E, play: &Play, cell: u8, cursors_digit: u8) {
    let board = &sudoku.board;
    let Contents {
        digit,
        is_given,
        is_repeat,
        marks,
    } = board.contents(cell);
    let emphasis = match play.mode() {
        _ if play.has_cursor_on(cell) => Emphasis::Cursor,
        Mode::Moving if is_repeat => Emphasis::Alert,
        Mode::Moving if digit != 0 && digit == cursors_digit => Emphasis::Related,
        _ => Emphasis::of_hint(play, cell, &sudoku.step.basis, &sudoku.step.targets),
    };
    let marks = marks.bits();
    let [low_marks, ninth_mark] = marks.to_le_bytes();
    let look = digit | (emphasis as u8) << 4 | u8::from(is_repeat) << 6;
    if E::IS_COLOUR {
        if easel.needs(look | ninth_mark << 7) | easel.needs(low_marks) {
            let ink = INKS.at(u8::from(is_given) + 2 * u8::from(is_repeat)).get();
            easel.set_colours(ink, PAPERS.at(emphasis as u8).get());
            easel.character(if digit == 0 { b' ' } else { b'0' + digit });
            pencil(easel, marks);
        }
    } else if easel.needs(look | u8::from(marks != 0) << 7) {
        if digit == 0 {
            easel.sprite(if marks == 0 { DOT } else { MARKED });
        } else if board.size() == Size::Nine {
            easel.sprite(if is_given { BOLD_DIGITS } else { SMALL_DIGITS }.nth(digit - 1));
        } else {
            let x = &easel.brush().x;
            if is_given {
                x.update(|x| x + 1);
                easel.character(b'0' + digit);
                x.update(|x| x - 1);
            }
            easel.character(b'0' + digit);
        }
        easel.emphasise(emphasis);
    }
}

/// Writes marks three by three, spread by the size of the cell's digits.
#[inline(always)]
fn pencil(easel: impl Easel, mut marks: u16) {
    let (brush, mut digit) = (easel.brush(), b'0');
    let step = 4 * brush.scale.get() - 2;
    for row in 0..3 {
        for column in 0..3 {
            digit += 1;
            if marks & 1 != 0 {
                let left = (brush.width.get() as u8 - 2 * step - font::WIDTH) / 2;
                let top = (brush.height.get() - 2 * step - 4 - font::HEIGHT) / 2;
                easel.pencil(left + column * step, top + row * (step + 2), digit);
            }
            marks >>= 1;
        }
    }
}

/// Until it is opened, the pad shows the pencil marks under the cursor.
#[inline(always)]
fn draw_key<E: Easel>(sudoku: &Sudoku, easel: E, key: u8, is_marked: bool) {
    let is_open = sudoku.pad != Pad::Closed;
    let is_chosen = is_open && key == sudoku.key;
    if !easel.needs(u8::from(is_marked) | u8::from(is_chosen) << 1 | (sudoku.pad as u8) << 2) {
        return;
    }
    let (ink, paper) = match (is_chosen, is_marked, is_open) {
        (true, true, _) => (BLUE, AMBER),
        (true, ..) => (NIGHT, AMBER),
        (_, true, _) => (NIGHT, SKY),
        (.., true) => (WHITE, STEEL),
        _ => (STEEL, SLATE),
    };
    easel.set_colours(ink, paper);
    if E::IS_COLOUR || is_marked || sudoku.pad == Pad::Digits {
        easel.character(b'1' + key);
    } else {
        easel.sprite(DOT);
    }
    if !E::IS_COLOUR && is_chosen {
        easel.emphasise(Emphasis::Cursor);
    }
}

#[cfg(not(target_arch = "avr"))]
pub(super) fn readings(
    grid: &Grid,
    is_colour: bool,
) -> alloc::vec::Vec<gridcade_handheld::read::Reading> {
    use gridcade_handheld::read::{Reading, Shape};
    use gridcade_runtime::host::Cell;

    let blanks = if is_colour {
        alloc::vec![Shape::of_text(b"", 1)]
    } else {
        [DOT, MARKED].map(|dots| Shape::of_sprite(dots, 1)).into()
    };
    let mut readings = alloc::vec::Vec::from_iter(
        blanks
            .into_iter()
            .map(|shape| Reading::of(shape, Cell::digit(0, false))),
    );
    for digit in 1..=grid.columns {
        let written = Shape::of_text(&[b'0' + digit], grid.scale(is_colour));
        for index in 0..if is_colour { 4 } else { 2 } {
            let is_given = index % 2 == 1;
            let shape = match (is_colour, grid.columns, is_given) {
                (false, 9, true) => Shape::of_sprite(BOLD_DIGITS.nth(digit - 1), 1),
                (false, 9, false) => Shape::of_sprite(SMALL_DIGITS.nth(digit - 1), 1),
                (false, _, true) => written.bold(),
                _ => written.clone(),
            };
            readings.push(Reading {
                ink: Some(INKS.at(index).get()),
                ..Reading::of(shape, Cell::digit(digit, is_given))
            });
        }
    }
    readings
}
