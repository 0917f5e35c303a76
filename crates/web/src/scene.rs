//! What a player makes out on a board: its lines of text, its menu and its grid.

use gridcade_circuit::{Area, Bench, Grid, Reading};
use gridcade_runtime::usage::{Lights, Shape};

/// What [`gridcade_runtime::Canvas::menu`] writes before the selected line.
const MARK: &str = "> ";

#[derive(Default, PartialEq)]
pub(crate) struct Scene {
    pub(crate) text: Vec<String>,
    /// Each run of text, and the pixels that it covers.
    pub(crate) phrases: Vec<Phrase>,
    /// A menu's selected line.
    pub(crate) selected: Option<Phrase>,
    pub(crate) grid: Option<Grid>,
    /// Keys that are open beside the grid. The arrows are then theirs.
    pub(crate) keypad: Option<Grid>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Phrase {
    pub(crate) text: String,
    pub(crate) area: Area,
}

impl Phrase {
    /// `BLUE:OK RED:BACK` is two things to point at. Every character is as wide as the next.
    fn split_at_legends(self) -> Vec<Self> {
        let (text, area) = (&self.text, self.area);
        let word_start = |(colon, _)| text[..colon].rfind(' ').map_or(0, |space| space + 1);
        let mut bounds = vec![0];
        bounds.extend(text.match_indices(':').map(word_start).chain([text.len()]));
        bounds.dedup();
        let x_of = |index| area.x + area.width * index / text.len();
        let part = |&[start, end]: &[usize; 2]| Self {
            text: text[start..end].trim_end().into(),
            area: Area::new(x_of(start), area.y, x_of(end) - x_of(start), area.height),
        };
        bounds.array_windows().map(part).collect()
    }
}

impl Scene {
    /// `None` while a board's LEDs make no sense.
    pub(crate) fn of(bench: &Bench) -> Option<Self> {
        let reading = bench.read();
        let Some(mut screen) = bench.screen() else {
            return Self::of_lights(bench, reading.grid?);
        };
        if screen.is_upside_down {
            screen.picture.pixels.reverse();
        }
        let read_keypad = bench.console().usage().read_keypad;
        Some(Self {
            keypad: (reading.grid.as_ref())
                .and_then(|grid| read_keypad(&screen.picture, grid))
                .filter(|keys| keys.cursor.is_some()),
            ..Self::of_screen(reading)
        })
    }

    fn of_screen(reading: Reading) -> Self {
        let mut runs: Vec<_> = (reading.spans.iter())
            .map(|span| (&span.text, span.area))
            .collect();
        if runs.is_empty() {
            // A character display has rows in place of spans.
            let row = |row, text: &str| Area {
                width: Area::character(text.len(), row).x,
                ..Area::character(0, row)
            };
            runs.extend((reading.text.iter().zip(0..)).map(|(text, at)| (text, row(at, text))));
        }
        let phrase = |&(text, area): &(&String, Area)| Phrase {
            text: text.trim().trim_start_matches(MARK).into(),
            area,
        };
        let marked = runs.iter().find(|(text, _)| text.trim().starts_with(MARK));
        Self {
            selected: marked.map(phrase),
            phrases: runs
                .iter()
                .flat_map(|run| phrase(run).split_at_legends())
                .collect(),
            text: reading.text,
            grid: reading.grid,
            keypad: None,
        }
    }

    fn of_lights(bench: &Bench, mut grid: Grid) -> Option<Self> {
        let cells: String = grid.rows.iter().flatten().map(|cell| &*cell.text).collect();
        let meaning = (bench.console().usage().read_lights)(Lights {
            cells: &cells,
            leds: &bench.leds(),
            is_moving: false,
        })?;
        let columns = shape(&grid).columns;
        grid.cursor = meaning.cursor.map(|cell| [cell / columns, cell % columns]);
        if let Some([row, column]) = grid.cursor {
            grid.rows[row][column].text = ".".into();
        }
        Some(Self {
            text: meaning.lines.map(String::from).into(),
            grid: Some(grid),
            ..Self::default()
        })
    }

    /// The cursor that the arrows move.
    pub(crate) fn cursor(&self) -> Option<[usize; 2]> {
        self.keypad.as_ref().or(self.grid.as_ref())?.cursor
    }
}

pub(crate) fn shape(grid: &Grid) -> Shape {
    Shape {
        rows: grid.rows.len(),
        columns: grid.rows.first().map_or(0, Vec::len),
        has_boxes: grid.has_boxes,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn legends_on_one_line_each_get_their_own_pixels() {
        let line = Phrase {
            text: "DRAW BLUE:PLAY ON RED:BACK".into(),
            area: Area::new(10, 0, 26 * 6, 7),
        };
        let parts = line.split_at_legends();
        let found: Vec<_> = parts
            .iter()
            .map(|part| (&*part.text, part.area.x))
            .collect();
        assert_eq!(
            found,
            [("DRAW", 10), ("BLUE:PLAY ON", 40), ("RED:BACK", 118)]
        );
    }
}
