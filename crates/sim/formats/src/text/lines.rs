//! Reading a stream one line at a time.

use std::io::{BufRead, BufReader, Read};

use super::TextError;
use crate::limits;

const BYTE_ORDER_MARK: char = '\u{FEFF}';
const DOS_END_OF_FILE: char = '\u{1A}';

#[cfg(any(not(target_family = "wasm"), feature = "decoder"))]
type Decoded<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;
/// The browser has turned the text into UTF-8 already, and the decoder's tables would double the download.
#[cfg(all(target_family = "wasm", not(feature = "decoder")))]
type Decoded<R> = R;

/// The lines of a stream, each with its number (from 1) and without its line end. Bytes that are
/// not UTF-8 become U+FFFD, so that they do no harm in a title or a comment.
///
/// It never waits for a byte beyond the line that it returns, because the writer may be a program
/// that waits for our answer before it sends more. It ends after the first error.
#[derive(Debug)]
pub struct Lines<R> {
    reader: BufReader<Decoded<R>>,
    /// A line feed that comes next is the rest of the last line's end.
    after_carriage_return: bool,
    number: usize,
    finished: bool,
}

impl<R: BufRead> Lines<R> {
    /// Reads from a stream.
    pub fn new(reader: R) -> Self {
        #[cfg(any(not(target_family = "wasm"), feature = "decoder"))]
        let reader = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(reader);
        Self {
            reader: BufReader::new(reader),
            after_carriage_return: false,
            number: 0,
            finished: false,
        }
    }

    fn read_line(&mut self) -> Result<Option<String>, TextError> {
        let mut line = Vec::new();
        for byte in (&mut self.reader).bytes() {
            let byte = byte?;
            let after_carriage_return =
                std::mem::replace(&mut self.after_carriage_return, byte == b'\r');
            match byte {
                b'\n' if after_carriage_return => {}
                b'\n' | b'\r' => return Ok(Some(tidy(&line))),
                0 => return Err(TextError::NotText(self.number)),
                _ if line.len() == limits::LINE_BYTES => {
                    return Err(TextError::LineTooLong(self.number));
                }
                _ => line.push(byte),
            }
        }
        self.finished = true;
        Ok(Some(tidy(&line)).filter(|last| !last.is_empty()))
    }
}

/// Any line may start with a byte-order mark, since joining files leaves them in the middle.
fn tidy(line: &[u8]) -> String {
    String::from_utf8_lossy(line)
        .trim_start_matches(BYTE_ORDER_MARK)
        .trim_end_matches(DOS_END_OF_FILE)
        .to_owned()
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<(usize, String), TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        self.number += 1;
        let line = self.read_line();
        self.finished |= line.is_err();
        Some(line.transpose()?.map(|text| (self.number, text)))
    }
}
