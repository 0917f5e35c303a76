//! A chip for anyone's firmware: simavr's CPU, with peripherals that reach their pins edge by edge.
//!
//! simavr's own pass whole bytes, and have no phase-correct PWM. That serves a console, whose table
//! says what each pin is for, but not a circuit that could be anything.

mod adc;
mod bus;
mod eeprom;
mod interrupts;
mod map;
mod ports;
mod spi;
mod timers;
mod twi;
mod uart;
mod waveform;

use std::net::TcpStream;

use gridcade_circuit::{Circuit, Cycles, Engine};
use gridcade_devices::wiring::Mcu;
use gridcade_formats::firmware::Firmware;

use crate::{
    engine::noise_at,
    gdb::Debugger,
    registers::{MCUCSR, Registers},
    simulator::Simulator,
    stack,
};
use bus::{Bus, Layout, Peripherals};

// The causes of a reset, in the register at `MCUCSR`'s address on both chips.
const POWER_ON: u8 = 0x01;
const RESET_PIN: u8 = 0x02;

/// The engine for a [`Breadboard`](gridcade_circuit::Breadboard).
pub struct WholeChip {
    simulator: Simulator,
    layout: Layout,
    peripherals: Peripherals,
    /// The time that the bench has reached.
    now: Cycles,
    is_in_reset: bool,
    has_stopped: bool,
}

impl WholeChip {
    /// A chip that is programmed with `firmware`.
    pub fn new(mcu: Mcu, firmware: &Firmware) -> Self {
        let mut simulator = Simulator::new(mcu.name());
        simulator.core.flash(|memory| {
            let cells = memory.iter_mut().zip(&firmware.flash);
            cells.for_each(|(cell, &byte)| *cell = byte)
        });
        stack::guard(&mut simulator, mcu, firmware);
        Self {
            layout: Layout::install(&mut simulator, mcu),
            simulator,
            peripherals: Peripherals::new(0),
            now: 0,
            is_in_reset: false,
            has_stopped: true,
        }
    }

    /// Stops before the next instruction, and lets the `avr-gdb` on `connection` take over.
    pub fn debug(&mut self, connection: TcpStream) {
        self.simulator.debugger = Some(Debugger::new(self.simulator.core, connection));
    }

    fn bus<'a>(&'a mut self, circuit: &'a mut Circuit) -> (Bus<'a>, &'a mut Simulator) {
        let bus = Bus::new(
            self.simulator.core,
            &self.layout,
            &mut self.peripherals,
            circuit,
        );
        (bus, &mut self.simulator)
    }

    /// An Arduino's bootloader turns the watchdog off after any reset, and so does this.
    fn restart(&mut self, circuit: &mut Circuit, now: Cycles, cause: u8) {
        let core = self.simulator.core;
        core.set(MCUCSR, 0);
        self.simulator.reset();
        core.set(MCUCSR, cause);
        (self.peripherals, self.now, self.has_stopped) = (Peripherals::new(now), now, false);
        self.bus(circuit).0.reset();
    }

    /// Does what is due outside any instruction, after the outside has changed.
    fn look_outside(&mut self, circuit: &mut Circuit, task: impl FnOnce(&mut Bus)) {
        let now = self.now;
        if !self.has_stopped {
            let (mut bus, _) = self.bus(circuit);
            bus.begin(now);
            task(&mut bus);
            bus.end();
        }
    }
}

impl Engine for WholeChip {
    fn reset(&mut self, circuit: &mut Circuit, now: Cycles) {
        let ram_start = usize::from(Registers::of(self.layout.mcu).ram_start);
        self.simulator.core.memory(|memory| {
            let ram = memory.iter_mut().enumerate().skip(ram_start);
            ram.for_each(|(address, byte)| *byte = noise_at(address));
        });
        self.restart(circuit, now, POWER_ON);
        self.is_in_reset = false;
        self.inputs_changed(circuit);
    }

    fn run_until(&mut self, circuit: &mut Circuit, time: Cycles) {
        while !self.has_stopped {
            let (core, origin) = (self.simulator.core, self.peripherals.origin);
            let (mut bus, simulator) = self.bus(circuit);
            let Err(reached) = simulator.run(time.saturating_sub(origin), &mut bus) else {
                break;
            };
            self.now = origin + reached;
            if !core.has_stopped() {
                circuit.set_place(self.now, None);
                circuit.warn("firmware", "the watchdog reset the chip");
                self.restart(circuit, self.now, core.get(MCUCSR));
                continue;
            }
            if !core.has_ended() {
                let (part, objection) = stack::why_it_stopped(&self.simulator);
                circuit.set_place(self.now, Some(core.program_counter()));
                circuit.report(part, &objection);
            }
            // A byte that the UART has begun is finished all the same.
            self.look_outside(circuit, |bus| bus.drain_uart());
            self.has_stopped = true;
        }
        self.now = time;
        self.look_outside(circuit, |_| {});
    }

    fn inputs_changed(&mut self, circuit: &mut Circuit) {
        let is_in_reset = circuit.socket().is_some_and(|socket| socket.is_in_reset());
        if std::mem::replace(&mut self.is_in_reset, is_in_reset) != is_in_reset {
            self.restart(circuit, self.now, RESET_PIN);
            self.has_stopped = is_in_reset;
        }
        self.look_outside(circuit, |bus| bus.sense_pins());
    }

    fn serial_typed(&mut self, circuit: &mut Circuit) -> bool {
        self.look_outside(circuit, |bus| bus.receive_typed());
        true
    }

    fn is_asleep(&self) -> bool {
        self.has_stopped || self.simulator.core.is_asleep()
    }

    fn is_powered_down(&self) -> bool {
        self.peripherals.halted_at.is_some()
    }
}
