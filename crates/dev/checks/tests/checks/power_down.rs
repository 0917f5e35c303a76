//! Power-down and the fast I2C bus, below any console.

#[path = "../../../../../firmware/examples/probe/dozer.rs"]
mod dozer;

use dozer::Dozer;
use gridcade_circuit::{Bench, Board, Options, Picture, native_engine};
use gridcade_devices::chip::Board as _;

fn benches(bounce: bool) -> Vec<Bench> {
    let board = Board::of_table("dozer", Dozer::WIRING);
    let options = Options {
        bounce,
        ..Options::default()
    };
    vec![
        Bench::with_engine(board.clone(), options.clone(), native_engine::<Dozer>()),
        Bench::with_firmware(
            board,
            options,
            &gridcade_formats::firmware::decode(&firmware()).unwrap(),
        ),
    ]
}

fn firmware() -> Vec<u8> {
    std::fs::read("../../../target/avr/avr-none/release/examples/doze-probe.elf")
        .expect("run `cargo xtask firmware`")
}

/// The presses, the display's status and the console's time at the last press.
fn shown(bench: &mut Bench) -> (u8, u8, u16) {
    assert_eq!(bench.take_faults(), [""; 0]);
    let picture = bench.screen().unwrap().picture;
    let column = |x| {
        (0..8)
            .map(|y| u8::from(picture.get(x, y) == Some(Picture::INK)) << y)
            .sum()
    };
    (
        column(0),
        column(1),
        u16::from_le_bytes([column(2), column(3)]),
    )
}

#[test]
fn time_stands_still_until_a_press_which_then_counts() {
    let outcomes = benches(false).into_iter().map(|mut bench| {
        bench.wait(20_000);
        assert!(bench.is_powered_down() && bench.is_settled());
        bench.take_traffic();
        bench.hold("wake").unwrap();
        assert!(!bench.is_powered_down());
        bench.wait(100);
        assert!(bench.is_powered_down());
        let (presses, status, time) = shown(&mut bench);
        assert_eq!((presses, status), (1, 0x06));
        assert!(time < 150, "{time} ms passed for the console");
        bench.take_traffic().first_byte.unwrap() / 8000
    });
    // The oscillator's millisecond, and then the tick that confirms the edge.
    outcomes.for_each(|half_ms| assert_eq!(half_ms, 2 * 20_001));
}

#[test]
fn no_press_is_lost_however_close_to_power_down_it_comes() {
    for mut bench in [false, true].into_iter().flat_map(benches) {
        bench.wait(200);
        for step in 0..100 {
            bench.hold("wake").unwrap();
            bench.wait(60);
            bench.release("wake").unwrap();
            bench.wait_cycles(240_000 + step * 3331);
        }
        bench.wait(200);
        assert_eq!((shown(&mut bench).0, bench.is_powered_down()), (100, true));
    }
}

#[test]
fn a_frame_keeps_the_wire_busy_at_400_khz() {
    for mut bench in benches(false) {
        bench.wait(200);
        bench.take_traffic();
        bench.press("wake").unwrap();
        let traffic = bench.take_traffic();
        let taken = traffic.last_byte.unwrap() - traffic.first_byte.unwrap();
        let ratio = taken as f64 / (1024.0 * 9.0 * 40.0);
        println!("{ratio:.3} times the wire's time for the 1,024 bytes");
        assert!((1.0..1.1).contains(&ratio));
    }
}
