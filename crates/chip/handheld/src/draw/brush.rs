//! What an easel keeps in hand. Keeping it here spares the chip from passing it to every function.

use core::cell::Cell;

use super::{Align, cells::Walk};
use crate::{Handheld, Lineup, Mode, Note};

/// The box in hand, which a puzzle may move or resize.
#[allow(missing_docs)]
pub struct Brush {
    pub x: Cell<u16>,
    pub y: Cell<u8>,
    pub width: Cell<u16>,
    /// Of one row.
    pub height: Cell<u8>,
    pub scale: Cell<u8>,
    pub(super) rows: Cell<u8>,
    pub(super) align: Cell<Align>,
    /// On the OLED, which has no colours.
    pub(super) is_inverted: Cell<bool>,
    pub(super) note: Note,
    pub(super) walk: Walk,
    pub(super) shown: Shown,
}

/// What the last picture was of.
pub(super) struct Shown {
    screens: u8,
    moves: u8,
    mode: Mode,
    /// Where the cursor was, and where it is.
    pub cursors: [u8; 2],
    /// Nothing else has moved since then.
    pub is_calm: bool,
}

impl Brush {
    pub(super) const fn new() -> Self {
        Self {
            x: Cell::new(0),
            y: Cell::new(0),
            width: Cell::new(0),
            height: Cell::new(0),
            scale: Cell::new(0),
            rows: Cell::new(0),
            align: Cell::new(Align::Centred),
            is_inverted: Cell::new(false),
            note: Note::None,
            walk: Walk::new(),
            shown: Shown {
                screens: 0,
                moves: 0,
                mode: Mode::Moving,
                cursors: [0; 2],
                is_calm: false,
            },
        }
    }

    /// Gets ready for a picture, and gives whether it is of another screen than the last.
    #[inline(always)]
    pub(super) fn begin<L: Lineup>(&mut self, game: &Handheld<L>) -> bool {
        let (play, shown) = (&game.play, &mut self.shown);
        let is_new = shown.screens != game.screens;
        *shown = Shown {
            screens: game.screens,
            moves: play.moves,
            mode: play.mode,
            cursors: [shown.cursors[1], play.cursor()],
            is_calm: !is_new && shown.moves == play.moves && shown.mode == play.mode,
        };
        self.note = play.note;
        is_new
    }

    pub(super) fn go_down(&self, pixels: u8) {
        self.y.set(self.y.get().wrapping_add(pixels));
    }
}
