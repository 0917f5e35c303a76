//! The handhelds' rules alone, in `firmware/examples/rules-probe`.

use anyhow::{Context, Result, ensure};
use gridcade_circuit::{CYCLES_PER_MS, Cycles};
use gridcade_rules::{
    Rng, Stored,
    sudoku::{Board, Level, Size},
};

use super::{Finding, Job};
use crate::benchmarks::{
    profile::{self, Samples},
    rig::{Program, Rig, milliseconds},
    rows::{Figure, Row, Unit},
};

const SEEDS: u8 = 200;
/// All the seeds take minutes.
const SEEDS_IN_A_CHECK: u8 = 20;

/// How often the probe's stopwatch is read. It is prime, so that a profile does not beat with a loop.
const STEP: Cycles = 499;
const LONGEST_RUN: Cycles = 20_000 * CYCLES_PER_MS;

// The stopwatch's registers, GPIOR0 to GPIOR2.
const LAP_KIND: u16 = 0x3E;
const LAP_COUNT: u16 = 0x4A;
const CHECKSUM: u16 = 0x4B;

// Its kinds of lap.
const SLICE: usize = 1;
const HINT: usize = 2;
const MOVE: usize = 3;
const RESUME: usize = 4;
const WAITING: usize = 5;

// The probe's games.
const SUDOKU: u8 = 0;
const MINES: u8 = 1;

/// Each module of the rules, with the flash that it may take.
const MODULES: [(&str, &str, f64); 4] = [
    ("sudoku", "Sudoku", 5632.0),
    ("mines", "mines", 3840.0),
    ("twenty48", "2048", 1280.0),
    ("tictactoe", "tic-tac-toe", 1280.0),
];

/// The measurements, over fewer seeds if this `is_check`.
pub fn rules(is_check: bool) -> Vec<Job> {
    let seeds = if is_check { SEEDS_IN_A_CHECK } else { SEEDS };
    vec![
        ("rules-sudoku".into(), Box::new(move || sudoku(seeds))),
        ("rules-mines".into(), Box::new(move || mines(seeds))),
        super::job("rules-flash", flash),
    ]
}

fn program() -> Result<Program> {
    Program::example("rules-probe", "sudoku-lcd")
}

fn figure(name: impl Into<String>, unit: Unit, budget: f64, value: f64) -> Figure {
    let row = Row {
        name: name.into(),
        unit,
        budget: Some(budget),
        peer: None,
        limit: None,
    };
    Figure { row, value }
}

#[derive(Default)]
struct Stopwatch {
    /// The longest lap of each kind.
    worst: [Cycles; RESUME + 1],
    samples: Samples,
}

impl Stopwatch {
    /// Runs the probe until it waits for a press. A probe that finds a wrong result panics, and never does.
    fn run(&mut self, rig: &mut Rig) -> Result<()> {
        let start = rig.cycles();
        let (mut lap, mut count, mut lap_start) = (0, 0, start);
        while lap != WAITING {
            ensure!(
                rig.cycles() - start < LONGEST_RUN,
                "the probe never ends: it is at {:#x} after {count} marks",
                rig.chip().program_counter()
            );
            rig.wait_cycles(STEP);
            self.worst[lap] = self.worst[lap].max(rig.cycles() - lap_start);
            let chip = rig.chip();
            self.samples.add(chip.program_counter());
            if chip.cpu().data()[usize::from(LAP_COUNT)] != count {
                (lap, count) = (
                    chip.cpu().data()[usize::from(LAP_KIND)].into(),
                    chip.cpu().data()[usize::from(LAP_COUNT)],
                );
                lap_start = rig.cycles() - STEP;
            }
        }
        rig.check()
    }

    fn play(&mut self, rig: &mut Rig) -> Result<()> {
        rig.hold("check")?;
        let deadline = rig.cycles() + 50 * CYCLES_PER_MS;
        while usize::from(rig.chip().cpu().data()[usize::from(LAP_KIND)]) == WAITING {
            ensure!(rig.cycles() < deadline, "the probe never starts to play");
            rig.wait_cycles(STEP);
        }
        self.run(rig)
    }

