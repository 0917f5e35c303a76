//! Code that ends the same way ends in one place.

use std::{collections::BTreeMap, rc::Rc};

use crate::{
    instruction::{Flow, Instruction, LABEL},
    program::{Function, Program},
};

/// Whether the line before `index` may skip it.
fn is_skippable(body: &[Instruction], index: usize) -> bool {
    index > 0 && body[index - 1].kind.flow == Flow::Skip
}

/// A call and a return become a jump, and then what leads the same way to the same end is shared.
pub fn share(program: &mut Program) {
    let mut labels = 0;
    let mut new_label = || {
        labels += 1;
        Rc::from(format!(".Ltail{labels}"))
    };
    for function in &mut program.functions {
        while share_one(function, &mut new_label) {}
        jump_in_place_of_calls(function);
    }
    share_pops(program, &mut new_label);
}

fn jump_in_place_of_calls(function: &mut Function) {
    let (labels, body) = (function.labels(), &function.body);
    let returns_from = |line| {
        function
            .instruction_from(line)
            .is_some_and(|line| &*body[line].mnemonic == "ret")
    };
    let mut replacements = vec![None; body.len()];
    for (index, line) in body.iter().enumerate().filter(|(_, line)| !line.is_fixed) {
        match (&*line.mnemonic, line.name()) {
            ("rjmp", Some(name)) if returns_from(labels[name]) => {
                replacements[index] = Some(vec![Instruction::new("ret", [])])
            }
            ("call", Some(name))
                if &*body.get(index + 1).unwrap_or(line).mnemonic == "ret"
                    && !is_skippable(body, index) =>
            {
                replacements[index] = Some(vec![Instruction::naming("jmp", name)]);
                replacements[index + 1] = Some(vec![]);
            }
            _ => {}
        }
    }
    function.replace(replacements);
}

/// Where two ways into a label end alike, the one that jumps there jumps earlier.
fn share_one(function: &mut Function, new_label: &mut impl FnMut() -> Rc<str>) -> bool {
    let (labels, body) = (function.labels(), &function.body);
    // By where they lead: each jump, and the line that runs on into its label.
    let mut ends = BTreeMap::<_, Vec<usize>>::new();
    for (index, line) in body.iter().enumerate() {
        if line.kind.flow == Flow::Jump && !line.is_fixed && !is_skippable(body, index) {
            let target = function.instruction_from(labels[line.name().expect("it goes somewhere")]);
            ends.entry(target).or_default().push(index);
        } else if line.is_label()
            && index > 0
            && !body[index - 1].is_label()
            && !body[index - 1].ends_flow()
        {
            ends.entry(function.instruction_from(index))
                .or_default()
                .push(index);
        }
    }
    let alike = |dropped: usize, kept: usize| {
        let is_plain = |index: usize| {
            matches!(
                body[index].kind.flow,
                Flow::Next | Flow::Call | Flow::Branch
            ) && !body[index].is_fixed
                && !body[index].is_label()
                && !is_skippable(body, index)
        };
        let pairs = (0..dropped).rev().zip((0..kept).rev());
        pairs
            .take_while(|&(one, other)| {
                is_plain(one) && is_plain(other) && body[one].parts() == body[other].parts()
            })
            .count()
    };
    let pairs = ends.values().flat_map(|ends| {
        ends.iter()
            .flat_map(move |&one| ends.iter().map(move |&other| (one, other)))
    });
    let candidates = pairs.filter(|&(dropped, kept)| dropped != kept && !body[dropped].is_label());
    let best = candidates
        .map(|(dropped, kept)| (alike(dropped, kept), body[kept].is_label(), dropped, kept))
        .max();
    let Some((count @ 1.., _, dropped, kept)) = best else {
        return false;
    };
    let (label, mut replacements) = (new_label(), vec![None; body.len()]);
    replacements[dropped - count..dropped].fill(Some(vec![]));
    replacements[dropped] = Some(vec![Instruction::naming("rjmp", &label)]);
    replacements[kept - count] = Some(vec![
        Instruction::naming(LABEL, &label),
        body[kept - count].clone(),
    ]);
    function.replace(replacements)
}

/// A function that ends with the same pops as a longer one jumps to those.
fn share_pops(program: &mut Program, new_label: &mut impl FnMut() -> Rc<str>) {
    let mut ways_out = Vec::new();
    for (number, function) in program
        .functions
        .iter()
        .enumerate()
        .filter(|(_, f)| !f.is_exported)
    {
        let returns =
            (0..function.body.len()).filter(|&line| &*function.body[line].mnemonic == "ret");
        let pops = |end: usize| {
            function.body[..end]
                .iter()
                .rev()
                .take_while(|line| &*line.mnemonic == "pop")
                .count()
        };
        ways_out.extend(returns.map(|end| (pops(end), number, end)));
    }
    ways_out.sort_by(|one, other| other.cmp(one));
    let mut replacements =
        Vec::from_iter(program.functions.iter().map(|f| vec![None; f.body.len()]));
    let mut kept: Vec<(usize, usize, usize)> = Vec::new();
    for (pops, number, end) in ways_out {
        let back = |number: usize, end| {
            program.functions[number].body[..end]
                .iter()
                .rev()
                .map(Instruction::parts)
        };
        let alike = |&(most, other, other_end): &(usize, usize, usize)| {
            let pairs = back(number, end)
                .zip(back(other, other_end))
                .take(pops.min(most));
            (
                pairs.take_while(|(one, other)| one == other).count(),
                other,
                other_end,
            )
        };
        match kept.iter().map(alike).max() {
            Some((count @ 2.., other, other_end)) => {
                let first = other_end - count;
                let lines = replacements[other][first].get_or_insert_with(|| {
                    vec![
                        Instruction::naming(LABEL, &new_label()),
                        program.functions[other].body[first].clone(),
                    ]
                });
                let jump = Instruction::naming("jmp", lines[0].name().expect("it is a label"));
                replacements[number][end - count..end].fill(Some(vec![]));
                replacements[number][end] = Some(vec![jump]);
            }
            _ => kept.push((pops, number, end)),
        }
    }
    for (function, replacements) in program.functions.iter_mut().zip(replacements) {
        function.replace(replacements);
    }
}
