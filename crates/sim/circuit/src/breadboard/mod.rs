//! A circuit from a board file: any parts on any pins, joined by nets.
//!
//! It has the same part models as a console's [`Circuit`](crate::Circuit). That one knows from its
//! table what each pin is for and passes whole bytes; this one follows every edge.

mod advice;
mod controls;
mod displays;
mod hazards;
mod lights;
mod network;
mod pins;
mod pitch;
mod socket;
mod solver;
mod trace;

use std::io::Write;

use gridcade_devices::{
    controls::Input,
    wiring::{Mcu, Wiring},
};
use gridcade_formats::board::{Board, Carrier, Kind, Net, Part};
use gridcade_runtime::host::SelfTestButtons;
pub(crate) use pins::{chip_pin, pin_name};
pub use socket::{Socket, Wave};

use crate::{Cycles, Profile, parts::FunctionNames, reading::Font};
use controls::Controls;
use displays::Display;
use lights::Light;
use network::Network;
use pitch::Sounder;
use solver::{CONTACT_OHMS, Law};
use trace::Trace;

/// Pins are numbered eight to a port, from PA0.
const CHIP_PINS: usize = 32;
const SILICON_DIODE: Law = Law::Diode {
    volts: 0.6,
    ohms: 1.0,
};

/// What is to be told when an island changes.
#[derive(Default)]
struct Listeners {
    pins: Vec<(usize, Net)>,
    /// A bit for each display.
    displays: u8,
    lights: Vec<usize>,
    sounders: Vec<usize>,
}

/// The parts of a board file, wired up and waiting for a [`Bench`](crate::Bench).
pub struct Breadboard {
    board: &'static Board,
    network: Network,
    /// By island.
    listeners: Vec<Listeners>,
    pub(crate) controls: Controls,
    displays: Vec<Display>,
    lights: Vec<Light>,
    sounders: Vec<Sounder>,
    /// The driver of each pin that the board brings out.
    pin_drivers: [Option<usize>; CHIP_PINS],
    /// These are masks of pins. One that floats keeps its last level.
    outputs: u32,
    high: u32,
    levels: u32,
    floating: u32,
    contact_pins: u32,
    waves: [Option<Wave>; CHIP_PINS],
    /// The pins that have had their warning, which keeps a busy loop from composing it again.
    advised: u64,
    last_i2c_address: Option<u8>,
    /// Nothing but displays is on the hardware SPI pins, so bytes can skip the edges.
    takes_spi_bytes: bool,
    shows_built_in: bool,
    pub(crate) trace: Option<Trace>,
    pub(crate) is_strict: bool,
    pub(crate) function_names: Option<FunctionNames>,
    pub(crate) font: Option<Font>,
}

impl Breadboard {
    /// Wires up a board. Its names are kept for good, since controls and LEDs hand them out.
    pub fn new(board: &'static Board) -> Self {
        let mut network = Network::new(board);
        let (chip, mcu) = (&board.parts[board.chip.1], mcu_of(board));
        let pin_drivers = std::array::from_fn(|pin| {
            let name = pins::board_name(mcu, pin)?;
            Some(network.add_driver(chip.net(name)?, (board.chip.1, name)))
        });
        let (mut displays, mut lights, mut sounders) = (Vec::new(), Vec::new(), Vec::new());
        for (place, part) in board.parts.iter().enumerate() {
            match part.kind {
                Kind::Resistor { ohms } => {
                    let law = Law::Resistor(ohms.max(CONTACT_OHMS));
                    network.add_branch(place, nets(part, ["1", "2"]), law);
                }
                Kind::Diode => _ = network.add_branch(place, nets(part, ["A", "C"]), SILICON_DIODE),
                Kind::Buzzer => sounders.push(Sounder::new(&mut network, place, part)),
                _ => {
                    lights.extend(Light::of(&mut network, place, part));
                    displays.extend(Display::of(&mut network, board, place));
                }
            }
        }
        let controls = Controls::new(&mut network, board);
        network.divide();
        for display in &mut displays {
            display.find_switch(&network, board);
        }
        let mut breadboard = Self {
            board,
            listeners: Vec::new(),
            network,
            controls,
            displays,
            lights,
            sounders,
            pin_drivers,
            outputs: 0,
            high: 0,
            levels: 0,
            floating: 0,
            contact_pins: 0,
            waves: [None; CHIP_PINS],
            advised: 0,
            last_i2c_address: None,
            takes_spi_bytes: false,
            shows_built_in: mcu == Mcu::Atmega328p && !is_wired(board, chip, "13"),
            trace: None,
            is_strict: false,
            function_names: None,
            font: None,
        };
        breadboard.find_listeners();
        breadboard.contact_pins = breadboard.find_contact_pins();
        breadboard.takes_spi_bytes = breadboard.find_spi_displays();
        breadboard
    }

