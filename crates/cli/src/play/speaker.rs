//! The buzzer's sound: a square wave, piped to whichever audio player the machine has.

use std::{
    io::Write,
    process::{Child, Command, Stdio},
    sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel},
    thread::{self, JoinHandle},
    time::Duration,
};

use gridcade_circuit::Note;

const SAMPLES_PER_MS: u64 = 48;
const LOUDEST: f32 = 3000.0;
/// Silence sent ahead of a sound, so that a late chunk does not leave the player empty.
const CUSHION_MS: u64 = 40;
/// Silence sent after a sound, to push it through the player's buffers. Then nothing is sent.
const TAIL_MS: u64 = 1000;
/// A longer step is a fast-forward. Its sound would only hold up what follows.
const LONGEST_CHUNK_MS: u64 = 1000;
/// Chunks that may wait for a slow player. Further ones are dropped.
const MOST_WAITING: usize = 8;

/// Commands that play 16-bit mono samples at 48 kHz from standard input, best first.
///
/// The audio crates need ALSA's headers to build on Linux, and `cargo install` must need only Rust.
pub(super) const PLAYERS: &[&str] = &[
    "paplay --raw --format=s16le --rate=48000 --channels=1 --latency-msec=60",
    "pw-play --raw --format=s16 --rate=48000 --channels=1 --latency=50ms -",
    // Older releases know no --raw, and assume it.
    "pw-play --format=s16 --rate=48000 --channels=1 --latency=50ms -",
    "aplay -q -t raw -f S16_LE -r 48000 -c 1 -B 80000",
    "play -q --buffer 2048 -t raw -e signed -b 16 -L -r 48000 -c 1 -",
    "ffplay -nodisp -autoexit -loglevel quiet -probesize 32 -f s16le -ar 48000 -i -",
];

/// Turns the buzzer's changes into samples.
#[derive(Default)]
struct Synthesiser {
    now_ms: u64,
    hertz: u32,
    /// How far through its period the wave is, out of 2^32.
    phase: u32,
    /// The end of the tail, while samples are being made.
    quiet_at_ms: Option<u64>,
}

impl Synthesiser {
    /// The samples from the last call until `now_ms`, or none during a long silence.
    fn render(&mut self, notes: &[Note], now_ms: u64, volume: f32) -> Vec<u8> {
        let from_ms = std::mem::replace(&mut self.now_ms, now_ms);
        let mut bytes = Vec::new();
        if now_ms - from_ms > LONGEST_CHUNK_MS {
            self.quiet_at_ms = None;
        } else if volume > 0.0 && (self.hertz > 0 || notes.iter().any(|note| note.hertz > 0)) {
            if self.quiet_at_ms.replace(now_ms + TAIL_MS).is_none() {
                bytes.resize((2 * CUSHION_MS * SAMPLES_PER_MS) as usize, 0);
            }
        } else {
            self.quiet_at_ms.take_if(|at| *at <= from_ms);
        }
        if self.quiet_at_ms.is_some() {
            let mut notes = notes.iter().peekable();
            for sample in from_ms * SAMPLES_PER_MS..now_ms * SAMPLES_PER_MS {
                let at_ms = sample as f64 / SAMPLES_PER_MS as f64;
                while let Some(note) = notes.next_if(|note| note.at_ms <= at_ms) {
                    self.hertz = note.hertz;
                }
                bytes.extend(self.next_sample(volume).to_le_bytes());
            }
        }
        self.hertz = notes.last().map_or(self.hertz, |note| note.hertz);
        bytes
    }

    fn next_sample(&mut self, volume: f32) -> i16 {
        let step = (u64::from(self.hertz) << 32) / (1000 * SAMPLES_PER_MS);
        self.phase = self.phase.wrapping_add(step as u32);
        let level = (LOUDEST * volume) as i16;
        match (self.hertz, self.phase >> 31) {
            (0, _) => 0,
            (_, 0) => level,
            _ => -level,
        }
    }
}

