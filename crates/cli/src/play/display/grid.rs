//! A game's board, from the cells that were read off the display.

use gridcade_circuit::{Cell, Grid, Screen};
use ratatui::{
    buffer::Buffer,
    layout::{Constraint::Length, Rect},
    style::Style,
};

use crate::play::colour::{Depth, Rgb, colour, ink_on};

const CURSOR_PAPER: Rgb = [255, 176, 0];
const CURSOR: Style = ink_on([0; 3], CURSOR_PAPER).bold();
const WIDEST_CELL: u16 = 7;

/// Draws a board at `area` of the `display`: coloured cells as tiles, and others in a table of `ink`
/// on `paper`.
pub(super) fn draw(
    buffer: &mut Buffer,
    [area, display]: [Rect; 2],
    grid: &Grid,
    [ink, paper]: [Rgb; 2],
    depth: Depth,
) {
    let (rows, columns) = (grid.rows.len() as u16, grid.rows[0].len() as u16);
    let cursor = if depth == Depth::None {
        CURSOR.reversed()
    } else {
        CURSOR
    };
    let has_colours = grid.rows[0][0].colours.is_some();
    let is_crowded = if has_colours {
        grid.has_boxes || area.width < 3 * columns
    } else {
        rows > 4 || area.width < 4 * columns
    };
    if is_crowded {
        draw_closely(buffer, [area, display], grid, ink_on(ink, paper), cursor);
    } else if has_colours {
        let [width, height] = [area.width / columns, (area.height / rows).max(1)];
        // A thick tile reaches into the row above its face.
        let top = area.y.max(display.y + u16::from(height > 1));
        for (row, column, cell, has_cursor) in cells(grid) {
            let face = Rect::new(area.x + column * width, top + row * height, width, 1);
            let style = tile_style(cell, (row + column) % 2 == 1);
            write_cell(buffer, face, cell, style, has_cursor.then_some(cursor));
            if height > 1 && depth != Depth::None {
                thicken(buffer, face, paper);
            } else if cell.text == "." && grid.cursor.is_some() && !has_cursor {
                // Without it, blank neighbours would run together.
                buffer[(face.x + (width - 1) / 2, face.y)].set_char('.');
            }
        }
    } else {
        // An odd width has a middle for the digit.
        let width = ((area.width / columns - 2) | 1).min(WIDEST_CELL);
        let size = [columns * (width + 1) + 1, 2 * rows + 1];
        let area = Rect {
            width: area.width.max(size[0]),
            ..area
        };
        let table = area.centered(Length(size[0]), Length(size[1]));
        rule(buffer, table, width + 1, grid.has_boxes, ink_on(ink, paper));
        for (row, column, cell, has_cursor) in cells(grid) {
            let face = Rect::new(
                table.x + 1 + column * (width + 1),
                table.y + 1 + 2 * row,
                width,
                1,
            );
            write_cell(
                buffer,
                face,
                cell,
                ink_on(ink, paper),
                has_cursor.then_some(cursor),
            );
            if cell.is_given {
                let middle = face.centered_horizontally(Length(3));
                buffer.set_style(middle, ink_on(ink, paper).reversed());
            } else if depth == Depth::None && cell.text.len() < 2 {
                let middle = face.centered_horizontally(Length(3));
                buffer.set_style(middle, Style::new().not_reversed());
            }
        }
    }
}

/// Gives each cell three columns and one row, with lines only between the boxes.
fn draw_closely(
    buffer: &mut Buffer,
    [area, display]: [Rect; 2],
    grid: &Grid,
    plain: Style,
    cursor: Style,
) {
    let (rows, columns) = (grid.rows.len() as u16, grid.rows[0].len() as u16);
    let high = if grid.has_boxes { rows.isqrt() } else { rows };
    let wide = if grid.has_boxes { rows / high } else { columns };
    let [width, height] = [3 * columns + columns / wide - 1, rows + rows / high - 1];
    let [x, y] = [
        area.x + area.width.saturating_sub(width) / 2,
        area.y + area.height.saturating_sub(height) / 2,
    ];
    let table = Rect::new(x, y, width, height).clamp(display);
    for position in table.positions() {
        let is_across = (position.y - table.y) % (high + 1) == high;
        let is_down = (position.x - table.x) % (3 * wide + 1) == 3 * wide;
        let glyph = [[' ', '│'], ['─', '┼']][usize::from(is_across)][usize::from(is_down)];
        buffer[position].set_char(glyph).set_style(plain);
    }
    for (row, column, cell, has_cursor) in cells(grid) {
        let face = Rect::new(
            table.x + 3 * column + column / wide,
            table.y + row + row / high,
            3,
            1,
        );
        let style = if cell.colours.is_some() {
            tile_style(cell, (row + column) % 2 == 1)
        } else {
            plain
        };
        write_cell(buffer, face, cell, style, has_cursor.then_some(cursor));
        if cell.text == "." && !has_cursor {
            buffer[(face.x + 1, face.y)].set_char('.');
        } else if grid.has_boxes && !cell.is_given {
            buffer.set_style(face, Style::new().not_bold().italic());
        }
    }
}