    /// Makes every warning a fault, and every part as slow as the slowest.
    pub fn set_strict(&mut self, is_strict: bool) {
        self.is_strict = is_strict;
    }

    /// Has messages name the function at the flash address where something went wrong.
    pub fn name_functions(&mut self, name_at: impl Fn(u32) -> Option<String> + 'static) {
        self.function_names = Some(Box::new(name_at));
    }

    /// Has text read in the firmware's own font, if its `flash` holds one of the usual kind.
    pub fn learn_font(&mut self, flash: &[u8]) {
        self.font = Font::find_in(flash);
    }

    /// Writes every edge on the chip's pins to `output`, as a VCD file.
    pub fn trace(&mut self, output: impl Write + 'static) {
        let pins = (0..CHIP_PINS).filter_map(|pin| Some((pin, pin_name(self.mcu(), pin)?)));
        self.trace = Some(Trace::new(Box::new(output), pins.collect()));
    }

    /// The chip.
    pub fn mcu(&self) -> Mcu {
        mcu_of(self.board)
    }

    /// Stands in for a console's profile. If the board is a `console`'s, its games can be read.
    pub fn profile(&self, name: &'static str, console: Option<&Profile>) -> Profile {
        Profile {
            name,
            title: name,
            summary: "",
            how_to_play: console.map_or(&[], |console| console.how_to_play),
            opening: &[],
            self_test: SelfTestButtons {
                enter: Input::action(0),
                change: None,
            },
            wiring: self.bare_chip(),
            records: console.map_or(&[], |console| console.records),
            read_grid: console.map_or(|_| None, |console| console.read_grid),
            custom_glyphs: console.and_then(|console| console.custom_glyphs),
        }
    }

    pub(crate) fn bare_chip(&self) -> &'static Wiring {
        const fn bare(mcu: Mcu) -> Wiring {
            Wiring {
                mcu,
                parts: &[],
                interrupts: &[],
            }
        }
        match self.mcu() {
            Mcu::Atmega328p => &const { bare(Mcu::Atmega328p) },
            Mcu::Atmega16 => &const { bare(Mcu::Atmega16) },
        }
    }

    pub(crate) fn has_buzzer(&self) -> bool {
        !self.sounders.is_empty()
    }

    /// Gives the displays power, for the first time or again.
    pub(crate) fn power_up(&mut self, now: Cycles) {
        for display in &mut self.displays {
            display.power_up(now, &mut self.network);
        }
        (0..self.listeners.len()).for_each(|island| self.network.mark_stale(island));
    }

    fn find_listeners(&mut self) {
        let network = &self.network;
        let mut all = Vec::from_iter(network.islands.iter().map(|_| Listeners::default()));
        for (pin, driver) in self.pin_drivers.iter().enumerate() {
            if let Some(driver) = driver.map(|driver| &network.drivers[driver]) {
                all[driver.island].pins.push((pin, driver.net));
            }
        }
        for (index, display) in self.displays.iter().enumerate() {
            let pins = self.board.parts[display.part].pins.iter();
            for island in pins.filter_map(|&(_, net)| network.island_of[net]) {
                all[island].displays |= 1 << index;
            }
        }
        for (index, light) in self.lights.iter().enumerate() {
            for die in &light.dies {
                let lights = &mut all[network.branch_places[die.branch].0].lights;
                if !lights.contains(&index) {
                    lights.push(index);
                }
            }
        }
        for (index, sounder) in self.sounders.iter().enumerate() {
            all[network.branch_places[sounder.branch].0]
                .sounders
                .push(index);
        }
        self.listeners = all;
    }

    fn id(&self, part: usize) -> &'static str {
        &self.board.parts[part].id
    }

    fn chip(&self) -> &'static Part {
        &self.board.parts[self.board.chip.1]
    }

    /// The parts, other than the chip, with a pin that some path joins to `net`.
    fn parts_around(&self, net: Net) -> impl Iterator<Item = &'static Part> + '_ {
        let island = self.network.island_of[net];
        let is_there = move |&(_, net): &(String, Net)| self.network.island_of[net] == island;
        let parts = self.board.parts.iter();
        parts.filter(move |part| {
            island.is_some()
                && !matches!(part.kind, Kind::Chip(_))
                && part.pins.iter().any(is_there)
        })
    }
}

fn mcu_of(board: &Board) -> Mcu {
    match board.chip.0 {
        Carrier::Atmega16 => Mcu::Atmega16,
        _ => Mcu::Atmega328p,
    }
}

fn nets<const N: usize>(part: &Part, pins: [&str; N]) -> [Net; N] {
    pins.map(|pin| part.net(pin).expect("a part has every pin of its kind"))
}

/// Whether a wire joins this pin of `part` to anything.
fn is_wired(board: &Board, part: &Part, pin: &str) -> bool {
    let [net] = nets(part, [pin]);
    let pins = board.parts.iter().flat_map(|part| &part.pins);
    pins.filter(|&&(_, other)| other == net).nth(1).is_some()
}
