use crate::{
    ATMEGA16,
    Instruction::*,
    Wave,
    chip::{PB, PD, atmega16, atmega328p::*},
    rig::Rig,
};

const OC0A: u8 = PD + 6;
const OC1A: u8 = PB + 1;
const OC1B: u8 = PB + 2;

/// The period and the high time of a pin's last whole pulse, after so many cycles. They must be
/// what the timer has said of its wave.
#[track_caller]
fn pulse(rig: &mut Rig, pin: u8, cycles: u64) -> (u64, u64) {
    rig.wait(cycles);
    let edges = rig.edges(pin);
    let last_rise = edges.iter().rposition(|&(_, is_high)| is_high).unwrap();
    let [(rose, _), (fell, _), (rose_again, _)] = edges[last_rise - 2..=last_rise] else {
        unreachable!()
    };
    let (period, high) = (rose_again - rose, fell - rose);
    let Wave { period: told, duty } = rig.socket.waves[usize::from(pin)].unwrap();
    assert_eq!((told, (duty * told as f64).round() as u64), (period, high));
    (period, high)
}

#[test]
fn each_prescaler_divides_as_its_table_says() {
    for (tccr, tcnt, dividers) in [
        (TCCR0B, TCNT0, &[1, 8, 64, 256, 1024][..]),
        (TCCR1B, TCNT1L, &[1, 8, 64, 256, 1024]),
        (TCCR2B, TCNT2, &[1, 8, 32, 64, 128, 256, 1024]),
    ] {
        for (&divider, choice) in dividers.iter().zip(1..) {
            let mut rig = Rig::new();
            rig.write(tccr, choice);
            rig.wait(100 * divider - 1);
            assert_eq!(rig.read(tcnt), 99);
            rig.wait(1);
            assert_eq!(rig.read(tcnt), 100);
        }
    }
}

#[test]
fn a_count_is_read_as_on_a_real_chip() {
    let mut rig = Rig::new();
    rig.load(&[
        Ldi(16, 1),
        Sts(TCCR2B.into(), 16),
        Nop,
        Lds(30, TCNT2.into()),
    ]);
    rig.wait(6);
    assert_eq!(rig.register(30), 2);
}

#[test]
fn timer0s_modes_have_the_datasheets_periods_and_widths() {
    for (a, b, wanted) in [
        (0x42, 0x01, (2 * 100, 100)),
        (0x83, 0x01, (256, 100)),
        (0xC3, 0x02, (8 * 256, 8 * 156)),
        (0x81, 0x01, (510, 198)),
        (0x43, 0x09, (2 * 100, 100)),
        (0x41, 0x09, (4 * 99, 2 * 99)),
    ] {
        let mut rig = Rig::new();
        rig.write_all(&[(DDRD, 0xFF), (OCR0A, 99), (TCCR0A, a), (TCCR0B, b)]);
        assert_eq!(pulse(&mut rig, OC0A, 10_000), wanted, "{a:#X} {b:#X}");
    }
}

#[test]
fn timer1s_modes_have_the_datasheets_periods_and_widths() {
    for (wgm, wanted) in [
        (1, (510, 200)),
        (2, (1022, 200)),
        (3, (2046, 200)),
        (5, (256, 101)),
        (6, (512, 101)),
        (7, (1024, 101)),
        (8, (1400, 200)),
        (9, (400, 200)),
        (10, (1400, 200)),
        (11, (400, 200)),
        (14, (701, 101)),
        (15, (201, 101)),
    ] {
        let mut rig = Rig::new();
        rig.write_all(&[(DDRB, 0xFF), (TCCR1B, 0x18)]);
        for (register, value) in [(ICR1L, 700), (OCR1AL, 200), (OCR1BL, 100)] {
            rig.write_word(register, value);
        }
        rig.write_all(&[(TCCR1A, 0x20 | wgm & 3), (TCCR1B, wgm >> 2 << 3 | 1)]);
        assert_eq!(pulse(&mut rig, OC1B, 10_000), wanted, "mode {wgm}");
    }
}

#[test]
fn the_ends_of_phase_correct_pwm_are_steady() {
    for (compare, edges) in [(0, 0), (255, 1)] {
        let mut rig = Rig::new();
        rig.write_all(&[(DDRD, 0xFF), (OCR0A, compare), (TCCR0A, 0x81), (TCCR0B, 1)]);
        rig.wait(5000);
        assert_eq!(rig.edges(OC0A).len(), edges);
    }
}

