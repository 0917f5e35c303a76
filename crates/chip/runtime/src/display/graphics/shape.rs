//! One thing that is drawn, and its dots.

use core::ops::Range;

use gridcade_devices::{flash::Sprite, font};

use crate::display::Rgb;

/// The characters in one shape.
pub(super) const RUN: usize = 4;
/// A tile is as high as a byte has bits.
pub(super) const TILE_HEIGHT: i16 = 8;

#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub(super) enum Form {
    /// Its width and height.
    Rectangle([i16; 2]),
    /// Its other end.
    Line([i16; 2]),
    Sprite(Sprite),
    Text([u8; RUN]),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape {
    pub x: i16,
    pub y: i16,
    pub form: Form,
    pub ink: Rgb,
    pub scale: u8,
}

/// Eight rows of part of the display, while they are being drawn.
pub struct Tile<'a> {
    pub(super) x: i16,
    pub(super) y: i16,
    pub(super) content: Content<'a>,
}

pub(super) enum Content<'a> {
    /// A byte for each column, with its top in bit 0.
    Dots(&'a mut [u8]),
    /// Column by column.
    Pixels(&'a mut [[Rgb; TILE_HEIGHT as usize]]),
}

impl Tile<'_> {
    fn spans(&self) -> [Range<i16>; 2] {
        let width = match &self.content {
            Content::Dots(columns) => columns.len(),
            Content::Pixels(columns) => columns.len(),
        };
        [self.x..self.x + width as i16, self.y..self.y + TILE_HEIGHT]
    }

    /// Inks some dots of the display's column `x`.
    #[inline(always)]
    fn put(&mut self, x: i16, mut dots: u8, ink: Rgb) {
        let index = (x - self.x) as usize;
        match &mut self.content {
            Content::Dots(columns) if ink == Rgb::BLACK => columns[index] &= !dots,
            Content::Dots(columns) => columns[index] |= dots,
            Content::Pixels(columns) => {
                for pixel in &mut columns[index] {
                    if dots & 1 != 0 {
                        *pixel = ink;
                    }
                    dots >>= 1;
                }
            }
        }
    }
}

/// How a line runs in one direction.
struct Axis {
    at: i16,
    step: i16,
    length: u16,
    /// What can show of it, which is not nothing.
    within: Range<i16>,
}

impl Axis {
    #[inline(always)]
    fn new(at: i16, end: i16, within: Range<i16>) -> Self {
        Self {
            at,
            step: if end < at { -1 } else { 1 },
            length: at.abs_diff(end),
            within,
        }
    }
}

#[inline(always)]
pub(super) fn overlap(one: &Range<i16>, other: &Range<i16>) -> Range<i16> {
    one.start.max(other.start)..one.end.min(other.end)
}

impl Shape {
    pub const NONE: Self = Self {
        x: 0,
        y: 0,
        form: Form::Rectangle([0; 2]),
        ink: Rgb::BLACK,
        scale: 0,
    };

    /// The columns and the rows that it lies within.
    pub fn spans(&self) -> [Range<i16>; 2] {
        let scaled = |dots: u8| i16::from(dots) * i16::from(self.scale);
        let [width, height] = match self.form {
            Form::Rectangle(size) => size,
            Form::Sprite(sprite) => [scaled(sprite.width()), scaled(sprite.height())],
            Form::Text(_) => [scaled(RUN as u8 * font::PITCH), scaled(font::HEIGHT)],
            Form::Line([x, y]) => {
                let between =
                    |one: i16, other: i16| one.min(other)..one.max(other).saturating_add(1);
                return [between(self.x, x), between(self.y, y)];
            }
        };
        [
            self.x..self.x.saturating_add(width),
            self.y..self.y.saturating_add(height),
        ]
    }

