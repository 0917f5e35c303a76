//! Where a Nano sits. It has pins where an Uno has sockets, and the steps leave it no rows, so it
//! gets a breadboard of its own.

use super::{Item, Layout, Point};

/// As the schematic names them, from the USB socket's end.
#[rustfmt::skip]
const LEFT_PINS: [&str; 15] = [
    "D13", "3V3", "REF", "A0", "A1", "A2", "A3", "A4", "A5", "A6", "A7", "5V", "RST", "GND", "VIN",
];
#[rustfmt::skip]
const RIGHT_PINS: [&str; 15] = [
    "D12", "D11", "D10", "D9", "D8", "D7", "D6", "D5", "D4", "D3", "D2", "GND", "RST", "D0", "D1",
];

impl Layout {
    /// A paragraph of Markdown, with a hole for each pin in the order of the steps.
    pub(crate) fn nano(&self) -> String {
        let holes = self.items().filter_map(|(_, item)| match item {
            Item::Wire([Point::Header(pin), _]) => {
                Some(format!("**{pin}** in `{}`", hole(&pin.name)))
            }
            _ => None,
        });
        format!(
            "\
**A Nano** goes on a second breadboard, with nothing else on it. Put it across the groove with its USB socket at the \
row 1 end, D13 in `d1`, D12 in `h1` and VIN in `d15`, and check these against its printed names. Where a step names a \
pin of the Arduino, the wire goes in the second breadboard: {}. Every hole that a step names is on the first.",
            Vec::from_iter(holes).join(", ")
        )
    }
}

/// The outermost hole of a pin's strip, which is clear of the Nano's edge.
fn hole(pin: &str) -> String {
    let mut sides = [('a', LEFT_PINS), ('j', RIGHT_PINS)].into_iter();
    let found = sides.find_map(|(column, pins)| {
        let index = pins.iter().position(|name| *name == pin)?;
        Some(format!("{column}{}", index + 1))
    });
    found.expect("a Nano has each pin of an Uno")
}
