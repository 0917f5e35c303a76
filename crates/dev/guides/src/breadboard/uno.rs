//! The Uno from above, with its USB socket at the top, and the way of each wire that leaves it.

use gridcade_circuit::schematic::ChipPin;

use super::picture::{PITCH, Xy};
use crate::canvas::Canvas;

const LEFT: i32 = 100;
const RIGHT: i32 = 310;
const TOP: i32 = 190;
const FIRST_PIN: i32 = 300;
const BOTTOM: i32 = 690;
/// From one wire to the next, where they run side by side.
const LANE: i32 = 10;

/// As the schematic names them, from the top. An empty name is a gap.
#[rustfmt::skip]
const LEFT_PINS: [&str; 19] = [
    "", "", "", "", " ", "IOREF", "RESET", "3V3", "5V", "GND", "GND", "Vin", "",
    "A0", "A1", "A2", "A3", "A4", "A5",
];
#[rustfmt::skip]
const RIGHT_PINS: [&str; 19] = [
    "SCL", "SDA", "AREF", "GND", "D13", "D12", "D11", "D10", "D9", "D8", "",
    "D7", "D6", "D5", "D4", "D3", "D2", "D1", "D0",
];

/// The lowest point of it and of the wires that go round it.
pub(super) const LOWEST: i32 = BOTTOM + 14 * LANE;

fn sockets() -> impl Iterator<Item = (&'static str, Xy)> {
    let header = |x, names: [_; 19]| {
        (0..)
            .zip(names)
            .map(move |(row, name)| (name, [x, FIRST_PIN + row * PITCH]))
    };
    let all = header(LEFT + 16, LEFT_PINS).chain(header(RIGHT - 16, RIGHT_PINS));
    all.filter(|(name, _)| !name.is_empty())
}

pub(super) fn draw(canvas: &mut Canvas) {
    let middle = (LEFT + RIGHT) / 2;
    canvas.rectangle("uno", [LEFT, TOP], [RIGHT - LEFT, BOTTOM - TOP]);
    canvas.rectangle("metal", [RIGHT - 100, TOP - 24], [66, 96]);
    canvas.text("middle", [RIGHT - 67, TOP + 24], "USB");
    canvas.rectangle("ground", [LEFT + 16, TOP - 10], [52, 90]);
    canvas.text("title light middle", [middle, 580], "UNO");
    for (name, [x, y]) in sockets() {
        canvas.element(&format!(r#"<path class="socket" d="M{x} {y}h.1"/>"#));
        canvas.dot("pin", [x, y], 4);
        // As it is printed there.
        let label = name
            .strip_prefix('D')
            .unwrap_or(name)
            .replace("3V3", "3.3V");
        if x < middle {
            canvas.text("light", [x + 16, y], &label);
        } else {
            canvas.text("light end", [x - 16, y], &label);
        }
    }
}

fn socket(pin: &ChipPin) -> Xy {
    let found = sockets().find(|(name, _)| *name == pin.name);
    found.expect("an Uno has a socket for each pin").1
}

/// The corners of a supply wire, which goes over the top to the hole at `to`.
pub(super) fn over_the_top(pin: &ChipPin, to: Xy) -> Vec<Xy> {
    let [x, y] = socket(pin);
    let lane = (y - socket(&ChipPin::printed("3V3"))[1]) / PITCH * LANE;
    let (beside, above) = (LEFT - 14 - lane, TOP - 74 - lane);
    vec![[x, y], [beside, y], [beside, above], [to[0], above], to]
}

/// The corners of a signal wire, as far as the height `to` beside the breadboard. It has the `nth`
/// lane between the two boards.
pub(super) fn to_the_right(pin: &ChipPin, nth: i32, to: i32) -> Vec<Xy> {
    let ([x, y], lane) = (socket(pin), RIGHT + 16 + nth * LANE);
    let mut corners = vec![[x, y], [lane, y]];
    if x < (LEFT + RIGHT) / 2 {
        let ring = (socket(&ChipPin::printed("A5"))[1] - y) / PITCH * LANE;
        let (beside, below) = (LEFT - 14 - ring, BOTTOM + LANE + 2 * ring);
        corners.splice(1.., [[beside, y], [beside, below], [lane, below]]);
    }
    corners.push([lane, to]);
    corners
}
