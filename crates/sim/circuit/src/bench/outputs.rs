//! What the display, the LEDs and the buzzer give out.

use std::ops::Deref;

use gridcade_devices::wiring::KnobRole;

use super::Bench;
use crate::{Note, Photo, Profile, Reading, Screen, View, reading::OWN_FONT};

impl<C: Deref<Target = Profile> + Copy> Bench<C> {
    /// What the display shows, if the board has one.
    pub fn screen(&self) -> Option<Screen> {
        let mut screen = self.circuit.screen()?;
        screen.backlight = (f32::from(screen.backlight) * self.rheostat(KnobRole::Backlight)) as u8;
        Some(screen)
    }

    /// Goes up whenever the display's pixels may have changed.
    pub fn screen_revision(&self) -> u64 {
        self.circuit.revision()
    }

    /// The text and the game's board, read off the display or the LED matrix.
    pub fn read(&self) -> Reading {
        let mut reading = self.read_first_display();
        let screens = self
            .circuit
            .breadboard
            .iter()
            .flat_map(|board| board.screens());
        for screen in screens.skip(1) {
            reading.text.extend(self.read_screen(screen).text);
        }
        reading
    }

    fn read_screen(&self, screen: Screen) -> Reading {
        let font = (self.circuit.breadboard.as_ref()).and_then(|board| board.font.as_ref());
        Reading::of_screen(screen, &self.console, font.unwrap_or(&OWN_FONT))
    }

    fn read_first_display(&self) -> Reading {
        match self.circuit.screen() {
            Some(screen) => self.read_screen(screen),
            None => {
                Reading::of_matrix(self.circuit.matrix.iter().map(|lamp| lamp.symbol(self.now)))
            }
        }
    }

    /// Each named LED and its colour, averaged over the last 20 ms.
    pub fn leds(&self) -> Vec<(&'static str, [u8; 3])> {
        self.circuit
            .leds
            .iter()
            .map(|(name, lamp)| (*name, lamp.colour(self.now)))
            .collect()
    }

    /// The colours of the LED matrix, row by row, averaged over the last 20 ms. Empty without one.
    pub fn matrix(&self) -> Vec<[u8; 3]> {
        self.circuit
            .matrix
            .iter()
            .map(|lamp| lamp.colour(self.now))
            .collect()
    }

    /// The frequency that the buzzer sounds now.
    pub fn tone(&self) -> Option<u32> {
        Some(self.circuit.buzzer.hertz).filter(|&hertz| hertz > 0)
    }

    /// How loud the buzzer is, from 0 to 1.
    pub fn volume(&self) -> f32 {
        self.rheostat(KnobRole::Volume)
    }

    /// The changes in the buzzer's sound since the last call, or the latest 256 of them.
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.circuit.buzzer.notes.drain(..).collect()
    }

    /// What the parts have objected to since the last call or `show`.
    pub fn take_faults(&mut self) -> Vec<String> {
        self.circuit.faults.take()
    }

    /// The warnings since the last call or `show`. Each is given once in a run.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.circuit.faults.take_warnings()
    }

    /// Whether the board has a buzzer.
    pub fn has_buzzer(&self) -> bool {
        let on_breadboard = self
            .circuit
            .breadboard
            .as_ref()
            .map(|board| board.has_buzzer());
        on_breadboard.unwrap_or(self.console.wiring.buzzer().is_some())
    }

    /// Whether a part has ever objected.
    pub fn has_faulted(&self) -> bool {
        self.circuit.faults.has_any
    }

    /// Everything that a player sees, and the tones and faults since the last call.
    pub fn show(&mut self) -> View {
        let tones = std::mem::take(&mut self.circuit.buzzer.begun);
        let mut view = View::new(
            self.time_ms(),
            self.read(),
            self.leds(),
            tones,
            self.take_faults(),
        );
        (view.warnings, view.serial) = (self.take_warnings(), self.take_serial());
        view
    }

    /// A picture of the display, or of the LED matrix.
    pub fn photo(&self) -> Photo {
        self.screen().map_or_else(
            || Photo::of_matrix(&self.matrix()),
            |screen| self.photograph(&screen),
        )
    }
}
