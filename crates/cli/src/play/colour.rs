//! Colours. Everything is drawn in full colour, in shapes that still read without it, and then
//! reduced to what the terminal has.

use ratatui::{
    buffer::Buffer,
    style::{Color, Modifier, Style},
};

pub(super) type Rgb = [u8; 3];

/// For keys and headings. It is one of the terminal's own colours, so it suits any background.
pub(super) const ACCENT: Style = Style::new().fg(Color::Cyan).add_modifier(Modifier::BOLD);
pub(super) const FAINT: Style = Style::new().add_modifier(Modifier::DIM);
pub(super) const ALARM: Style = Style::new().fg(Color::Red).add_modifier(Modifier::BOLD);

pub(super) const fn colour([red, green, blue]: Rgb) -> Color {
    Color::Rgb(red, green, blue)
}

pub(super) const fn ink_on(ink: Rgb, paper: Rgb) -> Style {
    Style::new().fg(colour(ink)).bg(colour(paper))
}

/// What a person would call an LED's light.
pub(super) fn name(light: Rgb) -> &'static str {
    let brightest = light.into_iter().max().unwrap_or(0);
    match light.map(|channel| channel > brightest / 4) {
        [false, false, false] => "off",
        [true, false, false] => "red",
        [false, true, false] => "green",
        [false, false, true] => "blue",
        [true, true, false] if brightest < 192 => "amber",
        [true, true, false] => "yellow",
        [true, false, true] => "magenta",
        [false, true, true] => "turquoise",
        [true, true, true] => "white",
    }
}

/// How an LED's light looks. The eye takes half the light for far more than half as bright.
pub(super) fn glow(light: Rgb) -> Rgb {
    if light == [0; 3] {
        return [70, 74, 82];
    }
    light.map(|channel| 48 + (207.0 * (f32::from(channel) / 255.0).sqrt()) as u8)
}

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Depth {
    Full,
    Indexed,
    None,
}

impl Depth {
    pub(super) fn from_environment() -> Self {
        match supports_color::on(supports_color::Stream::Stdout) {
            Some(level) if level.has_16m => Self::Full,
            Some(_) => Self::Indexed,
            None => Self::None,
        }
    }

    pub(super) fn reduce(self, buffer: &mut Buffer) {
        let reduce = |colour| match (self, colour) {
            (Self::None, _) => Color::Reset,
            (Self::Indexed, Color::Rgb(red, green, blue)) => {
                Color::Indexed(anstyle_lossy::rgb_to_xterm((red, green, blue).into()).0)
            }
            _ => colour,
        };
        for cell in &mut buffer.content {
            (cell.fg, cell.bg) = (reduce(cell.fg), reduce(cell.bg));
        }
    }
}
