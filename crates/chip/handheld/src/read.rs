//! Grids, read back from pixels: what is inked in each cell must be exactly one of its shapes.

use alloc::{string::String, vec::Vec};

use gridcade_devices::{display::ili9341, flash::Sprite, font};
use gridcade_runtime::{
    GridLayout,
    display::Rgb,
    host::{self, Area, Cell, Picture},
    usage,
};

use crate::{
    Lineup, Puzzle,
    draw::{
        Face, Figure, Grid, Layout, Layouts, SMALL_DIGITS,
        palette::{AMBER, GREY, LEAD, NIGHT, UNDERLINE},
    },
};

/// Inked pixels in reading order, from the top left of those that there are.
#[derive(Clone, PartialEq, Eq)]
pub struct Shape(Vec<(usize, usize)>);

impl Shape {
    fn new(width: usize, height: usize, is_inked: impl Fn(usize, usize) -> bool) -> Self {
        let all = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let inked = Vec::from_iter(all.filter(|&(x, y)| is_inked(x, y)));
        let left = inked.iter().map(|&(x, _)| x).min().unwrap_or(0);
        Self(
            inked
                .iter()
                .map(|&(x, y)| (x - left, y - inked[0].1))
                .collect(),
        )
    }

    /// That of some characters.
    pub fn of_text(text: &[u8], scale: u8) -> Self {
        let [scale, pitch, width, height] =
            [scale, font::PITCH, font::WIDTH, font::HEIGHT].map(usize::from);
        Self::new(pitch * text.len() * scale, height * scale, |x, y| {
            let (x, y) = (x / scale, y / scale);
            x % pitch < width && font::glyph(text[x / pitch]).get(x % pitch) >> y & 1 == 1
        })
    }

    /// That of a picture.
    pub fn of_sprite(sprite: Sprite, scale: u8) -> Self {
        let [width, height, scale] = [sprite.width(), sprite.height(), scale].map(usize::from);
        Self::new(width * scale, height * scale, |x, y| {
            sprite.has_dot((x / scale) as u8, (y / scale) as u8)
        })
    }

    /// What a line through its middle leaves to be seen.
    fn around_middle(&self) -> Self {
        let width = self.0.iter().map(|&(x, _)| x + 1).max().unwrap_or(0);
        let height = self.0.last().map_or(0, |&(_, y)| y + 1);
        Self::new(width, height, |x, y| {
            y != height / 2 && self.0.contains(&(x, y))
        })
    }

    /// This, drawn again one dot to the right.
    #[must_use]
    pub fn bold(&self) -> Self {
        let mut dots = Vec::from_iter(self.0.iter().flat_map(|&(x, y)| [(x, y), (x + 1, y)]));
        dots.dedup();
        Self(dots)
    }
}

/// Something that a cell can hold.
pub struct Reading {
    /// What is inked.
    pub shape: Shape,
    /// Its ink, where that matters on the colour display.
    pub ink: Option<Rgb>,
    /// The same of its paper.
    pub paper: Option<Rgb>,
    /// Where any paper will do: the one that does not mark the cell out.
    pub plain_paper: Option<Rgb>,
    /// What it reads as.
    pub cell: Cell,
}

impl Reading {
    /// A shape in any colours.
    pub fn of(shape: Shape, cell: Cell) -> Self {
        Self {
            shape,
            ink: None,
            paper: None,
            plain_paper: None,
            cell,
        }
    }
}

/// Those of a grid's faces.
pub fn of_faces(grid: &Grid, is_colour: bool) -> Vec<Reading> {
    let Layout { down, scale, .. } = layout(grid.layouts, is_colour);
    let figures = if is_colour {
        grid.looks.in_colour
    } else {
        grid.looks.on_oled
    };
    let reading = |(face, index): (&Face, u8)| {
        let shape = match figures.at(index).get() {
            Figure::Text(text) => {
                Shape::of_text(&text.to_le_bytes()[..1 + usize::from(text > 0xFF)], scale)
            }
            Figure::Sprite(sprite) => {
                Shape::of_sprite(sprite, scale.min(down.cell / sprite.height()))
            }
        };
        let [ink, paper] = face.colours.map(Some);
        Reading {
            ink: ink.filter(|_| !shape.0.is_empty()),
            paper,
            plain_paper: None,
            shape,
            cell: Cell {
                is_bare: face.in_colour == Figure::NOTHING,
                ..Cell::plain(face.name)
            },
        }
    };
    grid.faces.iter().zip(0..).map(reading).collect()
}

fn layout(layouts: Layouts, is_colour: bool) -> Layout {
    if is_colour {
        layouts.colour
    } else {
        layouts.oled
    }
    .get()
}

