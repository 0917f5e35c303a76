//! The order of an upload: reset, find the bootloader, check the chip, write, and read back.

use std::collections::VecDeque;

use crate::{
    Board, Error,
    request::{PAGE_BYTES, Request, page},
};

/// The ATmega328P, and the ATmega328 and ATmega328PB of some clones, which run its programs.
const SIGNATURES: [[u8; 3]; 3] = [[0x1E, 0x95, 0x0F], [0x1E, 0x95, 0x14], [0x1E, 0x95, 0x16]];
/// An LGT8F328P gives the first of those too, so only this version tells it apart: Arduino's
/// bootloaders give 1 or 4. Its own lies at 0x7400, and erases itself when sent those pages.
const LGT8F_VERSION: u8 = 5;
const ERASED: u8 = 0xFF;

/// How often each speed is tried. A board with no reset line needs time for its button.
const ROUNDS: usize = 3;
/// For the capacitor between DTR and RESET.
const DISCHARGE_MS: u32 = 250;
/// The chip takes 65 ms to leave reset, and the last program's output is still on its way.
const START_UP_MS: u32 = 200;
/// Optiboot blinks for 375 ms before it listens, and its UART holds just one request meanwhile.
/// So nothing more is sent until well after that.
const SYNC_MS: u32 = 800;
const REPLY_MS: u32 = 3000;
/// More than can arrive during a pause.
const ANY_AMOUNT: usize = 8192;

/// What to do with the port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Set it to this speed, with 8 data bits, no parity and one stop bit.
    SetBaud(u32),
    /// Assert or release DTR and RTS. A port that has neither is no error.
    SetModemLines(bool),
    /// Send, and then read until the whole reply has come or the time is up.
    Exchange {
        /// It is empty for a pause.
        request: Vec<u8>,
        /// The most to read.
        reply_bytes: usize,
        /// The longest to wait.
        timeout_ms: u32,
    },
}

/// How far a transfer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What it is doing, such as "Writing".
    pub stage: &'static str,
    /// Of the whole transfer.
    pub percent: u8,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    SetBaud(u32),
    SetModemLines(bool),
    /// Whatever arrives meanwhile is thrown away.
    Pause(u32),
    Ask(Request),
}

/// One upload.
#[derive(Debug)]
pub struct Transfer {
    image: Vec<u8>,
    board: Option<Board>,
    /// The bootloaders that are yet to be tried.
    untried: VecDeque<Board>,
    steps: VecDeque<Step>,
    asked: Option<Request>,
    /// Of the page that is being written or read.
    address: usize,
    progress: Progress,
}

impl Transfer {
    /// `program` is the flash from address 0. Without a `board`, both bootloaders are tried.
    /// With an empty program, it only checks the chip.
    pub fn new(program: &[u8], board: Option<Board>) -> Result<Self, Error> {
        // A Nano with Optiboot cannot be told from an Uno, and has less room.
        let (bytes, limit) = (program.len(), board.unwrap_or(Board::Nano).program_bytes());
        if bytes > limit {
            return Err(Error::TooLarge { bytes, limit });
        }
        let mut image = program.to_vec();
        image.resize(bytes.next_multiple_of(PAGE_BYTES), ERASED);
        let boards = board.map_or(vec![Board::Nano, Board::NanoOld], |board| vec![board]);
        let mut transfer = Self {
            image,
            board,
            untried: boards.repeat(ROUNDS).into(),
            steps: VecDeque::new(),
            asked: None,
            address: 0,
            progress: Progress {
                stage: "",
                percent: 0,
            },
        };
        transfer.try_next_bootloader()?;
        Ok(transfer)
    }

    /// Takes what the last action read, if anything, and gives the next. `None` is success.
    pub fn advance(&mut self, reply: &[u8]) -> Result<Option<Action>, Error> {
        if let Some(request) = self.asked.take() {
            self.accept(request, reply)?;
        }
        Ok(self.steps.pop_front().map(|step| self.begin(step)))
    }

