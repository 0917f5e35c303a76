//! Text in a box. The font has only capitals, so a small letter stands for a value.

use crate::handheld::{Entry, Handheld, Note, Table, Time};
use gridcade_devices::{
    line::{Line, Text},
    text,
};

use super::{
    layout::LISTED,
    packing::{self, FIRST_WORD},
    palette::AMBER,
    skin::Skin,
    slide,
};

/// Ends a row on the OLED, and is a space on the colour display.
const SOFT_BREAK: u8 = b'~';

/// Says item `index` of `list` at a place of the [layout](super::layout), if its look has changed.
#[inline(never)]
pub(super) fn put<'a>(
    skin: impl Skin<'a>,
    game: &Handheld,
    place: u8,
    look: u8,
    list: Text,
    index: u8,
) {
    skin.take(place);
    if skin.needs(look) {
        say(skin, game, list.item(index));
    }
}

/// Draws the box in hand with one character on it.
#[inline(never)]
pub(super) fn say_character<'a>(skin: impl Skin<'a>, game: &Handheld, character: u8) {
    skin.brush().subject.set(character);
    say(skin, game, text!("c"));
}

/// Fills the box in hand with `text`, up to its first `|`.
#[inline(never)]
pub(super) fn say<'a, S: Skin<'a>>(skin: S, game: &Handheld, mut text: Text) {
    let (brush, mut line, mut row) = (skin.brush(), Line::NEW, 0);
    loop {
        line.clear();
        if brush.align.get() == LISTED {
            line.push(if brush.paper.get() == AMBER {
                b'>'
            } else {
                b' '
            });
            line.push(b' ');
        }
        loop {
            let before = text;
            match text.0.take() {
                0 | b'|' => break text = before,
                SOFT_BREAK if S::IS_COLOUR => line.push(b' '),
                b'\n' | SOFT_BREAK => break,
                byte @ FIRST_WORD.. => line.text(packing::word(byte)),
                name @ b'a'.. => write_value(skin, game, name, row, &mut line),
                character => line.push(character),
            }
        }
        skin.label(&line);
        row += 1;
        if row == brush.rows.get() {
            return;
        }
        brush.go_down(brush.height.get());
    }
}

#[inline(never)]
fn write_value<'a, S: Skin<'a>>(skin: S, game: &Handheld, name: u8, row: u8, line: &mut Line) {
    let (play, subject) = (&game.play, skin.brush().subject.get());
    let number = match (name, &game.table) {
        (b'c', _) => return line.push(subject),
        (b'e', _) => {
            let scale = &skin.brush().scale;
            return scale.set(slide::spell(subject, S::IS_COLOUR, line).min(scale.get()));
        }
        (b't', _) => return write_time(line, play.time()),
        (b'r', _) => {
            return match game.best_time(row) {
                Some(time) => write_time(line, time),
                None => line.text(text!("-:--")),
            };
        }
        (b'f', _) => return write_highscore(game, row, line),
        (b'g', table) => {
            return line.text(text!("MINES|2048|SUDOKU|TIC-TAC-TOE").item(table.kind() as u8));
        }
        // On the OLED a result covers the clock.
        (b'n', Table::Mines(_)) if play.note == Note::None => return write_time(line, play.time()),
        (b'n', _) => return line.text(text!("|NEW RECORD|NO RECORD").item(play.note as u8)),
        (b'v', _) => return write_option(game, Entry(subject), line),
        (b'k', _) => play.key + 1,
        (b'y', _) => game.tally(row),
        (b'm', Table::Mines(mines)) => {
            let left = mines.mines_left(play);
            if left < 0 {
                line.push(b'-');
            }
            left.unsigned_abs()
        }
        (_, Table::Mines(mines)) => {
            mines
                .board
                .tile(if name == b'a' {
                    mines.step.clue
                } else {
                    mines.step.other_clue
                })
                .0
        }
        (b'h', Table::Sudoku(sudoku)) => {
            return line.text(text!("THIS BOX|THIS ROW|THE COLUMN").item(sudoku.step.house as u8));
        }
        (b'a', Table::Sudoku(sudoku)) => sudoku.step.digit,
        (_, Table::Sudoku(sudoku)) => sudoku.step.other_digit,
        (_, Table::Twenty48(twenty48)) => return line.long_number(twenty48.board.score),
        (_, Table::TicTacToe(_)) => return,
    };
    line.long_number(number.into());
}

#[inline(always)]
fn write_option(game: &Handheld, entry: Entry, line: &mut Line) {
    let values =
        text!("OFF|ON|EASY|NORMAL|HARD|4X4|6X6|9X9|EASY|MEDIUM|HARD|FRIEND|RANDOM|CLEVER|PERFECT");
    // Where each option's values begin, from the first option. A switch has those of the second.
    let option = entry.0.wrapping_sub(Entry::MINES_LEVEL.0);
    let first = if option < 5 {
        gridcade_devices::table!([2u8, 0, 5, 8, 11]).get(option.into())
    } else {
        0
    };
    line.text(values.item(first + game.value(entry)));
}

#[inline(never)]
fn write_time(line: &mut Line, time: Time) {
    line.long_number(time.minutes().into());
    line.push(b':');
    if time.seconds() < 10 {
        line.push(b'0');
    }
    line.long_number(time.seconds().into());
}

#[inline(always)]
fn write_highscore(game: &Handheld, place: u8, line: &mut Line) {
    line.digit(place + 1);
    line.text(text!(". "));
    let [first, second, third, score @ ..] = game.highscore(place);
    if *first == 0 {
        return line.text(text!("---"));
    }
    line.push(*first);
    line.push(*second);
    line.push(*third);
    line.text(text!(" - "));
    line.long_number(u32::from_le_bytes(*score));
}
