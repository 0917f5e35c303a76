//! Turns ASCII art into bytes while compiling.
//!
//! A sheet is text in which `#` is ink and `.` is paper. Pictures stand side by side, `across` to
//! a band, and bands follow each other. Every other character is ignored, so captions are free.

use const_panic::concat_assert;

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
    /// Measures a drawing. Spaces lie between its pictures, and a caption or an empty line between its bands.
    pub const fn of(art: &'static str) -> Self {
        let mut sheet = Self {
            art,
            width: 0,
            height: 0,
            across: 0,
        };
        let (mut rest, mut number, mut rows) = (art.as_bytes(), 0usize, 0);
        // An editor may have put a byte order mark first.
        if let [0xEF, 0xBB, 0xBF, text @ ..] = rest {
            rest = text;
        }
        loop {
            let (is_last, mut length) = (rest.is_empty(), 0);
            while length < rest.len() && !matches!(rest.split_at(length).0, [.., b'\n']) {
                length += 1;
            }
            let line;
            (line, rest) = rest.split_at(length);
            number += 1;
            if sheet.measure_line(line, number) {
                rows += 1;
            } else if rows > 0 {
                concat_assert!(
                    sheet.height == 0 || sheet.height == rows,
                    "the pictures that end in line ",
                    number - 1,
                    " of the art have ",
                    rows,
                    " rows, and the first have ",
                    sheet.height
                );
                (sheet.height, rows) = (rows, 0);
            }
            if is_last {
                assert!(
                    sheet.height > 0,
                    "the art has no picture: draw one with `#` and `.`"
                );
                return sheet;
            }
        }
    }

    /// Gives whether a line is a row of pictures, and not a caption.
    const fn measure_line(&mut self, line: &[u8], number: usize) -> bool {
        let (mut index, mut run, mut pictures, mut has_words) = (0, 0, 0usize, false);
        while index <= line.len() {
            let character = if index < line.len() {
                line[index]
            } else {
                b' '
            };
            if matches!(character, b'#' | b'.') {
                run += 1;
            } else {
                has_words |= !character.is_ascii_whitespace();
                concat_assert!(
                    !has_words || run + pictures == 0,
                    "line ",
                    number,
                    " of the art has `#` or `.` among other characters"
                );
                if run > 0 {
                    concat_assert!(
                        self.width == 0 || self.width == run,
                        "line ",
                        number,
                        " of the art has a row of ",
                        run,
                        " dots, and the first has ",
                        self.width
                    );
                    (self.width, run, pictures) = (run, 0, pictures + 1);
                }
            }
            index += 1;
        }
        if pictures > 0 {
            concat_assert!(
                self.across == 0 || self.across == pictures,
                "line ",
                number,
                " of the art has ",
                pictures,
                " pictures side by side, and the first has ",
                self.across
            );
            self.across = pictures;
        }
        pictures > 0
    }

    /// How many [`columns`](Self::columns) all the pictures have.
    pub const fn bytes(&self) -> usize {
        let mut scan = self.scan();
        while scan.next_ink().is_some() {}
        scan.dots / self.height * self.height.div_ceil(8)
    }

    /// Packs the pictures one bit a pixel, as `N` columns with the top pixel in bit 0. Those of a
    /// picture's next eight rows follow.
    pub const fn columns<const N: usize>(&self) -> [u8; N] {
        let mut columns = [0; N];
        let mut scan = self.scan();
        while let Some(dot) = scan.next_ink() {
            let page = dot.picture * self.height.div_ceil(8) + dot.y / 8;
            columns[page * self.width + dot.x] |= 1 << (dot.y % 8);
        }
        assert!(
            scan.dots * self.height.div_ceil(8) == N * self.height,
            "the art has the wrong size"
        );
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

    #[test]
    fn a_drawing_is_measured_however_it_was_saved() {
        for art in [
            "#. .#\n## ..",
            "\u{FEFF}#.\t.#  \r\n  ##  ..\r\n\r\n",
            "one\n#.\n##\ntwo\n.#\n..",
        ] {
            assert_eq!(Sheet::of(art).columns(), [0b11, 0b10, 0b00, 0b01]);
        }
    }

    #[test]
    fn a_slip_in_a_drawing_is_named() {
        extern crate std;
        for (art, slip) in [
            ("##\n#", "line 2 of the art has a row of 1 dots"),
            ("##\n#o", "line 2 of the art has `#` or `.` among"),
            ("# #\n#", "line 2 of the art has 1 pictures"),
            ("#\n#\n\n#", "end in line 4 of the art have 1 rows"),
            ("", "no picture"),
        ] {
            let panic = std::panic::catch_unwind(|| Sheet::of(art).width).unwrap_err();
            let owned = panic
                .downcast_ref::<std::string::String>()
                .map(|text| &**text);
            let message = owned.or(panic.downcast_ref::<&str>().copied()).unwrap();
            assert!(message.contains(slip), "{message}");
        }
    }
}