fn cells_of(
    Layout {
        across,
        down,
        columns,
        count,
        ..
    }: Layout,
) -> GridLayout {
    GridLayout {
        left: across.start.into(),
        top: down.start,
        columns,
        rows: count / columns,
        cell: [across.cell, down.cell],
        pitch: [across.pitch, down.pitch],
        boxes: [across.in_box, down.in_box],
        gap: [across, down].map(|axis| axis.pitch_at_edge - axis.pitch),
    }
}

/// What the bench and the page know of a puzzle.
pub struct Reader {
    grids: &'static [Grid],
    readings: fn(&Grid, bool) -> Vec<Reading>,
    keypads: &'static [Layouts],
    slides: bool,
}

impl Reader {
    /// That of `P`.
    pub const fn of<P: Puzzle>() -> Self {
        let grids = match P::SIZES {
            Some(sizes) => sizes.grids,
            None => const { &[P::GRID] },
        };
        Self {
            grids,
            readings: P::readings,
            keypads: P::KEYPADS,
            slides: P::SLIDES,
        }
    }
}

fn is_colour(picture: &Picture) -> bool {
    picture.width == usize::from(ili9341::WIDTH)
}

/// Each grid of each puzzle, with its number among that puzzle's.
fn grids<L: Lineup>() -> impl Iterator<Item = (&'static Reader, usize, &'static Grid)> {
    let of_puzzle = |reader: &'static Reader| {
        (0..)
            .zip(reader.grids)
            .map(move |(size, grid)| (reader, size, grid))
    };
    L::READERS.iter().flat_map(of_puzzle)
}

fn grids_like<L: Lineup>(
    shape: usage::Shape,
) -> impl Iterator<Item = (&'static Reader, usize, &'static Grid)> {
    grids::<L>().filter(move |(.., grid)| {
        let has_boxes = cells_of(grid.layouts.colour.get()).boxes != [1; 2];
        shape
            == usage::Shape {
                rows: grid.rows.into(),
                columns: grid.columns.into(),
                has_boxes,
            }
    })
}

/// The board in view.
pub(crate) fn grid<L: Lineup>(picture: &Picture) -> Option<host::Grid> {
    let is_colour = is_colour(picture);
    grids::<L>().find_map(|(reader, _, grid)| {
        let layout = layout(grid.layouts, is_colour);
        let (cells, lines) = (cells_of(layout), layout.lines);
        let area = area_of(cells, picture);
        let is_there = if is_colour {
            // The background shows between the first two cells, or beside the only one.
            let edge = area.x + usize::from(cells.cell[0]);
            picture.get(edge, area.y) == Some(NIGHT.0)
        } else {
            let line = Area::new(lines.columns[0].into(), area.y, 1, area.height);
            (lines.length == 0 || picture.is_filled(line, Picture::INK))
                && !picture.is_filled(area, Picture::PAPER)
        };
        let readings = is_there.then(|| (reader.readings)(grid, is_colour))?;
        let read = if is_colour {
            read_in_colour
        } else {
            read_in_dots
        };
        host::Grid::read(area, cells, |area| {
            let (mut cell, has_cursor) = read(picture, area, &readings)?;
            // A tile that slides has a frame of its own.
            cell.is_marked &= !reader.slides;
            Some((cell, has_cursor && !reader.slides))
        })
    })
}

fn area_of(cells: GridLayout, picture: &Picture) -> Area {
    let (left, top) = (usize::from(cells.left), usize::from(cells.top));
    let right = usize::from(cells.left_of(cells.columns - 1)) + usize::from(cells.cell[0]);
    let bottom = usize::from(cells.top_of(cells.rows - 1) + cells.cell[1]).min(picture.height);
    Area::new(left, top, right - left, bottom - top)
}

fn read_in_dots(picture: &Picture, area: Area, readings: &[Reading]) -> Option<(Cell, bool)> {
    [false, true].into_iter().find_map(|is_inverted| {
        let is_lit = |x, y| picture.get(area.x + 1 + x, area.y + 1 + y) == Some(Picture::INK);
        let inked = Shape::new(area.width - 2, area.height - 2, |x, y| {
            is_lit(x, y) != is_inverted
        });
        let is_edge_lit = |x, y| picture.get(area.x + x, area.y + y) == Some(Picture::INK);
        let (middle, foot) = (area.height / 2, area.height - 1);
        let is_struck = (0..area.width).all(|x| is_edge_lit(x, middle) != is_inverted)
            && is_edge_lit(0, 1) == is_inverted;
        let found = readings.iter().find(|reading| match is_struck {
            true => reading.shape.around_middle() == inked.around_middle(),
            false => reading.shape == inked,
        })?;
        let is_framed = is_edge_lit(0, 1) && !is_inverted;
        // Where cells share an edge, a line there may be the top of the cursor.
        let has_line = (0..area.width).all(|x| is_edge_lit(x, foot)) && !is_edge_lit(0, foot + 1);
        let cell = Cell {
            is_marked: is_framed || is_struck,
            is_underlined: has_line && !is_edge_lit(0, 1),
            ..found.cell.clone()
        };
        Some((cell, is_inverted))
    })
}

