//! The digital pins, and the buttons and LEDs on them.

use gridcade_devices::wiring::{Bicolour, Contact, Mcu, Part, Pin, Port, Role, Wiring, uno};

use super::Circuit;
use crate::Cycles;

/// The ATmega16's JTAG port takes PC2 to PC5.
const JTAG_PINS: u8 = 0b0011_1100;
/// Timer1's two outputs.
const PWM_PINS: [Pin; 2] = [uno::D9, uno::D10];

/// Masks, by port.
pub(super) struct Pins {
    outputs: [u8; 4],
    /// Driven high if an output, pulled up if not.
    high: [u8; 4],
    /// What the wiring table lets the chip drive.
    drivable: [u8; 4],
    /// The inputs that a part drives, and those of them that it drives high.
    held: [u8; 4],
    held_high: [u8; 4],
    needs_pull_up: [u8; 4],
    forbids_pull_up: [u8; 4],
    closed_buttons: u8,
    duties: [Option<u8>; 2],
    has_jtag: bool,
    pub(super) noise: Option<Pin>,
    buzzer: Option<Pin>,
}

impl Pins {
    pub(super) fn new(wiring: &Wiring) -> Self {
        let with = |role| Port::ALL.map(|port| wiring.pins_with(role, port));
        let mut pins = Self {
            outputs: [0; 4],
            high: [0; 4],
            drivable: Port::ALL.map(|port| {
                wiring.port_setup(port).outputs | wiring.pins_with(Role::OpenDrain, port)
            }),
            held: [0; 4],
            held_high: [0; 4],
            needs_pull_up: with(Role::PulledUp),
            forbids_pull_up: with(Role::PulledDown),
            closed_buttons: 0,
            duties: [None; 2],
            has_jtag: false,
            noise: wiring.noise(),
            buzzer: wiring.buzzer(),
        };
        pins.apply_buttons(wiring);
        pins
    }

    fn apply_buttons(&mut self, wiring: &Wiring) {
        (self.held, self.held_high) = (self.forbids_pull_up, [0; 4]);
        let closed = (0..8).filter(|index| self.closed_buttons >> index & 1 == 1);
        for button in closed.filter_map(|index| wiring.button(index)) {
            add(&mut self.held, button.pin);
            if button.contact == Contact::ToSupply {
                add(&mut self.held_high, button.pin);
                for part in wiring.parts {
                    if let Part::DiodeOr(pin) = *part {
                        add(&mut self.held_high, pin);
                    }
                }
            }
        }
    }

    pub(super) fn is_output(&self, pin: Pin) -> bool {
        let taken = if self.has_jtag && pin.port == Port::C {
            JTAG_PINS
        } else {
            0
        };
        self.outputs[pin.port as usize] & !taken & pin.mask() != 0
    }

    pub(super) fn drives_high(&self, pin: Pin) -> bool {
        self.is_output(pin) && has(self.high, pin)
    }

    pub(super) fn drives_low(&self, pin: Pin) -> bool {
        self.is_output(pin) && !has(self.high, pin)
    }

    pub(super) fn is_pulled_up(&self, pin: Pin) -> bool {
        !self.is_output(pin) && has(self.high, pin)
    }

    /// How much of the time a pin drives high, 0 to 255.
    fn brightness(&self, pin: Pin) -> u8 {
        let duty = PWM_PINS
            .iter()
            .zip(self.duties)
            .find_map(|(&pwm, duty)| duty.filter(|_| pwm == pin));
        match duty {
            Some(duty) if self.is_output(pin) => duty,
            _ => 255 * u8::from(self.drives_high(pin)),
        }
    }

    fn bicolour(&self, led: Bicolour) -> [u8; 3] {
        let flows = |from, to| 255 * u8::from(self.drives_high(from) && self.drives_low(to));
        [flows(led.red, led.green), flows(led.green, led.red), 0]
    }
}

fn add(masks: &mut [u8; 4], pin: Pin) {
    masks[pin.port as usize] |= pin.mask();
}

fn has(masks: [u8; 4], pin: Pin) -> bool {
    masks[pin.port as usize] & pin.mask() != 0
}

