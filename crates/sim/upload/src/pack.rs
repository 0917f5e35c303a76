//! The puzzles for `--pack`.

use gridcade_devices::wiring::Mcu;
use gridcade_formats::{
    eeprom::{self, EepromError, Kind},
    hex,
    pack::{read_puzzles, why_unreadable},
    puzzles,
};
use gridcade_games::sudoku::pack;

use crate::Failure;

type Grids = Vec<[u8; 16]>;

/// The puzzles of a text file or an EEPROM image, as Intel HEX that leaves the settings out.
pub fn pack_as_hex(file: &[u8]) -> Result<String, Failure> {
    let grids = read(file).map_err(Failure::Pack)?;
    let bytes = pack::encode(&grids).expect("no more are read than fit");
    let address = pack::START.into();
    Ok(hex::write(&[hex::Segment { address, bytes }]))
}

fn read(file: &[u8]) -> Result<Grids, String> {
    let image = match eeprom::decode(file, Mcu::Atmega16.eeprom_bytes()) {
        Ok(image) => image,
        Err(EepromError::WrongSize { .. } | EepromError::OverLimit(_)) => return read_text(file),
        Err(error) => return Err(error.to_string()),
    };
    if let Some(grids) = pack::decode(&image.bytes) {
        return Ok(grids);
    }
    // A text may happen to be just as long as a raw image.
    if image.kind == Kind::Raw && (!file.contains(&hex::ERASED) || puzzles::read(file).is_ok()) {
        return read_text(file);
    }
    Err(why_unreadable(pack::version(&image.bytes), pack::VERSION))
}

fn read_text(file: &[u8]) -> Result<Grids, String> {
    read_puzzles(file, pack::CAPACITY.into()).map_err(|error| error.to_string())
}
