//! What a player sees, hears and has stored changes only on purpose. `gridcade-checks record` records.

use gridcade_checks::{on_both_engines, recorded};
use gridcade_circuit::Bench;
use gridcade_formats::script::{Header, Line, Step, parse_line};

use crate::support::seeded;

/// The lines that differ, and where a picture of the display has been put.
fn explain(was: &[String], now: &[String], bench: &Bench) -> String {
    let only = |mark, these: &[String], those: &[String]| {
        String::from_iter(
            these
                .iter()
                .filter(|line| !those.contains(line))
                .map(|line| format!("{mark} {line}\n")),
        )
    };
    let picture = format!("{}/{}.png", env!("CARGO_TARGET_TMPDIR"), bench.board().name);
    std::fs::write(&picture, bench.photo().to_png()).unwrap();
    format!(
        "{}{}{}The display is in {picture}",
        only("was", was, now),
        only("now", now, was),
        bench.read()
    )
}

#[test]
fn every_recorded_game_plays_as_it_did() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/games"));
    for file in folder.unwrap().map(|entry| entry.unwrap().path()) {
        let (console, path) = (file.file_stem().unwrap().to_str().unwrap(), file.display());
        let script = std::fs::read_to_string(&file).unwrap();
        assert!(script.contains(recorded::MARK));
        let seed = script.lines().find_map(|line| match parse_line(line) {
            Ok(Some(Line::Header(Header::Seed(seed)))) => Some(seed),
            _ => None,
        });
        on_both_engines(console, seeded(seed.unwrap()), |bench| {
            let mut witness = recorded::Witness::default();
            for (line, number) in script.lines().zip(1..) {
                if line == "show" {
                    let noted = script
                        .lines()
                        .skip(number)
                        .map_while(|line| line.strip_prefix(recorded::MARK));
                    let (was, now) = (
                        Vec::from_iter(noted.map(String::from)),
                        witness.describe(bench),
                    );
                    assert!(
                        was == now,
                        "{path}:{number}\n{}",
                        explain(&was, &now, bench)
                    );
                } else if let Some(Line::Step(Step::Command(command))) = parse_line(line).unwrap() {
                    bench.run(&command).unwrap();
                }
            }
        });
    }
}
