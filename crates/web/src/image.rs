//! Making a console's EEPROM from what the browser has kept, or from a file that the player picked.

use std::iter;

use gridcade_circuit::Console;
use gridcade_devices::store::{OVERHEAD, is_later, sequence_if_whole};
use gridcade_formats::{
    eeprom::{self, EepromError, Image, Kind},
    hex::ERASED,
    pack::{read_puzzles, why_unreadable},
};
use gridcade_games::sudoku::pack;
use gridcade_runtime::{Record, Settings};
use serde::{Deserialize, Serialize};

const SETTINGS: std::ops::Range<usize> = 0..pack::START as usize;

/// A file, both as it is and as the browser reads it as text.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Picked {
    bytes: Vec<u8>,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Imported {
    eeprom: Vec<u8>,
    /// How many puzzles its pack has.
    puzzles: Option<usize>,
    /// What could not be read of it.
    damage: Vec<String>,
}

/// Checks that running the console on these bytes would not destroy a later release's saves.
pub(crate) fn restore(console: Console, kept: &[u8]) -> Result<Vec<u8>, String> {
    let image = eeprom::decode(kept, console.eeprom_bytes()).map_err(|error| error.to_string())?;
    match console.saves().newer_record(&image.bytes) {
        Some((record, version)) => Err(format!(
            "a later release of Gridcade wrote its {record} (version {version})"
        )),
        None => Ok(image.bytes),
    }
}

/// What the EEPROM becomes when `file`, an image or puzzles, is loaded over `current`.
///
/// An image replaces the player's saves, so having the right size is not enough.
pub(crate) fn import(console: Console, file: &Picked, current: &[u8]) -> Result<Imported, String> {
    let Image { mut bytes, kind } = read(console, file)?;
    let puzzles = pack::decode(&bytes).filter(|_| console.reads_packs());
    if puzzles.is_some() && kind == Kind::Hex && is_erased(&bytes[SETTINGS]) {
        bytes[SETTINGS].copy_from_slice(&current[SETTINGS]);
    }
    let eeprom = restore(console, &bytes)?;
    let mut damage: Vec<_> = (records_in(console, &eeprom).iter())
        .filter_map(|record| damage(record, &eeprom))
        .collect();
    if console.reads_packs() && puzzles.is_none() && !is_erased(&eeprom[SETTINGS.end..]) {
        damage.extend(
            pack::version(&eeprom).map(|claimed| why_unreadable(Some(claimed), pack::VERSION)),
        );
    }
    if puzzles.is_some() || console.saves().reads_save(&eeprom) || is_erased(&eeprom) {
        return Ok(Imported {
            eeprom,
            puzzles: puzzles.map(|puzzles| puzzles.len()),
            damage,
        });
    }
    let title = console.title;
    Err(match console.saves().foreign_save(&eeprom) {
        Some(owner) if damage.is_empty() || console.takes_over().is_empty() => {
            format!("it holds the saves of {}, not of {title}", owner.title)
        }
        None if damage.is_empty() => format!("it holds nothing that {title} can read"),
        _ => damage.join(", and "),
    })
}

/// Every console's settings lie at the same addresses.
pub(crate) fn without_settings(mut eeprom: Vec<u8>) -> Vec<u8> {
    eeprom[Record::of::<Settings>("", Settings::layout(0)).addresses()].fill(ERASED);
    eeprom
}

/// Puzzles become what their pack would be as Intel HEX.
fn read(console: Console, file: &Picked) -> Result<Image, String> {
    let (size, text) = (console.eeprom_bytes(), file.text.as_bytes());
    match eeprom::decode(text, size) {
        Ok(image) if image.kind == Kind::Hex => return Ok(image),
        Err(error @ EepromError::Hex(_)) => return Err(error.to_string()),
        _ => {}
    }
    // Every image has a stretch that was never written, and no text has.
    let is_typed = !file.bytes.windows(4).any(is_erased);
    match read_puzzles(text, pack::CAPACITY.into()) {
        Ok(puzzles) if console.reads_packs() => {
            let mut bytes = vec![ERASED; SETTINGS.end];
            bytes.extend(pack::encode(&puzzles).expect("no more are read than fit"));
            bytes.resize(size, ERASED);
            Ok(Image {
                bytes,
                kind: Kind::Hex,
            })
        }
        Ok(_) => Err(format!(
            "it holds puzzles, which {} does not read",
            console.title
        )),
        Err(error) if console.reads_packs() && is_typed => Err(error.to_string()),
        Err(_) => eeprom::decode(&file.bytes, size).map_err(|error| error.to_string()),
    }
}

fn is_erased(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == ERASED)
}

/// The console's own records, or else the one that it would take over. They share addresses, so
/// each would pass for damage to the others.
fn records_in(console: Console, eeprom: &[u8]) -> Vec<Record> {
    let is_there = |record: &Record| slots(record, eeprom).any(|it| sequence(record, it).is_some());
    let mut choices = iter::once(console.records).chain(console.takes_over().chunks(1));
    match choices.find(|records| records.iter().any(is_there)) {
        Some(records) => records.to_vec(),
        None => [console.records, console.takes_over()].concat(),
    }
}

fn slots<'a>(record: &Record, eeprom: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    let ring = eeprom[record.layout.start.into()..].chunks_exact(record.length + OVERHEAD);
    ring.take(record.layout.slots.into())
}

/// `None` unless the slot is the record's, and whole.
fn sequence(record: &Record, slot: &[u8]) -> Option<u8> {
    sequence_if_whole(|offset| slot[usize::from(offset)], record.length as u8)
        .filter(|_| slot[0] == record.layout.tag)
}

/// Says so if the record's latest save is there but cannot be read.
fn damage(record: &Record, eeprom: &[u8]) -> Option<String> {
    let (Record { name, layout, .. }, length) = (record, record.length as u8);
    let slots: Vec<_> = slots(record, eeprom).collect();
    let is_damaged = |slot: &[u8]| {
        // Any one byte of the header may be the damaged one.
        let header = iter::zip(slot, [layout.tag, layout.version, length]);
        header.filter(|&(&found, wanted)| found == wanted).count() >= 2
            && sequence_if_whole(|offset| slot[usize::from(offset)], length).is_none()
    };
    let whole = (slots.iter().enumerate())
        .filter_map(|(place, slot)| Some((place, sequence(record, slot)?)));
    match whole.reduce(|newest, next| {
        if is_later(next.1, newest.1) {
            next
        } else {
            newest
        }
    }) {
        None => {
            (slots.into_iter().any(is_damaged)).then(|| format!("its {name} could not be read"))
        }
        Some((newest, _)) => is_damaged(slots[(newest + 1) % slots.len()]).then(|| {
            format!("one copy of its {name} is damaged, so the latest save may be missing")
        }),
    }
}
