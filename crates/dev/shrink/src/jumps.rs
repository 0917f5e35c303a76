//! Takes the detours out of a function. Until the very end, every branch can reach anywhere.

use std::collections::HashSet;

use crate::{
    instruction::{Flow, Instruction},
    program::Function,
};

/// A loop of jumps has no end to look for.
const LONGEST_CHAIN: usize = 8;

pub fn straighten(function: &mut Function) -> bool {
    go_directly(function) | drop_unreached(function) | drop_hops(function)
}

fn is_free(line: &Instruction, flow: Flow) -> bool {
    line.kind.flow == flow && !line.is_fixed
}

/// What leads to a jump goes where that does.
fn go_directly(function: &mut Function) -> bool {
    let labels = function.labels();
    let onward = |name: &_| {
        let line = &function.body[function.instruction_from(labels[name])?];
        line.name().filter(|_| is_free(line, Flow::Jump))
    };
    let directed = |line: &Instruction| {
        let name =
            (line.name()).filter(|_| is_free(line, Flow::Jump) || is_free(line, Flow::Branch))?;
        let chain = Vec::from_iter(
            std::iter::successors(onward(name), |name| onward(name)).take(LONGEST_CHAIN),
        );
        let end = chain.last().filter(|_| chain.len() < LONGEST_CHAIN)?;
        Some(vec![Instruction::naming(&line.mnemonic, end)])
    };
    function.replace(function.body.iter().map(directed).collect())
}

fn drop_unreached(function: &mut Function) -> bool {
    let (successors, body) = (function.successors(), &function.body);
    let mut is_reached = vec![false; body.len()];
    let mut waiting = Vec::from_iter(body.first().map(|_| 0));
    while let Some(line) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[line], true) {
            waiting.extend(&successors[line]);
        }
    }
    let lines = || body.iter().zip(&is_reached);
    let going = lines().filter(|&(line, &is_reached)| is_reached && !line.is_label());
    let targets: HashSet<_> = going.filter_map(|(line, _)| line.name()).collect();
    let is_unused = |line: &Instruction| {
        line.is_label() && line.name().is_some_and(|name| !targets.contains(name))
    };
    let dropped = lines().map(|(line, is_reached)| (!is_reached || is_unused(line)).then(Vec::new));
    function.replace(dropped.collect())
}

/// A jump to the next line goes, and a branch over a jump becomes its opposite.
fn drop_hops(function: &mut Function) -> bool {
    let (labels, body) = (function.labels(), &function.body);
    let mut replacements = vec![None; body.len()];
    for (index, line) in body.iter().enumerate() {
        let is_branch = is_free(line, Flow::Branch);
        let Some(name) = line
            .name()
            .filter(|_| is_branch || is_free(line, Flow::Jump))
        else {
            continue;
        };
        let lands_on =
            |line| function.instruction_from(labels[name]) == function.instruction_from(line);
        if replacements[index].is_some() {
            continue;
        } else if lands_on(index + 1) {
            replacements[index] = Some(vec![]);
        } else if let Some(jump) = body.get(index + 1)
            && let Some(target) = jump
                .name()
                .filter(|_| is_branch && is_free(jump, Flow::Jump))
            && lands_on(index + 2)
        {
            replacements[index] = Some(vec![Instruction::naming(line.opposite(), target)]);
            replacements[index + 1] = Some(vec![]);
        }
    }
    function.replace(replacements)
}
