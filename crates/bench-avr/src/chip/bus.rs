//! From the CPU's reads and writes to the peripherals, with their events kept in order of time.

use gridcade_circuit::{CYCLES_PER_MS, Circuit, Cycles, Socket, time_powered_down};
use gridcade_devices::wiring::Mcu;

use super::{
    adc::Adc,
    map::{Bits, Map},
    ports::Ports,
    spi::Spi,
    timers::Timer,
    twi::Twi,
    uart::Uart,
};
use crate::{
    registers::Registers,
    simulator::{Core, Listener, Signal, Simulator, Vector},
};

pub(super) const NEVER: Cycles = Cycles::MAX;

/// Whose a register is.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    /// It is simavr's, or only memory.
    Nobody,
    /// It enables interrupts, or sets how pins work.
    Settings,
    Flags,
    Input(usize),
    Port(usize),
    Timer(usize),
    Spi,
    Uart,
    Twi,
    Adc,
    Eeprom,
}

/// What never changes about a chip.
pub(super) struct Layout {
    pub mcu: Mcu,
    pub map: &'static Map,
    pub registers: &'static Registers,
    /// One for each of the map's sources.
    pub vectors: Vec<Vector>,
    owners: [Owner; 256],
}

impl Layout {
    pub(super) fn install(simulator: &mut Simulator, mcu: Mcu) -> Self {
        let (map, registers) = (Map::of(mcu), Registers::of(mcu));
        let mut owners = [Owner::Nobody; 256];
        let mut give = |owner, addresses: &[u16]| {
            (addresses.iter()).for_each(|&address| owners[usize::from(address)] = owner)
        };
        for source in map.sources {
            give(Owner::Settings, &[source.enable.0]);
        }
        for external in map.external {
            give(Owner::Settings, &[external.sense.0]);
        }
        give(
            Owner::Settings,
            &[map.pull_ups_off.0, map.adc.trigger.0, map.adc.mux],
        );
        give(Owner::Flags, map.flag_registers);
        for &(port, pin) in registers.ports {
            give(Owner::Input(port as usize), &[pin]);
            give(Owner::Port(port as usize), &[pin + 1, pin + 2]);
        }
        for (index, timer) in map.timers.iter().enumerate() {
            give(
                Owner::Timer(index),
                &[timer.control[0], timer.control[1], timer.force.0],
            );
            let values = timer
                .compares
                .iter()
                .chain(&timer.capture)
                .map(|unit| unit.0);
            for low in values.chain([timer.count]) {
                give(
                    Owner::Timer(index),
                    &[low, low + u16::from(timer.capture.is_some())],
                );
            }
        }
        let uart = &map.uart;
        give(
            Owner::Spi,
            &[registers.spi, registers.spi + 1, registers.spi + 2],
        );
        give(
            Owner::Uart,
            &[uart.data, uart.status, uart.control, uart.format],
        );
        give(Owner::Uart, &uart.baud);
        give(
            Owner::Twi,
            &[
                map.twi,
                map.twi + 1,
                map.twi + 2,
                map.twi + 3,
                map.twi_control,
            ],
        );
        give(
            Owner::Adc,
            &[map.adc.result, map.adc.result + 1, registers.adcsra],
        );
        give(Owner::Eeprom, &[registers.eeprom]);
        for (address, owner) in (0..)
            .zip(owners)
            .filter(|(_, owner)| *owner != Owner::Nobody)
        {
            simulator.take_register(address, matches!(owner, Owner::Flags | Owner::Input(_)));
            if !matches!(owner, Owner::Settings | Owner::Port(_)) {
                simulator.watch_reads(address);
            }
        }
        let vectors = map
            .sources
            .iter()
            .map(|source| simulator.take_vector(source.vector));
        Self {
            mcu,
            map,
            registers,
            vectors: vectors.collect(),
            owners,
        }
    }
}

/// Each thing that happens at a time of its own. The first three are the timers.
#[derive(Clone, Copy)]
pub(super) enum Event {
    Spi = 3,
    Twi,
    Send,
    Receive,
    Adc,
    Eeprom,
}

/// All that a reset clears, besides the registers.
pub(super) struct Peripherals {
    /// The bench's time at the chip's cycle zero.
    pub origin: Cycles,
    /// When the timers' prescaler was last at zero.
    pub prescaler_origin: Cycles,
    /// When a deep sleep stopped the clock.
    pub halted_at: Option<Cycles>,
    pub ports: Ports,
    pub timers: [Timer; 3],
    /// The one byte through which all of Timer1's high bytes pass.
    pub high_byte: u8,
    pub spi: Spi,
    pub uart: Uart,
    pub twi: Twi,
    pub adc: Adc,
    pub eeprom_allowed_until: Cycles,
    /// A bit for each source that the CPU has been asked to take.
    pub requested: u32,
    /// A flag or an enable may have changed.
    pub has_new_flags: bool,
    due: [Cycles; 9],
    soonest: Cycles,
    alarm: Cycles,
    /// The time of the last thing that was done.
    reached: Cycles,
}

