//! Every game on an Uno: a 128x64 OLED, a joystick, two buttons and a buzzer.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

gridcade_firmware::run!(gridcade_consoles::pocket::Console);
