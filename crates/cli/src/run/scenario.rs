//! A Wokwi scenario as the steps of a script.

use std::path::Path;

use gridcade_circuit::Board;
use gridcade_formats::limits::SCENARIO_FILE;
use gridcade_formats::scenario;
use gridcade_formats::script::Step;

use super::{Steps, screenshot::check_is_inside};
use crate::failure::{Failure, name_of};
use crate::files;

pub(super) struct Scenario {
    name: String,
    steps: std::vec::IntoIter<(usize, Step)>,
    line: usize,
}

impl Scenario {
    pub(super) fn is_named(path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        extension.eq_ignore_ascii_case("yaml") || extension.eq_ignore_ascii_case("yml")
    }

    /// Its pictures are found from its own folder. It has no `show`, so one is added at its end.
    pub(super) fn open(path: &Path, board: &Board) -> Result<Self, Failure> {
        let steps = scenario::decode(&files::read(path, SCENARIO_FILE.bytes)?);
        let mut steps = steps.map_err(|error| Failure::file(path, error))?;
        for (line, step) in &mut steps {
            prepare(step, path, board)
                .map_err(|cause| Failure::file(path, format_args!("line {line}: {cause}")))?;
        }
        let last_line = steps.last().map_or(1, |(line, _)| *line);
        steps.push((last_line, Step::Show));
        Ok(Self {
            name: name_of(path),
            steps: steps.into_iter(),
            line: 0,
        })
    }
}

fn prepare(step: &mut Step, scenario: &Path, board: &Board) -> Result<(), String> {
    if let Step::Screenshot {
        save_to,
        compare_with,
        ..
    } = step
    {
        for file in [&mut *save_to, compare_with].into_iter().flatten() {
            *file = files::beside(scenario, &file).to_string_lossy().into();
        }
        if let Some(file) = save_to {
            check_is_inside(scenario, Path::new(file)).map_err(|it| it.message().to_owned())?;
        }
    }
    match step {
        Step::Command(command) => board.check(command).map_err(|error| error.to_string()),
        _ => Ok(()),
    }
}

impl Steps for Scenario {
    fn next_step(&mut self) -> Result<Option<Step>, Failure> {
        Ok(self.steps.next().map(|(line, step)| {
            self.line = line;
            step
        }))
    }

    fn place(&self) -> String {
        format!("{}: line {}: ", self.name, self.line)
    }
}
