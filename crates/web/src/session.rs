//! One board being played. It looks at the display only when that may have changed.

use gridcade_circuit::{Bench, Console, ControlError, Options};
use gridcade_runtime::usage::Click;
use serde::Deserialize;

use crate::{
    frame::{Frame, Words},
    player::Player,
    pointing,
    recording::Recording,
};

/// A half-drawn picture is held back for this long. A longer drawing is shown as it goes.
const LONGEST_DRAW_MS: u64 = 60;
/// Reading costs far more than drawing, and nobody listens faster than this.
const READ_EVERY_MS: u64 = 100;
/// The clock stops after this long with no move, so that a forgotten tab does not lengthen its
/// recording. Every game's own timers have run out by then.
const LONGEST_IDLE_MS: u64 = 600_000;
/// A recording this long is worth [cutting](Session::cut_recording).
const LONG_RECORDING_MS: u64 = 300_000;
/// Every console has drawn its first screen and played its tune by then.
const START_UP_MS: u64 = 3000;
/// One call replays this many commands, or this much time.
const SLICE: (usize, u64) = (500, 30_000);

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Move {
    Hold(String),
    Release(String),
    Turn(String, u16),
    /// The stick's x and y.
    Lean([u16; 2]),
    /// A click at these shares of the display's width and height, and whether it is the second kind.
    Point([f32; 2], bool),
    /// With this button held meanwhile.
    PowerCycle(Option<String>),
}

