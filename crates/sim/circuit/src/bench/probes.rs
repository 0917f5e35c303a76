//! Looking inside: the serial line, single pins, and bare pixels.

use std::{io, ops::Deref};

use gridcade_devices::wiring::Port;
use gridcade_formats::{script::Step, text::quote};

use super::Bench;
use crate::{Panel, Photo, Profile, Screen, breadboard::chip_pin};

/// A probe that the board has no place for.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ProbeError(String);

impl<C: Deref<Target = Profile> + Copy> Bench<C> {
    /// Types into the UART. The bytes wait until the program has turned its receiver on.
    pub fn send(&mut self, bytes: &[u8]) -> Result<(), ProbeError> {
        self.circuit.serial.typed.extend(bytes);
        if !self.engine.serial_typed(&mut self.circuit) {
            self.circuit.serial.typed.clear();
            return Err(ProbeError(
                "only firmware has a UART; give --firmware".into(),
            ));
        }
        if let Some((recording, line)) = self.recording.as_mut().zip(Step::send_line(bytes)) {
            recording.add(line);
        }
        Ok(())
    }

    /// What the UART has sent since the last call or `show`.
    pub fn take_serial(&mut self) -> String {
        self.circuit.serial.take_text()
    }

    /// Lets up to `limit_ms` pass until the UART has sent `text`, after the last text that was
    /// waited for. If it does not come, or `is_called_off` says so first, gives what came instead.
    pub fn wait_for_serial(
        &mut self,
        text: &str,
        limit_ms: u64,
        is_called_off: impl Fn() -> bool,
    ) -> Result<(), String> {
        let (deadline, mut searched) = (self.time_ms() + limit_ms, 0);
        while !self.circuit.serial.pass(text.as_bytes(), &mut searched) {
            if self.time_ms() >= deadline || is_called_off() {
                return Err(String::from_utf8_lossy(self.circuit.serial.unmatched()).into_owned());
            }
            self.wait(1);
        }
        Ok(())
    }

    /// Whether a pin of the chip, or of a board file's `part`, is high. `None` if it floats.
    pub fn pin_level(&self, part: Option<&str>, pin: &str) -> Result<Option<bool>, ProbeError> {
        if let Some(board) = &self.circuit.breadboard {
            return board
                .level_on(part.unwrap_or(board.chip_id()), pin)
                .map_err(ProbeError);
        }
        let number = chip_pin(self.console.wiring.mcu, pin)
            .ok_or_else(|| ProbeError(format!("the chip has no pin {}", quote(pin))))?;
        Ok(Some(
            self.circuit.levels(Port::ALL[number / 8]) >> (number % 8) & 1 == 1,
        ))
    }

    /// A picture of the display with this id in the board file, or else of the first.
    pub fn photo_of(&self, part: Option<&str>) -> Result<Photo, ProbeError> {
        let screen = self.screen_of(part)?;
        Ok(screen.map_or_else(|| self.photo(), |screen| self.photograph(&screen)))
    }

    /// `photo` in the colours that this display has, so that it can be compared with a picture of
    /// it. Programs widen RGB565 to eight bits in different ways.
    pub fn in_colours_of(&self, part: Option<&str>, mut photo: Photo) -> Result<Photo, ProbeError> {
        if self.screen_of(part)?.map(|screen| screen.panel) == Some(Panel::Tft) {
            for pixel in &mut photo.pixels {
                let [red, green, blue] = pixel.map(u16::from);
                *pixel = Screen::rgb(red >> 3 << 11 | green >> 2 << 5 | blue >> 3);
            }
        }
        Ok(photo)
    }

    fn screen_of(&self, part: Option<&str>) -> Result<Option<Screen>, ProbeError> {
        let board = self.circuit.breadboard.as_ref();
        let Some(board) = board.filter(|_| part.is_some() || self.circuit.matrix.is_empty()) else {
            return Ok(self.screen());
        };
        let place = board.find_display(part).map_err(ProbeError)?;
        Ok(board.screens().nth(place))
    }

    /// Ends the VCD file, if one is being written.
    pub fn finish_trace(&mut self) -> io::Result<()> {
        let trace = self
            .circuit
            .breadboard
            .as_mut()
            .and_then(|board| board.trace.take());
        trace.map_or(Ok(()), |trace| trace.finish(self.now))
    }

    /// Only a console by its name has a case that its display is seen in.
    pub(super) fn photograph(&self, screen: &Screen) -> Photo {
        if self.console.wiring.parts.is_empty() && screen.panel != Panel::Characters {
            Photo::of_pixels(screen)
        } else {
            Photo::of_screen(screen)
        }
    }
}
