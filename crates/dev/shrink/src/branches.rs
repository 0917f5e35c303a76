//! Makes every branch and jump reach. A branch goes 128 bytes at most, and `rjmp` 4 KB.

use std::rc::Rc;

use crate::{
    instruction::{Flow, Instruction, LABEL},
    program::Function,
};

const BRANCH_REACH: usize = 126;
const JUMP_REACH: usize = 4094;

pub fn reach(function: &mut Function) {
    while lengthen_one(function) {}
}

/// Mends the first line that falls short, and gives whether there was one.
fn lengthen_one(function: &mut Function) -> bool {
    let (labels, body) = (function.labels(), &mut function.body);
    let addresses = Vec::from_iter(body.iter().scan(0, |next, line| {
        Some(std::mem::replace(next, *next + line.bytes()))
    }));
    let distance = |from: usize, to: usize| addresses[from].abs_diff(addresses[to]);
    let falls_short = |(index, line): (usize, &Instruction)| {
        let reach = match (line.kind.flow, &*line.mnemonic) {
            (Flow::Branch, _) => BRANCH_REACH,
            (_, "rjmp") => JUMP_REACH,
            _ => return None,
        };
        let target = line.name()?;
        (distance(index, labels[target]) > reach).then(|| (index, target.clone()))
    };
    let Some((index, target)) = body.iter().enumerate().find_map(falls_short) else {
        return false;
    };
    if body[index].kind.flow == Flow::Jump {
        body[index] = Instruction::naming("jmp", &target);
        return true;
    }
    // Another jump to the same place may be near enough to go through.
    let goes_there =
        |line: &Instruction| line.kind.flow == Flow::Jump && line.name() == Some(&target);
    let near = (0..body.len())
        .filter(|&other| goes_there(&body[other]) && distance(index, other) < BRANCH_REACH - 16);
    let label: Rc<str> = format!(".L{}.{}", function.name, body.len()).into();
    if let Some(other) = near.min_by_key(|&other| distance(index, other)) {
        body[index] = Instruction::naming(&body[index].mnemonic, &label);
        body.insert(other, Instruction::naming(LABEL, &label));
    } else {
        let over = Instruction::naming(body[index].opposite(), &label);
        body.splice(
            index..=index,
            [
                over,
                Instruction::naming("rjmp", &target),
                Instruction::naming(LABEL, &label),
            ],
        );
    }
    true
}
