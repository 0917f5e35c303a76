//! What every display of text or pixels can draw: a line of text, a menu and a grid.

use gridcade_devices::{display::band::Band, font, line::Line, text};

/// Something to draw on. It counts in pixels, or in characters on a character display.
///
/// A canvas may be only a strip of the screen, and then the same scene is drawn once for each strip.
pub trait Canvas {
    /// From one character to the next.
    fn advance(&self) -> u8;

    /// Writes a line from `x`.
    fn write(&mut self, x: u16, y: u8, line: &Line);

    /// Whether anything in the `height` rows from `y` can show. What cannot need not be worked out.
    #[inline(always)]
    fn can_show(&self, _y: u8, _height: u8) -> bool {
        true
    }

    /// Writes a line with its middle at `x`.
    #[inline(always)]
    fn write_centred(&mut self, x: u16, y: u8, line: &Line) {
        let width = u16::from(line.length()) * u16::from(self.advance());
        self.write(x.saturating_sub(width / 2), y, line);
    }

    /// Writes a menu, with a mark before the `selected` entry. `write` adds an entry's text to `line`.
    #[inline(always)]
    fn menu(
        &mut self,
        layout: MenuLayout,
        selected: u8,
        line: &mut Line,
        mut write: impl FnMut(u8, &mut Line),
    ) {
        for entry in 0..layout.entries {
            line.clear()
                .text(text!("  |> ").item((entry == selected).into()));
            write(entry, line);
            self.write(layout.left, layout.top + entry * layout.pitch, line);
        }
    }

    /// Calls `draw` with each cell of a grid that can show, by its number and its corner.
    #[inline(always)]
    fn grid(&mut self, layout: GridLayout, mut draw: impl FnMut(&mut Self, u8, u16, u8)) {
        // It counts its way through the boxes, since the chip cannot divide.
        let (mut cell, mut y, mut down) = (0, layout.top, layout.boxes[1]);
        for _ in 0..layout.rows {
            if self.can_show(y, layout.cell[1]) {
                let (mut x, mut across) = (layout.left, layout.boxes[0]);
                for column in 0..layout.columns {
                    draw(self, cell + column, x, y);
                    x += u16::from(layout.step(0, &mut across));
                }
            }
            cell += layout.columns;
            y = y.wrapping_add(layout.step(1, &mut down));
        }
    }
}

/// Where the entries of a menu are.
#[derive(Clone, Copy, Debug)]
pub struct MenuLayout {
    /// Where the mark stands. The text begins two characters later.
    pub left: u16,
    /// The top of the first entry.
    pub top: u8,
    /// From one entry to the next.
    pub pitch: u8,
    /// How many there are.
    pub entries: u8,
}

/// Where the cells of a grid are. Pairs go across, then down.
#[derive(Clone, Copy, Debug)]
pub struct GridLayout {
    /// The left of the first cell.
    pub left: u16,
    /// The top of the first cell.
    pub top: u8,
    /// Cells across.
    pub columns: u8,
    /// Cells down.
    pub rows: u8,
    /// The size of a cell.
    pub cell: [u8; 2],
    /// From one cell to the next.
    pub pitch: [u8; 2],
    /// The cells in a box.
    pub boxes: [u8; 2],
    /// What a box's edge adds to the pitch.
    pub gap: [u8; 2],
}

impl GridLayout {
    /// Square cells that touch, from the top left, with no boxes.
    pub const fn plain(columns: u8, rows: u8, side: u8) -> Self {
        Self {
            left: 0,
            top: 0,
            columns,
            rows,
            cell: [side; 2],
            pitch: [side; 2],
            boxes: [1; 2],
            gap: [0; 2],
        }
    }

    /// From a cell to the next on an axis, where `left_in_box` counts down to the box's edge.
    #[inline(always)]
    fn step(&self, axis: usize, left_in_box: &mut u8) -> u8 {
        *left_in_box -= 1;
        if *left_in_box != 0 {
            return self.pitch[axis];
        }
        *left_in_box = self.boxes[axis];
        self.pitch[axis] + self.gap[axis]
    }

    /// Where a column begins.
    #[inline(always)]
    pub const fn left_of(&self, column: u8) -> u16 {
        self.left
            + column as u16 * self.pitch[0] as u16
            + (column / self.boxes[0] * self.gap[0]) as u16
    }

    /// Where a row begins.
    #[inline(always)]
    pub const fn top_of(&self, row: u8) -> u8 {
        self.top + row * self.pitch[1] + row / self.boxes[1] * self.gap[1]
    }
}

impl Canvas for Band {
    #[inline(always)]
    fn advance(&self) -> u8 {
        font::PITCH
    }

    #[inline(always)]
    fn write(&mut self, x: u16, y: u8, line: &Line) {
        self.text(x as u8, y, line);
    }

    #[inline(always)]
    fn can_show(&self, y: u8, height: u8) -> bool {
        (y + height).wrapping_sub(self.top()).wrapping_sub(1) < height + 7
    }

    #[inline(always)]
    fn write_centred(&mut self, x: u16, y: u8, line: &Line) {
        self.centred(x as u8, y, line);
    }
}
