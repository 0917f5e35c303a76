//! The character Sudoku's three screens.
//!
//! ```text
//! [1]. │ . 4  LIVES 3
//! _._3_┴_2_._ R1 C1 =1
//!  . . │ 1 .  DEAD END
//!  4 . │ . 2  6 LEFT
//! ```

use crate::sudoku::three_lives::{LEVELS, Message, State, ThreeLives, blanks_at};
use gridcade_devices::{art::Sheet, chip::Chip, display::hd44780::Glyphs, line::Line, table, text};
use gridcade_runtime::{
    Canvas, GridLayout, MenuLayout, View,
    display::{Characters, Lcd, Row},
};

use super::draw_sheet;

pub(super) const GRID: GridLayout = GridLayout {
    left: 1,
    pitch: [2, 1],
    gap: [2, 0],
    ..super::GRID
};
pub(super) const GRID_WIDTH: u8 = 11;
pub(super) const BAR_COLUMN: u8 = 5;
const MENU: MenuLayout = MenuLayout {
    left: 1,
    top: 1,
    pitch: 1,
    entries: LEVELS,
};

// The custom characters, drawn in `glyphs.txt`.
/// Followed by 2, 3 and 4.
pub(super) const GIVEN_1: u8 = 0;
const BAR: u8 = 4;
pub(super) const CROSS: u8 = 5;
const FLOOR: u8 = 6;
const SHEET: Sheet = Sheet {
    art: include_str!("glyphs.txt"),
    width: 5,
    height: 8,
    across: 8,
};

/// Sudoku with three lives, on a 20x4 character display.
pub struct InCharacters;

impl Characters for InCharacters {
    const GLYPHS: Glyphs = table!(SHEET.columns::<40>());
    const MEANINGS: [char; 8] = ['1', '2', '3', '4', '|', '|', '_', '#'];
}

impl View for InCharacters {
    const NEW: Self = Self;
    type Game = ThreeLives;
    type Display = Lcd<Self>;

    #[inline(never)]
    fn draw(&mut self, chip: impl Chip, display: &mut Lcd<Self>, game: &ThreeLives) {
        display.paint(chip, |row| match game.state {
            State::Intro => write_intro(row.y(), row.line()),
            State::Menu => draw_menu(game, row),
            State::Playing => {
                draw_grid(game, row);
                write_side(game, row.y(), row.line());
            }
        });
    }

    #[cfg(not(target_arch = "avr"))]
    fn read_grid(
        picture: &gridcade_runtime::host::Picture,
    ) -> Option<gridcade_runtime::host::Grid> {
        super::read::characters(picture)
    }
}

fn write_intro(row: u8, line: &mut Line) {
    line.text(text!("      GRIDCADE|     SUDOKU 4X4|      |  PRESS ANY BUTTON").item(row));
    if row == 2 {
        for digit in 0..4 {
            line.set(6 + 2 * digit + digit / 2, GIVEN_1 + digit);
        }
    }
}

fn draw_menu(game: &ThreeLives, row: &mut Row) {
    if row.y() == 0 {
        row.line().text(text!(" CHOOSE, THEN CHECK"));
    }
    row.menu(MENU, game.level, &mut { Line::NEW }, |level, line| {
        line.text(text!("EASY    |MEDIUM  |HARD   ").item(level));
        line.number(blanks_at(level).into());
        line.text(text!(" BLANKS"));
    });
}

fn character(digit: u8) -> u8 {
    if digit == 0 { b'.' } else { b'0' + digit }
}

fn draw_grid(game: &ThreeLives, row: &mut Row) {
    let (floor, bar) = if row.y() == 1 {
        (FLOOR, CROSS)
    } else {
        (b' ', BAR)
    };
    for column in 0..GRID_WIDTH {
        row.line()
            .push(if column == BAR_COLUMN { bar } else { floor });
    }
    draw_sheet(
        row,
        GRID,
        &game.sheet,
        !game.is_over(),
        |row, x, _, look| {
            let line = row.line();
            line.set(
                x,
                if look.is_given {
                    GIVEN_1 + look.digit - 1
                } else {
                    character(look.digit)
                },
            );
            if look.has_cursor {
                line.set(x - 1, b'[');
                line.set(x + 1, b']');
            }
        },
    );
}

fn write_side(game: &ThreeLives, row: u8, line: &mut Line) {
    match (row, game.message) {
        (0, _) => {
            line.text(text!(" LIVES "));
            line.digit(game.lives);
        }
        (1, Message::Won | Message::Lost) => {}
        (1, _) => {
            line.text(text!(" R"));
            line.digit(game.sheet.cursor / 4 + 1);
            line.text(text!(" C"));
            line.digit(game.sheet.cursor % 4 + 1);
            line.text(text!(" ="));
            line.push(character(game.sheet.digit()));
        }
        (2, message) => {
            let messages = text!("| LOCKED| REPEAT!| KEEP ON!| DEAD END| YOU WIN|GAME OVER");
            line.text(messages.item(message as u8));
        }
        (_, Message::KeepGoing | Message::DeadEnd) => {
            line.push(b' ');
            line.number(game.sheet.puzzle.blanks_left().into());
            line.text(text!(" LEFT"));
        }
        (_, Message::Repeat) => line.text(text!(" -1 LIFE")),
        _ => {}
    }
}
