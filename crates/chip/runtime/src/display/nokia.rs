//! The Nokia display. Every frame is sent whole, set-up included.

use gridcade_devices::{
    chip::Chip,
    display::{
        band::{Band, Columns},
        pcd8544::{Pcd8544, WIDTH},
    },
    line::Line,
    text,
};

use super::{Caption, Display, Pages, ShowsPages};
use crate::Settings;
#[cfg(not(target_arch = "avr"))]
use crate::host::{Grid, Picture};

/// A display that can show 84x48 dots.
pub trait Dots: Display {
    /// Sends a frame. `scene` is called once for each band, with a line to build its text in.
    fn paint(&mut self, chip: impl Chip, scene: impl FnMut(&mut Band, &mut Line));

    /// Sends a frame whose top band is drawn by `heading`, and whose others are `rest`. Where that
    /// is worked out as it is sent, it is about twice as quick as [`paint`](Self::paint).
    fn stream(
        &mut self,
        chip: impl Chip,
        heading: impl Fn(&mut Band, &mut Line),
        rest: impl Columns,
    ) {
        self.paint(chip, |band, line| match band.top() {
            0 => heading(band, line),
            _ => band.copy(rest),
        });
    }

    /// Finds a board on the display with `read`, which sees only the dots.
    #[cfg(not(target_arch = "avr"))]
    fn read_dots(picture: &Picture, read: fn(&Picture) -> Option<Grid>) -> Option<Grid> {
        read(picture)
    }
}

/// An 84x48 display.
pub struct Nokia {
    settings: Settings,
}

impl Dots for Nokia {
    #[inline(always)]
    fn paint(&mut self, chip: impl Chip, mut scene: impl FnMut(&mut Band, &mut Line)) {
        let (mut line, settings) = (Line::NEW, self.settings);
        Pcd8544(chip).shifted_frame(
            settings.contrast(),
            settings.bias(),
            settings.is_shifted(),
            |band| scene(band, line.clear()),
        );
    }

    #[inline(always)]
    fn stream(
        &mut self,
        chip: impl Chip,
        heading: impl Fn(&mut Band, &mut Line),
        rest: impl Columns,
    ) {
        Pcd8544(chip).streamed_frame(
            self.settings.contrast(),
            self.settings.bias(),
            self.settings.is_shifted(),
            |band| heading(band, &mut { Line::NEW }),
            rest,
        );
    }
}

impl Display for Nokia {
    const NEW: Self = Self {
        settings: Settings::DEFAULT,
    };
    /// A display that lost contact is blank for at most this long.
    const PERIOD_MS: Option<u16> = Some(2000);
    type SelfTest = Pages;

    fn prepare(&mut self, chip: impl Chip, settings: Settings) -> bool {
        if core::mem::replace(&mut self.settings, settings).is_shifted() && !settings.is_shifted() {
            Pcd8544(chip).reset();
        }
        Pcd8544(chip).release_reset();
        true
    }
}

impl ShowsPages for Nokia {
    #[inline(never)]
    fn draw_page(&mut self, chip: impl Chip, write: impl Fn(Caption, &mut Line)) {
        self.paint(chip, |band, line| {
            let y = band.top();
            match y / 8 {
                0 => line.text(text!("SELF-TEST")),
                row => write(Caption::nth(row - 1), line),
            }
            if y == 40 && line.length() == 0 {
                for square in 0..WIDTH / 4 {
                    band.fill(square * 4, y + square % 2 * 4, 4, 4);
                }
            }
            band.centred(WIDTH / 2, y, line);
        });
    }
}
