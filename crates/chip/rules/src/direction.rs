/// A way to move a cursor or to push tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Direction {
    /// Towards the first column.
    Left = 0,
    /// Towards the last column.
    Right = 1,
    /// Towards the first row.
    Up = 2,
    /// Towards the last row.
    Down = 3,
}

impl Direction {
    /// The cell next to `cell`, wrapping within its row or column.
    ///
    /// `columns` and `rows` must be powers of two.
    #[inline(always)]
    #[must_use]
    pub const fn step(self, cell: u8, columns: u8, rows: u8) -> u8 {
        let column_bits = columns - 1;
        let row_bits = (rows - 1) * columns;
        // Arithmetic rather than a `match`, which would become a table in the chip's RAM.
        let (stride, bits) = if self.is_vertical() {
            (columns, row_bits)
        } else {
            (1, column_bits)
        };
        let moved = if self.is_forward() {
            cell.wrapping_add(stride)
        } else {
            cell.wrapping_sub(stride)
        };
        (cell & !bits) | (moved & bits)
    }

    pub(crate) const fn is_vertical(self) -> bool {
        self as u8 & 2 != 0
    }

    /// Whether cell numbers grow this way.
    pub(crate) const fn is_forward(self) -> bool {
        self as u8 & 1 != 0
    }
}
