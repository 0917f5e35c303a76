//! Programming the chip, and joining it to a trace file and a debugger.

use std::fs::File;
use std::iter;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;

use gridcade_bench_avr::{WholeChip, decode, function_at};
use gridcade_circuit::{Breadboard, Console, Engine};
use gridcade_formats::{firmware::Firmware, limits::FILE_BYTES};

use super::Chip;
use crate::arguments::Options;
use crate::board::Board;
use crate::failure::{Failure, name_of, tell};
use crate::{files, interrupt};

/// A chip that is programmed from the ELF or HEX file at `path`.
pub(super) fn program(
    board: &Board,
    breadboard: Option<Breadboard>,
    (path, elf): (&Path, Option<&Path>),
    options: &Options,
) -> Result<Chip, Failure> {
    let (file, console) = (files::read(path, FILE_BYTES)?, board.console);
    let (mcu, unusable) = (console.wiring.mcu, |error| Failure::file(path, error));
    let mut firmware = decode(mcu, &file).map_err(unusable)?;
    if !board.is_file() {
        check_owner(path, console, &file)?;
    }
    let Some(mut breadboard) = breadboard else {
        let mut engine = gridcade_bench_avr::engine(console, &file).map_err(unusable)?;
        debugger(options)?
            .into_iter()
            .for_each(|gdb| engine.debug(gdb));
        let engine: Box<dyn Engine> = Box::new(engine);
        return Ok(Chip {
            engine,
            breadboard: None,
        });
    };
    if let Some(elf) = elf {
        firmware = with_symbols(board, (firmware, path), elf)?;
    }
    let mut engine = WholeChip::new(mcu, &firmware);
    breadboard.learn_font(&firmware.flash);
    breadboard.name_functions(move |address| function_at(&firmware, address));
    if let Some(path) = &options.vcd {
        breadboard.trace(create_trace(path, options.force)?);
    }
    debugger(options)?
        .into_iter()
        .for_each(|gdb| engine.debug(gdb));
    Ok(Chip {
        engine: Box::new(engine),
        breadboard: Some(breadboard),
    })
}

/// The ELF file tells where the heap ends and what functions are called, if it is the same build.
fn with_symbols(
    board: &Board,
    (firmware, path): (Firmware, &Path),
    elf: &Path,
) -> Result<Firmware, Failure> {
    let linked = decode(board.console.wiring.mcu, &files::read(elf, FILE_BYTES)?);
    let mut linked = linked.map_err(|error| Failure::file(elf, error))?;
    // Either may go on past the program, as a HEX file with a bootloader does.
    if iter::zip(&linked.flash, &firmware.flash).any(|(one, other)| one != other) {
        let cause = format_args!(
            "this is not the program in {}, so one of them is stale; build the sketch again",
            name_of(path)
        );
        return Err(Failure::file(elf, cause));
    }
    linked.flash = firmware.flash;
    Ok(linked)
}

fn create_trace(path: &Path, force: bool) -> Result<File, Failure> {
    if files::is_standard_stream(path) {
        return Err(Failure::Input("--vcd takes a file, not -".into()));
    }
    if !force {
        files::check_replaceable(path, "a VCD trace", |old| old.starts_with(b"$version"))?;
    }
    File::create(path).map_err(|error| Failure::unwritable(path, error))
}

/// Whoever connects can read and change the chip, so only this computer may.
fn debugger(options: &Options) -> Result<Option<TcpStream>, Failure> {
    let wait = |port| {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        tell(&format!(
            "waiting for avr-gdb: target remote {}",
            listener.local_addr()?
        ));
        let (connection, _) = listener.accept()?;
        let _ = interrupt::DEBUGGER.set(connection.try_clone()?);
        Ok(connection)
    };
    let wait = |port| {
        wait(port).map_err(|error: std::io::Error| Failure::Input(format!("--gdb {port}: {error}")))
    };
    options.gdb.map(wait).transpose()
}

fn check_owner(path: &Path, console: Console, file: &[u8]) -> Result<(), Failure> {
    let mut others = Console::all()
        .into_iter()
        .filter(|other| other.name != console.name);
    match others.find(|&other| starts_on(other, file)) {
        Some(owner) if !starts_on(console, file) => {
            let cause = format_args!(
                "this firmware is for the board of {}, not of {}",
                owner.name, console.name
            );
            Err(Failure::file(path, cause))
        }
        _ => Ok(()),
    }
}

/// Whether the program brings up a first screen on this console's board, with no part objecting.
/// A firmware file does not name its console, so this is the evidence there is.
fn starts_on(console: Console, file: &[u8]) -> bool {
    const FIRST_SCREEN_MS: u64 = 600;
    let Ok(mut bench) = gridcade_bench_avr::bench(console, Default::default(), file) else {
        return false;
    };
    while bench.time_ms() < FIRST_SCREEN_MS && !bench.has_faulted() {
        bench.wait(5);
    }
    let shows_something = match bench.screen() {
        Some(_) => bench.read().text.concat().contains(char::is_alphanumeric),
        None => bench.leds().iter().any(|(_, colour)| *colour != [0; 3]),
    };
    shows_something && !bench.has_faulted()
}
