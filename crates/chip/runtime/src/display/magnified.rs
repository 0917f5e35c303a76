//! The colour display standing in for the Nokia, so that a view of dots runs on either.

use gridcade_devices::{
    chip::Chip,
    display::{band::Band, ili9341::rgb565, pcd8544},
    line::Line,
};

use super::{Caption, Display, Dots, Pages, ShowsPages, Tft};
use crate::Settings;
#[cfg(not(target_arch = "avr"))]
use crate::host::{Area, Grid, Picture};

const SCALE: u8 = 3;
const LEFT: u16 = 34;
const TOP: u8 = 48;
const INK: u16 = rgb565(0x10_20_18);
const PAPER: u16 = rgb565(0xB8_E0_B0);

/// 84x48 dots in the middle of a colour display, three times as large.
pub struct Magnified(Tft);

impl Dots for Magnified {
    fn paint(&mut self, chip: impl Chip, mut scene: impl FnMut(&mut Band, &mut Line)) {
        let (painter, mut line) = (self.0.paint(chip), Line::NEW);
        if painter.is_fresh() {
            painter.clear(PAPER);
        }
        for top in (0..pcd8544::HEIGHT).step_by(8) {
            let mut band = Band::at(top);
            scene(&mut band, line.clear());
            painter.driver().dots(
                LEFT,
                TOP + top * SCALE,
                SCALE,
                INK,
                PAPER,
                pcd8544::WIDTH,
                |x| band.columns()[usize::from(x)],
            );
        }
    }

    #[cfg(not(target_arch = "avr"))]
    fn read_dots(picture: &Picture, read: fn(&Picture) -> Option<Grid>) -> Option<Grid> {
        let [width, height, top, scale] =
            [pcd8544::WIDTH, pcd8544::HEIGHT, TOP, SCALE].map(usize::from);
        let corner = |x, y| (usize::from(LEFT) + x * scale, top + y * scale);
        let dots = (0..width * height).map(|dot| {
            let (x, y) = corner(dot % width, dot / width);
            if picture.get(x, y) == Some(INK) {
                Picture::INK
            } else {
                Picture::PAPER
            }
        });
        let mut grid = read(&Picture {
            width,
            height,
            pixels: dots.collect(),
        })?;
        let (x, y) = corner(grid.area.x, grid.area.y);
        for (spans, (old, new)) in grid
            .spans
            .iter_mut()
            .zip([(grid.area.x, x), (grid.area.y, y)])
        {
            let place = |dot: usize| new + dot * scale - old * scale;
            spans
                .iter_mut()
                .for_each(|span| *span = place(span.start)..place(span.end));
        }
        Some(Grid {
            area: Area::new(x, y, grid.area.width * scale, grid.area.height * scale),
            ..grid
        })
    }
}

impl Display for Magnified {
    const NEW: Self = Self(Tft::NEW);
    type SelfTest = Pages;

    fn warm_up(chip: impl Chip) {
        <Tft>::warm_up(chip);
    }

    fn prepare(&mut self, chip: impl Chip, settings: Settings) -> bool {
        self.0.prepare(chip, settings)
    }

    fn finish(&mut self, chip: impl Chip) {
        self.0.finish(chip);
    }

    fn forget(&mut self) {
        self.0.forget();
    }

    fn draw_panic(chip: impl Chip) {
        <Tft>::draw_panic(chip);
    }
}

impl ShowsPages for Magnified {
    fn draw_page(&mut self, chip: impl Chip, write: impl Fn(Caption, &mut Line)) {
        self.0.draw_page(chip, write);
    }
}
