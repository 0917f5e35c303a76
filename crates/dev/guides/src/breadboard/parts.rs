//! What each part looks like from above.

use gridcade_circuit::schematic::{Kind, Mounting, colour_bands};

use super::{
    Hole, Part,
    picture::{Xy, line, position},
};
use crate::canvas::Canvas;

pub(super) fn draw(canvas: &mut Canvas, part: &Part) {
    let ([first, second], kind) = (part.leads.map(position), part.component.kind);
    let centre = [0, 1].map(|axis| (first[axis] + second[axis]) / 2);
    let [x, y] = centre;
    match kind {
        Kind::Button => {
            canvas.rectangle("metal", [x - 25, y - 25], [50, 50]);
            canvas.dot("ground", centre, 15);
        }
        Kind::Rheostat { .. } => knob(canvas, second, [first, second, position(part.spare[0])]),
        Kind::Buzzer => {
            canvas.dot("ground", centre, 27);

            canvas.text(
                "heading light middle",
                [x, (2 * y + 3 * first[1]) / 5 + 2],
                "+",
            );
        }
        _ => {
            line(canvas, "lead", &[first, second]);
            between_leads(
                canvas,
                kind,
                centre,
                [second[0] - first[0], second[1] - first[1]],
            );
        }
    }
    for &hole in part.leads.iter().chain(&part.spare) {
        canvas.dot("metal", position(hole), 4);
    }
}

/// The value, which goes over everything else.
pub(super) fn label(canvas: &mut Canvas, part: &Part) {
    let ([first, second], kind) = (part.leads.map(position), part.component.kind);
    if let (Kind::Rheostat { .. }, Some(name)) = (kind, part.component.name) {
        let [x, y] = position(part.spare[0]);
        canvas.text("value middle", [x, y + 18], name);
    } else if !matches!(kind, Kind::Button | Kind::Buzzer) {
        let [x, y] = [0, 1].map(|axis| (first[axis] + second[axis]) / 2);
        if part.component.only.is_some() {
            canvas.rectangle("optional", [x - 30, y - 13], [60, 38]);
        }
        canvas.text("value middle", [x, y + 16], &kind.value());
    }
}

/// A body that lies along `direction`, from its anode to its cathode.
fn between_leads(canvas: &mut Canvas, kind: Kind, [x, y]: Xy, direction: Xy) {
    let degrees = f64::from(direction[1])
        .atan2(direction[0].into())
        .to_degrees();
    // A resistor reads from the left, whichever way it was placed.
    let is_turned = matches!(kind, Kind::Resistor { .. }) && direction[0] < 0;
    let degrees = degrees.round() as i32 + 180 * i32::from(is_turned);
    canvas.element(&format!(
        r#"<g transform="translate({x} {y}) rotate({degrees})">"#
    ));
    let band = |canvas: &mut Canvas, x: i32, colour: &str| {
        let colour = colour.replace("brown", "saddlebrown");
        canvas.element(&format!(
            r#"<rect x="{x}" y="-6" width="4" height="12" fill="{colour}"/>"#
        ));
    };
    match kind {
        Kind::Resistor { ohms } => {
            canvas.rectangle("resistor", [-18, -6], [36, 12]);
            for (x, colour) in [-13, -6, 1].into_iter().zip(colour_bands(ohms)) {
                band(canvas, x, colour);
            }
            band(canvas, 10, "goldenrod");
        }
        Kind::Diode => {
            canvas.rectangle("glass", [-14, -6], [28, 12]);
            band(canvas, 6, "black");
        }
        Kind::Electrolytic { .. } => {
            canvas.dot("knob", [0, 0], 11);
            band(canvas, 4, "white");
        }
        _ => canvas.dot("red", [0, 0], 11),
    }
    canvas.element("</g>");
}

fn knob(canvas: &mut Canvas, [x, y]: Xy, legs: [Xy; 3]) {
    canvas.rectangle(
        "knob",
        [x - 13, legs[0][1] - 8],
        [26, legs[2][1] - legs[0][1] + 16],
    );
    canvas.dot("body", [x, y], 11);
}

/// A module whose legs are in the breadboard.
pub(super) fn draw_on_legs(canvas: &mut Canvas, mounting: Mounting, legs: &[Hole]) {
    let legs: Vec<Xy> = legs.iter().copied().map(position).collect();
    if let (Mounting::Knob, &[first, middle, last]) = (mounting, &legs[..]) {
        knob(canvas, middle, [first, middle, last]);
    } else if let [[x, top], .., [_, bottom]] = legs[..] {
        let body = [x + 36, (top + bottom) / 2];
        legs.iter()
            .for_each(|&leg| line(canvas, "lead", &[leg, body]));
        canvas.dot("lens", body, 14);
    }
    legs.iter().for_each(|&leg| canvas.dot("metal", leg, 4));
}
