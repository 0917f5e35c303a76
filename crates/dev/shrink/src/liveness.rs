//! Which registers and flags hold something that is still needed, across all calls.

use crate::{
    instruction::{
        EVERYTHING, FLAGS, Flow, Instruction, Operand, Registers, Y, ZERO_REGISTER, pair, single,
    },
    program::{Function, Program},
};

/// What a caller that we cannot see may need: the result, and what the convention has a callee keep.
const CONVENTION: Registers = (single(26) - single(2)) | pair(Y);

/// What a line or a whole function does to the registers.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Effects {
    pub reads: Registers,
    /// What it may leave as it was.
    pub keeps: Registers,
    /// What it may change.
    pub writes: Registers,
}

/// Some of the compiler's helpers have conventions of their own, so nothing is assumed of a library.
const OF_LIBRARY: Effects = Effects {
    reads: EVERYTHING & !FLAGS & !pair(Y),
    keeps: EVERYTHING,
    writes: EVERYTHING & !pair(Y),
};

/// One function's lines.
pub struct Liveness {
    pub successors: Vec<Vec<usize>>,
    pub effects: Vec<Effects>,
    /// What is needed before each line, and after it.
    pub before: Vec<Registers>,
    pub after: Vec<Registers>,
    /// What its callers need after it.
    needed: Registers,
}

impl Liveness {
    /// All that the function or its callees may change, before its saved registers are put back.
    pub fn writes(&self) -> Registers {
        (self.effects.iter()).fold(0, |all, line| all | line.writes)
    }

    /// Works backwards from what is needed at a return, and gives what is needed at the start.
    fn solve(&mut self, function: &Function, needed: Registers) -> Registers {
        let frame = if function.frame.is_some() { pair(Y) } else { 0 };
        let at_return = needed & !function.saved_set() | frame;
        self.before.fill(0);
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (line, next) in self.successors.iter().enumerate().rev() {
                let is_return = function.body[line].kind.flow == Flow::Return;
                // Other passes rely on the zero being there, so it is always needed.
                let own = single(ZERO_REGISTER) | if is_return { at_return } else { 0 };
                let after = (next.iter()).fold(own, |all, &next| all | self.before[next]);
                let before = self.effects[line].reads | after & self.effects[line].keeps;
                has_changed |= std::mem::replace(&mut self.before[line], before) != before;
                self.after[line] = after;
            }
        }
        self.before.first().map_or(0, |before| before & !frame)
    }

    fn summarise(&mut self, function: &Function) -> Effects {
        let scratch = if function.frame.is_some() {
            single(0) | FLAGS
        } else {
            0
        };
        Effects {
            reads: self.solve(function, 0),
            keeps: self.solve(function, EVERYTHING) | function.saved_set(),
            writes: (self.writes() | scratch) & !function.saved_set(),
        }
    }
}

fn effects_of(line: &Instruction) -> Effects {
    let (reads, writes) = line.effects();
    match line.kind.flow {
        Flow::Call => OF_LIBRARY,
        _ => Effects {
            reads,
            keeps: !writes,
            writes,
        },
    }
}

pub fn analyse(program: &Program) -> Vec<Liveness> {
    let functions = &program.functions;
    let mut all = Vec::from_iter(functions.iter().map(|function| Liveness {
        successors: function.successors(),
        effects: function.body.iter().map(effects_of).collect(),
        before: vec![0; function.body.len()],
        after: vec![0; function.body.len()],
        needed: match (function.is_handler, function.is_exported) {
            (true, _) => EVERYTHING & !FLAGS & !single(0),
            (_, true) => CONVENTION,
            _ => 0,
        },
    }));
    let (mut calls_of, mut calls_in) = (vec![vec![]; all.len()], vec![vec![]; all.len()]);
    for (caller, lines) in program.callees().into_iter().enumerate() {
        for (line, callee) in (0..).zip(lines) {
            if let Some(callee) = callee {
                calls_of[callee].push((caller, line));
                calls_in[caller].push((callee, line));
                all[caller].effects[line] = Effects::default();
            }
        }
    }
    // What a function does goes up to its callers, and then what they need comes down to it.
    settle(all.len(), |callee| {
        let summary = all[callee].summarise(&functions[callee]);
        let changed = calls_of[callee].iter().filter(|&&(caller, line)| {
            std::mem::replace(&mut all[caller].effects[line], summary) != summary
        });
        changed.map(|&(caller, _)| caller).collect()
    });
    settle(all.len(), |caller| {
        let needed = all[caller].needed;
        all[caller].solve(&functions[caller], needed);
        let changed = calls_in[caller].iter().filter(|&&(callee, line)| {
            let needed = all[callee].needed | all[caller].after[line];
            std::mem::replace(&mut all[callee].needed, needed) != needed
        });
        changed.map(|&(callee, _)| callee).collect()
    });
    all
}

/// Visits each of `count` things, and again each that a visit says it has disturbed.
pub fn settle(count: usize, mut visit: impl FnMut(usize) -> Vec<usize>) {
    let mut waiting = std::collections::BTreeSet::from_iter(0..count);
    while let Some(next) = waiting.pop_first() {
        waiting.extend(visit(next));
    }
}

/// Drops what is worked out but never used, be it only half of a pair.
pub fn drop_dead_code(function: &mut Function, liveness: &Liveness) -> bool {
    let without_dead = |(line, &after): (&Instruction, &Registers)| {
        let used = line.effects().1 & after;
        match line.parts() {
            _ if line.is_fixed || !line.kind.is_pure => None,
            _ if used == 0 => Some(vec![]),
            ("mov" | "movw", [to, from]) if to == from => Some(vec![]),
            ("movw", &[Operand::Register(to), Operand::Register(from)]) if used != pair(to) => {
                let half = u8::from(used != single(to));
                let operands = [to + half, from + half].map(Operand::Register);
                Some(vec![Instruction::new("mov", operands)])
            }
            _ => None,
        }
    };
    let lines = function.body.iter().zip(&liveness.after);
    function.replace(lines.map(without_dead).collect())
}

/// Stops saving the registers that no caller needs, and then those that are no longer changed.
pub fn drop_needless_saves(program: &mut Program) {
    for worth_saving in [|liveness: &Liveness| liveness.needed, Liveness::writes] {
        // Arguments on the stack are found by the number of pushes before the frame.
        let functions = program.with_liveness();
        for (function, liveness) in functions.filter(|(f, _)| !f.may_reach_past_frame()) {
            let returns = function
                .body
                .iter()
                .any(|line| line.kind.flow == Flow::Return);
            let wanted = if returns {
                worth_saving(&liveness) | pair(Y)
            } else {
                0
            };
            function.saved.retain(|&saved| wanted & single(saved) != 0);
            // The commonest go first, so that more functions end with the same pops.
            function.saved.sort_by(|one, other| other.cmp(one));
        }
    }
}
