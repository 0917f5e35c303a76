//! A panic on the chip: it must fall silent and show its code, whatever it was doing.

use crate::routines::short_game;
use gridcade_circuit::{Bench, CYCLES_PER_MS, Console, Routines};
use gridcade_devices::wiring::Part;

use crate::{firmware, soak::Rig};

/// Panics `times` times, soon after a press. Every panic is compiled to a call of `abort`.
pub(crate) fn run(rig: &Rig, times: u64) -> String {
    let has_handler = |console| firmware(console).symbol("abort").is_some();
    let firmware = firmware(rig.console);
    let Some(abort) = firmware.symbol("abort") else {
        // All share one handler, and its calls are made too late in compiling to be inlined.
        let is_named_so = Console::all().into_iter().any(has_handler);
        assert!(is_named_so, "no firmware has an `abort`; was it renamed?");
        assert!(
            firmware.symbol("main").is_some(),
            "the firmware has lost its symbols"
        );
        return "it cannot panic: nothing calls the handler, so the linker dropped it".into();
    };
    let mut rng = rig.rng();
    for _ in 0..times {
        let mut bench = rig.booted();
        press_until_it_sounds(&mut bench);
        bench.wait_cycles(rng.u64(..3 * CYCLES_PER_MS));
        crate::emulator(&mut bench).unwrap().jump(abort.address);
        bench.wait(1);
        assert_eq!(bench.tone(), None);
        bench.take_notes();
        assert_code_shows(&mut bench);
        assert_eq!(bench.take_notes(), []);
        // A display may have been left in the middle of a byte, but the coil must be off.
        let faults = bench.take_faults();
        assert!(
            !faults.iter().any(|fault| fault.contains("in the coil")),
            "{faults:?}"
        );
    }
    format!("{times} panics")
}

/// Plays a short game as far as its first note, or its first press if there is no buzzer.
fn press_until_it_sounds(bench: &mut Bench) {
    let console = bench.console();
    for name in short_game(console).into_iter().flat_map(Routines::presses) {
        bench.hold(name).unwrap();
        bench.wait(2);
        for _ in 0..300 {
            if bench.tone().is_some() || console.wiring.buzzer().is_none() {
                return;
            }
            bench.wait(1);
        }
        bench.release(name).unwrap();
        bench.wait(60);
    }
    panic!("its game makes no sound to silence");
}

fn assert_code_shows(bench: &mut Bench) {
    if bench.leds().is_empty() {
        bench.wait(600);
        if bench.console().wiring.i2c().is_some() {
            let dots = bench.screen().unwrap().picture.pixels;
            return assert!(
                dots.iter()
                    .all(|&dot| dot == gridcade_circuit::Picture::INK)
            );
        }
        return assert!(bench.read().contains("PANIC"), "{}", bench.read());
    }
    let plain_led = bench
        .console()
        .wiring
        .parts
        .iter()
        .find_map(|part| match part {
            Part::Led { name, .. } => Some(*name),
            _ => None,
        });
    let name = plain_led.unwrap_or(bench.leds()[0].0);
    let mut seen = String::new();
    bench.wait(50);
    for _ in 0..22 {
        let (_, colour) = bench.leds().into_iter().find(|led| led.0 == name).unwrap();
        seen.push(match colour {
            [0, 0, 0] => '.',
            [255, 0, 0] => '*',
            _ => '?',
        });
        bench.wait(100);
    }
    assert_eq!(seen, "*.*.*.*.*...........*.", "a look every 100 ms");
}
