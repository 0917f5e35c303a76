//! Where a puzzle's cells are, on each display.

use const_panic::concat_assert;
use gridcade_devices::flash::InFlash;
use gridcade_runtime::{Direction, cycle};

use super::{Face, Looks};

/// Cells on one display, as a puzzle states them. Pairs go across, then down.
#[derive(Clone, Copy)]
pub struct Plan {
    /// The left of the first cell.
    pub x: u8,
    /// Its top.
    pub y: u8,
    /// Its size.
    pub cell: [u8; 2],
    /// What lies between two cells. On the OLED they may share their edge.
    pub spacing: [i8; 2],
    /// The cells in a box.
    pub boxes: [u8; 2],
    /// What lies between two boxes besides. On the OLED it is a line, and there can be two each way.
    pub gap: u8,
    /// The most pixels to a dot of what the cells hold.
    pub scale: u8,
    /// A cell looks different only after a move, or as the cursor or a hint comes or goes.
    /// Then a step of the cursor need not even look at the others.
    pub is_calm: bool,
}

impl Plan {
    /// What [`layouts!`](crate::layouts) leaves unsaid.
    pub const PLAIN: Self = Self {
        x: 0,
        y: 0,
        cell: [0; 2],
        spacing: [0; 2],
        boxes: [1; 2],
        gap: 0,
        scale: 1,
        is_calm: false,
    };

    /// The largest square cells that fit beside the clock and the message.
    pub const fn fitting(columns: u8, rows: u8, faces: &[Face], is_colour: bool) -> Self {
        concat_assert!(
            matches!((columns, rows), (1..=9, 1..=9)),
            "a grid has from 1 to 9 cells each way, and not ",
            columns,
            " by ",
            rows
        );
        let ([width, height], spacing, largest) = if is_colour {
            ([192, 236], 2, 64)
        } else {
            ([66, 64], 0, 20)
        };
        let pitch = least(least(width / columns, height / rows), largest);
        let (cell, mut scale, mut rest) = (pitch - spacing, 4, faces);
        while let [face, others @ ..] = rest {
            // A frame takes two pixels each side, and one more shows the paper. Text has a gap after it.
            let [across, down] = face.in_colour.size();
            let longest = if across < down {
                down
            } else {
                across.saturating_add(1)
            };
            while scale > 1 && longest > (cell - 6) / scale {
                scale -= 1;
            }
            concat_assert!(
                !is_colour || across <= cell - 6 && down <= cell - 6,
                "the face ",
                face.name,
                " is too large for this grid's cells, which have room for ",
                cell - 6,
                " dots each way"
            );
            rest = others;
        }
        Self {
            x: (width - columns * pitch) / 2 + spacing,
            y: (height - rows * pitch) / 2 + spacing,
            cell: [cell; 2],
            spacing: [spacing as i8; 2],
            scale: if is_colour { scale } else { 1 },
            ..Self::PLAIN
        }
    }

    /// The dots inside a cell's edge, on the OLED.
    pub(crate) const fn room(self) -> [u8; 2] {
        [self.cell[0] - 2, self.cell[1] - 2]
    }

    /// From one cell to the next, across and down.
    pub const fn pitch(self) -> [u8; 2] {
        [self.axis(0, 0).pitch, self.axis(1, 0).pitch]
    }

    const fn axis(self, index: usize, start: u8) -> Axis {
        let (cell, in_box) = (self.cell[index], self.boxes[index]);
        let pitch = cell.wrapping_add_signed(self.spacing[index]);
        Axis {
            start,
            cell,
            pitch,
            in_box,
            pitch_at_edge: pitch + self.gap,
        }
    }

    /// With so many cells.
    pub const fn layout(self, columns: u8, rows: u8) -> Layout {
        let (across, down) = (self.axis(0, self.x), self.axis(1, self.y));
        let [right, bottom] = [
            across.start_of(columns - 1) + across.cell as u16,
            down.start_of(rows - 1) + down.cell as u16,
        ];
        let lines = Lines {
            columns: across.lines(columns),
            rows: down.lines(rows),
            length: if self.gap == 0 {
                0
            } else if right > bottom {
                right as u8
            } else {
                bottom as u8
            },
        };
        Layout {
            across,
            down,
            columns,
            count: columns * rows,
            scale: self.scale,
            is_calm: self.is_calm,
            lines,
        }
    }
}

const fn least(one: u8, other: u8) -> u8 {
    if one < other { one } else { other }
}

/// The lines between boxes on the OLED. Where there is only one, it stands twice.
#[derive(Clone, Copy)]
pub(crate) struct Lines {
    pub columns: [u8; 2],
    pub rows: [u8; 2],
    pub length: u8,
}

/// Cells in one direction.
#[derive(Clone, Copy)]
pub(crate) struct Axis {
    pub start: u8,
    pub cell: u8,
    pub pitch: u8,
    pub in_box: u8,
    pub pitch_at_edge: u8,
}

impl Axis {
    const fn start_of(self, index: u8) -> u16 {
        let gaps = index / self.in_box * (self.pitch_at_edge - self.pitch);
        self.start as u16 + index as u16 * self.pitch as u16 + gaps as u16
    }

