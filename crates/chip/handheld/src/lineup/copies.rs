//! Undo for a puzzle that has none of its own: a copy of its stored part from before each move.

use gridcade_rules::UNDO_DEPTH;
use gridcade_runtime::{Context, Event};

use crate::{Action, Play, Puzzle, Words};

/// About what the largest of our own games takes, so that copies seldom add to the RAM in use.
const MOST_BYTES: usize = 640;

/// A copy has the cursor too.
const fn copy_bytes<P: Puzzle>() -> usize {
    P::BYTES as usize + 1
}

/// A byte for the count of copies, and room for one more than are kept.
pub const fn room_for_copies<P: Puzzle>() -> usize {
    let (fitting, wanted) = (MOST_BYTES / copy_bytes::<P>(), UNDO_DEPTH as usize + 1);
    match P::HAS_OWN_UNDO {
        true => 0,
        false => 1 + copy_bytes::<P>() * if fitting < wanted { fitting } else { wanted },
    }
}

/// A puzzle, and `ROOM` bytes for its copies.
#[repr(C)]
#[allow(missing_docs)]
pub struct Seat<P, const ROOM: usize> {
    pub puzzle: P,
    room: [u8; ROOM],
}

#[allow(missing_docs)]
impl<P: Puzzle, const ROOM: usize> Seat<P, ROOM> {
    pub const NEW: Self = Self {
        puzzle: P::NEW,
        room: [0; ROOM],
    };

    #[inline(always)]
    pub fn act(&mut self, context: impl Context, play: &mut Play, event: Event<Action>) -> bool {
        // What happens by itself is no move of the player's, and goes back with the last that was.
        let is_players = event != Event::Timer;
        self.draft(play);
        let has_moved = self.puzzle.act(context, play, event);
        if has_moved && is_players {
            self.keep_draft();
        }
        has_moved
    }

    #[inline(always)]
    pub fn follow(&mut self, context: impl Context, play: &Play) {
        self.draft(play);
        self.keep_draft();
        self.puzzle.follow(context, play);
    }

    #[inline(always)]
    pub fn undo(&mut self, play: &mut Play) -> bool {
        let Some((kept, copies)) = self.room.split_first_mut() else {
            return self.puzzle.undo(play);
        };
        let Some(latest) = kept.checked_sub(1) else {
            return false;
        };
        *kept = latest;
        let copy = &copies[usize::from(latest) * copy_bytes::<P>()..];
        play.set_cursor(copy[0]);
        (0..P::BYTES).for_each(|index| {
            self.puzzle
                .restore_byte(index, copy[1 + usize::from(index)])
        });
        self.puzzle.resume();
        true
    }

    /// Copies the game to the room after the copies that are kept.
    #[inline(always)]
    fn draft(&mut self, play: &Play) {
        if let Some((kept, copies)) = self.room.split_first_mut() {
            let copy = &mut copies[usize::from(*kept) * copy_bytes::<P>()..];
            copy[0] = play.cursor();
            (0..P::BYTES)
                .for_each(|index| copy[1 + usize::from(index)] = self.puzzle.stored_byte(index));
        }
    }

    #[inline(always)]
    fn keep_draft(&mut self) {
        if let Some((kept, copies)) = self.room.split_first_mut() {
            if (usize::from(*kept) + 1) * copy_bytes::<P>() < copies.len() {
                *kept += 1;
            } else {
                copies.copy_within(copy_bytes::<P>().., 0);
            }
        }
    }

    #[inline(always)]
    pub fn first_cell(&self) -> u8 {
        const {
            assert!(
                P::FIRST_CELL < P::GRID.columns * P::GRID.rows,
                "FIRST_CELL is not on the grid"
            )
        };
        P::FIRST_CELL
    }

    #[inline(always)]
    pub fn size(&self) -> u8 {
        P::SIZES.map_or(0, |sizes| (sizes.in_play)(&self.puzzle))
    }

    #[inline(always)]
    pub fn size_caption(&self, size: u8) -> Option<Words> {
        P::SIZES.map(|sizes| (sizes.caption)(size))
    }
}
