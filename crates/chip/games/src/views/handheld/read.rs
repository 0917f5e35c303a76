//! The boards, read back from pixels: what is inked in each cell must be exactly one of its shapes.

use alloc::{format, string::String, vec, vec::Vec};

use gridcade_devices::font;
use gridcade_rules::twenty48::MAX_EXPONENT;
use gridcade_runtime::host::{Area, Cell, Grid, Picture};

use super::{
    art,
    layout::{FIELD, MARKS, SUDOKU, SUDOKU_9, TILES, find_grid, unpack},
    palette::{self, AMBER, LEAD, NIGHT, STEEL, rgb},
};

/// Inked pixels in reading order, from the top left of those that there are.
type Shape = Vec<(usize, usize)>;

fn shape(width: usize, height: usize, is_inked: impl Fn(usize, usize) -> bool) -> Shape {
    let all = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let inked: Shape = all.filter(|&(x, y)| is_inked(x, y)).collect();
    let left = inked.iter().map(|&(x, _)| x).min().unwrap_or(0);
    inked
        .iter()
        .map(|&(x, y)| (x - left, y - inked[0].1))
        .collect()
}

fn written(text: &str, scale: usize, is_bold: bool) -> Shape {
    let is_inked = |x: usize, y: usize| {
        let glyph = text
            .as_bytes()
            .get(x / 6)
            .map(|&character| font::glyph(character));
        x % 6 < 5 && glyph.is_some_and(|glyph| glyph.get(x % 6) >> y & 1 == 1)
    };
    shape(6 * text.len() * scale, 7 * scale, |x, y| {
        is_inked(x / scale, y / scale) || (is_bold && x > 0 && is_inked(x - 1, y))
    })
}

fn pictured(picture: u8, scale: usize) -> Shape {
    shape(16 * scale, 16 * scale, |x, y| {
        art::half(picture, y / scale >= 8).get(x / scale) >> (y / scale % 8) & 1 == 1
    })
}

fn tiny(picture: u8) -> Shape {
    shape(5, 5, |x, y| art::tiny(picture).get(x) >> y & 1 == 1)
}

/// Each shape that a grid's cells can hold, with what it reads as.
fn shapes(grid: u8, is_colour: bool, scale: usize) -> Vec<(Shape, Cell)> {
    let named = |shape, name: &str| (shape, Cell::plain(name));
    let blank = named(if is_colour { vec![] } else { tiny(0) }, ".");
    match grid {
        FIELD if is_colour => (1..=8)
            .map(|number| format!("{number}"))
            .map(|text| named(written(&text, scale, false), &text))
            .chain([
                named(vec![], "0"),
                named(pictured(art::FLAG, 1), "F"),
                named(pictured(art::MINE, 1), "*"),
            ])
            .collect(),
        FIELD => (1..=8)
            .chain(art::TINY_COVERED..)
            .zip("12345678#F*X".chars())
            .map(|(picture, name)| (tiny(picture), Cell::plain(name)))
            .chain([named(vec![], "0")])
            .collect(),
        TILES => (1..=MAX_EXPONENT)
            .map(|exponent| {
                let (text, mut line) = (
                    format!("{}", 1u32 << exponent),
                    gridcade_devices::line::Line::NEW,
                );
                let scale = super::slide::spell(exponent, is_colour, &mut line);
                let spelt: String = (0..line.length())
                    .map(|index| char::from(line.at(index)))
                    .collect();
                named(written(&spelt, scale.into(), false), &text)
            })
            .chain([blank])
            .collect(),
        MARKS => vec![
            named(pictured(art::CROSS, scale), "X"),
            named(pictured(art::NOUGHT, scale), "O"),
            named(vec![], "."),
        ],
        _ => (1..=9)
            .flat_map(|digit| [(digit, false), (digit, true)])
            .map(|(digit, is_given)| {
                let shape = match (is_colour, grid) {
                    (false, SUDOKU_9) => tiny(if is_given {
                        art::TINY_BOLD_1 - 1 + digit
                    } else {
                        digit
                    }),
                    _ => written(&format!("{digit}"), scale, is_given && !is_colour),
                };
                (shape, Cell::digit(digit, is_given))
            })
            .chain([blank, named(tiny(art::TINY_MARKED), ".")])
            .collect(),
    }
}

