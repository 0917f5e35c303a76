//! Rectangles of cells, cut off at the edges of the board.

use super::{CELLS, COLUMNS};

/// Iterates over a rectangle in reading order.
#[derive(Clone, Copy)]
pub(super) struct Area {
    next: u8,
    last: u8,
    /// From the end of one row to the start of the next.
    row_gap: u8,
}

impl Area {
    /// A cell and its neighbours.
    #[inline(always)]
    pub(super) fn around(cell: u8) -> Self {
        Self::between(up_left(cell), down_right(cell))
    }

    /// A cell and all that share a neighbour with it.
    #[inline(always)]
    pub(super) fn within_two_of(cell: u8) -> Self {
        Self::between(up_left(up_left(cell)), down_right(down_right(cell)))
    }

    #[inline(always)]
    fn between(first: u8, last: u8) -> Self {
        Self {
            next: first,
            last,
            row_gap: COLUMNS - (last - first) % COLUMNS,
        }
    }
}

impl Iterator for Area {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        let cell = self.next;
        if cell > self.last {
            return None;
        }
        let ends_row = cell % COLUMNS == self.last % COLUMNS;
        self.next += if ends_row { self.row_gap } else { 1 };
        Some(cell)
    }
}

/// Whether two cells are neighbours, or the same.
#[inline(never)]
pub(super) fn touch(a: u8, b: u8) -> bool {
    let within_one = |a: u8, b: u8| (a + 1).wrapping_sub(b) <= 2;
    within_one(a % COLUMNS, b % COLUMNS) && within_one(a / COLUMNS, b / COLUMNS)
}

#[inline(never)]
fn up_left(mut cell: u8) -> u8 {
    if !cell.is_multiple_of(COLUMNS) {
        cell -= 1;
    }
    if cell >= COLUMNS {
        cell -= COLUMNS;
    }
    cell
}

#[inline(never)]
fn down_right(mut cell: u8) -> u8 {
    if cell % COLUMNS < COLUMNS - 1 {
        cell += 1;
    }
    if cell < CELLS - COLUMNS {
        cell += COLUMNS;
    }
    cell
}
