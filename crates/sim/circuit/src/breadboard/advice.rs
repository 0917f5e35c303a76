//! Mistakes that harm nothing, but keep a circuit from working. Each message leads to the cure.

use gridcade_formats::board::{Kind, Net, Part};

use super::{
    Breadboard, CHIP_PINS, Display, Socket, is_wired, nets,
    pins::spoken,
    solver::{Drive, Law},
};
use crate::{CYCLES_PER_MS, Cycles};

/// Setting a port before its direction lights an LED by the pull-up, but only for a moment.
const DIM_FOR: Cycles = 10 * CYCLES_PER_MS;

const CURES: [(&str, &str); 2] = [
    (
        "V0",
        "the middle of a potentiometer, or through 1k to GND, or no text can be seen",
    ),
    ("RW", "GND"),
];

impl Socket<'_> {
    /// Says what is wrong with the wiring before any program has run.
    pub(crate) fn inspect(&mut self) {
        let (breadboard, board) = (&*self.board, self.board.board);
        let [ground, five_volts, three_volts] = board.rails;
        if ground == five_volts || ground == three_volts || five_volts == three_volts {
            let objection = "wires make a short circuit between two of GND, 5V and 3.3V";
            self.faults.report(breadboard.chip_id(), objection);
        }
        for id in &board.deleted_parts {
            self.faults
                .warn(id, "no part has this id, so its wires are left out");
        }
        for part in &board.parts {
            if let Kind::Unknown(name) = &part.kind {
                let objection = format!("there is no model of a {name}, so it is left out");
                self.faults.warn(&part.id, &objection);
            } else if let Some(objection) = breadboard.missing_wires(part) {
                self.faults.warn(&part.id, &objection);
            }
            for attribute in &part.ignored_attributes {
                let objection = format!("the bench ignores its attribute {attribute}");
                self.faults.warn(&part.id, &objection);
            }
        }
        for light in &breadboard.lights {
            let network = &breadboard.network;
            let is_backwards = light.dies.iter().all(|die| {
                let [anode, cathode] = network.branches[die.branch].ends;
                breadboard.is_tied(anode, ground) || breadboard.is_tied(cathode, five_volts)
            });
            let part = &board.parts[light.part];
            let objection = match part.kind {
                Kind::RgbLed {
                    has_common_anode: true,
                } => {
                    "it can never light: its COM is the anode; wire that to 5V, or set its \
                     \"common\" to \"cathode\""
                }
                Kind::RgbLed { .. } => "it can never light: its COM is the cathode, for GND",
                _ => "it is backwards, so it can never light; its cathode C goes towards GND",
            };
            if is_backwards {
                self.faults.warn(&part.id, objection);
            }
        }
    }

    /// The program has read `pins`. If it is not known which of them it looks at, only those that
    /// a contact is on count.
    pub fn note_read(&mut self, pins: u32, is_known: bool) {
        let mut rest = pins & self.board.floating & !(self.board.advised as u32);
        if !is_known {
            rest &= self.board.contact_pins;
        }
        self.board.advised |= u64::from(rest);
        let board = &*self.board;
        for pin in (0..CHIP_PINS).filter(|pin| rest >> pin & 1 == 1) {
            let Some(driver) = board.pin_drivers[pin].map(|driver| &board.network.drivers[driver])
            else {
                continue;
            };
            let parts: Vec<_> = board.parts_around(driver.net).collect();
            let objection = match parts.iter().find(|part| is_contact(part)) {
                _ if parts
                    .iter()
                    .any(|part| matches!(part.kind, Kind::Unknown(_))) =>
                {
                    continue;
                }
                Some(Part { id, .. }) => format!(
                    "it is read while it floats, as it does whenever {id} is open; use \
                     INPUT_PULLUP with {id} to GND, or add a pull-up or pull-down resistor"
                ),
                None => "it is read while it floats, with nothing to hold it high or low; is this \
                         the pin that is wired? If so, give it a pull-up"
                    .into(),
            };
            self.faults.warn(&spoken(driver.owner.1), &objection);
        }
    }

    /// A pin with nothing on it is the usual source of a random seed, so that passes.
    pub(super) fn advise_on_sample(&mut self, pin: &str) {
        let Some(net) = self.board.chip().net(pin) else {
            return;
        };
        let parts: Vec<_> = self.board.parts_around(net).collect();
        if let Some(part) = parts.first()
            && !parts
                .iter()
                .any(|part| matches!(part.kind, Kind::Unknown(_)))
        {
            let id = &part.id;
            let objection = format!("it is measured while it floats; {id} has no path to a supply");
            self.faults.warn(pin, &objection);
        }
    }

    pub(super) fn advise_on_dim_lights(&mut self, now: Cycles) {
        for light in 0..self.board.lights.len() {
            let dim_since = &mut self.board.lights[light].dim_since;
            if let Some(since) = dim_since.take_if(|since| now > *since + DIM_FOR)
                && let Some(pin) = self.board.feeding_pull_up(light).map(spoken)
            {
                let objection = format!(
                    "it barely glows, since {pin} is an input and only its pull-up feeds it; \
                     make {pin} an output with pinMode"
                );
                self.faults.set_place(since, None);
                let id = self.board.id(self.board.lights[light].part);
                self.faults.warn(id, &objection);
            }
        }
    }

    /// The chip's own I2C master has sent an address. Of a scan, only the first is remarked on.
    pub fn note_i2c_address(&mut self, address: u8, is_answered: bool, pins: [usize; 2]) {
        let last = self.board.last_i2c_address.replace(address);
        if is_answered || last.is_some_and(|last| address == last || address == last + 1) {
            return;
        }
        let (board, network) = (&*self.board, &self.board.network);
        let [Some(sda), Some(scl)] = pins.map(|pin| board.pin_drivers[pin]) else {
            return;
        };
        let (sda, scl) = (&network.drivers[sda], &network.drivers[scl]);
        let mut objection = format!("nobody answers at address {address:#04X}");
        for part in &board.board.parts {
            let (Kind::Lcd {
                address: Some(own), ..
            }
            | Kind::Ssd1306 { address: own }) = part.kind
            else {
                continue;
            };
            let (id, lines) = (&part.id, nets(part, ["SDA", "SCL"]));
            let is_off = |it: &Display| board.id(it.part) == id && !it.has_power();
            // Its supply has a message of its own.
            if own == address && board.displays.iter().any(is_off) {
                return;
            }
            objection += &if lines.map(|net| network.island_of[net])
                == [sda, scl].map(|pin| Some(pin.island))
            {
                format!("; {id} is at {own:#04X}")
            } else {
                format!(
                    "; wire SDA of {id} to {} and its SCL to {}",
                    sda.owner.1, scl.owner.1
                )
            };
        }
        self.faults.warn("I2C", &objection);
    }
}

