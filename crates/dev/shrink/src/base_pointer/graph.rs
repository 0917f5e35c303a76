//! Every line of the program, and the ways by which Y gets from one to the next.

use std::rc::Rc;

use crate::{
    instruction::{Flow, Instruction, Operand::Text, Y, pair},
    liveness::settle,
    program::{Function, Program},
};

pub const REACH: i32 = 64;
/// A function with no more accesses than this leaves Y alone, which spares its callers from agreeing on it.
const FEW_ACCESSES: usize = 2;

/// A variable, by its number, and an offset in it.
pub type Address = (usize, i32);

/// Where Y points.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    Anywhere,
    Frame,
    At(Address),
}

pub struct Node {
    pub base: Base,
    /// It can have no other base.
    pub is_bound: bool,
    pub has_frame: bool,
    /// Y may be moved just before it.
    pub has_room: bool,
    pub variable: Option<Address>,
    pub before: Vec<usize>,
    pub after: Vec<usize>,
}

impl Node {
    /// How far its variable lies beyond `base`, if that is in reach.
    pub fn displacement_from(&self, base: Base) -> Option<i32> {
        let (Base::At((based, start)), (variable, offset)) = (base, self.variable?) else {
            return None;
        };
        Some(offset - start).filter(|gap| based == variable && (0..REACH).contains(gap))
    }

    pub fn displacement(&self) -> Option<i32> {
        self.displacement_from(self.base)
    }
}

#[derive(Default)]
pub struct Graph {
    /// For each function, one for the way in from outside, and then one for each line.
    pub nodes: Vec<Node>,
    /// The node of each function's first line.
    pub starts: Vec<usize>,
    pub variables: Vec<Rc<str>>,
}

impl Graph {
    pub fn of(program: &Program) -> Self {
        let (mut graph, functions, callees) =
            (Self::default(), &program.functions, program.callees());
        functions.iter().for_each(|function| graph.add(function));
        let starts = graph.starts.clone();
        let lines_of =
            |number: usize| starts[number]..starts[number] + functions[number].body.len();

        // Whether each would move Y, and whether it then shares it with its callers or puts it back.
        let mut wants_y = vec![false; functions.len()];
        let shares_y = |wants_y: &[bool], number: usize| {
            wants_y[number] && !functions[number].is_exported && functions[number].frame.is_none()
        };
        settle(functions.len(), |number| {
            let accesses = graph.nodes[lines_of(number)]
                .iter()
                .filter_map(|node| node.variable);
            let wants = accesses.count() > FEW_ACCESSES
                || (callees[number].iter().flatten()).any(|&callee| shares_y(&wants_y, callee));
            let is_news = std::mem::replace(&mut wants_y[number], wants) != wants;
            (0..functions.len()).filter(|_| is_news).collect()
        });

        for (number, function) in functions.iter().enumerate() {
            let start = starts[number];
            if !wants_y[number] {
                let base = graph.nodes[start - 1].base;
                (graph.nodes[lines_of(number)].iter_mut())
                    .for_each(|node| (node.base, node.is_bound) = (base, true));
                continue;
            }
            if !shares_y(&wants_y, number) {
                graph.link(start - 1, start);
            }
            for (line, successors) in function.successors().into_iter().enumerate() {
                let mut ends = vec![start + line];
                if let Some(callee) =
                    callees[number][line].filter(|&callee| shares_y(&wants_y, callee))
                {
                    graph.link(start + line, starts[callee]);
                    let lines = functions[callee].body.iter().zip(lines_of(callee));
                    ends = lines
                        .filter(|(line, _)| line.kind.flow == Flow::Return)
                        .map(|(_, node)| node)
                        .collect();
                }
                for end in ends {
                    successors
                        .iter()
                        .for_each(|next| graph.link(end, start + next));
                }
            }
        }
        graph
    }

    fn add(&mut self, function: &Function) {
        let has_frame = function.frame.is_some();
        let node = |is_bound, has_room, variable| Node {
            base: if is_bound && has_frame {
                Base::Frame
            } else {
                Base::Anywhere
            },
            is_bound,
            has_frame,
            has_room,
            variable,
            before: Vec::new(),
            after: Vec::new(),
        };
        self.nodes.push(node(true, false, None));
        self.starts.push(self.nodes.len());
        // Beyond 64 bytes of frame, the compiler moves Y to and fro by itself.
        let is_busy = (function.body.iter()).any(|line| line.effects().1 & pair(Y) != 0);
        let mut follows_break = true;
        for line in &function.body {
            let (variable, is_break) = (self.variable_of(line), line.kind.flow != Flow::Next);
            let is_bound =
                has_frame && (is_busy || line.uses_y() || line.kind.flow == Flow::Return);
            // Between other lines, a peripheral might be waiting for the second of two writes.
            let has_room = if line.is_fixed {
                follows_break && !line.is_label()
            } else {
                follows_break || is_break || line.is_label() || variable.is_some() || line.uses_y()
            };
            self.nodes.push(node(is_bound, has_room, variable));
            follows_break = is_break && !line.is_fixed;
        }
    }

    fn variable_of(&mut self, line: &Instruction) -> Option<Address> {
        let (("lds", [_, Text(text)]) | ("sts", [Text(text), _])) = line.parts() else {
            return None;
        };
        let (name, offset) = text.split_once('+').unwrap_or((text, "0"));
        let known = self.variables.iter().position(|known| &**known == name);
        let number = known.unwrap_or_else(|| {
            self.variables.push(name.into());
            self.variables.len() - 1
        });
        Some((number, offset.parse().ok().filter(|_| !line.is_fixed)?))
    }

    fn link(&mut self, from: usize, to: usize) {
        self.nodes[to].before.push(from);
        self.nodes[from].after.push(to);
    }

    /// Whether Y has to be pointed anew before a line.
    pub fn moves_y(&self, index: usize) -> bool {
        let node = &self.nodes[index];
        node.base != Base::Anywhere
            && node
                .before
                .iter()
                .any(|&other| self.nodes[other].base != node.base)
    }
}
