//! The steady voltages and currents of one island, by nodal analysis.

use gridcade_formats::board::Net;

pub(super) const SUPPLY_VOLTS: f64 = 5.0;
/// The slopes of the ATmega328P's curves for an output, and the middle of its pull-up's range.
const OUTPUT_OHMS: f64 = 25.0;
const PULL_UP_OHMS: f64 = 35_000.0;
/// A closed contact, and the least that any resistor has.
pub(super) const CONTACT_OHMS: f64 = 0.01;
/// Every net leaks towards half the supply, so that a floating one still has a solution.
const LEAK_SIEMENS: f64 = 1e-10;
/// A diode that carries only leakage holds no net at a level.
const LEAST_AMPS: f64 = 1e-6;
const MOST_ROUNDS: usize = 12;

/// What a pin does to its net.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Drive {
    Off,
    PullUp,
    Low,
    High,
}

impl Drive {
    pub(super) fn to(is_high: bool) -> Self {
        if is_high { Self::High } else { Self::Low }
    }

    /// Volts behind ohms.
    fn source(self) -> Option<(f64, f64)> {
        match self {
            Self::Off => None,
            Self::PullUp => Some((SUPPLY_VOLTS, PULL_UP_OHMS)),
            Self::Low => Some((0.0, OUTPUT_OHMS)),
            Self::High => Some((SUPPLY_VOLTS, OUTPUT_OHMS)),
        }
    }

    /// The current through a pin whose net is at `volts`.
    pub(super) fn amps(self, volts: f64) -> f64 {
        self.source()
            .map_or(0.0, |(source, ohms)| ((source - volts) / ohms).abs())
    }
}

/// How a branch conducts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Law {
    Open,
    Resistor(f64),
    /// From its first end to its second, above a knee.
    Diode {
        volts: f64,
        ohms: f64,
    },
}

/// Where a net's voltage is to be found.
#[derive(Clone, Copy)]
pub(super) enum Node {
    Rail(f64),
    /// Its place among its island's nets.
    Unknown(usize),
}

impl Node {
    fn volts(self, solved: &[f64]) -> f64 {
        match self {
            Self::Rail(volts) => volts,
            Self::Unknown(net) => solved[net],
        }
    }
}

/// A part, or a piece of one, between two nets.
pub(super) struct Branch {
    pub ends: [Net; 2],
    pub law: Law,
    /// Its part's place on the board.
    pub part: usize,
}

#[derive(Default)]
pub(super) struct Solution {
    /// By net, and `None` where it floats.
    pub volts: Vec<Option<f64>>,
    /// By branch.
    pub amps: Vec<f64>,
    /// The largest current through any branch or pin.
    pub most_amps: f64,
}

/// Each diode starts out blocking, and is switched until all of them agree with their voltages.
pub(super) fn solve(
    nets: usize,
    branches: &[([Node; 2], Law)],
    pins: &[(Node, Drive)],
) -> Solution {
    let mut conducts = vec![false; branches.len()];
    let (mut volts, mut amps) = (Vec::new(), Vec::<f64>::new());
    for _ in 0..MOST_ROUNDS {
        let mut equations = Equations::new(nets);
        for &(node, drive) in pins {
            if let Some((source, ohms)) = drive.source() {
                equations.connect([node, Node::Rail(source)], 0.0, ohms);
            }
        }
        for (&(ends, law), &conducts) in branches.iter().zip(&conducts) {
            match law {
                Law::Resistor(ohms) => equations.connect(ends, 0.0, ohms),
                Law::Diode { volts, ohms } if conducts => equations.connect(ends, volts, ohms),
                _ => {}
            }
        }
        volts = equations.solve();
        let at = |node: Node| node.volts(&volts);
        let current = |&([from, to], law): &([Node; 2], Law)| match law {
            Law::Open => 0.0,
            Law::Resistor(ohms) => (at(from) - at(to)) / ohms,
            Law::Diode { volts, ohms } => ((at(from) - at(to) - volts) / ohms).max(0.0),
        };
        amps = branches.iter().map(current).collect();
        let is_forward = |(&(_, law), &amps)| matches!(law, Law::Diode { .. }) && amps > 0.0;
        let forward: Vec<_> = branches.iter().zip(&amps).map(is_forward).collect();
        if std::mem::replace(&mut conducts, forward) == conducts {
            break;
        }
    }
    let in_pins = pins
        .iter()
        .map(|&(node, drive)| drive.amps(node.volts(&volts)));
    let most_amps = in_pins
        .chain(amps.iter().map(|amps| amps.abs()))
        .fold(0.0, f64::max);
    let held = held_nets(nets, branches, pins, &amps).into_iter();
    let volts = held
        .zip(volts)
        .map(|(is_held, volts)| is_held.then_some(volts));
    Solution {
        volts: volts.collect(),
        amps,
        most_amps,
    }
}

/// The nets that a conducting path joins to a rail or to a pin that drives.
fn held_nets(
    nets: usize,
    branches: &[([Node; 2], Law)],
    pins: &[(Node, Drive)],
    amps: &[f64],
) -> Vec<bool> {
    let mut held = vec![false; nets];
    for &(node, drive) in pins {
        if let Node::Unknown(net) = node {
            held[net] |= drive != Drive::Off;
        }
    }
    let mut has_spread = true;
    while std::mem::take(&mut has_spread) {
        for (&([one, other], law), &amps) in branches.iter().zip(amps) {
            if !matches!(law, Law::Resistor(_)) && amps < LEAST_AMPS {
                continue;
            }
            for ends in [(one, other), (other, one)] {
                match ends {
                    (Node::Unknown(from), _) if !held[from] => {}
                    (_, Node::Unknown(to)) => has_spread |= !std::mem::replace(&mut held[to], true),
                    _ => {}
                }
            }
        }
    }
    held
}

/// A row for each net: its conductances to every net, and then the current that is fed into it.
struct Equations(Vec<Vec<f64>>);

impl Equations {
    fn new(nets: usize) -> Self {
        let mut equations = Self(vec![vec![0.0; nets + 1]; nets]);
        for net in 0..nets {
            let ends = [Node::Unknown(net), Node::Rail(SUPPLY_VOLTS / 2.0)];
            equations.connect(ends, 0.0, 1.0 / LEAK_SIEMENS);
        }
        equations
    }

    fn connect(&mut self, [from, to]: [Node; 2], drop: f64, ohms: f64) {
        let fed = self.0.len();
        for (here, there, drop) in [(from, to, drop), (to, from, -drop)] {
            let Node::Unknown(net) = here else { continue };
            let row = &mut self.0[net];
            row[net] += 1.0 / ohms;
            row[fed] += drop / ohms;
            match there {
                Node::Rail(volts) => row[fed] += volts / ohms,
                Node::Unknown(other) => row[other] -= 1.0 / ohms,
            }
        }
    }

    /// Gauss-Jordan. The diagonal dominates, so no pivot has to be sought.
    fn solve(mut self) -> Vec<f64> {
        let nets = self.0.len();
        for net in 0..nets {
            let pivot = std::mem::take(&mut self.0[net]);
            let others = self.0.iter_mut();
            for row in others.filter(|row| row.get(net).is_some_and(|&term| term != 0.0)) {
                let factor = row[net] / pivot[net];
                for (term, share) in row.iter_mut().zip(&pivot) {
                    *term -= factor * share;
                }
            }
            self.0[net] = pivot;
        }
        let rows = self.0.iter().enumerate();
        rows.map(|(net, row)| row[nets] / row[net]).collect()
    }
}
