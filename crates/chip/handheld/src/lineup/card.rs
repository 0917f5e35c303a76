//! What the menus and the saves need to know of a puzzle. It stays in flash.

use gridcade_devices::line::Text;
use gridcade_runtime::{Layout, Record};

use crate::{Choice, Icon, Puzzle, Scores, packed};

/// The kind of a puzzle's [`Scores`].
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Scoring {
    BestTimes,
    TopFive,
    Tally,
}

/// A puzzle's constants, in a form that is the same for all.
pub struct Card {
    pub(crate) name: Text,
    pub(crate) help: Text,
    pub(crate) icon: Icon,
    /// Each has one value if the puzzle offers none.
    pub(crate) levels: Choice,
    pub(crate) sizes: Choice,
    pub(crate) scoring: Scoring,
    /// Its values name the lines of best times, or of a tally.
    pub(crate) score_lines: Choice,
    pub(crate) has_hints: bool,
    pub(crate) layout: Layout,
    /// Of its record's payload.
    pub(crate) length: u8,
    pub(crate) board_start: u8,
}

const NO_CHOICE: Choice = Choice {
    names: packed!(@ ["", "BEST"], 4, 1, []),
    count: 1,
};

pub(super) const fn levels<P: Puzzle>() -> Choice {
    match P::LEVELS {
        Some(levels) => levels,
        None => NO_CHOICE,
    }
}

pub(super) const fn sizes<P: Puzzle>() -> Choice {
    match P::SIZES {
        Some(sizes) => {
            assert!(
                sizes.grids.len() == sizes.choice.count as usize,
                "each size needs a grid"
            );
            sizes.choice
        }
        None => NO_CHOICE,
    }
}

impl Card {
    /// The card of `P`, whose name and help have been packed.
    pub const fn of<P: Puzzle>(name: Text, help: Text, record: Record) -> Self {
        let Icon { picture, small, .. } = P::ICON;
        assert!(
            picture.width() <= 16 && picture.height() <= 16,
            "an icon's picture is at most 16x16"
        );
        assert!(
            small.width() <= 7 && small.height() <= 7,
            "an icon's small picture is at most 7x7"
        );
        let (scoring, score_lines) = match P::SCORES {
            Scores::BestTimes => (Scoring::BestTimes, levels::<P>()),
            Scores::TopFive => (
                Scoring::TopFive,
                Choice {
                    count: 5,
                    ..levels::<P>()
                },
            ),
            Scores::Tally(lines) => {
                assert!(
                    lines.count == 3,
                    "a tally has three lines: won, lost and drawn"
                );
                (Scoring::Tally, lines)
            }
        };
        Self {
            name,
            help,
            icon: P::ICON,
            levels: levels::<P>(),
            sizes: sizes::<P>(),
            scoring,
            score_lines,
            has_hints: P::HAS_HINTS,
            layout: record.layout,
            length: record.length as u8,
            board_start: record.length as u8 - P::BYTES,
        }
    }
}
