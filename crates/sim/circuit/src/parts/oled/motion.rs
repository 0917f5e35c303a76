//! What an SSD1306 does by itself, frame by frame: scrolling, fading and blinking.

use std::ops::Range;

use super::{Memory, ROWS, WIDTH, commands::Setup};
use crate::{CYCLES_PER_MS, Cycles};

const FRAMES_PER_STEP: [u64; 8] = [5, 64, 128, 256, 3, 4, 25, 2];
/// The datasheet does not say in how many steps the picture fades.
const FADE_STEPS: u64 = 16;
const FADE: u8 = 0x20;
const BLINK: u8 = 0x10;

#[derive(Clone, Default)]
pub(super) struct Motion {
    pub is_scrolling: bool,
    frame_began: Cycles,
    pages: Range<usize>,
    goes_right: bool,
    frames_per_step: u64,
    rows_per_step: usize,
    /// The rows that scroll upwards, and how far they have gone.
    area: Range<usize>,
    risen: usize,
    frames_scrolled: u64,
    /// The argument of the fade command.
    fade: u8,
    frames_faded: u64,
}

impl Motion {
    pub(super) fn new(now: Cycles) -> Self {
        Self {
            frame_began: now,
            frames_per_step: FRAMES_PER_STEP[0],
            area: 0..ROWS,
            ..Self::default()
        }
    }

    pub(super) fn obey(&mut self, command: &[u8]) -> Result<(), &'static str> {
        match *command {
            [0x23, fade] => (self.fade, self.frames_faded) = (fade, 0),
            [0x2E] => (self.is_scrolling, self.risen) = (false, 0),
            [0x2F] => (self.is_scrolling, self.frames_scrolled) = (true, 0),
            [0xA3, fixed, rows] => {
                let (top, rows) = (usize::from(fixed & 0x3F), usize::from(rows & 0x7F));
                if top + rows > ROWS {
                    return Err("a scrolling area that runs off the screen");
                }
                self.area = top..top + rows;
            }
            _ if self.is_scrolling => return Err("scrolling was set up while it scrolls"),
            [kind, _, first, interval, last, rows, ..] => {
                self.pages = usize::from(first & 7)..usize::from(last & 7) + 1;
                self.goes_right = matches!(kind, 0x26 | 0x29);
                self.frames_per_step = FRAMES_PER_STEP[usize::from(interval & 7)];
                self.rows_per_step = if kind < 0x29 {
                    0
                } else {
                    usize::from(rows & 0x3F)
                };
                if self.pages.is_empty() {
                    return Err("scrolling that ends before its first page");
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn is_fading(&self) -> bool {
        self.fade & FADE != 0
    }

    /// Gives whether the picture may have changed. Scrolling sideways moves the memory itself.
    #[inline]
    pub(super) fn advance(&mut self, now: Cycles, setup: &Setup, memory: &mut Memory) -> bool {
        if !setup.is_on || !(self.is_scrolling || self.is_fading()) {
            self.frame_began = now;
            return false;
        }
        self.run_frames(now, setup, memory)
    }

    #[inline(never)]
    fn run_frames(&mut self, now: Cycles, setup: &Setup, memory: &mut Memory) -> bool {
        let frame = frame_time(setup);
        let frames = now.saturating_sub(self.frame_began) / frame;
        self.frame_began += frames * frame;
        self.frames_faded += frames;
        let due = self.frames_scrolled + if self.is_scrolling { frames } else { 0 };
        self.frames_scrolled = due % self.frames_per_step;
        let steps = (due / self.frames_per_step) as usize;
        for page in self.pages.clone() {
            if self.goes_right == setup.is_remapped {
                memory[page][..WIDTH].rotate_right(steps % WIDTH);
            } else {
                memory[page][..WIDTH].rotate_left(steps % WIDTH);
            }
        }
        self.risen = (self.risen + steps * self.rows_per_step) % self.area.len().max(1);
        steps > 0 || (self.is_fading() && frames > 0)
    }

    /// The row that has scrolled into the place of `row`.
    pub(super) fn scrolled(&self, row: usize) -> usize {
        if !self.area.contains(&row) {
            return row;
        }
        self.area.start + (row - self.area.start + self.risen) % self.area.len()
    }

    /// What is left of `contrast`, unless the picture has faded right out.
    pub(super) fn faded(&self, contrast: u8) -> Option<u8> {
        let steps = self.frames_faded / (8 * (u64::from(self.fade & 0x0F) + 1));
        let left = match (self.is_fading(), self.fade & BLINK != 0) {
            (false, _) => FADE_STEPS,
            (true, false) => FADE_STEPS.saturating_sub(steps),
            (true, true) => FADE_STEPS.abs_diff(steps % (2 * FADE_STEPS)),
        };
        (left > 0).then_some((u64::from(contrast) * left / FADE_STEPS) as u8)
    }
}

/// The oscillator is typically 370 kHz at its middle setting. Its slope is an estimate.
fn frame_time(setup: &Setup) -> Cycles {
    let nibbles = |byte: u8| [byte >> 4, byte & 0x0F].map(u64::from);
    let ([speed, divider], [precharge, discharge]) =
        (nibbles(setup.clock), nibbles(setup.precharge));
    let clocks = (divider + 1) * (precharge + discharge + 50) * setup.rows as u64;
    clocks * CYCLES_PER_MS / (178 + 24 * speed)
}
