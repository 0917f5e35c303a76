//! The table of a long run, for `docs/reliability.md`.

use crate::soak::{CHECKS, Check, Rig};

/// One check on one rig.
pub struct Outcome {
    /// What was run.
    pub check: &'static Check,
    /// What it was run on.
    pub rig: Rig,
    /// How far it was taken.
    pub size: u64,
    /// Whether everything held.
    pub has_held: bool,
}

/// The commonest size, and then each console that has another.
fn sizes(runs: &[(&str, u64)]) -> String {
    let count = |size: &u64| runs.iter().filter(|run| run.1 == *size).count();
    let Some(usual) = runs
        .iter()
        .map(|run| run.1)
        .max_by_key(|size| (count(size), *size))
    else {
        return String::new();
    };
    let others = runs.iter().filter(|run| run.1 != usual);
    match gridcade_formats::text::list(
        others.map(|(console, size)| format!("{size} on `{console}`")),
    ) {
        others if others.is_empty() => usual.to_string(),
        others => format!("{usual}, but {others}"),
    }
}

/// A row for each check, with its sizes and the runs that held and failed.
pub fn table(outcomes: &[Outcome]) -> String {
    let mut table = String::from(
        "| Check | Size counts | Native | Firmware | Runs that held |\n|---|---|---|---|---|\n",
    );
    for check in CHECKS {
        let runs = Vec::from_iter(outcomes.iter().filter(|run| run.check.name == check.name));
        let [native, firmware] = [false, true].map(|is_firmware| {
            let runs = runs
                .iter()
                .filter(|run| run.rig.is_firmware() == is_firmware);
            sizes(&Vec::from_iter(
                runs.map(|run| (run.rig.console.name, run.size)),
            ))
        });
        let held = runs.iter().filter(|run| run.has_held).count();
        let failed = runs.iter().filter(|run| !run.has_held);
        let failed: String = failed
            .map(|run| format!("; FAILED on {}", run.rig))
            .collect();
        let (name, unit, all) = (check.name, check.unit, runs.len());
        table +=
            &format!("| `{name}` | {unit} | {native} | {firmware} | {held} of {all}{failed} |\n");
    }
    table
}

#[test]
fn a_failed_run_is_named_in_its_row() {
    let console = gridcade_circuit::Console::all()[0];
    let rig = Rig {
        console,
        engine: crate::soak::Engine::Native,
        seed: 7,
    };
    let table = table(&[true, false].map(|has_held| Outcome {
        check: &CHECKS[0],
        rig,
        size: if has_held { 256 } else { 16 },
        has_held,
    }));
    let row = table.lines().nth(2).unwrap();
    assert!(
        row.ends_with(&format!(
            "| 256, but 16 on `{console:?}` |  | 1 of 2; FAILED on {console:?}, native, seed 7 |"
        )),
        "{row}"
    );
    assert_eq!(table.matches("FAILED").count(), 1);
}
