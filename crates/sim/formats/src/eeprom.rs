//! EEPROM images, raw or Intel HEX. Their content tells them apart, whatever the file is called.

use crate::hex::{self, HexError};
use crate::limits::{self, Limit, TooLarge};

/// How an image was stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Byte for byte.
    Raw,
    /// As Intel HEX.
    Hex,
}

/// The contents of a whole EEPROM.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Image {
    /// Every byte. Those that a HEX file leaves out are 0xFF, as on an erased chip.
    pub bytes: Vec<u8>,
    /// How the file stored them.
    pub kind: Kind,
}

/// Why a file is not an image of this EEPROM.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EepromError {
    /// The file is over the size limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The file is larger than any image.
    #[error(transparent)]
    OverLimit(#[from] Limit),
    /// The file is Intel HEX, but damaged or too big.
    #[error(transparent)]
    Hex(#[from] HexError),
    /// The file is not Intel HEX, and has the wrong size for a raw image.
    #[error("the image has {found} bytes, but this console's EEPROM has {expected}")]
    WrongSize {
        /// The size of the file.
        found: usize,
        /// The size of the EEPROM.
        expected: usize,
    },
}

/// Reads the image of an EEPROM of `size` bytes.
pub fn decode(bytes: &[u8], size: usize) -> Result<Image, EepromError> {
    limits::EEPROM_FILE.check(bytes)?;
    if hex::looks_like_hex(bytes) {
        return Ok(Image {
            bytes: hex::flatten(&hex::read(bytes, size)?, size),
            kind: Kind::Hex,
        });
    }
    if bytes.len() != size {
        return Err(EepromError::WrongSize {
            found: bytes.len(),
            expected: size,
        });
    }
    Ok(Image {
        bytes: bytes.to_vec(),
        kind: Kind::Raw,
    })
}
