//! `--firmware`, with the files that `cargo xtask firmware` builds.

use std::fs;
use std::path::Path;

use gridcade_circuit::Console;
use gridcade_formats::firmware;
use gridcade_formats::hex::{self, Segment};

use crate::support::{Folder, sample};

pub fn built(name: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../target/firmware")
        .join(name);
    fs::read(path).expect("the firmware is missing; run `cargo xtask firmware`")
}

#[test]
fn the_version_1_recording_replays_on_elf_and_on_hex() {
    let folder = Folder::new();
    folder.write("recording.txt", sample("recording-v1.txt"));
    for name in ["sudoku-nokia.elf", "sudoku-nokia.hex"] {
        folder.write(name, built(name));
        folder
            .gridcade(&format!("run sudoku-nokia recording.txt --firmware {name}"))
            .ok();
    }
}

#[test]
fn the_firmware_and_the_native_engine_share_a_save() {
    let folder = Folder::new();
    folder.write("mines.hex", built("mines.hex"));
    folder
        .run(
            "mines --eeprom save.bin --firmware mines.hex",
            "wait 1s\npress red\nwait 200ms",
        )
        .ok();
    folder
        .run("mines --eeprom save.bin", "wait 1s\nexpect NORMAL")
        .ok();
}

#[test]
fn a_pause_is_kept_however_soon_the_run_ends() {
    let saved_after = |ms: u32| {
        let folder = Folder::new();
        let script = format!("wait 600ms\npress continue\nhold pause\nwait {ms}ms");
        folder.write("2048.hex", built("2048.hex"));
        folder
            .run("2048 --eeprom save.bin --firmware 2048.hex", &script)
            .ok();
        folder.read("save.bin")
    };
    let whole = saved_after(500);
    assert_ne!(whole, [0xFF; 1024]);
    for ms in [1, 2, 3, 10] {
        assert_eq!(saved_after(ms), whole, "{ms} ms");
    }
}

#[test]
fn a_wrong_file_is_refused_with_its_cause_before_a_save_is_made() {
    let folder = Folder::new();
    let run = || folder.run("mines --eeprom save.bin --firmware file", "show");
    run().refused(&["file: "]);
    for (contents, cause) in [
        (
            built("tictactoe.hex"),
            "for the ATmega16, but the console has an ATmega328P",
        ),
        (
            built("tictactoe.elf"),
            "for the ATmega16, but the console has an ATmega328P",
        ),
        (built("mines.elf")[..2000].to_vec(), "cut short"),
        (built("mines.hex")[..2000].to_vec(), "line "),
        (sample("pack-v1.hex"), "EEPROM image"),
        (sample("pack-v1.txt"), "neither an ELF nor an Intel HEX"),
    ] {
        folder.write("file", contents);
        run().refused(&["file: ", cause]);
    }
    assert!(!folder.path("save.bin").exists());
}

#[test]
fn firmware_runs_on_its_own_board_and_on_another_says_whose_it_is() {
    let board = |console: Console| format!("{:?}", console.wiring);
    let folder = Folder::new();
    for owner in Console::all() {
        folder.write("file", built(&format!("{}.hex", owner.name)));
        for console in Console::all() {
            let outcome = folder.run(&format!("{} --firmware file", console.name), "wait 1ms");
            if board(console) == board(owner) {
                outcome.ok();
            } else if console.wiring.mcu == owner.wiring.mcu {
                outcome.refused(&[&format!("of {}, not of {}", owner.name, console.name)]);
            }
        }
    }
}

#[test]
fn firmware_that_crashes_or_hangs_gives_status_1() {
    const JUMP_OUT_OF_FLASH: [u8; 4] = [0x0C, 0x94, 0xFF, 0xFF];
    const JUMP_TO_ITSELF: [u8; 2] = [0xFF, 0xCF];
    /// Clearing the status register and setting the stack pointer.
    const START_UP_BYTES: usize = 12;

    let flash = firmware::decode(&built("mines.hex")).unwrap().flash;
    let start_up = flash
        .windows(4)
        .position(|code| code == [0x11, 0x24, 0x1F, 0xBE])
        .unwrap();
    for (patch, cause) in [
        (&JUMP_OUT_OF_FLASH[..], "crashed"),
        (&JUMP_TO_ITSELF, "hung"),
    ] {
        let mut bytes = flash.clone();
        bytes[start_up + START_UP_BYTES..][..patch.len()].copy_from_slice(patch);
        let folder = Folder::new();
        folder.write("broken.hex", hex::write(&[Segment { address: 0, bytes }]));
        let outcome = folder.run("mines --firmware broken.hex", "wait 6s");
        assert!(
            outcome.status == Some(1) && outcome.stderr.contains(cause),
            "{outcome:?}"
        );
    }
}
