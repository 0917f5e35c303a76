//! Reading a display as a player would.

mod font;
mod ocr;

use std::fmt;

use crate::{Area, Cell, Grid, Profile, Screen, parts::lcd_character};
pub(crate) use font::{Font, OWN_FONT};

/// A run of text in one size and colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// The characters.
    pub text: String,
    /// The pixels that they cover.
    pub area: Area,
    /// Ink and paper, as RGB565.
    pub colours: [u16; 2],
}

/// What can be made out on a display.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// The lines of text, top first. A character display gives all of its rows.
    pub text: Vec<String>,
    /// Where the text stands, on a display of pixels.
    pub spans: Vec<Span>,
    /// The game's board, if it is in view.
    pub grid: Option<Grid>,
    /// `text` already spells out the board.
    is_grid_in_text: bool,
}

impl Reading {
    pub(crate) fn of_screen(mut screen: Screen, profile: Option<&Profile>, font: &Font) -> Self {
        if screen.is_upside_down {
            screen.picture.pixels.reverse();
        }
        let grid = profile.and_then(|profile| (profile.read_grid)(&screen.picture));
        if let Some((rows, glyphs)) = &screen.characters {
            let read_row = |row: &Vec<u8>| {
                let text: String = row
                    .iter()
                    .map(|&code| character(code, glyphs, profile))
                    .collect();
                text.trim_end().to_owned()
            };
            return Self {
                text: rows.iter().map(read_row).collect(),
                spans: Vec::new(),
                grid,
                is_grid_in_text: true,
            };
        }
        let spans = ocr::find_text(&screen.picture, font, grid.as_ref().map(|grid| grid.area));
        let join = |line: &[Span]| {
            line.iter()
                .map(|span| &*span.text)
                .collect::<Vec<_>>()
                .join("  ")
        };
        let text = spans
            .chunk_by(|a, b| a.area.y == b.area.y)
            .map(join)
            .collect();
        Self {
            text,
            spans,
            grid,
            is_grid_in_text: false,
        }
    }

    pub(crate) fn of_matrix(symbols: impl Iterator<Item = char>) -> Self {
        let cells: Vec<_> = symbols.map(Cell::plain).collect();
        if cells.is_empty() {
            return Self::default();
        }
        let rows = cells.chunks(3).map(<[Cell]>::to_vec).collect();
        let grid = Grid {
            rows,
            cursor: None,
            area: Area::new(0, 0, 3, 3),
            spans: [(); 2].map(|()| vec![0..1, 1..2, 2..3]),
            has_boxes: false,
        };
        Self {
            grid: Some(grid),
            ..Self::default()
        }
    }

    /// The menu's highlighted line, which is the one with a mark before it.
    pub fn selected(&self) -> Option<String> {
        let spans = self.spans.iter().map(|span| &span.text);
        let line =
            (spans.chain(&self.text)).find_map(|text| text.trim_start().strip_prefix("> "))?;
        Some(line.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// Whether `wanted` is in a line of text or a row of the board. Case and spacing do not matter.
    pub fn contains(&self, wanted: &str) -> bool {
        let plain = |text: &str| {
            text.split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
                .to_lowercase()
        };
        let rows = self.grid.iter().flat_map(|grid| &grid.rows);
        let rows = rows.map(|row| {
            row.iter()
                .map(|cell| &*cell.text)
                .collect::<Vec<_>>()
                .join(" ")
        });
        let wanted = plain(wanted);
        self.text
            .iter()
            .cloned()
            .chain(rows)
            .any(|line| plain(&line).contains(&wanted))
    }
}

/// What a character display's code looks like. A custom glyph is known by its dots.
fn character(code: u8, glyphs: &[u8; 64], profile: Option<&Profile>) -> char {
    if code >= 16 {
        return lcd_character(code);
    }
    let custom = profile
        .and_then(|it| it.custom_glyphs)
        .and_then(|(art, meanings)| {
            let rows = &glyphs[usize::from(code % 8) * 8..][..8];
            let is_drawn = |index: usize| {
                (0..40).all(|dot| {
                    art.get(index * 5 + dot % 5) >> (dot / 5) & 1
                        == rows[dot / 5] >> (4 - dot % 5) & 1
                })
            };
            (0..8)
                .find(|&index| is_drawn(index))
                .map(|index| meanings[index])
        });
    custom.unwrap_or('\u{2588}')
}

impl fmt::Display for Reading {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut lines = self.text.clone();
        if let Some(grid) = self.grid.as_ref().filter(|_| !self.is_grid_in_text) {
            let width = grid
                .rows
                .iter()
                .flatten()
                .map(|cell| cell.text.len())
                .max()
                .unwrap_or(1);
            for (row, cells) in grid.rows.iter().enumerate() {
                let draw = |(column, cell): (usize, &Cell)| {
                    let [left, right] = if grid.cursor == Some([row, column]) {
                        ['[', ']']
                    } else {
                        [' '; 2]
                    };
                    format!("{left}{:>width$}{right}", cell.text)
                };
                lines.push(cells.iter().enumerate().map(draw).collect());
            }
        }
        let width = lines
            .iter()
            .map(|line| line.chars().count())
            .max()
            .unwrap_or(0)
            .max(20);
        let rule = "-".repeat(width + 2);
        writeln!(out, "+{rule}+")?;
        lines
            .iter()
            .try_for_each(|line| writeln!(out, "| {line:width$} |"))?;
        writeln!(out, "+{rule}+")
    }
}
