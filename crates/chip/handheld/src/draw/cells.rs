//! The way through a grid's cells. It counts its way through the boxes, since the chip cannot divide.

use core::cell::Cell;

use gridcade_devices::{field, flash::InFlash};

use super::{Align, Easel, Layout, brush::Shown, grid::Axis};

const NO_CELL: u8 = u8::MAX;

/// The numbers of a grid's cells. Made by [`Easel::cells`].
pub struct Cells<E>(E);

/// How far the way has got. It is in the brush, so that one function serves every grid.
pub(super) struct Walk {
    layout: Cell<Option<InFlash<Layout>>>,
    next_cell: Cell<u8>,
    /// The cell after the row in hand.
    row_end: Cell<u8>,
    /// Cells until the edge of the box, across and down.
    across: Cell<u8>,
    down: Cell<u8>,
}

impl Walk {
    pub const fn new() -> Self {
        Self {
            layout: Cell::new(None),
            next_cell: Cell::new(0),
            row_end: Cell::new(0),
            across: Cell::new(0),
            down: Cell::new(0),
        }
    }
}

impl<E: Easel> Cells<E> {
    #[inline(always)]
    pub(super) fn of(easel: E, layout: InFlash<Layout>) -> Self {
        Self::start(easel, layout);
        Self(easel)
    }

    #[inline(never)]
    fn start(easel: E, layout: InFlash<Layout>) {
        let brush = easel.brush();
        brush.y.set(field!(layout.down.start).get());
        brush.width.set(field!(layout.across.cell).get().into());
        brush.height.set(field!(layout.down.cell).get());
        brush.rows.set(1);
        brush.align.set(Align::Centred);
        brush.scale.set(field!(layout.scale).get());
        brush.walk.layout.set(Some(layout));
        brush.walk.next_cell.set(0);
        brush.walk.row_end.set(0);
        brush.walk.down.set(field!(layout.down.in_box).get());
    }
}

impl<E: Easel> Iterator for Cells<E> {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        Some(next_cell(self.0)).filter(|&cell| cell != NO_CELL)
    }
}

/// From one cell to the next on an axis.
#[inline(never)]
fn step(axis: InFlash<Axis>, until_edge: &Cell<u8>) -> u8 {
    until_edge.update(|cells| cells - 1);
    if until_edge.get() != 0 {
        return field!(axis.pitch).get();
    }
    until_edge.set(field!(axis.in_box).get());
    field!(axis.pitch_at_edge).get()
}

#[inline(never)]
fn next_cell(easel: impl Easel) -> u8 {
    let (brush, walk) = (easel.brush(), &easel.brush().walk);
    brush.is_inverted.set(false);
    while let Some(layout) = walk.layout.get() {
        if walk.next_cell.get() != walk.row_end.get() {
            let step = step(field!(layout.across), &walk.across);
            brush.x.update(|x| x + u16::from(step));
        } else if !next_row(easel, layout) {
            break;
        }
        let cell = walk.next_cell.replace(walk.next_cell.get() + 1);
        if easel.can_show_across() && !skips(easel, layout, cell, 1) {
            return cell;
        }
    }
    NO_CELL
}

/// Passes over `count` cells from `first` if they cannot have changed, and gives whether it has.
#[inline(always)]
fn skips(easel: impl Easel, layout: InFlash<Layout>, first: u8, count: u8) -> bool {
    let Shown {
        is_calm,
        cursors: [old, new],
        ..
    } = easel.brush().shown;
    is_calm
        && old.wrapping_sub(first) >= count
        && new.wrapping_sub(first) >= count
        && field!(layout.is_calm).get()
        && easel.skip(count)
}

/// Goes to the first cell of the next row that may need drawing, and gives whether there is one.
#[inline(never)]
fn next_row(easel: impl Easel, layout: InFlash<Layout>) -> bool {
    let (brush, walk) = (easel.brush(), &easel.brush().walk);
    loop {
        let (first, columns) = (walk.row_end.get(), field!(layout.columns).get());
        if first == field!(layout.count).get() {
            easel.rule(layout);
            return false;
        }
        if first != 0 {
            brush.go_down(step(field!(layout.down), &walk.down));
        }
        walk.next_cell.set(first);
        walk.row_end.set(first + columns);
        if easel.can_show() && !skips(easel, layout, first, columns) {
            walk.across.set(field!(layout.across.in_box).get());
            brush.x.set(field!(layout.across.start).get().into());
            return true;
        }
    }
}
