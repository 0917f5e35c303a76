//! Why a transfer failed, and what to do about it.

use crate::Board;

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
    /// The port went away, or the bootloader stopped making sense.
    #[error(
        "the board stopped answering; check the cable, close any serial monitor, and try again (the bootloader and your saves are unharmed)"
    )]
    BrokenOff,
    /// The flash holds something else than was sent.
    #[error(
        "the byte at {address:#06X} reads back as {found:#04X}, not {wanted:#04X}; try again, and if it repeats use another cable or USB port"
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
