//! On the chip this is the firmware. On a computer it plays the console, runs scripts, and builds and uploads the HEX.

#![cfg_attr(target_arch = "avr", no_std, no_main)]

gridcade_kit::main!(dodger::Dodger);
