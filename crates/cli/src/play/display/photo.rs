//! True pixels, in terminals that speak the kitty, iTerm2 or sixel protocol.

use gridcade_circuit::{Photo, Screen};
use image::{DynamicImage, RgbImage, imageops::FilterType};
use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
};
use ratatui_image::{
    Resize, ResizeEncodeRender,
    picker::{Picker, ProtocolType, cap_parser::QueryStdioOptions},
    protocol::StatefulProtocol,
};

use crate::play::snapshot::Snapshot;

/// A larger picture would take long to encode and send, at every change.
const WIDEST: f32 = 1100.0;

pub(in crate::play) struct Photos {
    picker: Picker,
    /// The generation of the snapshot and the room that `picture` was made for.
    made_for: Option<(u64, Size)>,
    picture: Option<StatefulProtocol>,
}

impl Photos {
    pub(in crate::play) fn new(picker: Picker) -> Self {
        Self {
            picker,
            made_for: None,
            picture: None,
        }
    }

    /// Asks the terminal whether it can show them.
    pub(in crate::play) fn for_terminal() -> Option<Self> {
        // Inside a multiplexer the question would change its settings, and may never be answered.
        let term = std::env::var("TERM").unwrap_or_default();
        let is_hopeless = ["tmux", "screen", "linux"]
            .iter()
            .any(|name| term.starts_with(name));
        if is_hopeless || std::env::var_os("TMUX").is_some() {
            return None;
        }
        let options = QueryStdioOptions {
            timeout_ms: 1000,
            ..QueryStdioOptions::default()
        };
        let picker = Picker::from_query_stdio_with_options(options).ok()?;
        (picker.protocol_type() != ProtocolType::Halfblocks).then(|| Self::new(picker))
    }

    /// For the same terminal, with no picture yet.
    pub(in crate::play) fn blank(&self) -> Self {
        Self::new(self.picker.clone())
    }

    /// Brings the picture up to date, and gives its size in characters.
    pub(in crate::play) fn develop(&mut self, snapshot: &Snapshot, room: Size) -> Option<Size> {
        let wanted = Some((snapshot.generation, room));
        if std::mem::replace(&mut self.made_for, wanted) != wanted {
            let image = self.scaled(&snapshot.display.as_ref()?.screen, room)?;
            // Keeping the protocol's state replaces the terminal's copy, instead of adding another.
            self.picture = Some(match self.picture.take() {
                Some(old) => {
                    let font = self.picker.font_size();
                    StatefulProtocol::new(image, font, None, old.protocol_type_owned())
                }
                None => self.picker.new_resize_protocol(image),
            });
        }
        Some(self.picture.as_ref()?.size_for(Resize::Fit(None), room))
    }

    /// Has the picture sent again, as it must be after the window was wiped.
    pub(in crate::play) fn forget(&mut self) {
        self.made_for = None;
    }

    pub(in crate::play) fn draw(&mut self, buffer: &mut Buffer, area: Rect) {
        if let Some(picture) = &mut self.picture {
            picture.resize_encode_render(&Resize::Fit(None), area, buffer);
        }
    }

    /// The display, enlarged by a whole number so that it stays sharp, or else shrunk to fit.
    fn scaled(&self, screen: &Screen, room: Size) -> Option<DynamicImage> {
        let (photo, font) = (Photo::of_screen(screen), self.picker.font_size());
        let [width, height] = [photo.width, photo.height].map(|length| length as f32);
        let across = (f32::from(room.width) * f32::from(font.width)).min(WIDEST) / width;
        let down = f32::from(room.height) * f32::from(font.height) / height;
        let (scale, filter) = match across.min(down) {
            scale @ 1.0.. => (scale.floor(), FilterType::Nearest),
            scale => (scale, FilterType::Triangle),
        };
        let image = RgbImage::from_raw(width as u32, height as u32, photo.pixels.into_flattened())?;
        let [width, height] = [width, height].map(|length| ((length * scale) as u32).max(1));
        Some(DynamicImage::from(image).resize_exact(width, height, filter))
    }
}
