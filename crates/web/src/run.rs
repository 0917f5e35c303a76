//! A board from one power-on, with the moves on their way to it and their recording.

use std::rc::Rc;

use gridcade_circuit::{Bench, InputQueue, Options, player::Player};

/// Switches a board on, with a console's own code or with firmware.
pub(crate) type Engine = Rc<dyn Fn(Options) -> Bench>;

pub(crate) struct Run {
    pub bench: Bench,
    pub input: InputQueue,
    pub seed: u64,
    script: String,
}

impl Run {
    pub(crate) fn new(engine: &dyn Fn(Options) -> Bench, options: Options) -> Self {
        let (seed, mut bench) = (options.seed, engine(options));
        bench.start_recording();
        Self {
            input: InputQueue::new(&bench),
            bench,
            seed,
            script: String::new(),
        }
    }

    /// The same board, just switched on. Only the EEPROM and the knobs carry over.
    pub(crate) fn restarted(&self, engine: &Engine, seed: u64) -> Self {
        let options = Options {
            seed,
            eeprom: Some(self.bench.eeprom().to_vec()),
            ..Options::default()
        };
        let mut fresh = Self::new(&**engine, options);
        for (knob, value) in self.bench.knobs() {
            fresh.bench.set(knob, value).expect("it is the same board");
        }
        fresh
    }

    pub(crate) fn next_seed(&self) -> u64 {
        self.seed.wrapping_add(1)
    }

    pub(crate) fn player(&mut self) -> Player<'_> {
        Player {
            bench: &mut self.bench,
            input: &mut self.input,
        }
    }

    /// All that has been done so far. It ends with `show`, so that replaying it prints how it stands.
    pub(crate) fn script(&mut self) -> String {
        self.script += &self.bench.take_recording();
        format!("{}show\n", self.script)
    }
}
