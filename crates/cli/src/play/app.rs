//! One console being played: what keys do to it, and the passing of its time.

use crossterm::event::{KeyCode, KeyEvent};
use gridcade_circuit::{Bench, ControlKind, InputQueue, Note, player::Player};
use gridcade_devices::wiring::KnobRole;

use super::{
    event::{Event, Motion},
    files::Files,
    keys::{self, Key, RepeatDetector},
    serial::SerialPane,
    snapshot::Snapshot,
};
use crate::failure::Failure;

/// The board is watched closely for this long after a move, so that its answer shows at once.
const ANSWER_MS: u64 = 100;
/// No typist gets this many moves ahead of the board, so it is a paste.
const PASTE_BACKLOG: usize = 32;
/// Then each step of the board's time is this much longer, so that later keys are not kept waiting.
const FAST_FORWARD_MS: u64 = 2000;
const MOST_FAULTS: usize = 16;
pub(super) const KNOB_MAX: u16 = 1023;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Playing,
    /// Time stands still.
    Help,
    /// Asking which button to hold through a power cycle.
    Power,
    /// Keys go to the serial line.
    Typing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    Back,
    Quit,
}

pub(super) struct App {
    pub files: Files,
    pub snapshot: Snapshot,
    pub mode: Mode,
    pub faults: Vec<String>,
    pub warnings: Vec<String>,
    pub serial: SerialPane,
    pub is_muted: bool,
    pub wants_pixels: bool,
    pub has_player: bool,
    pub has_picker: bool,
    /// The window is too small to show the board, so time stands still.
    pub is_hidden: bool,
    /// It has changed since it was last drawn.
    pub is_stale: bool,
    input: InputQueue,
    repeats: RepeatDetector,
    moved_at_ms: u64,
}

impl App {
    pub(super) fn new(files: Files) -> Self {
        Self {
            input: InputQueue::new(&files.session.bench),
            files,
            snapshot: Snapshot::default(),
            mode: Mode::Playing,
            faults: Vec::new(),
            warnings: Vec::new(),
            serial: SerialPane::default(),
            is_muted: false,
            wants_pixels: true,
            has_player: true,
            has_picker: false,
            is_hidden: false,
            is_stale: true,
            repeats: RepeatDetector::default(),
            moved_at_ms: 0,
        }
    }

    pub(super) fn bench(&self) -> &Bench {
        &self.files.session.bench
    }

    pub(super) fn volume(&self) -> f32 {
        if self.is_muted {
            0.0
        } else {
            self.bench().volume()
        }
    }

    /// Whether the display asks for a name, so that letters are not commands.
    pub(super) fn is_naming(&self) -> bool {
        let (usage, shown) = (self.bench().board().usage(), &self.snapshot.display);
        (shown.as_ref()).is_some_and(|shown| usage.asks_for_name(&shown.reading.text))
    }

    fn is_paused(&self) -> bool {
        self.is_hidden || self.mode == Mode::Help
    }

    /// Whether the board is about to change because of a key.
    pub(super) fn is_busy(&self) -> bool {
        let is_answering = self.bench().time_ms() < self.moved_at_ms + ANSWER_MS;
        !self.is_paused() && (self.input.backlog() > 0 || is_answering)
    }

    /// Lets `ms` pass, unless the game is paused. Gives the changes in the buzzer's sound.
    pub(super) fn advance(&mut self, ms: u64) -> Vec<Note> {
        if self.is_paused() {
            return Vec::new();
        }
        let backlog = self.input.backlog();
        let ms = ms
            + if backlog > PASTE_BACKLOG {
                FAST_FORWARD_MS
            } else {
                0
            };
        (self.input.advance(&mut self.files.session.bench, ms))
            .expect("the names are from the bench's own list of controls");
        if self.input.backlog() != backlog {
            self.moved_at_ms = self.bench().time_ms();
            self.files.record();
            self.is_stale = true;
        }
        let bench = &mut self.files.session.bench;
        let notes = bench.take_notes();
        self.is_stale |= self.snapshot.update(bench, &self.input, &notes);
        let warnings = bench.take_warnings();
        self.is_stale |= self.serial.add(&bench.take_serial()) || !warnings.is_empty();
        self.warnings.extend(warnings);
        for fault in bench.take_faults() {
            if self.faults.len() < MOST_FAULTS && !self.faults.contains(&fault) {
                self.faults.push(fault);
                self.is_stale = true;
            }
        }
        self.is_stale |= self.files.save();
        notes
    }

    /// Makes the moves that are still queued, and leaves the game. Gives all that went wrong in it.
    pub(super) fn finish(mut self) -> Vec<Failure> {
        (self.is_hidden, self.mode) = (false, Mode::Playing);
        while self.is_busy() {
            self.advance(ANSWER_MS);
        }
        let fault = |fault| Failure::Check(format!("fault: {fault}"));
        let faults = self.faults.into_iter().map(fault);
        faults.chain(self.files.finish()).collect()
    }

