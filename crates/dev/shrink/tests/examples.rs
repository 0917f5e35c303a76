//! What each pass does, by example. `gridcade-checks` runs random programs before and after.

/// Lines are split by `;`. The first function is `main`, and each is its name and its lines.
fn shrunk(functions: &[(&str, &str)]) -> Result<String, String> {
    let mut assembly = String::from("\t.globl\tmain\n");
    for (name, lines) in functions {
        let lines = lines
            .replace("; ", "\n")
            .replace("asm{", ";APP")
            .replace('}', ";NO_APP");
        assembly += &format!("\t.type\t{name},@function\n{name}:\n{lines}\n.Lfunc_end:\n\t.size\n");
    }
    let shrunk = gridcade_shrink::shrink(&assembly).map_err(|error| error.to_string())?;
    let code = shrunk.lines().filter(|line| !line.starts_with("\t."));
    Ok(Vec::from_iter(code.map(|line| line.trim().replace('\t', " "))).join("; "))
}

/// Nothing is needed after these lines.
fn in_a_loop(lines: &str) -> String {
    let shrunk = shrunk(&[("main", &format!(".L0:; {lines}; rjmp .L0"))]).unwrap();
    shrunk
        .replace("main:; ", "")
        .replace(".L0:; ", "")
        .replace("; rjmp .L0", "")
}

#[test]
fn copies_and_unused_halves_go() {
    assert_eq!(
        in_a_loop("in r24, 3; mov r18, r24; clr r19; inc r18; movw r30, r18; out 5, r30"),
        "in r18, 3; inc r18; out 5, r18"
    );
}

#[test]
fn a_test_of_one_bit_becomes_a_skip() {
    assert_eq!(
        in_a_loop("in r24, 3; andi r24, 16; cpi r24, 0; brne .L1; sbi 5, 0; .L1:; cbi 5, 1"),
        "in r24, 3; sbrs r24, 4; sbi 5, 0; .L1:; cbi 5, 1"
    );
}

#[test]
fn variables_that_lie_together_are_reached_through_y() {
    assert_eq!(
        in_a_loop("lds r24, STATE+100; sts STATE+101, r24; sts STATE+163, r1; sts STATE+164, r1"),
        "lds r24, STATE+100; ldi r28, lo8(STATE+101); ldi r29, hi8(STATE+101); std Y+0, r24; std Y+62, r1; std Y+63, r1"
    );
}

#[test]
fn a_register_is_saved_only_for_a_caller_that_needs_it() {
    let functions = [
        ("main", ".L0:; in r16, 3; call f; out 5, r16; rjmp .L0"),
        (
            "f",
            "push r16; push r17; in r16, 6; in r17, 9; out 8, r16; out 11, r17; pop r17; pop r16; ret",
        ),
    ];
    let shrunk = shrunk(&functions).unwrap();
    assert!(
        shrunk.contains("f:; push r16; in r16, 6") && !shrunk.contains("pop r17"),
        "{shrunk}"
    );
}

#[test]
fn a_function_with_arguments_on_the_stack_keeps_its_pushes() {
    let sets_stack = "in r0, 63; cli; out 62, r29; out 63, r0; out 61, r28";
    let kept = ["Y+2", "Y+8"].map(|place| {
        let f = format!("push r16; push r28; push r29; in r28, 61; in r29, 62; sbiw r28, 2; {sets_stack}; \
             ldd r16, {place}; out 5, r16; adiw r28, 2; {sets_stack}; pop r29; pop r28; pop r16; ret");
        shrunk(&[("main", ".L0:; call f; rjmp .L0"), ("f", &f)]).unwrap().contains("push r16")
    });
    assert_eq!(kept, [false, true]);
}

#[test]
fn inline_assembly_keeps_every_cycle() {
    let timed = "ldi r24, 5; mov r25, r24; .L1:; dec r24; cpi r24, 0; brne .L1";
    assert_eq!(in_a_loop(&format!("asm{{; {timed}; }}")), timed);
}

#[test]
fn what_cannot_be_followed_is_named() {
    assert_eq!(
        shrunk(&[("main", "ijmp")]).unwrap_err(),
        "cannot follow `ijmp`"
    );
    assert_eq!(
        shrunk(&[("main", "rjmp .+2")]).unwrap_err(),
        "cannot follow `rjmp .+2`"
    );
}
