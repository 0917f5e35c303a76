//! `gridcade run`: arguments, scripts, output and exit statuses.

use gridcade_circuit::Console;

use crate::support::{Folder, cells};

fn consoles() -> Vec<&'static str> {
    Console::all().iter().map(|console| console.name).collect()
}

#[test]
fn every_console_shows_one_json_object_with_the_promised_keys() {
    for console in consoles() {
        let shown = Folder::new()
            .run(&format!("{console} --json"), "wait 1s\npress left x2\nshow")
            .shown();
        assert_eq!(shown.len(), 1);
        assert_eq!(shown[0]["time_ms"], 1240);
        for key in ["text", "grid", "cursor", "leds", "tones", "faults"] {
            assert!(shown[0].get(key).is_some(), "{console} lacks {key}");
        }
    }
}

#[test]
fn without_json_show_is_readable() {
    let output = Folder::new().run("mines", "wait 1s\nshow").ok();
    assert!(
        output.contains("MINES 15") && !output.contains('{'),
        "{output}"
    );
}

#[test]
fn the_seed_decides_the_game_and_is_0_unless_given() {
    let deal = |options: &str| {
        cells(
            &Folder::new()
                .run(&format!("sudoku-nokia --json {options}"), "wait 1s\nshow")
                .shown()[0],
        )
    };
    assert_eq!(deal(""), deal("--seed 0"));
    assert_ne!(deal(""), deal("--seed 1"));
}

#[test]
fn a_bouncing_press_still_counts_once() {
    let shown = Folder::new()
        .run(
            "sudoku-nokia --json --bounce",
            "wait 1s\npress right x3\nshow",
        )
        .shown();
    assert_eq!(shown[0]["cursor"], serde_json::json!([0, 3]));
}

#[test]
fn a_failed_expect_gives_status_1_with_its_line_and_the_display() {
    let outcome = Folder::new().run("mines", "wait 1s\nexpect mines 15\n\nexpect YOU WIN\nshow");
    assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(1), ""));
    for part in ["line 4", "YOU WIN", "MINES 15"] {
        assert!(outcome.stderr.contains(part), "{outcome:?}");
    }
}

#[test]
fn a_file_is_checked_whole_before_anything_runs() {
    for (line, parts) in [
        ("jump", ["\"jump\"", "press, hold"]),
        ("press green", ["green", "blue"]),
        ("set volume 3", ["volume", "x"]),
        ("wait 5", ["unit", "ms"]),
        ("wait 366d", ["limit", "365 days"]),
        ("seed 1", ["seed", "before the first command"]),
    ] {
        let folder = Folder::new();
        let outcome = folder.run(
            "mines --eeprom save.bin",
            &format!("show\nscreenshot a.png\n{line}"),
        );
        assert_eq!(
            outcome.refused(&["script.txt: line 3: ", parts[0], parts[1]]),
            ""
        );
        assert_eq!(folder.names(), ["script.txt"]);
    }
}

#[test]
fn bad_arguments_get_one_line_and_status_2() {
    let folder = Folder::new();
    folder
        .run("tetris", "")
        .refused(&["tetris", &consoles().join(", ")]);
    folder
        .run("mines --seed soon", "")
        .refused(&["--seed", "soon"]);
    folder.run("mines --fast", "").refused(&["--fast"]);
    folder.gridcade("run mines").refused(&["SCRIPT"]);
    folder
        .gridcade("run mines absent.txt")
        .refused(&["absent.txt"]);
    folder.gridcade("run mines .").refused(&[".: "]);
}

