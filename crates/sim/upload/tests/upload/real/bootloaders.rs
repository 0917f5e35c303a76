//! Uploads by avrdude through the Arduino core's own bootloaders, which run on the emulator.

use gridcade_circuit::Arduino;
use gridcade_circuit::{Bench, Options};
use gridcade_toolchain::bootloader;
use gridcade_upload::{Installed, Upload};

use super::{copy_of_firmware, upload_to};
use crate::uno;

/// Uploads a console to a chip with this bootloader, and switches its board on.
fn upload_and_start(bootloader: &str, console: &str) -> Bench {
    let mut board = Arduino::with_bootloader(&bootloader::read(bootloader));
    let folder = tempfile::tempdir().unwrap();
    let firmware = copy_of_firmware(console, folder.path());
    let exchange = |baud, bytes: &[u8]| board.exchange(baud, bytes);
    upload_to(Upload { firmware, ..uno() }, Installed, exchange).unwrap();
    board.switch_on(console.parse().unwrap(), Options::default())
}

fn says(bench: &Bench, words: &str) -> bool {
    bench.read().text.iter().any(|line| line.contains(words))
}

#[test]
fn a_game_uploaded_through_optiboot_is_played_to_its_end() {
    let mut bench = upload_and_start(bootloader::OPTIBOOT, "2048");
    // The demo begins with two tiles of 1024.
    bench.hold("pause").unwrap();
    bench.wait(500);
    bench.release("pause").unwrap();
    bench.wait(100);
    assert!(says(&bench, "START GAME"), "{}", bench.read());
    bench.press("continue").unwrap();
    assert!(says(&bench, "SCORE 0"), "{}", bench.read());
    bench.press("left").unwrap();
    bench.wait(500);
    assert!(says(&bench, "YOU WIN"), "{}", bench.read());
    assert_eq!(bench.take_faults(), [""; 0]);
}

#[test]
fn an_old_nano_is_found_out_and_takes_the_game_too() {
    let mut bench = upload_and_start(bootloader::OLD_NANO, "2048");
    bench.wait(3000);
    bench.press("continue").unwrap();
    assert!(says(&bench, "SCORE 0"), "{}", bench.read());
    assert_eq!(bench.take_faults(), [""; 0]);
}
