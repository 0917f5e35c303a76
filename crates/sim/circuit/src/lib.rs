//! Virtual boards.
//!
//! A [`Bench`] is a board on a desk: an [`Engine`] that stands for the chip, a [`Circuit`] of strict
//! part models, and a clock that moves only when told to. All that it reports is read from the
//! parts, never from the game's state.
//!
//! This crate knows no console. A bench takes its board as a value: anything that leads to a [`Profile`].

mod bench;
mod breadboard;
pub mod circuit;
mod console;
mod controls;
mod engine;
mod input_queue;
mod native;
mod noise;
mod parts;
mod photo;
mod pictures;
mod reading;
mod recording;
pub mod schematic;
mod script;
mod view;

pub use bench::{Bench, Native, ProbeError};
pub use breadboard::{Breadboard, Socket, Wave};
pub use circuit::{Circuit, Conditions};
pub use console::{Console, UnknownConsole};
pub use controls::{Control, ControlError, ControlKind};
pub use engine::{CYCLES_PER_MS, Cycles, Engine, chip_of, time_powered_down};
pub use gridcade_formats::script::Options;
pub use gridcade_runtime::host::{Area, Cell, Grid, Picture, Profile};
pub use gridcade_runtime::{Routines, Section};
pub use input_queue::InputQueue;
pub use native::native_engine;
pub use parts::{Note, Panel, Quirk, Screen};
pub use photo::Photo;
pub use reading::{Reading, Span};
pub use script::check_command;
pub use view::View;
