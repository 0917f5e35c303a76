//! A schematic as a board file, which is what `gridcade diagram` prints.

use gridcade_devices::wiring::{KnobRole, Mcu, Part, Wiring};
use serde_json::{Value, json};

use super::{Component, Kind, Rail, Schematic, Section, Terminal};

type Pins = &'static [(&'static str, &'static str)];

/// A word of a module's name in the schematic, with its type and how its pins' names begin there.
#[rustfmt::skip]
const MODULES: [(&str, &str, Pins); 8] = [
    ("PCF8574", "wokwi-lcd2004", &[]),
    ("16x2", "wokwi-lcd1602", &[]),
    ("SSD1306", "board-ssd1306", &[]),
    ("PCD8544", "wokwi-nokia-5110-screen", &[("LIGHT", "BL"), ("VOUT", "")]),
    ("ILI9341", "wokwi-ili9341", &[("RESET", "RST"), ("DC", "D/C"), ("SDI", "MOSI"), ("SDO", "")]),
    ("joystick", "wokwi-analog-joystick", &[("+5V", "VCC"), ("VRx", "HORZ"), ("VRy", "VERT"), ("SW", "SEL")]),
    ("potentiometer", "wokwi-potentiometer", &[("outer", "VCC"), ("middle", "SIG"), ("other", "GND")]),
    ("RGB", "wokwi-rgb-led", &[("red", "R"), ("green", "G"), ("blue", "B"), ("cathode", "COM")]),
];

/// A part of the board file.
struct Entry {
    kind: &'static str,
    id: String,
    attributes: Value,
    /// A component's two ends, or a module's renamed pins.
    pins: Pins,
}

/// The circuit of the console with this name and wiring, as a Wokwi `diagram.json`.
///
/// Capacitors, the crystal and the supply are left out, since the bench's chip needs none of them.
pub fn board_file(console: &str, wiring: &Wiring) -> String {
    let schematic = Schematic::of(wiring).without_optional();
    let chip = match wiring.mcu {
        Mcu::Atmega328p => entry("wokwi-arduino-uno", "uno", json!({}), &[]),
        Mcu::Atmega16 => entry("gridcade-atmega16", "chip", json!({}), &[]),
    };
    let modules: Vec<_> = schematic
        .sections
        .iter()
        .map(|it| module(wiring, it))
        .collect();
    let mut counts = Vec::new();
    let components: Vec<_> = schematic
        .components()
        .map(|it| component(wiring, it, &mut counts))
        .collect();
    let end = |terminal: &Terminal| {
        let (part, pin) = match *terminal {
            Terminal::Chip(ref pin) => (&chip, chip_pin(&pin.name)?),
            Terminal::Rail(Rail::Ground) => (&chip, "GND.1"),
            Terminal::Rail(Rail::FiveVolts) => (&chip, "5V"),
            Terminal::Rail(Rail::ThreeVolts) => (&chip, "3.3V"),
            Terminal::Lead { component, end } => {
                let part = components[component].as_ref()?;
                (part, [part.pins[0].0, part.pins[0].1][end])
            }
            Terminal::Module { section, pin } => {
                let part = modules[section].as_ref()?;
                let renamed = part.pins.iter().find(|(start, _)| pin.starts_with(start));
                (
                    part,
                    renamed.map_or(pin.split(' ').next()?, |(_, name)| name),
                )
            }
        };
        (!pin.is_empty()).then(|| format!("{}:{pin}", part.id))
    };
    let mut wires = Vec::new();
    for net in schematic.nets() {
        let mut ends: Vec<_> = net.iter().filter_map(end).collect();
        ends.dedup();
        let spokes = ends.iter().skip(1).filter(|end| **end != ends[0]);
        wires.extend(spokes.map(|end| json!([ends[0], end, "green", []]).to_string()));
    }
    let mut parts: Vec<_> = modules.iter().chain(&components).flatten().collect();
    // Buttons get their keys in the order of the file.
    parts.sort_by_key(|part| input_of(wiring, part));
    let parts = [&chip]
        .into_iter()
        .chain(parts)
        .zip(0..)
        .map(|(part, place)| {
            let (top, left) = if place == 0 {
                (0, -360)
            } else {
                (place / 6 * 200, place % 6 * 200)
            };
            let (kind, id, attributes) = (part.kind, &part.id, &part.attributes);
            format!(
                r#"{{"type":"{kind}","id":{},"top":{top},"left":{left},"attrs":{attributes}}}"#,
                json!(id)
            )
        });
    format!(
        "{{\n  \"version\": 1,\n  \"editor\": \"wokwi\",\n  \"gridcade-console\": {},\n  \
         \"parts\": [\n    {}\n  ],\n  \"connections\": [\n    {}\n  ]\n}}\n",
        json!(console),
        parts.collect::<Vec<_>>().join(",\n    "),
        wires.join(",\n    ")
    )
}

