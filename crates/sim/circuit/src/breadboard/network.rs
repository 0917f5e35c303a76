//! The nets of a board, in islands that only the rails connect.
//!
//! An island is solved once for each way in which its pins are driven. After that an edge is a
//! look-up, which is what lets software SPI run faster than real time.

use std::rc::Rc;

use gridcade_formats::board::{Board, Net};

use super::solver::{Branch, Drive, Law, Node, SUPPLY_VOLTS, Solution, solve};

const RAIL_VOLTS: [f64; 3] = [0.0, SUPPLY_VOLTS, 3.3];
const CACHE_BITS: u32 = 8;

/// A pin that can drive a net: the chip's, or a display's.
pub(super) struct Driver {
    pub net: Net,
    pub drive: Drive,
    pub island: usize,
    /// Its part's place on the board, and its name there.
    pub owner: (usize, &'static str),
    slot: usize,
}

#[derive(Default)]
pub(super) struct Island {
    pub nets: Vec<Net>,
    pub branches: Vec<usize>,
    pub drivers: Vec<usize>,
    /// Two bits for each driver. The limit on displays keeps them within it.
    drives: u128,
    solved: Vec<Option<(u128, Rc<Solution>)>>,
}

pub(super) struct Network {
    pub branches: Vec<Branch>,
    pub drivers: Vec<Driver>,
    pub islands: Vec<Island>,
    /// By net. A rail has none.
    pub island_of: Vec<Option<usize>>,
    /// By net, and `None` where it floats.
    pub volts: Vec<Option<f64>>,
    /// By branch: its island, and its place there.
    pub branch_places: Vec<(usize, usize)>,
    nodes: Vec<Node>,
    /// The islands that have changed since they were last settled.
    stale: Vec<usize>,
}

/// Whether a net is high, or `None` if it floats.
pub(super) fn level(volts: Option<f64>) -> Option<bool> {
    volts.map(|volts| volts > SUPPLY_VOLTS / 2.0)
}

impl Network {
    pub(super) fn new(board: &Board) -> Self {
        let (mut nodes, mut volts) = (vec![Node::Unknown(0); board.nets], vec![None; board.nets]);
        // Where two rails are shorted, the lower wins.
        for (net, rail) in board.rails.into_iter().zip(RAIL_VOLTS).rev() {
            (nodes[net], volts[net]) = (Node::Rail(rail), Some(rail));
        }
        Self {
            branches: Vec::new(),
            drivers: Vec::new(),
            islands: Vec::new(),
            island_of: vec![None; board.nets],
            volts,
            branch_places: Vec::new(),
            nodes,
            stale: Vec::new(),
        }
    }

    pub(super) fn add_branch(&mut self, part: usize, ends: [Net; 2], law: Law) -> usize {
        self.branches.push(Branch { ends, law, part });
        self.branches.len() - 1
    }

