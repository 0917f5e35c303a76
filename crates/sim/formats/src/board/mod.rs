//! Board files: Wokwi's `diagram.json`, read into parts and nets.
//!
//! Wires and breadboards are followed here, so that each pin comes out with the net that it is on.

mod attributes;
mod json;
mod kinds;
mod nets;

pub use json::decode;
pub use kinds::{Carrier, Kind};

/// The number of a set of pins that wires join.
pub type Net = usize;

/// A circuit around one chip.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Board {
    /// In the order of the file.
    pub parts: Vec<Part>,
    /// What the chip comes on, and its place in `parts`.
    pub chip: (Carrier, usize),
    /// How many nets there are.
    pub nets: usize,
    /// The nets of ground, 5 V and 3.3 V. Two are the same if a wire shorts them.
    pub rails: [Net; 3],
    /// The ids of deleted parts that Wokwi's editor has left wires to. They are safe to print.
    pub deleted_parts: Vec<String>,
    /// The console that `gridcade diagram` wrote it for.
    pub console: Option<String>,
}

/// One part of a board.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// Its name in scripts and messages. It is safe to print.
    pub id: String,
    /// What it is.
    pub kind: Kind,
    /// Each pin by its first name, with its net. Of an unknown part, only those that are wired.
    pub pins: Vec<(String, Net)>,
    /// The first few that the bench does not follow, with their values. They are safe to print.
    pub ignored_attributes: Vec<String>,
}

impl Part {
    /// The net of the pin with this name, or with this as one of its other names.
    pub fn net(&self, pin: &str) -> Option<Net> {
        let pin = self.kind.first_name(pin)?;
        let (_, net) = self.pins.iter().find(|(name, _)| *name == pin)?;
        Some(*net)
    }
}
