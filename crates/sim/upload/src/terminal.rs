//! What the builder sees of a job. A closed terminal is no reason to leave a chip half written, so
//! nothing here fails for want of one.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
};

use gridcade_stk500::Progress;

use crate::Failure;

const BAR_WIDTH: usize = 25;

pub(crate) fn say(text: impl Display) {
    let _ = write!(io::stderr(), "{text}");
}

/// A script has nobody to ask, so there the option itself is the consent.
pub(crate) fn confirm() -> Result<(), Failure> {
    if !io::stdin().is_terminal() {
        return Ok(());
    }
    say("Go on? [y/N] ");
    let answer = io::stdin().lines().next().and_then(Result::ok);
    match answer.unwrap_or_default().trim().to_lowercase().as_str() {
        "y" | "yes" => Ok(()),
        _ => Err(Failure::Declined),
    }
}

/// One line that is redrawn on a terminal, and a line for each stage in a log.
#[derive(Default)]
pub(crate) struct ProgressBar(Option<Progress>);

impl ProgressBar {
    pub(crate) fn show(&mut self, progress: Progress) {
        let Progress { stage, percent } = progress;
        let before = self.0.replace(progress);
        if !io::stderr().is_terminal() {
            if before.is_none_or(|before| before.stage != stage) {
                say(format_args!("{stage}\n"));
            }
        } else if before != Some(progress) {
            let bar = "#".repeat(usize::from(percent) * BAR_WIDTH / 100);
            say(format_args!("\r[{bar:BAR_WIDTH$}] {percent:3}% {stage:36}"));
        }
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        if self.0.is_some() && io::stderr().is_terminal() {
            say("\n");
        }
    }
}
