//! For benchmarks: the HD44780 driver on the Sudoku board. Each press changes all 80 characters.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

mod probe;

use gridcade_devices::{
    display::hd44780::{COLUMNS, Hd44780, ROWS, row_in_memory},
    line::Line,
    table,
};
use gridcade_firmware::Avr;

type Board = gridcade_consoles::boards::uno_lcd::UnoLcd;

#[avr_device::entry]
fn main() -> ! {
    let chip = Avr::<Board>::start();
    let mut display = Hd44780::NEW;
    display.connect(chip, table!([0u8; 40]));
    let mut letter = b'A';
    loop {
        let mut line = Line::NEW;
        (0..COLUMNS).for_each(|_| line.push(letter));
        probe::wait_for_press(chip);
        (0..ROWS).for_each(|index| display.show(chip, row_in_memory(index), &line));
        display.finish(chip);
        letter ^= b'A' ^ b'B';
    }
}