impl Circuit {
    /// A port's direction and output registers now hold these values.
    pub fn set_port(&mut self, now: Cycles, port: Port, outputs: u8, high: u8) {
        let (pins, index) = (&mut self.pins, port as usize);
        if (pins.outputs[index], pins.high[index]) == (outputs, high) {
            return;
        }
        (pins.outputs[index], pins.high[index]) = (outputs, high);
        let stray = outputs & !pins.drivable[index];
        if stray != 0 {
            let objection = format!(
                "P{port:?}{} is driven, but the table does not say so",
                stray.trailing_zeros()
            );
            self.faults.report("wiring", &objection);
        }
        if high & !outputs & pins.forbids_pull_up[index] != 0 {
            self.faults
                .report("button", "a pull-up is on against a pull-down resistor");
        }
        if let Some(pin) = pins.buzzer {
            self.buzzer.set_level(now, pins.drives_high(pin));
        }
        if let Some(spi) = &mut self.spi {
            spi.pins_changed(now, &self.pins, &mut self.faults);
        }
        let driven = |pin| self.pins.is_output(pin).then(|| self.pins.drives_high(pin));
        if let Some(display) = &mut self.parallel
            && self.conditions.is_display_plugged
            && display.pins_changed(now, &driven, &mut self.faults)
        {
            self.traffic.add_byte(now, now);
        }
        if let (Some(i2c), Some([_, scl])) = (&mut self.i2c, self.wiring.i2c()) {
            i2c.clock_by_hand(self.pins.drives_low(scl));
        }
        self.light_lamps(now);
    }

    /// The levels on a port's pins.
    pub fn levels(&self, port: Port) -> u8 {
        let (pins, index) = (&self.pins, port as usize);
        let by_part = pins.held[index] & !pins.outputs[index];
        pins.high[index] & !by_part | pins.held_high[index] & by_part
    }

    /// The program reads a port.
    pub fn read_port(&mut self, port: Port) -> u8 {
        if self.pins.needs_pull_up[port as usize] & !self.pins.high[port as usize] != 0 {
            self.faults
                .report("button", "read while it floats, with no pull-up");
        }
        self.levels(port)
    }

    /// Timer1 drives its two outputs with these duty cycles, or leaves them to the port.
    pub fn set_duties(&mut self, now: Cycles, duties: [Option<u8>; 2]) {
        if std::mem::replace(&mut self.pins.duties, duties) != duties {
            self.light_lamps(now);
        }
    }

    /// The ATmega16's JTAG port gives up its pins.
    pub fn disable_jtag(&mut self, now: Cycles) {
        self.pins.has_jtag = false;
        self.light_lamps(now);
    }

    pub(crate) fn set_button(&mut self, now: Cycles, index: u8, is_closed: bool) {
        if let Some(mut socket) = self.socket() {
            return socket.close(now, index, is_closed);
        }
        self.pins.closed_buttons =
            self.pins.closed_buttons & !(1 << index) | u8::from(is_closed) << index;
        self.pins.apply_buttons(self.wiring);
    }

    pub(super) fn release_pins(&mut self, now: Cycles) {
        self.pins.has_jtag = self.wiring.mcu == Mcu::Atmega16;
        self.set_duties(now, [None; 2]);
        Port::ALL
            .into_iter()
            .for_each(|port| self.set_port(now, port, 0, 0));
    }

    fn light_lamps(&mut self, now: Cycles) {
        if self.leds.is_empty() && self.matrix.is_empty() {
            return;
        }
        let (pins, mut leds, mut changed) = (&self.pins, self.leds.iter_mut(), false);
        for part in self.wiring.parts {
            let colour = match *part {
                Part::Led { pin, .. } => [pins.brightness(pin), 0, 0],
                Part::BicolourLed { pins: led, .. } => pins.bicolour(led),
                Part::RgbLed(led) => led.pins.map(|pin| pins.brightness(pin)),
                Part::LedMatrix(ref cells) => {
                    for (lamp, &led) in self.matrix.iter_mut().zip(cells) {
                        changed |= lamp.set(now, pins.bicolour(led));
                    }
                    continue;
                }
                _ => continue,
            };
            changed |= leds.next().is_some_and(|(_, lamp)| lamp.set(now, colour));
        }
        if changed {
            self.traffic.first_led_change.get_or_insert(now);
        }
    }
}
