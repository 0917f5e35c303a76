//! What a player sees, hears and has stored changes only on purpose. `examples/record.rs` records.

use gridcade_checks::{on_both_engines, recorded};
use gridcade_formats::script::{Header, Line, Step, parse_line};

use crate::support::seeded;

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
            for (line, number) in script.lines().zip(1..) {
                if let Some(digest) = line.strip_prefix(recorded::MARK) {
                    assert_eq!(
                        recorded::digest(bench),
                        digest,
                        "{path}:{number}\n{}",
                        bench.read()
                    );
                } else if let Some(Line::Step(Step::Command(command))) = parse_line(line).unwrap() {
                    bench.run(&command).unwrap();
                }
            }
        });
    }
}
