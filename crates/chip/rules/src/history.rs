/// How many moves can be taken back in a row.
pub const UNDO_DEPTH: u8 = 16;
/// One slot is spare, so that a move that turns out to change nothing overwrites none.
const SLOTS: u8 = UNDO_DEPTH + 1;

/// A game's latest moves. Each game has its own kind, such as [`mines::History`](crate::mines::History).
#[derive(Clone, Debug)]
#[repr(C)] // The chip reaches only the first 64 bytes of a struct in one instruction.
pub struct History<Move> {
    ring: Ring,
    moves: [Move; SLOTS as usize],
}

impl<Move: Copy> History<Move> {
    pub(crate) const fn filled_with(blank: Move) -> Self {
        Self {
            ring: Ring { spare: 0, kept: 0 },
            moves: [blank; SLOTS as usize],
        }
    }

    /// Forgets every move, as a new or resumed game must.
    pub fn clear(&mut self) {
        self.ring.kept = 0;
    }

    /// Whether there is no move to take back.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.ring.kept == 0
    }

    /// Removes the latest move, for its game to take back.
    pub fn pop(&mut self) -> Option<&Move> {
        self.ring.retreat().then(|| &*self.draft())
    }

    /// Where to write the next move. It counts only after [`commit`](Self::commit).
    #[inline(never)]
    pub(crate) fn draft(&mut self) -> &mut Move {
        &mut self.moves[usize::from(self.ring.spare)]
    }

    pub(crate) fn commit(&mut self) {
        self.ring.advance();
    }
}

/// The part that is the same for every game, so that the chip holds it once.
#[derive(Clone, Debug)]
struct Ring {
    spare: u8,
    kept: u8,
}

impl Ring {
    #[inline(never)]
    fn advance(&mut self) {
        self.spare += 1;
        if self.spare == SLOTS {
            self.spare = 0;
        }
        if self.kept < UNDO_DEPTH {
            self.kept += 1;
        }
    }

    #[inline(never)]
    fn retreat(&mut self) -> bool {
        if self.kept == 0 {
            return false;
        }
        self.kept -= 1;
        if self.spare == 0 {
            self.spare = SLOTS;
        }
        self.spare -= 1;
        true
    }
}
