//! Character displays. One that can be probed for is found again whenever it goes missing.

use core::marker::PhantomData;

use gridcade_devices::{
    chip::Chip,
    display::{
        CharacterDriver,
        hd44780::{COLUMNS, Glyphs, Hd44780},
    },
    leds::Colour,
    line::Line,
    text,
};

use super::{Caption, Display, Pages, ShowsPages};
use crate::{Canvas, Settings};

/// A view's eight custom characters, whose codes are 0 to 7. The self-test's pattern is the last.
pub trait Characters {
    /// Their dots.
    const GLYPHS: Glyphs;
    /// What the bench reads each as.
    const MEANINGS: [char; 8];
}

/// One row of a character display, as a canvas.
pub struct Row {
    y: u8,
    line: Line,
}

impl Row {
    /// Which row it is.
    pub fn y(&self) -> u8 {
        self.y
    }

    /// Its characters, which begin empty.
    pub fn line(&mut self) -> &mut Line {
        &mut self.line
    }
}

impl Canvas for Row {
    fn advance(&self) -> u8 {
        1
    }

    fn write(&mut self, x: u16, y: u8, line: &Line) {
        if y == self.y {
            for index in 0..line.length() {
                self.line.set(x as u8 + index, line.at(index));
            }
        }
    }

    #[inline(always)]
    fn can_show(&self, y: u8, height: u8) -> bool {
        self.y.wrapping_sub(y) < height
    }
}

/// A character display with the custom characters `C`. Unless `D` says otherwise, it is the 20x4 on I2C.
pub struct Lcd<C, D = Hd44780> {
    /// Checks in a row that found no display.
    misses: u8,
    driver: D,
    characters: PhantomData<C>,
}

impl<C, D: CharacterDriver> Lcd<C, D> {
    /// Calls `scene` for each row, and sends what has changed.
    #[inline(always)]
    pub fn paint(&mut self, chip: impl Chip, mut scene: impl FnMut(&mut Row)) {
        let mut row = Row {
            y: 0,
            line: Line::NEW,
        };
        for index in 0..D::ROWS {
            let y = D::nth_row(index);
            row.y = y;
            row.line.clear();
            scene(&mut row);
            self.driver.show(chip, y, &row.line);
        }
    }
}

impl<C: Characters, D: CharacterDriver> Display for Lcd<C, D> {
    const NEW: Self = Self {
        misses: 0,
        driver: D::NEW,
        characters: PhantomData,
    };
    const PERIOD_MS: Option<u16> = Some(250);
    const CUSTOM_GLYPHS: Option<(Glyphs, [char; 8])> = Some((C::GLYPHS, C::MEANINGS));
    type SelfTest = Pages;

    fn check(&mut self, chip: impl Chip) -> bool {
        self.driver.check(chip);
        self.misses = if self.driver.is_connected() {
            0
        } else {
            self.misses % 8 + 1
        };
        self.misses > 0
    }

    /// Two red flashes every two seconds, starting once a first search has failed.
    fn error_colour(&self) -> Option<Colour> {
        let colour = if matches!(self.misses, 2 | 4) {
            Colour::RED
        } else {
            Colour::OFF
        };
        (self.misses > 0 && !self.driver.is_connected()).then_some(colour)
    }

    fn prepare(&mut self, chip: impl Chip, settings: Settings) -> bool {
        self.driver.set_variant(settings.is_mjkdz());
        if !self.driver.is_connected() {
            self.driver.connect(chip, C::GLYPHS);
        }
        self.driver.is_connected()
    }

    fn finish(&mut self, chip: impl Chip) {
        self.driver.finish(chip);
    }

    fn forget(&mut self) {
        self.driver.forget();
    }
}

impl<C, D: CharacterDriver> ShowsPages for Lcd<C, D> {
    #[inline(never)]
    fn draw_page(&mut self, chip: impl Chip, write: impl Fn(Caption, &mut Line)) {
        self.paint(chip, |Row { y, line }| {
            write(Caption::Next, line);
            let is_first_page = line.length() == 0;
            line.clear();
            if D::ROWS < 4 {
                return write_short_page(*y, is_first_page, line, &write);
            }
            if *y == 0 {
                line.text(text!("SELF-TEST |SELF-TEST  ").item(is_first_page.into()));
            }
            let caption = match (*y, is_first_page) {
                (1, _) => Caption::Control,
                (0, false) => Caption::Next,
                (0, true) | (2, false) => Caption::Subject,
                (2, true) | (_, false) => Caption::Action,
                _ => {
                    return (0..COLUMNS)
                        .for_each(|x| line.push(if x % 2 == 0 { 7 } else { b'A' + x / 2 }));
                }
            };
            write(caption, line);
        });
    }
}

/// Two rows have no room for a pattern.
fn write_short_page(
    y: u8,
    is_first_page: bool,
    line: &mut Line,
    write: impl Fn(Caption, &mut Line),
) {
    if y > 0 {
        write(Caption::Action, line);
    } else if is_first_page {
        line.text(text!("TEST "));
        write(Caption::Control, line);
    } else {
        write(Caption::Subject, line);
        if line.length() == 0 {
            write(Caption::Next, line);
        }
    }
}
