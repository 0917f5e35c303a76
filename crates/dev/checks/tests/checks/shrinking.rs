//! Random programs leave the same memory behind whether they were shrunk or not.

use std::{fmt::Write, fs, process::Command};

use fastrand::Rng;
use gridcade_avr::cpu::{Cpu, Exit};
use gridcade_toolchain::shell;

const FUNCTIONS: usize = 10;
const STATE_BYTES: usize = 160;
/// Few, so that values meet often. Y is only for frames.
const REGISTERS: [u8; 10] = [14, 15, 16, 17, 22, 23, 24, 25, 30, 31];

/// Writes assembly in the compiler's manner, with the sequences that the passes look for.
struct Writer {
    rng: Rng,
    text: String,
    labels: usize,
}

impl Writer {
    fn lines(&mut self, lines: &str) {
        for line in lines.split("; ") {
            let indent = if line.ends_with(':') { "" } else { "\t" };
            writeln!(self.text, "{indent}{}", line.replacen(' ', "\t", 1)).unwrap();
        }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn label(&mut self) -> String {
        self.labels += 1;
        format!(".LBB{}", self.labels)
    }

    /// A line or two that do not branch.
    fn work(&mut self, frame: u8) -> String {
        let [a, b, upper] = [0, 0, 2].map(|lowest| self.pick(&REGISTERS[lowest..]));
        let (low, other, word) = (a & !1, b & !1, self.pick(&[24, 30]));
        let number = self.pick(&[0, 0, 1, 2, 15, 16, 128, 240, 255]);
        let variable = format!("STATE+{}", self.rng.usize(..STATE_BYTES));
        let slot = self.rng.u8(1..=frame.max(1));
        match self.rng.u8(..22) {
            0..3 => format!("mov r{a}, r{b}"),
            3 => format!("movw r{low}, r{other}"),
            4 => format!("mov r{low}, r{other}; mov r{}, r{}", low + 1, other + 1),
            5 => format!("mov r{a}, r1"),
            6..8 => format!(
                "{} r{upper}, {number}",
                self.pick(&["ldi", "andi", "ori", "subi"])
            ),
            8..10 => format!(
                "{} r{a}, r{b}",
                self.pick(&["add", "sub", "and", "or", "eor"])
            ),
            10..12 => format!(
                "{} r{a}",
                self.pick(&["clr", "inc", "swap", "lsr", "lsl", "com", "neg"])
            ),
            12 => format!(
                "subi r{word}, {number}; sbci r{}, {}",
                word + 1,
                self.pick(&[0, 255])
            ),
            13 => format!("add r{low}, r{other}; adc r{}, r{}", low + 1, other + 1),
            14 => format!("mul r{a}, r{b}; mov r{upper}, r1; clr r1; mov r{a}, r0"),
            15 if frame > 0 => format!("ldd r{a}, Y+{slot}; std Y+{slot}, r{b}"),
            16 => format!(
                "ldi r30, lo8({variable}); ldi r31, hi8({variable}); ld r{}, Z+",
                self.pick(&REGISTERS[..8])
            ),
            15 | 17 | 18 => format!("lds r{a}, {variable}"),
            _ => format!("sts {variable}, r{a}"),
        }
    }

    fn test(&mut self) -> String {
        let [a, b, upper] = [0, 0, 2].map(|lowest| self.pick(&REGISTERS[lowest..]));
        let (low, bit) = (a & !1, 1 << self.rng.u8(..8));
        let test = match self.rng.u8(..6) {
            0 => format!("cp r{a}, r{b}"),
            1 => format!("cp r{low}, r1; cpc r{}, r1", low + 1),
            2 => format!("cp r{a}, r{b}; cpc r{upper}, r{low}"),
            3 => format!("andi r{upper}, {bit}; cpi r{upper}, 0"),
            4 => format!("dec r{upper}; mov r{a}, r{b}; cpi r{upper}, 0"),
            _ => format!("cpi r{upper}, {}", self.pick(&[0, 0, 1, 128])),
        };
        format!(
            "{test}; {}",
            self.pick(&[
                "breq", "brne", "breq", "brne", "brlo", "brsh", "brmi", "brge"
            ])
        )
    }

    fn block(&mut self, function: usize, frame: u8, depth: u8) {
        for _ in 0..self.rng.u8(1..7) {
            let [first, second, end] = [(); 3].map(|()| self.label());
            let work = self.work(frame);
            match self.rng.u8(..if depth < 2 { 9 } else { 5 }) {
                0 if function > 0 => {
                    let callee = self.rng.usize(..function);
                    self.lines(&format!("call f{callee}"));
                }
                1 => {
                    let test = self.test();
                    self.lines(&format!("{test} {end}; {work}; {end}:"));
                }
                5 | 6 => {
                    let test = self.test();
                    self.lines(&format!("{test} {first}; rjmp {second}; {first}:"));
                    self.block(function, frame, depth + 1);
                    self.lines(&format!("{work}; rjmp {end}; {second}:"));
                    self.block(function, frame, depth + 1);
                    self.lines(&format!("{work}; {end}:"));
                }
                7 => {
                    self.lines(&format!(
                        "ldi r18, 2; sts TURNS+{}, r18; {first}:",
                        2 * function + usize::from(depth)
                    ));
                    self.block(function, frame, depth + 1);
                    let turns = format!("TURNS+{}", 2 * function + usize::from(depth));
                    self.lines(&format!("lds r18, {turns}; dec r18; sts {turns}, r18; breq {end}; rjmp {first}; {end}:"));
                }
                _ => self.lines(&work),
            }
        }
    }

    /// Each calls only those before it, and the last is `main`.
    fn function(&mut self, number: usize) {
        let name = if number == FUNCTIONS {
            "main".into()
        } else {
            format!("f{number}")
        };
        let frame = self.pick(&[0, 0, 3]);
        let mut saved = Vec::from_iter((14..18).filter(|_| self.rng.bool()));
        saved.extend([28, 29].into_iter().filter(|_| frame > 0));
        let sets_stack = "in r0, 63; cli; out 62, r29; out 63, r0; out 61, r28";
        self.lines(&format!(
            ".section .text.{name},\"ax\",@progbits; .type {name},@function; {name}:"
        ));
        saved
            .iter()
            .for_each(|saved| self.lines(&format!("push r{saved}")));
        if frame > 0 {
            self.lines(&format!(
                "in r28, 61; in r29, 62; sbiw r28, {frame}; {sets_stack}"
            ));
            (1..=frame).for_each(|slot| self.lines(&format!("std Y+{slot}, r24")));
        }
        (0..3).for_each(|_| self.block(number, frame, 0));
        if number == FUNCTIONS {
            (0..FUNCTIONS)
                .for_each(|callee| self.lines(&format!("call f{callee}; sts STATE+{callee}, r24")));
            self.lines("sleep");
        }
        if frame > 0 {
            self.lines(&format!("adiw r28, {frame}; {sets_stack}"));
        }
        saved
            .iter()
            .rev()
            .for_each(|saved| self.lines(&format!("pop r{saved}")));
        self.lines(&format!(
            "ret; .Lfunc_end{number}:; .size {name}, .Lfunc_end{number}-{name}"
        ));
    }
}

fn program(seed: u64) -> String {
    let mut writer = Writer {
        rng: Rng::with_seed(seed),
        text: String::new(),
        labels: 0,
    };
    (0..=FUNCTIONS).for_each(|number| writer.function(number));
    let turns = 2 * (FUNCTIONS + 1);
    writer.lines(&format!(
        ".globl main; .section .bss; STATE:; .zero {STATE_BYTES}; TURNS:; .zero {turns}"
    ));
    writer.text
}

/// Its size, and its variables once it has run from random ones.
fn outcome(assembly: &str, seed: u64) -> (usize, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("program.s"), assembly).unwrap();
    let mut gcc = Command::new("avr-gcc");
    gcc.current_dir(&folder)
        .args(["-mmcu=atmega328p", "-mrelax", "program.s"]);
    shell::output(&mut gcc).unwrap();
    let elf = fs::read(folder.path().join("a.out")).unwrap();
    let flash = gridcade_formats::firmware::decode(&elf).unwrap().flash;

    let (mut cpu, state) = (Cpu::new(32_768, 0x100..0x900), 0x100..0x100 + STATE_BYTES);
    cpu.write_flash(0, &flash);
    Rng::with_seed(seed).fill(&mut cpu.data_mut()[state.clone()]);
    assert_eq!(cpu.run(1 << 32), Exit::Sleep, "seed {seed}");
    (flash.len(), cpu.data()[state].to_vec())
}

#[test]
fn a_shrunk_program_is_smaller_and_does_the_same() {
    for seed in 0..20 {
        let assembly = program(seed);
        let (size, state) = outcome(&assembly, seed);
        let (shrunk_size, shrunk_state) =
            outcome(&gridcade_shrink::shrink(&assembly).unwrap(), seed);
        assert_eq!(state, shrunk_state, "seed {seed}");
        assert!(shrunk_size < size, "seed {seed}");
    }
}
