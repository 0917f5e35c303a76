//! An Uno or Nano as its USB port sees it.

use gridcade_avr::{ATMEGA328P, Emulator, Setup};
use gridcade_devices::wiring::{Mcu, Wiring};
use gridcade_formats::hex;

use crate::{Bench, Board, Console, Emulated, Options};

const BARE: Wiring = Wiring {
    mcu: Mcu::Atmega328p,
    parts: &[],
    interrupts: &[],
};
/// A bootloader blinks its LED before it listens, and gives up after about a second.
const BLINKING_MS: u64 = 450;
/// A reply is over when the line has been silent for this long.
const SILENCE_MS: u64 = 10;

/// A board to test uploads on. It has just been reset into its bootloader, as opening its port does.
///
/// Its time passes only during an exchange, so a slow host cannot make the bootloader give up.
pub struct Arduino {
    bench: Bench,
    boot_bytes: usize,
}

fn booted(board: Board, options: Options, flash: &[u8], boot_bytes: usize) -> Bench {
    let mut setup = Setup {
        runs_bootloader: true,
        ..board.setup()
    };
    setup.fuses[1] = 0xDE - 2 * (boot_bytes / 512).ilog2() as u8;
    let emulator = Emulator::new(&ATMEGA328P, setup, flash);
    Bench::with_engine(board, options, Box::new(Emulated::from(emulator)))
}

fn emulator(bench: &mut Bench) -> &mut Emulator {
    &mut bench
        .engine::<Emulated>()
        .expect("it runs firmware")
        .emulator
}

impl Arduino {
    /// A board with this bootloader.
    ///
    /// # Panics
    ///
    /// If `file` is not Intel HEX.
    pub fn with_bootloader(file: &str) -> Self {
        // Debian's compiler makes Optiboot 20 bytes too long for its 512, so that it runs over its own
        // version number and off the end of the flash. Its jumps are all relative, so the same code is
        // given the next larger boot section.
        let is_code = |line: &&str| !(line.starts_with(":02") && line.get(4..9) == Some("FFE00"));
        let file: String = file.split_inclusive('\n').filter(is_code).collect();
        let segments = hex::read(file.as_bytes(), 2 * ATMEGA328P.flash_bytes);
        let code = segments.expect("a bootloader is Intel HEX").remove(0).bytes;
        let boot_bytes = code.len().next_power_of_two();
        // Zeros stand for an earlier program, so that each page must be erased as well as written.
        Self::start(
            &[vec![0; ATMEGA328P.flash_bytes - boot_bytes], code].concat(),
            boot_bytes,
        )
    }

    fn start(flash: &[u8], boot_bytes: usize) -> Self {
        let mut bench = booted(
            Board::of_table("uno", &BARE),
            Options::default(),
            flash,
            boot_bytes,
        );
        emulator(&mut bench).pulse_reset();
        bench.wait(BLINKING_MS);
        Self { bench, boot_bytes }
    }

    /// Starts the bootloader afresh, with the flash as it is now.
    pub fn reset(&mut self) {
        *self = Self::start(&self.flash(), self.boot_bytes);
    }

    /// Sends bytes at the host's speed, and gives the answer.
    pub fn exchange(&mut self, baud: u32, bytes: &[u8]) -> Vec<u8> {
        if self
            .bench
            .baud()
            .is_none_or(|own| baud.abs_diff(own) >= baud / 25)
        {
            // At the wrong speed, all that arrives is noise.
            return vec![0; bytes.len()];
        }
        self.bench.send(bytes).expect("it runs firmware");
        self.bench
            .wait(11_000 * bytes.len() as u64 / u64::from(baud));
        let bursts = std::iter::from_fn(|| {
            self.bench.wait(SILENCE_MS);
            Some(self.bench.take_serial_bytes()).filter(|burst| !burst.is_empty())
        });
        bursts.flatten().collect()
    }

    /// The whole flash, as it is now.
    pub fn flash(&mut self) -> Vec<u8> {
        emulator(&mut self.bench).cpu().flash().to_vec()
    }

    /// Wires the chip up as `console`, and switches it on.
    pub fn switch_on(&mut self, console: Console, options: Options) -> Bench {
        booted(console.into(), options, &self.flash(), self.boot_bytes)
    }
}
