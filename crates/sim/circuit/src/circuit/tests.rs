//! Wrong drivers, caught at the pins.

use gridcade_consoles::boards::{
    mega16_leds::Mega16Leds, uno_lcd::UnoLcd, uno_nokia::UnoNokia, uno_tft::UnoTft,
};
use gridcade_devices::{chip::Board, wiring::Port};

use super::*;
use crate::{CYCLES_PER_MS as MS, parts::assert_objects};

/// A board whose pins are set up as its table says, with any display selected and out of reset.
fn board<B: Board>() -> Circuit {
    let mut circuit = Circuit::new(B::WIRING, 0, vec![0xFF; B::WIRING.mcu.eeprom_bytes()]);
    circuit.reset_chip(0);
    for port in Port::ALL {
        let mut setup = B::WIRING.port_setup(port);
        if let Some(lines) = B::WIRING
            .spi_display()
            .filter(|lines| lines.reset.port == port)
        {
            setup.high = setup.high & !lines.select.mask() | lines.reset.mask();
        }
        circuit.set_port(MS, port, setup.outputs, setup.high);
    }
    assert!(!circuit.faults.has_any);
    circuit
}

#[test]
fn spi_bytes_closer_than_18_cycles_are_caught() {
    let mut circuit = board::<UnoTft>();
    circuit.spi_send(10 * MS, 0, 2);
    circuit.spi_send(10 * MS + 18, 0, 2);
    assert!(!circuit.faults.has_any);
    circuit.spi_send(10 * MS + 35, 0, 2);
    assert_objects(&mut circuit.faults, "before the last one had left");
}

#[test]
fn a_clock_over_a_parts_limit_is_caught() {
    let mut circuit = board::<UnoNokia>();
    circuit.spi_send(10 * MS, 0, 2);
    assert_objects(&mut circuit.faults, "PCD8544: the clock is over");

    let mut circuit = board::<UnoLcd>();
    circuit.i2c_address(10 * MS, 0x27, 40);
    assert_objects(&mut circuit.faults, "100 kHz");
}

#[test]
fn deselecting_in_the_middle_of_a_byte_and_sending_unselected_are_caught() {
    let mut circuit = board::<UnoTft>();
    circuit.spi_send(10 * MS, 0, 2);
    circuit.set_port(10 * MS + 8, Port::B, 0x2F, 0x05);
    assert_objects(&mut circuit.faults, "middle of a byte");
    circuit.spi_send(11 * MS, 0, 2);
    assert_objects(&mut circuit.faults, "not selected");
}

#[test]
fn slave_select_left_as_an_input_is_caught() {
    let mut circuit = board::<UnoTft>();
    circuit.set_port(10 * MS, Port::B, 0x2B, 0x01);
    circuit.spi_send(11 * MS, 0, 2);
    assert_objects(&mut circuit.faults, "SS is not an output");
}

#[test]
fn driving_a_pin_that_the_table_does_not_give_is_caught() {
    let mut circuit = board::<UnoTft>();
    circuit.set_port(10 * MS, Port::D, 0xC0, 0x08);
    assert_objects(&mut circuit.faults, "PD7 is driven");
}

#[test]
fn a_missing_or_unwanted_pull_up_is_caught() {
    let mut circuit = board::<UnoTft>();
    circuit.set_port(10 * MS, Port::D, 0x40, 0x00);
    circuit.read_port(Port::D);
    assert_objects(&mut circuit.faults, "no pull-up");
    circuit.set_port(11 * MS, Port::D, 0x40, 0x18);
    assert_objects(&mut circuit.faults, "against a pull-down");
}

#[test]
fn two_cells_stay_dark_until_jtag_is_turned_off() {
    let mut circuit = board::<Mega16Leds>();
    let symbols = |circuit: &Circuit, ms| {
        circuit
            .matrix
            .iter()
            .map(|lamp| lamp.symbol(ms * MS))
            .collect::<String>()
    };
    circuit.set_port(MS, Port::C, 0xFF, 0x55);
    assert_eq!(symbols(&circuit, 1000), "....R..R.");
    circuit.disable_jtag(1000 * MS);
    assert_eq!(symbols(&circuit, 2000), "....RRRR.");
}

#[test]
fn a_reset_in_the_middle_of_a_transfer_jams_the_bus_until_it_is_clocked_free() {
    let mut circuit = board::<UnoLcd>();
    circuit.i2c_address(10 * MS, 0x27, I2C_BIT_CYCLES);
    circuit.reset_chip(10 * MS);
    for _ in 0..9 {
        assert!(circuit.i2c_is_stuck());
        circuit.set_port(11 * MS, Port::C, 0x20, 0);
        circuit.set_port(11 * MS, Port::C, 0, 0);
    }
    assert!(!circuit.i2c_is_stuck());
}
