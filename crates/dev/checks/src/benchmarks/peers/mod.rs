//! Our drivers beside Arduino libraries: the same work, on the same board file, by the same stopwatch.

mod work;

use std::path::Path;

use anyhow::{Context, Result, bail};
use gridcade_circuit::Cycles;
use gridcade_formats::firmware;
use gridcade_toolchain::{
    setup::{self, Need},
    shell,
    sketch::{Core, Library},
};

use crate::benchmarks::{rig::milliseconds, rows::Unit, table};
use work::{Done, Work};

const SKETCHES: &str = "crates/dev/checks/peers";
const BUILT: &str = "target/peers";
/// The IDE's own, and two that trade size for speed. A peer's time is its best of them.
const OPTIMISATIONS: [&[&str]; 3] = [&["-Os", "-flto"], &["-O2", "-flto"], &["-O3", "-flto"]];

/// The libraries of a sketch, which is named for the first.
type Peer = &'static [&'static str];

const ADAFRUIT_TFT: Peer = &[
    "Adafruit_ILI9341",
    "Adafruit_GFX",
    "Adafruit_BusIO_Register",
];
const PDQ: Peer = &["PDQ_ILI9341", "PDQ_GFX"];
const ADAFRUIT_NOKIA: Peer = &[
    "Adafruit_PCD8544",
    "Adafruit_GFX",
    "Adafruit_BusIO_Register",
];
const ADAFRUIT_OLED: Peer = &[
    "Adafruit_SSD1306",
    "Adafruit_GFX",
    "Adafruit_BusIO_Register",
];

const RACES: &[(Work, &[Peer])] = &[
    (work::FILL, &[PDQ, ADAFRUIT_TFT]),
    (work::TILE, &[PDQ, ADAFRUIT_TFT]),
    (work::MOVE_2048, &[ADAFRUIT_NOKIA]),
    (work::LCD, &[&["hd44780"], &["LiquidCrystal_I2C"]]),
    (work::OLED, &[ADAFRUIT_OLED]),
];

/// The table, with the libraries in `folder`.
pub fn compare(folder: &Path) -> Result<String> {
    let find = |peer: Peer| -> Result<Vec<_>> {
        peer.iter()
            .map(|name| Library::find(folder, name))
            .collect()
    };
    // A missing library is named before anything is built.
    for &peer in RACES.iter().flat_map(|(_, peers)| *peers) {
        find(peer)?;
    }
    setup::require(&[Need::AvrGcc, Need::ArduinoCore])?;
    let mut rows = Vec::new();
    for (work, peers) in RACES {
        let ours = work.by_us().context(work.name)?;
        for &peer in *peers {
            let libraries = find(peer)?;
            let title = &libraries[0].title;
            let (cycles, flag) = fastest(work, &ours, peer[0], &libraries)
                .with_context(|| format!("{}, by {title}", work.name))?;
            let each = |cycles| milliseconds(cycles) / f64::from(work.repeats);
            rows.push(vec![
                work.name.into(),
                table::amount(each(ours.cycles), Unit::Milliseconds),
                title.clone(),
                table::amount(each(cycles), Unit::Milliseconds),
                format!("{:.3}", cycles as f64 / ours.cycles as f64),
                flag.into(),
            ]);
        }
    }
    let heading = [
        "Work",
        "Gridcade",
        "Peer",
        "Its time",
        "Times ours",
        "Built with",
    ];
    Ok(table::lay_out(&heading, &rows))
}

fn fastest(
    work: &Work,
    ours: &Done,
    name: &str,
    libraries: &[Library],
) -> Result<(Cycles, &'static str)> {
    let sketch = Path::new(SKETCHES).join(name).with_extension("ino");
    let elf = Path::new(BUILT).join(name).with_extension("elf");
    let mut best = (Cycles::MAX, "");
    for flags in OPTIMISATIONS {
        Core::build_with(Path::new(BUILT), flags)?.build_sketch(&sketch, libraries, &elf)?;
        let theirs = work.by_peer(&firmware::decode(&shell::read(&elf)?)?, ours)?;
        let picture = elf.with_extension("png");
        shell::write(&picture, theirs.photo.to_png())?;
        if !work.has_same_result(ours, &theirs) {
            bail!(
                "it drew another picture than ours; see {}",
                picture.display()
            );
        }
        best = best.min((theirs.cycles, flags[0]));
    }
    Ok(best)
}
