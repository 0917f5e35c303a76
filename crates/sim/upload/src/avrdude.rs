//! Running avrdude.

use std::{
    io::{self, Read, Write},
    iter,
    process::{Command, Stdio},
};

use crate::{Failure, Upload};

const OLD_USBASP: &str =
    "\"cannot set sck period\" is harmless: an old USBasp chooses its own speed, and that worked.";

/// Something that acts as avrdude, and shows the builder what is going on.
pub trait Avrdude {
    /// Runs it once.
    fn run(&mut self, arguments: &[String]) -> io::Result<Reply>;

    /// Tells the builder something between two runs.
    fn note(&mut self, text: &str);
}

/// How a run of avrdude ended.
#[derive(Clone, Debug)]
pub struct Reply {
    /// Whether its exit status was zero.
    pub succeeded: bool,
    /// Its standard output: the values that it was asked to read.
    pub values: String,
    /// Its standard error: progress and complaints.
    pub log: String,
}

/// The avrdude on the `PATH`. Its progress is shown as it comes.
pub struct Installed;

impl Avrdude for Installed {
    fn run(&mut self, arguments: &[String]) -> io::Result<Reply> {
        eprintln!("$ {}", typed(arguments));
        let mut child = Command::new("avrdude")
            .args(arguments)
            // Failures are told apart by their wording.
            .env("LC_ALL", "C")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let mut progress = child.stderr.take().expect("it was piped");
        let (mut log, mut chunk) = (Vec::new(), [0; 256]);
        while let length @ 1.. = progress.read(&mut chunk)? {
            // A closed terminal is no reason to leave a chip half written.
            let _ = io::stderr().write_all(&chunk[..length]);
            log.extend(&chunk[..length]);
        }
        let output = child.wait_with_output()?;
        Ok(Reply {
            succeeded: output.status.success(),
            values: String::from_utf8_lossy(&output.stdout).into_owned(),
            log: String::from_utf8_lossy(&log).into_owned(),
        })
    }

    fn note(&mut self, text: &str) {
        eprintln!("{text}");
    }
}

/// Gives the values that avrdude read, or the reason why it failed.
pub(crate) fn call(
    avrdude: &mut dyn Avrdude,
    upload: &Upload,
    arguments: &[String],
) -> Result<String, Failure> {
    match avrdude.run(arguments) {
        Ok(reply) if reply.succeeded => {
            if reply.log.to_lowercase().contains("cannot set sck period") {
                avrdude.note(OLD_USBASP);
            }
            Ok(reply.values)
        }
        Ok(reply) => Err(Failure::from_log(&reply.log, upload)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Failure::NoAvrdude),
        Err(error) => Err(Failure::CannotRun(error)),
    }
}

/// The command as one would type it into a shell.
pub(crate) fn typed(arguments: &[String]) -> String {
    let words = iter::once("avrdude").chain(arguments.iter().map(String::as_str));
    shlex::try_join(words).expect("arguments and paths hold no NUL")
}
