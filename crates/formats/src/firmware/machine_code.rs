//! The little that has to be read of a program's instructions: its vectors and its start-up code.

use super::FirmwareError;

const NOP: u16 = 0;
const ERASED: u16 = 0xFFFF;
const JMP: u16 = 0x940C;
const CALL: u16 = 0x940E;
const STACK_POINTER_LOW: u16 = 0x3D;
const STACK_POINTER_HIGH: u16 = 0x3E;

/// How many words after reset the stack pointer is set within, and `main` is called within.
const STACK_SET_WITHIN: usize = 16;
const MAIN_CALLED_WITHIN: usize = 48;

/// A program may jump to a bootloader that is not in its file. The Uno's starts at this word or later.
const BOOTLOADER: usize = 0x3C00;

pub(super) struct Program {
    words: Vec<u16>,
    /// Where the start-up code is: 0 if there are no vectors.
    reset: usize,
}

fn is_rjmp(word: u16) -> bool {
    word & 0xF000 == 0xC000
}

impl Program {
    /// Refuses what is no program, or not the whole of one.
    pub(super) fn new(flash: &[u8]) -> Result<Self, FirmwareError> {
        let words = flash.as_chunks().0.iter().copied().map(u16::from_le_bytes);
        let mut program = Self {
            words: words.collect(),
            reset: 0,
        };
        let end = program.words.len();
        // Every program loops, so it has a jump somewhere.
        if !(0..end).any(|at| program.jump_target(at).is_some()) || program.words[0] == ERASED {
            return Err(FirmwareError::NoVectors);
        }
        program.reset = program.jump_target(0).unwrap_or(0);
        let mut targets = program
            .vectors()
            .into_iter()
            .chain([program.reset])
            .chain(program.exit());
        match targets.find(|target| (end..BOOTLOADER).contains(target)) {
            Some(target) => Err(FirmwareError::CutShort {
                end: flash.len(),
                target: 2 * target,
            }),
            None => Ok(program),
        }
    }

    /// The word that the instruction at `at` jumps to, if it is a jump.
    fn jump_target(&self, at: usize) -> Option<usize> {
        match *self.words.get(at..)? {
            [JMP, target, ..] => Some(target.into()),
            [word, ..] if is_rjmp(word) => {
                (at + 1).checked_add_signed(((word << 4).cast_signed() >> 4).into())
            }
            _ => None,
        }
    }

    /// Where the two-word slots before the start-up code jump to. Each is a `jmp`, or an `rjmp`
    /// and a `nop`.
    pub(super) fn vectors(&self) -> Vec<usize> {
        let slots = self.words.chunks_exact(2).take(self.reset / 2).enumerate();
        slots
            .take_while(|(_, slot)| !is_rjmp(slot[0]) || slot[1] == NOP)
            .map_while(|(index, _)| self.jump_target(index * 2))
            .collect()
    }

    pub(super) fn one_word_vectors(&self) -> usize {
        self.words.iter().take_while(|&&word| is_rjmp(word)).count()
    }

    /// Where the start-up code jumps after its call of `main`. avr-gcc links that last of all code.
    fn exit(&self) -> Option<usize> {
        (self.reset..self.reset + MAIN_CALLED_WITHIN).find_map(|at| match *self.words.get(at)? {
            CALL => self.jump_target(at + 2),
            rcall if rcall & 0xF000 == 0xD000 => self.jump_target(at + 1),
            _ => None,
        })
    }

    /// Follows `ldi` and `out` instructions to the value that they give the stack pointer.
    pub(super) fn initial_stack(&self) -> Option<u16> {
        let mut registers = [None; 32];
        let (mut low, mut high) = (None, None);
        for &word in self.words.iter().skip(self.reset).take(STACK_SET_WITHIN) {
            let register = usize::from(word >> 4 & 0x1F);
            let (is_ldi, is_out) = (word & 0xF000 == 0xE000, word & 0xF800 == 0xB800);
            if is_ldi {
                registers[register | 16] = Some(word >> 4 & 0xF0 | word & 0x0F);
            } else if is_out {
                match word >> 5 & 0x30 | word & 0x0F {
                    STACK_POINTER_LOW => low = registers[register],
                    STACK_POINTER_HIGH => high = registers[register],
                    _ => {}
                }
            }
        }
        Some(high? << 8 | low?)
    }
}
