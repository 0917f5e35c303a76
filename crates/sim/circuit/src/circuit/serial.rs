//! The computer at the other end of the UART.

use std::collections::VecDeque;

use super::Circuit;

/// Of text that nobody asks for, the latest this many bytes are kept at least.
const KEPT_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Serial {
    pub typed: VecDeque<u8>,
    unshown: Vec<u8>,
    /// What has come since the last text that was waited for.
    unmatched: Vec<u8>,
}

impl Serial {
    /// A character of which only the first bytes have come is left for the next time.
    pub(crate) fn take_text(&mut self) -> String {
        let tail = self
            .unshown
            .utf8_chunks()
            .last()
            .map_or(&[][..], |chunk| chunk.invalid());
        let is_unfinished = str::from_utf8(tail).is_err_and(|error| error.error_len().is_none());
        let end = self.unshown.len() - if is_unfinished { tail.len() } else { 0 };
        String::from_utf8_lossy(self.unshown.drain(..end).as_slice()).into_owned()
    }

    /// Drops everything up to the end of `text`, if that has come. The first `searched` bytes are
    /// known not to hold all of it.
    pub(crate) fn pass(&mut self, text: &[u8], searched: &mut usize) -> bool {
        let from = std::mem::replace(searched, self.unmatched.len());
        let from = from.min(self.unmatched.len()).saturating_sub(text.len());
        let found =
            (from..=self.unmatched.len()).find(|&at| self.unmatched[at..].starts_with(text));
        found
            .map(|at| self.unmatched.drain(..at + text.len()))
            .is_some()
    }

    /// The chip starts again, so what was said to it or by it belongs to a program that is over.
    pub(crate) fn restart(&mut self) {
        self.typed.clear();
        self.unmatched.clear();
    }

    pub(crate) fn unmatched(&self) -> &[u8] {
        &self.unmatched
    }
}

impl Circuit {
    /// The UART has sent a byte.
    pub fn serial_send(&mut self, byte: u8) {
        for text in [&mut self.serial.unshown, &mut self.serial.unmatched] {
            if text.len() == 2 * KEPT_BYTES {
                text.drain(..KEPT_BYTES);
            }
            text.push(byte);
        }
    }

    /// The next byte that was typed for the UART.
    pub fn take_typed(&mut self) -> Option<u8> {
        self.serial.typed.pop_front()
    }
}
