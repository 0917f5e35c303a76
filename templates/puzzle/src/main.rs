//! On the chip this is the firmware. On a computer it plays the handheld, and builds and uploads the HEX.

#![cfg_attr(target_arch = "avr", no_std, no_main)]

gridcade_kit::main!(game::MyHandheld);
