//! Tic-tac-toe on an ATmega16: eleven LEDs and five buttons.

#![no_std]
#![no_main]

gridcade_firmware::run!(gridcade_consoles::tictactoe::Console);
