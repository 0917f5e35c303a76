//! Joining pins into nets.

use std::collections::BTreeMap;

use super::{Board, Carrier, Kind, Net, Part};

/// Ground, 5 V and 3.3 V are the first nodes.
const RAILS: [usize; 3] = [0, 1, 2];

/// Every pin as a node of a union-find forest.
pub(super) struct Nets {
    /// By the part's place and the pin's first name.
    nodes: BTreeMap<(usize, String), usize>,
    parents: Vec<usize>,
}

impl Nets {
    pub(super) fn new(parts: &[Part]) -> Self {
        let mut nets = Self {
            nodes: BTreeMap::new(),
            parents: RAILS.into(),
        };
        for (place, part) in parts.iter().enumerate() {
            let is_source = matches!(part.kind, Kind::Chip(_) | Kind::Ground | Kind::Supply);
            for pin in part.kind.pins() {
                let node = nets.node(place, pin.into());
                match pin {
                    "GND" if is_source => nets.join(node, RAILS[0]),
                    "5V" | "VCC" if is_source => nets.join(node, RAILS[1]),
                    "3.3V" if is_source => nets.join(node, RAILS[2]),
                    _ => {}
                }
            }
        }
        nets
    }

    pub(super) fn node(&mut self, part: usize, pin: String) -> usize {
        *self.nodes.entry((part, pin)).or_insert_with(|| {
            self.parents.push(self.parents.len());
            self.parents.len() - 1
        })
    }

    pub(super) fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one] = other;
    }

    fn root(&mut self, mut node: usize) -> usize {
        while self.parents[node] != node {
            self.parents[node] = self.parents[self.parents[node]];
            node = self.parents[node];
        }
        node
    }

    /// Numbers the nets, and gives each part its pins.
    pub(super) fn into_board(mut self, mut parts: Vec<Part>, chip: (Carrier, usize)) -> Board {
        let (nodes, mut numbers) = (std::mem::take(&mut self.nodes), BTreeMap::new());
        let mut net = |node| -> Net {
            let next = numbers.len();
            *numbers.entry(self.root(node)).or_insert(next)
        };
        let rails = RAILS.map(&mut net);
        for ((place, pin), node) in nodes {
            if !matches!(parts[place].kind, Kind::Breadboard { .. }) {
                parts[place].pins.push((pin, net(node)));
            }
        }
        Board {
            parts,
            chip,
            nets: numbers.len(),
            rails,
            deleted_parts: Vec::new(),
            console: None,
        }
    }
}
