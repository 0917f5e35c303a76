//! The handheld's screens. One scene serves the colour display and the OLED.
//!
//! A scene is boxes of text, cells and pictures. A [`Place`] says where a box is on either display,
//! and an [`Easel`] draws those whose look has changed. Most puzzles need only a [`Grid`] and its
//! [`Face`]s; the rest is for one that overrides [`Puzzle::draw`](crate::Puzzle::draw).

mod brush;
mod cells;
mod colour;
mod easel;
mod face;
mod grid;
mod menus;
mod oled;
mod pages;
pub mod palette;
mod place;
pub mod places;

pub use brush::Brush;
pub use cells::Cells;
pub use colour::InColour;
pub use easel::{Easel, Emphasis};
pub use face::{CROSS, DOT, Face, Figure, Looks, QUERY, SMALL_DIGITS};
#[doc(hidden)]
pub use face::{colours_of, figures_of};
pub use grid::{Grid, Layout, Layouts, Plan};
pub use oled::OnOled;
pub use place::{Align, ColourBox, OledBox, Place};

use crate::{Handheld, Lineup, flow::Screen};

/// The whole scene.
#[inline(never)]
fn scene<L: Lineup>(easel: impl Easel, game: &Handheld<L>) {
    if game.screen == Screen::Playing {
        game.puzzle.draw(easel, &game.play, game.save.scores());
    } else {
        menus::draw(easel, game);
    }
}
