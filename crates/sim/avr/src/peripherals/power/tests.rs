use crate::{
    ATMEGA16, ATMEGA328P,
    Instruction::*,
    MS, RESET, Setup,
    chip::{PB, PD, atmega16, atmega328p::*},
    rig::Rig,
};

const IDLE: u8 = 0x01;
const NOISE_REDUCTION: u8 = 0x03;
const POWER_DOWN: u8 = 0x05;
const POWER_SAVE: u8 = 0x07;
const STANDBY: u8 = 0x0D;

/// It sleeps in this mode, and then counts once in r30.
fn sleeping(smcr: u8, settings: &[(u8, u8)]) -> Rig {
    let mut rig = Rig::new();
    rig.hold(PD + 2, 5.0);
    rig.write_all(settings);
    rig.write(SMCR, smcr);
    rig.load(&[Sei, Sleep, Inc(30)]);
    rig.wait(2);
    rig
}

fn cycles_to_wake(rig: &mut Rig, most: u64) -> Option<u64> {
    rig.cycles_until(most, |rig| rig.register(30) == 1)
}

#[test]
fn each_mode_keeps_the_timers_that_the_datasheet_lists() {
    let timer0 = [(TCCR0B, 1), (TIMSK0, 1)];
    let timer2 = [(TCCR2B, 1), (TIMSK2, 1)];
    for (mode, wanted) in [
        (IDLE, [true, true]),
        (NOISE_REDUCTION, [false, false]),
        (POWER_DOWN, [false, false]),
        (POWER_SAVE, [false, true]),
        (STANDBY, [false, false]),
    ] {
        let wakes =
            [timer0, timer2].map(|it| cycles_to_wake(&mut sleeping(mode, &it), 1000).is_some());
        assert_eq!(wakes, wanted, "SMCR = {mode}");
    }
}

#[test]
fn waking_takes_the_oscillators_start_up_time_and_the_timers_lose_all_of_the_sleep() {
    for (mode, start_up) in [(IDLE, 0), (STANDBY, 6), (POWER_DOWN, 16_384)] {
        let mut rig = sleeping(mode, &[(PCMSK0, 1), (PCICR, 1), (TCCR1B, 1)]);
        rig.wait(1000);
        rig.hold(PB, 5.0);
        // Four halted, four to enter, the handler's five, and the first cycle of what follows.
        assert_eq!(cycles_to_wake(&mut rig, 20_000), Some(start_up + 14));
        assert_eq!(rig.read_word(TCNT1L), if mode == IDLE { 1016 } else { 16 });
    }
}

#[test]
fn a_low_level_ends_power_down_and_an_edge_does_with_a_warning() {
    for (sense, warnings) in [(0, 0), (2, 1)] {
        let mut rig = sleeping(POWER_DOWN, &[(EICRA, sense), (EIMSK, 1)]);
        rig.hold(PD + 2, 0.0);
        rig.wait(2 * MS);
        assert!(rig.register(1) > 0);
        assert_eq!(rig.socket.objections.len(), warnings);
    }
}

#[test]
fn no_edge_on_int0_ends_an_atmega16s_power_down() {
    let mut rig = Rig::of(&ATMEGA16);
    rig.write_all(&[(atmega16::MCUCR, 0x63), (atmega16::GICR, 0x40)]);
    rig.load(&[Sei, Sleep, Inc(30)]);
    rig.wait(10);
    rig.hold(PD + 2, 5.0);
    assert_eq!(cycles_to_wake(&mut rig, 2 * MS), None);
}

#[test]
fn noise_reduction_converts_and_wakes_with_the_result() {
    let mut rig = sleeping(NOISE_REDUCTION, &[(ADMUX, 0x4E), (ADCSRA, 0x8F)]);
    assert!(cycles_to_wake(&mut rig, 4000).is_some_and(|cycles| cycles > 25 * 128));
    assert_eq!(rig.read_word(ADCL), 225);
}

#[test]
fn sleep_without_se_does_nothing_and_a_reserved_mode_is_a_fault() {
    assert_eq!(cycles_to_wake(&mut sleeping(0, &[]), 5), Some(1));
    sleeping(0x09, &[]).assert_objects("Fault: sleep: the bench has no model of a reserved");
}

#[test]
fn clkpr_slows_the_timers_but_not_the_watchdog_and_needs_its_sequence() {
    let mut rig = Rig::new();
    rig.write_all(&[(WDTCSR, 0x40), (TCCR1B, 1), (CLKPR, 2)]);
    rig.assert_objects("Warning: CLKPR: it is written without CLKPCE");
    rig.write_all(&[(CLKPR, 0x80), (CLKPR, 2)]);
    rig.wait(16 * MS - 4);
    assert_eq!((rig.read_word(TCNT1L), rig.read(WDTCSR)), (63_999, 0x40));
    rig.wait(4);
    assert_eq!((rig.read(WDTCSR), rig.read(CLKPR)), (0xC0, 2));
}

#[test]
fn another_crystal_gives_another_speed() {
    let mut rig = Rig::with(
        &ATMEGA328P,
        Setup {
            hertz: 20_000_000,
            ..Rig::SETUP
        },
    );
    rig.write(TCCR1B, 1);
    rig.wait(MS);
    assert!(rig.read_word(TCNT1L).abs_diff(20_000) <= 1);
}

#[test]
fn prr_freezes_a_peripheral_and_its_registers() {
    let mut rig = Rig::new();
    rig.write(TCCR1B, 1);
    rig.wait(100);
    rig.write_all(&[(PRR, 0x08), (TCCR1B, 1)]);
    rig.wait(1000);
    assert!(rig.socket.objections.is_empty());
    rig.write(TCCR1B, 0);
    rig.assert_objects("Warning: TCCR1B: it is used while PRR");
    rig.write(PRR, 0);
    rig.wait(10);
    assert_eq!(rig.read_word(TCNT1L), 110);
}

#[test]
fn the_reset_pin_holds_the_chip_with_its_pins_let_go_and_flags_add_up() {
    let mut rig = Rig::new();
    rig.write(DDRB, 0xFF);
    rig.load(&[Inc(30)]);
    rig.hold(RESET, 0.0);
    rig.wait(100);
    assert_eq!((rig.driven(PB), rig.register(30)), ((0, 0), 0));
    rig.hold(RESET, 5.0);
    rig.wait(100);
    assert_eq!((rig.read(MCUSR), rig.register(30)), (0x03, 1));
    rig.write(MCUSR, 0x0E);
    assert_eq!(rig.read(MCUSR), 0x02);
}

#[test]
fn a_crystal_for_timer2_is_a_fault_that_names_it() {
    let mut rig = Rig::new();
    rig.write(ASSR, 0x20);
    rig.assert_objects("Fault: ASSR: the bench has no model of a clock of its own for Timer2");
}