impl Peripherals {
    pub(super) fn new(origin: Cycles) -> Self {
        Self {
            origin,
            prescaler_origin: origin,
            halted_at: None,
            ports: Ports::default(),
            timers: Default::default(),
            high_byte: 0,
            spi: Spi::default(),
            uart: Uart::default(),
            twi: Twi::default(),
            adc: Adc::default(),
            eeprom_allowed_until: 0,
            requested: 0,
            has_new_flags: false,
            due: [NEVER; 9],
            soonest: NEVER,
            alarm: NEVER,
            reached: origin,
        }
    }
}

/// The peripherals at work, between the CPU and the circuit.
pub(super) struct Bus<'a> {
    pub core: Core,
    pub layout: &'a Layout,
    pub map: &'static Map,
    pub io: &'a mut Peripherals,
    pub circuit: &'a mut Circuit,
    /// The time of what is being done.
    pub now: Cycles,
}

impl<'a> Bus<'a> {
    pub(super) fn new(
        core: Core,
        layout: &'a Layout,
        io: &'a mut Peripherals,
        circuit: &'a mut Circuit,
    ) -> Self {
        Self {
            core,
            layout,
            map: layout.map,
            now: io.reached,
            io,
            circuit,
        }
    }

    pub(super) fn reset(&mut self) {
        // simavr starts some of them out differently from the chip.
        let taken = (0..).zip(self.layout.owners);
        for (address, _) in
            taken.filter(|(_, owner)| !matches!(owner, Owner::Nobody | Owner::Settings))
        {
            self.core.set(address, 0);
        }
        self.reset_ports();
        self.reset_uart();
        self.reset_twi();
        self.await_eeprom();
        self.end();
    }

    pub(super) fn socket(&mut self) -> Socket<'_> {
        self.circuit
            .socket()
            .expect("this engine is only given a breadboard")
    }

    pub(super) fn has(&self, (address, mask): Bits) -> bool {
        self.core.get(address) & mask != 0
    }

    /// Sets or clears flags.
    pub(super) fn set(&mut self, (address, mask): Bits, is_set: bool) {
        let rest = self.core.get(address) & !mask;
        self.core
            .set(address, if is_set { rest | mask } else { rest });
        self.io.has_new_flags = true;
    }

    /// Stores what the program wrote, but for the bits that it cannot change.
    pub(super) fn store(&mut self, address: u16, value: u8, kept: u8) {
        self.core
            .set(address, self.core.get(address) & kept | value & !kept);
        self.io.has_new_flags = true;
    }

    /// `event` is an [`Event`], or the number of a timer.
    pub(super) fn schedule(&mut self, event: usize, at: Cycles) {
        let io = &mut *self.io;
        io.soonest = match std::mem::replace(&mut io.due[event], at) == io.soonest {
            true => io.due.iter().fold(NEVER, |soonest, &at| soonest.min(at)),
            false => io.soonest.min(at),
        };
    }

    pub(super) fn after(&mut self, event: Event, cycles: Cycles) {
        self.schedule(event as usize, self.now + cycles);
    }

    pub(super) fn due(&self, event: Event) -> Option<Cycles> {
        Some(self.io.due[event as usize]).filter(|&at| at != NEVER)
    }

    /// Lets everything happen that is due by `time`, each thing at its own time.
    pub(super) fn begin(&mut self, time: Cycles) {
        while self.io.soonest <= time && self.io.halted_at.is_none() {
            self.now = self.io.soonest.max(self.now);
            let soonest = self.io.due.iter().position(|&at| at == self.io.soonest);
            let event = soonest.expect("the soonest is one of them");
            self.schedule(event, NEVER);
            // A program waits for its bus, but has no part in what a timer does meanwhile.
            let is_awaited = event == Event::Spi as usize || event == Event::Twi as usize;
            let address = is_awaited.then(|| self.core.program_counter());
            self.circuit.set_place(self.now, address);
            match event {
                _ if event == Event::Spi as usize => self.step_spi(),
                _ if event == Event::Twi as usize => self.step_twi(),
                _ if event == Event::Send as usize => self.step_sender(),
                _ if event == Event::Receive as usize => self.step_receiver(),
                _ if event == Event::Adc as usize => self.step_adc(),
                _ if event == Event::Eeprom as usize => self.await_eeprom(),
                timer => self.step_timer(timer),
            }
        }
        self.now = time.max(self.now);
    }

    /// Tells the CPU of new interrupts, and of when it is next to stop for the peripherals.
    pub(super) fn end(&mut self) {
        self.io.reached = self.now;
        if std::mem::take(&mut self.io.has_new_flags) {
            self.update_requests();
        }
        if self.io.soonest >= self.io.alarm {
            return;
        }
        // A program that polls for its SPI byte brings it up to date by doing so, and the edges of
        // an I2C byte are made up for when it is nearly over.
        let needed_at = |(event, &at): (usize, &Cycles)| match event {
            _ if at == NEVER => NEVER,
            _ if event == Event::Spi as usize && !self.spi_interrupts() => NEVER,
            _ if event == Event::Twi as usize => at + self.twi_whole_bits_left(),
            _ => at,
        };
        let alarm = (self.io.due.iter().enumerate().map(needed_at)).fold(NEVER, Cycles::min);
        if alarm < self.io.alarm && self.io.halted_at.is_none() {
            self.io.alarm = alarm;
            self.core.set_alarm(alarm - self.io.origin);
        }
    }

    fn begin_instruction(&mut self) {
        self.begin(self.io.origin + self.core.cycle());
        self.circuit
            .set_place(self.now, Some(self.core.program_counter()));
    }

    /// The clock starts again, and everything that was under way goes on.
    fn wake(&mut self, halted_at: Cycles) {
        let pause = time_powered_down(self.io.soonest.min(halted_at + CYCLES_PER_MS), self.now);
        self.core
            .stall((halted_at + pause).saturating_sub(self.now));
        self.io.prescaler_origin += pause;
        self.io
            .timers
            .iter_mut()
            .for_each(|timer| timer.counted_to += pause);
        for event in 0..self.io.due.len() {
            self.schedule(event, self.io.due[event].saturating_add(pause));
        }
        self.io.alarm = NEVER;
    }
}

