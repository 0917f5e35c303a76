//! Makes the compiler's AVR assembly smaller, with the whole program in view.
//!
//! LLVM treats one function at a time, works in pairs of registers, and reaches every variable by
//! its full address. Thrift in the source cannot make up for that, so it is done here, between the
//! compiler and the assembler. Inline assembly is left exactly as it is, and no access to memory or
//! to a peripheral is added, dropped or moved.

mod base_pointer;
mod branches;
mod idioms;
mod instruction;
mod jumps;
mod liveness;
mod order;
mod parse;
mod program;
mod renaming;
mod tails;
mod values;

use liveness::Liveness;
pub use parse::Unsupported;
use program::{Function, Program};

/// A change to one function. It gives whether it found anything to do.
type Pass = fn(&mut Function, &Liveness) -> bool;

/// The same program in fewer bytes. `assembly` is all of it but the libraries, as rustc writes it.
pub fn shrink(assembly: &str) -> Result<String, Unsupported> {
    let mut program = parse::program(assembly)?;
    simplify(&mut program);
    liveness::drop_needless_saves(&mut program);
    base_pointer::introduce(&mut program);
    simplify(&mut program);
    for (function, liveness) in program.with_liveness() {
        idioms::use_skips(function, &liveness);
    }
    program.functions.iter_mut().for_each(Function::spell_out);
    tails::share(&mut program);
    program.functions.iter_mut().for_each(branches::reach);
    order::bring_calls_near(&mut program);
    Ok(program.to_string())
}

/// Each pass makes work for the others, so they take turns until none finds any.
fn simplify(program: &mut Program) {
    const PASSES: [Pass; 5] = [
        |function, _| jumps::straighten(function),
        liveness::drop_dead_code,
        renaming::merge_copies,
        values::use_what_is_known,
        idioms::shorten,
    ];
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for pass in PASSES {
            for (function, liveness) in program.with_liveness() {
                has_changed |= pass(function, &liveness);
            }
        }
    }
}
