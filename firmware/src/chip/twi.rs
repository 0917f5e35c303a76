//! The I2C master. Every wait has a limit, so a bad wire cannot hang the console.

use embedded_hal::{
    delay::DelayNs,
    i2c::{ErrorKind, ErrorType, I2c, NoAcknowledgeSource, Operation},
};
use gridcade_devices::{
    chip::{Board, I2cStream, Ports},
    wiring::Pin,
};

use super::{Avr, registers, write_register};

/// About 2 ms, where a byte takes 90 µs at most.
const MOST_POLLS: u16 = 3000;

const GO: u8 = 0x80;
const ACKNOWLEDGE: u8 = 0x40;
const START: u8 = 0x20;
const STOP: u8 = 0x10;
const ENABLE: u8 = 0x04;

/// A value of the status register.
const BYTE_ACKNOWLEDGED: u8 = 0x28;

/// How an exchange failed. It is one byte, where an `ErrorKind` is matched through two.
#[derive(Clone, Copy)]
enum Failure {
    Refused,
    Stuck,
}

/// Has the peripheral do one thing, and waits for it.
#[inline(never)]
fn act(control: u8) -> Result<(), Failure> {
    order(control);
    // A stop is over when its bit clears; anything else when `GO` comes back.
    if control == STOP {
        wait(STOP, STOP)
    } else {
        wait(GO, 0)
    }
}

#[inline(always)]
fn order(control: u8) {
    write_register!(registers().TWI.twcr(), GO | ENABLE | control);
}

/// Waits while the `watched` bit is `busy`, and says how the peripheral fared.
#[inline(always)]
fn wait(watched: u8, busy: u8) -> Result<(), Failure> {
    let twi = registers().TWI;
    let mut polls = MOST_POLLS;
    while twi.twcr().read().bits() & watched == busy {
        polls -= 1;
        if polls == 0 {
            return Err(Failure::Stuck);
        }
    }
    // The wire stands idle until the next order, so the usual answer takes a short cut.
    match twi.twsr().read().bits() {
        BYTE_ACKNOWLEDGED => Ok(()),
        status => judge(status),
    }
}

#[inline(never)]
fn await_go() -> Result<(), Failure> {
    wait(GO, 0)
}

#[inline(never)]
fn judge(status: u8) -> Result<(), Failure> {
    match status {
        // Nobody acknowledged an address to write to, a byte, or an address to read from.
        0x20 | 0x30 | 0x48 => Err(Failure::Refused),
        // A bus error, or SDA held low against us.
        0x00 | 0x38 => Err(Failure::Stuck),
        _ => Ok(()),
    }
}

fn send(byte: u8) -> Result<(), Failure> {
    write_register!(registers().TWI.twdr(), byte);
    act(0)
}

/// Sends `byte` as soon as the one before it is acknowledged. Gives `false`, having sent nothing,
/// if anything else happens. At 400 kHz the compiler's own loop idles the wire for 3 % longer.
#[inline(always)]
fn send_promptly(byte: u8) -> bool {
    let status: u8;
    // SAFETY: this touches only the ATmega328P's TWCR (0xBC), TWSR (0xB9) and TWDR (0xBB), and the
    // wiring check allows I2C on no other chip.
    unsafe {
        core::arch::asm!(
            "1: dec {polls}",
            "breq 2f",
            "lds {status}, 0xBC",
            "sbrs {status}, 7",
            "rjmp 1b",
            "lds {status}, 0xB9",
            "cpi {status}, {acknowledged}",
            "brne 2f",
            "sts 0xBB, {byte}",
            "sts 0xBC, {go}",
            "2:",
            polls = inout(reg) 0u8 => _,
            status = out(reg_upper) status,
            byte = in(reg) byte,
            go = in(reg) GO | ENABLE,
            acknowledged = const BYTE_ACKNOWLEDGED,
            options(nostack),
        );
    }
    // After too many polls this is the control register, whose `ENABLE` bit tells it apart.
    status == BYTE_ACKNOWLEDGED
}

fn begin(address: u8, is_read: bool) -> Result<(), Failure> {
    act(START)?;
    send(address << 1 | u8::from(is_read))
}

