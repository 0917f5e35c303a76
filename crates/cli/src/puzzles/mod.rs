//! `gridcade puzzles`: dealing and explaining Sudokus, and packs of them for sudoku-nokia.

mod explain;
mod generate;

use std::path::{Path, PathBuf};

use clap::Subcommand;
use gridcade_devices::wiring::Mcu;
use gridcade_formats::hex::{self, Segment};
use gridcade_formats::pack::{read_puzzles, why_unreadable};
use gridcade_formats::{eeprom, limits, puzzles::to_line};
use gridcade_games::sudoku::pack;
use gridcade_rules::sudoku::Grid;

use crate::failure::Failure;
use crate::files;

const EEPROM_BYTES: usize = Mcu::Atmega16.eeprom_bytes();

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Print Sudokus that have one solution: one a line, . for a blank
    Generate(generate::Arguments),
    /// Solve Sudokus step by step, and give the reason for each
    #[command(
        after_help = "Exit status: 0 if solved, 1 if the rules get stuck, 2 for an improper puzzle."
    )]
    Explain(explain::Arguments),
    /// Make an EEPROM image for sudoku-nokia from a file of puzzles
    Pack {
        /// The puzzles, typed or exported; - for standard input
        file: PathBuf,
        /// The image: Intel HEX for .hex, .eep or - (standard output), else raw
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// Replace OUT even if it is not a puzzle pack
        #[arg(long)]
        force: bool,
    },
    /// Print the puzzles of an image, as generate does
    List {
        /// An EEPROM image, raw or Intel HEX
        image: PathBuf,
    },
}

pub(crate) fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Pack {
            file,
            output,
            force,
        } => write_pack(&file, &output, force),
        Command::List { image } => print(read_pack(&image)?),
    }
}

fn print(grids: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<(), Failure> {
    files::print_all(grids.into_iter().map(|grid| to_line(grid.as_ref()) + "\n")).map(drop)
}

fn write_pack(file: &Path, output: &Path, force: bool) -> Result<(), Failure> {
    if files::are_the_same(file, output) {
        let cause = "the image would overwrite the puzzles; give -o another name";
        return Err(Failure::file(output, cause));
    }
    let text = files::read(file, limits::PUZZLE_FILE.bytes)?;
    let grids = read_puzzles(&text, pack::CAPACITY.into());
    let grids = grids.map_err(|error| Failure::file(file, error))?;
    if !force {
        files::check_replaceable(output, "a puzzle pack", |old| settings_in(old).is_some())?;
    }
    // A pack that has been played on may have settings in front of it.
    let old = files::contents_at_stake(output).unwrap_or_default();
    let settings = settings_in(&old).filter(|bytes| bytes.iter().any(|&byte| byte != hex::ERASED));
    let mut segments = Vec::from_iter(settings.map(|bytes| Segment { address: 0, bytes }));
    segments.push(Segment {
        address: pack::START.into(),
        bytes: pack::encode(&grids).expect("no more are read than fit"),
    });
    if files::has_hex_name(output) || files::is_standard_stream(output) {
        files::write(output, hex::write(&segments).as_bytes())
    } else {
        files::write(output, &hex::flatten(&segments, EEPROM_BYTES))
    }
}

/// What comes before the pack in an image, or `None` if `file` is not an image with a whole pack.
fn settings_in(file: &[u8]) -> Option<Vec<u8>> {
    let image = eeprom::decode(file, EEPROM_BYTES).ok()?.bytes;
    pack::decode(&image).map(|_| image[..pack::START.into()].to_vec())
}

fn read_pack(path: &Path) -> Result<Vec<Grid>, Failure> {
    let image = eeprom::decode(&files::read(path, limits::EEPROM_FILE.bytes)?, EEPROM_BYTES);
    let image = image.map_err(|error| Failure::file(path, error))?.bytes;
    pack::decode(&image)
        .ok_or_else(|| Failure::file(path, why_unreadable(pack::version(&image), pack::VERSION)))
}