    pub(super) fn react(&mut self, event: Event) -> Option<Exit> {
        self.is_stale = true;
        match event {
            Event::Quit => return Some(Exit::Quit),
            Event::Redraw => {}
            Event::FocusLost => self.input.release_all(),
            Event::Key(key, motion, _)
                if self.mode == Mode::Typing && motion != Motion::Up && !keys::is_chord(key) =>
            {
                self.type_into_serial(key.code)?
            }
            Event::Key(key, Motion::Stroke | Motion::Down, _) if self.types_into_game(key) => {}
            Event::Key(key, motion, at_ms) => return self.key(Key::of(key)?, motion, at_ms),
        }
        None
    }

    fn type_into_serial(&mut self, key: KeyCode) -> Option<()> {
        if key == KeyCode::Esc {
            self.mode = Mode::Playing;
        }
        let line = self.serial.key(key)?;
        (self.files.session.bench.send(line.as_bytes())).expect("a board file runs firmware");
        self.files.record();
        Some(())
    }

    /// Where a name or a digit is wanted, that comes before what else the key means.
    fn types_into_game(&mut self, key: KeyEvent) -> bool {
        let character =
            keys::character(key).filter(|_| self.mode == Mode::Playing && !self.is_hidden);
        let (bench, input) = (&mut self.files.session.bench, &mut self.input);
        // A paste is not read letter by letter.
        let is_taken = input.backlog() <= PASTE_BACKLOG
            && character.is_some_and(|it| Player { bench, input }.type_character(it));
        if is_taken {
            self.moved_at_ms = self.bench().time_ms();
            self.files.record();
        }
        is_taken
    }

    fn key(&mut self, key: Key, motion: Motion, at_ms: u64) -> Option<Exit> {
        match (key, motion) {
            (Key::Quit, Motion::Stroke | Motion::Down) => return Some(Exit::Quit),
            (Key::Input(input), Motion::Up) => self.input.release(self.name_of(input)?),
            (Key::Turn { knob, is_up }, Motion::Repeat) if !self.is_paused() => {
                self.step_knob(knob, is_up);
            }
            // A held button repeats by itself, if its console wants it to.
            (_, Motion::Up | Motion::Repeat) => {}
            _ => match std::mem::replace(&mut self.mode, Mode::Playing) {
                Mode::Playing => return self.play_key(key, motion, at_ms),
                Mode::Power => self.power_key(key),
                Mode::Help | Mode::Typing => {}
            },
        }
        None
    }

    fn play_key(&mut self, key: Key, motion: Motion, at_ms: u64) -> Option<Exit> {
        match key {
            Key::Back => return Some(Exit::Back),
            _ if self.is_hidden => {}
            Key::Input(input) => self.press(input, motion, at_ms),
            Key::Turn { knob, is_up } => self.step_knob(knob, is_up),
            Key::Digit(quarters @ 0..=4) => {
                let knob = keys::knobs(self.bench().controls()).next()?;
                self.input
                    .turn(knob.name, KNOB_MAX * u16::from(quarters) / 4);
            }
            Key::Help => self.mode = Mode::Help,
            Key::Power => self.mode = Mode::Power,
            Key::Type if self.files.is_board_file => self.mode = Mode::Typing,
            Key::Mute => self.is_muted ^= true,
            Key::View => self.wants_pixels ^= true,
            Key::Digit(_) | Key::Type | Key::Quit | Key::Suspend | Key::Redraw => {}
        }
        None
    }

    fn power_key(&mut self, key: Key) {
        let holding = match key {
            Key::Power => None,
            Key::Input(input) if let Some(name) = self.name_of(input) => Some(name),
            _ => return,
        };
        self.input.release_all();
        self.input.power_cycle(holding);
    }

    fn name_of(&self, input: u8) -> Option<&'static str> {
        let mut controls = self.bench().controls().iter();
        Some(
            controls
                .find(|&&control| keys::input_of(control) == Some(input))?
                .name,
        )
    }

    fn press(&mut self, input: u8, motion: Motion, at_ms: u64) {
        let Some(name) = self.name_of(input) else {
            return;
        };
        let is_stroke = motion == Motion::Stroke;
        if is_stroke && self.repeats.is_repeat(input, at_ms) && self.input.backlog() > 0 {
            return;
        }
        self.input.hold(name);
        if is_stroke {
            self.input.release(name);
        }
    }

    fn step_knob(&mut self, knob: usize, is_up: bool) {
        let Some(knob) = keys::knobs(self.bench().controls()).nth(knob) else {
            return;
        };
        // A knob that the chip reads has few places that matter, so it gets there sooner.
        let steps = if self.bench().is_switch(knob.name) {
            1
        } else if matches!(knob.kind, ControlKind::Knob(KnobRole::Analog(_))) {
            4
        } else {
            8
        };
        let target = self.input.knob_target(self.bench(), knob.name).unwrap_or(0);
        let step = (target * steps + KNOB_MAX / 2) / KNOB_MAX;
        let step = if is_up {
            steps.min(step + 1)
        } else {
            step.saturating_sub(1)
        };
        self.input.turn(knob.name, KNOB_MAX * step / steps);
    }
}