fn entry(kind: &'static str, id: &str, attributes: Value, pins: Pins) -> Entry {
    Entry {
        kind,
        id: id.into(),
        attributes,
        pins,
    }
}

fn chip_pin(printed: &str) -> Option<&str> {
    match printed {
        "XTAL1" | "XTAL2" => None,
        "GND" => Some("GND.1"),
        "3V3" => Some("3.3V"),
        _ => Some(printed.strip_prefix('D').unwrap_or(printed)),
    }
}

fn input_of(wiring: &Wiring, part: &Entry) -> Option<u8> {
    let name = if part.kind == "wokwi-analog-joystick" {
        "stick"
    } else {
        &part.id
    };
    wiring.parts.iter().find_map(|part| match part {
        Part::Button(button) if button.name == name => Some(button.input.index()),
        _ => None,
    })
}

fn module(wiring: &Wiring, section: &Section) -> Option<Entry> {
    let &(word, kind, pins) = MODULES
        .iter()
        .find(|(word, ..)| section.module.is_some_and(|it| it.contains(word)))?;
    let knob = wiring.parts.iter().find_map(|part| match *part {
        Part::Knob {
            name,
            role: KnobRole::Analog(_),
        } => Some(name),
        _ => None,
    });
    let (id, attributes) = match word {
        "joystick" => ("joystick", json!({"reversed": "1"})),
        "potentiometer" => (knob?, json!({})),
        "RGB" => (wiring.rgb_led()?.name, json!({"common": "cathode"})),
        "PCF8574" => ("display", json!({"pins": "i2c"})),
        _ => ("display", json!({})),
    };
    Some(entry(kind, id, attributes, pins))
}

/// `numbered` holds the stem of each id that has been given a number so far.
fn component(wiring: &Wiring, part: &Component, numbered: &mut Vec<&str>) -> Option<Entry> {
    let is_indicator = |name| {
        (wiring.parts.iter())
            .any(|part| matches!(*part, Part::BicolourLed { name: own, .. } if own == name))
    };
    let (none, mut name) = (json!({}), part.name);
    let (kind, stem, attributes, pins): (_, _, _, &[_]) = match part.kind {
        Kind::Button => ("wokwi-pushbutton", "btn", none, &[("1.l", "2.l")]),
        Kind::Buzzer => ("wokwi-buzzer", "bz", none, &[("2", "1")]),
        Kind::Led => ("wokwi-led", "led", json!({"color": "red"}), &[("A", "C")]),
        Kind::BicolourLed => {
            name = name.filter(|&name| is_indicator(name));
            ("gridcade-bicolour-led", "cell", none, &[("R", "G")])
        }
        Kind::Rheostat { ohms } => {
            let attributes = json!({"value": "1023", "ohms": ohms.to_string()});
            ("wokwi-potentiometer", "pot", attributes, &[("VCC", "SIG")])
        }
        Kind::Diode => ("gridcade-diode", "d", none, &[("A", "C")]),
        Kind::Resistor { ohms } => (
            "wokwi-resistor",
            "r",
            json!({"value": ohms.to_string()}),
            &[("1", "2")],
        ),
        _ => return None,
    };
    let id = name.map(String::from).unwrap_or_else(|| {
        numbered.push(stem);
        format!(
            "{stem}{}",
            numbered.iter().filter(|other| **other == stem).count()
        )
    });
    Some(entry(kind, &id, attributes, pins))
}
