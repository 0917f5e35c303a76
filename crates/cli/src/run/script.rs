//! Reading a script for one board: its headers, then its commands.

use std::io::BufRead;
use std::path::Path;

use gridcade_circuit::{Breadboard, Console, ControlError, Options};
use gridcade_formats::script::{Reader, Step};
use gridcade_formats::text::Lines;

use super::Steps;
use crate::board::Board;
use crate::failure::{Failure, name_of};
use crate::files;

/// Knows a board's controls before the board is switched on.
pub(super) struct Checker {
    console: Console,
    breadboard: Option<Breadboard>,
}

impl Checker {
    pub(super) fn new(board: &Board) -> Self {
        Self {
            console: board.console,
            breadboard: board.breadboard(),
        }
    }

    pub(super) fn check(&self, step: &Step) -> Result<(), ControlError> {
        match (step, &self.breadboard) {
            (Step::Command(command), Some(breadboard)) => breadboard.check(command),
            (Step::Command(command), None) => self.console.check(command),
            _ => Ok(()),
        }
    }
}

pub(super) struct Script<'a, R> {
    path: &'a Path,
    checker: &'a Checker,
    reader: Reader<R>,
}

impl<'a, R: BufRead> Script<'a, R> {
    pub(super) fn new(path: &'a Path, checker: &'a Checker, lines: Lines<R>) -> Self {
        let reader = Reader::new(lines);
        Self {
            path,
            checker,
            reader,
        }
    }

    /// Reads up to the first command, and gives what the headers ask for.
    pub(super) fn headers(&mut self) -> Result<Options, Failure> {
        let console = self.checker.console;
        let options = self.reader.headers(console.name, console.eeprom_bytes());
        options.map_err(|error| Failure::file(self.path, error))
    }

    /// Reads the whole script, only to find its first mistake.
    pub(super) fn check(mut self) -> Result<(), Failure> {
        self.headers()?;
        while self.next_step()?.is_some() {}
        Ok(())
    }
}

impl<R: BufRead> Steps for Script<'_, R> {
    fn next_step(&mut self) -> Result<Option<Step>, Failure> {
        let checked = self.reader.next_step().and_then(|step| match &step {
            Some(step) if let Err(error) = self.checker.check(step) => {
                Err(self.reader.refuse(error))
            }
            _ => Ok(step),
        });
        checked.map_err(|error| Failure::file(self.path, error))
    }

    fn place(&self) -> String {
        match self.reader.line() {
            0 => format!("{}: ", name_of(self.path)),
            number => format!("{}: line {number}: ", name_of(self.path)),
        }
    }

    fn may_be_endless(&self) -> bool {
        files::is_standard_stream(self.path)
    }
}
