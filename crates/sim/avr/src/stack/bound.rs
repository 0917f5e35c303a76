//! The most stack that a program can use: its deepest call path plus its deepest interrupt.
//!
//! Every path through the machine code is followed, whether or not it can be taken. Whatever cannot
//! be followed is an error, so a bound is never a guess. `docs/performance.md` lists the premises.

use super::walk::{RETURN_ADDRESS, Walker};
use crate::{Chip, Instruction, Program, instruction::Word};

/// One function's part of the deepest stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The flash address at which the function starts.
    pub address: u32,
    /// What it has pushed, with the return address of its next call.
    pub bytes: u16,
}

/// The deepest that a stack can get, outermost frame first.
#[derive(Clone, Debug, Default)]
pub struct Bound(pub Vec<Frame>);

/// Why a stack has no bound.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("{cause}, at {address:#06X}")]
pub struct Unbounded {
    /// The flash address of the instruction that cannot be followed.
    pub address: u32,
    cause: &'static str,
}

impl Unbounded {
    pub(super) fn at(word: Word, cause: &'static str) -> Self {
        let address = 2 * u32::from(word);
        Self { address, cause }
    }
}

impl Bound {
    /// Works out the bound of a program for `chip`.
    pub fn of(program: &Program, chip: &Chip) -> Result<Self, Unbounded> {
        let (mut walker, mut deepest_interrupt) =
            (Walker::new(program, chip.ram.end - 1), Self::default());
        let jump_target = |at| program.get(at).and_then(Instruction::jump_target);
        for vector in (1..chip.vectors).map(|number| 2 * number) {
            let handler =
                jump_target(vector).ok_or(Unbounded::at(vector, "a vector that is no jump"))?;
            // Unused vectors lead to a restart, which empties the stack.
            if jump_target(handler) == Some(0) {
                continue;
            }
            let mut found = walker.function(handler)?;
            if found.enables_interrupts {
                return Err(Unbounded::at(
                    handler,
                    "a handler that enables interrupts, so they could nest",
                ));
            }
            found.deepest.0[0].bytes += RETURN_ADDRESS;
            if found.deepest.bytes() > deepest_interrupt.bytes() {
                deepest_interrupt = found.deepest;
            }
        }
        Ok(Self(
            [walker.function(0)?.deepest.0, deepest_interrupt.0].concat(),
        ))
    }

    /// Its size.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|frame| usize::from(frame.bytes)).sum()
    }
}
