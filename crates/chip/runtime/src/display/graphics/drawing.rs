//! What a scene draws on.

use gridcade_devices::{
    flash::Sprite,
    font,
    line::{Line, Text},
};

use super::{
    memory::Memory,
    shape::{Form, RUN, Shape, Tile},
};
use crate::{Canvas, display::Rgb};

pub(super) enum Pass<'a, 'b> {
    Compare(&'a mut Memory<'b>),
    Render(Tile<'a>),
}

/// A blank display, with (0, 0) at its top left. What is drawn later lies on top, and what lies
/// outside is cut off.
pub struct Drawing<'a, 'b> {
    pass: Pass<'a, 'b>,
    ink: Rgb,
    scale: u8,
}

impl<'a, 'b> Drawing<'a, 'b> {
    pub(super) fn new(pass: Pass<'a, 'b>) -> Self {
        Self {
            pass,
            ink: Rgb::WHITE,
            scale: 1,
        }
    }

    /// Sets the colour of what follows. It starts white. On a display of one colour, black rubs out
    /// and all else draws.
    pub fn set_ink(&mut self, ink: Rgb) {
        self.ink = ink;
    }

    /// Sets how large the dots of sprites and text are, from 1 to 16. It starts at 1.
    pub fn set_scale(&mut self, scale: u8) {
        self.scale = scale.clamp(1, 16);
    }

    /// Fills a rectangle.
    pub fn rectangle(&mut self, x: i16, y: i16, width: i16, height: i16) {
        self.add(x, y, Form::Rectangle([width, height]));
    }

    /// Draws a line, with both of its ends.
    pub fn line(&mut self, from_x: i16, from_y: i16, to_x: i16, to_y: i16) {
        self.add(from_x, from_y, Form::Line([to_x, to_y]));
    }

    /// Draws a sprite from its top left. What is behind it shows wherever it has no ink.
    pub fn sprite(&mut self, x: i16, y: i16, sprite: Sprite) {
        self.add(x, y, Form::Sprite(sprite));
    }

    /// Writes up to 20 characters from their top left. Each takes 6 dots by 7.
    pub fn text(&mut self, x: i16, y: i16, text: Text) {
        let mut line = Line::NEW;
        line.text(text);
        self.characters(x, y, &line);
    }

    /// Writes a number in the same way.
    pub fn number(&mut self, x: i16, y: i16, number: u16) {
        let mut line = Line::NEW;
        line.number(number);
        self.characters(x, y, &line);
    }

    #[inline(never)]
    fn characters(&mut self, mut x: i16, y: i16, line: &Line) {
        for first in (0..line.length()).step_by(RUN) {
            let run = core::array::from_fn(|index| line.at(first + index as u8));
            self.add(x, y, Form::Text(run));
            x = x.saturating_add(RUN as i16 * i16::from(self.advance()));
        }
    }

    #[inline(never)]
    fn add(&mut self, x: i16, y: i16, form: Form) {
        let shape = Shape {
            form,
            x,
            y,
            ink: self.ink,
            scale: self.scale,
        };
        match &mut self.pass {
            Pass::Compare(memory) => memory.add(&shape),
            Pass::Render(tile) => shape.render(tile),
        }
    }
}

impl Canvas for Drawing<'_, '_> {
    fn advance(&self) -> u8 {
        font::PITCH * self.scale
    }

    fn write(&mut self, x: u16, y: u8, line: &Line) {
        self.characters(x.cast_signed(), y.into(), line);
    }
}
