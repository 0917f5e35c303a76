//! Every opcode, run once from each of some seeded states.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use gridcade_avr::{
    ATMEGA328P,
    Instruction::{self, *},
    cpu::Cpu,
    instruction::{SPL, Word, Z},
};

use super::Oracle;

/// Where the opcode is put. The rest of the flash is noise, and so is the data space, which is a copy of its start.
const TRIED_WORD: Word = 0x1000;
const FLASH_WORDS: Word = 0x4000;
const RAM_END: u16 = ATMEGA328P.ram.end;
/// Each opcode gets two states at least, and each mnemonic this many.
const STATES_A_MNEMONIC: usize = 4096;
/// The values at which flags change.
const EDGES: [u8; 8] = [0x00, 0x01, 0x0F, 0x10, 0x7F, 0x80, 0xFE, 0xFF];

/// An instruction and the state before it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Case {
    registers: [u8; 32],
    stack_pointer: u16,
    status: u16,
    code: [u16; 2],
}

/// The state after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Outcome {
    registers: [u8; 32],
    stack_pointer: u16,
    status: u8,
    cycles: u8,
    word: u32,
    /// The first and the last byte of memory that changed, each below its address.
    writes: [u32; 2],
}

/// The cases of one mnemonic.
#[derive(Default)]
pub struct Verdict {
    /// How many there were.
    pub cases: usize,
    /// The first that went otherwise in each oracle that disagrees.
    pub differences: Vec<(Oracle, String)>,
}

fn decode(code: [u16; 2]) -> Instruction {
    Instruction::decode(code, TRIED_WORD, FLASH_WORDS)
}

/// The chip has it, and the manual gives its result.
fn is_defined(instruction: Instruction) -> bool {
    match instruction {
        Unknown(_) | Jmp(Word::MAX) | Call(Word::MAX) => false,
        LdIncrement(data, pointer)
        | LdDecrement(data, pointer)
        | StIncrement(pointer, data)
        | StDecrement(pointer, data) => data & !1 != pointer,
        LpmIncrement(data) => data & !1 != Z,
        _ => true,
    }
}

fn seeded_case(opcode: u16, rng: &mut Rng) -> Case {
    let mut byte = || {
        if rng.bool() {
            EDGES[rng.usize(..EDGES.len())]
        } else {
            rng.u8(..)
        }
    };
    let mut registers = std::array::from_fn(|_| byte());
    let (instruction, mut second) = (decode([opcode, 0]), rng.u16(..));
    // A quarter of the addresses are below the RAM, where registers and I/O are.
    let end = if rng.u8(..4) == 0 {
        0x100
    } else {
        RAM_END - 64
    };
    let mut point = |pointer: u8, address: u16| {
        registers[usize::from(pointer)..][..2].copy_from_slice(&address.to_le_bytes())
    };
    match instruction {
        Ldd(_, pointer, _) | Std(pointer, ..) => point(pointer, rng.u16(..end)),
        LdIncrement(_, pointer)
        | LdDecrement(_, pointer)
        | StIncrement(pointer, _)
        | StDecrement(pointer, _) => point(pointer, rng.u16(33..end)),
        Lpm(_) | LpmIncrement(_) => point(Z, rng.u16(..2 * FLASH_WORDS)),
        Lds(..) | Sts(..) => second %= end,
        Jmp(_) | Call(_) => second %= FLASH_WORDS,
        // A skip may be over a long instruction.
        _ if rng.u8(..4) == 0 => second = [0x9000, 0x9200, 0x940C, 0x940E][rng.usize(..4)],
        _ => {}
    }
    Case {
        registers,
        stack_pointer: rng.u16(0x102..RAM_END - 2),
        status: rng.u8(..).into(),
        code: [opcode, second],
    }
}

