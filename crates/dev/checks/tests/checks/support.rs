//! What the behaviour tests share: set-ups, colours, and an ear for notes.

use gridcade_checks::on_both_engines;
use gridcade_circuit::{Bench, Console, Options};

pub const OFF: [u8; 3] = [0, 0, 0];
pub const RED: [u8; 3] = [255, 0, 0];
pub const GREEN: [u8; 3] = [0, 255, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const YELLOW: [u8; 3] = [255, 255, 0];
pub const MAGENTA: [u8; 3] = [255, 0, 255];
pub const TURQUOISE: [u8; 3] = [0, 255, 255];
pub const WHITE: [u8; 3] = [255, 255, 255];

/// The longest save of any console is over by then.
pub const SAVE_MS: u64 = 200;

pub fn seeded(seed: u64) -> Options {
    Options {
        seed,
        ..Options::default()
    }
}

pub fn stored(eeprom: Vec<u8>) -> Options {
    Options {
        eeprom: Some(eeprom),
        ..Options::default()
    }
}

/// The names of the consoles that, at their first screen, pass `is_wanted`. Some must.
#[track_caller]
pub fn consoles_where(is_wanted: impl Fn(&mut Bench) -> bool) -> Vec<&'static str> {
    let mut consoles = Console::all();
    consoles.retain(|&console| {
        let mut bench = Bench::new(console, seeded(1));
        bench.boot();
        is_wanted(&mut bench)
    });
    assert!(!consoles.is_empty(), "the test applies to no console");
    consoles.iter().map(|console| console.name).collect()
}

/// Goes from the first screen into a game.
pub fn start_game(bench: &mut Bench) {
    bench.tap(bench.console().routines().start);
}

/// Runs a test on both engines, from the console's first screen.
pub fn booted(console: &str, options: Options, test: impl Fn(&mut Bench)) {
    on_both_engines(console, options, |bench| {
        bench.boot();
        test(bench);
    });
}

/// Lets any save finish, switches off and on, and waits for the first screen.
pub fn restart(bench: &mut Bench) {
    bench.wait(SAVE_MS);
    bench.power_cycle();
    bench.boot();
}

/// Switches off and on with a control held, and lets go at the first screen.
pub fn restart_holding(bench: &mut Bench, control: &str) {
    bench.wait(SAVE_MS);
    bench.power_cycle();
    bench.hold(control).unwrap();
    bench.boot();
    bench.release(control).unwrap();
    bench.wait(150);
}

pub fn hold_for(bench: &mut Bench, control: &str, ms: u64) {
    bench.hold(control).unwrap();
    bench.wait(ms);
    bench.release(control).unwrap();
    bench.wait(60);
    bench.settle();
}

pub fn wait_until(bench: &mut Bench, time_ms: u64) {
    assert!(bench.time_ms() <= time_ms, "{time_ms} ms has passed");
    bench.wait(time_ms - bench.time_ms());
}

/// The notes that began since the last call, like `C5 F#5`. Each must be in tune.
#[track_caller]
pub fn notes(bench: &mut Bench) -> String {
    let names: Vec<_> = bench.tones().into_iter().map(note_name).collect();
    names.join(" ")
}

/// The notes that begin during some presses.
#[track_caller]
pub fn notes_of(bench: &mut Bench, presses: &str) -> String {
    bench.tones();
    bench.tap(presses);
    notes(bench)
}

/// Waits for the end of any tune, and checks that it was the last thing heard.
#[track_caller]
pub fn assert_ends_with_tune(bench: &mut Bench, tune: &str) {
    bench.wait(2000);
    assert_eq!(bench.tone(), None, "the buzzer goes on sounding");
    let heard = notes(bench);
    assert!(heard.ends_with(tune), "heard {heard}, and not {tune}");
}

fn note_name(hertz: u32) -> String {
    let names: Vec<_> = "C C# D D# E F F# G G# A A# B".split(' ').collect();
    let above_c0 = 57.0 + 12.0 * (f64::from(hertz) / 440.0).log2();
    let nearest = above_c0.round();
    assert!((above_c0 - nearest).abs() < 0.2, "{hertz} Hz is sour");
    format!("{}{}", names[nearest as usize % 12], nearest as usize / 12)
}
