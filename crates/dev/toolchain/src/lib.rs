//! Builds firmware for an AVR, and installs the tools that takes. `xtask` and `gridcade-kit` share it.

pub mod avr;
pub mod bootloader;
#[cfg(feature = "images")]
pub mod image;
#[cfg(feature = "images")]
mod link;
pub mod node;
pub mod setup;
pub mod shell;
pub mod site;
pub mod sketch;
pub mod template;
#[cfg(feature = "images")]
pub mod wrapper;
