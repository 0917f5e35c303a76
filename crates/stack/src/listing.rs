//! What `avr-objdump --disassemble --no-show-raw-insn` prints.

use std::collections::BTreeMap;

pub(crate) struct Instruction<'a> {
    pub name: &'a str,
    /// Empty where it has fewer than two.
    pub operands: [&'a str; 2],
    /// Where it jumps, branches or calls to.
    pub target: Option<u32>,
}

pub(crate) struct Listing<'a> {
    instructions: BTreeMap<u32, Instruction<'a>>,
    labels: BTreeMap<u32, &'a str>,
}

/// An operand such as `0x3f`.
pub(crate) fn number(operand: &str) -> Option<u32> {
    u32::from_str_radix(operand.strip_prefix("0x").unwrap_or(operand), 16).ok()
}

impl<'a> Listing<'a> {
    pub fn parse(text: &'a str) -> Self {
        let label = |line: &'a str| {
            let (address, name) = line.strip_suffix(">:")?.split_once(" <")?;
            Some((number(address)?, name))
        };
        let instruction = |line: &'a str| {
            let (address, rest) = line.trim_start().split_once(":\t")?;
            let (address, code) = (number(address)?, rest.split(';').next()?);
            let mut words = code.split([' ', '\t', ',']).filter(|word| !word.is_empty());
            let (name, operands) = (words.next()?, [(); 2].map(|()| words.next().unwrap_or("")));
            let target = match operands[0].strip_prefix('.') {
                Some(offset) => (address + 2).checked_add_signed(offset.parse().ok()?),
                None => number(operands[0]).filter(|_| matches!(name, "jmp" | "call")),
            };
            Some((
                address,
                Instruction {
                    name,
                    operands,
                    target,
                },
            ))
        };
        Self {
            instructions: text.lines().filter_map(instruction).collect(),
            labels: text.lines().filter_map(label).collect(),
        }
    }

    /// The instruction at `address`, and the address after it.
    pub fn get(&self, address: u32) -> Option<(&Instruction<'a>, u32)> {
        let instruction = self.instructions.get(&address)?;
        let is_long = matches!(instruction.name, "jmp" | "call" | "lds" | "sts");
        Some((instruction, address + if is_long { 4 } else { 2 }))
    }

    pub fn jump_target(&self, address: u32) -> Option<u32> {
        let (instruction, _) = self.get(address)?;
        instruction
            .target
            .filter(|_| matches!(instruction.name, "jmp" | "rjmp"))
    }

    /// An address, with the symbol that it comes after.
    pub fn describe(&self, address: u32) -> String {
        let label = self.labels.range(..=address).next_back();
        format!("{address:#06x} in {}", label.map_or("?", |(_, name)| name))
    }
}
