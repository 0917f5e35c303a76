//! 2048 on an Uno: a Nokia display, a joystick, three buttons, an RGB LED and a buzzer.

#![no_std]
#![no_main]

gridcade_firmware::run!(gridcade_consoles::twenty48::Console);