fn transfer(operation: &mut Operation, another_read_follows: bool) -> Result<(), Failure> {
    match operation {
        Operation::Write(bytes) => bytes.iter().try_for_each(|&byte| send(byte)),
        Operation::Read(buffer) => {
            let mut left = buffer.len();
            buffer.iter_mut().try_for_each(|byte| {
                left -= 1;
                act(if left > 0 || another_read_follows {
                    ACKNOWLEDGE
                } else {
                    0
                })?;
                *byte = registers().TWI.twdr().read().bits();
                Ok(())
            })
        }
    }
}

impl<B: Board> Avr<B> {
    #[inline(always)]
    pub(super) fn set_up_twi(self) {
        if const { B::WIRING.i2c().is_some() } {
            // A bit takes 16 cycles, and two more for each count.
            let counts = const { (16_000 / B::WIRING.i2c_kilohertz() - 16) / 2 };
            write_register!(registers().TWI.twbr(), counts as u8);
        }
    }

    /// A fast bus seldom gets here, so there it is a call.
    #[inline(always)]
    fn await_byte(self) -> Result<(), Failure> {
        if const { B::WIRING.i2c_kilohertz() > 100 } {
            await_go()
        } else {
            wait(GO, 0)
        }
    }

    #[inline(never)]
    fn end(self, outcome: Result<(), Failure>) -> Result<(), ErrorKind> {
        if matches!(outcome, Err(Failure::Stuck)) || matches!(act(STOP), Err(Failure::Stuck)) {
            self.free_bus();
            return Err(ErrorKind::Bus);
        }
        outcome.map_err(|_| ErrorKind::NoAcknowledge(NoAcknowledgeSource::Unknown))
    }

    /// Nine clocks finish any byte that a slave is in the middle of. A stop follows.
    #[inline(always)]
    fn free_bus(self) {
        let Some([sda, scl]) = (const { B::WIRING.i2c() }) else {
            return;
        };
        write_register!(registers().TWI.twcr(), 0);
        for _ in 0..9u8 {
            self.pulse_low(scl);
        }
        self.pulse_low(sda);
    }

    /// The lines are open-drain: driven low, but only ever pulled high.
    #[inline(always)]
    fn pulse_low(mut self, pin: Pin) {
        self.set_pin(pin, false);
        self.set_directions(pin.port, pin.mask(), 0xFF);
        self.delay_ns(5000);
        self.set_directions(pin.port, pin.mask(), 0);
        self.set_pin(pin, true);
        self.delay_ns(5000);
    }
}

impl<B> ErrorType for Avr<B> {
    type Error = ErrorKind;
}

impl<B: Board> I2cStream for Avr<B> {
    #[inline(always)]
    fn open(&mut self, address: u8) -> Result<(), ErrorKind> {
        begin(address, false).or_else(|failure| self.end(Err(failure)))
    }

    #[inline(always)]
    fn send_each(&mut self, length: u8, byte_at: impl Fn(u8) -> u8) -> Result<(), ErrorKind> {
        let stream = || {
            for index in 0..length {
                let byte = byte_at(index);
                if const { B::WIRING.i2c_kilohertz() > 100 } && send_promptly(byte) {
                    continue;
                }
                self.await_byte()?;
                write_register!(registers().TWI.twdr(), byte);
                order(0);
            }
            self.await_byte()
        };
        stream().or_else(|failure| self.end(Err(failure)))
    }

    #[inline(always)]
    fn close(&mut self) -> Result<(), ErrorKind> {
        self.end(Ok(()))
    }
}

impl<B: Board> I2c for Avr<B> {
    #[inline(always)]
    fn read(&mut self, address: u8, buffer: &mut [u8]) -> Result<(), ErrorKind> {
        self.end(begin(address, true).and_then(|()| transfer(&mut Operation::Read(buffer), false)))
    }

    #[inline(never)]
    fn write(&mut self, address: u8, bytes: &[u8]) -> Result<(), ErrorKind> {
        self.end(begin(address, false).and_then(|()| bytes.iter().try_for_each(|&byte| send(byte))))
    }

    fn transaction(&mut self, address: u8, operations: &mut [Operation]) -> Result<(), ErrorKind> {
        let is_read = |operation: &Operation| matches!(operation, Operation::Read(_));
        let outcome = operations
            .chunk_by_mut(|a, b| is_read(a) == is_read(b))
            .try_for_each(|run| {
                begin(address, is_read(&run[0]))?;
                let last = run.len() - 1;
                run.iter_mut()
                    .enumerate()
                    .try_for_each(|(index, operation)| transfer(operation, index < last))
            });
        self.end(outcome)
    }
}