/// Plays on a thread of its own, so that a player that stalls cannot hold up the game.
pub(super) struct Speaker {
    synthesiser: Synthesiser,
    chunks: SyncSender<Vec<u8>>,
    thread: JoinHandle<()>,
}

impl Speaker {
    /// Uses the first of `players` that starts, and the next whenever one gives up.
    pub(super) fn new(players: &'static [&'static str]) -> Self {
        let (chunks, waiting) = sync_channel(MOST_WAITING);
        let thread = thread::spawn(move || {
            for mut player in players.iter().filter_map(|command| start(command)) {
                let is_over = feed(&mut player, &waiting);
                // It may have ended already.
                let _ = player.kill();
                let _ = player.wait();
                if is_over {
                    return;
                }
            }
        });
        Self {
            synthesiser: Synthesiser::default(),
            chunks,
            thread,
        }
    }

    pub(super) fn has_player(&self) -> bool {
        !self.thread.is_finished()
    }

    /// Sounds the time up to `now_ms`, in which the buzzer changed as `notes` say.
    pub(super) fn play(&mut self, notes: &[Note], now_ms: u64, volume: f32) {
        let chunk = self.synthesiser.render(notes, now_ms, volume);
        if !chunk.is_empty() {
            // A gap in the sound is better than a game that waits.
            let _ = self.chunks.try_send(chunk);
        }
    }
}

fn start(command: &str) -> Option<Child> {
    let mut words = command.split(' ');
    let mut command = Command::new(words.next()?);
    command.args(words).stdin(Stdio::piped());
    let silenced = command.stdout(Stdio::null()).stderr(Stdio::null());
    silenced.spawn().ok()
}

/// Feeds a player until it fails, or until the game is over, which gives `true`.
fn feed(player: &mut Child, waiting: &Receiver<Vec<u8>>) -> bool {
    while let (Ok(None), Some(pipe)) = (player.try_wait(), &mut player.stdin) {
        match waiting.recv_timeout(Duration::from_millis(250)) {
            Ok(chunk) if pipe.write_all(&chunk).is_err() => break,
            Err(RecvTimeoutError::Disconnected) => return true,
            _ => {}
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    const BEEP: [Note; 2] = [
        Note {
            at_ms: 100.0,
            hertz: 440,
        },
        Note {
            at_ms: 600.0,
            hertz: 0,
        },
    ];

    fn samples(volume: f32) -> Vec<i16> {
        let bytes = Synthesiser::default().render(&BEEP, 1000, volume);
        let pairs = bytes.as_chunks().0.iter();
        pairs.map(|&pair| i16::from_le_bytes(pair)).collect()
    }

    #[test]
    fn a_note_has_its_pitch_and_length_and_the_knobs_volume() {
        let full = samples(1.0);
        let periods = full.windows(2).filter(|pair| pair[0] > 0 && pair[1] < 0);
        assert_eq!(periods.count(), 220);
        assert_eq!(full.iter().filter(|&&sample| sample != 0).count(), 24_000);
        assert_eq!(samples(0.5).into_iter().max(), Some(1500));
        assert!(samples(0.0).is_empty());
    }

    #[test]
    fn nothing_is_sent_during_a_long_silence() {
        let mut synthesiser = Synthesiser::default();
        synthesiser.render(&BEEP, 1000, 1.0);
        let lengths = [2000, 3000].map(|ms| synthesiser.render(&[], ms, 1.0).len());
        assert_eq!(lengths, [96_000, 0]);
    }

    #[test]
    fn a_fast_forward_is_not_heard() {
        assert!(Synthesiser::default().render(&BEEP, 2000, 1.0).is_empty());
    }

    #[cfg(unix)]
    #[test]
    fn players_that_are_missing_or_fail_are_passed_over() {
        let speaker = Speaker::new(&["gridcade-has-no-such-player", "false"]);
        speaker.thread.join().unwrap();
        assert!(speaker.chunks.try_send(Vec::new()).is_err());
    }
}
