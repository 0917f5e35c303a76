//! Minesweeper, as shipped.

use std::{collections::BTreeSet, ops::RangeInclusive};

use crate::players::mines;
use anyhow::{Result, ensure};
use gridcade_circuit::{Bench, Console, Options};

use super::Finding;
use crate::benchmarks::{
    profile::Samples,
    rig::{Program, Rig, milliseconds},
    rows::Work,
};

const CELLS: usize = 128;
/// The peer's region has 61 cells.
const REGION_CELLS: RangeInclusive<usize> = 51..=71;
const REGIONS: usize = 5;
const HARD_BOARDS: usize = 200;
const BOARDS_FOR_A_SEED: usize = 10;

pub fn start() -> Result<Finding> {
    let (program, mut samples) = (Program::shipped("mines")?, Samples::default());
    let mut rig = program.switch_on(0)?;
    rig.spell(&mut samples, |spell| spell.bytes > 0)?;
    ensure!(
        rig.shows("5:00") && rig.cursor() == [0, 0],
        "mines is not playable yet"
    );
    let figure = Work::MinesStart.took(milliseconds(rig.cycles()));
    Ok(Finding::timed(program, samples, [figure]))
}

/// The worst move of a walk that wraps at all four edges.
pub fn cursor_move() -> Result<Finding> {
    let (program, mut samples) = (Program::shipped("mines")?, Samples::default());
    let (mut rig, mut worst) = (program.switch_on(0)?, 0);
    rig.boot();
    for way in [["right", "down"], ["left", "up"]]
        .map(|pair| pair.repeat(16))
        .concat()
    {
        worst = worst.max(rig.answer(way, &mut samples)?.cycles);
    }
    let figure = Work::CursorMove.took(milliseconds(worst));
    Ok(Finding::timed(program, samples, [figure]))
}

/// A region is opened by a game's second reveal, since the first also lays the board.
pub fn region() -> Result<Finding> {
    let (program, mut samples) = (Program::shipped("mines")?, Samples::default());
    let regions = (0..1000).filter_map(|seed| Some((seed, large_region(program.console, seed)?)));
    let mut times = Vec::new();
    for (seed, (cell, size)) in regions.take(REGIONS) {
        let mut rig = program.switch_on(seed)?;
        rig.boot();
        rig.tap("blue");
        rig.go_to(mines::place(cell));
        // The clock's next digit is then a second away.
        rig.spell(&mut Samples::default(), |spell| spell.bytes > 0)?;
        let before = covered(&rig);
        let spell = rig.answer("blue", &mut samples)?;
        ensure!(
            before - covered(&rig) == size,
            "seed {seed} opened some other region"
        );
        times.push(milliseconds(spell.cycles) / size as f64);
    }
    ensure!(times.len() == REGIONS, "too few boards have a large region");
    let figure = Work::RegionCell.took(times.into_iter().fold(0.0, f64::max));
    Ok(Finding::timed(program, samples, [figure]))
}

fn covered(bench: &Bench) -> usize {
    bench.cells().iter().filter(|cell| *cell == "#").count()
}

/// A cell that opens a large region after a first reveal in the corner, and that region's size.
/// The native engine lays the same board, and shows its mines once the game is lost.
fn large_region(console: Console, seed: u64) -> Option<(usize, usize)> {
    let mut bench = Bench::new(
        console,
        Options {
            seed,
            ..Options::default()
        },
    );
    bench.boot();
    bench.tap("blue");
    let at_first = bench.cells();
    if covered(&bench) < CELLS - 20 {
        return None;
    }
    bench.wait(301_000);
    let at_last = bench.cells();
    let is_empty = |cell| {
        mines::neighbours(cell)
            .chain([cell])
            .all(|near| at_last[near] != "*")
    };
    (0..CELLS).filter(|&cell| is_empty(cell)).find_map(|start| {
        let (mut opened, mut waiting) = (BTreeSet::new(), vec![start]);
        while let Some(cell) = waiting.pop() {
            if at_first[cell] == "#" && opened.insert(cell) && is_empty(cell) {
                waiting.extend(mines::neighbours(cell));
            }
        }
        REGION_CELLS
            .contains(&opened.len())
            .then_some((start, opened.len()))
    })
}

/// Laying is the longest silence on the wire after the first reveal, opening its region included.
pub fn hard_boards() -> Result<Finding> {
    let (program, mut samples) = (Program::shipped("mines")?, Samples::default());
    let mut times = Vec::new();
    for seed in 0..(HARD_BOARDS / BOARDS_FOR_A_SEED) as u64 {
        let mut rig = program.switch_on(seed)?;
        rig.boot();
        rig.tap("red red");
        rig.expect("HARD");
        for _ in 0..BOARDS_FOR_A_SEED {
            // 37 and 128 share no factor, so every cell gets to be the first.
            times.push(lay_from(&mut rig, times.len() * 37 % CELLS, &mut samples)?);
        }
    }
    times.sort_by(f64::total_cmp);
    let most = Work::MostHardBoards.took(times[HARD_BOARDS * 99 / 100 - 1]);
    let all = Work::AllHardBoards.took(times[HARD_BOARDS - 1]);
    Ok(Finding::timed(program, samples, [most, all]))
}

fn lay_from(rig: &mut Rig, cell: usize, samples: &mut Samples) -> Result<f64> {
    rig.go_to(mines::place(cell));
    let spell = rig.answer("blue", samples)?;
    ensure!(rig.cells()[cell] == "0", "no board was laid");
    rig.answer("stick", &mut Samples::default())?;
    Ok(milliseconds(spell.longest_silence))
}