pub(crate) struct Session {
    player: Player,
    seed: u64,
    /// What has still to be replayed.
    past: Option<Recording>,
    script: String,
    /// There are moves that the page has not been asked to keep.
    has_new_moves: bool,
    /// The EEPROM as the page last had it.
    saved: Vec<u8>,
    pixels: Vec<u8>,
    /// The display's revision and the knobs in the last picture. A knob can dim the backlight.
    seen: Option<(u64, Vec<(&'static str, u16)>)>,
    /// Since when the page has had an old picture.
    stale_since: Option<u64>,
    is_unread: bool,
    read_at: Option<u64>,
    words: Option<Words>,
}

impl Session {
    pub(crate) fn new(console: Console, options: Options) -> Self {
        let seed = options.seed;
        let mut bench = Bench::new(console, options);
        bench.start_recording();
        Self {
            saved: bench.eeprom().to_vec(),
            player: Player::new(bench),
            seed,
            past: None,
            script: String::new(),
            has_new_moves: false,
            pixels: Vec::new(),
            seen: None,
            stale_since: None,
            is_unread: false,
            read_at: None,
            words: None,
        }
    }

    /// A session that has to [catch up](Self::catch_up) with a recording.
    pub(crate) fn replaying(console: Console, recording: Recording) -> Self {
        let mut session = Self::new(console, recording.options.clone());
        session.past = Some(recording);
        session
    }

    /// Replays a slice, and gives the share that is done. At the end it gives `None`.
    pub(crate) fn catch_up(&mut self) -> Result<Option<f32>, ControlError> {
        let (Some(past), bench) = (&mut self.past, &mut self.player.bench) else {
            return Ok(None);
        };
        let (end, mut commands) = (bench.time_ms() + SLICE.1, 0);
        while past.play_on(bench)? {
            commands += 1;
            if commands == SLICE.0 || bench.time_ms() >= end {
                return Ok(Some(bench.time_ms() as f32 / past.length_ms.max(1) as f32));
            }
        }
        _ = (bench.take_notes(), bench.take_faults());
        (self.past, self.saved) = (None, self.eeprom());
        self.player.active_at = self.player.bench.time_ms();
        self.player.let_go()?;
        Ok(None)
    }

    pub(crate) fn make(&mut self, next: Move) -> Result<(), ControlError> {
        if matches!(next, Move::Hold(_) | Move::Point(..)) {
            self.cut_recording()?;
        }
        let input = &mut self.player.input;
        match next {
            Move::Hold(name) => input.hold(&name),
            Move::Release(name) => input.release(&name),
            Move::Turn(name, value) => input.turn(&name, value),
            Move::Lean(to) => input.lean("", to),
            Move::Point(at, false) => pointing::point(&mut self.player, at, Click::First)?,
            Move::Point(at, true) => pointing::point(&mut self.player, at, Click::Second)?,
            Move::PowerCycle(holding) => self.power_cycle(holding)?,
        }
        self.has_new_moves = true;
        Ok(())
    }

    /// The same board, just switched on. Only the EEPROM and the knobs carry over, so it has a new recording.
    fn restarted(&self) -> Result<Self, ControlError> {
        let options = Options {
            seed: self.seed.wrapping_add(1),
            eeprom: Some(self.eeprom()),
            ..Options::default()
        };
        let mut fresh = Self::new(self.console(), options);
        fresh.saved.clone_from(&self.saved);
        for (knob, value) in self.player.knobs() {
            fresh.player.bench.set(knob, value)?;
        }
        Ok(fresh)
    }

    fn power_cycle(&mut self, holding: Option<String>) -> Result<(), ControlError> {
        self.player.settle()?;
        let held = self.player.held();
        *self = self.restarted()?;
        let Player { bench, input, .. } = &mut self.player;
        for name in held.into_iter().chain(holding.as_deref()) {
            bench.hold(name)?;
            input.hold(name);
        }
        holding.inspect(|name| input.release(name));
        Ok(())
    }

    /// Nobody power-cycles a handheld, so its recording would grow for ever. Back in the menu that
    /// it opens with, a restarted board takes over, if it can be brought to the very same picture.
    fn cut_recording(&mut self) -> Result<(), ControlError> {
        let Player { bench, input, .. } = &self.player;
        let is_at_rest =
            input.backlog() == 0 && bench.is_settled() && self.player.held().is_empty();
        let is_in_menu = self.words.as_ref().is_some_and(Words::is_menu);
        if bench.time_ms() < LONG_RECORDING_MS || !is_at_rest || !is_in_menu {
            return Ok(());
        }
        let mut fresh = self.restarted()?;
        fresh.player.wait(START_UP_MS)?;
        let (here, there) = (self.player.look()?, fresh.player.look()?);
        if let (Some(goal), Some(first)) = (&here.selected, &there.selected)
            && there.phrases.iter().any(|line| line.text == goal.text)
            && pointing::select(&mut fresh.player, first, goal)?
        {
            fresh.player.wait(START_UP_MS)?;
            _ = fresh.player.bench.take_notes();
            let state = |Player { bench, .. }: &Player| (bench.photo(), bench.eeprom().to_vec());
            if state(&fresh.player) == state(&self.player) {
                *self = fresh;
            }
        }
        Ok(())
    }

    pub(crate) fn advance(&mut self, ms: u64) -> Result<Frame, ControlError> {
        let Player {
            bench, active_at, ..
        } = &self.player;
        if self.has_new_moves || bench.time_ms() < active_at + LONGEST_IDLE_MS {
            self.player.wait(ms)?;
        }
        let mut frame = Frame::of(&mut self.player);
        frame.picture = self.photograph();
        // Each is slow, so they never share a frame.
        if frame.picture.is_none() {
            frame.words = self.read();
        }
        frame.eeprom = self.take_save();
        let Player { bench, input, .. } = &self.player;
        if input.backlog() == 0 && bench.is_settled() {
            frame.has_new_moves = std::mem::take(&mut self.has_new_moves);
        }
        Ok(frame)
    }

    /// Runs on until the clock can stop with everything saved, shown and put into words.
    pub(crate) fn finish(&mut self) -> Result<Frame, ControlError> {
        self.player.settle()?;
        if !self.player.has_screen() {
            self.player.look()?;
        }
        let mut frame = self.advance(0)?;
        self.read_at = None;
        frame.words = self.read().or(frame.words);
        Ok(frame)
    }

    pub(crate) fn console(&self) -> Console {
        self.player.bench.console()
    }

    pub(crate) fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    pub(crate) fn eeprom(&self) -> Vec<u8> {
        self.player.bench.eeprom().to_vec()
    }

    /// The game so far. It ends with `show`, so that replaying it prints how it stands.
    pub(crate) fn script(&mut self) -> String {
        self.script += &self.player.bench.take_recording();
        format!("{}show\n", self.script)
    }

    fn photograph(&mut self) -> Option<[usize; 2]> {
        let bench = &self.player.bench;
        let (now, showing) = (
            bench.time_ms(),
            Some((bench.screen_revision(), self.player.knobs())),
        );
        if self.seen == showing || !self.player.has_screen() {
            return None;
        }
        let stale_since = *self.stale_since.get_or_insert(now);
        if !bench.is_asleep() && now < stale_since + LONGEST_DRAW_MS {
            return None;
        }
        (self.seen, self.stale_since, self.is_unread) = (showing, None, true);
        let photo = bench.photo();
        self.pixels.resize(photo.pixels.len() * 4, 0);
        for (rgba, [red, green, blue]) in self.pixels.chunks_exact_mut(4).zip(photo.pixels) {
            rgba.copy_from_slice(&[red, green, blue, u8::MAX]);
        }
        Some([photo.width, photo.height])
    }

    fn read(&mut self) -> Option<Words> {
        let now = self.player.bench.time_ms();
        let may_differ = self.is_unread || !self.player.has_screen();
        if !may_differ || self.read_at.is_some_and(|at| now < at + READ_EVERY_MS) {
            return None;
        }
        let words = Words::new(self.player.glance()?, self.console().usage());
        (self.is_unread, self.read_at) = (false, Some(now));
        (self.words.replace(words.clone()).as_ref() != Some(&words)).then_some(words)
    }

    fn take_save(&mut self) -> Option<Vec<u8>> {
        let bench = &self.player.bench;
        if bench.eeprom() == self.saved || bench.is_saving() {
            return None;
        }
        self.saved = self.eeprom();
        Some(self.eeprom())
    }
}
