//! Checking the engines against each other.

use gridcade_circuit::Bench;

/// Longer than an LED's colour is averaged over.
const QUIET_MS: u64 = 32;
const PATIENCE_MS: u64 = 5000;

/// Lets the same time pass on every bench, until all have been done drawing and saving for a while.
pub fn settle(benches: &mut [Bench]) {
    let mut quiet_for = 0;
    for _ in 0..PATIENCE_MS {
        let mut is_quiet = true;
        for bench in benches.iter_mut() {
            let before = (bench.screen_revision(), bench.matrix(), bench.tone());
            bench.wait(1);
            let after = (bench.screen_revision(), bench.matrix(), bench.tone());
            is_quiet &= before == after && bench.is_settled();
        }
        quiet_for = if is_quiet { quiet_for + 1 } else { 0 };
        if quiet_for == QUIET_MS {
            return;
        }
    }
    panic!(
        "{:?} did not settle in {PATIENCE_MS} ms",
        benches[0].console()
    );
}

/// Settles the benches, and asserts that they show the same pixels and LEDs, have played the same
/// tones, hold the same EEPROM, and that no part has objected.
pub fn assert_agree(benches: &mut [Bench], context: &str) {
    settle(benches);
    let views: Vec<_> = benches.iter_mut().map(Bench::show).collect();
    for (bench, view) in benches.iter().zip(&views) {
        assert!(view.faults.is_empty(), "{context}:\n{view}");
        assert!(
            *view == views[0],
            "{context}: the engines differ:\n{}\n{view}",
            views[0]
        );
        assert!(
            bench.screen() == benches[0].screen(),
            "{context}: the pixels differ:\n{view}"
        );
        assert_eq!(
            bench.eeprom(),
            benches[0].eeprom(),
            "{context}: the EEPROMs differ"
        );
    }
}
