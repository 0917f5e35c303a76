//! One line of a function, and what it reads and writes.

use std::{fmt, rc::Rc};

/// A set of registers and flags: `r0` to `r31` from bit 0, and the status register above them.
pub type Registers = u64;

const CARRY: Registers = 1 << 32;
pub const ZERO: Registers = 1 << 33;
pub const NEGATIVE: Registers = 1 << 34;
/// V and S, which are always written together.
const SIGNED: Registers = 1 << 35;
const HALF_CARRY: Registers = 1 << 36;
const TRANSFER: Registers = 1 << 37;
const LOGIC: Registers = ZERO | NEGATIVE | SIGNED;
const ARITHMETIC: Registers = LOGIC | CARRY | HALF_CARRY;
pub const FLAGS: Registers = ARITHMETIC | TRANSFER;
pub const EVERYTHING: Registers = u32::MAX as Registers | FLAGS;

/// Compiled code keeps zero in it.
pub const ZERO_REGISTER: u8 = 1;
pub const Y: u8 = 28;
pub const STACK_LOW: i32 = 61;
pub const STACK_HIGH: i32 = 62;
const STATUS: i32 = 63;

pub const fn single(register: u8) -> Registers {
    1 << register
}

pub const fn pair(low: u8) -> Registers {
    3 << low
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Register(u8),
    Number(i32),
    /// A symbol, an expression or a pointer such as `Z+2`.
    Text(Rc<str>),
}

/// How an instruction uses one of its operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Update,
}

/// Where control goes after a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Next,
    Skip,
    Branch,
    Jump,
    Call,
    Return,
}

/// What is true of every instruction with one mnemonic.
pub struct Kind {
    pub flow: Flow,
    /// Of the first operand. The second is only ever read.
    pub first: Access,
    /// Its register operands are pairs.
    pub is_wide: bool,
    /// It does nothing but write registers and flags.
    pub is_pure: bool,
    /// The lowest register that it can name.
    pub lowest: u8,
    reads: Registers,
    writes: Registers,
}

/// A label's mnemonic. Its operand is its name.
pub const LABEL: &str = ":";

impl Kind {
    #[rustfmt::skip]
    pub fn of(mnemonic: &str) -> Option<Self> {
        use Access::*;
        let plain = Self { flow: Flow::Next, first: Read, is_wide: false, is_pure: false, lowest: 0, reads: 0, writes: 0 };
        let pure = |first, reads, writes| Self { first, reads, writes, is_pure: true, ..plain };
        let upper = |kind| Self { lowest: 16, ..kind };
        let going = |flow, reads| Self { flow, reads, ..plain };
        Some(match mnemonic {
            "mov" => pure(Write, 0, 0),
            "movw" => Self { is_wide: true, ..pure(Write, 0, 0) },
            "ldi" => upper(pure(Write, 0, 0)),
            "clr" => pure(Write, 0, LOGIC),
            "add" | "sub" | "neg" | "lsl" => pure(Update, 0, ARITHMETIC),
            "adc" | "rol" => pure(Update, CARRY, ARITHMETIC),
            "sbc" => pure(Update, CARRY | ZERO, ARITHMETIC),
            "subi" => upper(pure(Update, 0, ARITHMETIC)),
            "sbci" => upper(pure(Update, CARRY | ZERO, ARITHMETIC)),
            "adiw" | "sbiw" => Self { is_wide: true, lowest: 24, ..pure(Update, 0, LOGIC | CARRY) },
            "and" | "or" | "eor" | "inc" | "dec" => pure(Update, 0, LOGIC),
            "andi" | "ori" => upper(pure(Update, 0, LOGIC)),
            "com" | "lsr" | "asr" => pure(Update, 0, LOGIC | CARRY),
            "ror" => pure(Update, CARRY, LOGIC | CARRY),
            "swap" => pure(Update, 0, 0),
            "bld" => pure(Update, TRANSFER, 0),
            "bst" => pure(Read, 0, TRANSFER),
            "tst" => pure(Read, 0, LOGIC),
            "cp" => pure(Read, 0, ARITHMETIC),
            "cpc" => pure(Read, CARRY | ZERO, ARITHMETIC),
            "cpi" => upper(pure(Read, 0, ARITHMETIC)),
            "mul" => pure(Read, 0, pair(0) | ZERO | CARRY),
            "muls" => upper(pure(Read, 0, pair(0) | ZERO | CARRY)),
            "ld" | "ldd" | "lds" | "lpm" | "in" | "pop" => Self { first: Write, ..plain },
            "st" | "std" | "sts" | "out" | "push" | "sbi" | "cbi" | "cli" | "sei" | "sleep" | "wdr" | "nop" | LABEL => plain,
            "cpse" | "sbrc" | "sbrs" | "sbic" | "sbis" => going(Flow::Skip, 0),
            "breq" | "brne" => going(Flow::Branch, ZERO),
            "brlo" | "brsh" | "brcs" | "brcc" => going(Flow::Branch, CARRY),
            "brmi" | "brpl" => going(Flow::Branch, NEGATIVE),
            "brlt" | "brge" => going(Flow::Branch, SIGNED),
            "rjmp" | "jmp" => going(Flow::Jump, 0),
            "call" | "rcall" | "icall" => going(Flow::Call, 0),
            "ret" | "reti" => going(Flow::Return, 0),
            _ => return None,
        })
    }
}

