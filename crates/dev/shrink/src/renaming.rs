//! Gets rid of a copy by giving both of its sides the same register.

use std::collections::BTreeSet;

use crate::{
    instruction::{Access, Flow, Instruction, Operand::Register, Registers, Y, pair, single},
    liveness::Liveness,
    program::{Function, predecessors},
};

/// The moment before a line, or the one after it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Moment {
    Before(usize),
    After(usize),
}

struct Search<'a> {
    body: &'a [Instruction],
    liveness: &'a Liveness,
    predecessors: &'a [Vec<usize>],
    /// One register, or a pair.
    width: fn(u8) -> Registers,
}

pub fn merge_copies(function: &mut Function, liveness: &Liveness) -> bool {
    let predecessors = predecessors(&liveness.successors);
    // Callers count on the function changing no more than it did.
    let writable = liveness.writes();
    // What has been renamed is out of date until the next turn.
    let mut settled = pair(0) | pair(Y);
    for index in 0..function.body.len() {
        let line = &function.body[index];
        let ("mov" | "movw", &[Register(to), Register(from)]) = line.parts() else {
            continue;
        };
        let search = Search {
            body: &function.body,
            liveness,
            predecessors: &predecessors,
            width: if line.kind.is_wide { pair } else { single },
        };
        let both = (search.width)(to) | (search.width)(from);
        if line.is_fixed || to == from || both & settled != 0 {
            continue;
        }
        let ways = [
            (Moment::Before(index), from, to),
            (Moment::After(index), to, from),
        ];
        let found = ways.into_iter().find_map(|(start, old, new)| {
            let is_writable = (search.width)(new) & !writable == 0;
            is_writable.then(|| Some((search.places(start, old, new)?, new)))?
        });
        if let Some((places, new)) = found {
            for (line, place) in places {
                if let Register(register) = &mut function.body[line].operands[place] {
                    *register = new
                        + if both.count_ones() == 4 {
                            *register % 2
                        } else {
                            0
                        };
                }
            }
            settled |= both;
        }
    }
    settled != pair(0) | pair(Y)
}

impl Search<'_> {
    /// Every moment at which `old` holds the value that it has at `start`.
    fn life(&self, start: Moment, old: Registers) -> BTreeSet<Moment> {
        let (mut life, mut waiting, liveness) = (BTreeSet::new(), vec![start], self.liveness);
        while let Some(moment) = waiting.pop() {
            if !life.insert(moment) {
                continue;
            }
            let (Moment::Before(line) | Moment::After(line)) = moment;
            let (effects, is_update) = (liveness.effects[line], self.updates(line, old));
            if is_update || effects.keeps & old & liveness.before[line] & liveness.after[line] != 0
            {
                waiting.extend([Moment::Before(line), Moment::After(line)]);
            }
            match moment {
                Moment::Before(_) => waiting.extend(
                    self.predecessors[line]
                        .iter()
                        .map(|&line| Moment::After(line)),
                ),
                Moment::After(_) => {
                    let next = liveness.successors[line].iter();
                    waiting.extend(
                        next.filter(|&&line| liveness.before[line] & old != 0)
                            .map(|&line| Moment::Before(line)),
                    );
                }
            }
        }
        life
    }

    /// Whether a line reads and writes `old` through one operand.
    fn updates(&self, line: usize, old: Registers) -> bool {
        let line = &self.body[line];
        line.kind.first == Access::Update && line.effects().1 & old != 0
    }

    /// The operands to change, by line and place, if `new` can stand in for `old` all through its life.
    fn places(&self, start: Moment, old: u8, new: u8) -> Option<BTreeSet<(usize, usize)>> {
        let (old_set, new_set) = ((self.width)(old), (self.width)(new));
        let (life, mut places) = (self.life(start, old_set), BTreeSet::new());
        for &moment in &life {
            let (index, live, is_before) = match moment {
                Moment::Before(line) => (line, self.liveness.before[line], true),
                Moment::After(line) => (line, self.liveness.after[line], false),
            };
            let (line, effects) = (&self.body[index], self.liveness.effects[index]);
            let hidden = match line.kind.flow {
                Flow::Call if is_before => effects.reads,
                Flow::Call => effects.writes,
                Flow::Return => old_set,
                _ => line.hidden_effects().0 | line.hidden_effects().1,
            };
            let is_clobbered = !is_before && effects.writes & new_set != 0;
            if live & new_set != 0
                || is_clobbered
                || hidden & old_set != 0
                || moment == Moment::Before(0)
            {
                return None;
            }
            for (place, register, access) in line.registers() {
                let named = if line.kind.is_wide {
                    pair(register)
                } else {
                    single(register)
                };
                let is_read = access != Access::Write;
                let is_written = access != Access::Read;
                if named & old_set != 0 && if is_before { is_read } else { is_written } {
                    if line.is_fixed || named & !old_set != 0 || new < line.kind.lowest {
                        return None;
                    }
                    places.insert((index, place));
                }
            }
        }
        Some(places)
    }
}
