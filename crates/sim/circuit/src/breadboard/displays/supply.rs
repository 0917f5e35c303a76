//! Whether a display has power. It may come from the rails, from a pin or through a switch.

use gridcade_formats::board::{Board, Kind, Net, Part};

use super::Line;
use crate::{
    CYCLES_PER_MS, Cycles,
    breadboard::{advice::is_contact, is_wired, nets, network::Network, solver::Law},
    parts::Faults,
};

/// The least that the controllers' datasheets allow.
const LEAST_VOLTS: f64 = 2.7;
/// 2 mA, about the least that a module takes, and more than a pull-up can give.
const LOAD_OHMS: f64 = 2500.0;
/// LiquidCrystal starts its display before `setup` has had the chance to switch it on.
const PATIENCE: Cycles = 250 * CYCLES_PER_MS;
/// A part that takes power by a pin of this name does not give any there.
const SUPPLY_PINS: [&str; 5] = ["VCC", "VDD", "VIN", "GND", "VSS"];

pub(super) struct Supply {
    /// The positive pin and the ground.
    names: [&'static str; 2],
    ends: [Net; 2],
    pub is_on: bool,
    /// A program or a player can change `is_on`.
    is_switched: bool,
    /// The display's clock, whose rise shows that a program is talking to it.
    clock: (Line, bool),
    /// When it was first talked to in vain.
    wanted_at: Option<Cycles>,
    /// It has had power, or its fault.
    is_explained: bool,
}

impl Supply {
    pub(super) fn new(network: &mut Network, board: &Board, place: usize, clock: Line) -> Self {
        let part = &board.parts[place];
        let names = match part.kind {
            Kind::Lcd { address: None, .. } => ["VDD", "VSS"],
            Kind::Ssd1306 { .. }
                if !is_wired(board, part, "VCC") && is_wired(board, part, "3V3") =>
            {
                ["3V3", "GND"]
            }
            _ => ["VCC", "GND"],
        };
        let (mut ends, [ground, five_volts, _]) = (nets(part, names), board.rails);
        for (end, rail) in ends.iter_mut().zip([five_volts, ground]) {
            if !network.is_rail(*end) && board.parts.iter().any(|part| may_feed(part, *end)) {
                *end = rail;
            }
        }
        network.add_branch(place, ends, Law::Resistor(LOAD_OHMS));
        Self {
            names,
            ends,
            is_on: true,
            is_switched: false,
            clock: (clock, true),
            wanted_at: None,
            is_explained: false,
        }
    }

    /// Call it once the network is whole.
    pub(super) fn find_switch(&mut self, network: &Network, board: &Board) {
        let is_switch = |net: Net| {
            let has_pin = |part: &Part| part.pins.iter().any(|&(_, other)| other == net);
            let mut parts = board.parts.iter().filter(|part| has_pin(part));
            let is_driven = network.drivers.iter().any(|driver| driver.net == net);
            !network.is_rail(net) && (is_driven || parts.any(is_contact))
        };
        let carries_power = |law| !matches!(law, Law::Resistor(LOAD_OHMS..));
        let mut nets = (self.ends.into_iter())
            .flat_map(|end| network.reach(end, |branch| carries_power(branch.law)));
        self.is_switched = nets.any(is_switch);
    }

    /// Whether it is wired straight to the rails, the right way round.
    pub(super) fn is_constant(&self, network: &Network) -> bool {
        self.ends.iter().all(|&end| network.is_rail(end)) && self.volts(network) >= LEAST_VOLTS
    }

    fn volts(&self, network: &Network) -> f64 {
        let [positive, ground] = self.ends.map(|net| network.volts[net]);
        positive.zip(ground).map_or(0.0, |(high, low)| high - low)
    }

    /// Gives whether the power has come or gone.
    pub(super) fn sense(
        &mut self,
        now: Cycles,
        network: &Network,
        id: &str,
        faults: &mut Faults,
    ) -> bool {
        let volts = self.volts(network);
        let was_on = std::mem::replace(&mut self.is_on, volts >= LEAST_VOLTS);
        if self.is_on {
            (self.is_explained, self.wanted_at) = (true, None);
        } else if volts <= -LEAST_VOLTS {
            let [positive, ground] = self.names;
            let objection = format!(
                "its supply is reversed, which ruins a real one; {positive} goes to the supply \
                 and {ground} to GND"
            );
            self.is_explained = true;
            faults.report(id, &objection);
        } else if !self.is_explained {
            let is_high = self.clock.0.is_high(network);
            if !self.is_switched {
                self.report_missing(id, faults);
            } else if !std::mem::replace(&mut self.clock.1, is_high) && is_high {
                self.wanted_at.get_or_insert(now);
            }
        }
        self.is_on != was_on
    }

    pub(super) fn advance(&mut self, now: Cycles, id: &str, faults: &mut Faults) {
        if let Some(since) = self.wanted_at.take_if(|since| now > *since + PATIENCE) {
            faults.set_place(since, None);
            self.report_missing(id, faults);
        }
    }

    fn report_missing(&mut self, id: &str, faults: &mut Faults) {
        let [positive, ground] = self.names;
        let objection = format!(
            "it has no power, so it stays dark; {positive} needs a path to the supply, and \
             {ground} one to GND"
        );
        self.is_explained = true;
        faults.report(id, &objection);
    }
}

/// A part with no model may be a transistor or a regulator.
fn may_feed(part: &Part, net: Net) -> bool {
    let is_output = |pin: &str| {
        !SUPPLY_PINS
            .iter()
            .any(|it| pin.to_uppercase().starts_with(it))
    };
    matches!(part.kind, Kind::Unknown(_))
        && (part.pins.iter()).any(|(pin, other)| *other == net && is_output(pin))
}