    fn figure(&self, name: &str, lap: usize, budget: f64) -> Result<Figure> {
        ensure!(self.worst[lap] > 0, "the probe did not time {name}");
        let (name, ms) = (format!("{name}, worst"), milliseconds(self.worst[lap]));
        Ok(figure(name, Unit::Milliseconds, budget, ms))
    }
}

fn sudoku(seeds: u8) -> Result<Finding> {
    let (program, mut stopwatch) = (program()?, Stopwatch::default());
    let mut stack = 0;
    for size in [Size::Nine, Size::Six, Size::Four] {
        for level in [Level::Easy, Level::Medium, Level::Hard] {
            for seed in 0..seeds {
                let mut rig = program.switch_on_with(&[SUDOKU, seed, size as u8, level as u8])?;
                stopwatch.run(&mut rig)?;
                stack = stack.max(rig.chip().deepest_stack_bytes());
                stopwatch.play(&mut rig)?;
                let checksum = rig.chip().cpu().data()[usize::from(CHECKSUM)];
                ensure!(
                    checksum == host_checksum(size, level, seed),
                    "the chip and the host differ on {size:?} {level:?} {seed}"
                );
            }
        }
    }
    let variables = program
        .decode()?
        .static_ram
        .context("this is no ELF file")?;
    let ram = (variables - bytes_for_later(&program)? + stack) as f64;
    let figures = [
        stopwatch.figure("a slice of dealing", SLICE, 15.0)?,
        stopwatch.figure("a Sudoku hint", HINT, 100.0)?,
        stopwatch.figure("a Sudoku move or undo", MOVE, 5.0)?,
        stopwatch.figure("resume a Sudoku", RESUME, 100.0)?,
        figure("RAM with stack, dealing a Sudoku", Unit::Bytes, 700.0, ram),
    ];
    Ok(Finding::timed(program, stopwatch.samples, figures))
}

/// The probe's variables for play and for the other games.
fn bytes_for_later(program: &Program) -> Result<usize> {
    let symbols = profile::symbols(&program.path)?;
    let later = symbols
        .iter()
        .find(|symbol| symbol.path.ends_with("::LATER"));
    Ok(later.context("the probe has no LATER")?.bytes as usize)
}

fn host_checksum(size: Size, level: Level, seed: u8) -> u8 {
    let (mut board, mut rng) = (Board::NEW, Rng::NEW);
    rng.stir(seed);
    board.deal(size, level, &mut rng);
    let bytes = (0..Board::BYTES).map(|index| board.stored_byte(index));
    bytes.fold(0, |sum: u8, byte| sum.rotate_left(1).wrapping_add(byte))
}

fn mines(seeds: u8) -> Result<Finding> {
    let (program, mut stopwatch) = (program()?, Stopwatch::default());
    for seed in 0..seeds {
        for is_lucky in [false, true] {
            let mut rig = program.switch_on_with(&[MINES, seed, is_lucky.into()])?;
            stopwatch.run(&mut rig)?;
            stopwatch.play(&mut rig)?;
        }
    }
    let figures = [
        stopwatch.figure("a mines hint", HINT, 100.0)?,
        stopwatch.figure("follow a mines hint, or undo", MOVE, 5.0)?,
        stopwatch.figure("resume a minefield", RESUME, 100.0)?,
    ];
    Ok(Finding::timed(program, stopwatch.samples, figures))
}

/// Counts the probe's few lines for each game too, since some of the rules are inlined there.
fn flash() -> Result<Finding> {
    let symbols = profile::symbols(&program()?.path)?;
    let measure = |(module, game, budget): (&str, &str, f64)| {
        let path = format!("::{module}::");
        let own = symbols.iter().filter(|symbol| symbol.path.contains(&path));
        let bytes: u32 = own.map(|symbol| symbol.bytes).sum();
        ensure!(bytes > 0, "the probe has no function of {module}");
        let name = format!("flash, the rules of {game}");
        Ok(figure(name, Unit::Bytes, budget, bytes.into()))
    };
    let figures: Result<Vec<_>> = MODULES.into_iter().map(measure).collect();
    Ok(Finding::plain(figures?))
}
