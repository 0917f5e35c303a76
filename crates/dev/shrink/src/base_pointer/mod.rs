//! Reaches variables through Y, which takes two bytes where a full address takes four.
//!
//! The compiler keeps Y for stack frames, so in most code it is idle. It reaches 64 bytes, and
//! pointing it elsewhere takes four. So each line is given the place that Y points at while it runs,
//! across calls and returns, such that what is saved most exceeds what the moves cost.

mod graph;
mod search;

use graph::{Base, Graph};

use crate::{
    instruction::{
        Flow, Instruction,
        Operand::{Number, Register, Text},
        STACK_HIGH, STACK_LOW, Y, pair,
    },
    program::{Function, Program},
};

pub fn introduce(program: &mut Program) {
    // A frame is found again from the stack pointer, so that must not move.
    let moves_stack = |line: &Instruction| {
        matches!(
            line.parts(),
            ("push" | "pop", _) | ("out", [Number(STACK_LOW), _])
        )
    };
    let stands_in_the_way = |function: &Function| match function.frame {
        Some(_) => function.body.iter().any(moves_stack),
        None => function.body.iter().any(Instruction::uses_y),
    };
    if program.functions.iter().any(stands_in_the_way) {
        return;
    }
    let mut graph = Graph::of(program);
    search::choose_bases(&mut graph);
    for (function, &start) in program.functions.iter_mut().zip(&graph.starts) {
        let lines = function.body.iter().zip(start..);
        function.replace(
            lines
                .map(|(line, node)| Some(rewritten(&graph, line, node)))
                .collect(),
        );
    }
    for (function, liveness) in program.with_liveness() {
        let returns = (function.body.iter()).any(|line| line.kind.flow == Flow::Return);
        let owes_y = function.is_exported && returns && function.frame.is_none();
        if owes_y && liveness.writes() & pair(Y) != 0 {
            function.saved.extend([Y, Y + 1]);
        }
    }
}

fn rewritten(graph: &Graph, line: &Instruction, index: usize) -> Vec<Instruction> {
    let node = &graph.nodes[index];
    let load = |mnemonic, [low, high]: [_; 2]| {
        vec![
            Instruction::new(mnemonic, [Register(Y), low]),
            Instruction::new(mnemonic, [Register(Y + 1), high]),
        ]
    };
    let mut lines = match node.base {
        Base::At((variable, start)) if graph.moves_y(index) => {
            let half = |half| Text(format!("{half}({}+{start})", graph.variables[variable]).into());
            load("ldi", ["lo8", "hi8"].map(half))
        }
        Base::Frame if graph.moves_y(index) => load("in", [STACK_LOW, STACK_HIGH].map(Number)),
        _ => vec![],
    };
    let through_y = node
        .displacement()
        .map(|gap| Text(format!("Y+{gap}").into()));
    let line = match (line.parts(), through_y) {
        (("lds", [to, _]), Some(from)) => Instruction::new("ldd", [to.clone(), from]),
        (("sts", [_, from]), Some(to)) => Instruction::new("std", [to, from.clone()]),
        _ => line.clone(),
    };
    lines.insert(if line.is_label() { 0 } else { lines.len() }, line);
    lines
}
