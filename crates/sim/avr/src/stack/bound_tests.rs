//! Small programs, whose bounds can be counted by hand.

use super::{Bound, Unbounded};
use crate::{
    ATMEGA328P, Program,
    instruction::{
        Instruction::{self, *},
        SPH, SPL, SREG, Word, Y,
    },
    rig::assemble,
};

const UNUSED: Word = 0x40;
const START: Word = 0x50;
const MAIN: Word = 0x100;
const OTHER: Word = 0x200;
const HANDLER: Word = 0x300;

const COPY: &[Instruction] = &[In(28, SPL), In(29, SPH)];
const SET: &[Instruction] = &[In(0, SREG), Cli, Out(SPH, 29), Out(SREG, 0), Out(SPL, 28)];
const TOP: &[Instruction] = &[Ldi(28, 0xFF), Ldi(29, 0x08)];

/// Start-up code that calls `main`, and one interrupt.
fn bound(
    main: &[Instruction],
    other: &[Instruction],
    handler: &[Instruction],
) -> Result<usize, Unbounded> {
    let vectors = [&[Jmp(START), Jmp(HANDLER)], &[Jmp(UNUSED); 24][..]].concat();
    let start = [TOP, SET, &[Call(MAIN), Rjmp(START + 9)]].concat();
    let mut flash = Vec::new();
    for (at, code) in [
        (0, &vectors[..]),
        (UNUSED, &[Jmp(0)]),
        (START, &start),
        (MAIN, main),
        (OTHER, other),
        (HANDLER, handler),
    ] {
        flash.resize(2 * usize::from(at), 0xFF);
        flash.extend(assemble(at, code));
    }
    Ok(Bound::of(&Program::new(&flash), &ATMEGA328P)?.bytes())
}

/// What `main` adds to its own return address and a bare interrupt's.
#[track_caller]
fn depth(main: &[Instruction], other: &[Instruction]) -> usize {
    bound(main, other, &[Reti]).unwrap() - 4
}

#[test]
fn the_deepest_interrupt_comes_on_top_of_the_deepest_call() {
    let main = [Sei, Push(2), Call(OTHER), Pop(2), Call(OTHER), Ret];
    let handler = [Push(0), Push(1), Call(OTHER), Pop(1), Pop(0), Reti];
    let bytes = bound(&main, &[Push(3), Pop(3), Ret], &handler).unwrap();
    assert_eq!(bytes, (2 + 1 + 2 + 1) + (2 + 2 + 2 + 1));
}

#[test]
fn frames_count_however_they_are_made() {
    for (make, undo, bytes) in [
        (&[Sbiw(28, 23)][..], &[Adiw(28, 23)][..], 23),
        (
            &[Subi(28, 0x04), Sbci(29, 0x01)],
            &[Subi(28, 0xFC), Sbci(29, 0xFE)],
            260,
        ),
    ] {
        let main = [
            COPY,
            make,
            SET,
            &[Call(OTHER), Std(Y, 1, 2)],
            undo,
            SET,
            &[Ret],
        ]
        .concat();
        assert_eq!(depth(&main, &[Ret]), bytes + 2);
    }
    assert_eq!(depth(&[Rcall(MAIN + 1), Pop(0), Pop(0), Ret], &[Ret]), 2);
}

#[test]
fn both_ways_of_a_branch_or_a_skip_count() {
    for main in [
        &[Breq(MAIN + 2), Ret, Push(2), Pop(2), Ret][..],
        &[Brbs(6, MAIN + 3), Push(2), Pop(2), Ret],
        &[Sbrc(2, 0), Ret, Push(2), Pop(2), Ret],
        &[Sbis(0x23, 1), Jmp(OTHER), Ret],
        &[Cpse(2, 3), Jmp(MAIN + 5), Jmp(OTHER), Ret],
    ] {
        assert_eq!(depth(main, &[Push(2), Pop(2), Ret]), 1, "{main:?}");
    }
}

#[test]
fn what_follows_a_call_that_never_returns_is_not_run() {
    assert_eq!(depth(&[Call(OTHER), Icall], &[Rjmp(OTHER)]), 2);
}

#[test]
fn what_cannot_be_followed_is_refused_with_its_place() {
    let refusal =
        |main: &[_], handler: &[_]| bound(main, &[Sei, Ret], handler).unwrap_err().to_string();
    for (main, cause) in [
        (
            &[Nop, Icall, Ret][..],
            "an indirect call or jump, at 0x0202",
        ),
        (&[Ijmp], "an indirect call or jump"),
        (&[Breq(MAIN + 3), Call(MAIN), Ret], "recursion"),
        (&[Push(2), Rjmp(MAIN)], "without end"),
        (&[Push(30), Push(31), Ret], "still pushed"),
        (&[Pop(0), Ret], "pop of the return address"),
        (&[Jmp(0x1000)], "leaves the program"),
        (&[Nop], "unknown instruction"),
        (&[Sts(SPL.into(), 2), Ret], "written as memory"),
        (&[Out(SPL, 28), Ret], "unknown value"),
        (&[COPY, &[Out(SPL, 29), Ret]].concat(), "unknown value"),
        (
            &[COPY, &[Sub(28, 24)], SET, &[Ret]].concat(),
            "unknown value",
        ),
        (
            &[COPY, &[StDecrement(Y, 2)], SET, &[Ret]].concat(),
            "unknown value",
        ),
        (&[TOP, SET, &[Ret]].concat(), "unknown value"),
        (
            &[In(30, SPL), In(31, SPH), Call(OTHER), Out(SPL, 30), Ret],
            "unknown value",
        ),
    ] {
        let refusal = refusal(main, &[Reti]);
        assert!(refusal.contains(cause), "{main:?}: {refusal}");
    }
    assert!(refusal(&[Ret], &[Call(OTHER), Reti]).contains("could nest"));
}
