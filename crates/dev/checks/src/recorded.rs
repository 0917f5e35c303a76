//! Games that were recorded once, with a digest of all that the player saw and heard.
//!
//! Each file is an ordinary recording, in which `show` is followed by a comment with the digest.

use gridcade_circuit::Bench;

use crate::images::crc;

/// Begins the line that holds a digest.
pub const MARK: &str = "show # ";

/// The text, board and LEDs, the tones since the last call, the pixels and the EEPROM, in short.
pub fn digest(bench: &mut Bench) -> String {
    let view = bench.show();
    let pixels = bench.screen().map(|screen| screen.picture.pixels);
    let pixels: Vec<u8> = pixels
        .iter()
        .flatten()
        .flat_map(|pixel| pixel.to_le_bytes())
        .collect();
    let seen = format!("{:?}", (view.text, view.grid, view.cursor, view.leds));
    let heard = format!("{:?}", view.tones);
    let [seen, heard, pixels, eeprom] =
        [seen.as_bytes(), heard.as_bytes(), &pixels, bench.eeprom()].map(crc);
    format!("seen {seen:04X}, heard {heard:04X}, pixels {pixels:04X}, stored {eeprom:04X}")
}
