//! Turns ASCII art into bytes while compiling.
//!
//! A sheet is text in which `#` is ink and `.` is paper. Pictures stand side by side, `across` to
//! a band, and bands follow each other. Every other character is ignored, so captions are free.

/// A sheet of equally sized pictures.
pub struct Sheet {
    /// The drawing.
    pub art: &'static str,
    /// Width of one picture.
    pub width: usize,
    /// Height of one picture.
    pub height: usize,
    /// Pictures in each band.
    pub across: usize,
}

impl Sheet {
    /// Packs the pictures one bit a pixel, as `N` columns with the top pixel in bit 0.
    pub const fn columns<const N: usize>(&self) -> [u8; N] {
        let mut columns = [0; N];
        let mut scan = self.scan();
        while let Some(dot) = scan.next_ink() {
            columns[dot.picture * self.width + dot.x] |= 1 << dot.y;
        }
        assert!(scan.dots == N * self.height, "the art has the wrong size");
        columns
    }

    /// Walks over the inked pixels.
    pub const fn scan(&self) -> Scan<'_> {
        Scan {
            sheet: self,
            offset: 0,
            dots: 0,
        }
    }
}

/// An inked pixel.
pub struct Dot {
    /// Which picture of the sheet it is in.
    pub picture: usize,
    /// From the picture's left.
    pub x: usize,
    /// From the picture's top.
    pub y: usize,
}

/// An iterator that works in `const fn`.
pub struct Scan<'a> {
    sheet: &'a Sheet,
    offset: usize,
    dots: usize,
}

impl Scan<'_> {
    /// The next inked pixel.
    pub const fn next_ink(&mut self) -> Option<Dot> {
        let &Sheet {
            art,
            width,
            height,
            across,
        } = self.sheet;
        while self.offset < art.len() {
            let character = art.as_bytes()[self.offset];
            let (row, column) = (self.dots / (width * across), self.dots % (width * across));
            self.offset += 1;
            self.dots += matches!(character, b'#' | b'.') as usize;
            if character == b'#' {
                let picture = row / height * across + column / width;
                return Some(Dot {
                    picture,
                    x: column % width,
                    y: row % height,
                });
            }
        }
        assert!(
            self.dots.is_multiple_of(width * height * across),
            "a band of the art is incomplete"
        );
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_side_by_side_become_columns() {
        let art = "one two
                   #.  .#
                   ##  ..";
        let sheet = Sheet {
            art,
            width: 2,
            height: 2,
            across: 2,
        };
        assert_eq!(sheet.columns(), [0b11, 0b10, 0b00, 0b01]);
    }
}
