use super::FrameFormat;
use crate::{
    ATMEGA16,
    Instruction::*,
    MS,
    chip::{PD, atmega16, atmega328p::*},
    rig::Rig,
};

const RXD: u8 = PD;
const TXD: u8 = PD + 1;
const XCK: u8 = PD + 4;
/// The cycles of a bit, with UBRR at 1.
const BIT: u64 = 32;

/// Both halves are on, and with `loops_back` TXD is wired to RXD.
fn usart(ucsrb: u8, ucsrc: u8, loops_back: bool) -> Rig {
    let mut rig = Rig::new();
    rig.socket.wire = loops_back.then_some((TXD, RXD));
    rig.write_all(&[
        (PORTD, 1),
        (DDRD, 0x10),
        (UBRR0L, 1),
        (UCSR0C, ucsrc),
        (UCSR0B, 0x18 | ucsrb),
    ]);
    rig
}

/// Its levels in the middle of each bit, from its start until TXC.
fn frame(rig: &mut Rig, byte: u8) -> String {
    rig.write(UDR0, byte);
    rig.cycles_until(2 * BIT, |rig| !rig.level(TXD)).unwrap();
    rig.wait(BIT / 2);
    let mut levels = String::new();
    while rig.read(UCSR0A) & 0x40 == 0 {
        levels.push(if rig.level(TXD) { '1' } else { '0' });
        rig.wait(BIT);
    }
    levels
}

fn type_in(rig: &mut Rig, levels: &str) {
    for level in levels.bytes() {
        rig.hold(RXD, f64::from(level - b'0') * 5.0);
        rig.wait(BIT);
    }
}

#[test]
fn each_format_has_its_frame_and_comes_back_over_a_wire() {
    for (ucsrb, ucsrc, wanted, data) in [
        (0, 0x06, "0 10100011 1", 0xC5),
        (0, 0x00, "0 10100 1", 0x05),
        (0, 0x2C, "0 1010001 1 11", 0x45),
        (0, 0x36, "0 10100011 1 1", 0xC5),
        (5, 0x06, "0 101000111 1", 0x1C5),
    ] {
        let mut rig = usart(ucsrb, ucsrc, true);
        assert_eq!(frame(&mut rig, 0xC5), wanted.replace(' ', ""));
        assert_eq!(rig.read(UCSR0A), 0xE0);
        assert_eq!(
            u16::from_be_bytes([rig.read(UCSR0B) >> 1 & 1, rig.read(UDR0)]),
            data
        );
        assert_eq!(rig.read(UCSR0A), 0x60);
    }
}

#[test]
fn the_speed_follows_ubrr_and_u2x() {
    let mut rig = usart(0, 0x06, false);
    rig.write_all(&[(UBRR0H, 1), (UBRR0L, 3), (UCSR0A, 2)]);
    let setup = rig.socket.uart.unwrap();
    assert_eq!(
        (setup.bit_time, setup.format),
        (8.0 * 260.0, FrameFormat::USUAL)
    );
}

#[test]
fn two_bytes_are_taken_and_follow_each_other_with_no_gap_and_a_third_is_a_fault() {
    let mut rig = usart(0, 0x06, false);
    rig.write(UDR0, 0xFF);
    rig.cycles_until(BIT, |rig| rig.read(UCSR0A) & 0x20 != 0)
        .unwrap();
    rig.write_all(&[(UDR0, 0xFF), (UDR0, 0)]);
    rig.assert_objects("Fault: UART: a byte was written before there was room");
    rig.write(UCSR0B, 0);
    assert_eq!(
        rig.cycles_until(30 * BIT, |rig| rig.read(UCSR0A) & 0x40 != 0),
        Some(20 * BIT)
    );
    assert_eq!((rig.edges(TXD).len(), rig.driven(PD).0 & 2), (5, 0));
}

#[test]
fn errors_go_with_their_frames_and_a_fourth_frame_overruns() {
    let mut rig = usart(0, 0x26, false);
    type_in(
        &mut rig,
        "1 0 10000000 0 1  0 01000000 1 01  0 11000000 0 1"
            .replace(' ', "")
            .as_str(),
    );
    assert_eq!(rig.read(UCSR0A), 0xA4);
    type_in(&mut rig, "01111111101");
    let read = [(); 3].map(|()| (rig.read(UCSR0A), rig.read(UDR0)));
    assert_eq!(
        (read, rig.read(UCSR0A)),
        ([(0xAC, 1), (0xB0, 2), (0xA0, 3)], 0x20)
    );
}

#[test]
fn a_spike_is_no_start_bit() {
    let mut rig = usart(0, 0x06, false);
    rig.hold(RXD, 0.0);
    rig.wait(BIT / 4);
    type_in(&mut rig, "111111111111");
    assert_eq!(rig.read(UCSR0A), 0x20);
}

#[test]
fn a_byte_waits_for_the_sender_but_not_for_ever() {
    let mut rig = Rig::new();
    rig.write_all(&[(UDR0, 0), (UCSR0B, 0x08)]);
    rig.wait(20 * MS);
    assert_eq!((rig.edges(TXD).len(), rig.socket.objections.len()), (3, 0));
    rig.write_all(&[(UCSR0B, 0), (UDR0, 0)]);
    rig.wait(20 * MS);
    rig.assert_objects("Warning: UART: a byte is written while its sender is off");
}

#[test]
fn as_an_spi_master_it_clocks_eight_bits_in_each_mode() {
    for (ucsrc, samples_rising) in [
        (0xC0, true),
        (0xC2, false),
        (0xC1, false),
        (0xC3, true),
        (0xC4, true),
    ] {
        let mut rig = usart(0, ucsrc, true);
        rig.socket.history.clear();
        rig.write(UDR0, 0xC5);
        assert_eq!(
            rig.cycles_until(100, |rig| rig.read(UCSR0A) == 0xE0),
            Some(2 + 8 * 4)
        );
        let sampled = rig.sampled(XCK, samples_rising, TXD);
        assert_eq!(
            sampled,
            if ucsrc == 0xC4 {
                "10100011"
            } else {
                "11000101"
            }
        );
        assert_eq!((rig.read(UDR0), rig.socket.uart), (0xC5, None));
    }
}

#[test]
fn what_would_garble_the_line_or_has_no_model_is_named() {
    for (settings, words) in [
        (
            &[(UCSR0C, 0x46)][..],
            "Fault: UART: the bench has no model of its synchronous mode",
        ),
        (
            &[(UBRR0L, 103), (CLKPR, 0x80), (CLKPR, 4)],
            "at 600 baud and not at 9600",
        ),
        (
            &[(SMCR, 0x05)],
            "Warning: UART: its clock stops in the middle of a byte",
        ),
    ] {
        let mut rig = usart(0, 0x06, false);
        rig.write_all(settings);
        rig.write(UDR0, 0);
        rig.wait(2 * BIT);
        rig.load(&[Sleep]);
        rig.wait(2);
        rig.assert_objects(words);
    }
}

#[test]
fn the_atmega16_has_ucsrc_and_ubrrh_at_one_address() {
    let mut rig = Rig::of(&ATMEGA16);
    rig.write_all(&[
        (atmega16::UBRRH, 0x02),
        (atmega16::UBRRH, 0x8E),
        (atmega16::UCSRB, 0x08),
    ]);
    rig.wait(10);
    rig.load(&[In(28, atmega16::UBRRH), In(29, atmega16::UBRRH)]);
    rig.wait(2);
    assert_eq!((rig.register(28), rig.register(29)), (0x02, 0x8E));
    assert_eq!(rig.socket.uart.unwrap().format.stop_bits, 2);
}