/// An instruction or a label.
#[derive(Clone)]
pub struct Instruction {
    pub mnemonic: Rc<str>,
    pub operands: Vec<Operand>,
    pub kind: Rc<Kind>,
    /// It is inline assembly, whose cycles may be counted, or its place matters for another reason.
    pub is_fixed: bool,
    /// It reads the status register only for the bit that lets interrupts in.
    pub ignores_flags: bool,
}

impl Instruction {
    pub fn new(mnemonic: &str, operands: impl Into<Vec<Operand>>) -> Self {
        Self {
            mnemonic: mnemonic.into(),
            operands: operands.into(),
            kind: Kind::of(mnemonic).expect("it is in the table").into(),
            is_fixed: false,
            ignores_flags: false,
        }
    }

    /// A label, or a branch or a jump to one.
    pub fn naming(mnemonic: &str, label: &Rc<str>) -> Self {
        Self::new(mnemonic, [Operand::Text(label.clone())])
    }

    pub fn parts(&self) -> (&str, &[Operand]) {
        (&self.mnemonic, &self.operands)
    }

    pub fn is_label(&self) -> bool {
        &*self.mnemonic == LABEL
    }

    /// Whether the next line can only be reached from elsewhere.
    pub fn ends_flow(&self) -> bool {
        matches!(self.kind.flow, Flow::Jump | Flow::Return)
    }

    /// The name of a label, or of where a branch, a jump or a call goes.
    pub fn name(&self) -> Option<&Rc<str>> {
        match &self.operands[..] {
            [Operand::Text(name)] => Some(name),
            _ => None,
        }
    }

    /// The branch that is taken when this one is not.
    pub fn opposite(&self) -> &'static str {
        match &*self.mnemonic {
            "breq" => "brne",
            "brne" => "breq",
            "brlo" | "brcs" => "brsh",
            "brsh" | "brcc" => "brlo",
            "brmi" => "brpl",
            "brpl" => "brmi",
            "brlt" => "brge",
            "brge" => "brlt",
            other => unreachable!("{other} is no branch"),
        }
    }

    pub fn bytes(&self) -> usize {
        match &*self.mnemonic {
            LABEL => 0,
            "lds" | "sts" | "call" | "jmp" => 4,
            _ => 2,
        }
    }

    /// Each register operand: its place among the operands, its number and how it is used.
    pub fn registers(&self) -> impl Iterator<Item = (usize, u8, Access)> {
        let accesses = [self.kind.first, Access::Read];
        (self.operands.iter().enumerate()).filter_map(move |(place, operand)| match *operand {
            Operand::Register(register) => Some((place, register, accesses[place])),
            _ => None,
        })
    }

    /// What it reads and what it writes, leaving out any function that it calls.
    pub fn effects(&self) -> (Registers, Registers) {
        let (mut reads, mut writes) = self.hidden_effects();
        for (_, register, access) in self.registers() {
            let named = if self.kind.is_wide { pair } else { single }(register);
            reads |= if access == Access::Write { 0 } else { named };
            writes |= if access == Access::Read { 0 } else { named };
        }
        (reads, writes)
    }

    pub fn uses_y(&self) -> bool {
        let (reads, writes) = self.effects();
        (reads | writes) & pair(Y) != 0
    }

    /// The part of its effects that no register operand names.
    pub fn hidden_effects(&self) -> (Registers, Registers) {
        match self.parts() {
            ("in", [_, Operand::Number(STATUS)]) if !self.ignores_flags => (FLAGS, 0),
            ("out", [Operand::Number(STATUS), _]) => (0, FLAGS),
            ("lpm", []) => (pair(30), single(0)),
            ("ld" | "ldd" | "lpm", [_, Operand::Text(pointer)])
            | ("st" | "std", [Operand::Text(pointer), _]) => {
                let base = pair(match pointer.trim_start_matches('-').as_bytes()[0] {
                    b'X' => 26,
                    b'Y' => Y,
                    _ => 30,
                });
                let moves = pointer.starts_with('-') || pointer.ends_with('+');
                (base, if moves { base } else { 0 })
            }
            _ => (self.kind.reads, self.kind.writes),
        }
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let operands = self.operands.iter().map(|operand| match operand {
            Operand::Register(register) => format!("r{register}"),
            Operand::Number(number) => number.to_string(),
            Operand::Text(text) => text.to_string(),
        });
        let operands = Vec::from_iter(operands).join(", ");
        if self.is_label() {
            write!(formatter, "{operands}:")
        } else {
            write!(formatter, "\t{}\t{operands}", self.mnemonic)
        }
    }
}
