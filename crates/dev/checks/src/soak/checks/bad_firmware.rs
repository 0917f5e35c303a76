//! Firmware that crashes, hangs or is noise: the bench must report it, and carry on.

use crate::routines::pressable;
use gridcade_avr::Emulator;
use gridcade_circuit::{Bench, Board, Console, Emulated};

use crate::{firmware, soak::Rig};

/// Past the 5 s after which the bench calls a chip hung.
const PATIENCE_MS: u64 = 5200;

const NOP: u16 = 0x0000;
const CLI: u16 = 0x94F8;
const SEI: u16 = 0x9478;
const NO_SUCH_OPCODE: u16 = 0x0001;
const SET_RESERVED_FLAG: u16 = 0x9ADF;
const COPY_Z_HIGH_TO_R0: u16 = 0x2E0F;
const LOAD_FAR_FLASH: u16 = 0x95D8;
const SLEEP: u16 = 0x9588;
const JUMP_HERE: u16 = 0xCFFF;
const CALL_HERE: u16 = 0xDFFF;
const JUMP_TO_Z: u16 = 0x9409;
const STORE_AT_Z: u16 = 0x8200;
const LOAD_FROM_Z: u16 = 0x8000;
const LOAD_FLASH_AT_Z: u16 = 0x95C8;
/// Together, these point Z at 0xFFFF.
const Z_LOW: u16 = 0xEFEF;
const Z_HIGH: u16 = 0xEFFF;

const PROGRAMS: &[(&str, &[u16])] = &[
    ("a sleep that nothing can end", &[CLI, SLEEP]),
    ("a sleep that nothing does end", &[SEI, NOP, SLEEP]),
    ("an endless loop", &[JUMP_HERE]),
    ("an unknown instruction", &[NO_SUCH_OPCODE]),
    (
        "a write to a reserved bit",
        &[SET_RESERVED_FLAG, CLI, SLEEP],
    ),
    (
        "an instruction of larger chips",
        &[Z_HIGH, COPY_Z_HIGH_TO_R0, LOAD_FAR_FLASH],
    ),
    ("endless recursion", &[CALL_HERE]),
    ("a jump past the flash", &[Z_LOW, Z_HIGH, JUMP_TO_Z]),
    (
        "a store past the RAM",
        &[Z_LOW, Z_HIGH, STORE_AT_Z, CLI, SLEEP],
    ),
    (
        "a load past the RAM",
        &[Z_LOW, Z_HIGH, LOAD_FROM_Z, CLI, SLEEP],
    ),
    (
        "a load past the flash",
        &[Z_LOW, Z_HIGH, LOAD_FLASH_AT_Z, CLI, SLEEP],
    ),
    ("a run into erased flash", &[NOP]),
];

/// Runs `images` programs of random bytes, and as many copies of the firmware with bytes changed.
pub(crate) fn run(rig: &Rig, images: u64) -> String {
    let (good, mut rng) = (firmware(rig.console), rig.rng());
    assert!(
        !is_reported(rig, &good.flash, 400),
        "good firmware is reported too"
    );
    // These depend only on the chip, so one console stands for each.
    let mut all = Console::all().into_iter();
    if all.find(|it| it.wiring.mcu == rig.console.wiring.mcu) == Some(rig.console) {
        for (name, words) in PROGRAMS {
            let flash: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            assert!(
                is_reported(rig, &flash, PATIENCE_MS),
                "{name} went unreported"
            );
        }
    }
    let mut damage_reported = 0;
    for number in 0..images {
        let noise: Vec<_> = (0..good.chip.flash_bytes).map(|_| rng.u8(..)).collect();
        assert!(
            is_reported(rig, &noise, PATIENCE_MS),
            "noise {number} went unreported"
        );
        // Damage may be harmless, or only spoil the game, so here surviving is enough.
        let mut damaged = good.flash.clone();
        for _ in 0..rng.u8(1..32) {
            damaged[rng.usize(..good.flash.len())] = rng.u8(..);
        }
        damage_reported += u64::from(is_reported(rig, &damaged, 400));
    }
    format!("{images} of noise, all reported; {images} damaged, {damage_reported} reported")
}

/// Whether a fault is reported within `ms`. The bench has to stay usable afterwards.
fn is_reported(rig: &Rig, flash: &[u8], ms: u64) -> bool {
    let board = Board::from(rig.console);
    let engine = Box::new(Emulated::from(Emulator::new(
        board.chip(),
        board.setup(),
        flash,
    )));
    let mut bench = Bench::with_engine(board, rig.options(), engine);
    while bench.time_ms() < ms && !bench.has_faulted() {
        bench.wait(10);
    }
    let is_reported = !bench.show().faults.is_empty();
    bench.hold(pressable(&bench)[0]).unwrap();
    bench.wait(5);
    bench.power_cycle();
    bench.wait(5);
    is_reported
}
