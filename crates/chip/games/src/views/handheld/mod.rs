//! The handhelds' screens. One scene serves the colour display and the OLED.
//!
//! A scene is boxes of text, cells and pictures. [`layout`] says where each is on either display,
//! and a [`Skin`](skin::Skin) draws those whose look has changed.

mod art;
mod boards;
mod cells;
mod colour;
#[cfg(not(target_arch = "avr"))]
mod keypad;
mod layout;
mod mono;
mod packing;
mod palette;
#[cfg(not(target_arch = "avr"))]
mod read;
mod screens;
mod skin;
mod slide;
mod words;

pub use colour::InColour;
#[cfg(not(target_arch = "avr"))]
pub use keypad::read_keypad;
pub use mono::OnOled;
