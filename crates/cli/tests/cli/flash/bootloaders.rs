//! Uploads through the Arduino core's own bootloaders, which run on the emulator.

use std::fs;

use gridcade_circuit::Arduino;
use gridcade_circuit::{Bench, Console, Options};
use gridcade_toolchain::bootloader;
use rustix::termios;

use super::{assert_advises, built_in, cable::Cable, flash};
use crate::support::{Folder, Outcome};

/// The firmware as it was just built, since the image inside the program may be older.
const GAME: &str = "--firmware game.hex";
const WRITE_PAGE: u8 = b'd';

fn folder_with_game() -> Folder {
    let built = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../target/firmware/2048.hex"
    );
    let folder = Folder::new();
    folder.write(
        "game.hex",
        fs::read(built).expect("run `cargo xtask firmware`"),
    );
    folder
}

fn console() -> Console {
    "2048".parse().unwrap()
}

#[track_caller]
fn assert_uploaded(outcome: &Outcome) {
    let is_done = outcome.stdout.ends_with(" is on the board.\n");
    assert!(outcome.status == Some(0) && is_done, "{outcome:?}");
}

#[track_caller]
fn assert_says(bench: &Bench, words: &str) {
    let reading = bench.read();
    assert!(
        reading.text.iter().any(|line| line.contains(words)),
        "{reading}"
    );
}

/// Wins the demo, which begins with two tiles of 1024.
fn assert_plays(board: &mut Arduino) {
    let mut bench = board.switch_on(console(), Options::default());
    bench.hold("pause").unwrap();
    bench.wait(500);
    bench.release("pause").unwrap();
    bench.wait(100);
    for button in ["continue", "left"] {
        bench.press(button).unwrap();
    }
    bench.wait(500);
    assert_says(&bench, "YOU WIN");
    assert_eq!(bench.take_faults(), [""; 0]);
}

fn assert_second_try_succeeds(cable: Cable, folder: &Folder, board: &mut Arduino) {
    board.reset();
    assert_uploaded(&cable.flash(folder, GAME, board));
    assert_plays(board);
}

#[test]
fn the_image_inside_the_program_goes_through_optiboot_with_no_other_program() {
    let (folder, mut board) = (
        Folder::new(),
        Arduino::with_bootloader(&bootloader::read(bootloader::OPTIBOOT)),
    );
    let outcome = Cable::new().flash(&folder, "2048", &mut board);
    assert_uploaded(&outcome);
    assert!(
        outcome.stderr.ends_with("Writing\nVerifying\n"),
        "{outcome:?}"
    );
    assert!(folder.names().is_empty());
    assert!(board.flash().starts_with(&built_in(&folder, "2048")));
}

/// Only the old bootloader reaches the EEPROM, so only with that one can a mistake show.
#[test]
fn an_old_nano_is_found_out_and_resumes_the_game_that_it_had_saved() {
    let mut before = Bench::new(console(), Options::default());
    before.wait(1000);
    for button in ["continue", "left", "down", "right", "pause"] {
        before.press(button).unwrap();
        before.wait(300);
    }
    assert!(before.settle_within(2000));

    let (folder, mut board) = (
        folder_with_game(),
        Arduino::with_bootloader(&bootloader::read(bootloader::OLD_NANO)),
    );
    let ask = |board: &mut Arduino, request: &[u8]| {
        let reply = board.exchange(57_600, &[request, b" "].concat());
        reply[1..reply.len() - 1].to_vec()
    };
    // Each pair of bytes takes 7 ms to write, and an exchange ends after 10 ms of silence.
    let pairs = (0u16..).zip(before.eeprom().chunks(2));
    for (word, pair) in pairs.filter(|(_, pair)| *pair != [0xFF; 2]) {
        ask(&mut board, &[b"U", &word.to_le_bytes()[..]].concat());
        ask(&mut board, &[b"d\0\x02E", pair].concat());
    }
    let outcome = Cable::new().flash(&folder, GAME, &mut board);
    assert_uploaded(&outcome);
    assert!(outcome.stderr.contains("old Nano"), "{outcome:?}");
    ask(&mut board, b"U\0\0");
    let eeprom = ask(&mut board, b"t\x04\0E");
    assert_eq!(eeprom, before.eeprom());

    let options = Options {
        eeprom: Some(eeprom),
        ..Options::default()
    };
    let mut after = board.switch_on(console(), options);
    after.wait(3000);
    for button in ["down", "down", "continue"] {
        after.press(button).unwrap();
    }
    for bench in [&mut before, &mut after] {
        bench.press("continue").unwrap();
        bench.wait(300);
    }
    assert!(after.read().grid.is_some());
    assert_eq!(after.read().grid, before.read().grid);
}

