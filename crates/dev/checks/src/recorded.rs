//! Games that were recorded once, with all that the player saw, heard and stored.
//!
//! Each file is an ordinary recording, in which comments after each `show` say what there was.

use gridcade_circuit::{Bench, Picture};

use crate::images::crc;

/// Begins each of those comments.
pub const MARK: &str = "#= ";

/// Takes notes on one game.
#[derive(Default)]
pub struct Witness {
    eeprom: Vec<u8>,
}

impl Witness {
    /// A line for each of the text, the board, the LEDs and the pixels, and for the tones and the
    /// changes to the EEPROM since the last call.
    pub fn describe(&mut self, bench: &mut Bench) -> Vec<String> {
        let view = bench.show();
        let rows = view.grid.iter().flatten().map(|row| row.join(" "));
        let leds = view
            .leds
            .iter()
            .map(|(name, colour)| format!("{name} {colour:?}"));
        let lines = [
            ("text", view.text.join(" | ")),
            ("grid", Vec::from_iter(rows).join(" | ")),
            (
                "cursor",
                view.cursor
                    .map_or(String::new(), |place| format!("{place:?}")),
            ),
            ("leds", Vec::from_iter(leds).join(", ")),
            (
                "tones",
                Vec::from_iter(view.tones.iter().map(u32::to_string)).join(" "),
            ),
            (
                "pixels",
                bench
                    .screen()
                    .map_or(String::new(), |screen| ninths(&screen.picture)),
            ),
            ("stored", self.changes(bench.eeprom())),
        ];
        let lines = lines.into_iter().filter(|(_, value)| !value.is_empty());
        lines
            .map(|(name, value)| format!("{name} {value}").trim_end().into())
            .collect()
    }

    /// Each run of new bytes, after its address.
    fn changes(&mut self, eeprom: &[u8]) -> String {
        self.eeprom.resize(eeprom.len(), 0xFF);
        let before = std::mem::replace(&mut self.eeprom, eeprom.into());
        let changed =
            Vec::from_iter((0..eeprom.len()).filter(|&address| before[address] != eeprom[address]));
        let runs = changed.chunk_by(|one, next| one + 1 == *next).map(|run| {
            format!(
                "{:03X}:{}",
                run[0],
                String::from_iter(
                    run.iter()
                        .map(|&address| format!("{:02X}", eeprom[address]))
                )
            )
        });
        Vec::from_iter(runs).join(" ")
    }
}

/// A checksum for each ninth of a picture, row by row, so that a change has a place.
fn ninths(picture: &Picture) -> String {
    let mut ninths: [[Vec<u8>; 3]; 3] = Default::default();
    for (row, y) in picture.pixels.chunks(picture.width).zip(0..) {
        for (ninth, pixels) in ninths[3 * y / picture.height]
            .iter_mut()
            .zip(row.chunks(picture.width.div_ceil(3)))
        {
            ninth.extend_from_slice(bytemuck::cast_slice(pixels));
        }
    }
    ninths
        .map(|row| row.map(|bytes| format!("{:04X}", crc(&bytes))).join(" "))
        .join(" | ")
}
