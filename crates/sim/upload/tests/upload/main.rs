//! Uploads to boards that are not there: a scripted avrdude, and the real one on pseudo-terminals.

mod failures;
mod packs;
mod plans;
#[cfg(feature = "tools")]
mod real;

use std::{collections::VecDeque, io};

use gridcade_devices::wiring::Mcu;
use gridcade_upload::{Avrdude, Failure, Reply, Upload};

fn uno() -> Upload {
    Upload {
        mcu: Mcu::Atmega328p,
        firmware: "game.hex".into(),
        port: Some("PORT".into()),
        board: None,
        programmer: None,
        pack: None,
        fuses: false,
        backup: "saved.hex".into(),
    }
}

fn mega16() -> Upload {
    Upload {
        mcu: Mcu::Atmega16,
        port: None,
        ..uno()
    }
}

/// An avrdude that gives these replies in turn, and keeps what it was asked.
#[derive(Default)]
struct Scripted {
    replies: VecDeque<Reply>,
    commands: Vec<String>,
    notes: String,
}

impl Avrdude for Scripted {
    fn run(&mut self, arguments: &[String]) -> io::Result<Reply> {
        self.commands.push(arguments.join(" "));
        Ok(self.replies.pop_front().expect("one run too many"))
    }

    fn note(&mut self, text: &str) {
        self.notes += text;
    }
}

fn succeeds(values: &str) -> Reply {
    Reply {
        succeeded: true,
        values: values.into(),
        log: String::new(),
    }
}

fn fails(log: &str) -> Reply {
    Reply {
        succeeded: false,
        values: String::new(),
        log: log.into(),
    }
}

fn attempt(upload: &Upload, replies: &[Reply]) -> (Result<(), Failure>, Scripted) {
    let mut avrdude = Scripted::default();
    avrdude.replies.extend(replies.iter().cloned());
    (upload.run(&mut avrdude), avrdude)
}
