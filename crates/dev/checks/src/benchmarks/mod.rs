//! The measuring half of `cargo xtask bench`, which builds the firmware and then runs this from the
//! project's top folder.

mod measure;
mod peers;
mod profile;
mod rig;
mod rows;
mod table;

use std::{
    panic::resume_unwind,
    path::PathBuf,
    thread::{self, ScopedJoinHandle},
};

use crate::manual;
use anyhow::{Context, Result, ensure};
use clap::Args;
use measure::{Finding, Job};
use rows::Figure;

const SKETCHES: &str = "sketches";
const PAGE: &str = "docs/performance.md";

/// Measures the firmware on the emulator, beside its targets, its peers and the wire's limits
#[derive(Args)]
pub struct Arguments {
    /// Fail if a size or cycle count is over its budget, and leave out the host's speed
    #[arg(long)]
    check: bool,
    /// Put the tables in docs/performance.md
    #[arg(long, conflicts_with_all = ["check", "only"])]
    write: bool,
    /// Time only our drivers beside the ELF files in DIR, built from crates/dev/checks/peers
    #[arg(long, value_name = "DIR", conflicts_with_all = ["check", "only", "profile"])]
    peers: Option<PathBuf>,
    /// Show which functions the cycles went to
    #[arg(long)]
    profile: bool,
    /// Make only the measurements with this in their name, such as `mines` or `latency`
    only: Option<String>,
}

/// Measures and prints, and with `--check` fails on a missed budget.
pub fn run(arguments: &Arguments) -> Result<()> {
    let publish = |name, table: &str| {
        println!("{table}");
        match arguments.write {
            true => manual::write_table(PAGE, name, table).context(PAGE),
            false => Ok(()),
        }
    };
    if let Some(folder) = &arguments.peers {
        return publish("peers", &peers::compare(folder)?);
    }
    if arguments.only.as_deref() == Some(SKETCHES) {
        return publish(SKETCHES, &measure::sketch::compare()?);
    }
    let mut missed = Vec::new();
    for (name, jobs) in chosen_tables(arguments)? {
        let findings = if arguments.check {
            measure_side_by_side(&jobs)?
        } else {
            jobs.iter().map(measure).collect::<Result<_>>()?
        };
        let figures: Vec<Figure> = findings
            .iter()
            .flat_map(|found| found.figures.clone())
            .collect();
        publish(name, &table::render(&figures))?;
        if arguments.profile {
            findings.iter().try_for_each(print_profile)?;
        }
        let over = figures.into_iter().filter(Figure::is_over_budget);
        missed.extend(over.map(|figure| figure.row.name));
    }
    println!("In brackets: the measured figure divided by the one before the bracket.");
    if !arguments.check && arguments.only.is_none() {
        publish(SKETCHES, &measure::sketch::compare()?)?;
    }
    ensure!(
        !arguments.check || missed.is_empty(),
        "over budget: {}",
        missed.join("; ")
    );
    Ok(())
}

fn measure((name, job): &Job) -> Result<Finding> {
    job().context(name.clone())
}

/// Only for cycles and sizes, which a busy host does not change.
fn measure_side_by_side(jobs: &[Job]) -> Result<Vec<Finding>> {
    thread::scope(|scope| {
        let threads = Vec::from_iter(jobs.iter().map(|job| scope.spawn(|| measure(job))));
        let finish = |thread: ScopedJoinHandle<_>| {
            thread.join().unwrap_or_else(|panic| resume_unwind(panic))
        };
        threads.into_iter().map(finish).collect()
    })
}

fn chosen_tables(arguments: &Arguments) -> Result<Vec<(&'static str, Vec<Job>)>> {
    let mut tables = vec![("speed", measure::speed()), ("size", measure::size())];
    tables.push(("dealing", measure::dealing(arguments.check)));
    tables.push(("rules", measure::rules(arguments.check)));
    if !arguments.check {
        tables.push(("host", measure::host()));
    }
    let names = tables
        .iter()
        .flat_map(|(_, jobs)| jobs)
        .map(|(name, _)| name.as_str());
    let names = names.collect::<Vec<_>>().join(", ");
    let only = arguments.only.as_deref().unwrap_or_default();
    tables.retain_mut(|(_, jobs)| {
        jobs.retain(|(name, _)| name.contains(only));
        !jobs.is_empty()
    });
    ensure!(
        !tables.is_empty(),
        "no measurement has {only:?} in its name; they are {names}, {SKETCHES}"
    );
    Ok(tables)
}

fn print_profile(finding: &Finding) -> Result<()> {
    if let (Some(figure), Some((elf, samples))) = (finding.figures.first(), &finding.profile) {
        println!("{}\n{}", figure.row.name, samples.describe(elf)?);
    }
    Ok(())
}
