//! Intel HEX, the format that AVR programmers read and write.
//!
//! The `ihex` crate handles single records. This module checks the file as a whole.

use ihex::{ReaderError, Record};

use crate::limits::{self, Limit};
use crate::text::{self, TextError, quote};

/// What erased flash and EEPROM read as.
pub const ERASED: u8 = 0xFF;

const BYTES_PER_RECORD: usize = 16;

/// Bytes at consecutive addresses.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Segment {
    /// The address of the first byte.
    pub address: u32,
    /// The contents.
    pub bytes: Vec<u8>,
}

/// Why a file is not sound Intel HEX.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HexError {
    /// The file is larger than any for these chips.
    #[error(transparent)]
    OverLimit(#[from] Limit),
    /// The file could not be read as text.
    #[error(transparent)]
    Text(#[from] TextError),
    /// One line is wrong.
    #[error("line {line}: {reason}")]
    Line {
        /// Its number, from 1.
        line: usize,
        /// What is wrong with it.
        reason: String,
    },
}

/// Reads a file meant for a memory of `size` bytes. The segments come in order of address.
pub fn read(bytes: &[u8], size: usize) -> Result<Vec<Segment>, HexError> {
    read_below(bytes, size, u64::MAX)
}

/// As [`read`], but passes over the addresses from `other_memories` up.
pub(crate) fn read_below(
    bytes: &[u8],
    size: usize,
    other_memories: u64,
) -> Result<Vec<Segment>, HexError> {
    limits::HEX_FILE.check(bytes)?;
    let mut memory = Memory {
        other_memories,
        cells: vec![None; size],
        base: 0,
        ended: false,
    };
    let mut last_line = 1;
    for line in text::lines(bytes)? {
        let (line, text) = line?;
        // avrdude can follow each record with a comment.
        let record = text.split("//").next().unwrap_or_default().trim();
        if !record.is_empty() {
            let taken = memory.take(record);
            taken.map_err(|reason| HexError::Line { line, reason })?;
            last_line = line;
        }
    }
    if !memory.ended {
        return Err(HexError::Line {
            line: last_line,
            reason: "the file stops without Intel HEX's end record, so it may be cut short".into(),
        });
    }
    Ok(memory.segments())
}

/// Whether a file is meant to be Intel HEX, sound or not.
///
/// A first colon proves nothing, since a raw image may start with any byte. It takes a whole first
/// record, or a word that starts as a record does in a file that is largely made of digits.
pub(crate) fn looks_like_hex(bytes: &[u8]) -> bool {
    const SAMPLE_BYTES: usize = 4096;
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    // This leaves the same text whatever the encoding and byte-order mark.
    let ascii = sample.iter().filter(|byte| (1..0x80).contains(*byte));
    let text: String = ascii.map(|&byte| char::from(byte)).collect();

    let first_word = text.split_whitespace().next().unwrap_or_default();
    let starts_record = |rest: &str| rest.bytes().take_while(u8::is_ascii_hexdigit).count() >= 6;
    let mut after_colons = text
        .split_whitespace()
        .filter_map(|word| word.strip_prefix(':'));
    let digits = text.bytes().filter(u8::is_ascii_hexdigit).count();
    Record::from_record_string(first_word).is_ok()
        || (digits * 3 > sample.len() && after_colons.any(starts_record))
}

/// A memory that is being filled from a file.
struct Memory {
    cells: Vec<Option<u8>>,
    other_memories: u64,
    /// What the last extended address record adds to each offset.
    base: u64,
    ended: bool,
}

impl Memory {
    fn take(&mut self, text: &str) -> Result<(), String> {
        if self.ended {
            return Err(format!("{} comes after the end record", quote(text)));
        }
        match Record::from_record_string(text).map_err(|error| describe(error, text))? {
            Record::Data { offset, value } => self.store(self.base + u64::from(offset), &value)?,
            Record::ExtendedSegmentAddress(segment) => self.base = u64::from(segment) << 4,
            Record::ExtendedLinearAddress(upper) => self.base = u64::from(upper) << 16,
            Record::EndOfFile => self.ended = true,
            // An AVR always starts at its reset vector.
            Record::StartSegmentAddress { .. } | Record::StartLinearAddress(_) => {}
        }
        Ok(())
    }

    fn store(&mut self, start: u64, bytes: &[u8]) -> Result<(), String> {
        let size = self.cells.len();
        for (address, &byte) in (start..self.other_memories).zip(bytes) {
            let index = usize::try_from(address).unwrap_or(usize::MAX);
            let cell = self.cells.get_mut(index).ok_or_else(|| {
                format!("address {address:#06X} is outside the memory of {size} bytes")
            })?;
            if cell.replace(byte).is_some() {
                return Err(format!("address {address:#06X} is given twice"));
            }
        }
        Ok(())
    }

    fn segments(&self) -> Vec<Segment> {
        let mut segments = Vec::new();
        let mut address = 0;
        for run in self.cells.chunk_by(|a, b| a.is_some() == b.is_some()) {
            if let Some(bytes) = run.iter().copied().collect() {
                segments.push(Segment { address, bytes });
            }
            address += run.len() as u32;
        }
        segments
    }
}

fn describe(error: ReaderError, text: &str) -> String {
    match error {
        ReaderError::ChecksumMismatch(..) => "the checksum is wrong, so the file is damaged".into(),
        ReaderError::MissingStartCode => format!("{} is not an Intel HEX record", quote(text)),
        other => format!(
            "the record {} is damaged or cut short: {other}",
            quote(text)
        ),
    }
}

/// The first `size` bytes of an erased memory, after the segments were written to it.
pub fn flatten(segments: &[Segment], size: usize) -> Vec<u8> {
    let mut memory = vec![ERASED; size];
    for segment in segments {
        let cells = memory.iter_mut().skip(segment.address as usize);
        for (cell, &byte) in cells.zip(&segment.bytes) {
            *cell = byte;
        }
    }
    memory
}

/// Writes segments as a file. A programmer leaves the addresses between them as they are.
pub fn write(segments: &[Segment]) -> String {
    let mut records = Vec::new();
    let mut current_page = 0;
    for segment in segments {
        let (mut address, mut rest) = (segment.address, segment.bytes.as_slice());
        while !rest.is_empty() {
            let (page, offset) = ((address >> 16) as u16, address as u16);
            if page != current_page {
                records.push(Record::ExtendedLinearAddress(page));
                current_page = page;
            }
            // Aligned records never straddle two 64 KiB pages.
            let room = BYTES_PER_RECORD - usize::from(offset) % BYTES_PER_RECORD;
            let (value, later) = rest.split_at(room.min(rest.len()));
            records.push(Record::Data {
                offset,
                value: value.to_vec(),
            });
            (address, rest) = (address.wrapping_add(value.len() as u32), later);
        }
    }
    records.push(Record::EndOfFile);
    ihex::create_object_file_representation(&records)
        .expect("the records are short, and only the last is an end record")
}
