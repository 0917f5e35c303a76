//! What every console stands on.
//!
//! A console is a [`Manifest`] that names three things:
//!
//! - a board, which is a wiring table;
//! - a [`Game`], which takes an [`Event`] and a [`Context`] and changes its state;
//! - a [`View`], which draws that state on a [`Display`](display::Display).
//!
//! [`Shell`] makes a [`Program`] of it, with settings and a self-test. The firmware and the bench's
//! native engine each keep that in a [`Runner`], and call [`Runner::step`] after every interrupt.

#![no_std]

#[cfg(not(target_arch = "avr"))]
extern crate alloc;

mod canvas;
mod context;
pub mod display;
mod game;
#[cfg(not(target_arch = "avr"))]
pub mod host;
mod manifest;
mod routines;
mod runner;
mod self_test;
mod settings;
mod shell;
mod system;
pub mod usage;
mod view;

pub use canvas::{Canvas, GridLayout, MenuLayout};
pub use context::Context;
pub use game::{Control, Event, Game, Record, cycle};
pub use gridcade_devices::{
    chip::Eeprom,
    leds::Colour,
    store::{Buffered, Layout, Ring, Saved, checksum},
    table, tune,
    tune::Tune,
};
pub use gridcade_rules::{Direction, Rng};
pub use manifest::{About, Manifest};
pub use routines::{Routines, Section};
pub use runner::{Program, Runner};
pub use settings::{Settings, Switch};
pub use shell::Shell;
pub use system::System;
pub use view::View;
