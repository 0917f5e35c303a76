//! Which commands are run.

use gridcade_upload::{Board, Upload};

use crate::{attempt, fails, mega16, succeeds, uno};

const OUR_FUSES: &str = "0x3f\n0xc1\n";
const WITHOUT_EESAVE: &str = "0x3f\n0xc9\n";
const FACTORY_FUSES: &str = "0xe1\n0x99\n";
const INSPECT: &str =
    "-p m16 -c usbasp -B 32 -U lfuse:r:-:h -U hfuse:r:-:h -U eeprom:r:saved.hex:i";

#[test]
fn each_board_gets_its_bootloaders_speed() {
    for (board, baud) in [("uno", 115_200), ("nano", 115_200), ("nano-old", 57_600)] {
        let board = Some(board.parse().unwrap());
        let (outcome, avrdude) = attempt(&Upload { board, ..uno() }, &[succeeds("")]);
        outcome.unwrap();
        let expected = format!("-p m328p -c arduino -P PORT -b {baud} -D -U flash:w:game.hex:i");
        assert_eq!(avrdude.commands, [expected]);
    }
}

#[test]
fn without_a_board_the_old_bootloader_is_tried_next() {
    let (outcome, avrdude) = attempt(&uno(), &[fails("not in sync: resp=0x00"), succeeds("")]);
    outcome.unwrap();
    assert!(avrdude.commands[0].contains("-b 115200"));
    assert!(avrdude.commands[1].contains("-b 57600"));
    assert!(avrdude.notes.contains("--board nano-old"));
}

#[test]
fn a_chip_that_keeps_its_eeprom_gets_only_the_program() {
    let (outcome, avrdude) = attempt(&mega16(), &[succeeds(OUR_FUSES), succeeds("")]);
    outcome.unwrap();
    let program = "-p m16 -c usbasp -U flash:w:game.hex:i";
    assert_eq!(avrdude.commands, [INSPECT, program]);
    assert!(!avrdude.notes.contains("warning"));
}

#[test]
fn a_pack_goes_on_top_of_the_restored_eeprom() {
    let pack = Some("pack.hex".into());
    let replies = [succeeds(WITHOUT_EESAVE), succeeds("")];
    let (outcome, avrdude) = attempt(&Upload { pack, ..mega16() }, &replies);
    outcome.unwrap();
    let transfers = "-U flash:w:game.hex:i -U eeprom:w:saved.hex:i -U eeprom:w:pack.hex:i";
    assert_eq!(avrdude.commands[1], format!("-p m16 -c usbasp {transfers}"));
}

#[test]
fn a_new_chip_is_written_slowly_and_keeps_its_fuses() {
    let (outcome, avrdude) = attempt(&mega16(), &[succeeds(FACTORY_FUSES), succeeds("")]);
    outcome.unwrap();
    assert!(avrdude.commands[1].contains("-B 32"));
    assert!(!avrdude.commands.concat().contains("fuse:w"));
    assert!(avrdude.notes.contains("--fuses"));
}

#[test]
fn a_broken_upload_leaves_the_command_that_restores_the_eeprom() {
    let (outcome, avrdude) = attempt(&mega16(), &[succeeds(WITHOUT_EESAVE), fails("")]);
    assert!(outcome.is_err());
    let restore = "avrdude -p m16 -c usbasp -B 32 -U eeprom:w:saved.hex:i";
    assert!(avrdude.notes.contains(restore), "{}", avrdude.notes);
}

#[test]
fn nothing_is_erased_without_a_backup_or_through_a_bootloader_in_disguise() {
    let programmer = Some("arduino_as_isp".into());
    let upload = Upload {
        programmer,
        ..uno()
    };
    for reply in [fails(""), succeeds(""), succeeds("0x0\n0x0\n")] {
        let (outcome, avrdude) = attempt(&upload, &[reply]);
        assert!(outcome.is_err());
        assert!(!avrdude.commands.concat().contains(":w:"));
    }
}

#[test]
fn arduino_isp_under_its_old_name_never_touches_the_eeprom() {
    let programmer = Some("stk500v1".into());
    let upload = Upload {
        programmer,
        ..mega16()
    };
    let (outcome, avrdude) = attempt(&upload, &[succeeds(OUR_FUSES), succeeds("")]);
    outcome.unwrap();
    assert!(avrdude.commands[1].contains("-b 19200"));
    assert!(!avrdude.commands.concat().contains("eeprom"));

    let (outcome, _) = attempt(&upload, &[succeeds(WITHOUT_EESAVE)]);
    assert!(outcome.unwrap_err().to_string().contains("--fuses"));
}

#[test]
fn a_dry_run_prints_the_commands_of_a_real_one() {
    let with_fuses = Upload {
        fuses: true,
        ..mega16()
    };
    let first = "avrdude -p m16 -c usbasp -B 32 -U hfuse:w:0xC1:m -U lfuse:w:0x3F:m";
    assert_eq!(with_fuses.dry_run().unwrap()[0], first);
    let ok = || succeeds("");
    for (upload, replies) in [
        (uno(), vec![fails("not in sync"), ok()]),
        (mega16(), vec![succeeds(WITHOUT_EESAVE), ok()]),
        (with_fuses, vec![ok(), succeeds(OUR_FUSES), ok()]),
    ] {
        let lines = upload.dry_run().unwrap();
        let printed = lines
            .iter()
            .filter_map(|line| line.strip_prefix("avrdude "));
        assert_eq!(
            attempt(&upload, &replies).1.commands,
            Vec::from_iter(printed)
        );
    }
}

#[test]
fn a_dry_run_quotes_awkward_paths() {
    let firmware = "my games/$it's.hex".into();
    let lines = Upload { firmware, ..uno() }.dry_run().unwrap();
    let words = shlex::split(&lines[0]).unwrap();
    assert_eq!(words.last().unwrap(), "flash:w:my games/$it's.hex:i");
}

#[test]
fn options_that_do_not_go_together_run_nothing() {
    let named = |name: &str| Some(name.to_owned());
    let (board, pack) = (Some(Board::Nano), Some("pack.hex".into()));
    for (upload, advice) in [
        (
            Upload {
                fuses: true,
                ..uno()
            },
            "--fuses",
        ),
        (
            Upload {
                pack: pack.clone(),
                ..uno()
            },
            "--pack",
        ),
        (Upload { board, ..mega16() }, "--board"),
        (
            Upload {
                board,
                programmer: named("usbasp"),
                ..uno()
            },
            "--board",
        ),
        (
            Upload {
                programmer: named("Arduino"),
                ..mega16()
            },
            "no bootloader",
        ),
        (
            Upload {
                pack,
                programmer: named("stk500v1"),
                ..mega16()
            },
            "arduino_as_isp",
        ),
    ] {
        let message = attempt(&upload, &[]).0.unwrap_err().to_string();
        assert!(message.contains(advice), "{message}");
        assert!(upload.dry_run().is_err());
    }
}
