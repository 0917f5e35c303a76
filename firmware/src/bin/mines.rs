//! Minesweeper on an Uno: an ILI9341 display, a joystick, two buttons and a buzzer.

#![no_std]
#![no_main]

gridcade_firmware::run!(gridcade_consoles::mines::Console);
