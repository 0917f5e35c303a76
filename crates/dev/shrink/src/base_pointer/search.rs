//! Looks for good bases. Any choice gives a right program, so this only has to be good, not best.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

use super::graph::{Address, Base, Graph, REACH};

// In bytes.
const SAVING: i32 = 2;
const MOVE: i32 = 4;
const FORBIDDEN: i32 = 100_000;

const SWEEPS: usize = 3;
/// How many lines a base may spread to beyond the last that helped.
const PATIENCE: usize = 200;

pub fn choose_bases(graph: &mut Graph) {
    let windows = windows(graph);
    for _ in 0..SWEEPS {
        for base in windows.iter().copied().map(Base::At) {
            for seed in 0..graph.nodes.len() {
                let node = &graph.nodes[seed];
                if node.displacement().is_none() && node.displacement_from(base).is_some() {
                    spread(graph, seed, base);
                }
            }
        }
        // A move goes if the base on one side of it can take the other over.
        for seed in 0..graph.nodes.len() {
            if graph.moves_y(seed) {
                for other in graph.nodes[seed].before.clone() {
                    spread(graph, other, graph.nodes[seed].base);
                    spread(graph, seed, graph.nodes[other].base);
                }
            }
        }
    }
}

/// The 64 bytes that are used most, then those that are used most of the rest, and so on.
fn windows(graph: &Graph) -> Vec<Address> {
    let mut uses = BTreeMap::<Address, i32>::new();
    for variable in graph.nodes.iter().filter_map(|node| node.variable) {
        *uses.entry(variable).or_default() += 1;
    }
    let span = |(variable, start): Address| (variable, start)..(variable, start + REACH);
    let mut windows = Vec::new();
    loop {
        let count = |&start: &Address| {
            (
                uses.range(span(start)).map(|(_, count)| count).sum::<i32>(),
                start,
            )
        };
        match uses.keys().map(count).max() {
            Some((count, start)) if count * SAVING > MOVE => {
                uses.retain(|address, _| !span(start).contains(address));
                windows.push(start);
            }
            _ => return windows,
        }
    }
}

/// The bytes that a line's base adds to it.
fn cost(graph: &Graph, index: usize) -> i32 {
    let node = &graph.nodes[index];
    let moving = if node.has_room { MOVE } else { FORBIDDEN };
    i32::from(graph.moves_y(index)) * moving - i32::from(node.displacement().is_some()) * SAVING
}

/// Gives a line another base, and says what that adds to the program.
fn rebase(graph: &mut Graph, index: usize, base: Base) -> i32 {
    let around = |graph: &Graph| {
        let after = graph.nodes[index].after.iter();
        cost(graph, index) + after.map(|&next| cost(graph, next)).sum::<i32>()
    };
    let old = around(graph);
    graph.nodes[index].base = base;
    around(graph) - old
}

/// Spreads a base from a line, always to the neighbour where it costs least, and keeps the best stage.
fn spread(graph: &mut Graph, seed: usize, base: Base) {
    let (mut taken, mut total, mut best) = (Vec::new(), 0, (0, 0));
    let (mut edge, mut turn) = (BinaryHeap::from([Reverse((0, 0, seed))]), 0);
    while let Some(Reverse((.., index))) = edge.pop()
        && taken.len() < best.1 + PATIENCE
    {
        let node = &graph.nodes[index];
        if node.base == base || node.is_bound || base == Base::Frame && !node.has_frame {
            continue;
        }
        taken.push((index, node.base));
        let neighbours = [&node.before[..], &node.after].concat();
        total += rebase(graph, index, base);
        best = best.min((total, taken.len()));
        for other in neighbours {
            let old = graph.nodes[other].base;
            let cost = rebase(graph, other, base);
            graph.nodes[other].base = old;
            turn += 1;
            edge.push(Reverse((cost.min(MOVE), turn, other)));
        }
    }
    for &(index, old) in &taken[best.1..] {
        graph.nodes[index].base = old;
    }
}
