//! A display's pixels, and what a player makes out in them.

use crate::usage::Shape;
use alloc::{string::String, vec::Vec};
use core::ops::Range;

use gridcade_devices::flash::Table;

use crate::GridLayout;

/// The pixels of a display, row by row, as RGB565.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Pixels across.
    pub width: usize,
    /// Pixels down.
    pub height: usize,
    /// `width * height` colours.
    pub pixels: Vec<u16>,
}

impl Picture {
    /// A dot that is on, in the picture of a monochrome display.
    pub const INK: u16 = 0x0000;
    /// A dot that is off.
    pub const PAPER: u16 = 0xFFFF;

    /// The colour at a point, if that is on the display.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> Option<u16> {
        (x < self.width && y < self.height).then(|| self.pixels[y * self.width + x])
    }

    /// Whether every pixel of `area` has the colour that `expected` gives for its offset.
    pub fn shows(&self, area: Area, expected: impl Fn(usize, usize) -> u16) -> bool {
        (0..area.height).all(|y| {
            (0..area.width).all(|x| self.get(area.x + x, area.y + y) == Some(expected(x, y)))
        })
    }

    /// Whether all of `area` is one colour.
    pub fn is_filled(&self, area: Area, colour: u16) -> bool {
        self.shows(area, |_, _| colour)
    }

    /// Whether the monochrome `area` holds `columns` at offset (`left`, `top`) and nothing else.
    pub fn shows_columns(
        &self,
        area: Area,
        [left, top]: [usize; 2],
        columns: &[u8],
        inverted: bool,
    ) -> bool {
        self.shows(area, |x, y| {
            let column = x
                .checked_sub(left)
                .and_then(|x| columns.get(x))
                .copied()
                .unwrap_or(0);
            let inked = y
                .checked_sub(top)
                .is_some_and(|y| y < 8 && column >> y & 1 == 1);
            if inked != inverted {
                Self::INK
            } else {
                Self::PAPER
            }
        })
    }
}

/// The bytes of a glyph.
pub fn columns<const N: usize>(glyph: Table<N>) -> Vec<u8> {
    (0..N).map(|index| glyph.get(index)).collect()
}

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    /// A rectangle from its top left corner and size.
    pub const fn new(x: usize, y: usize, width: usize, height: usize) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The 5x8 dots of a character display's character. There is a gap of one after it and below it.
    pub const fn character(column: usize, row: usize) -> Self {
        Self::new(column * 6, row * 9, 5, 8)
    }

    /// Whether a point is inside.
    pub fn contains(self, x: usize, y: usize) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }
}

/// One cell of a game's board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    /// What `show` prints for it.
    pub text: String,
    /// It is drawn as a clue, not as the player's own entry.
    pub is_given: bool,
    /// Nothing is drawn in it, and its text is only a name.
    pub is_bare: bool,
    /// It is framed, tinted or struck through.
    pub is_marked: bool,
    /// It has a line under it.
    pub is_underlined: bool,
    /// Its ink and paper as RGB565, on a colour display.
    pub colours: Option<[u16; 2]>,
}

impl Cell {
    /// A cell with no colours of its own.
    pub fn plain(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_given: false,
            is_bare: false,
            is_marked: false,
            is_underlined: false,
            colours: None,
        }
    }

    /// A Sudoku cell; zero is a blank.
    pub fn digit(digit: u8, is_given: bool) -> Self {
        Self {
            is_given,
            ..Self::plain(if digit == 0 {
                '.'
            } else {
                char::from(b'0' + digit)
            })
        }
    }
}

/// A game's board, as read off the display.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The cells, row by row.
    pub rows: Vec<Vec<Cell>>,
    /// The row and column of the cursor.
    pub cursor: Option<[usize; 2]>,
    /// The pixels that it covers.
    pub area: Area,
    /// Those across that each column covers, and those down that each row does.
    pub spans: [Vec<Range<usize>>; 2],
    /// Heavier lines split it into boxes of two by two.
    pub has_boxes: bool,
}

impl Grid {
    /// Reads the grid that covers `area`. `read` gets each cell's place, and gives the cell and whether
    /// the cursor is on it. There is no grid unless every cell can be read and at most one has the cursor.
    pub fn read(
        area: Area,
        layout: GridLayout,
        read: impl Fn(Area) -> Option<(Cell, bool)>,
    ) -> Option<Self> {
        let span = |start: u16, axis: usize| {
            start.into()..usize::from(start) + usize::from(layout.cell[axis])
        };
        let mut grid = Self {
            spans: [
                Vec::from_iter((0..layout.columns).map(|column| span(layout.left_of(column), 0))),
                Vec::from_iter((0..layout.rows).map(|row| span(layout.top_of(row).into(), 1))),
            ],
            rows: Vec::new(),
            cursor: None,
            area,
            has_boxes: layout.boxes != [1; 2],
        };
        for row in 0..layout.rows {
            let mut cells = Vec::new();
            for column in 0..layout.columns {
                let [y, width, height] =
                    [layout.top_of(row), layout.cell[0], layout.cell[1]].map(usize::from);
                let (cell, has_cursor) =
                    read(Area::new(layout.left_of(column).into(), y, width, height))?;
                if has_cursor
                    && grid
                        .cursor
                        .replace([row, column].map(usize::from))
                        .is_some()
                {
                    return None;
                }
                cells.push(cell);
            }
            grid.rows.push(cells);
        }
        Some(grid)
    }

    /// What tells it from the boards of other games.
    pub fn shape(&self) -> Shape {
        Shape {
            rows: self.rows.len(),
            columns: self.rows.first().map_or(0, Vec::len),
            has_boxes: self.has_boxes,
        }
    }

    /// Whether no cell holds anything.
    pub fn is_empty(&self) -> bool {
        self.rows.iter().flatten().all(|cell| cell.text == ".")
    }
}