#[test]
fn a_script_may_be_utf16_with_windows_line_ends() {
    let script = "\u{FEFF}WAIT 1 s\r\nExpect \"Mines 15\"\r\n".encode_utf16();
    let folder = Folder::new();
    folder.write(
        "script.txt",
        script.flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    folder.gridcade("run mines script.txt").ok();
}

#[test]
fn another_program_can_play_line_by_line() {
    let folder = Folder::new();
    let mut game = folder.start("run sudoku-nokia - --json");
    assert_eq!(
        game.show_after("wait 1s")["cursor"],
        serde_json::json!([0, 0])
    );
    assert_eq!(
        game.show_after("press down")["cursor"],
        serde_json::json!([1, 0])
    );
    game.send("press sideways");
    game.finish().refused(&["line 5", "sideways", "select"]);
}

#[test]
fn a_closed_pipe_does_not_change_the_verdict() {
    for (text, status) in [("MINES 15", 0), ("YOU WIN", 1)] {
        // More is shown than a pipe holds, so the run cannot end before its reader has left.
        let script = format!("wait 1s\n{}expect {text}", "show\n".repeat(900));
        let folder = Folder::new();
        for source in ["script.txt", "-"] {
            let mut game = folder
                .write("script.txt", &script)
                .start(&format!("run mines {source}"));
            game.close_output();
            if source == "-" {
                game.send(&script);
            }
            let outcome = game.finish();
            assert_eq!(
                (outcome.status, outcome.stderr.is_empty()),
                (Some(status), status == 0),
                "{outcome:?}"
            );
        }
    }
}

#[test]
fn a_script_with_no_end_and_no_reader_is_given_up_and_does_not_pass() {
    let folder = Folder::new();
    let mut game = folder.start("run mines -");
    game.close_output();
    game.send(&"show\n".repeat(2000));
    let _still_open = game.child.stdin.take();
    let outcome = game.finish();
    assert!(
        outcome.status == Some(1) && outcome.stderr.contains("is not run"),
        "{outcome:?}"
    );
}

#[test]
fn a_script_that_tests_nothing_does_not_pass() {
    let folder = Folder::new();
    for script in ["", "\n# to do\n", "version 1\nseed 5"] {
        folder
            .run("mines", script)
            .refused(&["script.txt: ", "no command"]);
    }
    folder
        .gridcade("run mines -")
        .refused(&["standard input: ", "no command"]);
    for (steps, cause) in [("[]", "no step"), ("[wait-serial: '']", "needs the text")] {
        folder.write("test.yaml", format!("steps: {steps}"));
        folder.gridcade("run mines test.yaml").refused(&[cause]);
    }
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_refused() {
    Folder::new()
        .gridcade("run mines /dev/zero")
        .refused(&["limit of 64 MiB"]);
}

#[test]
fn screenshots_are_png_files_and_a_failure_names_its_line() {
    let folder = Folder::new();
    for console in consoles() {
        folder
            .run(
                console,
                &format!("wait 1s\nscreenshot \"My {console}.png\""),
            )
            .ok();
        assert!(
            folder
                .read(&format!("My {console}.png"))
                .starts_with(b"\x89PNG")
        );
    }
    folder
        .run("mines", "\nscreenshot absent/a.png")
        .refused(&["line 2", "absent/a.png"]);
}

#[test]
fn a_screenshot_replaces_only_a_picture_unless_forced() {
    let folder = Folder::new();
    let shoot = |arguments| folder.run(arguments, "screenshot shot.png");
    folder.write("shot.png", "My notes");
    shoot("mines").refused(&["line 1", "not a PNG", "--force"]);
    assert_eq!(folder.read("shot.png"), b"My notes");
    shoot("mines --force").ok();
    let first = folder.read("shot.png");
    shoot("2048").ok();
    assert_ne!(folder.read("shot.png"), first);
}

#[test]
fn firmware_that_hangs_fails_however_soon_the_script_ends() {
    let folder = Folder::new();
    folder.write("loop.hex", ":02000000FFCF30\n:00000001FF\n");
    let outcome = folder.run("mines --firmware loop.hex", "wait 10ms");
    let has_failed = outcome.status == Some(1) && outcome.stderr.contains("hung or panicked");
    assert!(has_failed, "{outcome:?}");
}
