//! The long runs. `cargo xtask soak` builds this optimised, with overflow checks on.

use std::{
    panic,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
    time::Instant,
};

use crate::manual;
use crate::soak::{
    CHECKS, Check, Engine, Length, Rig,
    report::{self, Outcome},
};
use anyhow::{Context, Result, ensure};
use clap::{Args, builder::PossibleValuesParser};
use gridcade_circuit::Console;

const PAGE: &str = "docs/reliability.md";

/// Runs the long versions of the fault checks, on every core
#[derive(Args)]
pub struct Arguments {
    /// The checks to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(CHECKS.iter().map(|check| check.name)))]
    checks: Vec<String>,
    /// Only this console
    #[arg(long, value_parser = PossibleValuesParser::new(Console::all().into_iter().map(|console| console.name)))]
    console: Option<String>,
    /// Only this engine
    #[arg(long, value_parser = PossibleValuesParser::new(Engine::ALL.iter().map(|engine| engine.name())))]
    engine: Option<String>,
    /// How many inputs, games, wraps or rounds, in place of each check's own number
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    size: Option<u64>,
    /// The same seed repeats a run exactly
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Run everything, and put the table in docs/reliability.md
    #[arg(long, conflicts_with_all = ["checks", "console", "engine", "size"])]
    write: bool,
}

impl Arguments {
    /// Each run that is asked for, and its size.
    fn runs(&self) -> Vec<(&'static Check, Rig, u64)> {
        let allows = |only: &[String], name| only.is_empty() || only.iter().any(|it| it == name);
        let mut runs = Vec::new();
        for check in CHECKS.iter().filter(|it| allows(&self.checks, it.name)) {
            for &engine in Engine::ALL {
                for console in Console::all() {
                    let rig = Rig {
                        console,
                        engine,
                        seed: self.seed,
                    };
                    if allows(self.engine.as_slice(), engine.name())
                        && allows(self.console.as_slice(), console.name)
                        && let Some(usual) = check.size(&rig, Length::Long)
                    {
                        runs.push((check, rig, self.size.unwrap_or(usual)));
                    }
                }
            }
        }
        runs
    }
}

fn holds(&(check, rig, size): &(&Check, Rig, u64)) -> bool {
    let start = Instant::now();
    let done = panic::catch_unwind(|| (check.run)(&rig, size));
    println!(
        "{} ({rig}), {} s: {}",
        check.name,
        start.elapsed().as_secs(),
        done.as_deref().unwrap_or("FAILED")
    );
    done.is_ok()
}

/// Shares the runs out among threads. A console cannot be sent to one, so each makes its own list.
fn run_all(arguments: &Arguments, threads: usize) -> Vec<Outcome> {
    let next = AtomicUsize::new(0);
    let work = || {
        let runs = arguments.runs();
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let own = indices.take_while(|&index| index < runs.len());
        Vec::from_iter(own.filter(|&index| !holds(&runs[index])))
    };
    let failed: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .flat_map(|it| it.join().unwrap())
            .collect()
    });
    let outcome = |(index, (check, rig, size))| Outcome {
        size,
        check,
        rig,
        has_held: !failed.contains(&index),
    };
    arguments
        .runs()
        .into_iter()
        .enumerate()
        .map(outcome)
        .collect()
}

/// Fails if a run does.
pub fn run(arguments: &Arguments) -> Result<()> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let start = Instant::now();
    let outcomes = run_all(arguments, cores);
    if arguments.write {
        let (seed, minutes) = (arguments.seed, start.elapsed().as_secs().div_ceil(60));
        let table = format!(
            "{}\nThat is one run of {} consoles with seed {seed}, which took {minutes} minutes on {cores} cores.\n",
            report::table(&outcomes),
            Console::all().len()
        );
        manual::write_table(PAGE, "soak", &table).with_context(|| format!("{PAGE}\n{table}"))?;
    }
    let runs = outcomes.len();
    let failures = outcomes.iter().filter(|run| !run.has_held).count();
    ensure!(
        runs > 0,
        "none of those checks applies to that console and engine"
    );
    ensure!(failures == 0, "{failures} of {runs} runs failed");
    Ok(())
}
