//! An emulator of 8-bit AVR chips. It knows no board.

#![forbid(unsafe_code)]

pub mod cpu;
pub mod instruction;

pub use instruction::Instruction;
