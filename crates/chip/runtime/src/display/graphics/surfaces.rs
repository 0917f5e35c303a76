//! How each display takes its tiles.

use bytemuck::Pod;
use gridcade_devices::{
    chip::Chip,
    display::{ili9341, pcd8544, ssd1306},
};

use super::{
    memory::Marks,
    shape::{Content, TILE_HEIGHT, Tile},
};
use crate::display::{Display, Dots, Nokia, Oled, Rgb, ShowsPages, Tft};

/// A display that [`Graphics`](super::Graphics) can draw on.
pub trait Surface: Display + ShowsPages {
    /// Dots across and down.
    const SIZE: [i16; 2];
    /// A power of two.
    const TILE_WIDTH: u8;
    /// Bytes with a bit for each tile.
    type Marks: Pod;

    /// Has `render` draw each tile that is `soiled` or that the display has lost, and sends it.
    fn send(&mut self, chip: impl Chip, soiled: Marks, render: impl Fn(Tile));
}

impl<const SLOTS: usize> Surface for Oled<SLOTS> {
    const SIZE: [i16; 2] = [ssd1306::WIDTH as i16, ssd1306::HEIGHT as i16];
    const TILE_WIDTH: u8 = 32;
    type Marks = [u8; 4];

    fn send(&mut self, chip: impl Chip, soiled: Marks, render: impl Fn(Tile)) {
        soiled.visit(self.take_loss(), |column, page| {
            let left = column * Self::TILE_WIDTH;
            self.draw_strip(chip, left, page * 8, Self::TILE_WIDTH, |columns| {
                render(Tile {
                    x: left.into(),
                    y: i16::from(page) * TILE_HEIGHT,
                    content: Content::Dots(columns),
                });
            });
        });
    }
}

impl<const SLOTS: usize> Surface for Tft<SLOTS> {
    const SIZE: [i16; 2] = [ili9341::WIDTH as i16, ili9341::HEIGHT as i16];
    const TILE_WIDTH: u8 = 16;
    type Marks = [u8; 75];

    fn send(&mut self, chip: impl Chip, soiled: Marks, render: impl Fn(Tile)) {
        let painter = self.paint(chip);
        soiled.visit(painter.is_fresh(), |column, row| {
            let (x, y) = (
                u16::from(column) * u16::from(Self::TILE_WIDTH),
                row * TILE_HEIGHT as u8,
            );
            let mut pixels = [[Rgb::BLACK; TILE_HEIGHT as usize]; 16];
            render(Tile {
                x: x.cast_signed(),
                y: y.into(),
                content: Content::Pixels(&mut pixels),
            });
            painter
                .driver()
                .open_window(x, y, Self::TILE_WIDTH.into(), TILE_HEIGHT as u8);
            // A run of one colour goes out at the wire's speed.
            let (mut colour, mut run) = (pixels[0][0], 0u8);
            for row in 0..TILE_HEIGHT as usize {
                for column in &pixels {
                    if column[row] != colour {
                        chip.send_run(colour.0, run.into());
                        (colour, run) = (column[row], 0);
                    }
                    run += 1;
                }
            }
            chip.send_run(colour.0, run.into());
        });
    }
}

/// Its whole frame takes only a millisecond on the wire, and mends a display that lost contact.
impl Surface for Nokia {
    const SIZE: [i16; 2] = [pcd8544::WIDTH as i16, pcd8544::HEIGHT as i16];
    const TILE_WIDTH: u8 = 64;
    type Marks = [u8; 1];

    fn send(&mut self, chip: impl Chip, _: Marks, render: impl Fn(Tile)) {
        self.paint(chip, |band, _| {
            render(Tile {
                x: 0,
                y: band.top().into(),
                content: Content::Dots(band.columns_mut()),
            });
        });
    }
}
