//! Finding the port in a made-up `/dev`.

#![expect(deprecated, reason = "a released function keeps working")]

use std::fs;

use gridcade_upload::{Failure, find_port};

/// The devices that a computer has with no board plugged in.
const ALWAYS: [&str; 4] = ["tty0", "ttyS0", "cu.Bluetooth-Incoming-Port", "null"];

fn find_among(names: &[&str]) -> Result<String, Failure> {
    let devices = tempfile::tempdir().unwrap();
    for name in ALWAYS.iter().chain(names) {
        fs::write(devices.path().join(name), "").unwrap();
    }
    find_port(devices.path())
}

#[test]
fn the_only_usb_port_is_found() {
    for name in ["ttyACM0", "ttyUSB3", "cu.usbmodem1101", "cu.wchusbserial10"] {
        // macOS lists each port twice, and the `tty.` one waits for a modem's carrier.
        let port = find_among(&[name, "tty.usbmodem1101"]).unwrap();
        assert!(port.ends_with(name), "{port}");
    }
}

#[test]
fn with_no_usb_port_there_is_no_board() {
    assert!(matches!(find_among(&[]), Err(Failure::NoBoard)));
}

#[test]
fn several_ports_are_listed_and_none_is_guessed() {
    let message = find_among(&["ttyUSB0", "ttyACM0"]).unwrap_err().to_string();
    for word in ["--port", "ttyACM0", "ttyUSB0"] {
        assert!(message.contains(word), "{message}");
    }
}