    /// After the first box, and before the last.
    const fn lines(self, cells: u8) -> [u8; 2] {
        [
            (self.start_of(self.in_box) - 1) as u8,
            self.start_of(cells - self.in_box).wrapping_sub(1) as u8,
        ]
    }
}

/// A [`Plan`], worked out.
#[derive(Clone, Copy)]
pub struct Layout {
    pub(crate) across: Axis,
    pub(crate) down: Axis,
    pub(crate) columns: u8,
    pub(crate) count: u8,
    pub(crate) scale: u8,
    pub(crate) is_calm: bool,
    pub(crate) lines: Lines,
}

/// Cells on both displays. Made by [`layouts!`](crate::layouts).
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Layouts {
    pub colour: InFlash<Layout>,
    pub oled: InFlash<Layout>,
}

/// A puzzle's cells, and their faces. Made by [`grid!`](crate::grid).
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Grid {
    pub columns: u8,
    pub rows: u8,
    pub layouts: Layouts,
    pub looks: Looks,
    #[cfg(not(target_arch = "avr"))]
    pub faces: &'static [Face],
}

impl Grid {
    /// The most pixels to a dot of what its cells hold.
    #[cfg(not(target_arch = "avr"))]
    pub fn scale(&self, is_colour: bool) -> u8 {
        if is_colour {
            self.layouts.colour.get().scale
        } else {
            1
        }
    }

    /// The cell next to `cell`, wrapping within its row or column.
    #[inline(always)]
    pub fn next_to(&self, cell: u8, way: Direction) -> u8 {
        Self::step(cell, self.columns, self.rows, way)
    }

    /// The same on a grid of any size.
    #[inline(never)]
    pub fn step(cell: u8, columns: u8, rows: u8, way: Direction) -> u8 {
        let (mut row, mut column) = (0, cell);
        while column >= columns {
            (row, column) = (row + 1, column - columns);
        }
        let forwards = matches!(way, Direction::Right | Direction::Down);
        if matches!(way, Direction::Left | Direction::Right) {
            column = cycle(column, columns, forwards);
        } else {
            row = cycle(row, rows, forwards);
        }
        row * columns + column
    }
}

/// Makes [`Layouts`] from the fields of a [`Plan`] for each display.
#[macro_export]
macro_rules! layouts {
    (columns: $columns:expr, rows: $rows:expr, colour: $colour:tt, oled: $oled:tt $(,)?) => {
        $crate::layouts!(@ $columns, $rows, $crate::layouts!(@ plan $colour), $crate::layouts!(@ plan $oled))
    };
    (@ plan { $($field:ident: $value:expr),* }) => {
        $crate::draw::Plan { $($field: $value,)* ..$crate::draw::Plan::PLAIN }
    };
    (@ plan $plan:ident) => { $plan };
    (@ $columns:expr, $rows:expr, $colour:expr, $oled:expr) => {{
        $crate::draw::Layouts {
            colour: $crate::reexports::devices::in_flash!($crate::draw::Layout = $colour.layout($columns, $rows)),
            oled: $crate::reexports::devices::in_flash!($crate::draw::Layout = $oled.layout($columns, $rows)),
        }
    }};
}

/// Makes a [`Grid`]: `grid!(columns, rows, FACES)`, where `FACES` is a constant list of [`Face`]s.
///
/// That fits up to 9x9 cells beside the clock. Or give the fields of [`layouts!`] and then `faces`.
#[macro_export]
macro_rules! grid {
    (columns: $columns:expr, rows: $rows:expr, colour: $colour:tt, oled: $oled:tt, faces: $faces:expr $(,)?) => {
        $crate::grid!(@ $columns, $rows, $faces, $crate::layouts!(@ plan $colour), $crate::layouts!(@ plan $oled))
    };
    (@ $columns:expr, $rows:expr, $faces:expr, $colour:expr, $oled:expr) => {{
        const GRID_FACES: &[$crate::draw::Face] = &$faces;
        const GRID_PLANS: [$crate::draw::Plan; 2] = [$colour, $oled];
        $crate::draw::Grid {
            columns: $columns,
            rows: $rows,
            layouts: $crate::layouts!(@ $columns, $rows, GRID_PLANS[0], GRID_PLANS[1]),
            looks: $crate::draw::Looks {
                in_colour: $crate::reexports::devices::in_flash!([$crate::draw::Figure; GRID_FACES.len()] = $crate::draw::figures_of(GRID_FACES, None)).as_slice(),
                on_oled: $crate::reexports::devices::in_flash!([$crate::draw::Figure; GRID_FACES.len()] = $crate::draw::figures_of(GRID_FACES, Some(GRID_PLANS[1]))).as_slice(),
                colours: $crate::reexports::devices::in_flash!([[$crate::prelude::Rgb; 2]; GRID_FACES.len()] = $crate::draw::colours_of(GRID_FACES)).as_slice(),
            },
            #[cfg(not(target_arch = "avr"))]
            faces: GRID_FACES,
        }
    }};
    ($columns:expr, $rows:expr, $faces:expr $(,)?) => {
        $crate::grid!(@ $columns, $rows, $faces,
            $crate::draw::Plan::fitting($columns, $rows, GRID_FACES, true),
            $crate::draw::Plan::fitting($columns, $rows, GRID_FACES, false))
    };
}
