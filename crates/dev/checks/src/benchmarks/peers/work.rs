//! The pieces of work that are compared, and how each side is set to them.

use crate::players;
use anyhow::{Context, Result, ensure};
use gridcade_circuit::{Bench, Board, CYCLES_PER_MS, Console, Cycles, Options, Photo, board_file};
use gridcade_formats::firmware::Firmware;

use crate::benchmarks::rig::{self, Program};

/// A microsecond.
const STEP: Cycles = 16;
const LONGEST_WORK: Cycles = 2000 * CYCLES_PER_MS;
/// The slowest library waits a second for its display.
const START_MS: u64 = 2000;
/// Long enough for a release to be noticed after work with interrupts off.
const REST_MS: u64 = 50;
/// By then the board is crowded, but no tile has four digits, which the peer's font cannot fit.
const MOVE_OF_2048: usize = 400;

pub struct Work {
    pub name: &'static str,
    pub repeats: u32,
    console: &'static str,
    ours: Ours,
    /// The peer does a job for each of these that is typed. The last is timed.
    orders: &'static [u8],
}

enum Ours {
    /// One of `firmware/examples`, and the presses that set it to its jobs. The last is timed.
    Probe(&'static str, &'static [&'static str]),
    /// The console itself, in a winning game. The peer is told the board, and draws it in its own font.
    Game,
}

pub const FILL: Work = Work {
    name: "ILI9341 fill",
    repeats: 1,
    console: "mines",
    ours: Ours::Probe("tft-probe", &["blue"]),
    orders: b"f",
};
pub const TILE: Work = Work {
    name: "one mines tile",
    repeats: 128,
    ours: Ours::Probe("tft-probe", &["blue", "blue"]),
    orders: b"ft",
    ..FILL
};
pub const MOVE_2048: Work = Work {
    name: "a 2048 board",
    console: "2048",
    ours: Ours::Game,
    orders: b"d",
    ..FILL
};
pub const LCD: Work = Work {
    name: "LCD, all 80 characters",
    console: "sudoku-lcd",
    ours: Ours::Probe("lcd-probe", &["check"]),
    orders: b"A",
    ..FILL
};
pub const OLED: Work = Work {
    name: "OLED, a whole frame",
    console: "pocket",
    ours: Ours::Probe("oled-probe", &["blue"]),
    orders: b"d",
    ..FILL
};

/// A piece of work, timed.
pub struct Done {
    pub cycles: Cycles,
    pub photo: Photo,
    /// A game's heading and each of its cells, a line for each.
    board: Option<String>,
}

impl Work {
    pub fn by_us(&self) -> Result<Done> {
        let (program, presses) = match self.ours {
            Ours::Probe(example, presses) => (
                Program::example(example, self.console)?,
                presses.iter().map(|&name| name.into()).collect(),
            ),
            Ours::Game => {
                let mut presses =
                    players::winning_presses(self.console.parse()?, Options::default());
                presses.truncate(MOVE_OF_2048);
                (Program::shipped(self.console)?, presses)
            }
        };
        let mut bench = self.switch_on(&program.decode()?)?;
        let (last, earlier) = presses.split_last().context("there is nothing to press")?;
        for control in earlier {
            bench.press(control)?;
            until_asleep(&mut bench)?;
            bench.wait(REST_MS);
        }
        bench.hold(last)?;
        time_drawing(&mut bench)
    }

    pub fn by_peer(&self, firmware: &Firmware, ours: &Done) -> Result<Done> {
        let mut bench = self.switch_on(firmware)?;
        if let Ours::Game = self.ours {
            let board = ours.board.as_ref().context("our game shows no board")?;
            bench.send(board.as_bytes())?;
            bench.wait(START_MS);
        }
        let mut done = None;
        for &order in self.orders {
            bench.send(&[order])?;
            done = Some(time_drawing(&mut bench)?);
        }
        done.context("there is nothing to order")
    }

    pub fn has_same_result(&self, ours: &Done, theirs: &Done) -> bool {
        matches!(self.ours, Ours::Game) || ours.photo == theirs.photo
    }

    fn switch_on(&self, firmware: &Firmware) -> Result<Bench> {
        let console: Console = self.console.parse()?;
        let diagram = board_file(console.name, console.wiring);
        // On a board file, a peer need not keep a console's rules.
        let board = Board::of_diagram(console.name, diagram.as_bytes())?;
        let mut bench = Bench::with_firmware(board, Options::default(), firmware);
        bench.wait(START_MS);
        until_asleep(&mut bench)?;
        Ok(bench)
    }
}

fn until_asleep(bench: &mut Bench) -> Result<()> {
    let deadline = bench.cycles() + LONGEST_WORK;
    while !bench.is_asleep() {
        ensure!(bench.cycles() < deadline, "it never falls asleep");
        bench.wait_cycles(STEP);
    }
    rig::check(bench)
}

/// Times the next spell awake in which the display changes.
fn time_drawing(bench: &mut Bench) -> Result<Done> {
    let (revision, deadline) = (bench.screen_revision(), bench.cycles() + LONGEST_WORK);
    let mut woke_at = bench.cycles();
    while bench.screen_revision() == revision {
        ensure!(bench.cycles() < deadline, "it draws nothing");
        bench.wait_cycles(STEP);
        woke_at = bench.cycles();
        until_asleep(bench)?;
    }
    let reading = bench.read();
    let board = reading.grid.map(|grid| {
        let cells = grid
            .rows
            .into_iter()
            .flatten()
            .map(|cell| cell.text.replace('.', ""));
        let lines = reading.text.into_iter().take(1).chain(cells);
        lines.map(|line| line + "\n").collect()
    });
    Ok(Done {
        cycles: bench.cycles() - woke_at,
        photo: bench.photo_of(None)?,
        board,
    })
}
