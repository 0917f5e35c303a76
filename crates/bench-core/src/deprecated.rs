//! Names that earlier releases had.

#![allow(deprecated)]

use crate::Panel;

/// A kind of display.
#[deprecated = "use `Panel`, which has every kind"]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glass {
    /// In colour.
    Tft,
    /// Monochrome dots.
    Nokia,
    /// Characters.
    Characters,
}

impl Glass {
    pub(crate) fn of(panel: Panel) -> Self {
        match panel {
            Panel::Tft => Self::Tft,
            Panel::Characters => Self::Characters,
            _ => Self::Nokia,
        }
    }
}
