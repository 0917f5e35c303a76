//! Follows constants and copies forward, so that what made them can often go.

use crate::{
    instruction::{
        Access, FLAGS, Instruction, NEGATIVE,
        Operand::{Number, Register},
        Registers, Y, ZERO, ZERO_REGISTER, pair, single,
    },
    liveness::{Liveness, settle},
    program::Function,
};

/// What is known of a register.
#[derive(Clone, Copy, Default, PartialEq)]
struct Value {
    /// The bits that are surely clear, and those that are surely set.
    zeros: u8,
    ones: u8,
    copy_of: Option<u8>,
}

impl Value {
    fn of(constant: u8) -> Self {
        Self {
            zeros: !constant,
            ones: constant,
            copy_of: None,
        }
    }

    fn constant(self) -> Option<u8> {
        (self.zeros | self.ones == 0xFF).then_some(self.ones)
    }

    /// What is true whichever of the two it is.
    fn either(self, other: Self) -> Self {
        Self {
            zeros: self.zeros & other.zeros,
            ones: self.ones & other.ones,
            copy_of: self.copy_of.filter(|_| self.copy_of == other.copy_of),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Known {
    values: [Value; 32],
    /// The register of which the flags say whether it is zero or negative.
    tested: Option<u8>,
}

impl Known {
    fn get(&self, register: u8) -> Value {
        self.values[usize::from(register)]
    }

    fn original(&self, register: u8) -> u8 {
        self.get(register).copy_of.unwrap_or(register)
    }

    fn are_equal(&self, one: u8, other: u8) -> bool {
        let constant = self.get(one).constant();
        self.original(one) == self.original(other)
            || constant.is_some() && constant == self.get(other).constant()
    }

    /// The bits of what a line leaves in its first operand.
    fn result(&self, line: &Instruction) -> Value {
        let operand = |place| match line.operands.get(place) {
            Some(&Register(register)) => self.get(register),
            Some(&Number(number)) => Value::of(number as u8),
            _ => Value::default(),
        };
        let (first, second) = (operand(0), operand(1));
        let (zeros, ones) = match &*line.mnemonic {
            "clr" => (0xFF, 0),
            "ldi" | "mov" => (second.zeros, second.ones),
            "and" | "andi" => (first.zeros | second.zeros, first.ones & second.ones),
            "or" | "ori" => (first.zeros & second.zeros, first.ones | second.ones),
            "eor" => (
                first.zeros & second.zeros | first.ones & second.ones,
                first.zeros & second.ones | first.ones & second.zeros,
            ),
            "swap" => (first.zeros.rotate_left(4), first.ones.rotate_left(4)),
            "lsr" => (first.zeros >> 1 | 0x80, first.ones >> 1),
            "lsl" => (first.zeros << 1 | 1, first.ones << 1),
            _ => (0, 0),
        };
        Value {
            zeros,
            ones,
            copy_of: None,
        }
    }

    fn after(&self, line: &Instruction, writes: Registers) -> Self {
        let is_written = |register: u8| writes & single(register) != 0;
        let mut next = *self;
        for (value, register) in next.values.iter_mut().zip(0..) {
            if is_written(register) {
                *value = Value::default();
            }
            value.copy_of.take_if(|original| is_written(*original));
        }
        next.tested = match line.parts() {
            ("cpi", &[Register(tested), Number(0)])
            | ("cp", &[Register(tested), Register(ZERO_REGISTER)])
                if self.get(ZERO_REGISTER).constant() == Some(0) =>
            {
                Some(tested)
            }
            (_, &[Register(result), ..])
                if line.kind.first == Access::Update
                    && !line.kind.is_wide
                    && writes & !line.effects().0 & ZERO != 0 =>
            {
                Some(result)
            }
            _ => self
                .tested
                .filter(|&tested| writes & (single(tested) | ZERO | NEGATIVE) == 0),
        };
        // The frame pointer is moved about later, so nothing may come to rely on it.
        let copy = |from: u8| Value {
            copy_of: ([self.original(from), from].into_iter())
                .find(|&from| !is_written(from) && pair(Y) & single(from) == 0),
            ..self.get(from)
        };
        match line.parts() {
            ("mov", &[Register(to), Register(from)]) => next.values[usize::from(to)] = copy(from),
            ("movw", &[Register(to), Register(from)]) => {
                next.values[usize::from(to)..][..2].copy_from_slice(&[copy(from), copy(from + 1)]);
            }
            ("call" | "rcall" | "icall", _) => {
                next.values[usize::from(ZERO_REGISTER)] = Value::of(0)
            }
            (_, &[Register(to), ..]) if is_written(to) => {
                next.values[usize::from(to)] = self.result(line)
            }
            _ => {}
        }
        next
    }
}

/// What is known before each line that can be reached.
fn analyse(function: &Function, liveness: &Liveness) -> Vec<Option<Known>> {
    let mut before = vec![None; function.body.len()];
    if let Some(first) = before.first_mut() {
        let mut values = [Value::default(); 32];
        values[usize::from(ZERO_REGISTER)] = Value::of(0);
        *first = Some(Known {
            values,
            tested: None,
        });
    }
    settle(before.len(), |line| {
        let Some(known) = before[line] else {
            return vec![];
        };
        let after = known.after(&function.body[line], liveness.effects[line].writes);
        let changed = liveness.successors[line].iter().filter(|&&next| {
            let either = |old: Known| Known {
                values: std::array::from_fn(|r| old.values[r].either(after.values[r])),
                tested: old.tested.filter(|_| old.tested == after.tested),
            };
            let merged = Some(before[next].map_or(after, either));
            std::mem::replace(&mut before[next], merged) != merged
        });
        changed.copied().collect()
    });
    before
}

pub fn use_what_is_known(function: &mut Function, liveness: &Liveness) -> bool {
    let lines = (function.body.iter().zip(analyse(function, liveness))).zip(&liveness.after);
    let lines = Vec::from_iter(lines);
    // These go first and alone, since they make more lines' flags needed.
    let repeats_test = |&((line, known), &after): &((&Instruction, Option<Known>), &Registers)| {
        let (known, ("cpi", &[Register(tested), Number(0)]) | ("tst", &[Register(tested)])) =
            (known?, line.parts())
        else {
            return None;
        };
        let is_same = known.are_equal(known.tested?, tested);
        (is_same && !line.is_fixed && after & FLAGS & !(ZERO | NEGATIVE) == 0).then(Vec::new)
    };
    let repeats = Vec::from_iter(lines.iter().map(repeats_test));
    if repeats.iter().any(Option::is_some) {
        return function.replace(repeats);
    }
    let replacements = lines.into_iter().map(|((line, known), &after)| {
        let known = known.filter(|_| !line.is_fixed)?;
        if line.kind.is_pure && line.effects().1 & after & FLAGS == 0 {
            if changes_nothing(line, &known) {
                return Some(vec![]);
            }
            if let Some(plainer) = as_copy(line, &known) {
                return Some(vec![plainer]);
            }
        }
        reading_originals(line, &known).map(|line| vec![line])
    });
    function.replace(replacements.collect())
}

fn changes_nothing(line: &Instruction, known: &Known) -> bool {
    let is_zero = |register| known.get(register).constant() == Some(0);
    match line.parts() {
        ("mov", &[Register(to), Register(from)]) => known.are_equal(to, from),
        ("movw", &[Register(to), Register(from)]) => {
            known.are_equal(to, from) && known.are_equal(to + 1, from + 1)
        }
        ("or" | "eor" | "add" | "sub", &[_, Register(other)]) => is_zero(other),
        ("andi", &[Register(to), Number(mask)]) => known.get(to).zeros | mask as u8 == 0xFF,
        ("ldi" | "clr", &[Register(to), ..]) => {
            let constant = known.get(to).constant();
            constant.is_some() && constant == known.result(line).constant()
        }
        _ => false,
    }
}

/// The same as a load or a copy, which does not need what was in its register.
fn as_copy(line: &Instruction, known: &Known) -> Option<Instruction> {
    let (&Register(to), true) = (line.operands.first()?, line.kind.first == Access::Update) else {
        return None;
    };
    match (known.result(line).constant(), line.parts()) {
        (Some(0), _) => Some(Instruction::new("mov", [to, ZERO_REGISTER].map(Register))),
        (Some(constant), _) if to >= 16 => Some(Instruction::new(
            "ldi",
            [Register(to), Number(constant.into())],
        )),
        (_, ("or" | "eor" | "add", operands)) if known.get(to).constant() == Some(0) => {
            Some(Instruction::new("mov", operands))
        }
        _ => None,
    }
}

/// The same line, reading what its operands are copies of.
fn reading_originals(line: &Instruction, known: &Known) -> Option<Instruction> {
    let mut changed = line.clone();
    for (place, register, _) in line
        .registers()
        .filter(|&(.., access)| access == Access::Read)
    {
        let mut original = known.original(register);
        if line.kind.is_wide {
            if !original.is_multiple_of(2) || known.original(register + 1) != original + 1 {
                continue;
            }
        } else if known.get(register).constant() == Some(0)
            && known.are_equal(register, ZERO_REGISTER)
        {
            original = ZERO_REGISTER;
        }
        if original >= line.kind.lowest {
            changed.operands[place] = Register(original);
        }
    }
    if let ("cpi", &[Register(tested), Number(0)]) = line.parts()
        && known.original(tested) < 16
        && known.get(ZERO_REGISTER).constant() == Some(0)
    {
        changed = Instruction::new("cp", [known.original(tested), ZERO_REGISTER].map(Register));
    } else if let ("cp", &[Register(first @ 16..), Register(second)]) = changed.parts()
        && let Some(constant) = known
            .get(second)
            .constant()
            .filter(|_| second != ZERO_REGISTER)
    {
        changed = Instruction::new("cpi", [Register(first), Number(constant.into())]);
    }
    (changed.parts() != line.parts()).then_some(changed)
}
