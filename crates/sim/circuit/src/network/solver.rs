//! The steady voltages of one island, by nodal analysis.
//!
//! Nets are taken out one by one, each leaving a conductance between every two of its neighbours.
//! Taking those with the fewest neighbours first keeps the work in step with the size of the circuit.

use gridcade_avr::SUPPLY_VOLTS;

/// Every net leaks towards half the supply, so that a floating one still has a solution.
const LEAK_SIEMENS: f64 = 1e-10;

/// Where a net's voltage is to be found.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Node {
    Rail(f64),
    /// Its place among its island's nets.
    Unknown(usize),
}

impl Node {
    pub fn volts(self, solved: &[f64]) -> f64 {
        match self {
            Self::Rail(volts) => volts,
            Self::Unknown(net) => solved[net],
        }
    }
}

/// One net's turn to be taken out.
struct Step {
    net: usize,
    /// Those that are still there, each with the link to it.
    neighbours: Vec<(usize, usize)>,
    /// The link between each two of them.
    mesh: Vec<usize>,
}

/// The order of the work, which depends only on what is wired to what.
#[derive(Default)]
pub(super) struct Plan {
    steps: Vec<Step>,
    links: usize,
    /// By branch: the link between its ends, unless one is a rail.
    branch_links: Vec<Option<usize>>,
}

impl Plan {
    pub fn new(nets: usize, branches: impl Iterator<Item = [Node; 2]>) -> Self {
        let (mut plan, mut neighbours) =
            (Self::default(), vec![Vec::<(usize, usize)>::new(); nets]);
        let mut link = |neighbours: &mut [Vec<(usize, usize)>], one: usize, other: usize| {
            if let Some(&(_, link)) = neighbours[one].iter().find(|(net, _)| *net == other) {
                return link;
            }
            neighbours[one].push((other, plan.links));
            neighbours[other].push((one, plan.links));
            plan.links += 1;
            plan.links - 1
        };
        for ends in branches {
            plan.branch_links.push(match ends {
                [Node::Unknown(one), Node::Unknown(other)] if one != other => {
                    Some(link(&mut neighbours, one, other))
                }
                _ => None,
            });
        }
        let mut left = Vec::from_iter(0..nets);
        while let Some(place) = (0..left.len()).min_by_key(|&place| neighbours[left[place]].len()) {
            let (net, mut mesh) = (left.swap_remove(place), Vec::new());
            let own = std::mem::take(&mut neighbours[net]);
            for (index, &(one, _)) in own.iter().enumerate() {
                neighbours[one].retain(|&(other, _)| other != net);
                mesh.extend(
                    own[..index]
                        .iter()
                        .map(|&(other, _)| link(&mut neighbours, one, other)),
                );
            }
            plan.steps.push(Step {
                net,
                neighbours: own,
                mesh,
            });
        }
        plan
    }
}

/// The conductances of an island, and the currents that are fed into it.
pub(super) struct Equations<'a> {
    plan: &'a Plan,
    links: Vec<f64>,
    /// By net: its conductance to the rails, and what it would take in if it were at 0 V.
    nets: Vec<(f64, f64)>,
}

impl<'a> Equations<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            links: vec![0.0; plan.links],
            nets: vec![(LEAK_SIEMENS, LEAK_SIEMENS * SUPPLY_VOLTS / 2.0); plan.steps.len()],
        }
    }

    /// Joins a net to so many volts.
    pub fn feed(&mut self, node: Node, volts: f64, ohms: f64) {
        if let Node::Unknown(net) = node {
            self.nets[net].0 += 1.0 / ohms;
            self.nets[net].1 += volts / ohms;
        }
    }

    /// Lets a branch of the plan conduct, with its first end `drop` volts above its second when no current flows.
    pub fn connect(&mut self, branch: usize, ends: [Node; 2], drop: f64, ohms: f64) {
        match (ends, self.plan.branch_links[branch]) {
            ([from, Node::Rail(volts)], _) => self.feed(from, volts + drop, ohms),
            ([Node::Rail(volts), to], _) => self.feed(to, volts - drop, ohms),
            ([Node::Unknown(from), Node::Unknown(to)], Some(link)) => {
                self.links[link] += 1.0 / ohms;
                self.nets[from].1 += drop / ohms;
                self.nets[to].1 -= drop / ohms;
            }
            _ => {}
        }
    }

    pub fn solve(mut self) -> Vec<f64> {
        for step in &self.plan.steps {
            let (grounded, fed) = self.nets[step.net];
            let total = grounded
                + step
                    .neighbours
                    .iter()
                    .map(|&(_, link)| self.links[link])
                    .sum::<f64>();
            let mut mesh = step.mesh.iter();
            for (index, &(net, link)) in step.neighbours.iter().enumerate() {
                let share = self.links[link] / total;
                self.nets[net].0 += share * grounded;
                self.nets[net].1 += share * fed;
                for (&(_, other), &between) in step.neighbours[..index].iter().zip(&mut mesh) {
                    self.links[between] += share * self.links[other];
                }
            }
            self.nets[step.net].0 = total;
        }
        let mut volts = vec![0.0; self.nets.len()];
        for step in self.plan.steps.iter().rev() {
            let (total, fed) = self.nets[step.net];
            let pulled: f64 = step
                .neighbours
                .iter()
                .map(|&(net, link)| self.links[link] * volts[net])
                .sum();
            volts[step.net] = (fed + pulled) / total;
        }
        volts
    }
}

#[cfg(test)]
mod tests {
    use super::{Node::*, *};
    use crate::noise::noise;

    #[test]
    fn the_currents_into_every_net_of_a_seeded_circuit_add_up_to_nothing() {
        for seed in 0..200 {
            let below =
                |salt: [u64; 2], end: usize| noise(&[seed, salt[0], salt[1]]) as usize % end;
            let nets = 1 + below([0, 9], 12);
            let node = |pick: usize| {
                [Rail(0.0), Rail(5.0)]
                    .get(pick)
                    .copied()
                    .unwrap_or(Unknown(pick.saturating_sub(2)))
            };
            let branches = Vec::from_iter((0..30).map(|at| {
                let ends = [0, 1].map(|end| node(below([at, end], nets + 2)));
                (
                    ends,
                    below([at, 2], 3) as f64,
                    10.0 + below([at, 3], 5000) as f64,
                )
            }));
            let plan = Plan::new(nets, branches.iter().map(|branch| branch.0));
            let mut equations = Equations::new(&plan);
            for (index, &(ends, drop, ohms)) in branches.iter().enumerate() {
                equations.connect(index, ends, drop, ohms);
            }
            let volts = equations.solve();
            for net in (0..nets).map(Unknown) {
                let inflows = branches.iter().map(|&([from, to], drop, ohms)| {
                    let direction = f64::from(i8::from(to == net) - i8::from(from == net));
                    direction * (from.volts(&volts) - to.volts(&volts) - drop) / ohms
                });
                assert!(inflows.sum::<f64>().abs() < 1e-8, "seed {seed}");
            }
        }
    }

    #[test]
    fn the_work_on_a_ladder_grows_no_faster_than_the_ladder() {
        let work = |nets: usize| {
            let rungs =
                (2..nets).flat_map(|net| [1, 2].map(|back| [Unknown(net - back), Unknown(net)]));
            let steps = Plan::new(nets, rungs).steps;
            steps
                .iter()
                .map(|step| step.neighbours.len() + step.mesh.len())
                .sum::<usize>()
        };
        assert!(work(250) <= 3 * 250 && work(25) >= 2 * 25);
    }
}
