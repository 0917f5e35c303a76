//! The symbol of each kind of component, and the key that explains them.

use super::{MARGIN, WIDTH};
use crate::canvas::Canvas;
use gridcade_circuit::schematic::{Component, Kind, Schematic};

/// A symbol's leads end this far to each side of its middle.
pub(super) const REACH: i32 = 26;

const RESISTOR: (&str, &str) = ("body", "M-26 0h8m0-7h36v14h-36zM18 0h8");

/// Paths around the origin, each with its class. The anode or plus end is on the left.
fn paths(kind: Kind) -> &'static [(&'static str, &'static str)] {
    match kind {
        Kind::Resistor { .. } => &[RESISTOR],
        Kind::Rheostat { .. } => &[RESISTOR, ("", "M-14 12L14-11m-7 0h7l-1 6")],
        Kind::Button => &[("", "M-26 0h14v-3M26 0H12v-3M-15-7h30M0-7v-5m-5 0H5")],
        Kind::Buzzer => &[
            ("body", "M-26 0h13M26 0H13M-13-8h26v6a13 13 0 0 1-26 0z"),
            ("", "M-26-7h8m-4-4v8"),
        ],
        Kind::Diode => &[("solid", "M-26 0h52M-8-8L8 0-8 8zM8-9V9")],
        Kind::Led => &[
            ("red", "M-26 0h18m0-8L8 0-8 8zM8-9V9M8 0h18"),
            ("", "M12-4l6-6m-1 6l6-6"),
        ],
        Kind::BicolourLed => &[
            ("", "M-26 0h10m0-7h32V7h-32zM16 0h10"),
            ("red", "M-6-13l12 6-12 6zM6-13v12"),
            ("green", "M6 1L-6 7l12 6zM-6 1v12"),
        ],
        Kind::Crystal => &[("body", "M-26 0h16m0-8V8M26 0H10m0-8V8M-5-11H5v22H-5z")],
        Kind::Ceramic { .. } => &[("", "M-26 0h22m0-10v20M26 0H4m0-10v20")],
        Kind::Electrolytic { .. } => &[
            ("", "M-26 0h22m0-10v20M26 0H4M-17-7h8m-4-4v8"),
            ("solid", "M3-9h3V9H3z"),
        ],
    }
}

fn advice(kind: Kind) -> &'static str {
    match kind {
        Kind::Button => "If it has four legs, use two that are diagonally opposite.",
        Kind::Buzzer => "The + is marked on its case.",
        Kind::Led => "The triangle points from the long lead to the short one.",
        Kind::BicolourLed => "Turn it round if the self-test shows green before red.",
        Kind::Rheostat { .. } => "Use the middle leg and one outer leg.",
        Kind::Diode => "The bar is the end with the stripe.",
        Kind::Electrolytic { .. } => "The + is the long lead; the stripe marks the other.",
        Kind::Crystal | Kind::Resistor { .. } | Kind::Ceramic { .. } => "Either way round.",
    }
}

fn symbol(canvas: &mut Canvas, kind: Kind, [x, y]: [i32; 2], is_reversed: bool) {
    let mirror = if is_reversed { " scale(-1 1)" } else { "" };
    canvas.element(&format!(r#"<g transform="translate({x} {y}){mirror}">"#));
    for (class, data) in paths(kind) {
        canvas.path(class, data);
    }
    canvas.element("</g>");
}

/// Draws a component around a point, with its label above.
pub(super) fn draw(canvas: &mut Canvas, component: &Component, [x, y]: [i32; 2]) {
    symbol(canvas, component.kind, [x, y], component.is_reversed);
    canvas.text("part middle", [x, y - 24], &component.label());
    if component.only.is_some() {
        canvas.rectangle("optional", [x - 33, y - 35], [66, 50]);
    }
}

/// Explains the symbols that the board uses, in two columns. Gives the height where it ends.
pub(super) fn key(canvas: &mut Canvas, schematic: &Schematic, top: i32) -> i32 {
    const COLUMN: i32 = WIDTH / 2 - MARGIN;
    const ROW: i32 = 46;
    let mut kinds: Vec<_> = schematic.components().map(|part| part.kind).collect();
    kinds.sort();
    kinds.dedup_by_key(|kind| kind.noun());
    let mut y = top;
    for row in kinds.chunks(2) {
        for (&kind, left) in row.iter().zip([MARGIN, MARGIN + COLUMN]) {
            symbol(canvas, kind, [left + REACH, y + 10], false);
            canvas.text("bold", [left + 66, y], kind.noun());
            canvas.text("small", [left + 66, y + 18], advice(kind));
        }
        y += ROW;
    }
    y
}
