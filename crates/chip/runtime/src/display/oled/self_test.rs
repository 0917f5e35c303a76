//! The OLED's page of the self-test.

use gridcade_devices::{
    chip::Chip,
    display::ssd1306::{HEIGHT, WIDTH},
    font,
    line::Line,
    text,
};

use super::Oled;
use crate::{
    Canvas,
    display::{Caption, ShowsPages},
};

impl<const SLOTS: usize> ShowsPages for Oled<SLOTS> {
    #[inline(never)]
    fn draw_page(&mut self, chip: impl Chip, write: impl Fn(Caption, &mut Line)) {
        // The line that names a key is looked at and sent before the slower ones.
        for quick in (0..2u8).rev() {
            self.paint(chip, |mut plotter| {
                // All four edges of this frame show only if the columns are where the driver takes them to be.
                plotter.fill(0, 0, WIDTH, HEIGHT);
                plotter.invert(1, 1, WIDTH - 2, HEIGHT - 2);
                let mut line = Line::NEW;
                for row in 0..6u8 {
                    let y = 4 + row * 10;
                    let is_passed_over =
                        plotter.0.width == 0 && (row == 0 || (row > 1 && quick != 0));
                    if is_passed_over || !plotter.can_show(y, font::HEIGHT) {
                        continue;
                    }
                    match row {
                        0 => line.clear().text(text!("SELF-TEST")),
                        _ => write(Caption::nth(row - 1), line.clear()),
                    }
                    for index in 0..14 {
                        plotter.needs(
                            22 + index * font::PITCH,
                            y,
                            font::WIDTH,
                            font::HEIGHT,
                            line.at(index),
                        );
                    }
                    plotter.write(22, y, &line);
                }
            });
        }
    }
}
