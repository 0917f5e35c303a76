//! What the builder is told when avrdude fails.

use std::io;

use gridcade_upload::{Avrdude, Board, Failure, Reply, Upload};

use crate::{attempt, fails, mega16, succeeds, uno};

fn assert_advice(upload: &Upload, log: &str, advice: &str) {
    let message = attempt(upload, &[fails(log), fails(log)])
        .0
        .unwrap_err()
        .to_string();
    assert!(message.contains(advice), "{log:?} gave: {message}");
    assert_eq!(message.lines().count(), 1);
}

#[test]
fn a_port_that_does_not_open_is_explained() {
    for start in [
        "OS error: cannot open port PORT",
        "can't open device \"PORT\"",
    ] {
        for (cause, advice) in [
            ("Permission denied", "usermod -aG dialout"),
            ("No such file or directory", "no board on PORT"),
            ("Device or resource busy", "serial monitor"),
            ("Access is denied.", "serial monitor"),
        ] {
            assert_advice(&uno(), &format!("avrdude: {start}: {cause}"), advice);
        }
    }
}

#[test]
fn the_troubles_of_clones_are_explained() {
    for (log, advice) in [
        ("ser_open(): can't set com-state for COM3", "3.5.2019.1"),
        (
            "cannot set com-state for COM3\ncannot open port",
            "3.5.2019.1",
        ),
        (
            "verification error, first mismatch at byte 0x7000",
            "28,672",
        ),
        (
            "verification mismatch\ndevice 0xff != input 0x0c at addr 0x7080",
            "28,672",
        ),
        (
            "verification mismatch\ndevice 0xff != input 0x0c at addr 0x0700",
            "the wires",
        ),
    ] {
        assert_advice(&uno(), log, advice);
    }
}

#[test]
fn the_wrong_bootloader_names_the_other_one() {
    let log = "programmer is not responding\nattempt 10 of 10: not in sync: resp=0x00";
    for (board, advice) in [
        (Some(Board::Nano), "try --board nano-old"),
        (Some(Board::NanoOld), "new one, so try --board nano"),
        (Some(Board::Uno), "free D0 and D1"),
        (None, "neither"),
    ] {
        assert_advice(&Upload { board, ..uno() }, log, advice);
    }
}

#[test]
fn trouble_with_a_programmer_or_its_chip_is_explained() {
    for (log, advice) in [
        (
            "cannot find USB device with vid=0x16c0 pid=0x5dc",
            "--programmer usbasp-clone",
        ),
        (
            "could not find USB device with vid=0x16c0",
            "plug it in, or",
        ),
        (
            "cannot open USB device: Permission denied\ncannot find USB device",
            "udev",
        ),
        (
            "cannot query manufacturer for device\ncannot find USB device",
            "udev",
        ),
        ("cannot find programmer id usbasp", "knows no programmer"),
        ("program enable: target does not answer (0x01)", "crystal"),
        (
            "Yikes!  Invalid device signature.\nexpected signature for",
            "ISP wires",
        ),
        (
            "expected signature for ATmega16 is 1E 94 03",
            "not an atmega16",
        ),
        ("verification mismatch", "read back"),
        ("something new", "its own message"),
    ] {
        assert_advice(&mega16(), log, advice);
    }
}

#[test]
fn arduino_isp_gets_advice_about_its_own_two_resets() {
    for name in ["arduino_as_isp", "stk500v1"] {
        let programmer = Some(name.into());
        let upload = Upload {
            programmer,
            ..mega16()
        };
        assert_advice(&upload, "attempt 10 of 10: not in sync: resp=0x15", "10 µF");
        assert_advice(&upload, "Yikes!  Invalid device signature.", "D10");
    }
}

#[test]
fn an_old_usbasps_warning_is_called_harmless_only_if_it_worked() {
    let log = "avrdude error: cannot set sck period; please check for usbasp firmware update";
    let warned = Reply {
        log: log.into(),
        ..succeeds("0x3f 0xc1")
    };
    let (outcome, avrdude) = attempt(&mega16(), &[warned, succeeds("")]);
    assert!(outcome.is_ok() && avrdude.notes.contains("harmless"));

    let log = format!("{log}\nprogram enable: target does not answer (0x01)");
    let (outcome, avrdude) = attempt(&mega16(), &[fails(&log)]);
    assert!(
        outcome
            .unwrap_err()
            .to_string()
            .contains("slow-clock jumper")
    );
    assert_eq!(avrdude.notes, "");
}

#[test]
fn a_missing_avrdude_is_explained() {
    struct Missing;
    impl Avrdude for Missing {
        fn run(&mut self, _: &[String]) -> io::Result<Reply> {
            Err(io::ErrorKind::NotFound.into())
        }

        fn note(&mut self, _: &str) {}
    }
    assert!(matches!(uno().run(&mut Missing), Err(Failure::NoAvrdude)));
}
