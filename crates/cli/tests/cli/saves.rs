//! The file behind `--eeprom`. Minesweeper saves its level, which `red` steps.

use gridcade_devices::store::checksum;
use gridcade_formats::hex::{self, Segment};

use crate::support::{Folder, Outcome, Running};

const STEP_LEVEL: &str = "wait 1s\npress red\nwait 200ms";

fn step_level(folder: &Folder, save: &str) -> Outcome {
    folder.run(&format!("mines --eeprom {save}"), STEP_LEVEL)
}

#[track_caller]
fn assert_level(folder: &Folder, save: &str, level: &str) {
    folder
        .run(
            &format!("mines --eeprom {save}"),
            &format!("wait 1s\nexpect {level}"),
        )
        .ok();
}

/// An EEPROM with one slot at address 100: this tag, version, length and payload.
fn image_with(record: &[u8]) -> Vec<u8> {
    let sequence = 1;
    let sum = record
        .iter()
        .copied()
        .fold(checksum(0xFFFF, sequence), checksum);
    let mut image = [&[0xFF; 100], record, &sum.to_le_bytes(), &[sequence]].concat();
    image.resize(1024, 0xFF);
    image
}

/// A game that has the save open, and waits for input.
fn playing(folder: &Folder, save: &str) -> Running {
    let mut game = folder.start(&format!("run mines - --json --eeprom {save}"));
    game.show_after("wait 1s");
    game
}

#[test]
fn a_missing_file_is_created_and_kept_up_to_date() {
    let folder = Folder::new();
    folder.run("mines --eeprom save.bin", "show").ok();
    assert_eq!(folder.read("save.bin"), [0xFF; 1024]);
    step_level(&folder, "save.bin").ok();
    assert_level(&folder, "save.bin", "NORMAL");
    assert_eq!(folder.names(), ["save.bin", "script.txt"]);
}

#[test]
fn a_save_is_kept_however_soon_the_run_ends() {
    let while_drawing = "wait 30ms\nrelease red\nhold blue\nwait 10ms";
    for ending in ["wait 1ms", "wait 2ms", "wait 15ms", while_drawing] {
        let folder = Folder::new();
        let script = format!("wait 1s\nhold red\n{ending}");
        folder.run("mines --eeprom save.bin", &script).ok();
        assert_level(&folder, "save.bin", "NORMAL");
    }
}

#[test]
fn a_run_that_fails_keeps_what_it_saved() {
    let folder = Folder::new();
    let outcome = folder.run(
        "mines --eeprom save.bin",
        &format!("{STEP_LEVEL}\nexpect NOTHING"),
    );
    assert_eq!(outcome.status, Some(1));
    assert_level(&folder, "save.bin", "NORMAL");
}

#[test]
fn a_kill_loses_no_save_and_leaves_no_lock_held() {
    let folder = Folder::new();
    let mut game = playing(&folder, "save.bin");
    game.show_after(STEP_LEVEL);
    game.child.kill().unwrap();
    game.child.wait().unwrap();
    assert_level(&folder, "save.bin", "NORMAL");
}

#[test]
fn a_second_copy_is_told_and_does_not_write() {
    let folder = Folder::new();
    let mut first = playing(&folder, "save.bin");
    first.show_after(STEP_LEVEL);
    step_level(&folder, "./save.bin").refused(&["save.bin", "in use by another gridcade"]);
    first.finish().ok();
    assert_level(&folder, "save.bin", "NORMAL");
}

#[test]
fn a_file_that_changes_during_play_is_not_overwritten() {
    let folder = Folder::new();
    let mut game = playing(&folder, "save.bin");
    folder.write("save.bin", [7; 1024]);
    game.send(STEP_LEVEL);
    game.finish()
        .refused(&["not saved", "another program", "save.2.bin"]);
    assert_eq!(folder.read("save.bin"), [7; 1024]);
    assert_level(&folder, "save.2.bin", "NORMAL");
}