#[test]
fn pwm_takes_a_new_compare_value_only_at_its_next_period() {
    let mut rig = Rig::new();
    rig.write_all(&[(DDRD, 0xFF), (OCR0A, 99), (TCCR0A, 0x83), (TCCR0B, 1)]);
    rig.wait(256 + 10);
    rig.write(OCR0A, 19);
    rig.wait(300);
    assert_eq!(
        rig.edges(OC0A),
        [(256, true), (356, false), (512, true), (532, false)]
    );
}

#[test]
fn flags_rise_as_the_counter_leaves_the_value_unless_it_was_just_written() {
    let mut rig = Rig::new();
    rig.write_all(&[(OCR0A, 10), (OCR0B, 20), (TCCR0B, 1)]);
    let times = [2, 4, 1].map(|flag| rig.cycles_until(300, |rig| rig.read(TIFR0) & flag != 0));
    assert_eq!(times, [11, 10, 235].map(Some));
    rig.write_all(&[(TIFR0, 7), (TCNT0, 10)]);
    rig.wait(5);
    assert_eq!(rig.read(TIFR0), 0);
}

#[test]
fn high_bytes_pass_through_one_latch() {
    let mut rig = Rig::new();
    rig.write_all(&[(OCR1AH, 0x12), (TCNT1L, 0xFF), (TCCR1B, 1)]);
    assert_eq!((rig.read(TCNT1L), rig.read(OCR1AH)), (0xFF, 0));
    rig.wait(1);
    assert_eq!(rig.read(TCNT1H), 0x12);
}

#[test]
fn bits_above_a_fixed_top_are_lost_and_icr1_is_written_only_as_top() {
    let mut rig = Rig::new();
    rig.write(TCCR1A, 1);
    rig.write_word(OCR1AL, 300);
    rig.assert_objects("Warning: Timer1: a compare value is above the mode's TOP");
    rig.write_word(ICR1L, 39_999);
    rig.assert_objects("Warning: Timer1: ICR1 is written in a mode");
    assert_eq!((rig.read_word(OCR1AL), rig.read_word(ICR1L)), (44, 0));
}

#[test]
fn gtccr_holds_a_prescaler_and_starts_it_from_zero() {
    let mut rig = Rig::new();
    rig.wait(50);
    rig.write_all(&[(GTCCR, 0x81), (TCCR0B, 1), (TCCR1B, 3), (TCCR2B, 2)]);
    rig.wait(200);
    assert_eq!([TCNT0, TCNT1L, TCNT2].map(|it| rig.read(it)), [200, 0, 25]);
    rig.write(GTCCR, 0);
    assert_eq!(rig.cycles_until(100, |rig| rig.read(TCNT1L) == 1), Some(64));
    rig.write(GTCCR, 2);
    assert_eq!(rig.read(GTCCR), 0);
}

#[test]
fn a_pin_is_counted_and_another_captures_the_count() {
    let mut rig = Rig::new();
    rig.write(TCCR1B, 0x46);
    for volts in [5.0, 0.0, 5.0, 0.0, 5.0] {
        rig.hold(PD + 5, volts);
    }
    rig.hold(PB, 5.0);
    rig.hold(PD + 5, 0.0);
    rig.hold(PB, 0.0);
    assert_eq!(
        (
            rig.read_word(TCNT1L),
            rig.read_word(ICR1L),
            rig.read(TIFR1) & 0x20
        ),
        (3, 2, 0x20)
    );
}

#[test]
fn forcing_a_match_moves_the_pin_and_sets_no_flag() {
    let mut rig = Rig::new();
    rig.write_all(&[(DDRB, 0xFF), (TCCR1A, 0x50), (TCCR1C, 0x80)]);
    assert_eq!((rig.edges(OC1A).len(), rig.edges(OC1B).len()), (1, 0));
    assert_eq!((rig.read(TCCR1C), rig.read(TIFR1)), (0, 0));
}

#[test]
fn the_atmega16s_one_register_holds_mode_output_and_clock() {
    let mut rig = Rig::of(&ATMEGA16);
    rig.write_all(&[
        (atmega16::DDRD, 0x80),
        (atmega16::OCR2, 63),
        (atmega16::TCCR2, 0x6A),
    ]);
    assert_eq!(pulse(&mut rig, PD + 7, 10_000), (8 * 256, 8 * 64));
}

#[test]
fn counting_in_a_reserved_mode_is_a_fault() {
    let mut rig = Rig::new();
    rig.write(TCCR0B, 0x09);
    rig.wait(1);
    rig.assert_objects("Fault: Timer0: the bench has no model of a reserved mode");
}