pub(super) fn grid(picture: &Picture, is_colour: bool) -> Option<Grid> {
    (FIELD..=SUDOKU_9).find_map(|grid| {
        let (layout, scale) = unpack(find_grid(grid, is_colour));
        let (left, top) = (usize::from(layout.left), usize::from(layout.top));
        let right = usize::from(layout.left_of(layout.columns - 1)) + usize::from(layout.cell[0]);
        let bottom =
            usize::from(layout.top_of(layout.rows - 1) + layout.cell[1]).min(picture.height);
        let has_lines = if is_colour {
            let edge = left + usize::from(layout.cell[0]);
            picture.get(edge - 1, top) != Some(rgb(NIGHT))
                && picture.get(edge, top) == Some(rgb(NIGHT))
        } else {
            let line = usize::from(layout.left_of(layout.boxes[0])) - 1;
            layout.gap[0] == 0
                || picture.is_filled(Area::new(line, top, 1, bottom - top), Picture::INK)
        };
        let shapes = has_lines.then(|| shapes(grid, is_colour, scale.into()))?;
        let read = if is_colour {
            read_in_colour
        } else {
            read_in_dots
        };
        let found = Grid::read(
            Area::new(left, top, right - left, bottom - top),
            layout,
            |area| {
                let (cell, has_cursor) = read(picture, grid, area, &shapes)?;
                // In 2048 it is the new tile that is marked.
                Some((cell, has_cursor && grid != TILES))
            },
        );
        // A dark display is no minefield.
        found.filter(|found| found.rows.iter().flatten().any(|cell| cell.text != "0"))
    })
}

fn matching(shapes: &[(Shape, Cell)], inked: &Shape) -> Option<Cell> {
    shapes
        .iter()
        .find(|(shape, _)| shape == inked)
        .map(|(_, cell)| cell.clone())
}

fn read_in_dots(
    picture: &Picture,
    _: u8,
    area: Area,
    shapes: &[(Shape, Cell)],
) -> Option<(Cell, bool)> {
    [false, true].into_iter().find_map(|is_inverted| {
        let is_lit = |x, y| picture.get(area.x + 1 + x, area.y + 1 + y) == Some(Picture::INK);
        let inked = shape(area.width - 2, area.height - 2, |x, y| {
            is_lit(x, y) != is_inverted
        });
        Some((matching(shapes, &inked)?, is_inverted))
    })
}

fn read_in_colour(
    picture: &Picture,
    grid: u8,
    area: Area,
    shapes: &[(Shape, Cell)],
) -> Option<(Cell, bool)> {
    // A frame may lie around the paper. Sudoku has none, but its pencil marks reach further in.
    let (corner, inset) = (
        picture.get(area.x, area.y)?,
        if grid >= SUDOKU { 0 } else { 2 },
    );
    let paper = picture
        .get(area.x + inset, area.y + inset)
        .filter(|&paper| paper != rgb(NIGHT))?;
    let reach = if grid == TILES { 0 } else { inset };
    let ink_at = |x, y| {
        let colour = picture.get(area.x + reach + x, area.y + inset + y)?;
        (![paper, rgb(LEAD)].contains(&colour) && (grid != TILES || colour != corner))
            .then_some(colour)
    };
    let (width, height) = (area.width - 2 * reach, area.height - 2 * inset);
    let mut cell = matching(shapes, &shape(width, height, |x, y| ink_at(x, y).is_some()))?;
    let ink = (0..width * height).find_map(|index| ink_at(index % width, index / width));
    cell.is_given = grid >= SUDOKU
        && ink.is_some_and(|ink| ink == rgb(NIGHT) || ink == rgb(palette::GIVEN_REPEAT));
    cell.colours = Some([ink.unwrap_or(rgb(palette::GREY)), paper]);
    match &*cell.text {
        "0" if paper == rgb(STEEL) => cell.text = "#".into(),
        "*" if paper == rgb(palette::RED) => cell.text = "X".into(),
        _ => {}
    }
    Some((cell, corner == rgb(AMBER)))
}
