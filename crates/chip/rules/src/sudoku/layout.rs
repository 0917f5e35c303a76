//! The shape of a grid.
//!
//! Every size lies on the 81 *positions* of a 9x9, box on box, and leaves the rest unused. So the
//! solver knows one shape, in which each house is three runs of three positions.
//!
//! ```text
//! 4x4   x x . x x . . . .      6x6   x x x x x x . . .
//!       x x . x x . . . .            x x x x x x . . .
//!       . . . . . . . . .            . . . . . . . . .
//!       x x . x x . . . .            x x x x x x . . .   and so on
//! ```

pub(super) const POSITIONS: u8 = 81;

/// The size of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Size {
    /// 4x4, with boxes of two by two.
    Four = 0,
    /// 6x6, with boxes of two rows by three columns.
    Six = 1,
    /// 9x9, with boxes of three by three.
    Nine = 2,
}

impl Size {
    /// The size that is `number` as a `u8`, or else the largest.
    #[must_use]
    pub const fn from_number(number: u8) -> Self {
        match number {
            0 => Self::Four,
            1 => Self::Six,
            _ => Self::Nine,
        }
    }

    /// How many columns a box has.
    #[must_use]
    pub const fn box_width(self) -> u8 {
        if matches!(self, Self::Four) { 2 } else { 3 }
    }

    /// How many rows a box has.
    #[must_use]
    pub const fn box_height(self) -> u8 {
        if matches!(self, Self::Nine) { 3 } else { 2 }
    }

    /// How many rows, columns and digits there are.
    #[must_use]
    pub const fn side(self) -> u8 {
        self.box_width() * self.box_height()
    }

    /// How many cells there are.
    #[must_use]
    pub const fn cells(self) -> u8 {
        self.side() * self.side()
    }

    /// The position at which `cell` lies.
    pub(super) fn position(self, cell: u8) -> u8 {
        if self == Self::Nine {
            return cell;
        }
        let side = if self == Self::Six { 6 } else { 4 };
        let (row, mut column) = (cell / side, cell % side);
        if self == Self::Four {
            column += column / 2;
        }
        (row + row / 2) * 9 + column
    }
}

/// A kind of group that holds each digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum House {
    /// A box.
    Box = 0,
    /// A row.
    Row = 1,
    /// A column.
    Column = 2,
}

impl House {
    /// The first positions of the box, the row and the column that hold `position`.
    #[inline(always)]
    pub(super) fn firsts(position: u8) -> [u8; 3] {
        let in_band = remainder(position, 27);
        let column = remainder(in_band, 9);
        let corner = position - in_band + column - remainder(column, 3);
        [corner, position - column, column]
    }

    /// The first position of the house of this kind that holds `position`.
    pub(super) fn first(self, position: u8) -> u8 {
        let [corner, row, column] = Self::firsts(position);
        match self {
            Self::Box => corner,
            Self::Row => row,
            Self::Column => column,
        }
    }

    /// Whether one house of this kind holds both positions.
    #[inline(never)]
    pub(super) fn holds(self, one: u8, other: u8) -> bool {
        self.first(one) == self.first(other)
    }

    /// From one position of a run to the next.
    #[inline(always)]
    pub(super) fn step(self) -> u8 {
        if self == Self::Column { 9 } else { 1 }
    }

    /// Position number `place`, from 0 to 8, of the house that starts at `first`.
    pub(super) fn member(self, first: u8, mut place: u8) -> u8 {
        match self {
            Self::Box => place += 2 * (place - remainder(place, 3)),
            Self::Row => {}
            Self::Column => place *= 9,
        }
        first + place
    }
}

/// The chip has no instruction to divide, and the quotients here are at most 2.
#[inline(always)]
fn remainder(mut number: u8, divisor: u8) -> u8 {
    if number >= divisor {
        number -= divisor;
        if number >= divisor {
            number -= divisor;
        }
    }
    number
}
