//! Compares a scene with the one before, and marks the tiles in which they differ.

use super::{
    Surface,
    shape::{Form, Shape, TILE_HEIGHT, overlap},
};

/// A bit for each tile of a display.
pub struct Marks<'a> {
    bits: &'a mut [u8],
    size: [i16; 2],
    /// A tile's width, as a power of two.
    shift: u8,
}

impl<'a> Marks<'a> {
    pub(super) fn of<D: Surface>(marks: &'a mut D::Marks) -> Self {
        Self {
            bits: bytemuck::bytes_of_mut(marks),
            size: D::SIZE,
            shift: D::TILE_WIDTH.ilog2() as u8,
        }
    }

    fn columns(&self) -> u8 {
        (self.size[0] >> self.shift) as u8
    }

    #[inline(never)]
    fn mark(&mut self, column: u8, row: u8) {
        let index = usize::from(row) * usize::from(self.columns()) + usize::from(column);
        self.bits[index / 8] |= 1 << (index % 8) as u8;
    }

    /// Visits the column and row of each tile that is marked, or of them `all`.
    #[inline(always)]
    pub(super) fn visit(&self, all: bool, mut visit: impl FnMut(u8, u8)) {
        let (mut column, mut row, columns) = (0, 0, self.columns());
        for &byte in &*self.bits {
            let mut bits = if all { 0xFF } else { byte };
            for _ in 0..8u8 {
                if bits & 1 != 0 {
                    visit(column, row);
                }
                (bits, column) = (bits >> 1, column + 1);
                if column == columns {
                    (column, row) = (0, row + 1);
                }
            }
        }
    }

    /// Marks the tiles that a shape touches.
    #[inline(never)]
    fn soil(&mut self, shape: &Shape) {
        let [columns, rows] = shape.spans();
        let (columns, rows) = (
            overlap(&columns, &(0..self.size[0])),
            overlap(&rows, &(0..self.size[1])),
        );
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let shift = self.shift;
        let tile = |x: i16, y: i16| [(x >> shift) as u8, (y >> TILE_HEIGHT.ilog2()) as u8];
        if let Form::Line(end) = shape.form {
            let mut last = [u8::MAX; 2];
            shape.trace(end, [columns, rows], |x, y| {
                let [column, row] = tile(x, y);
                if [column, row] != last {
                    self.mark(column, row);
                    last = [column, row];
                }
            });
        } else {
            let ([left, top], [right, bottom]) = (
                tile(columns.start, rows.start),
                tile(columns.end - 1, rows.end - 1),
            );
            (left..=right).for_each(|column| (top..=bottom).for_each(|row| self.mark(column, row)));
        }
    }
}

/// The new scene's shapes grow from the front of a list, while the old one's wait at its back.
pub(super) struct Memory<'a> {
    shapes: &'a mut [Shape],
    count: usize,
    first_old: usize,
    soiled: Marks<'a>,
    unsure: Marks<'a>,
}

impl<'a> Memory<'a> {
    /// The first `old` of `shapes` are on the display.
    pub fn new(shapes: &'a mut [Shape], old: usize, soiled: Marks<'a>, unsure: Marks<'a>) -> Self {
        let first_old = shapes.len() - old;
        (0..old)
            .rev()
            .for_each(|index| shapes[first_old + index] = shapes[index]);
        Self {
            shapes,
            count: 0,
            first_old,
            soiled,
            unsure,
        }
    }

    pub fn add(&mut self, shape: &Shape) {
        // Shapes that stay keep their order, so what lies on top of what stays the same too.
        if let Some(gone) = self.shapes[self.first_old..]
            .iter()
            .position(|old| old == shape)
        {
            self.forget(gone);
            self.first_old += 1;
        } else {
            self.soiled.soil(shape);
            if self.count == self.shapes.len() {
                return self.unsure.soil(shape);
            }
            self.forget((self.count == self.first_old).into());
        }
        self.shapes[self.count] = *shape;
        self.count += 1;
    }

    /// The next `count` of the old shapes have gone.
    fn forget(&mut self, count: usize) {
        for old in &self.shapes[self.first_old..][..count] {
            self.soiled.soil(old);
        }
        self.first_old += count;
    }

    /// Gives how many shapes are remembered.
    pub fn finish(mut self) -> usize {
        self.forget(self.shapes.len() - self.first_old);
        self.count
    }
}
