//! Puts functions near their callers. The linker shortens a call that goes less than 4 KB.

use std::collections::HashMap;

use crate::program::Program;

/// A little less than it is, since the sizes are estimates.
const REACH: usize = 3990;
/// What a far call counts for. Its distance counts too, which leads towards an order in which it is near.
const FAR: usize = 20_000;
const SWEEPS: usize = 3;

/// A place in a function: its number and the bytes before it.
type Place = (usize, usize);

pub fn bring_calls_near(program: &mut Program) {
    let (mut places, mut calls, mut sizes) = (HashMap::new(), Vec::new(), Vec::new());
    for (number, function) in program.functions.iter().enumerate() {
        places.insert(&function.name, (number, 0));
        let mut offset = 0;
        for line in &function.body {
            match (&*line.mnemonic, line.name()) {
                ("call" | "jmp", Some(name)) => calls.push(((number, offset), name)),
                (_, Some(name)) if line.is_label() => _ = places.insert(name, (number, offset)),
                _ => {}
            }
            // Most calls end up short.
            offset += if line.name().is_some() {
                line.bytes().min(2)
            } else {
                line.bytes()
            };
        }
        sizes.push(offset);
    }
    let calls = Vec::from_iter(
        calls
            .iter()
            .filter_map(|&(from, to)| Some((from, *places.get(to)?))),
    );
    let mut order = Vec::from_iter(0..sizes.len());
    for moving in (0..SWEEPS).flat_map(|_| 0..sizes.len()) {
        let old = order
            .iter()
            .position(|&number| number == moving)
            .expect("each is there");
        order.remove(old);
        let cost = |place: usize| {
            let (before, after) = order.split_at(place);
            far_calls(before.iter().chain([&moving]).chain(after), &sizes, &calls)
        };
        let places = (0..=order.len()).step_by(4).chain([old]);
        let best = places.min_by_key(|&place| cost(place));
        order.insert(best.unwrap_or(old), moving);
    }
    let mut functions = Vec::from_iter(program.functions.drain(..).map(Some));
    program.functions.extend(
        order
            .into_iter()
            .filter_map(|number| functions[number].take()),
    );
}

fn far_calls<'a>(
    order: impl Iterator<Item = &'a usize>,
    sizes: &[usize],
    calls: &[(Place, Place)],
) -> usize {
    let (mut starts, mut next) = (vec![0; sizes.len()], 0);
    for &number in order {
        starts[number] = next;
        next += sizes[number];
    }
    let address = |(number, offset): Place| starts[number] + offset;
    let distances = calls
        .iter()
        .map(|&(from, to)| address(from).abs_diff(address(to)));
    distances
        .map(|distance| if distance > REACH { FAR + distance } else { 0 })
        .sum()
}
