//! Builds firmware for an AVR, and installs the tools that takes. `xtask` and `gridcade-kit` share it.

pub mod avr;
pub mod bootloader;
#[cfg(feature = "images")]
pub mod image;
pub mod node;
pub mod setup;
pub mod shell;
pub mod sketch;
pub mod stable_metadata;
pub mod template;
