//! The simulated chip as an engine, and what can be measured on it.

use gridcade_circuit::{CYCLES_PER_MS, Circuit, Cycles, Engine, time_powered_down};
use gridcade_devices::wiring::Mcu;
use gridcade_formats::firmware::Firmware;

use crate::{
    gdb::Debugger,
    hooks::{self, Hooks, State},
    registers::Registers,
    simulator::Simulator,
    stack,
};

/// Far longer than any console is ever busy.
const HUNG_AFTER: Cycles = 5000 * CYCLES_PER_MS;

/// Real firmware on a simulated chip.
pub struct Simavr {
    mcu: Mcu,
    simulator: Simulator,
    state: State,
    /// The deepest stack before the last reset.
    earlier_stack_bytes: usize,
    has_run: bool,
}

/// What RAM holds at power-on. It is not zero, and it shows how far the stack has reached.
pub(crate) fn noise_at(address: usize) -> u8 {
    ((address.wrapping_mul(2_654_435_761) >> 13) % 200 + 40) as u8
}

impl Simavr {
    /// A chip with `flash` programmed from address zero. What does not fit is left out.
    pub fn new(mcu: Mcu, flash: &[u8]) -> Self {
        let mut simulator = Simulator::new(mcu.name());
        simulator.core.flash(|memory| {
            memory
                .iter_mut()
                .zip(flash)
                .for_each(|(cell, &byte)| *cell = byte)
        });
        hooks::install(&mut simulator, mcu);
        Self {
            mcu,
            simulator,
            state: State::default(),
            earlier_stack_bytes: 0,
            has_run: false,
        }
    }

    pub(crate) fn guard_stack(&mut self, firmware: &Firmware) {
        stack::guard(&mut self.simulator, self.mcu, firmware);
    }

    /// Stops before the next instruction, and lets the `avr-gdb` on `connection` take over.
    pub fn debug(&mut self, connection: std::net::TcpStream) {
        self.simulator.debugger = Some(Debugger::new(self.simulator.core, connection));
    }

    /// The cycles spent asleep since the run began.
    pub fn cycles_asleep(&self) -> Cycles {
        self.state.cycles_asleep
    }

    /// The most stack that has been in use since the run began, interrupts included.
    pub fn deepest_stack_bytes(&self) -> usize {
        let (untouched, ram_end) = self.untouched_ram();
        self.earlier_stack_bytes.max(ram_end - untouched.end)
    }

    /// The bytes between the static data and the deepest stack, since the last reset.
    pub fn spare_ram_bytes(&self) -> usize {
        self.untouched_ram().0.len()
    }

    /// The longest run of RAM that still holds its power-on noise, and the end of RAM.
    fn untouched_ram(&self) -> (std::ops::Range<usize>, usize) {
        self.simulator.core.memory(|memory| {
            let mut start = usize::from(Registers::of(self.mcu).ram_start);
            let mut longest = start..start;
            for (address, &byte) in memory.iter().enumerate().skip(start) {
                if byte != noise_at(address) {
                    start = address + 1;
                } else if address + 1 - start > longest.len() {
                    longest = start..address + 1;
                }
            }
            (longest, memory.len())
        })
    }

    /// The flash address of the next instruction.
    pub fn program_counter(&self) -> u32 {
        self.simulator.core.program_counter()
    }

    /// Carries on from another flash address, such as that of the panic handler.
    pub fn jump(&mut self, address: u32) {
        self.simulator.core.jump(address);
    }

    /// A byte of RAM, or a register.
    pub fn peek(&self, address: u16) -> u8 {
        self.simulator.core.get(address)
    }
}

impl Engine for Simavr {
    fn reset(&mut self, circuit: &mut Circuit, now: Cycles) {
        if std::mem::replace(&mut self.has_run, true) {
            self.earlier_stack_bytes = self.deepest_stack_bytes();
        }
        self.simulator.reset();
        let ram_start = usize::from(Registers::of(self.mcu).ram_start);
        self.simulator.core.memory(|memory| {
            memory
                .iter_mut()
                .enumerate()
                .skip(ram_start)
                .for_each(|(address, byte)| *byte = noise_at(address));
        });
        self.state = State {
            origin: now,
            last_slept: now,
            last_ran: now,
            cycles_asleep: self.state.cycles_asleep,
            ..State::default()
        };
        self.inputs_changed(circuit);
    }

    fn run_until(&mut self, circuit: &mut Circuit, time: Cycles) {
        while !self.is_powered_down() {
            let cycle = time.saturating_sub(self.state.origin);
            let mut hooks = Hooks {
                mcu: self.mcu,
                state: &mut self.state,
                circuit,
            };
            let Err(reached) = self.simulator.run(cycle, &mut hooks) else {
                break;
            };
            if self.is_powered_down() {
                break;
            }
            if self.simulator.core.has_stopped() {
                let (part, objection) = stack::why_it_stopped(&self.simulator);
                return circuit.report(part, &objection);
            }
            circuit.report("firmware", "the watchdog reset the chip");
            self.state.origin += reached;
        }
        if let Some(until) = &mut self.state.powered_down_until {
            self.state.cycles_asleep += time.saturating_sub(std::mem::replace(until, time));
            (self.state.last_slept, self.state.last_ran) = (time, time);
        } else if time > self.state.last_slept + HUNG_AFTER {
            circuit.report(
                "firmware",
                "it has hung or panicked: it has not slept for 5 s",
            );
        } else if time > self.state.last_ran + HUNG_AFTER && self.is_asleep() {
            circuit.report("firmware", "it has hung: nothing has woken it for 5 s");
        }
    }

    fn inputs_changed(&mut self, circuit: &mut Circuit) {
        if !circuit.wiring().interrupts.is_empty() {
            hooks::update_interrupt_pins(self.simulator.core, self.mcu, circuit);
        }
        let core = self.simulator.core;
        if let Some(now) = self.state.powered_down_until.take_if(|_| !core.is_asleep()) {
            // The chip's own count of cycles stood still, and with it all of its timers.
            let latest = core.cycle() + CYCLES_PER_MS;
            let tick = core.next_event().map_or(latest, |cycle| cycle.min(latest));
            self.state.origin += time_powered_down(self.state.origin + tick, now);
        }
    }

    fn serial_typed(&mut self, circuit: &mut Circuit) -> bool {
        hooks::type_next(self.simulator.core, self.mcu, circuit);
        true
    }

    fn is_powered_down(&self) -> bool {
        self.state.powered_down_until.is_some()
    }

    fn is_asleep(&self) -> bool {
        self.simulator.core.is_asleep()
    }
}