    /// How far it is.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// The error to give if the port is lost now.
    pub fn broken_off(&self) -> Error {
        Error::BrokenOff(self.address)
    }

    fn begin(&mut self, step: Step) -> Action {
        match step {
            Step::SetBaud(baud) => Action::SetBaud(baud),
            Step::SetModemLines(asserted) => Action::SetModemLines(asserted),
            Step::Pause(timeout_ms) => Action::Exchange {
                request: Vec::new(),
                reply_bytes: ANY_AMOUNT,
                timeout_ms,
            },
            Step::Ask(request) => {
                self.asked = Some(request);
                if let Request::Seek(number) = request {
                    self.address = number * PAGE_BYTES;
                }
                Action::Exchange {
                    request: request.encode(&self.image),
                    reply_bytes: request.reply_bytes(),
                    timeout_ms: match request {
                        Request::Sync => SYNC_MS,
                        _ => REPLY_MS,
                    },
                }
            }
        }
    }

    fn accept(&mut self, request: Request, reply: &[u8]) -> Result<(), Error> {
        match (request, request.unframe(reply)) {
            (Request::Sync | Request::Signature | Request::Version, None) => {
                self.try_next_bootloader()?
            }
            // All is verified by now, and the bootloader may start the program before it answers.
            (Request::LeaveProgramming, _) => {}
            (_, None) => return Err(self.broken_off()),
            (Request::Signature, Some(&[maker, size, part]))
                if !SIGNATURES.contains(&[maker, size, part]) =>
            {
                return Err(Error::WrongChip([maker, size, part]));
            }
            (Request::Version, Some([LGT8F_VERSION])) => return Err(Error::Lgt8f),
            (Request::Version, _) => self.plan(),
            (Request::Write(number), _) => self.report("Writing", number + 1),
            (Request::Read(number), Some(contents)) => {
                self.verify(number, contents)?;
                self.report("Verifying", self.pages() + number + 1);
            }
            _ => {}
        }
        Ok(())
    }

    fn try_next_bootloader(&mut self) -> Result<(), Error> {
        let board = self.untried.pop_front();
        let board = board.ok_or(Error::NotInSync(self.board))?;
        self.progress.stage = match board {
            Board::Uno | Board::Nano => "Looking for the bootloader",
            Board::NanoOld => "Looking for the old Nano bootloader",
        };
        self.steps = VecDeque::from([
            Step::SetBaud(board.baud()),
            Step::SetModemLines(false),
            Step::Pause(DISCHARGE_MS),
            Step::SetModemLines(true),
            Step::Pause(START_UP_MS),
            Step::Ask(Request::Sync),
            Step::Ask(Request::Signature),
            Step::Ask(Request::Version),
        ]);
        Ok(())
    }

    fn plan(&mut self) {
        let mut requests = vec![Request::EnterProgramming];
        for access in [Request::Write, Request::Read] {
            requests.extend((0..self.pages()).flat_map(|page| [Request::Seek(page), access(page)]));
        }
        requests.push(Request::LeaveProgramming);
        self.steps = requests.into_iter().map(Step::Ask).collect();
    }

    fn verify(&self, number: usize, contents: &[u8]) -> Result<(), Error> {
        let mut bytes = (number * PAGE_BYTES..).zip(page(&self.image, number).iter().zip(contents));
        match bytes.find(|(_, (wanted, found))| wanted != found) {
            None => Ok(()),
            Some((address, (&wanted, &found))) => Err(Error::Mismatch {
                address,
                wanted,
                found,
            }),
        }
    }

    fn report(&mut self, stage: &'static str, pages_done: usize) {
        let percent = (100 * pages_done / (2 * self.pages())) as u8;
        self.progress = Progress { stage, percent };
    }

    fn pages(&self) -> usize {
        self.image.len() / PAGE_BYTES
    }
}
