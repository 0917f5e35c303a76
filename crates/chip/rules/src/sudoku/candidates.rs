//! The digits that each position can still hold. Dealing spends most of its time here.

use super::Role;
use super::digits::without_lowest;
use super::layout::{House, POSITIONS};

/// Where the solution starts in [`Candidates::bytes`].
const SOLUTION: u8 = 2 * POSITIONS;

#[derive(Clone, Debug)]
#[repr(C)] // The chip reaches only the first 64 bytes of a struct in one instruction.
pub(super) struct Candidates {
    /// The candidates of the house that was last read.
    house: [u16; 9],
    /// Two bytes for each position, low byte first, with a bit for each digit. A filled or unused
    /// position has none. Then a byte for each position with its digit in the solution
    /// in the low half, and its role in the latest hint in the high one.
    ///
    /// They share an array so long that no `u8` index, or the one after it, needs a bounds check.
    bytes: [u8; 257],
}

impl Candidates {
    pub(super) const NEW: Self = Self {
        house: [0; 9],
        bytes: [0; 257],
    };

    pub(super) fn all_mut(&mut self) -> &mut [[u8; 2]] {
        self.bytes[..usize::from(SOLUTION)].as_chunks_mut().0
    }

    #[inline(always)]
    fn word(&self, index: u8) -> u16 {
        let index = usize::from(index);
        u16::from_le_bytes([self.bytes[index], self.bytes[index + 1]])
    }

    #[inline(never)]
    pub(super) fn at(&self, position: u8) -> u16 {
        self.word(2 * position)
    }

    #[inline(never)]
    pub(super) fn keep(&mut self, position: u8, digits: u16) {
        let (index, [low, high]) = (usize::from(2 * position), digits.to_le_bytes());
        self.bytes[index] &= low;
        self.bytes[index + 1] &= high;
    }

    /// Leaves `position` no candidates, and gives those that it had.
    pub(super) fn take(&mut self, position: u8) -> u16 {
        let (digits, index) = (self.word(2 * position), usize::from(2 * position));
        (self.bytes[index], self.bytes[index + 1]) = (0, 0);
        digits
    }

    /// The digit that the rules have placed at `position`.
    pub(super) fn solution(&self, position: u8) -> u8 {
        self.bytes[usize::from(SOLUTION + position)] & 0x0F
    }

    pub(super) fn role(&self, position: u8) -> Role {
        match self.bytes[usize::from(SOLUTION + position)] >> 4 {
            0 => Role::Outside,
            1 => Role::House,
            2 => Role::Blocker,
            3 => Role::Blocked,
            4 => Role::Pattern,
            _ => Role::Struck,
        }
    }

    #[inline(never)]
    pub(super) fn set_role(&mut self, position: u8, role: Role) {
        let byte = &mut self.bytes[usize::from(SOLUTION + position)];
        *byte = *byte & 0x0F | (role as u8) << 4;
    }

    pub(super) fn set_solution(&mut self, position: u8, digit: u8) {
        self.bytes[usize::from(SOLUTION + position)] = digit;
    }

    /// The first position from `from` on that has one digit left, or else [`POSITIONS`].
    #[inline(never)]
    pub(super) fn next_single(&self, from: u8) -> u8 {
        let mut left = POSITIONS - from;
        let mut rest = &self.bytes[usize::from(2 * from)..usize::from(SOLUTION)];
        while let [low, high, later @ ..] = rest {
            let digits = u16::from_le_bytes([*low, *high]);
            if digits != 0 && without_lowest(digits) == 0 {
                break;
            }
            (left, rest) = (left - 1, later);
        }
        POSITIONS - left
    }

    /// Strikes one digit from the three houses that hold `position`.
    pub(super) fn strike(&mut self, position: u8, digit_bit: u16) {
        // Only one byte of each pair holds the digit.
        let [low, high] = digit_bit.to_le_bytes();
        let kept = !(low | high);
        let [corner, row, column] = House::firsts(position);
        let (mut corner, mut row) = (2 * corner + high, 2 * row + high);
        let mut column = 2 * column + high;
        for _ in 0..3u8 {
            for _ in 0..3u8 {
                self.bytes[usize::from(corner)] &= kept;
                self.bytes[usize::from(row)] &= kept;
                self.bytes[usize::from(column)] &= kept;
                corner = corner.wrapping_add(2);
                row = row.wrapping_add(2);
                column = column.wrapping_add(2 * 9);
            }
            corner = corner.wrapping_add(2 * 6);
        }
    }

    /// The digits that have one place in the house that starts at `first`.
    #[inline(never)]
    pub(super) fn singles(&self, house: House, first: u8) -> u16 {
        let (mut once, mut twice) = (0, 0);
        let (mut index, step) = (2 * first, 2 * house.step());
        let jump = if house == House::Box { 2 * 6 } else { 0 };
        for _ in 0..3u8 {
            for _ in 0..3u8 {
                twice |= once & self.word(index);
                once |= self.word(index);
                index = index.wrapping_add(step);
            }
            index = index.wrapping_add(jump);
        }
        once ^ twice
    }

    /// Copies the house that starts at `first`, by runs that lie as those of `line` do. Gives the
    /// digits that are in more than one run.
    #[inline(never)]
    pub(super) fn read(&mut self, house: House, first: u8, line: House) -> u16 {
        let (mut index, step) = (2 * first, 2 * line.step());
        let stride = if house == House::Box {
            2 * 10 - step
        } else {
            3 * step
        };
        let (mut once, mut twice) = (0, 0);
        for run in self.house.as_chunks_mut::<3>().0 {
            let (mut in_run, mut next) = (0, index);
            for place in run {
                let at = usize::from(next);
                *place = u16::from_le_bytes([self.bytes[at], self.bytes[at + 1]]);
                in_run |= *place;
                next = next.wrapping_add(step);
            }
            twice |= once & in_run;
            once |= in_run;
            index = index.wrapping_add(stride);
        }
        twice
    }

    /// The candidates of position number `place` of the house that was read.
    #[inline(never)]
    pub(super) fn in_place(&self, place: u8) -> u16 {
        self.house[usize::from(place)]
    }

    /// The digits with three places or more in the house that was read.
    #[inline(never)]
    pub(super) fn thrice(&self) -> u16 {
        let (mut once, mut twice, mut thrice) = (0, 0, 0);
        for digits in &self.house {
            thrice |= twice & digits;
            twice |= once & digits;
            once |= digits;
        }
        thrice
    }
}
