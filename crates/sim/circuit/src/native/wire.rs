//! What a step has put on the wire, on its way to the parts.

use std::collections::VecDeque;

use gridcade_devices::wiring::Port;

use crate::{Circuit, Cycles, circuit::I2cSignal};

pub(super) enum Signal {
    Port {
        port: Port,
        outputs: u8,
        high: u8,
    },
    Duties([u8; 2]),
    /// `count` bytes back to back, taken from `bytes` in turn.
    Spi {
        bytes: [u8; 2],
        count: u32,
        divider: u8,
    },
    I2c(I2cSignal),
    Eeprom {
        address: u16,
        byte: u8,
    },
}

/// The cycles from the start of one SPI byte to the next, at best.
pub(super) fn spi_byte_time(divider: u8) -> Cycles {
    8 * Cycles::from(divider) + 2
}

/// The chip's registers, as the program sees them. They are ahead of the parts during a step.
#[derive(Default)]
pub(super) struct Peripherals {
    /// How far the parts have got.
    pub now: Cycles,
    /// How far the program has got.
    pub cpu_time: Cycles,
    pub outputs: [u8; 4],
    pub high: [u8; 4],
    pub duties: Option<[u8; 2]>,
    pub is_spi_slow: bool,
    pub wants_power_down: bool,
    pub conversion: u16,
    pub alarm: Option<Cycles>,
    pub eeprom: Vec<u8>,
    pub eeprom_busy_until: Cycles,
    queue: VecDeque<(Cycles, Signal)>,
}

impl Peripherals {
    /// What the firmware's `Avr::start` does.
    pub fn start(circuit: &mut Circuit, now: Cycles) -> Self {
        let setups = Port::ALL.map(|port| circuit.wiring().port_setup(port));
        for (port, setup) in Port::ALL.into_iter().zip(setups) {
            circuit.set_port(now, port, setup.outputs, setup.high);
        }
        circuit.disable_jtag(now);
        Self {
            now,
            cpu_time: now,
            outputs: setups.map(|setup| setup.outputs),
            high: setups.map(|setup| setup.high),
            eeprom: circuit.eeprom.bytes.clone(),
            eeprom_busy_until: circuit.eeprom_busy_until(),
            ..Self::default()
        }
    }

    /// Queues a signal that keeps the program busy for `duration`.
    pub fn emit(&mut self, signal: Signal, duration: Cycles) {
        self.queue.push_back((self.cpu_time, signal));
        self.cpu_time += duration;
    }
}

pub(super) struct Wire<'a> {
    pub circuit: &'a mut Circuit,
    pub state: &'a mut Peripherals,
}

impl Wire<'_> {
    /// The byte that a read will give, once all that is on its way has reached the part.
    pub fn foresee_i2c_read(&self) -> u8 {
        let queued = self.state.queue.iter().filter_map(|entry| match *entry {
            (at, Signal::I2c(signal)) => Some((at, signal)),
            _ => None,
        });
        self.circuit.i2c_read_after(queued)
    }

    /// Gives the parts everything that is due by `time`.
    #[inline]
    pub fn advance_to(&mut self, time: Cycles) {
        self.state.now = time;
        while let Some((at, signal)) = self.state.queue.front_mut().filter(|(at, _)| *at <= time) {
            if deliver(self.circuit, at, signal, time) {
                self.state.queue.pop_front();
            }
        }
    }
}

/// Gives whether the signal is used up. A run of bytes may be left with the part that is not due.
fn deliver(circuit: &mut Circuit, at: &mut Cycles, signal: &mut Signal, time: Cycles) -> bool {
    match *signal {
        Signal::Port {
            port,
            outputs,
            high,
        } => circuit.set_port(*at, port, outputs, high),
        Signal::Duties(duties) => circuit.set_duties(*at, duties.map(Some)),
        Signal::Spi {
            ref mut bytes,
            ref mut count,
            divider,
        } => {
            while *count > 0 && *at <= time {
                circuit.spi_send(*at, bytes[0], divider);
                (*bytes, *count, *at) = (
                    [bytes[1], bytes[0]],
                    *count - 1,
                    *at + spi_byte_time(divider),
                );
                if *count >= 2 && *count % 2 == 0 {
                    let pair_time = 2 * spi_byte_time(divider);
                    let due = (time.saturating_sub(*at) / pair_time).min((*count / 2).into());
                    let pairs = circuit.spi_continue(*bytes, due as u32);
                    *count -= 2 * pairs;
                    *at += Cycles::from(pairs) * pair_time;
                }
            }
            return *count == 0;
        }
        Signal::I2c(signal) => circuit.i2c_deliver(*at, signal),
        Signal::Eeprom { address, byte } => circuit.eeprom_write(*at, address, byte),
    }
    true
}
