//! Compares a scene with the one before, and marks the tiles in which they differ.

use super::{
    Surface,
    shape::{Form, Shape, TILE_HEIGHT, overlap},
};

/// A bit for each tile of a display.
pub(super) struct Marks<'a> {
    bits: &'a mut [u8],
    size: [i16; 2],
    /// A tile's width, as a power of two.
    shift: u8,
}

impl<'a> Marks<'a> {
    pub fn of<D: Surface>(marks: &'a mut D::Marks) -> Self {
        Self {
            bits: bytemuck::bytes_of_mut(marks),
            size: D::SIZE,
            shift: D::TILE_WIDTH.ilog2() as u8,
        }
    }

    /// Its byte and its bit.
    fn place(&self, column: u8, row: u8) -> (usize, u8) {
        let index = usize::from(column) * (self.size[1] / TILE_HEIGHT) as usize + usize::from(row);
        (index / 8, 1 << (index % 8))
    }

    pub fn has(&self, column: u8, row: u8) -> bool {
        let (byte, bit) = self.place(column, row);
        self.bits[byte] & bit != 0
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
        let tile = |x: i16, y: i16| [(x >> shift) as u8, (y / TILE_HEIGHT) as u8];
        let mut mark = |[column, row]: [u8; 2]| {
            let (byte, bit) = self.place(column, row);
            self.bits[byte] |= bit;
        };
        if let Form::Line(end) = shape.form {
            let dots = shape
                .dots_to(end)
                .filter(|[x, y]| columns.contains(x) && rows.contains(y));
            dots.for_each(|[x, y]| mark(tile(x, y)));
        } else {
            let ([left, top], [right, bottom]) = (
                tile(columns.start, rows.start),
                tile(columns.end - 1, rows.end - 1),
            );
            (left..=right).for_each(|column| (top..=bottom).for_each(|row| mark([column, row])));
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