fn our_outcome(cpu: &mut Cpu, memory: &[u8], case: &Case) -> Outcome {
    cpu.registers().copy_from_slice(&case.registers);
    cpu.set_status(case.status as u8);
    cpu.write_flash(2 * usize::from(TRIED_WORD), bytemuck::bytes_of(&case.code));
    (cpu.pc, cpu.sp, cpu.cycle) = (TRIED_WORD, case.stack_pointer, 0);
    cpu.run(1);
    let (mut writes, mut place) = ([0; 2], 0);
    let blocks = cpu
        .data_mut()
        .chunks_mut(64)
        .zip(memory.chunks(64))
        .zip((0..).step_by(64));
    for ((after, before), start) in blocks.filter(|((after, before), _)| after != before) {
        for ((after, &before), address) in after.iter_mut().zip(before).zip(start..) {
            if *after != before && !(0..3).contains(&(address - i32::from(SPL))) {
                (writes[place], place) = (
                    address.cast_unsigned() << 8 | u32::from(std::mem::replace(after, before)),
                    1,
                );
            }
        }
    }
    Outcome {
        registers: cpu.registers().try_into().expect("there are 32"),
        stack_pointer: cpu.sp,
        status: cpu.status(),
        cycles: cpu.cycle as u8,
        word: (cpu.pc % FLASH_WORDS).into(),
        writes,
    }
}

/// Runs them on our CPU and on both oracles. Gives a verdict for each mnemonic.
pub fn compare(seed: u64) -> Result<BTreeMap<String, Verdict>> {
    let (mut rng, mut opcodes) = (Rng::with_seed(seed), BTreeMap::<String, Vec<u16>>::new());
    for opcode in (0..=u16::MAX).filter(|&opcode| is_defined(decode([opcode, 0]))) {
        let name = format!("{:?}", decode([opcode, 0]));
        opcodes
            .entry(name.split('(').next().unwrap_or_default().into())
            .or_default()
            .push(opcode);
    }
    let (mut cases, mut verdicts) = (Vec::new(), BTreeMap::new());
    for (mnemonic, opcodes) in opcodes {
        let count = STATES_A_MNEMONIC.max(2 * opcodes.len());
        cases.extend(
            opcodes
                .iter()
                .cycle()
                .take(count)
                .map(|&opcode| seeded_case(opcode, &mut rng)),
        );
        verdicts.insert(
            mnemonic,
            Verdict {
                cases: count,
                ..Verdict::default()
            },
        );
    }
    let flash = Vec::from_iter((0..ATMEGA328P.flash_bytes).map(|_| rng.u8(..)));
    let (mut cpu, memory) = (
        Cpu::new(flash.len(), ATMEGA328P.ram.clone()),
        &flash[..RAM_END.into()],
    );
    cpu.write_flash(0, &flash);
    cpu.data_mut().copy_from_slice(memory);
    let ours = Vec::from_iter(cases.iter().map(|case| our_outcome(&mut cpu, memory, case)));
    for oracle in [Oracle::Avr8js, Oracle::Simavr] {
        let answer = oracle.ask("opcodes", &ATMEGA328P, &flash, bytemuck::cast_slice(&cases))?;
        ensure!(
            answer.len() == size_of_val(&ours[..]),
            "{oracle:?} gave {} bytes",
            answer.len()
        );
        let theirs = answer
            .chunks(size_of::<Outcome>())
            .map(bytemuck::pod_read_unaligned::<Outcome>);
        let theirs = theirs.map(|it| Outcome {
            word: it.word % u32::from(FLASH_WORDS),
            ..it
        });
        let mut all = cases.iter().zip(&ours).zip(theirs);
        for verdict in verdicts.values_mut() {
            let differing = Vec::from_iter(
                all.by_ref()
                    .take(verdict.cases)
                    .filter(|((_, ours), theirs)| *ours != theirs),
            );
            verdict.differences.extend(differing.first().map(|((case, ours), theirs)| {
                (oracle, format!("{} times, as for {:02X?}\n{case:02X?}\nours {ours:02X?}\nits  {theirs:02X?}", differing.len(), decode(case.code)))
            }));
        }
    }
    Ok(verdicts)
}
