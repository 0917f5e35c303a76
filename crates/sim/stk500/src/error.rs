//! Why a transfer failed, and what to do about it.

use crate::Board;

/// Where the bootloader of some Nano clones stops taking the program.
const CLONE_LIMIT: usize = 0x7000;
/// What to do about an upload that fails from there on.
pub const CLONE_ADVICE: &str = "some Nano clones fail past 28,672 bytes (0x7000), so if it repeats, \
    upload with a programmer (--programmer usbasp), choose a smaller console, or use another board";

/// Each message is one line: the cause, and then the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The program would run into the bootloader.
    #[error(
        "the program takes {bytes} bytes, and only {limit} are free beside the bootloader; {}",
        size_advice(*bytes)
    )]
    TooLarge {
        /// The program's size.
        bytes: usize,
        /// The board's room.
        limit: usize,
    },
    /// The bootloader of this board, or of either kind, did not answer.
    #[error("the bootloader does not answer; {}", sync_advice(*.0))]
    NotInSync(Option<Board>),
    /// The bootloader gave this signature.
    #[error(
        "the board's chip is {}, so nothing was written; use an Uno or Nano with an ATmega328P",
        chip_name(*.0)
    )]
    WrongChip([u8; 3]),
    /// The bootloader is that of a chip which only claims to be an ATmega328P.
    #[error(
        "the board's bootloader is version 5, as on a clone with an LGT8F328P, so nothing was written: that chip is no ATmega328P, and an upload can erase its bootloader; use an Uno or Nano with an ATmega328P"
    )]
    Lgt8f,
    /// The port went away, or the bootloader stopped making sense, at the page with this address.
    #[error(
        "the board stopped answering; {}",
        advice_at(*.0, "check the cable, close any serial monitor, and try again (the bootloader and your saves are unharmed)")
    )]
    BrokenOff(usize),
    /// The flash holds something else than was sent.
    #[error(
        "the byte at {address:#06X} reads back as {found:#04X}, not {wanted:#04X}; {}",
        advice_at(*address, "try again, and if it repeats use another cable or USB port")
    )]
    Mismatch {
        /// The first byte that differs.
        address: usize,
        /// What was sent.
        wanted: u8,
        /// What came back.
        found: u8,
    },
}

fn advice_at(address: usize, usual: &str) -> &str {
    if address < CLONE_LIMIT {
        usual
    } else {
        CLONE_ADVICE
    }
}

fn size_advice(bytes: usize) -> &'static str {
    if bytes <= Board::Uno.program_bytes() {
        "an Uno has room, so for one add --board uno"
    } else {
        "make it smaller, or if the file includes a bootloader, use the one without"
    }
}

fn sync_advice(board: Option<Board>) -> &'static str {
    match board {
        Some(Board::Nano) => "many Nanos have the old one, so try --board nano-old",
        Some(Board::NanoOld) => "this Nano may have the new one, so try --board nano",
        Some(Board::Uno) => "check the port and free D0 and D1, or for a Nano try --board nano-old",
        None => {
            "neither the new nor the old one did, so check that this port is an Uno or Nano, free D0 and D1, or press its reset button as you start"
        }
    }
}

fn chip_name(signature: [u8; 3]) -> String {
    match signature {
        [0x1E, 0x93, 0x07] => "an ATmega8".into(),
        [0x1E, 0x94, 0x06 | 0x0B] => "an ATmega168".into(),
        [0x1E, 0x97, 0x03] => "an ATmega1280".into(),
        [maker, size, part] => format!("an unknown one ({maker:02X} {size:02X} {part:02X})"),
    }
}
