//! Without the feature `pixels`, no terminal is sent true pixels.

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
};

use crate::play::snapshot::Snapshot;

pub(in crate::play) enum Photos {}

impl Photos {
    pub(in crate::play) fn for_terminal() -> Option<Self> {
        None
    }

    pub(in crate::play) fn blank(&self) -> Self {
        match *self {}
    }

    pub(in crate::play) fn develop(&mut self, _: &Snapshot, _: Size) -> Option<Size> {
        match *self {}
    }

    pub(in crate::play) fn forget(&mut self) {}

    pub(in crate::play) fn draw(&mut self, _: &mut Buffer, _: Rect) {}
}
