//! `--firmware`: the real program on a simulated chip.

#[cfg(feature = "simavr")]
mod simulated;

use gridcade_circuit::{Breadboard, Engine};
#[cfg(feature = "simavr")]
use simulated::program;

use crate::arguments::Options;
use crate::board::Board;
use crate::failure::Failure;

/// A programmed chip, and the nets around it unless those are a console's own.
pub(crate) struct Chip {
    pub(crate) engine: Box<dyn Engine>,
    pub(crate) breadboard: Option<Breadboard>,
}

/// The chip that the options ask for. Without one, a console runs natively.
pub(crate) fn chip(board: &Board, options: &Options) -> Result<Option<Chip>, Failure> {
    let (firmware, elf) = match &options.firmware {
        Some(path) => (path.clone(), None),
        None if board.is_file() => board.project_firmware()?,
        None if options.vcd.is_some() || options.gdb.is_some() => {
            return Err(Failure::Input("--vcd and --gdb need --firmware".into()));
        }
        None => return Ok(None),
    };
    let traced = || options.vcd.as_ref().map(|_| board.console_as_breadboard());
    let mut breadboard = board.breadboard().or_else(traced);
    if let Some(breadboard) = &mut breadboard {
        breadboard.set_strict(options.strict || !board.is_file());
    }
    program(board, breadboard, (&firmware, elf.as_deref()), options).map(Some)
}

#[cfg(not(feature = "simavr"))]
fn program(
    _: &Board,
    _: Option<Breadboard>,
    _: (&std::path::Path, Option<&std::path::Path>),
    _: &Options,
) -> Result<Chip, Failure> {
    Err(Failure::Input(
        "--firmware needs the cargo feature simavr, which this build lacks; build with \
         `cargo xtask setup --simavr && cargo build --release --features simavr`"
            .into(),
    ))
}