#[test]
fn another_consoles_save_and_a_text_are_played_on_but_not_written() {
    let folder = Folder::new();
    folder
        .run(
            "2048 --eeprom save.bin",
            "wait 1s\npress continue\npress pause",
        )
        .ok();
    let notes = "Grüße, and buy milk.\r\n".repeat(60);
    let wide = format!("\u{FEFF}{notes}");
    let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (contents, what) in [
        (&folder.read("save.bin")[..], "a save of 2048"),
        (
            &image_with(&[b'D', 1, 2, 10, 20]),
            "a save of another console",
        ),
        (&notes.as_bytes()[..1024], "text"),
        (&wide[..1024], "text"),
    ] {
        folder.write("file", contents);
        let outcome = folder.run(
            "mines --eeprom file",
            &format!("{STEP_LEVEL}\nexpect NORMAL"),
        );
        let notice = format!("nothing will be saved, because file is {what}");
        assert!(
            outcome.status == Some(0) && outcome.stderr.contains(&notice),
            "{outcome:?}"
        );
        assert_eq!(folder.read("file"), contents);
    }
}

/// Starts a handheld's Minesweeper, and pauses it.
const HANDHELD_GAME: &str = "wait 1s\npress blue\nwait 300ms\npress blue\nwait 1s\npress stick";

#[test]
fn a_save_that_a_handheld_has_taken_over_is_no_longer_written_by_the_old_console() {
    let folder = Folder::new();
    step_level(&folder, "save.bin").ok();
    for handheld in ["arcade", "pocket"] {
        let before = folder.read("save.bin");
        folder
            .run(&format!("{handheld} --eeprom save.bin"), HANDHELD_GAME)
            .ok();
        assert_ne!(folder.read("save.bin"), before);
    }
    let taken_over = folder.read("save.bin");
    let outcome = folder.run("mines --eeprom save.bin", "wait 1s\npress red x70");
    assert!(
        outcome.status == Some(0) && outcome.stderr.contains("is a save of arcade"),
        "{outcome:?}"
    );
    assert_eq!(folder.read("save.bin"), taken_over);
}

#[test]
fn a_save_that_would_erase_another_consoles_settings_goes_beside_them() {
    let folder = Folder::new();
    let mute = "wait 1s\npress up\npress blue\nwait 300ms\npress right";
    folder.run("arcade --eeprom save.bin", mute).ok();
    folder.run("arcade --eeprom save.bin", HANDHELD_GAME).ok();
    let before = folder.read("save.bin");
    folder
        .run("pocket --eeprom save.bin", mute)
        .refused(&["erase the settings of arcade", "save.2.bin"]);
    assert_eq!(folder.read("save.bin"), before);
    assert_ne!(folder.read("save.2.bin"), before);
}

#[test]
fn junk_from_a_real_chip_is_a_save_like_any_other() {
    let folder = Folder::new();
    let noise = (0..1024u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 13) as u8);
    let mut sketch = b"Left by some other sketch".to_vec();
    sketch.resize(1024, 0xFF);
    for junk in [noise.collect(), sketch, vec![0; 1024], vec![0xAA; 1024]] {
        step_level(folder.write("save.bin", junk), "save.bin").ok();
        assert_level(&folder, "save.bin", "NORMAL");
    }
}

#[test]
fn a_file_of_the_wrong_size_is_left_alone() {
    let folder = Folder::new();
    for size in [0, 512, 1025] {
        folder.write("save.bin", vec![1; size]);
        step_level(&folder, "save.bin").refused(&[&format!("{size} bytes"), "1024"]);
        assert_eq!(folder.read("save.bin"), vec![1; size]);
    }
}

#[test]
fn a_newer_format_is_left_alone_but_mere_damage_is_played_over() {
    let mut image = image_with(&[b'M', 2, 3, 10, 20, 30]);
    let folder = Folder::new();
    step_level(folder.write("save.bin", &image), "save.bin")
        .refused(&["newer Gridcade", "format 2"]);
    assert_eq!(folder.read("save.bin"), image);
    image[104] ^= 1;
    step_level(folder.write("save.bin", &image), "save.bin").ok();
}

