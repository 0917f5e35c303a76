//! Small programs, whose bounds can be counted by hand.

use super::*;

const RAM_END: u16 = 0x08FF;
const MAIN: u32 = 0x100;
const OTHER: u32 = 0x200;
const HANDLER: u32 = 0x300;

/// Start-up code that calls `main`, and one interrupt. Instructions are split by `;`.
fn bound(main: &str, other: &str, handler: &str) -> Result<usize> {
    let start = "jmp 0x10; jmp 0x300; jmp 0xc; jmp 0; \
        ldi r28, 0xFF; ldi r29, 0x08; out 0x3e, r29; out 0x3d, r28; call 0x100; rjmp .-2";
    let mut text = String::new();
    for (mut address, code) in [(0, start), (MAIN, main), (OTHER, other), (HANDLER, handler)] {
        for line in code.split(';').map(str::trim) {
            text += &format!("{address:8x}:\t{line}\t; a comment\n");
            let is_long = ["jmp", "call", "sts"].iter().any(|it| line.starts_with(it));
            address += if is_long { 4 } else { 2 };
        }
    }
    Ok(Bound::of_listing(&text, 3, RAM_END)?.bytes())
}

/// What `main` adds to its own return address and a bare interrupt's.
#[track_caller]
fn depth(main: &str, other: &str) -> usize {
    bound(main, other, "reti").unwrap() - 4
}

const COPY: &str = "in r28, 0x3d; in r29, 0x3e";
const SET: &str = "in r0, 0x3f; cli; out 0x3e, r29; out 0x3f, r0; out 0x3d, r28";

#[test]
fn the_deepest_interrupt_comes_on_top_of_the_deepest_call() {
    let main = "sei; push r2; call 0x200; pop r2; call 0x200; ret";
    let handler = "push r0; push r1; call 0x200; pop r1; pop r0; reti";
    let bytes = bound(main, "push r3; pop r3; ret", handler).unwrap();
    assert_eq!(bytes, (2 + 1 + 2 + 1) + (2 + 2 + 2 + 1));
}

#[test]
fn frames_count_however_they_are_made() {
    for (make, undo, bytes) in [
        ("sbiw r28, 0x17", "adiw r28, 0x17", 23),
        (
            "subi r28, 0x04; sbci r29, 0x01",
            "subi r28, 0xFC; sbci r29, 0xFE",
            260,
        ),
    ] {
        let main = format!("{COPY}; {make}; {SET}; call 0x200; std Y+1, r2; {undo}; {SET}; ret");
        assert_eq!(depth(&main, "ret"), bytes + 2);
    }
    assert_eq!(depth("rcall .+0; pop r0; pop r0; ret", "ret"), 2);
}

#[test]
fn both_ways_of_a_branch_or_a_skip_count() {
    for main in [
        "breq .+2; ret; push r2; pop r2; ret",
        "breq .+4; push r2; pop r2; ret",
        "sbrc r2, 0; ret; push r2; pop r2; ret",
        "sbis 0x03, 1; jmp 0x200; ret",
        "cpse r2, r3; jmp 0x10a; jmp 0x200; ret",
    ] {
        assert_eq!(depth(main, "push r2; pop r2; ret"), 1, "{main}");
    }
}

#[test]
fn what_follows_a_call_that_never_returns_is_not_run() {
    assert_eq!(depth("call 0x200; icall", "rjmp .-2"), 2);
}

#[test]
fn what_cannot_be_followed_is_refused_with_its_place() {
    let refusal =
        |main: &str, handler| format!("{:#}", bound(main, "sei; ret", handler).unwrap_err());
    for (main, cause) in [
        ("nop; icall; ret", "0x0102 in ?: an indirect call"),
        ("ijmp", "an indirect call or jump"),
        ("breq .+4; call 0x100; ret", "recursion"),
        ("push r2; rjmp .-4", "without end"),
        ("push r30; push r31; ret", "still pushed"),
        ("pop r0; ret", "pop of the return address"),
        ("nop", "no instruction starts here"),
        (".word 0xffff", "unknown instruction"),
        ("sts 0x005D, r2; ret", "written as memory"),
        ("out 0x3d, r28; ret", "unknown value"),
        (&format!("{COPY}; out 0x3d, r29; ret"), "unknown value"),
        (
            &format!("{COPY}; sub r28, r24; {SET}; ret"),
            "unknown value",
        ),
        (&format!("{COPY}; st -Y, r2; {SET}; ret"), "unknown value"),
        (
            &format!("ldi r28, 0xFF; ldi r29, 0x08; {SET}; ret"),
            "unknown value",
        ),
        (
            "in r30, 0x3d; in r31, 0x3e; call 0x200; out 0x3d, r30; ret",
            "unknown value",
        ),
    ] {
        let refusal = refusal(main, "reti");
        assert!(refusal.contains(cause), "{main}: {refusal}");
    }
    assert!(refusal("ret", "call 0x200; reti").contains("could nest"));
}