impl Listener for Bus<'_> {
    fn before_write(&mut self, _: Core, _: u16, _: u8) {}

    fn after_write(&mut self, core: Core, address: u16, value: u8) {
        self.begin_instruction();
        match self.layout.owners[usize::from(address)] {
            Owner::Nobody | Owner::Settings => self.write_settings(address, value),
            Owner::Flags => self.set((address, value), false),
            Owner::Input(_) if self.layout.mcu == Mcu::Atmega16 => {}
            Owner::Input(port) => self.write_port(port, address + 2, core.get(address + 2) ^ value),
            Owner::Port(port) => self.write_port(port, address, value),
            Owner::Timer(timer) => self.write_timer(timer, address, value),
            Owner::Spi => self.write_spi(address, value),
            Owner::Uart => self.write_uart(address, value),
            Owner::Twi => self.write_twi(address, value),
            Owner::Adc => self.write_adc(address, value),
            Owner::Eeprom => self.write_eeprom(value),
        }
        self.end();
    }

    fn read(&mut self, core: Core, address: u16) -> u8 {
        self.begin_instruction();
        let value = match self.layout.owners[usize::from(address)] {
            Owner::Input(port) => self.read_port(port),
            Owner::Timer(timer) => self.read_timer(timer, address),
            Owner::Spi => self.read_spi(address),
            Owner::Uart => self.read_uart(address),
            Owner::Adc => self.read_adc(address),
            Owner::Eeprom => self.read_eeprom(),
            _ => core.get(address),
        };
        self.end();
        value
    }

    fn signal(&mut self, _: Core, _: Signal, _: u32) {}

    fn fall_asleep(&mut self, core: Core) -> bool {
        self.begin_instruction();
        let (address, allowed, mode) = self.layout.registers.sleep;
        if !self.has((address, allowed)) {
            core.jump(core.program_counter());
        } else if self.map.light_sleep.contains(&(core.get(address) & mode)) {
            self.start_conversion();
        } else {
            self.io.halted_at = Some(self.now);
        }
        self.end();
        false
    }

    fn slept(&mut self, _: Core, _: u64) {}

    fn interrupt(&mut self, _: Core, entered: Option<u8>) {
        self.begin_instruction();
        if let Some(halted_at) = self.io.halted_at.take() {
            self.wake(halted_at);
        }
        self.io.has_new_flags |= entered.is_none();
        self.end();
        // simavr drops the request after this, so it is not to be renewed before.
        if let Some(vector) = entered {
            self.enter_handler(vector);
        }
    }

    fn alarm(&mut self, _: Core) {
        self.io.alarm = NEVER;
        self.begin_instruction();
        self.end();
    }
}
