//! The boards, and what their bootloaders differ in.

use std::str::FromStr;

/// An ATmega328P board, which decides the speed of its bootloader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Board {
    /// An Uno, with Optiboot.
    Uno,
    /// A Nano with Optiboot.
    Nano,
    /// A Nano with the bootloader from before 2018, as most clones have.
    NanoOld,
}

impl Board {
    /// The speed that its bootloader listens at.
    pub const fn baud(self) -> u32 {
        match self {
            Self::Uno | Self::Nano => 115_200,
            Self::NanoOld => 57_600,
        }
    }

    /// The flash below its boot section. A Nano's fuses reserve 2 KiB for either bootloader.
    pub const fn program_bytes(self) -> usize {
        match self {
            Self::Uno => 32_256,
            Self::Nano | Self::NanoOld => 30_720,
        }
    }
}

impl FromStr for Board {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "uno" => Ok(Self::Uno),
            "nano" => Ok(Self::Nano),
            "nano-old" => Ok(Self::NanoOld),
            _ => Err("the boards are uno, nano and nano-old"),
        }
    }
}
