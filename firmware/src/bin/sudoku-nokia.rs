//! Sudoku on an ATmega16: a Nokia display, six buttons, a knob and an LED.

#![no_std]
#![no_main]

gridcade_firmware::run!(gridcade_consoles::sudoku_nokia::Console);
