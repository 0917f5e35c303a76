//! What a view is.

use gridcade_devices::chip::Chip;

#[cfg(not(target_arch = "avr"))]
use crate::host::{Grid, Picture};
use crate::{Event, Game, Settings, display::Display};

/// A game drawn on a kind of display. Its own state is what it drew last, if it needs any.
pub trait View {
    /// The state at power-on, all zero.
    const NEW: Self;
    /// What it shows.
    type Game: Game;
    /// What it draws on.
    type Display: Display;

    /// Brings the display up to date.
    fn draw(&mut self, chip: impl Chip, display: &mut Self::Display, game: &Self::Game);

    /// Comes before the first `draw` after power-on, for what can be done while the display starts up.
    fn head_start(&mut self, _chip: impl Chip, _settings: Settings) {}

    /// Sees an event just before the game does, so that it can answer one that will take long.
    fn foresee(
        &mut self,
        _chip: impl Chip,
        _display: &mut Self::Display,
        _game: &Self::Game,
        _event: Event<<Self::Game as Game>::Action>,
    ) {
    }

    /// Another [period](Display::PERIOD_MS) of the display has passed.
    fn next_frame(&mut self) {}

    /// Finds the game's board in the display's pixels, for the bench. It never sees the game.
    #[cfg(not(target_arch = "avr"))]
    fn read_grid(_picture: &Picture) -> Option<Grid> {
        None
    }
}
