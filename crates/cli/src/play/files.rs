//! Keeps the save and the recording up to date during play. An error with them never stops a game.

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use gridcade_formats::{
    script::{Command, Statement, Step, parse_statement},
    text::Lines,
};

use crate::{
    arguments::Options,
    board::Board,
    failure::{Failure, tell},
    files,
    session::{Session, Setup},
};

/// How long to wait after a failed save before trying again.
const RETRY_MS: u64 = 2000;

pub(super) struct Files {
    pub session: Session,
    pub is_firmware: bool,
    pub is_board_file: bool,
    recording: Option<(PathBuf, File)>,
    recording_failure: Option<Failure>,
    /// The last failure to save, and when to try again.
    save_failure: Option<(Failure, u64)>,
    save_notice: Option<String>,
}

impl Files {
    pub(super) fn open(
        board: impl Into<Board>,
        options: &Options,
        record: Option<&Path>,
    ) -> Result<Self, Failure> {
        let board = board.into();
        let setup = Setup::for_play(&board, options)?;
        let save =
            (options.eeprom.clone()).or_else(|| crate::save::default_path(board.console).ok());
        let recording = record.map(|path| create(path, [&save, &options.firmware], options.force));
        let mut files = Self {
            is_firmware: options.firmware.is_some() || board.is_file(),
            is_board_file: board.is_file(),
            recording: recording.transpose()?,
            recording_failure: None,
            save_failure: None,
            save_notice: setup.save_notice(),
            session: setup.start(Default::default()),
        };
        // This stays in view when the game's screen has gone.
        files.save_notice.as_deref().inspect(|notice| tell(notice));
        files.save();
        if files.is_recording() {
            files.session.bench.start_recording();
            files.record();
        }
        files.recording_failure.take().map_or(Ok(files), Err)
    }

    pub(super) fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// What the player should know, if anything is not being kept.
    pub(super) fn problem(&self) -> Option<&str> {
        let save_failure = self.save_failure.as_ref().map(|(failure, _)| failure);
        let failure = save_failure.or(self.recording_failure.as_ref());
        failure
            .map(Failure::message)
            .or(self.save_notice.as_deref())
    }

    /// Writes the save, once the chip has finished with it. Gives whether `problem` changed.
    pub(super) fn save(&mut self) -> bool {
        let now = self.session.bench.time_ms();
        let is_waiting = matches!(self.save_failure, Some((_, retry_at)) if now < retry_at);
        if is_waiting || self.session.bench.is_saving() {
            return false;
        }
        let before = self.problem().map(str::to_owned);
        let failure = self.session.save().err();
        self.save_failure = failure.map(|failure| (failure, now + RETRY_MS));
        self.problem() != before.as_deref()
    }

    /// Writes out what has happened so far, so that even a killed game can be replayed.
    pub(super) fn record(&mut self) {
        let lines = self.session.bench.take_recording();
        self.write(&lines);
    }

    fn write(&mut self, lines: &str) {
        if let Some((path, file)) = &mut self.recording
            && let Err(error) = file.write_all(lines.as_bytes())
        {
            let cause = format_args!("the recording stopped: {error}");
            self.recording_failure = Some(Failure::file(path, cause));
            self.recording = None;
        }
    }

    /// Ends the recording with a look at the board, and saves. Gives what could not be kept.
    pub(super) fn finish(mut self) -> impl Iterator<Item = Failure> {
        self.record();
        self.write(&format!("{}\n", Command::Show));
        (self.recording_failure.into_iter()).chain(self.session.finish().err())
    }
}

/// Whether the recorder could have written every line. One more check or comment makes it a test.
fn is_recording(file: &[u8]) -> bool {
    let lines = Lines::new(file).map(|line| line.map(|(_, text)| text));
    let Ok(lines) = lines.collect::<Result<Vec<_>, _>>() else {
        return false;
    };
    let is_recorded = |(place, text): (usize, &String)| match parse_statement(text) {
        Ok(None) => text.starts_with("# Replay with: "),
        Ok(Some(Statement::Header(header))) => header.to_string() == *text,
        Ok(Some(Statement::Step(Step::Command(command)))) => {
            use Command::{Hold, PowerCycle, Release, Set, Show, Wait};
            let is_move = matches!(
                command,
                Hold(_) | Release(_) | Set { .. } | Wait { .. } | PowerCycle
            );
            (is_move || (command == Show && place + 1 == lines.len()))
                && command.to_string() == *text
        }
        Ok(Some(Statement::Step(Step::Send(bytes)))) => {
            Step::send_line(&bytes).as_ref() == Some(text)
        }
        _ => false,
    };
    file.starts_with(b"version ")
        && lines.iter().any(|text| text.starts_with('#'))
        && lines.iter().enumerate().all(is_recorded)
}

fn create(
    path: &Path,
    in_use: [&Option<PathBuf>; 2],
    force: bool,
) -> Result<(PathBuf, File), Failure> {
    if files::is_standard_stream(path) {
        return Err(Failure::Input("--record takes a file, not -".into()));
    }
    if (in_use.into_iter().flatten()).any(|other| files::are_the_same(path, other)) {
        let cause = "recording would overwrite the save or the firmware";
        return Err(Failure::file(path, cause));
    }
    if !force {
        files::check_replaceable(path, "an unedited recording", is_recording)?;
    }
    let file = File::create(path).map_err(|error| Failure::unwritable(path, error))?;
    Ok((path.to_owned(), file))
}

#[cfg(test)]
mod tests;
