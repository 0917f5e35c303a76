/// Some of a board's cells, numbered below 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSet([u8; 16]);

impl CellSet {
    pub(crate) const EMPTY: Self = Self([0; 16]);

    /// Whether `cell` is one of them.
    #[inline(never)]
    #[must_use]
    pub fn contains(&self, cell: u8) -> bool {
        self.0[byte(cell)] & bit(cell) != 0
    }

    /// The cells, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = u8> {
        (0..128).filter(|&cell| self.contains(cell))
    }

    #[inline(never)]
    pub(crate) fn insert(&mut self, cell: u8) {
        self.0[byte(cell)] |= bit(cell);
    }

    #[inline(never)]
    pub(crate) fn clear(&mut self) {
        *self = Self::EMPTY;
    }
}

fn byte(cell: u8) -> usize {
    usize::from(cell % 16)
}

fn bit(cell: u8) -> u8 {
    1 << (cell / 16 % 8)
}
