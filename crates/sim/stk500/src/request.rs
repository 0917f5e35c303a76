//! The requests, and the frame around each reply.

/// The ATmega328P erases and writes its flash this many bytes at a time.
pub(crate) const PAGE_BYTES: usize = 128;

const END: u8 = b' ';
const FLASH: u8 = b'F';
const IN_SYNC: u8 = 0x14;
const OK: u8 = 0x10;

/// One question to the bootloader. A page is given by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    Sync,
    Signature,
    /// The major number of the bootloader's version.
    Version,
    EnterProgramming,
    Seek(usize),
    Write(usize),
    Read(usize),
    LeaveProgramming,
}

impl Request {
    /// `image` is a whole number of pages.
    pub(crate) fn encode(self, image: &[u8]) -> Vec<u8> {
        let page_header = |command| [command, 0, PAGE_BYTES as u8, FLASH];
        let mut bytes = match self {
            Self::Sync => vec![b'0'],
            Self::Signature => vec![b'u'],
            Self::Version => vec![b'A', 0x81],
            Self::EnterProgramming => vec![b'P'],
            Self::Seek(number) => {
                // Flash is addressed in words.
                let [low, high, ..] = (number * PAGE_BYTES / 2).to_le_bytes();
                vec![b'U', low, high]
            }
            Self::Write(number) => [&page_header(b'd'), page(image, number)].concat(),
            Self::Read(_) => page_header(b't').into(),
            Self::LeaveProgramming => vec![b'Q'],
        };
        bytes.push(END);
        bytes
    }

    /// The length of its reply, with the frame.
    pub(crate) fn reply_bytes(self) -> usize {
        2 + match self {
            Self::Signature => 3,
            Self::Version => 1,
            Self::Read(_) => PAGE_BYTES,
            _ => 0,
        }
    }

    /// What is inside the frame, if this is a whole reply to it.
    pub(crate) fn unframe(self, reply: &[u8]) -> Option<&[u8]> {
        match reply {
            [IN_SYNC, contents @ .., OK] if reply.len() == self.reply_bytes() => Some(contents),
            _ => None,
        }
    }
}

pub(crate) fn page(image: &[u8], number: usize) -> &[u8] {
    &image[number * PAGE_BYTES..][..PAGE_BYTES]
}
