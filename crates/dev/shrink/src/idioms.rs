//! Neighbouring instructions that the AVR has a shorter way to say.

use crate::{
    instruction::{
        FLAGS, Flow, Instruction,
        Operand::{Number, Register},
        Registers, Y, ZERO, ZERO_REGISTER, single,
    },
    liveness::Liveness,
    program::Function,
};

pub fn shorten(function: &mut Function, liveness: &Liveness) -> bool {
    let mut replacements = vec![None; function.body.len()];
    for (index, [first, second]) in function.body.array_windows().enumerate() {
        if replacements[index].is_none()
            && !first.is_fixed
            && !second.is_fixed
            && let Some(shorter) = as_one(first, second, liveness.after[index + 1] & FLAGS)
        {
            replacements[index] = Some(vec![shorter]);
            replacements[index + 1] = Some(vec![]);
        }
    }
    function.replace(replacements)
}

/// `flags` are those that are needed afterwards.
fn as_one(first: &Instruction, second: &Instruction, flags: Registers) -> Option<Instruction> {
    let is_pair = |low: u8, high: u8| low.is_multiple_of(2) && high == low + 1;
    let takes_words = |low: u8, high| is_pair(low, high) && low >= 24 && low != Y;
    Some(match (first.parts(), second.parts()) {
        (("mov", &[Register(a), Register(b)]), ("mov", &[Register(c), Register(d)]))
            if is_pair(a, c) && is_pair(b, d) || is_pair(c, a) && is_pair(d, b) =>
        {
            Instruction::new("movw", [a.min(c), b.min(d)].map(Register))
        }
        (
            ("cp", &[Register(low), Register(ZERO_REGISTER)]),
            ("cpc", &[Register(high), Register(ZERO_REGISTER)]),
        ) if takes_words(low, high) && flags & !ZERO == 0 => {
            Instruction::new("sbiw", [Register(low), Number(0)])
        }
        (("subi", &[Register(low), Number(less)]), ("sbci", &[Register(high), Number(more)]))
            if takes_words(low, high) && flags & !ZERO == 0 =>
        {
            match i16::from_le_bytes([less as u8, more as u8]) {
                amount @ 0..64 => Instruction::new("sbiw", [Register(low), Number(amount.into())]),
                amount @ -63..0 => {
                    Instruction::new("adiw", [Register(low), Number((-amount).into())])
                }
                _ => return None,
            }
        }
        // One byte of the two is known to be zero.
        (("cp", [zero, same]), ("cpc", rest)) if zero == same => Instruction::new("cp", rest),
        (("cp", rest), ("cpc", [zero, same])) if zero == same && flags & !ZERO == 0 => {
            Instruction::new("cp", rest)
        }
        _ => return None,
    })
}

/// A test and a branch over one instruction become a skip. So do a test of one bit and any branch,
/// which then reaches further for nothing. No pass after this follows the flow.
pub fn use_skips(function: &mut Function, liveness: &Liveness) {
    let (labels, mut skipped) = (function.labels(), None);
    let mut replacements = vec![None; function.body.len()];
    for (index, [test, branch]) in function.body.array_windows().enumerate() {
        let is_on_zero = &*branch.mnemonic == "breq";
        if !is_on_zero && &*branch.mnemonic != "brne" || test.is_fixed || branch.is_fixed {
            continue;
        }
        let (target, after) = (
            branch.name().expect("it goes somewhere"),
            liveness.after[index + 1],
        );
        let is_over_one = function.body.get(index + 2).is_some_and(|line| {
            matches!(line.kind.flow, Flow::Next | Flow::Call) && !line.is_fixed && !line.is_label()
        }) && function.instruction_from(index + 3)
            == function.instruction_from(labels[target]);
        let skips_on_zero = is_on_zero == is_over_one;
        let skip = match test.parts() {
            _ if after & FLAGS != 0 || skipped == Some(index) => continue,
            ("andi", &[Register(register), Number(mask)])
                if (mask as u8).is_power_of_two() && after & single(register) == 0 =>
            {
                let bit = Number((mask as u8).ilog2() as i32);
                Instruction::new(
                    if skips_on_zero { "sbrc" } else { "sbrs" },
                    [Register(register), bit],
                )
            }
            ("cp", operands) if skips_on_zero && is_over_one => Instruction::new("cpse", operands),
            ("cpi", [tested, Number(0)]) if skips_on_zero && is_over_one => {
                Instruction::new("cpse", [tested.clone(), Register(ZERO_REGISTER)])
            }
            _ => continue,
        };
        skipped = is_over_one.then_some(index + 2);
        replacements[index] = Some(vec![skip]);
        replacements[index + 1] = Some(Vec::from_iter(
            (!is_over_one).then(|| Instruction::naming("rjmp", target)),
        ));
    }
    function.replace(replacements);
}
