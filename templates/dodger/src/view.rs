//! The screens. Each is drawn whole every time, and the driver sends only what has changed.

use gridcade_kit::{
    devices::{
        art::Sheet,
        chip::Chip,
        display::{hd44780::Glyphs, lcd1602::Lcd1602},
        line::Line,
        table, text,
    },
    runtime::{
        View,
        display::{Characters, Lcd},
    },
};

use crate::game::{Flight, State, Thing};

const SPRITES: Sheet = Sheet {
    art: include_str!("sprites.txt"),
    width: 5,
    height: 8,
    across: 8,
};

// A sprite's place on the sheet is its character code.
const SHIP: u8 = 0;
const ROCK: u8 = 1;
const STAR: u8 = 2;
const CRASH: u8 = 3;
const WALL: u8 = 4;

/// The game on a 16x2 display.
pub struct Screens;

impl Characters for Screens {
    const GLYPHS: Glyphs = table!(SPRITES.columns::<40>());
    // What stands for each sprite in tests, and in a terminal too small for dots.
    const MEANINGS: [char; 8] = ['>', '#', '*', 'X', '|', ' ', ' ', ' '];
}

impl View for Screens {
    const NEW: Self = Self;
    type Game = Flight;
    type Display = Lcd<Self, Lcd1602>;

    fn draw(&mut self, chip: impl Chip, display: &mut Self::Display, game: &Flight) {
        display.paint(chip, |row| {
            let (y, line) = (row.y(), row.line());
            // `text!` keeps a string in flash. An ordinary one would be copied into RAM.
            match (game.state, y) {
                (State::Flying | State::Crashing, _) => draw_lane(game, y, line),
                (State::Title, 0) => line.text(text!("DODGER")),
                (State::Over, 0) if game.is_record => line.text(text!("NEW BEST")),
                (State::Over, 0) => line.text(text!("GAME OVER")),
                _ => line.text(text!("PRESS STICK")),
            }
            // The score stands above the best one.
            line.pad_to(12);
            line.push(WALL);
            let points = if y == 0 { game.score } else { *game.best.get() };
            line.number(points.min(999));
        });
    }
}

fn draw_lane(game: &Flight, lane: u8, line: &mut Line) {
    for thing in game.lanes[usize::from(lane)] {
        line.push(match thing {
            Thing::Nothing => b' ',
            Thing::Rock => ROCK,
            Thing::Star => STAR,
        });
    }
    if lane == game.lane {
        let is_whole = game.state == State::Flying;
        line.set(game.column, if is_whole { SHIP } else { CRASH });
    }
}
