//! Reading a script for one board: its headers, then its commands.

use std::io::BufRead;
use std::path::Path;

use gridcade_circuit::{Board, Options};
use gridcade_formats::script::{Reader, Step};
use gridcade_formats::text::Lines;

use super::Steps;
use crate::failure::{Failure, name_of};
use crate::files;

pub(super) struct Script<'a, R> {
    path: &'a Path,
    board: &'a Board,
    reader: Reader<R>,
}

impl<'a, R: BufRead> Script<'a, R> {
    pub(super) fn new(path: &'a Path, board: &'a Board, lines: Lines<R>) -> Self {
        let reader = Reader::new(lines);
        Self {
            path,
            board,
            reader,
        }
    }

    /// Reads up to the first command, and gives what the headers ask for.
    pub(super) fn headers(&mut self) -> Result<Options, Failure> {
        let options = self
            .reader
            .headers(self.board.name, self.board.chip().eeprom.bytes);
        options.map_err(|error| Failure::file(self.path, error))
    }

    pub(super) fn version(&self) -> u32 {
        self.reader.version()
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
            Some(Step::Command(command)) if let Err(error) = self.board.check(command) => {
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
