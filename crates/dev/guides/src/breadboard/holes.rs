//! A full-size breadboard's holes.

use gridcade_circuit::schematic::Rail;

pub(super) const ROWS: i32 = 63;
/// The holes that are joined on one side of a row.
pub(super) const STRIP_HOLES: i32 = 5;

/// Of the groove down the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Side {
    Left,
    Right,
}

/// Half a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Strip {
    pub(super) row: i32,
    pub(super) side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hole {
    /// The number counts outwards from the groove, so 0 is column e or f.
    Strip(Strip, i32),
    /// On the + rail beside a strip.
    Plus(Strip),
    /// On the − rail beside a strip.
    Minus(Strip),
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    /// The letter of the column that is `depth` holes from the groove.
    pub(super) fn column(self, depth: i32) -> char {
        char::from(match self {
            Self::Left => b'e' - depth as u8,
            Self::Right => b'f' + depth as u8,
        })
    }

    pub(super) fn at(self, row: i32) -> Strip {
        Strip { row, side: self }
    }
}

impl Strip {
    /// The strip this many rows further down.
    pub(super) fn down(self, rows: i32) -> Self {
        self.side.at(self.row + rows)
    }
}

impl Hole {
    /// The strip that it is in, or beside.
    pub(super) fn strip(self) -> Strip {
        let (Self::Strip(strip, _) | Self::Plus(strip) | Self::Minus(strip)) = self;
        strip
    }

    pub(super) fn row(self) -> i32 {
        self.strip().row
    }

    /// The rails have their holes in groups of five.
    pub(super) fn exists(self) -> bool {
        match self {
            Self::Strip(strip, _) => (1..=ROWS).contains(&strip.row),
            _ => (3..=ROWS - 2).contains(&self.row()) && self.row() % 6 != 2,
        }
    }

    pub(super) fn rail(self, right_supply: Rail) -> Option<Rail> {
        match self {
            Self::Strip(..) => None,
            Self::Minus(_) => Some(Rail::Ground),
            Self::Plus(strip) if strip.side == Side::Left => Some(Rail::FiveVolts),
            Self::Plus(_) => Some(right_supply),
        }
    }
}
