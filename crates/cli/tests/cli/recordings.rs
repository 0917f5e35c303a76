//! The headers that let a recording replay by itself.

use crate::support::{Folder, cells, sample};

const DEAL: &str = "wait 1s\nshow\n";

fn dealt(folder: &Folder, options: &str, headers: &str) -> String {
    let outcome = folder.run(
        &format!("sudoku-nokia --json {options}"),
        &format!("{headers}\n{DEAL}"),
    );
    cells(&outcome.shown()[0])
}

fn eeprom_header(image: &[u8]) -> String {
    gridcade_formats::script::Header::Eeprom(image.to_vec()).to_string()
}

#[test]
fn a_version_1_recording_still_replays() {
    let folder = Folder::new();
    folder.write("recording.txt", sample("recording-v1.txt"));
    folder.gridcade("run sudoku-nokia recording.txt").ok();
    assert_eq!(
        folder
            .gridcade("run sudoku-nokia recording.txt --seed 1")
            .status,
        Some(1)
    );
}

#[test]
fn the_seed_header_counts_unless_the_option_overrides_it() {
    let folder = Folder::new();
    assert_eq!(
        dealt(&folder, "", "version 1\nseed 5"),
        dealt(&folder, "--seed 5", "")
    );
    assert_eq!(dealt(&folder, "--seed 0", "seed 5"), dealt(&folder, "", ""));
    assert_ne!(dealt(&folder, "", "seed 5"), dealt(&folder, "", ""));
}

#[test]
fn the_eeprom_header_counts_unless_the_option_overrides_it() {
    let folder = Folder::new();
    let header = eeprom_header(&sample("pack-v1.bin"));
    let listed = String::from_utf8(sample("pack-v1.txt")).unwrap();
    assert!(listed.contains(&dealt(&folder, "", &header)));
    assert_eq!(
        dealt(&folder, "--eeprom new.bin", &header),
        dealt(&folder, "", "")
    );
    assert_eq!(folder.read("new.bin"), [0xFF; 512]);
}

#[test]
fn a_header_may_follow_comments_and_blank_lines() {
    let folder = Folder::new();
    let headers = "# My best game\n\nbounce\nseed 5";
    assert_eq!(dealt(&folder, "", headers), dealt(&folder, "--seed 5", ""));
}

#[test]
fn headers_work_on_standard_input() {
    let folder = Folder::new();
    let mut game = folder.start("run sudoku-nokia - --json");
    assert_eq!(
        cells(&game.show_after("seed 5\nwait 1s")),
        dealt(&folder, "--seed 5", "")
    );
    game.finish().ok();
}

#[test]
fn headers_that_cannot_be_honoured_are_refused() {
    let folder = Folder::new();
    folder
        .run("mines", "version 3")
        .refused(&["line 1", "update Gridcade"]);
    folder
        .run("mines", "seed 1\nseed 2")
        .refused(&["line 2", "already"]);
    folder
        .run("mines", &eeprom_header(&[0; 512]))
        .refused(&["line 1", "512", "1024"]);
}

#[test]
fn a_handhelds_version_1_recording_gives_the_pixels_and_saves_that_it_gave_when_released() {
    for console in ["arcade", "pocket"] {
        let folder = Folder::new();
        folder.write("game.txt", sample("handheld-v1.txt"));
        let command = format!("run {console} game.txt --eeprom save.bin");
        folder.gridcade(&command).ok();
        let made = |extension| sample(&format!("{console}-v1.{extension}"));
        assert!(folder.read("save.bin") == made("bin"), "{console}");
        assert!(folder.read("hint.png") == made("png"), "{console}");
    }
}

/// Only a recording on earlier firmware lets time pass for a `show`.
#[test]
fn a_look_at_earlier_firmware_waits_for_the_picture_and_moves_no_later_press() {
    let folder = Folder::new();
    let times = |arguments: &str, header: &str| {
        let mut game = folder.start(&format!("run {arguments} - --json"));
        let first = game.show_after(&format!("{header}\nwait 100ms"));
        let second = game.show_after("wait 900ms");
        game.finish().ok();
        [first, second].map(|shown| shown["time_ms"].as_u64().unwrap())
    };
    let [drawn, later] = times("arcade", "version 1");
    assert!(drawn > 100 && later == 1000, "{drawn} {later}");
    for (console, header) in [
        ("arcade", ""),
        ("arcade", "version 2"),
        ("mines", "version 1"),
    ] {
        assert_eq!(times(console, header), [100, 1000], "{console} {header}");
    }
    let expecting = "wait 100ms\nexpect GRIDCADE";
    folder
        .run("arcade", &format!("version 1\n{expecting}"))
        .ok();
    assert_eq!(folder.run("arcade", expecting).status, Some(1));
}

#[test]
fn firmware_that_is_asked_for_runs_a_version_1_recording_with_a_warning_unless_it_is_the_released()
{
    let folder = Folder::new();
    let script = "version 1\nwait 1s\nshow";
    folder.write(
        "released.hex",
        include_bytes!("../../firmware/v1/arcade.hex"),
    );
    let traced = folder.run("arcade --firmware released.hex --vcd trace.vcd", script);
    assert_eq!(traced.ok(), folder.run("arcade", script).ok());
    folder.gridcade("firmware mines -o mines.hex").ok();
    let other = folder.run("arcade --firmware mines.hex", script);
    assert!(other.stderr.contains("is version 1"), "{other:?}");
    assert!(other.stdout.contains("EASY"), "{other:?}");
}
