//! Our drivers beside Arduino libraries: the same work, on the same board file, by the same stopwatch.

mod work;

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use gridcade_circuit::Cycles;
use gridcade_formats::{firmware, text::escape};
use gridcade_toolchain::shell;

use crate::benchmarks::{rig::milliseconds, rows::Unit, table};
use work::{Done, Work};

const SKETCHES: &str = "crates/dev/checks/peers";
const PICTURES: &str = "target/peers";

/// Each piece of work, with the sketches that do it too.
const RACES: &[(Work, &[&str])] = &[
    (work::FILL, &["PDQ_ILI9341", "Adafruit_ILI9341"]),
    (work::TILE, &["PDQ_ILI9341", "Adafruit_ILI9341"]),
    (work::MOVE_2048, &["Adafruit_PCD8544"]),
    (work::LCD, &["hd44780", "LiquidCrystal_I2C"]),
    (work::OLED, &["Adafruit_SSD1306"]),
];

/// The table. A sketch's time is the best of the ELF files in `folder` whose names begin with its own.
pub fn compare(folder: &Path) -> Result<String> {
    let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let names = Vec::from_iter(
        entries
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok()),
    );
    let builds = |sketch: &'static str| {
        names
            .iter()
            .filter(move |name| name.starts_with(sketch) && name.ends_with(".elf"))
    };
    let mut sketches = RACES.iter().flat_map(|(_, sketches)| *sketches);
    ensure!(
        sketches.any(|sketch| builds(sketch).next().is_some()),
        "{} has no ELF file that is named for a sketch in {SKETCHES}; build those first, as with \
         `arduino-cli compile --output-dir`",
        folder.display()
    );
    let mut rows = Vec::new();
    for (work, sketches) in RACES {
        let ours = work.by_us().context(work.name)?;
        let each = |cycles| {
            table::amount(
                milliseconds(cycles) / f64::from(work.repeats),
                Unit::Milliseconds,
            )
        };
        for &sketch in *sketches {
            let timed = builds(sketch).map(|name| {
                let cycles = time(work, &ours, &folder.join(name));
                Ok((
                    cycles.with_context(|| format!("{}, by {}", work.name, escape(name)))?,
                    name,
                ))
            });
            let theirs = match timed.collect::<Result<Vec<_>>>()?.into_iter().min() {
                Some((cycles, name)) => [
                    escape(name),
                    each(cycles),
                    format!("{:.3}", cycles as f64 / ours.cycles as f64),
                ],
                None => [sketch.into(), "not built".into(), String::new()],
            };
            rows.push([&[work.name.into(), each(ours.cycles)][..], &theirs].concat());
        }
    }
    Ok(table::lay_out(
        &["Work", "Gridcade", "Peer", "Its time", "Times ours"],
        &rows,
    ))
}

fn time(work: &Work, ours: &Done, elf: &Path) -> Result<Cycles> {
    let theirs = work.by_peer(&firmware::decode(&shell::read(elf)?)?, ours)?;
    let picture = Path::new(PICTURES)
        .join(elf.file_name().unwrap_or_default())
        .with_extension("png");
    shell::write(&picture, theirs.photo.to_png())?;
    ensure!(
        work.has_same_result(ours, &theirs),
        "it drew another picture than ours; see {}",
        picture.display()
    );
    Ok(theirs.cycles)
}
