//! From the text of a board file to a board, or to the place where it is wrong.

use std::{collections::BTreeSet, fmt::Display};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Board, Kind, Part, attributes::Attributes, nets::Nets};
use crate::{
    PlacedError,
    limits::{BOARD_DISPLAYS, BOARD_FILE, BOARD_PARTS, BOARD_WIRES},
    place::read_text,
    text::{escape, quote},
};

const LONGEST_ID: usize = 64;

/// Each entry stays a slice of the text until it is read, which is how its place is known.
#[derive(Deserialize)]
#[serde(expecting = "a board file, with \"parts\" and \"connections\"")]
struct File<'a> {
    #[serde(borrow)]
    parts: Vec<&'a RawValue>,
    #[serde(borrow, default)]
    connections: Vec<&'a RawValue>,
    editor: Option<serde_json::Value>,
    #[serde(rename = "gridcade-console")]
    console: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "a part, with a \"type\" and an \"id\"")]
struct Entry {
    r#type: String,
    id: String,
    #[serde(default)]
    attrs: Attributes,
}

/// Reads a board file.
pub fn decode(bytes: &[u8]) -> Result<Board, PlacedError> {
    let text = Text(&read_text(bytes, BOARD_FILE)?);
    let file: File = serde_json::from_str(text.0)
        .map_err(|error| PlacedError::at(error.line(), error.column(), cause_of(&error)))?;
    let (mut parts, mut chip) = (Vec::new(), None);
    for &entry in &file.parts {
        let part = part(text.read(entry)?, &parts).map_err(|cause| text.refuse(entry, cause))?;
        if let Kind::Chip(carrier) = part.kind
            && chip.replace((carrier, parts.len())).is_some()
        {
            return Err(text.refuse(entry, "this is a second chip, and the bench runs one"));
        }
        parts.push(part);
    }
    let chip = chip.ok_or(PlacedError::new(
        "\"parts\" has no chip; add a wokwi-arduino-uno, a wokwi-arduino-nano or a \
         gridcade-atmega16",
    ))?;
    if let Some(excess) = file.connections.get(BOARD_WIRES) {
        let cause = format_args!("more than the limit of {BOARD_WIRES} connections");
        return Err(text.refuse(excess, cause));
    }
    let (mut nets, mut deleted_parts) = (Nets::new(&parts), BTreeSet::new());
    for &connection in &file.connections {
        let ends: Vec<&RawValue> = text.read(connection)?;
        let [one, other, ..] = ends[..] else {
            let cause = "a connection starts with two ends, such as \"uno:13\" and \"led1:A\"";
            return Err(text.refuse(connection, cause));
        };
        // The editor routes each wire, and may leave one behind when its part is deleted.
        let is_drawn =
            file.editor.is_some() && ends.get(3).is_some_and(|it| it.get().contains('"'));
        let mut node = |end| {
            let name: String = text.read(end)?;
            let id = name.split(':').next().unwrap_or_default();
            if is_drawn && !id.starts_with('$') && !parts.iter().any(|part| part.id == id) {
                deleted_parts.insert(quote(id));
                return Ok(None);
            }
            let pin = pin(&name, &parts);
            let pin = pin.map_err(|cause| text.refuse(end, cause))?;
            Ok(pin.map(|(part, pin)| nets.node(part, pin)))
        };
        if let (Some(one), Some(other)) = (node(one)?, node(other)?) {
            nets.join(one, other);
        }
    }
    Ok(Board {
        deleted_parts: deleted_parts.into_iter().collect(),
        console: file.console,
        ..nets.into_board(parts, chip)
    })
}

struct Text<'a>(&'a str);

impl<'a> Text<'a> {
    fn read<T: Deserialize<'a>>(&self, value: &'a RawValue) -> Result<T, PlacedError> {
        serde_json::from_str(value.get()).map_err(|error| self.refuse(value, cause_of(&error)))
    }

    fn refuse(&self, value: &RawValue, cause: impl Display) -> PlacedError {
        let offset = value.get().as_ptr().addr() - self.0.as_ptr().addr();
        PlacedError::after(&self.0[..offset], cause)
    }
}

fn cause_of(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    let message = error.to_string();
    let cause = message.strip_suffix(&place).unwrap_or(&message);
    if error.is_data() {
        cause.into()
    } else {
        format!("broken JSON: {cause}")
    }
}

fn part(
    Entry {
        r#type,
        id,
        mut attrs,
    }: Entry,
    earlier: &[Part],
) -> Result<Part, String> {
    if earlier.len() == BOARD_PARTS {
        return Err(format!("more than the limit of {BOARD_PARTS} parts"));
    }
    if id.is_empty() || id.len() > LONGEST_ID || escape(&id) != id {
        let id = quote(&id);
        return Err(format!(
            "an id is 1 to {LONGEST_ID} plain letters, not {id}"
        ));
    }
    if earlier.iter().any(|part| part.id == id) {
        return Err(format!("a second part has the id {}", quote(&id)));
    }
    let kind = Kind::of(&r#type, &mut attrs).map_err(|cause| format!("{id}: {cause}"))?;
    let displays = earlier.iter().filter(|part| part.kind.is_display());
    if kind.is_display() && displays.count() == BOARD_DISPLAYS {
        return Err(format!("more than the limit of {BOARD_DISPLAYS} displays"));
    }
    Ok(Part {
        id,
        ignored_attributes: attrs.ignored(&kind),
        kind,
        pins: Vec::new(),
    })
}

/// The part and the pin at one end of a wire, unless that is Wokwi's own `$serialMonitor`.
fn pin(end: &str, parts: &[Part]) -> Result<Option<(usize, String)>, String> {
    if end.starts_with('$') {
        return Ok(None);
    }
    let (id, pin) = end
        .split_once(':')
        .ok_or_else(|| format!("{} should have the form \"PART:PIN\"", quote(end)))?;
    let place = (parts.iter().position(|part| part.id == id))
        .ok_or_else(|| format!("{}: no part has the id {}", quote(end), quote(id)))?;
    let kind = &parts[place].kind;
    let name = kind.first_name(pin).ok_or_else(|| {
        let choices = match kind {
            Kind::Breadboard { .. } => "named as in 12t.a, 12b.f and tp.1".into(),
            Kind::Text => "none".into(),
            _ => kind.pins().collect::<Vec<_>>().join(" "),
        };
        format!(
            "{} does not exist; the pins of {id} are {choices}",
            quote(end)
        )
    })?;
    Ok(Some((place, name)))
}
