//! Telling from bare machine code which chip it is for.
//!
//! A HEX file does not say, but most start-up code shows two facts: the length of the table of
//! interrupt vectors, and the end of RAM, where the stack starts. Either alone is shared with other
//! AVRs: the ATmega168 has the ATmega328P's vectors, and the ATmega8 has the ATmega16's RAM.
//! A program in assembler may show neither, so a chip is only ruled out by what is there.

use std::fmt;

use super::{FirmwareError, machine_code::Program};

/// Where the RAM of AVRs with less than the ATmega328P ends. A stack elsewhere is a free choice.
const SMALLER_RAM_ENDS: [u16; 8] = [
    0x009F, 0x00DF, 0x015F, 0x025F, 0x02FF, 0x045F, 0x04FF, 0x085F,
];

/// The ATmega8 has this many vectors, of one word each.
const ATMEGA8_VECTORS: usize = 19;

/// A chip that some console is built on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Chip {
    /// The Arduino Uno's.
    Atmega328p,
    /// The 40-pin chip with four full ports.
    Atmega16,
}

impl Chip {
    /// The size of its flash.
    pub const fn flash_bytes(self) -> usize {
        match self {
            Self::Atmega328p => 32 * 1024,
            Self::Atmega16 => 16 * 1024,
        }
    }

    fn vectors(self) -> usize {
        match self {
            Self::Atmega328p => 26,
            Self::Atmega16 => 21,
        }
    }

    fn ram_end(self) -> u16 {
        match self {
            Self::Atmega328p => 0x08FF,
            Self::Atmega16 => 0x045F,
        }
    }

    /// `None` if the program could be for either.
    pub(super) fn of_program(flash: &[u8]) -> Result<Option<Self>, FirmwareError> {
        let program = Program::new(flash)?;
        let (stack, vectors) = (program.initial_stack(), program.vectors());
        let mut chips = vec![Self::Atmega328p, Self::Atmega16];
        chips.retain(|chip| stack.is_none_or(|top| chip.allows_stack(top)));
        let evidence = match stack {
            Some(top) if chips.is_empty() => format!("its stack starts at {top:#06X}"),
            _ if program.one_word_vectors() == ATMEGA8_VECTORS => {
                "it has the ATmega8's interrupt vectors".into()
            }
            _ => {
                chips.retain(|chip| chip.allows_vectors(&vectors));
                match chips[..] {
                    [] => "it has too many interrupt vectors".into(),
                    [chip] => return Ok(Some(chip)),
                    _ => return Ok(None),
                }
            }
        };
        Err(FirmwareError::OtherChip(format!(
            "another AVR ({evidence})"
        )))
    }

    fn allows_stack(self, top: u16) -> bool {
        top == self.ram_end() || (top < self.ram_end() && !SMALLER_RAM_ENDS.contains(&top))
    }

    /// Constants follow the table and may look like one more jump. A real further vector gives
    /// itself away by sharing the handler for unused interrupts.
    fn allows_vectors(self, targets: &[usize]) -> bool {
        targets
            .split_at_checked(self.vectors())
            .is_none_or(|(own, further)| !further.iter().any(|target| own.contains(target)))
    }
}

impl fmt::Display for Chip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Atmega328p => "ATmega328P",
            Self::Atmega16 => "ATmega16",
        })
    }
}