    pub(super) fn add_driver(&mut self, net: Net, owner: (usize, &'static str)) -> usize {
        self.drivers.push(Driver {
            net,
            drive: Drive::Off,
            island: 0,
            owner,
            slot: 0,
        });
        self.drivers.len() - 1
    }

    pub(super) fn is_rail(&self, net: Net) -> bool {
        matches!(self.nodes[net], Node::Rail(_))
    }

    /// The nets that such branches lead to from `start`. A path ends at a rail.
    pub(super) fn reach(&self, start: Net, passes: impl Fn(&Branch) -> bool) -> Vec<Net> {
        let (mut nets, mut done) = (vec![start], 0);
        while let Some(&net) = nets.get(done) {
            done += 1;
            let branches = self.branches.iter().filter(|_| !self.is_rail(net));
            for branch in branches.filter(|branch| branch.ends.contains(&net) && passes(branch)) {
                let other = branch.ends[usize::from(branch.ends[0] == net)];
                if !nets.contains(&other) {
                    nets.push(other);
                }
            }
        }
        nets
    }

    /// Sorts everything into islands, once all of it has been added.
    pub(super) fn divide(&mut self) {
        for start in 0..self.nodes.len() {
            if self.is_rail(start) || self.island_of[start].is_some() {
                continue;
            }
            let (mut nets, island) = (self.reach(start, |_| true), self.island_for(&[]));
            nets.retain(|&net| !self.is_rail(net));
            for (place, &net) in nets.iter().enumerate() {
                (self.nodes[net], self.island_of[net]) = (Node::Unknown(place), Some(island));
            }
            self.islands[island].nets = nets;
        }
        for branch in 0..self.branches.len() {
            let ends = self.branches[branch].ends;
            let island = self.island_for(&ends);
            let branches = &mut self.islands[island].branches;
            self.branch_places.push((island, branches.len()));
            branches.push(branch);
        }
        for driver in 0..self.drivers.len() {
            let island = self.island_for(&[self.drivers[driver].net]);
            let (drivers, pin) = (&mut self.islands[island].drivers, &mut self.drivers[driver]);
            (pin.island, pin.slot) = (island, drivers.len());
            drivers.push(driver);
        }
        self.stale = (0..self.islands.len()).collect();
    }

    /// What touches only rails is an island of its own.
    fn island_for(&mut self, nets: &[Net]) -> usize {
        let found = nets.iter().find_map(|&net| self.island_of[net]);
        found.unwrap_or_else(|| {
            self.islands.push(Island::default());
            self.islands.len() - 1
        })
    }

    pub(super) fn set_drive(&mut self, driver: usize, drive: Drive) {
        if self.drivers[driver].drive != drive {
            let island = self.drivers[driver].island;
            self.islands[island].drives = self.with_drive(self.drives(island), driver, drive);
            self.drivers[driver].drive = drive;
            self.mark_stale(island);
        }
    }

    pub(super) fn set_law(&mut self, branch: usize, law: Law) {
        if std::mem::replace(&mut self.branches[branch].law, law) != law {
            let (island, _) = self.branch_places[branch];
            self.islands[island].solved.clear();
            self.mark_stale(island);
        }
    }

    pub(super) fn mark_stale(&mut self, island: usize) {
        if !self.stale.contains(&island) {
            self.stale.push(island);
        }
    }

    /// Brings the voltages of one changed island up to date, if there is any.
    pub(super) fn settle_next(&mut self) -> Option<(usize, Rc<Solution>)> {
        let island = self.stale.pop()?;
        let solution = self.solution(island, self.drives(island));
        for (&net, &volts) in self.islands[island].nets.iter().zip(&solution.volts) {
            self.volts[net] = volts;
        }
        Some((island, solution))
    }

    /// How an island's pins are driven now.
    pub(super) fn drives(&self, island: usize) -> u128 {
        self.islands[island].drives
    }

    /// The same `drives`, but for one pin.
    pub(super) fn with_drive(&self, drives: u128, driver: usize, drive: Drive) -> u128 {
        let shift = 2 * self.drivers[driver].slot;
        drives & !(3 << shift) | (drive as u128) << shift
    }

    /// Whether `net` takes both of the levels that a pin drives.
    pub(super) fn follows(&mut self, net: Net, driver: usize) -> bool {
        let (island, Node::Unknown(place)) = (self.drivers[driver].island, self.nodes[net]) else {
            return false;
        };
        self.island_of[net] == Some(island)
            && [false, true].into_iter().all(|is_high| {
                let drives = self.with_drive(0, driver, Drive::to(is_high));
                level(self.solution(island, drives).volts[place]) == Some(is_high)
            })
    }

    pub(super) fn solution(&mut self, island: usize, drives: u128) -> Rc<Solution> {
        let folded = drives as u64 ^ (drives >> 64) as u64;
        let slot = (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - CACHE_BITS)) as usize;
        let island = &mut self.islands[island];
        if let Some(Some((key, solution))) = island.solved.get(slot)
            && *key == drives
        {
            return solution.clone();
        }
        let branches = island.branches.iter().map(|&branch| &self.branches[branch]);
        let branches: Vec<_> = branches
            .map(|branch| (branch.ends.map(|net| self.nodes[net]), branch.law))
            .collect();
        let pins = island.drivers.iter().map(|&driver| {
            let Driver { net, slot, .. } = self.drivers[driver];
            let all = [Drive::Off, Drive::PullUp, Drive::Low, Drive::High];
            (self.nodes[net], all[(drives >> (2 * slot)) as usize & 3])
        });
        let solution = Rc::new(solve(island.nets.len(), &branches, &Vec::from_iter(pins)));
        island.solved.resize(1 << CACHE_BITS, None);
        island.solved[slot] = Some((drives, solution.clone()));
        solution
    }
}
