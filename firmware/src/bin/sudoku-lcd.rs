//! Sudoku on an Uno: an I2C character display, seven buttons, an RGB LED and a buzzer.

#![no_std]
#![no_main]

gridcade_firmware::run!(gridcade_consoles::sudoku_lcd::Console);
