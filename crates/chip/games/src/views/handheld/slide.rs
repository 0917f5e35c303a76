//! 2048's tiles, at rest and on their way.
//!
//! The colour display takes 60 ms over a whole board, so there a frame sends only the tiles that
//! move, and wipes the strip that each has left.

use core::cell::Cell;

use crate::handheld::{Handheld, SLIDE_FRAMES, tables::Twenty48};
use gridcade_devices::{line::Line, text};

use super::{
    layout::{BOARD_OF_TILES, tiles},
    palette::{self, NIGHT, SLATE},
    skin::{Emphasis, Skin},
    words::say,
};

/// What a display that keeps its picture shows of a slide.
pub(super) struct Slides {
    moves: Cell<u8>,
    /// Zero at rest.
    frame: Cell<u8>,
}

impl Slides {
    pub const fn new() -> Self {
        Self {
            moves: Cell::new(0),
            frame: Cell::new(0),
        }
    }
}

#[inline(never)]
pub(super) fn draw<'a, S: Skin<'a>>(skin: S, game: &Handheld, twenty48: &Twenty48) {
    let (play, slide) = (&game.play, &twenty48.slide);
    // The colour display has no time for the first step.
    let now = if S::IS_COLOUR && play.frame != 0 {
        (play.frame + 1) % SLIDE_FRAMES
    } else {
        play.frame
    };
    skin.take(BOARD_OF_TILES);
    if !skin.needs(play.moves.wrapping_mul(SLIDE_FRAMES) + now) {
        return;
    }
    // The frame on the display, if it is one of this slide's or the board before it.
    let shown = skin.slides().and_then(|slides| {
        let (moves, frame) = (slides.moves.replace(play.moves), slides.frame.replace(now));
        let is_in_step = moves.wrapping_add(u8::from(frame == 0)) == play.moves;
        if !is_in_step && (frame != 0 || now != 0) {
            skin.wipe();
        }
        is_in_step.then_some(frame)
    });
    // Tiles in front go first, so that no strip is wiped under one that has been drawn.
    let goes_back = (0..16u8).any(|cell| slide.landings[usize::from(cell)] < cell);
    for turn in 0..16 {
        let cell = if goes_back { turn } else { 15 - turn };
        let (exponent, landing) = (
            slide.tiles[usize::from(cell % 16)],
            slide.landings[usize::from(cell % 16)],
        );
        let is_moving = landing != cell;
        let frame = if now == 0 { SLIDE_FRAMES } else { now };
        if let Some(shown) = shown.filter(|&shown| is_moving && (shown | now) != 0) {
            wipe_strip(skin, cell, landing, shown, frame);
        }
        if now != 0 && exponent != 0 && (is_moving || shown.is_none()) {
            go_to(skin, cell, landing, frame);
            draw_tile(skin, game, exponent);
        }
    }
    if now == 0 {
        for (cell, &exponent) in (0..).zip(&twenty48.board.tiles) {
            go_to(skin, cell, cell, 0);
            // Large digits take longer, so a tile has them only at rest.
            skin.brush().scale.set(3);
            draw_tile(skin, game, exponent);
            if twenty48.has_slid && cell == slide.new_cell {
                skin.emphasise(if S::IS_COLOUR {
                    Emphasis::Related
                } else {
                    Emphasis::Cursor
                });
            }
        }
    }
}

/// Takes in hand the box of a tile that has gone `frame` steps from one cell towards another.
#[inline(never)]
fn go_to<'a, S: Skin<'a>>(skin: S, from: u8, to: u8, frame: u8) {
    let [half_left, top, _, _, width, height, across, down, ..] = const { tiles(S::IS_COLOUR) };
    let steps = |from: u8, to: u8| from * (SLIDE_FRAMES - frame) + to * frame;
    let brush = skin.brush();
    brush
        .x
        .set((half_left * 2 + steps(from % 4, to % 4) * (across / SLIDE_FRAMES)).into());
    brush
        .y
        .set(top + steps(from / 4, to / 4) * (down / SLIDE_FRAMES));
    brush.width.set(width.into());
    brush.height.set(height);
}

#[inline(always)]
fn wipe_strip<'a>(skin: impl Skin<'a>, from: u8, to: u8, shown: u8, frame: u8) {
    let brush = skin.brush();
    go_to(skin, from, to, frame);
    let (x, y) = (brush.x.get(), brush.y.get());
    go_to(skin, from, to, shown);
    let (across, down) = (x.abs_diff(brush.x.get()) as u8, y.abs_diff(brush.y.get()));
    let (width, height) = (brush.width.get() as u8, brush.height.get());
    if across != 0 && across < width {
        brush.width.set(across.into());
        if to < from {
            brush.x.set(x + u16::from(width));
        }
    } else if down != 0 && down < height {
        brush.height.set(down);
        if to < from {
            brush.y.set(y + height);
        }
    }
    brush.paper.set(NIGHT);
    skin.wipe();
}

/// Writes a tile's number, and gives the scale at which it fits.
#[inline(always)]
pub(super) fn spell(exponent: u8, is_colour: bool, line: &mut Line) -> u8 {
    // Five digits fit neither display's tiles, so those go by thousands: 16K, 32K, 64K, 128K.
    let is_huge = exponent > 13;
    line.long_number((1u16 << if is_huge { exponent - 10 } else { exponent }).into());
    if is_huge {
        line.push(b'K');
    }
    match line.length() {
        _ if !is_colour => 1,
        ..=2 => 3,
        _ => 2,
    }
}

#[inline(never)]
fn draw_tile<'a, S: Skin<'a>>(skin: S, game: &Handheld, exponent: u8) {
    let brush = skin.brush();
    brush.subject.set(exponent);
    if S::IS_COLOUR {
        brush.set_colours(
            SLATE,
            if exponent == 0 {
                SLATE
            } else {
                palette::TILES - 1 + exponent.min(12)
            },
        );
        say(skin, game, text!("e|").item((exponent == 0).into()));
    } else if exponent == 0 {
        skin.tiny(0);
    } else if skin.needs(0) {
        // It lies in the strip that is being drawn.
        say(skin, game, text!("e"));
        skin.emphasise(Emphasis::Alert);
    }
}
