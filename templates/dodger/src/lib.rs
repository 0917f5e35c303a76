//! Dodger: steer a ship past rocks, on a 16x2 display.

// The chip has no operating system, no heap and 2 KiB of RAM.
#![no_std]

mod board;
mod game;
mod view;

use gridcade_kit::{
    devices::controls::Input,
    runtime::{About, Manifest},
};

/// The console: this board, this game, this view.
pub struct Dodger;

impl Manifest for Dodger {
    const ABOUT: About = About {
        name: "dodger",
        title: "Dodger",
        summary: "Steer a ship past rocks",
        how_to_play: &[
            "Press the stick to start, and push it to move the ship.",
            "Each rock that goes by is a point, and each star that you catch is five.",
        ],
        opening: &["press stick", "wait 2s"],
    };
    const SETTINGS_TAG: u8 = b'j';
    const SELF_TEST: Input = board::STICK;
    const CHANGE: Input = Input::RIGHT;
    type Board = board::StarterKit;
    type Game = game::Flight;
    type View = view::Screens;

    fn action(button: Input) -> Option<game::Action> {
        match button {
            board::STICK => Some(game::Action::Start),
            _ => None,
        }
    }
}
