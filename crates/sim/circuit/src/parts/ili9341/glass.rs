//! From the controller's memory to the picture.

use super::{Ili9341, LONG_SIDE, MIRROR_COLUMNS, MIRROR_ROWS, SHORT_SIDE, SWAP_SIDES};
use crate::{Panel, Screen};

/// A panel that is not driven lets the backlight straight through.
const UNDRIVEN: u16 = 0xFFFF;

/// The eight colours of idle mode go by the top bit of each channel.
fn coarse(colour: u16) -> u16 {
    let channels = [(0x8000, 0xF800), (0x0400, 0x07E0), (0x0010, 0x001F)].into_iter();
    channels
        .filter(|(top, _)| colour & top != 0)
        .map(|(_, all)| all)
        .sum()
}

impl Ili9341 {
    /// The line of memory that a line of the glass shows, if it is driven.
    fn line_at(&self, along: usize) -> Option<usize> {
        let registers = &self.registers;
        let line = if registers.scans_backwards[0] {
            LONG_SIDE - 1 - along
        } else {
            along
        };
        let [first, last] = registers.partial_lines;
        // An area that ends before it starts goes round the end.
        let is_in_area = (line >= first) ^ (line > last) ^ (first > last);
        let is_showing = registers.is_on && registers.woke_at.is_some();
        if !is_showing || (registers.is_partial && !is_in_area) {
            return None;
        }
        let [top, lines] = registers.scroll_area;
        Some(match registers.scroll_start {
            Some(start) if (top..top + lines).contains(&line) => {
                top + (line - top + start.saturating_sub(top)) % lines
            }
            _ => line,
        })
    }

    pub(super) fn glass(&self) -> Screen {
        let registers = &self.registers;
        let flip = 0xFFFF * u16::from(registers.is_inverted != self.is_negative);
        let lines: [_; LONG_SIDE] = std::array::from_fn(|along| self.line_at(along));
        let pixel = |along: usize, across: usize| {
            let across = if registers.scans_backwards[1] {
                SHORT_SIDE - 1 - across
            } else {
                across
            };
            lines[along].map_or(UNDRIVEN, |line| {
                let colour = self.memory[across * LONG_SIDE + line] ^ flip;
                if registers.is_idle {
                    coarse(colour)
                } else {
                    colour
                }
            })
        };
        if self.is_loose && !self.has(SWAP_SIDES) {
            let portrait = |x: usize, y| pixel(y, SHORT_SIDE - 1 - x);
            return Screen {
                is_upside_down: self.has(MIRROR_ROWS),
                ..Screen::new(Panel::Tft, [SHORT_SIDE, LONG_SIDE], portrait)
            };
        }
        Screen {
            is_upside_down: self.has(MIRROR_ROWS) && self.has(MIRROR_COLUMNS),
            ..Screen::new(Panel::Tft, [LONG_SIDE, SHORT_SIDE], pixel)
        }
    }
}
