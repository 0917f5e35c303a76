//! Following every path through a function, and the stack pointer along it.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, bail, ensure};

use crate::{
    Bound, Frame, RETURN_ADDRESS,
    listing::{Instruction, Listing, number},
};

/// More than either chip's RAM, so a loop that goes this deep goes deeper each time round.
const DEEPEST: u16 = 4096;
/// The register pairs that the calling convention lets a function change: r18 to r27, and Z.
const SCRATCH_PAIRS: [usize; 6] = [9, 10, 11, 12, 13, 15];

/// What a function does, with all that it calls.
#[derive(Clone, Default)]
pub(crate) struct Summary {
    pub deepest: Bound,
    pub enables_interrupts: bool,
    /// What follows a call that never returns may be anything.
    returns: bool,
}

/// A point on a path. Depths count bytes below the stack pointer at the function's entry.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    address: u32,
    depth: u16,
    /// For each pair of registers that holds a copy of the stack pointer, the depth that it has.
    copies: [Option<i16>; 16],
}

pub(crate) struct Walker<'a> {
    listing: &'a Listing<'a>,
    ram_end: u16,
    /// `None` while a function is being walked.
    known: HashMap<u32, Option<Summary>>,
}

fn register(operand: &str) -> Option<usize> {
    operand.strip_prefix('r')?.parse().ok()
}

impl<'a> Walker<'a> {
    pub fn new(listing: &'a Listing, ram_end: u16) -> Self {
        Self {
            listing,
            ram_end,
            known: HashMap::new(),
        }
    }

    pub fn function(&mut self, entry: u32) -> Result<Summary> {
        if let Some(known) = self.known.get(&entry) {
            return known.clone().context("recursion");
        }
        self.known.insert(entry, None);
        let (mut summary, mut seen) = (Summary::default(), HashSet::new());
        summary.deepest.0.push(Frame {
            address: entry,
            bytes: 0,
        });
        let mut waiting = vec![State {
            address: entry,
            ..State::default()
        }];
        while let Some(state) = waiting.pop() {
            if seen.insert(state) {
                let next = self.step(state, &mut summary);
                waiting.extend(next.with_context(|| self.listing.describe(state.address))?);
            }
        }
        self.known.insert(entry, Some(summary.clone()));
        Ok(summary)
    }

    /// Gives the states that can come next.
    fn step(&mut self, mut state: State, summary: &mut Summary) -> Result<Vec<State>> {
        ensure!(state.depth < DEEPEST, "the stack grows without end");
        summary.reach(state.depth, &Bound::default());
        let listing = self.listing;
        let (instruction, after) = listing
            .get(state.address)
            .context("no instruction starts here")?;
        let target = || instruction.target.context("a jump out of the flash");
        state.address = after;
        let at = |address| State { address, ..state };
        match (instruction.name, instruction.operands) {
            ("icall" | "ijmp" | "eicall" | "eijmp", _) => bail!("an indirect call or jump"),
            (".word", _) => bail!("an unknown instruction"),
            ("ret" | "reti", _) => {
                ensure!(state.depth == 0, "a return with bytes still pushed");
                summary.returns = true;
                return Ok(vec![]);
            }
            ("jmp" | "rjmp", _) => return Ok(vec![at(target()?)]),
            ("cpse" | "sbrc" | "sbrs" | "sbic" | "sbis", _) => {
                let (_, beyond) = listing.get(after).context("nothing to skip")?;
                return Ok(vec![state, at(beyond)]);
            }
            (name, _) if name.starts_with("br") && name != "break" => {
                return Ok(vec![state, at(target()?)]);
            }
            // A call of the next instruction is the short way to make room for two bytes.
            ("rcall", [".+0", _]) => state.depth += RETURN_ADDRESS,
            ("call" | "rcall", _) => {
                let callee = self.function(target()?)?;
                summary.reach(state.depth + RETURN_ADDRESS, &callee.deepest);
                summary.enables_interrupts |= callee.enables_interrupts;
                if !callee.returns {
                    return Ok(vec![]);
                }
                SCRATCH_PAIRS
                    .iter()
                    .for_each(|&pair| state.copies[pair] = None);
            }
            ("sei", _) => summary.enables_interrupts = true,
            ("push", _) => state.depth += 1,
            ("pop", _) => {
                state.depth = state
                    .depth
                    .checked_sub(1)
                    .context("a pop of the return address")?;
                state.forget_written(instruction);
            }
            // The two halves are written with interrupts off, so each can stand for both.
            ("out", [half @ ("0x3d" | "0x3e"), source]) => {
                let source = register(source).filter(|n| n % 2 == usize::from(half == "0x3e"));
                let depth = source.and_then(|n| u16::try_from(state.copies[n / 2]?).ok());
                state.depth = depth.context("the stack pointer is set to an unknown value")?;
            }
            ("sts", [address, _]) if matches!(number(address), Some(0x5D | 0x5E)) => {
                bail!("the stack pointer is written as memory")
            }
            _ => match self.copy_made(instruction, &state) {
                Some((pair, depth, after)) => {
                    (state.copies[pair], state.address) = (Some(depth), after)
                }
                None => state.forget_written(instruction),
            },
        }
        Ok(vec![state])
    }

