//! A program as functions, and the ways through each.

use std::{collections::HashMap, fmt, rc::Rc};

use crate::{
    instruction::{Flow, Instruction, Operand, Registers, ZERO_REGISTER, single},
    liveness::{self, Liveness},
};

pub struct Program {
    /// Every line that is not part of a function.
    pub data: String,
    pub functions: Vec<Function>,
}

pub struct Function {
    pub name: Rc<str>,
    /// Something other than a call in this program names it, so it has to keep the calling convention.
    pub is_exported: bool,
    /// It is an interrupt handler, which begins by saving `r0`, `r1` and the flags.
    pub is_handler: bool,
    /// The registers that it pushes, in that order, and pops before it returns.
    pub saved: Vec<u8>,
    pub frame: Option<Frame>,
    /// The rest, in which a return stands for the whole way out.
    pub body: Vec<Instruction>,
}

/// The lines that make room on the stack and point Y at it, and those that give it back.
#[derive(Default)]
pub struct Frame {
    pub enter: Vec<Instruction>,
    pub leave: Vec<Instruction>,
}

/// How a handler begins and ends. The lines for `r1` are there only if it might be used.
pub const HANDLER_ENTERS: [&str; 5] = ["push r0", "in r0, 63", "push r0", "push r1", "clr r1"];
pub const HANDLER_LEAVES: [&str; 4] = ["pop r1", "pop r0", "out 63, r0", "pop r0"];

impl Program {
    /// For each line of each function, the function that it calls, if that is one of these.
    pub fn callees(&self) -> Vec<Vec<Option<usize>>> {
        let by_name: HashMap<_, _> = (self.functions.iter().map(|f| &f.name).zip(0..)).collect();
        let callee = |line: &Instruction| {
            let name = line.name().filter(|_| line.kind.flow == Flow::Call)?;
            by_name.get(name).copied()
        };
        let of_function = |function: &Function| function.body.iter().map(callee).collect();
        self.functions.iter().map(of_function).collect()
    }

    pub fn with_liveness(&mut self) -> impl Iterator<Item = (&mut Function, Liveness)> {
        let all = liveness::analyse(self);
        self.functions.iter_mut().zip(all)
    }
}

impl Function {
    pub fn saved_set(&self) -> Registers {
        self.saved.iter().map(|&register| single(register)).sum()
    }

    /// Whether it has a frame, and uses Y in any way that is not plainly inside that.
    pub fn may_reach_past_frame(&self) -> bool {
        let Some(frame) = &self.frame else {
            return false;
        };
        let Some(("sbiw", &[_, Operand::Number(size)])) =
            frame.enter.get(2).map(Instruction::parts)
        else {
            return true;
        };
        let reach = |index: usize| match (
            self.body[index].parts(),
            self.body.get(index + 1).map(Instruction::parts),
        ) {
            (("ldd", [_, Operand::Text(place)]) | ("std", [Operand::Text(place), _]), _) => {
                place.strip_prefix("Y+")?.parse().ok()
            }
            (("movw", [copy, _]), Some(("adiw", [moved, Operand::Number(offset)])))
                if copy == moved =>
            {
                Some(*offset)
            }
            (("movw", [copy, _]), Some(("subi", [moved, Operand::Number(less)])))
                if copy == moved =>
            {
                Some((-less).rem_euclid(256))
            }
            _ => None,
        };
        let mut users = (0..self.body.len()).filter(|&index| self.body[index].uses_y());
        users.any(|index| reach(index).is_none_or(|offset| offset > size))
    }

    /// The line of each label.
    pub fn labels(&self) -> HashMap<Rc<str>, usize> {
        let named = |(line, index): (&Instruction, _)| {
            Some((line.name().filter(|_| line.is_label())?.clone(), index))
        };
        self.body.iter().zip(0..).filter_map(named).collect()
    }

    /// The first instruction from a line on, past any labels.
    pub fn instruction_from(&self, line: usize) -> Option<usize> {
        (line..self.body.len()).find(|&line| !self.body[line].is_label())
    }

    /// For each line, those that can come next.
    pub fn successors(&self) -> Vec<Vec<usize>> {
        let labels = self.labels();
        let after = |(index, line): (usize, &Instruction)| {
            let target = || labels[line.name().expect("it goes somewhere")];
            let mut next = match line.kind.flow {
                Flow::Next | Flow::Call => vec![index + 1],
                Flow::Skip => Vec::from_iter(
                    (self.instruction_from(index + 1).into_iter())
                        .flat_map(|skipped| [index + 1, skipped + 1]),
                ),
                Flow::Branch => vec![index + 1, target()],
                Flow::Jump => vec![target()],
                Flow::Return => vec![],
            };
            // A call that never returns may be the last line.
            next.retain(|&line| line < self.body.len());
            next
        };
        self.body.iter().enumerate().map(after).collect()
    }

    /// Puts each line's replacement, where it has one, in its place. Gives whether any had.
    pub fn replace(&mut self, replacements: Vec<Option<Vec<Instruction>>>) -> bool {
        let has_any = replacements.iter().any(Option::is_some);
        if has_any {
            let lines = std::mem::take(&mut self.body).into_iter().zip(replacements);
            self.body = (lines.flat_map(|(old, new)| new.unwrap_or_else(|| vec![old]))).collect();
        }
        has_any
    }

    /// Moves the ways in and out into the body.
    pub fn spell_out(&mut self) {
        let frame = self.frame.take().unwrap_or_default();
        let uses_zero = self.body.iter().any(|line| {
            let (reads, writes) = line.effects();
            line.kind.flow == Flow::Call || (reads | writes) & single(ZERO_REGISTER) != 0
        });
        let for_handler = |lines: &[&str]| {
            let lines = (lines.iter())
                .filter(|line| self.is_handler && (uses_zero || !line.ends_with("r1")));
            Vec::from_iter(lines.map(|line| crate::parse::instruction(line).expect("it is ours")))
        };
        let each_saved = |mnemonic| {
            let line = move |&register| Instruction::new(mnemonic, [Operand::Register(register)]);
            self.saved.iter().map(line)
        };
        let mut body = for_handler(&HANDLER_ENTERS);
        body.extend(each_saved("push").chain(frame.enter));
        for line in &self.body {
            if line.kind.flow == Flow::Return {
                body.extend((frame.leave.iter().cloned()).chain(each_saved("pop").rev()));
                body.extend(for_handler(&HANDLER_LEAVES));
            }
            body.push(line.clone());
        }
        self.body = body;
    }
}

/// The reverse of [`Function::successors`].
pub fn predecessors(successors: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut before = vec![Vec::new(); successors.len()];
    for (line, next) in successors.iter().enumerate() {
        next.iter().for_each(|&next| before[next].push(line));
    }
    before
}

impl fmt::Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.data)?;
        for Function { name, body, .. } in &self.functions {
            // A section each, so that the linker can drop a handler that no vector leads to.
            writeln!(formatter, "\t.section\t.text.{name},\"ax\",@progbits")?;
            writeln!(
                formatter,
                "\t.p2align\t1\n\t.type\t{name},@function\n{name}:"
            )?;
            (body.iter()).try_for_each(|line| writeln!(formatter, "{line}"))?;
            writeln!(formatter, "\t.size\t{name}, .-{name}")?;
        }
        Ok(())
    }
}
