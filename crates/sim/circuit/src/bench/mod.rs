//! A board on a desk: its power and its clock.

mod inputs;
mod outputs;
mod probes;

pub use probes::ProbeError;

use std::{any::Any, ops::Deref};

use gridcade_formats::script::{Command, Options};
use inputs::Edge;

use crate::{
    Breadboard, CYCLES_PER_MS, Circuit, Conditions, Control, Cycles, Engine, Profile,
    circuit::Traffic, noise::noise, recording::Recording,
};

/// A console has noticed a move by then, even on a button that chatters or is still locked out.
const NOTICED_WITHIN: Cycles = 35 * CYCLES_PER_MS;

/// A console whose own code is compiled for the host.
pub trait Native {
    /// That code as an engine; see [`native_engine`](crate::native_engine).
    fn native_engine(self) -> Box<dyn Engine>;
}

/// A console on a virtual board. It is switched on, at time zero.
pub struct Bench<C = crate::Console> {
    console: C,
    engine: Box<dyn Engine>,
    circuit: Circuit,
    seed: u64,
    bounce: bool,
    now: Cycles,
    started_at: Cycles,
    /// When the player last moved a control or the power switch.
    moved_at: Cycles,
    controls: Vec<Control>,
    /// For each control its setting, or whether it is held.
    values: Vec<u16>,
    /// The chatter that is still to come, soonest last.
    edges: Vec<Edge>,
    recording: Option<Recording>,
}

impl<C: Deref<Target = Profile> + Copy> Bench<C> {
    /// A bench with the native engine.
    pub fn new(console: C, options: Options) -> Self
    where
        C: Native,
    {
        Self::with_engine(console, options, console.native_engine())
    }

    /// A bench with any engine.
    pub fn with_engine(console: C, options: Options, engine: Box<dyn Engine>) -> Self {
        Self::build(console, options, engine, None)
    }

    /// A bench with a board file's circuit. `engine` must work its [`Socket`](crate::Socket).
    pub fn on_breadboard(
        console: C,
        options: Options,
        engine: Box<dyn Engine>,
        breadboard: Breadboard,
    ) -> Self {
        Self::build(console, options, engine, Some(breadboard))
    }

    fn build(
        console: C,
        options: Options,
        engine: Box<dyn Engine>,
        breadboard: Option<Breadboard>,
    ) -> Self {
        let wiring = breadboard
            .as_ref()
            .map_or(console.wiring, Breadboard::bare_chip);
        let mut eeprom = options.eeprom.unwrap_or_default();
        eeprom.resize(wiring.mcu.eeprom_bytes(), 0xFF);
        let mut circuit = Circuit::new(wiring, options.seed, eeprom);
        let mut controls = Control::all(wiring);
        let mut values = controls
            .iter()
            .map(|control| control.initial_value())
            .collect();
        if let Some(breadboard) = breadboard {
            controls.clone_from(&breadboard.controls.list);
            values = breadboard.controls.initial_values.clone();
            circuit.fit(breadboard);
        }
        let mut bench = Self {
            console,
            engine,
            circuit,
            seed: options.seed,
            bounce: options.bounce,
            now: 0,
            started_at: 0,
            moved_at: 0,
            values,
            controls,
            edges: Vec::new(),
            recording: None,
        };
        bench.apply_analog();
        bench.reset_chip();
        bench
    }

    /// The console that it runs.
    pub fn console(&self) -> C {
        self.console
    }

    /// Its engine, if that is an `E`.
    pub fn engine<E: Engine>(&mut self) -> Option<&mut E> {
        (&mut *self.engine as &mut dyn Any).downcast_mut()
    }

    /// The time since the run began.
    pub fn time_ms(&self) -> u64 {
        self.now / CYCLES_PER_MS
    }

    /// The time since the run began, exactly.
    pub fn cycles(&self) -> Cycles {
        self.now
    }

    /// Lets time pass.
    pub fn wait(&mut self, ms: u64) {
        if let Some(recording) = &mut self.recording {
            recording.wait(ms);
        }
        self.wait_cycles(ms * CYCLES_PER_MS);
    }

    /// Lets any amount of time pass. Scripts cannot say this, so it is not recorded, and the engines
    /// only agree while controls move on whole or half milliseconds.
    pub fn wait_cycles(&mut self, cycles: Cycles) {
        let end = self.now + cycles;
        while let Some(edge) = self.edges.pop_if(|edge| edge.at <= end) {
            self.engine.run_until(&mut self.circuit, edge.at);
            self.close(edge.at, edge.button, edge.is_closed);
        }
        self.engine.run_until(&mut self.circuit, end);
        self.now = end;
        self.circuit.advance(end);
    }

