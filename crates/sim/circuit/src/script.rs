//! Carrying out a script's commands.

use std::ops::Deref;

use gridcade_devices::wiring::Wiring;
use gridcade_formats::script::Command;

use crate::{Bench, Breadboard, Control, ControlError, Profile, controls::find};

/// Checks the name in a command without carrying it out.
pub fn check_command(wiring: &Wiring, command: &Command) -> Result<(), ControlError> {
    named_control(command).map_or(Ok(()), |(name, pressed)| {
        find(&Control::all(wiring), name, pressed).map(drop)
    })
}

/// The control that a command moves, and whether it presses it.
fn named_control(command: &Command) -> Option<(&str, bool)> {
    match command {
        Command::Press { name, .. } | Command::Hold(name) | Command::Release(name) => {
            Some((name, true))
        }
        Command::Set { name, .. } => Some((name, false)),
        _ => None,
    }
}

impl Breadboard {
    /// Checks the name in a command without carrying it out.
    pub fn check(&self, command: &Command) -> Result<(), ControlError> {
        named_control(command).map_or(Ok(()), |(name, pressed)| {
            self.controls.find(name, pressed).map(drop)
        })
    }
}

impl<C: Deref<Target = Profile> + Copy> Bench<C> {
    /// Carries out one command.
    pub fn run(&mut self, command: &Command) -> Result<(), ControlError> {
        match command {
            Command::Press { name, times } => (0..*times).try_for_each(|_| self.press(name))?,
            Command::Hold(name) => self.hold(name)?,
            Command::Release(name) => self.release(name)?,
            Command::Set { name, value } => self.set(name, *value)?,
            Command::Wait { ms } => self.wait(*ms),
            Command::PowerCycle => self.power_cycle(),
        }
        Ok(())
    }
}