fn cells(grid: &Grid) -> impl Iterator<Item = (u16, u16, &Cell, bool)> {
    grid.rows.iter().enumerate().flat_map(move |(row, cells)| {
        cells.iter().enumerate().map(move |(column, cell)| {
            let has_cursor = grid.cursor == Some([row, column]);
            (row as u16, column as u16, cell, has_cursor)
        })
    })
}

/// There is no room for bevels, so every other tile is a little darker.
fn tile_style(cell: &Cell, is_darker: bool) -> Style {
    let [ink, paper] = cell.colours.unwrap_or_default().map(Screen::rgb);
    let paper = paper.map(|channel| channel - if is_darker { channel / 14 } else { 0 });
    ink_on(ink, paper)
}

fn write_cell(buffer: &mut Buffer, face: Rect, cell: &Cell, style: Style, cursor: Option<Style>) {
    let (text, style) = match &*cell.text {
        "#" if cell.is_bare => ("·", style),
        "0" if cell.is_bare => (" ", style),
        "." => (" ", style),
        text => (text, style.bold()),
    };
    let style = if cell.is_underlined {
        style.underlined()
    } else {
        style
    };
    let width = usize::from(face.width);
    let (line, style) = match cursor {
        Some(cursor) if text.chars().count() + 2 <= width => {
            (format!("[{text:^0$}]", width - 2), cursor)
        }
        None if cell.is_marked && text.chars().count() + 2 <= width => {
            (format!("({text:^0$})", width - 2), style)
        }
        _ => (format!("{text:^width$}"), cursor.unwrap_or(style)),
    };
    buffer.set_string(face.x, face.y, line, style);
}

/// Adds half a row of a tile's colour above its face and half a row below.
fn thicken(buffer: &mut Buffer, face: Rect, paper: Rgb) {
    for position in face.positions() {
        let (x, y, own) = (position.x, position.y, buffer[position].bg);
        let above = &mut buffer[(x, y - 1)];
        let upper = if above.symbol() == "▀" {
            above.fg
        } else {
            above.bg
        };
        above.set_char('▄').set_fg(own).set_bg(upper);
        buffer[(x, y + 1)]
            .set_char('▀')
            .set_fg(own)
            .set_bg(colour(paper));
    }
}

/// Draws a table's lines, the heavier ones around each box of two by two.
fn rule(buffer: &mut Buffer, table: Rect, pitch: u16, has_boxes: bool, style: Style) {
    // By the weights of the lines across and down, and then by place in the table.
    const JOINTS: [[&str; 2]; 2] = [["┌┬┐├┼┤└┴┘", "┎┰┒┠╂┨┖┸┚"], ["┍┯┑┝┿┥┕┷┙", "┏┳┓┣╋┫┗┻┛"]];
    let weight = |at: u16, pitch: u16| {
        (at.is_multiple_of(pitch)).then_some(usize::from(has_boxes && at.is_multiple_of(2 * pitch)))
    };
    let place = |at: u16, length: u16| usize::from(at > 0) + usize::from(at + 1 == length);
    for position in table.positions() {
        let (x, y) = (position.x - table.x, position.y - table.y);
        let glyph = match (weight(y, 2), weight(x, pitch)) {
            (Some(across), Some(down)) => {
                let index = 3 * place(y, table.height) + place(x, table.width);
                JOINTS[across][down].chars().nth(index)
            }
            (Some(across), None) => Some(['─', '━'][across]),
            (None, Some(down)) => Some(['│', '┃'][down]),
            (None, None) => None,
        };
        buffer[position]
            .set_char(glyph.unwrap_or(' '))
            .set_style(style);
    }
}
