//! Firmware on a virtual board, with a stopwatch.
//!
//! The stopwatch needs no marks in the firmware. A chip sleeps whenever it can, so a piece of work
//! is a spell awake: from the interrupt that took the press to the next `sleep`.

use std::{
    ops::{Deref, DerefMut},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use gridcade_avr::Emulator;
use gridcade_circuit::{Bench, CYCLES_PER_MS, Console, Cycles, Options};
use gridcade_formats::firmware::{self, Firmware};

use crate::benchmarks::profile::Samples;

/// How often the chip is looked at. It is prime, so that a profile does not beat with a loop.
const STEP: Cycles = 97;
/// Long enough for a button to stop being debounced.
const REST_MS: u64 = 25;
const LONGEST_WAIT: Cycles = 4000 * CYCLES_PER_MS;

pub fn milliseconds(cycles: Cycles) -> f64 {
    cycles as f64 / CYCLES_PER_MS as f64
}

/// An ELF file, and the board that it is for.
pub struct Program {
    pub console: Console,
    pub path: PathBuf,
    file: Vec<u8>,
}

impl Program {
    /// What `cargo xtask firmware` built.
    pub fn shipped(console: &str) -> Result<Self> {
        Self::load(console, &format!("firmware/{console}.elf"))
    }

    /// One of `firmware/examples`.
    pub fn example(name: &str, console: &str) -> Result<Self> {
        Self::load(
            console,
            &format!("avr/avr-none/release/examples/{name}.elf"),
        )
    }

    fn load(console: &str, in_target: &str) -> Result<Self> {
        let path = PathBuf::from("target").join(in_target);
        let file = std::fs::read(&path)
            .with_context(|| format!("cannot read {}; run `cargo xtask bench`", path.display()))?;
        let console = console.parse()?;
        Ok(Self {
            console,
            path,
            file,
        })
    }

    pub fn decode(&self) -> Result<Firmware> {
        Ok(firmware::decode(&self.file)?)
    }

    pub fn switch_on(&self, seed: u64) -> Result<Rig> {
        self.start(Options {
            seed,
            ..Options::default()
        })
    }

    pub fn switch_on_with(&self, eeprom: &[u8]) -> Result<Rig> {
        self.start(Options {
            eeprom: Some(eeprom.into()),
            ..Options::default()
        })
    }

    fn start(&self, options: Options) -> Result<Rig> {
        Ok(Rig(Bench::with_firmware(
            self.console,
            options,
            &self.decode()?,
        )))
    }
}

/// One spell awake.
#[derive(Clone, Copy, Default)]
pub struct Spell {
    pub cycles: Cycles,
    pub bytes: u64,
    /// The longest stretch of it with no byte on the wire, which is thinking.
    pub longest_silence: Cycles,
}

/// A bench that runs firmware.
pub struct Rig(Bench);

impl Deref for Rig {
    type Target = Bench;

    fn deref(&self) -> &Bench {
        &self.0
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Bench {
        &mut self.0
    }
}

impl Rig {
    pub fn chip(&mut self) -> &mut Emulator {
        crate::emulator(&mut self.0).expect("a rig runs firmware")
    }

    pub fn cycles_awake(&mut self) -> Cycles {
        self.cycles().saturating_sub(self.chip().rest().total)
    }

    /// Waits for the first screen, with a control held until then.
    pub fn boot_holding(&mut self, control: Option<&str>) -> Result<()> {
        control.map_or(Ok(()), |control| self.hold(control))?;
        self.boot();
        control.map_or(Ok(()), |control| self.let_go(control))
    }

    /// Lets a moment pass, and notes where the program is if it is awake.
    pub fn step(&mut self, samples: &mut Samples) {
        self.wait_cycles(STEP);
        if !self.is_asleep() {
            samples.add(self.chip().program_counter());
        }
    }

    /// Runs to the end of the next spell that `is_wanted`.
    pub fn spell(
        &mut self,
        samples: &mut Samples,
        is_wanted: impl Fn(&Spell) -> bool,
    ) -> Result<Spell> {
        let deadline = self.cycles() + LONGEST_WAIT;
        while self.cycles() < deadline {
            let mut own = Vec::new();
            let spell = self.next_spell(&mut own, deadline);
            if is_wanted(&spell) && self.is_asleep() {
                own.into_iter().for_each(|address| samples.add(address));
                return self.check().map(|()| spell);
            }
        }
        self.check()?;
        anyhow::bail!(
            "{:?} never did the work that was to be timed",
            self.console()
        )
    }

    fn next_spell(&mut self, addresses: &mut Vec<u32>, deadline: Cycles) -> Spell {
        self.take_traffic();
        let (mut spell, awake_before) = (Spell::default(), self.cycles_awake());
        let mut quiet_since = self.cycles();
        while self.cycles() < deadline {
            self.wait_cycles(STEP);
            let traffic = self.take_traffic();
            spell.bytes += traffic.bytes;
            let quiet_until = traffic.first_byte.unwrap_or(self.cycles());
            let silence = quiet_until.saturating_sub(quiet_since);
            spell.longest_silence = spell.longest_silence.max(silence);
            quiet_since = traffic.last_byte.unwrap_or(quiet_since);
            if self.is_asleep() {
                break;
            }
            addresses.push(self.chip().program_counter());
        }
        spell.cycles = self.cycles_awake().saturating_sub(awake_before);
        spell
    }

    /// Presses a control, and gives the spell in which the display is drawn.
    pub fn answer(&mut self, control: &str, samples: &mut Samples) -> Result<Spell> {
        self.hold(control)?;
        let presence_check = self.presence_check_bytes();
        let spell = self.spell(samples, |spell| spell.bytes > presence_check)?;
        self.let_go(control)?;
        Ok(spell)
    }

    /// Releases a control, and waits until the console is ready for the next.
    pub fn let_go(&mut self, control: &str) -> Result<()> {
        self.wait(REST_MS);
        self.release(control)?;
        self.wait(REST_MS);
        self.until_asleep()
    }

    pub fn until_asleep(&mut self) -> Result<()> {
        let deadline = self.cycles() + LONGEST_WAIT;
        while !self.is_asleep() && self.cycles() < deadline {
            self.wait_cycles(STEP);
        }
        ensure!(self.is_asleep(), "{:?} never falls asleep", self.console());
        self.check()
    }

    /// A console asks whether its I2C display is still there, which draws nothing.
    pub fn presence_check_bytes(&self) -> u64 {
        match self.console().wiring.i2c_kilohertz() {
            _ if self.console().wiring.i2c().is_none() => 0,
            // An OLED is sent a command before two bytes are read.
            101.. => 6,
            _ => 1,
        }
    }

    pub fn check(&mut self) -> Result<()> {
        check(self)
    }
}

/// A figure counts only if no part objected. SPI bytes closer than 18 cycles are such a fault.
pub fn check(bench: &mut Bench) -> Result<()> {
    let faults = bench.take_faults().join("; ");
    ensure!(
        !bench.has_faulted(),
        "{} faulted: {faults}",
        bench.board().name
    );
    Ok(())
}
