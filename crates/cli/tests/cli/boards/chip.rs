//! Where the chip meets its board: its clock, its reference, its room and its supply.

use serde_json::{Value, json};

use super::{assert_fails, diagram, project};
use crate::support::Folder;

/// What `show` gives on this circuit after a moment, with the board's entry changed by `edit`.
fn shown(folder: &Folder, circuit: [&str; 2], edit: impl Fn(&mut Value)) -> Value {
    let mut file: Value = serde_json::from_str(&diagram(circuit)).unwrap();
    edit(&mut file["parts"][0]);
    let outcome =
        (folder.write("diagram.json", file.to_string())).run(". --json", "wait 200ms\nshow");
    serde_json::from_str(&outcome.stdout).unwrap()
}

#[track_caller]
fn assert_says(shown: &Value, key: &str, words: &str) {
    assert!(shown[key].to_string().contains(words), "{shown}");
}

#[test]
fn aref_loads_its_source_and_must_not_meet_the_chips_own_reference() {
    let folder = project("chip/reference", ["", ""]);
    let with = |wires: &str| {
        shown(
            &folder,
            [
                "r wokwi-resistor value=5k",
                &format!("uno:A0-uno:3.3V {wires}"),
            ],
            |_| (),
        )
    };
    // 5 V through 5 k into 32 k is 4.32 V.
    assert_eq!(
        with("uno:2-uno:GND.1 uno:5V-r:1 r:2-uno:AREF")["serial"],
        "781\r\n"
    );
    assert_eq!(with("")["serial"], "676\r\n");
    assert_says(
        &with("uno:AREF-uno:3.3V"),
        "faults",
        "AREF: a short circuit",
    );
    assert_says(
        &with("uno:2-uno:GND.1"),
        "faults",
        "AREF, which has no voltage",
    );
}

#[test]
fn the_boards_frequency_is_followed() {
    let circuit = ["bz wokwi-buzzer", "bz:1-uno:GND.1 bz:2-uno:9"];
    let folder = project("chip/all_high", circuit);
    for (frequency, tones) in [("16 MHz", [880]), ("8m", [440])] {
        let shown = shown(&folder, circuit, |uno| {
            uno["attrs"] = json!({"frequency": frequency})
        });
        assert_eq!(
            (&shown["tones"], &shown["warnings"]),
            (&json!(tones), &json!([]))
        );
    }
}

#[test]
fn pins_that_each_keep_their_limit_may_pass_the_chips() {
    let folder = project("chip/all_high", ["", ""]);
    // Each takes 34.5 mA.
    let warnings = |last_pin| {
        let parts = String::from_iter(
            (2..=last_pin).map(|pin| format!("r{pin} wokwi-resistor value=120;")),
        );
        let wires = String::from_iter(
            (2..=last_pin).map(|pin| format!("uno:{pin}-r{pin}:1 r{pin}:2-uno:GND.1 ")),
        );
        shown(&folder, [&parts, &wires], |_| ())["warnings"].to_string()
    };
    assert_eq!(warnings(6), "[]");
    assert!(warnings(7).contains("limit of 200 mA"));
}

#[test]
fn a_program_must_leave_room_for_its_boards_bootloader_and_is_told_of_its_eeprom_section() {
    let folder = project("chip/large", ["", ""]);
    let on_uno = shown(&folder, ["", ""], |_| ());
    assert_eq!(on_uno["faults"], json!([]));
    assert_says(&on_uno, "warnings", ".eeprom section is not loaded");
    folder.run(". --eeprom save.bin --strict", "wait 10ms").ok();
    let on_nano = shown(&folder, ["", ""], |board| {
        board["type"] = json!("wokwi-arduino-nano")
    });
    assert_says(&on_nano, "faults", "a Nano has 30720");
}

#[test]
fn the_uart_and_the_monitor_hear_what_is_wired_to_them() {
    let folder = project("chip/two_lines", ["", ""]);
    let with = |wires| {
        let shown = shown(&folder, ["", wires], |_| ());
        (shown["serial"].clone(), shown["leds"]["uno"].is_array())
    };
    assert_eq!(with(""), (json!("u"), false));
    assert_eq!(with("uno:0-uno:1"), (json!("u"), true));
    assert_eq!(with("uno:3-$serialMonitor:RX"), (json!("s"), false));
}

#[test]
fn a_stack_may_lie_among_the_data_but_not_grow_into_it() {
    let folder = project("chip/stacks", ["", ""]);
    for file in ["sketch.hex", "sketch.elf"] {
        let run = |script| folder.run(&format!("diagram.json --firmware {file}"), script);
        run("send t\nexpect-serial task").ok();
        for script in ["send a\nwait 10ms", "send h\nwait 10ms"] {
            assert_fails(run(script), &["stack overflow"]);
        }
    }
}