pub(super) fn is_contact(part: &Part) -> bool {
    matches!(
        part.kind,
        Kind::Button | Kind::SlideSwitch { .. } | Kind::Joystick { .. }
    )
}

impl Breadboard {
    /// The pin whose pull-up is all that can feed this LED just now.
    pub(super) fn feeding_pull_up(&self, light: usize) -> Option<&'static str> {
        let network = &self.network;
        self.lights[light].dies.iter().find_map(|die| {
            let (island, _) = network.branch_places[die.branch];
            let drivers = network.islands[island].drivers.iter();
            let mut drivers = drivers.map(|&driver| &network.drivers[driver]);
            let (only, none) = (drivers.next()?, drivers.next());
            let is_sagging = network.volts[only.net].is_some_and(|volts| volts < 3.0);
            (none.is_none() && only.drive == Drive::PullUp && is_sagging).then_some(only.owner.1)
        })
    }

    /// Whether `rail` is all that a net leads to, other than through diodes.
    fn is_tied(&self, net: Net, rail: Net) -> bool {
        let network = &self.network;
        let nets = network.reach(net, |branch| !matches!(branch.law, Law::Diode { .. }));
        let is_source = |net: Net| {
            network.is_rail(net) || network.drivers.iter().any(|driver| driver.net == net)
        };
        nets.contains(&rail) && nets.iter().all(|&net| net == rail || !is_source(net))
    }

    fn missing_wires(&self, part: &Part) -> Option<String> {
        let pins: &[_] = match part.kind {
            Kind::Lcd { address: None, .. } => &["V0", "RS", "RW", "E", "D4", "D5", "D6", "D7"],
            Kind::Lcd { .. } | Kind::Ssd1306 { .. } => &["SDA", "SCL"],
            Kind::Ili9341 => &["CS", "D/C", "MOSI", "SCK"],
            Kind::Nokia => &["CE", "DC", "DIN", "CLK"],
            Kind::Joystick { .. } => &["VCC", "GND"],
            // One end and the wiper make a rheostat.
            Kind::Potentiometer { .. }
                if !is_wired(self.board, part, "VCC") && !is_wired(self.board, part, "GND") =>
            {
                &["VCC", "GND"]
            }
            _ => return None,
        };
        // A contrast pin at the supply shows as little as one that floats.
        let is_useless =
            |pin| pin == "V0" && self.is_tied(nets(part, [pin])[0], self.board.rails[1]);
        let missing: Vec<_> = (pins.iter().copied())
            .filter(|pin| !is_wired(self.board, part, pin) || is_useless(pin))
            .collect();
        let cures = CURES.iter().filter(|(pin, _)| missing.contains(pin));
        let cures: String = cures
            .map(|(pin, to)| format!("; {pin} goes to {to}"))
            .collect();
        let objection = format!(
            "a real one needs the right wire on {}{cures}",
            missing.join(", ")
        );
        (!missing.is_empty()).then_some(objection)
    }

    /// The pins that a button or a switch is on.
    pub(super) fn find_contact_pins(&self) -> u32 {
        let has_contact = |&pin: &usize| {
            let net = self.pin_drivers[pin].map(|driver| self.network.drivers[driver].net);
            net.is_some_and(|net| self.parts_around(net).any(is_contact))
        };
        (0..CHIP_PINS).filter(has_contact).map(|pin| 1 << pin).sum()
    }
}
