//! Every game on an Uno: an ILI9341 display, a joystick, two buttons and a buzzer.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

gridcade_firmware::run!(gridcade_consoles::arcade::Console);
