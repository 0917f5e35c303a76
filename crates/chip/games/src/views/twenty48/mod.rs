//! 2048's screens, in 84x48 dots.

mod board;
#[cfg(not(target_arch = "avr"))]
mod read;

use core::marker::PhantomData;

use crate::twenty48::{ENDING_BEATS, State, Twenty48};
use board::Board;
use gridcade_devices::{
    chip::Chip,
    display::{band::Band, pcd8544::WIDTH},
    font,
    line::{Line, Text},
    text,
};
use gridcade_runtime::{Canvas, MenuLayout, View, display::Dots};

const MIDDLE: u8 = WIDTH / 2;

/// 2048 on any display of dots.
pub struct InDots<D>(PhantomData<D>);

impl<D: Dots> View for InDots<D> {
    const NEW: Self = Self(PhantomData);
    type Game = Twenty48;
    type Display = D;

    #[inline(never)]
    fn draw(&mut self, chip: impl Chip, display: &mut D, game: &Twenty48) {
        let is_ending = matches!(game.state, State::Won | State::Lost);
        if game.state == State::Playing || is_ending && game.place < ENDING_BEATS / 2 {
            let heading = |band: &mut Band, line: &mut Line| match is_ending {
                true => draw_lines(band, 0, verdict(game), line),
                false => draw_score(game, band, 0, line),
            };
            display.stream(chip, heading, Board(&game.game.tiles));
        } else {
            display.paint(chip, |band, line| draw_page(game, band, line));
        }
    }

    #[cfg(not(target_arch = "avr"))]
    fn read_grid(
        picture: &gridcade_runtime::host::Picture,
    ) -> Option<gridcade_runtime::host::Grid> {
        D::read_dots(picture, read::grid)
    }
}

/// Draws a screen that has no board.
#[inline(always)]
fn draw_page(game: &Twenty48, band: &mut Band, line: &mut Line) {
    match game.state {
        State::Menu => draw_menu(game, band, line),
        State::Highscores => draw_highscores(game, band, line),
        State::Playing | State::Paused => {
            draw_title(band, text!("GAME PAUSED"), line);
            draw_score(game, band, 17, line);
            draw_lines(band, 32, text!("CONTINUE:PLAY|QUIT:MENU"), line);
        }
        State::Won | State::Lost => {
            draw_title(band, verdict(game), line);
            draw_score(game, band, 26, line);
        }
        State::Naming => draw_naming(game, band, line),
    }
}

/// Writes a list of strings, centred, one under the other.
#[inline(never)]
fn draw_lines(band: &mut Band, top: u8, lines: Text, line: &mut Line) {
    for index in 0..3 {
        line.clear().text(lines.item(index));
        band.centred(MIDDLE, top + index * 8, line);
    }
}

#[inline(never)]
fn draw_title(band: &mut Band, title: Text, line: &mut Line) {
    draw_lines(band, 2, title, line);
    band.invert(0, 0, WIDTH, 11);
}

#[inline(never)]
fn draw_score(game: &Twenty48, band: &mut Band, y: u8, line: &mut Line) {
    if band.touches(y) {
        line.clear().text(text!("SCORE "));
        // Half as many bytes divide in half the time.
        match u16::try_from(game.game.score) {
            Ok(score) => line.number(score),
            Err(_) => line.long_number(game.game.score),
        }
        band.centred(MIDDLE, y, line);
    }
}

#[inline(never)]
fn write_name(line: &mut Line, [first, second, third]: [u8; 3]) {
    line.push(first);
    line.push(second);
    line.push(third);
}

fn draw_menu(game: &Twenty48, band: &mut Band, line: &mut Line) {
    draw_title(band, text!("2048"), line);
    let entries = game.menu_entries();
    let layout = MenuLayout {
        left: 6,
        top: 30 - entries * 5,
        pitch: 11,
        entries,
    };
    band.menu(layout, game.place, line, |entry, line| {
        line.text(text!("START GAME|HIGHSCORES|RESUME").item(entry))
    });
}

fn draw_highscores(game: &Twenty48, band: &mut Band, line: &mut Line) {
    let y = band.top();
    let Some(place) = (y / 8).checked_sub(1) else {
        return draw_lines(band, 0, text!("HIGHSCORES"), line);
    };
    let (name, score) = game.highscore(place).unwrap_or(([b'-'; 3], 0));
    // Five digits fill the line, so a longer score takes the place of the spaces.
    let (dot, dash) = if score < 100_000 {
        (text!(". "), text!(" - "))
    } else {
        (text!("."), text!("-"))
    };
    line.digit(place + 1);
    line.text(dot);
    write_name(line, name);
    line.text(dash);
    line.long_number(score);
    band.text(0, y, line);
}

fn verdict(game: &Twenty48) -> Text {
    if game.state == State::Won {
        text!("YOU WIN")
    } else {
        text!("GAME OVER")
    }
}

fn draw_naming(game: &Twenty48, band: &mut Band, line: &mut Line) {
    const NAME_X: u8 = 18;
    draw_score(game, band, 0, line);
    let hints = if game.would_rank() {
        line.clear().text(text!("NAME "));
        let letter_x = NAME_X + (line.length() + game.place) * font::PITCH;
        write_name(line, game.name);
        band.text(NAME_X, 11, line);
        band.fill(letter_x, 19, font::WIDTH, 2);
        text!("CONTINUE:SAVE|QUIT:DISCARD")
    } else {
        draw_lines(band, 11, text!("NOT IN TOP 5"), line);
        text!("|CONTINUE:MENU")
    };
    if game.game.can_move() {
        draw_lines(band, 25, hints, line);
        draw_lines(band, 41, text!("PAUSE:PLAY ON"), line);
    } else {
        draw_lines(band, 33, hints, line);
    }
}