#[test]
fn a_hex_file_is_only_read_whatever_its_name() {
    let folder = Folder::new();
    step_level(&folder, "save.bin").ok();
    let file = hex::write(&[Segment {
        address: 0,
        bytes: folder.read("save.bin"),
    }]);
    for name in ["save.hex", "disguised.bin"] {
        step_level(folder.write(name, &file), name).ok();
        assert_level(&folder, name, "NORMAL");
        assert_eq!(folder.read(name), file.as_bytes());
    }
    step_level(&folder, "absent.hex").refused(&["absent.hex"]);
    assert!(!folder.path("absent.hex").exists());
}

#[test]
fn a_save_in_a_missing_folder_is_reported_at_the_start() {
    let outcome = Folder::new().run("mines --eeprom absent/save.bin", "show");
    assert_eq!(
        outcome.refused(&["absent/save.bin", "cannot be written"]),
        ""
    );
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::*;
    use crate::support::PROGRAM;

    const ARGUMENTS: [&str; 5] = ["run", "mines", "script.txt", "--eeprom", "save.bin"];

    fn set_mode(folder: &Folder, name: &str, mode: u32) {
        fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
    }

    /// Makes a save, has `failing_run` try to change it, and checks that all is as it was.
    fn assert_nothing_is_lost(cause: &str, failing_run: impl Fn(&Folder) -> Outcome) {
        let folder = Folder::new();
        step_level(&folder, "save.bin").ok();
        let before = folder.read("save.bin");
        failing_run(&folder).refused(&["save.bin", "not saved", cause]);
        assert_eq!(folder.read("save.bin"), before);
        assert_eq!(folder.names(), ["save.bin", "script.txt"]);
    }

    #[test]
    fn links_and_permissions_survive_a_save() {
        let folder = Folder::new();
        fs::create_dir(folder.path("links")).unwrap();
        symlink("../save.bin", folder.path("links/mine")).unwrap();
        step_level(&folder, "links/mine").ok();
        set_mode(&folder, "save.bin", 0o640);
        step_level(&folder, "links/mine").ok();
        assert!(folder.path("links/mine").is_symlink());
        assert_eq!(
            fs::metadata(folder.path("save.bin")).unwrap().mode() & 0o777,
            0o640
        );
        assert_level(&folder, "save.bin", "HARD");

        let first = playing(&folder, "save.bin");
        step_level(&folder, "links/mine").refused(&["in use"]);
        first.finish().ok();
    }

    #[test]
    fn a_read_only_file_is_respected() {
        assert_nothing_is_lost("read-only", |folder| {
            set_mode(folder, "save.bin", 0o444);
            step_level(folder, "save.bin")
        });
    }

    /// A limit of one block on file sizes makes the write fail halfway, as a full disk does.
    #[test]
    fn a_write_that_fails_halfway_loses_nothing() {
        assert_nothing_is_lost("too large", |folder| {
            let mut shell = Command::new("sh");
            let limited = "trap '' XFSZ; ulimit -f 1; exec \"$0\" \"$@\"";
            folder
                .start_command(shell.args(["-c", limited, PROGRAM]).args(ARGUMENTS))
                .finish()
        });
    }

    #[test]
    fn a_read_only_folder_loses_nothing() {
        const NOBODY: u32 = 65534;
        assert_nothing_is_lost("denied", |folder| {
            // The checkout may be closed to other users, so a copy of the program is run.
            let public = Folder::new();
            set_mode(&public, ".", 0o755);
            let copy = public.start_command(Command::new("cp").args([PROGRAM, "gridcade"]));
            copy.finish().ok();
            let mut command = Command::new(public.path("gridcade"));
            // Permissions do not bind root, so root plays as nobody.
            if fs::metadata(folder.path(".")).unwrap().uid() == 0 {
                command.uid(NOBODY);
            }
            set_mode(folder, ".", 0o555);
            let outcome = folder.start_command(command.args(ARGUMENTS)).finish();
            set_mode(folder, ".", 0o755);
            outcome
        });
    }
}
