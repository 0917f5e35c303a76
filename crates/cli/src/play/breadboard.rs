//! Below a board file's display: any number of LEDs and controls in a flow, and the serial pane.

use gridcade_circuit::{Control, ControlKind};
use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Rect},
    style::{Style, Stylize},
    text::{Line, Span, Text},
    widgets::Widget,
};

use super::{
    app::{App, Mode},
    colour::{self, ACCENT, FAINT},
    keys, page, parts,
};

/// Two lines of text in their frame.
const LEAST_SERIAL_ROWS: u16 = 4;
const MOST_ROWS: usize = 6;

pub(super) fn least_height(app: &App, width: u16) -> u16 {
    lines(app, width).len() as u16 + LEAST_SERIAL_ROWS
}

pub(super) fn draw(buffer: &mut Buffer, area: Rect, app: &App) {
    let lines = lines(app, area.width);
    let rows = [Constraint::Length(lines.len() as u16), Constraint::Fill(1)];
    let [parts, serial] = area.layout(&Layout::vertical(rows));
    Text::from(lines).render(parts, buffer);
    app.serial.draw(buffer, serial, app.mode == Mode::Typing);
}

fn lines(app: &App, width: u16) -> Vec<Line<'static>> {
    let parts = &app.snapshot.parts;
    let lights = parts.leds.iter().map(|&(name, light)| {
        let lens = match light {
            [0, 0, 0] => Span::styled("○", FAINT),
            _ => "●".fg(colour::colour(colour::glow(light))),
        };
        vec![lens, format!(" {name}").into()]
    });
    let buttons = parts.controls.iter().filter_map(|&(control, value)| {
        let keys = Span::styled(
            format!(" {}", keys::legend(keys::input_of(control)?)),
            ACCENT,
        );
        let face = if value == 1 {
            ACCENT.reversed()
        } else {
            Style::new()
        };
        Some(vec![
            Span::styled(format!("[{}]", control.name), face),
            keys,
        ])
    });
    let is_knob = |(control, _): &&(Control, u16)| matches!(control.kind, ControlKind::Knob(_));
    let knobs = parts.controls.iter().filter(is_knob).enumerate();
    let knobs = knobs.map(|(index, &(Control { name, .. }, value))| {
        if !app.bench().is_switch(name) {
            return parts::slider(index, name, value);
        }
        let side = if value == 0 { "■─" } else { "─■" };
        vec![
            format!("{name} {side} ").into(),
            Span::styled(keys::knob_legend(index), ACCENT),
        ]
    });
    let mut lines = flow(lights.chain(parts::buzzer(app)), width);
    lines.extend(flow(buttons.chain(knobs), width));
    lines.truncate(MOST_ROWS);
    lines
}

/// Groups side by side, on as many lines as they need.
fn flow(groups: impl Iterator<Item = Vec<Span<'static>>>, width: u16) -> Vec<Line<'static>> {
    let (mut lines, mut used) = (Vec::<Vec<_>>::new(), 0);
    for group in groups {
        let needed = group.iter().map(Span::width).sum::<usize>() + 3;
        used += needed;
        match lines.last_mut() {
            Some(line) if used <= width.into() => line.push(group),
            _ => {
                lines.push(vec![group]);
                used = needed;
            }
        }
    }
    lines
        .into_iter()
        .map(|line| page::spaced(line.into_iter()))
        .collect()
}