    /// Visits the dots that a line to `end` has within some columns and rows, by Bresenham's way.
    #[inline(always)]
    pub fn trace(&self, end: [i16; 2], within: [Range<i16>; 2], mut visit: impl FnMut(i16, i16)) {
        let [columns, rows] = within;
        let (x, y) = (
            Axis::new(self.x, end[0], columns),
            Axis::new(self.y, end[1], rows),
        );
        let is_steep = x.length < y.length;
        let (mut major, mut minor) = if is_steep { (y, x) } else { (x, y) };
        let mut room = major.length / 2;
        // Steps before the first that can show are taken all at once.
        let first = major.at.clamp(major.within.start, major.within.end - 1);
        if first != major.at {
            let length = u32::from(major.length);
            let climb =
                u32::from(first.abs_diff(major.at)) * u32::from(minor.length) + (length - 1) / 2;
            minor.at = minor
                .at
                .wrapping_add(((climb / length) as i16).wrapping_mul(minor.step));
            (major.at, room) = (first, (length - 1 - climb % length) as u16);
        }
        for _ in major.within {
            if minor.within.contains(&minor.at) {
                let (x, y) = if is_steep {
                    (minor.at, major.at)
                } else {
                    (major.at, minor.at)
                };
                visit(x, y);
            }
            major.at = major.at.wrapping_add(major.step);
            if room < minor.length {
                minor.at = minor.at.wrapping_add(minor.step);
                room = room.wrapping_add(major.length);
            }
            room = room.wrapping_sub(minor.length);
        }
    }

    pub fn render(&self, tile: &mut Tile) {
        let ([own_columns, own_rows], [columns, rows]) = (self.spans(), tile.spans());
        let (columns, rows) = (overlap(&own_columns, &columns), overlap(&own_rows, &rows));
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let [first, end] = [rows.start - tile.y, rows.end - tile.y].map(|row| row as u8);
        match self.form {
            Form::Rectangle(_) => {
                let dots = 0xFF << first & 0xFF >> (8 - end);
                columns.for_each(|x| tile.put(x, dots, self.ink));
            }
            Form::Line(end) => self.render_line(tile, end, [columns, rows]),
            _ => self.render_picture(tile, columns, first..end),
        }
    }

    #[inline(never)]
    fn render_line(&self, tile: &mut Tile, end: [i16; 2], within: [Range<i16>; 2]) {
        self.trace(end, within, |x, y| {
            tile.put(x, 1 << (y - tile.y) as u8, self.ink)
        });
    }

    #[inline(never)]
    fn render_picture(&self, tile: &mut Tile, columns: Range<i16>, rows: Range<u8>) {
        let (left, mut until_next) = self.unscaled(columns.start - self.x);
        let (top, first_repeats) = self.unscaled(tile.y + i16::from(rows.start) - self.y);
        let (mut column, mut dots) = (left, None);
        for x in columns {
            let scaled = *dots.get_or_insert_with(|| {
                let (mut source, mut repeats, mut scaled) =
                    (self.column(column, top), first_repeats, 0);
                for row in rows.clone() {
                    scaled |= (source & 1) << row;
                    repeats -= 1;
                    if repeats == 0 {
                        (source, repeats) = (source >> 1, self.scale);
                    }
                }
                scaled
            });
            tile.put(x, scaled, self.ink);
            until_next -= 1;
            if until_next == 0 {
                (column, until_next, dots) = (column.wrapping_add(1), self.scale, None);
            }
        }
    }

    /// The picture's dot at an offset, and how many of the display's dots are left of it.
    fn unscaled(&self, offset: i16) -> (u8, u8) {
        let (offset, scale) = (offset.cast_unsigned(), u16::from(self.scale.max(1)));
        ((offset / scale) as u8, (scale - offset % scale) as u8)
    }

    /// Eight dots of a picture's column, from row `top`.
    fn column(&self, x: u8, top: u8) -> u8 {
        let page = |page| match self.form {
            Form::Sprite(sprite) => sprite.column(x, page),
            Form::Text(run) if page == 0 && x % font::PITCH < font::WIDTH => {
                font::glyph(run[usize::from(x / font::PITCH) % RUN]).get((x % font::PITCH).into())
            }
            _ => 0,
        };
        (u16::from_le_bytes([page(top / 8), page(top / 8 + 1)]) >> (top % 8)) as u8
    }
}