    /// Cuts the power and restores it. Only the EEPROM survives.
    pub fn power_cycle(&mut self) {
        self.record(|| Command::PowerCycle);
        let torn = self
            .circuit
            .conditions
            .torn_byte
            .unwrap_or(noise(&[self.seed, self.now]) as u8);
        self.circuit.eeprom.lose_power(self.now, torn);
        self.circuit.reset_chip(self.now);
        self.circuit.power_up_display(self.now);
        self.start_engine();
    }

    /// Resets the chip alone. The parts stay as they were, even in the middle of a byte.
    pub fn reset_chip(&mut self) {
        self.circuit.reset_chip(self.now);
        self.start_engine();
    }

    fn start_engine(&mut self) {
        while let Some(edge) = self.edges.pop() {
            self.circuit
                .set_button(self.now, edge.button, edge.is_closed);
        }
        self.started_at = self.now;
        self.engine.reset(&mut self.circuit, self.now);
    }

    /// Changes the state of the board's wires and parts, from now on.
    pub fn set_conditions(&mut self, change: impl FnOnce(&mut Conditions)) {
        let mut conditions = self.circuit.conditions.clone();
        change(&mut conditions);
        self.circuit.set_conditions(self.now, conditions);
    }

    /// Has the console draw its whole screen afresh at its next tick. Only the native engine can.
    #[must_use]
    pub fn request_redraw(&mut self) -> bool {
        self.engine.request_redraw()
    }

    /// Whether the chip is asleep, so that the picture is not half drawn.
    pub fn is_asleep(&self) -> bool {
        self.engine.is_asleep()
    }

    /// Whether the chip is in power-down. It then also counts as asleep.
    pub fn is_powered_down(&self) -> bool {
        self.engine.is_powered_down()
    }

    /// Whether a save is under way, or was within the last few ticks.
    pub fn is_saving(&self) -> bool {
        self.circuit.eeprom.writes > 0
            && self.now < self.circuit.eeprom.busy_until + 3 * CYCLES_PER_MS
    }

    /// Whether the console has noticed the last move, and has finished drawing and saving.
    ///
    /// A console draws before it saves, so an idle EEPROM alone proves nothing.
    pub fn is_settled(&self) -> bool {
        self.now >= self.moved_at + NOTICED_WITHIN && self.is_asleep() && !self.is_saving()
    }

    /// Waits until it [is settled](Self::is_settled), which is often no time at all.
    /// Gives `false` if it is still busy after `limit_ms`.
    #[must_use]
    pub fn settle_within(&mut self, limit_ms: u64) -> bool {
        let deadline = self.time_ms() + limit_ms;
        while !self.is_settled() && self.time_ms() < deadline {
            self.wait(1);
        }
        self.is_settled()
    }

    /// The EEPROM.
    pub fn eeprom(&self) -> &[u8] {
        &self.circuit.eeprom.bytes
    }

    /// How many bytes have been written to the EEPROM.
    pub fn eeprom_writes(&self) -> u64 {
        self.circuit.eeprom.writes
    }

    /// How often each byte of the EEPROM has been written.
    pub fn eeprom_wear(&self) -> &[u32] {
        &self.circuit.eeprom.wear
    }

    /// The clock of the last SPI byte.
    pub fn spi_kilohertz(&self) -> Option<u32> {
        self.circuit.spi_kilohertz()
    }

    /// What the chip has sent since the last call.
    pub fn take_traffic(&mut self) -> Traffic {
        std::mem::take(&mut self.circuit.traffic)
    }

    /// Starts a script that replays the game. Call it before anything else is done to the bench.
    pub fn start_recording(&mut self) {
        self.recording = Some(Recording::new(
            self.console.name,
            self.seed,
            self.bounce,
            self.eeprom(),
        ));
    }

    /// The lines recorded since the last call, up to the present moment.
    pub fn take_recording(&mut self) -> String {
        self.recording
            .as_mut()
            .map(Recording::take)
            .unwrap_or_default()
    }

    /// Notes a move of the player's.
    fn record(&mut self, command: impl FnOnce() -> Command) {
        self.moved_at = self.now;
        if let Some(recording) = &mut self.recording {
            recording.add(command());
        }
    }
}
