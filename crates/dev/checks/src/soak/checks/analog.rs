//! A stick that rests off-centre, wanders or is held at power-on, and a knob on a zone's edge.

use fastrand::Rng;
use gridcade_circuit::{Bench, ControlKind};
use gridcade_devices::wiring::KnobRole;

use crate::soak::{
    Rig,
    calm::{assert_same_play, press_calmly, round},
    moves::{BOOT_MS, DIRECTIONS, assert_controls_work, assert_no_faults, look, pick, start_game},
};

/// Where the stick may rest, and how far its readings may wander, in counts of 1023.
const STICK_REST: std::ops::RangeInclusive<u16> = 300..=720;
const STICK_JITTER: u16 = 40;
const KNOB_JITTER: u16 = 12;

/// Tries `settings` resting places of the stick, and settings of the knob.
pub(crate) fn run(rig: &Rig, settings: u64) -> String {
    let wiring = rig.console.wiring;
    let sticks = wiring.joystick().map(|_| resting_places(rig, settings));
    let knobs = wiring.knob().map(|_| knob(rig, settings));
    Vec::from_iter(sticks.into_iter().chain(knobs)).join("; ")
}

fn resting_places(rig: &Rig, settings: u64) -> String {
    assert_controls_work(rig);
    let mut rng = rig.rng();
    for number in 0..settings {
        let rest = match number {
            0 => [605; 2],
            _ => [(); 2].map(|()| rng.u16(STICK_REST)),
        };
        stick(rig, rest, None, &mut rng);
        // A stick that is held tells nothing of its rest, so that has to be near the middle.
        let rest = [(); 2].map(|()| rng.u16(420..=605));
        let held = pick(&mut rng, &DIRECTIONS);
        stick(rig, rest, Some(held), &mut rng);
    }
    format!("{settings} resting places, and {settings} more held at power-on")
}

fn stick(rig: &Rig, [x, y]: [u16; 2], held: Option<&str>, rng: &mut Rng) {
    let (mut bench, mut calm) = (rig.bench(rig.options()), rig.booted());
    bench.set("x", x).unwrap();
    bench.set("y", y).unwrap();
    bench.set_conditions(|conditions| conditions.jitter = STICK_JITTER);
    held.inspect(|name| bench.hold(name).unwrap());
    bench.wait(BOOT_MS);
    // Any move would draw or sound.
    bench.settle();
    bench.take_notes();
    let revision = bench.screen_revision();
    bench.wait(1000);
    held.inspect(|name| bench.release(name).unwrap());
    bench.wait(1000);
    let is_still = bench.screen_revision() == revision && bench.take_notes().is_empty();
    assert!(is_still, "drift at rest on {x}, {y} with {held:?} held");

    let presses = round(rig.console.routines(), rng, &DIRECTIONS);
    for bench in [&mut bench, &mut calm] {
        start_game(bench);
        press_calmly(bench, &presses);
    }
    assert_same_play(&mut bench, &mut calm, &presses);
}

fn knob(rig: &Rig, settings: u64) -> String {
    let mut bench = rig.booted();
    start_game(&mut bench);
    let mut controls = bench.controls().iter();
    let knob = controls.find(|it| matches!(it.kind, ControlKind::Knob(KnobRole::Analog(_))));
    let name = knob.unwrap().name;
    let turn = |bench: &mut Bench, value| {
        bench.set(name, value).unwrap();
        bench.wait(50);
    };
    let ends = [0, 1023].map(|end| {
        turn(&mut bench, end);
        (end, look(&mut bench))
    });
    assert!(ends[0].1 != ends[1].1, "the knob does nothing");
    bench.set_conditions(|conditions| conditions.jitter = KNOB_JITTER);
    // The nearest to an edge go first.
    let from_edge = |value: &u16| (1..5).map(|edge| value.abs_diff(edge * 1024 / 5)).min();
    let mut values: Vec<u16> = (0..1024).collect();
    values.sort_by_key(from_edge);
    values.truncate(settings as usize);
    for &value in &values {
        for (from, reading) in &ends {
            turn(&mut bench, *from);
            assert_eq!(&look(&mut bench), reading);
            turn(&mut bench, value);
            // The noise may tip it over the edge once, but never back.
            let changes = changes_in_a_second(&mut bench);
            assert!(changes <= 1, "{changes} changes at {value}, from {from}");
        }
    }
    assert_no_faults(&mut bench);
    format!("{} settings, each from both sides", values.len())
}

fn changes_in_a_second(bench: &mut Bench) -> usize {
    let mut revisions = Vec::new();
    for _ in 0..100 {
        bench.settle();
        revisions.push(bench.screen_revision());
        bench.wait(10);
    }
    revisions.dedup();
    revisions.len() - 1
}
