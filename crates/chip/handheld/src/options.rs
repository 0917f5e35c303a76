//! What a player chooses before a game.

use gridcade_devices::line::Text;

use crate::{Words, draw::Grid};

/// What a puzzle's menu is set to. Each counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Options {
    /// Of its [`LEVELS`](crate::Puzzle::LEVELS).
    pub level: u8,
    /// Of its [`SIZES`](crate::Puzzle::SIZES).
    pub size: u8,
}

/// A line of a menu with two to four values. Made by [`choice!`](crate::choice).
#[derive(Clone, Copy)]
pub struct Choice {
    /// Its name, and then each value.
    pub(crate) names: Text,
    pub(crate) count: u8,
}

impl Choice {
    /// What a menu's line has room for, after its mark.
    const WIDTH: usize = 14;

    #[doc(hidden)]
    pub const fn new(names: Text, name: &str, mut values: &[&str]) -> Self {
        assert!(
            matches!(values.len(), 2..=4),
            "a choice has from two to four values"
        );
        let count = values.len() as u8;
        while let [value, others @ ..] = values {
            const_panic::concat_assert!(
                name.len() + 1 + value.len() <= Self::WIDTH,
                "a menu has room for ",
                Self::WIDTH,
                " characters, and not for ",
                name,
                " with ",
                *value
            );
            values = others;
        }
        Self { names, count }
    }
}

/// Makes a [`Choice`]: `choice!("LEVEL": "EASY", "HARD")`.
#[macro_export]
macro_rules! choice {
    ($name:literal: $($value:literal),+ $(,)?) => {
        $crate::Choice::new($crate::packed!(@ [$name, $($value),+], 14, 1, []), $name, &[$($value),+])
    };
}

/// The sizes of puzzle `P`. Each has best times of its own.
pub struct Sizes<P> {
    /// The line of the menu.
    pub choice: Choice,
    /// One for each of its values.
    pub grids: &'static [Grid],
    /// The size of a game. The puzzle stores that, since the menu may be changed meanwhile.
    pub in_play: fn(&P) -> u8,
    /// Says, under the best times, which size they are for.
    pub caption: fn(u8) -> Words,
}
