//! EEPROM images with chosen contents, for [`Options::eeprom`](gridcade_circuit::Options).
//!
//! Records are built from their description in `docs/eeprom.md`, and not by the consoles' own code.

use gridcade_circuit::Console;
use gridcade_games::sudoku::pack;

use crate::players::{sudoku, twenty48::Tiles};

/// A console's EEPROM, blank but for these records. Each is named as in the console's profile, and
/// stands in the first slot of its ring.
pub fn with_records(console: &str, records: &[(&str, &[u8])]) -> Vec<u8> {
    let console: Console = console.parse().expect("no such console");
    let mut image = vec![0xFF; console.eeprom_bytes()];
    for &(name, payload) in records {
        let record = console.records.iter().find(|record| record.name == name);
        let record = record.expect("the console has no such record");
        assert_eq!(payload.len(), record.length, "the length of {name:?}");
        let bytes = slot(record.layout.tag, record.layout.version, payload, 1);
        image[record.layout.start.into()..][..bytes.len()].copy_from_slice(&bytes);
    }
    image
}

/// The bytes of one slot.
pub fn slot(tag: u8, version: u8, payload: &[u8], sequence: u8) -> Vec<u8> {
    let body = [&[tag, version, payload.len() as u8], payload].concat();
    let sum = crc(&[&[sequence], &body[..]].concat());
    [&body[..], &sum.to_le_bytes(), &[sequence]].concat()
}

/// CRC-16/MCRF4XX. It goes by a table, since it also sums whole pictures.
pub fn crc(bytes: &[u8]) -> u16 {
    static STEPS: std::sync::LazyLock<[u16; 256]> = std::sync::LazyLock::new(|| {
        std::array::from_fn(|byte| {
            (0..8).fold(byte as u16, |sum, _| (sum >> 1) ^ ((sum & 1) * 0x8408))
        })
    });
    let steps = &*STEPS;
    bytes.iter().fold(0xFFFF, |sum, &byte| {
        sum >> 8 ^ steps[usize::from(sum as u8 ^ byte)]
    })
}

/// The payload of 2048's `paused game`. Time next costs points after `clock_ms`.
pub fn paused_game(tiles: Tiles, score: u32, clock_ms: u16) -> Vec<u8> {
    let numbers = tiles.into_iter().flatten();
    let exponents = numbers.map(|number| number.max(1).ilog2() as u8);
    exponents
        .chain(score.to_le_bytes())
        .chain(clock_ms.to_le_bytes())
        .collect()
}

/// The payload of 2048's `top five`, from names and scores, best first.
pub fn top_five(entries: &[(&str, u32)]) -> Vec<u8> {
    let entry = |&(name, score): &(&str, u32)| [name.as_bytes(), &score.to_le_bytes()].concat();
    let mut table: Vec<u8> = entries.iter().flat_map(entry).collect();
    table.resize(35, 0);
    table
}

/// The EEPROM of a 2048 that offers to resume this game, with a full 3 s on its clock.
pub fn with_paused_game(tiles: Tiles, score: u32) -> Vec<u8> {
    with_records("2048", &[("paused game", &paused_game(tiles, score, 3000))])
}

/// The EEPROM of a `sudoku-nokia` with a pack of puzzles, each sixteen characters.
pub fn with_pack(puzzles: &[&str]) -> Vec<u8> {
    let grids: Vec<_> = puzzles.iter().map(|text| sudoku::parse(text)).collect();
    let bytes = pack::encode(&grids).expect("the pack is empty or too big");
    let mut image = with_records("sudoku-nokia", &[]);
    image[pack::START.into()..][..bytes.len()].copy_from_slice(&bytes);
    image
}