    /// If `first`, perhaps with the instruction after it, makes or moves a copy of the stack
    /// pointer: the pair of registers, its depth, and where the path goes on.
    fn copy_made(&self, first: &Instruction, state: &State) -> Option<(usize, i16, u32)> {
        let low = register(first.operands[0]).filter(|&low| low >= 2 && low % 2 == 0)?;
        let (pair, value) = (low / 2, number(first.operands[1])? as i16);
        let moved = |by: i16| state.copies[pair]?.checked_add(by);
        match first.name {
            "sbiw" => return Some((pair, moved(value)?, state.address)),
            "adiw" => return Some((pair, moved(-value)?, state.address)),
            _ => {}
        }
        let (second, after) = self.listing.get(state.address)?;
        let high =
            number(second.operands[1]).filter(|_| register(second.operands[0]) == Some(low + 1))?;
        let depth = match (first.name, second.name, (high as i16) << 8 | value) {
            ("in", "in", 0x3E3D) => state.depth as i16,
            ("subi", "sbci", word) => moved(word)?,
            ("ldi", "ldi", word) if word as u16 == self.ram_end && self.is_starting() => 0,
            _ => return None,
        };
        Some((pair, depth, after))
    }

    /// Whether the code at reset is being walked, where depths count from the end of RAM.
    fn is_starting(&self) -> bool {
        let mut open = self.known.iter().filter(|(_, summary)| summary.is_none());
        open.all(|(&entry, _)| entry == 0)
    }
}

impl Summary {
    /// Notes a point with `bytes` of its own on the stack, and `further` below those.
    fn reach(&mut self, bytes: u16, further: &Bound) {
        if usize::from(bytes) + further.bytes() > self.deepest.bytes() {
            let own = Frame {
                bytes,
                ..self.deepest.0[0]
            };
            self.deepest.0 = [&[own], &further.0[..]].concat();
        }
    }
}

impl State {
    /// Forgetting too much can only make the walk fail, so only plain readers are spared.
    fn forget_written(&mut self, instruction: &Instruction) {
        let only_reads = matches!(instruction.name, "cp" | "cpc" | "cpi" | "bst");
        let written = register(instruction.operands[0]).filter(|_| !only_reads);
        let stepped = instruction.operands.map(|operand| match operand {
            "X+" | "-X" => Some(26),
            "Y+" | "-Y" => Some(28),
            "Z+" | "-Z" => Some(30),
            _ => None,
        });
        for register in stepped.into_iter().chain([written]).flatten() {
            self.copies[register / 2] = None;
        }
    }
}