#[test]
fn a_board_with_another_chip_is_left_as_it_was() {
    let folder = folder_with_game();
    let mut board = Arduino::with_bootloader(&bootloader::read("optiboot/optiboot_atmega168.hex"));
    let before = board.flash();
    let outcome = Cable::new().flash(&folder, GAME, &mut board);
    assert_advises(&outcome, "ATmega168, so nothing was written; use an Uno");
    assert_eq!(board.flash(), before);
    let mut right_board = Arduino::with_bootloader(&bootloader::read(bootloader::OPTIBOOT));
    assert_second_try_succeeds(Cable::new(), &folder, &mut right_board);
}

/// The stand-in is a real bootloader that gives the clone's version.
#[test]
fn a_clone_with_an_lgt8f328p_is_left_as_it_was() {
    for arguments in [
        "arcade",
        "2048 --board nano-old",
        "arcade --programmer arduino",
    ] {
        let mut board = Arduino::with_bootloader(&bootloader::read(bootloader::OLD_NANO));
        let before = board.flash();
        let outcome = Cable::new().flash_through(&Folder::new(), arguments, |baud, request| {
            let mut reply = board.exchange(baud, request);
            if request == b"A\x81 " {
                reply[1] = 5;
            }
            Some(reply)
        });
        assert_advises(&outcome, "LGT8F328P, so nothing was written");
        assert_eq!(board.flash(), before);
    }
}

#[test]
fn a_busy_port_works_once_the_serial_monitor_is_closed() {
    let (folder, cable) = (folder_with_game(), Cable::new());
    termios::ioctl_tiocexcl(&cable.host_end).unwrap();
    cable.host_end.lock().unwrap();
    let outcome = flash(&folder, &format!("{GAME} --port {}", cable.port));
    assert_advises(&outcome, "in use; close any serial monitor");
    termios::ioctl_tiocnxcl(&cable.host_end).unwrap();
    cable.host_end.unlock().unwrap();
    let mut board = Arduino::with_bootloader(&bootloader::read(bootloader::OPTIBOOT));
    assert_second_try_succeeds(cable, &folder, &mut board);
}

#[test]
fn a_cable_pulled_halfway_costs_only_another_try() {
    let (folder, mut board) = (
        folder_with_game(),
        Arduino::with_bootloader(&bootloader::read(bootloader::OPTIBOOT)),
    );
    let mut pages = 0;
    let outcome = Cable::new().flash_through(&folder, GAME, |baud, request| {
        pages += usize::from(request[0] == WRITE_PAGE);
        (pages < 45).then(|| board.exchange(baud, request))
    });
    assert_advises(&outcome, "check the cable");
    assert_second_try_succeeds(Cable::new(), &folder, &mut board);
}

#[test]
fn a_byte_damaged_on_the_wire_fails_to_verify() {
    let (folder, mut board) = (
        folder_with_game(),
        Arduino::with_bootloader(&bootloader::read(bootloader::OPTIBOOT)),
    );
    let mut pages = 0;
    let outcome = Cable::new().flash_through(&folder, GAME, |baud, request| {
        let mut request = request.to_vec();
        if request[0] == WRITE_PAGE {
            request[4 + 5] ^= u8::from(pages == 2);
            pages += 1;
        }
        Some(board.exchange(baud, &request))
    });
    assert_advises(&outcome, "the byte at 0x0105 reads back as");
    assert_advises(&outcome, "try again");
    assert_second_try_succeeds(Cable::new(), &folder, &mut board);
}

#[test]
fn naming_the_wrong_nano_is_answered_with_the_other() {
    let mut board = Arduino::with_bootloader(&bootloader::read(bootloader::OLD_NANO));
    let outcome = Cable::new().flash(&Folder::new(), "2048 --board nano", &mut board);
    assert_advises(&outcome, "try --board nano-old");
}
