//! The UART, with a computer at its other end that always has the same speed and format.

use std::collections::VecDeque;

use gridcade_circuit::Cycles;

use super::{
    bus::{Bus, Event},
    map::{RX_PIN, TX_PIN},
    ports::Override,
};

// UCSRA.
const RECEIVED: u8 = 0x80;
const SENT: u8 = 0x40;
const HAS_ROOM: u8 = 0x20;
const OVERRUN: u8 = 0x08;
const DOUBLE_SPEED: u8 = 0x02;
// UCSRB.
const RECEIVER: u8 = 0x10;
const SENDER: u8 = 0x08;
// UCSRC.
const SELECTS_FORMAT: u8 = 0x80;
const PARITY: u8 = 0x20;
const ODD: u8 = 0x10;
const TWO_STOPS: u8 = 0x08;
const EIGHT_BITS: u8 = 0x06;

/// The buffer holds two bytes, and a third can wait in the shift register.
const MOST_WAITING: usize = 3;

/// A byte on its way.
#[derive(Clone, Copy)]
struct Frame {
    byte: u8,
    /// The levels that are still to come, first in bit 0, under a one that marks their end.
    bits: u16,
}

impl Frame {
    fn next_level(&mut self) -> Option<bool> {
        let bits = self.bits;
        self.bits >>= 1;
        (bits > 1).then_some(bits & 1 == 1)
    }
}

#[derive(Default)]
pub(super) struct Uart {
    format: u8,
    baud: [u8; 2],
    waiting_to_send: Option<u8>,
    sending: Option<Frame>,
    receiving: Option<Frame>,
    received: VecDeque<u8>,
}

impl Bus<'_> {
    pub(super) fn reset_uart(&mut self) {
        self.io.uart.format = EIGHT_BITS;
        self.core.set(self.map.uart.format, EIGHT_BITS);
        self.core.set(self.map.uart.status, HAS_ROOM);
    }

    fn uart_bit_cycles(&self) -> Cycles {
        let divider = Cycles::from(u16::from_le_bytes(self.io.uart.baud) & 0x0FFF) + 1;
        divider
            * if self.has((self.map.uart.status, DOUBLE_SPEED)) {
                8
            } else {
                16
            }
    }

    fn frame(&self, byte: u8) -> Frame {
        let format = self.io.uart.format;
        let size = 5 + (format >> 1 & 3);
        let byte = byte & (0xFF >> (8 - size));
        // It is built from its end.
        let mut bits: u16 = if format & TWO_STOPS != 0 { 0b111 } else { 0b11 };
        if format & PARITY != 0 {
            bits = bits << 1 | u16::from((byte.count_ones() % 2 == 1) != (format & ODD != 0));
        }
        Frame {
            byte,
            bits: (bits << size | u16::from(byte)) << 1,
        }
    }

    pub(super) fn write_uart(&mut self, address: u16, value: u8) {
        let map = &self.map.uart;
        let is_shared = map.format == map.baud[1];
        if address == map.data {
            return self.queue_byte(value);
        } else if address == map.status {
            self.set((address, value & SENT), false);
            return self.store(address, value, !3);
        }
        self.store(address, value, 0);
        if address == map.control {
            if self.io.uart.sending.is_none() {
                self.idle_sender();
            }
            if value & RECEIVER == 0 {
                self.io.uart.received.clear();
                self.set((map.status, RECEIVED), false);
            }
            self.receive_typed();
        } else if address == map.format && (!is_shared || value & SELECTS_FORMAT != 0) {
            self.io.uart.format = value;
        } else {
            self.io.uart.baud[usize::from(address == map.baud[1])] = value;
        }
    }

    pub(super) fn read_uart(&mut self, address: u16) -> u8 {
        if address != self.map.uart.data {
            return self.core.get(address);
        }
        let (status, byte) = (self.map.uart.status, self.io.uart.received.pop_front());
        self.set((status, RECEIVED), !self.io.uart.received.is_empty());
        self.set((status, OVERRUN), false);
        byte.unwrap_or(0)
    }

    fn queue_byte(&mut self, byte: u8) {
        let map = &self.map.uart;
        if !self.has((map.control, SENDER)) {
            let objection = "a byte is written while its sender is off; call Serial.begin() first";
            return self.circuit.warn("UART", objection);
        }
        if !self.has((map.status, HAS_ROOM)) {
            return self
                .circuit
                .report("UART", "a byte was written before there was room for it");
        }
        self.io.uart.waiting_to_send = Some(byte);
        self.set((map.status, HAS_ROOM), false);
        // It starts at the baud clock's next beat.
        if self.due(Event::Send).is_none() {
            let bit = self.uart_bit_cycles();
            self.after(Event::Send, bit - (self.now - self.io.origin) % bit);
        }
    }

    fn idle_sender(&mut self) {
        let is_on = self.has((self.map.uart.control, SENDER));
        self.take_pin(
            TX_PIN,
            if is_on {
                Override::Output(true)
            } else {
                Override::None
            },
        );
    }

    pub(super) fn step_sender(&mut self) {
        let status = self.map.uart.status;
        if let Some(level) = self.io.uart.sending.as_mut().and_then(Frame::next_level) {
            self.take_pin(TX_PIN, Override::Output(level));
            return self.after(Event::Send, self.uart_bit_cycles());
        }
        if let Some(frame) = self.io.uart.sending.take() {
            self.circuit.serial_send(frame.byte);
        }
        if let Some(byte) = self.io.uart.waiting_to_send.take() {
            self.io.uart.sending = Some(self.frame(byte));
            self.set((status, HAS_ROOM), true);
            return self.step_sender();
        }
        self.set((status, SENT), true);
        self.idle_sender();
    }

    /// The CPU has stopped for good, so what it has handed over is passed on at once.
    pub(super) fn drain_uart(&mut self) {
        let uart = &mut self.io.uart;
        let bytes = [
            uart.sending.take().map(|frame| frame.byte),
            uart.waiting_to_send.take(),
        ];
        bytes
            .into_iter()
            .flatten()
            .for_each(|byte| self.circuit.serial_send(byte));
    }

    /// Starts on what was typed, if the receiver is on and has nothing coming.
    pub(super) fn receive_typed(&mut self) {
        if self.due(Event::Receive).is_none() {
            let is_on = self.has((self.map.uart.control, RECEIVER));
            self.take_pin(
                RX_PIN,
                if is_on {
                    Override::PulledUp
                } else {
                    Override::None
                },
            );
            if is_on && let Some(byte) = self.circuit.take_typed() {
                self.io.uart.receiving = Some(self.frame(byte));
                self.after(Event::Receive, self.uart_bit_cycles());
            }
        }
    }

    pub(super) fn step_receiver(&mut self) {
        let (status, control) = (self.map.uart.status, self.map.uart.control);
        if let Some(level) = self.io.uart.receiving.as_mut().and_then(Frame::next_level) {
            self.take_pin(
                RX_PIN,
                if level {
                    Override::PulledUp
                } else {
                    Override::Output(false)
                },
            );
            return self.after(Event::Receive, self.uart_bit_cycles());
        }
        let frame = self.io.uart.receiving.take();
        if self.io.uart.received.len() == MOST_WAITING {
            self.set((status, OVERRUN), true);
        } else if let Some(frame) = frame.filter(|_| self.has((control, RECEIVER))) {
            self.io.uart.received.push_back(frame.byte);
            self.set((status, RECEIVED), true);
        }
        self.receive_typed();
    }
}
