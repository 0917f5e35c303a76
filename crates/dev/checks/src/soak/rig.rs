//! Which console a check runs on, with which engine and which seed.

use std::fmt;

use fastrand::Rng;
use gridcade_circuit::{Bench, Console, Options};

use crate::soak::moves::BOOT_MS;

/// What stands in for the chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// The console's code, compiled for the host.
    Native,
    /// The real firmware on the emulator.
    Firmware,
}

impl Engine {
    /// Those that this build has.
    pub const ALL: &[Self] = &[Self::Native, Self::Firmware];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        if self == Self::Native {
            "native"
        } else {
            "firmware"
        }
    }
}

/// Where a check gets its benches and its chance.
#[derive(Clone, Copy)]
pub struct Rig {
    /// The console under test.
    pub console: Console,
    /// The engine that runs it.
    pub engine: Engine,
    /// The same seed repeats a run exactly.
    pub seed: u64,
}

impl Rig {
    pub(crate) fn is_firmware(&self) -> bool {
        self.engine != Engine::Native
    }

    /// A rig for any console on the native engine, with the same seed.
    pub(crate) fn native(&self, console: Console) -> Self {
        Self {
            console,
            engine: Engine::Native,
            ..*self
        }
    }

    /// The same rig with a seed for one of many rounds.
    pub(crate) fn reseeded(&self, round: u64) -> Self {
        Self {
            seed: self.rng().u64(..) ^ round,
            ..*self
        }
    }

    pub(crate) fn rng(&self) -> Rng {
        Rng::with_seed(self.seed)
    }

    pub(crate) fn options(&self) -> Options {
        Options {
            seed: self.seed,
            ..Options::default()
        }
    }

    /// A bench that has just been switched on.
    pub(crate) fn bench(&self, options: Options) -> Bench {
        match self.engine {
            Engine::Native => Bench::new(self.console, options),
            Engine::Firmware => {
                Bench::with_firmware(self.console, options, crate::firmware(self.console))
            }
        }
    }

    /// A bench that shows its first screen.
    pub(crate) fn booted(&self) -> Bench {
        let mut bench = self.bench(self.options());
        bench.wait(BOOT_MS);
        bench
    }
}

impl fmt::Display for Rig {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "{}, {}, seed {}",
            self.console.name,
            self.engine.name(),
            self.seed
        )
    }
}
