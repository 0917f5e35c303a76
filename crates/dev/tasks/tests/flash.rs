//! `cargo xtask flash` as a builder types it. Only dry runs, so no board is ever touched.

use std::{fs, process::Command};

/// Whether it succeeded, its standard output and its standard error.
fn dry_run(arguments: &[&str]) -> (bool, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridcade-tasks"));
    let output = command
        .args(["flash", "--dry-run"])
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.success(),
        text(output.stdout),
        text(output.stderr),
    )
}

#[test]
fn an_uno_console_goes_through_the_bootloader() {
    let (succeeded, commands, _) = dry_run(&["mines", "--port", "P", "--board", "nano-old"]);
    assert!(succeeded);
    assert!(commands.starts_with("avrdude -p m328p -c arduino -P P -b 57600 -D -U "));
    assert!(commands.contains("mines.hex") && !commands.contains("eeprom"));
}

#[test]
fn fuses_are_written_only_when_asked_and_after_a_warning() {
    let (_, commands, warnings) = dry_run(&["tictactoe"]);
    assert!(commands.contains("-p m16 -c usbasp") && !commands.contains("fuse:w"));
    assert_eq!(warnings, "");
    let (_, commands, warnings) = dry_run(&["tictactoe", "--fuses"]);
    assert!(commands.contains("hfuse:w:0xC1:m") && warnings.contains("crystal"));
}

#[test]
fn a_pack_is_checked_and_goes_only_to_sudoku_nokia() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let (succeeded, _, complaint) = dry_run(&["sudoku-nokia", "--pack", path]);
    assert!(!succeeded && complaint.contains(path), "{complaint}");

    fs::write(path, ".2343.1221.3432.").unwrap();
    assert!(
        dry_run(&["sudoku-nokia", "--pack", path])
            .1
            .contains("pack.hex")
    );
    let (succeeded, _, complaint) = dry_run(&["tictactoe", "--pack", path]);
    assert!(!succeeded && complaint.contains("only for sudoku-nokia"));
}

#[test]
fn an_unknown_name_is_answered_with_the_choices() {
    assert!(dry_run(&["tetris"]).2.contains("tictactoe"));
    assert!(
        dry_run(&["mines", "--board", "mega"])
            .2
            .contains("nano-old")
    );
}