fn read_in_colour(picture: &Picture, area: Area, readings: &[Reading]) -> Option<(Cell, bool)> {
    // A frame of two pixels may lie around the paper.
    let corner = picture.get(area.x, area.y)?;
    let paper = picture
        .get(area.x + 2, area.y + 2)
        .filter(|&paper| paper != LEAD.0)
        .unwrap_or(corner);
    let inset = if corner == paper { 0 } else { 2 };
    let (width, height) = (area.width - 2 * inset, area.height - 2 * inset);
    let ink_at = |x, y| {
        picture
            .get(area.x + inset + x, area.y + inset + y)
            .filter(|colour| ![paper, LEAD.0, UNDERLINE.0].contains(colour))
    };
    let inked = Shape::new(width, height, |x, y| ink_at(x, y).is_some());
    let ink = (0..width * height).find_map(|index| ink_at(index % width, index / width));
    let found = readings.iter().find(|reading| {
        reading.shape == inked
            && reading.ink.is_none_or(|wanted| Some(wanted.0) == ink)
            && reading
                .paper
                .map_or(paper != NIGHT.0, |wanted| wanted.0 == paper)
    })?;
    let colours = Some([ink.unwrap_or(GREY.0), paper]);
    Some((
        Cell {
            colours,
            is_marked: corner != AMBER.0
                && (inset != 0 || found.plain_paper.is_some_and(|plain| plain.0 != paper)),
            is_underlined: picture.get(area.x + area.width / 2, area.y + area.height - 1)
                == Some(UNDERLINE.0),
            ..found.cell.clone()
        },
        corner == AMBER.0,
    ))
}

/// Whether the stick slides a board of this shape.
pub fn slides<L: Lineup>(shape: usage::Shape) -> bool {
    grids_like::<L>(shape).any(|(reader, ..)| reader.slides)
}

/// What a screen reader says for a cell of such a board.
pub fn cell_word<L: Lineup>(shape: usage::Shape, name: &str) -> Option<&'static str> {
    let mut faces = grids_like::<L>(shape).flat_map(|(.., grid)| grid.faces);
    faces.find(|face| face.name == name)?.spoken
}

/// The pad of digits beside `board`, unless a hint covers it. While it is open, one of its keys is highlighted.
pub fn keypad<L: Lineup>(picture: &Picture, board: &host::Grid) -> Option<host::Grid> {
    let pad =
        grids_like::<L>(board.shape()).find_map(|(reader, size, _)| reader.keypads.get(size))?;
    let pad = cells_of(layout(*pad, is_colour(picture)));
    let [width, height] = [pad.columns * pad.pitch[0], pad.rows * pad.pitch[1]];
    let area = Area::new(pad.left.into(), pad.top.into(), width.into(), height.into());
    let shapes = (0..9).flat_map(|key| {
        [
            Shape::of_text(&[b'1' + key], 1),
            Shape::of_sprite(SMALL_DIGITS.nth(key), 1),
        ]
    });
    let digits = Vec::from_iter(shapes.map(|shape| Reading::of(shape, Cell::plain(""))));
    let mut keys = host::Grid::read(area, pad, |key| {
        if !is_colour(picture) {
            return read_in_dots(picture, key, &digits);
        }
        let paper = picture
            .get(key.x, key.y)
            .filter(|&paper| paper != NIGHT.0)?;
        Some((Cell::plain(""), paper == AMBER.0))
    })?;
    for (key, digit) in keys.rows.iter_mut().flatten().zip(1..) {
        *key = Cell::digit(digit, false);
    }
    Some(keys)
}

/// The letters under the question for a name, and the line that says how to spell it.
pub fn name(text: &[String]) -> Option<Vec<u8>> {
    let question = text.iter().position(|line| line.contains("YOUR NAME?"))?;
    let letters = text.get(question + 2)?.bytes();
    Some(letters.filter(u8::is_ascii_uppercase).collect())
}

/// Only the moves that can be undone are not saved, and a new game has none.
pub fn starts_afresh(menu: &[String], line: &str) -> bool {
    line == "YES" || line == "NEW GAME" && !menu.iter().any(|it| it.contains("RESUME"))
}
