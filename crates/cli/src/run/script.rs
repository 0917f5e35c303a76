//! Reading a script for one board: its headers, then its commands.

use std::fmt::Display;
use std::io::BufRead;
use std::mem::discriminant;
use std::path::Path;

use gridcade_bench::{Breadboard, Console, ControlError, Options};
use gridcade_formats::script::{Header, Statement, Step, parse_statement};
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
    lines: Lines<R>,
    /// The number of the line that was read last.
    number: usize,
    /// The command that showed the headers to be over.
    first_command: Option<Step>,
}

impl<'a, R: BufRead> Script<'a, R> {
    pub(super) fn new(path: &'a Path, checker: &'a Checker, lines: Lines<R>) -> Self {
        Self {
            path,
            checker,
            lines,
            number: 0,
            first_command: None,
        }
    }

    fn refuse(&self, cause: impl Display) -> Failure {
        Failure::Input(format!("{}{cause}", self.place()))
    }

    /// Reads up to the first command, and gives what the headers ask for.
    pub(super) fn headers(&mut self) -> Result<Options, Failure> {
        let (mut options, mut seen) = (Options::default(), Vec::new());
        loop {
            let header = match self.next_line()? {
                Some(Statement::Header(header)) => header,
                Some(Statement::Step(command)) => {
                    self.first_command = Some(command);
                    return Ok(options);
                }
                None => return Ok(options),
            };
            if seen.contains(&discriminant(&header)) {
                return Err(self.refuse(format_args!("{} was already given", word(&header))));
            }
            seen.push(discriminant(&header));
            match header {
                Header::Version(_) => {}
                Header::Seed(seed) => options.seed = seed,
                Header::Bounce => options.bounce = true,
                Header::Eeprom(bytes) => options.eeprom = Some(self.whole_eeprom(bytes)?),
            }
        }
    }

    fn whole_eeprom(&self, bytes: Vec<u8>) -> Result<Vec<u8>, Failure> {
        let (found, size, name) = (
            bytes.len(),
            self.checker.console.eeprom_bytes(),
            self.checker.console.name,
        );
        if found != size {
            return Err(self.refuse(format_args!(
                "this EEPROM has {found} bytes, but that of {name} has {size}"
            )));
        }
        Ok(bytes)
    }

    /// Reads the whole script, only to find its first mistake.
    pub(super) fn check(mut self) -> Result<(), Failure> {
        self.headers()?;
        while self.next_step()?.is_some() {}
        Ok(())
    }

    fn next_line(&mut self) -> Result<Option<Statement>, Failure> {
        while let Some(next) = self.lines.next() {
            let (number, text) = next.map_err(|error| Failure::file(self.path, error))?;
            self.number = number;
            let line = parse_statement(&text).map_err(|error| self.refuse(error))?;
            if let Some(Statement::Step(command)) = &line {
                self.checker
                    .check(command)
                    .map_err(|error| self.refuse(error))?;
            }
            if line.is_some() {
                return Ok(line);
            }
        }
        Ok(None)
    }
}

impl<R: BufRead> Steps for Script<'_, R> {
    fn next_step(&mut self) -> Result<Option<Step>, Failure> {
        if self.first_command.is_some() {
            return Ok(self.first_command.take());
        }
        match self.next_line()? {
            Some(Statement::Step(command)) => Ok(Some(command)),
            Some(Statement::Header(header)) => Err(self.refuse(format_args!(
                "{} belongs before the first command",
                word(&header)
            ))),
            None => Ok(None),
        }
    }

    fn place(&self) -> String {
        match self.number {
            0 => format!("{}: ", name_of(self.path)),
            number => format!("{}: line {number}: ", name_of(self.path)),
        }
    }

    fn may_be_endless(&self) -> bool {
        files::is_standard_stream(self.path)
    }
}

fn word(header: &Header) -> String {
    header.to_string().split(' ').take(1).collect()
}
