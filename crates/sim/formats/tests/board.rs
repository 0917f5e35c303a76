//! Board files, `wokwi.toml`, scenarios and the probes of a script.

use gridcade_formats::board::{self, Board, Kind};
use gridcade_formats::script::{Line, Step, parse_line};

const BOARD: &str = r#"{
  "editor": "wokwi",
  "parts": [
    { "type": "wokwi-arduino-nano", "id": "nano", "top": 1.5, "attrs": null },
    { "type": "wokwi-breadboard-half", "id": "bb" },
    { "type": "wokwi-resistor", "id": "r1", "attrs": { "value": "4.7k" } },
    { "type": "wokwi-pushbutton", "id": "btn", "attrs": { "bounce": 0 } },
    { "type": "wokwi-gnd", "id": "gnd" }, { "type": "wokwi-junction", "id": "j1" }
  ],
  "connections": [
    [ "nano:2", "bb:7t.a", "green", [ "v0" ] ],
    [ "r1:1", "bb:7t.e", "", [ "$bb" ] ],
    [ "r1:2", "bb:7b.f" ],
    [ "btn:1.r", "bb:7b.j" ],
    [ "btn:2.l", "j1:J" ], [ "j1:J", "gnd:GND" ],
    [ "nano:1", "$serialMonitor:RX" ],
    [ "gone:A", "nano:3", "red", [ "h0" ] ]
  ]
}"#;

fn refusal(file: &str) -> String {
    board::decode(file.as_bytes()).unwrap_err().to_string()
}

#[test]
fn wires_are_followed_through_a_breadboard_but_not_across_its_gap() {
    let Board {
        parts,
        rails,
        deleted_parts,
        ..
    } = board::decode(BOARD.as_bytes()).unwrap();
    let net = |part: usize, pin| parts[part].net(pin).unwrap();
    assert_eq!([net(0, "2"), net(2, "2")], [net(2, "1"), net(3, "1.l")]);
    assert_ne!(net(2, "1"), net(2, "2"));
    assert_eq!([net(3, "2.r"), net(0, "GND.2")], [rails[0]; 2]);
    assert_eq!(parts[2].kind, Kind::Resistor { ohms: 4700.0 });
    assert_eq!(parts[5].kind, Kind::Junction);
    assert_eq!(deleted_parts, ["\"gone\""]);
}

#[test]
fn an_attribute_is_followed_or_harmless_or_listed() {
    let part = |kind: &str, attributes: &str| {
        let part = format!(r#"{{"type": "wokwi-{kind}", "id": "a", "attrs": {{{attributes}}}}}"#);
        let file = format!(r#"{{"parts": [{part}, {{"type": "gridcade-atmega16", "id": "b"}}]}}"#);
        board::decode(file.as_bytes()).unwrap().parts.remove(0)
    };
    for (kind, attribute, is_listed) in [
        ("ili9341", r#""flipHorizontal": "1""#, true),
        ("ili9341", r#""flipVertical": "1""#, true),
        ("ili9341", r#""swapXY": "1""#, true),
        (
            "ili9341",
            r#""swapXY": "0", "flipVertical": "", "width": 240"#,
            false,
        ),
        ("ssd1306", r#""height": "32""#, true),
        ("resistor", r#""Value": "220""#, true),
        (
            "pushbutton",
            r#""color": "red", "key": "a", "xray": "1""#,
            false,
        ),
        ("servo", r#""horn": "cross""#, false),
    ] {
        let listed = Vec::from_iter(is_listed.then_some(attribute));
        assert_eq!(part(kind, attribute).ignored_attributes, listed);
    }
    let led = part("led", r#""color": "white", "lightColor": "blue""#);
    assert_eq!(
        led.kind,
        Kind::Led {
            colour: [0, 0, 255]
        }
    );
}

#[test]
fn it_reads_the_same_however_it_was_saved() {
    let utf16 = format!("\u{FEFF}{BOARD}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let one_long_line = BOARD.replace('\n', &" ".repeat(9000)).into_bytes();
    let windows = format!("\u{FEFF}{}", BOARD.replace('\n', "\r\n")).into_bytes();
    for file in [utf16, one_long_line, windows] {
        assert_eq!(board::decode(&file), board::decode(BOARD.as_bytes()));
    }
}

#[test]
fn each_mistake_is_refused_with_its_place() {
    for (right, wrong, message) in [
        (
            "\"bb\" }",
            "\"bb\", }",
            "line 5, column 52: broken JSON: key must be a string",
        ),
        (
            "arduino-nano",
            "arduino-mega",
            "line 4, column 5: nano: \"wokwi-arduino-mega\" is another chip",
        ),
        (
            "wokwi-gnd",
            "wokwi-arduino-uno",
            "line 8, column 5: this is a second chip",
        ),
        (
            "\"id\": \"gnd\"",
            "\"id\": \"r1\"",
            "line 8, column 5: a second part has the id",
        ),
        (
            "\"id\": \"gnd\"",
            "\"id\": \"\\u001b[2J\"",
            "line 8, column 5: an id is 1 to 64",
        ),
        (
            ", \"id\": \"bb\"",
            "",
            "line 5, column 5: missing field `id`",
        ),
        (
            "4.7k",
            "lots",
            "line 6, column 5: r1: its value is a resistance",
        ),
        (
            "nano:2",
            "nano:D2",
            "line 11, column 7: \"nano:D2\" does not exist; the pins of nano are 0 1",
        ),
        (
            "bb:7b.f",
            "bb:31b.f",
            "line 13, column 15: \"bb:31b.f\" does not exist",
        ),
        (
            "r1:2",
            "r2:2",
            "line 13, column 7: \"r2:2\": no part has the id",
        ),
        (
            ", \"j1:J\"",
            "",
            "line 15, column 5: a connection starts with two ends",
        ),
        ("wokwi-arduino-nano", "wokwi-servo", "\"parts\" has no chip"),
    ] {
        let found = refusal(&BOARD.replacen(right, wrong, 1));
        assert!(found.starts_with(message), "{found}");
    }
}

#[test]
fn limits_are_kept() {
    let many = |kind: &str, count| {
        let parts = (0..count).map(|id| format!(r#"{{"type":"{kind}","id":"{id}"}}"#));
        refusal(&format!(
            r#"{{"parts":[{}]}}"#,
            parts.collect::<Vec<_>>().join(",")
        ))
    };
    assert!(many("wokwi-led", 251).contains("limit of 250 parts"));
    let wires = format!(
        "\"connections\": [{}",
        "[\"nano:2\", \"nano:3\"],".repeat(2000)
    );
    assert!(refusal(&BOARD.replace("\"connections\": [", &wires)).contains("2000 connections"));
    assert!(many("wokwi-ili9341", 5).contains("limit of 4 displays"));
    assert!(refusal(&" ".repeat((1 << 20) + 1)).contains("limit of 1024 KiB"));
    assert!(refusal(&format!(r#"{{"parts":{}"#, "[".repeat(100_000))).contains("broken JSON"));
}

#[test]
fn a_script_has_probes() {
    let step = |line: &str| match parse_line(line) {
        Ok(Some(Line::Step(step))) => Ok(step),
        other => Err(format!("{other:?}")),
    };
    assert_eq!(
        step("SEND \" a#B\" # typed"),
        Ok(Step::Send(b" a#B\n".into()))
    );
    assert_eq!(
        step(&Step::send_line(b" a#B\n").unwrap()),
        Ok(Step::Send(b" a#B\n".into()))
    );
    assert_eq!(
        step("expect-serial Ready"),
        Ok(Step::ExpectSerial("Ready".into()))
    );
    assert!(step("expect-pin 13 on").unwrap_err().contains("high|low"));
    assert!(
        step("expect-screenshot a.txt")
            .unwrap_err()
            .contains(".png")
    );
}

#[cfg(feature = "projects")]
mod projects {
    use std::time::Duration;

    use gridcade_formats::script::{Command, Step};
    use gridcade_formats::{project, scenario};

    #[test]
    fn a_project_names_its_firmware() {
        let file = "\u{FEFF}[wokwi]\r\nversion = 1\r\nfirmware = 'build\\a.hex'\r\n[net]\r\n";
        assert_eq!(
            project::decode(file.as_bytes()).unwrap().firmware,
            "build/a.hex"
        );
        let error = project::decode(b"\n[wokwi]\nelf = 'a.elf'").unwrap_err();
        assert_eq!(
            error.to_string(),
            "line 2, column 1: missing field `firmware`"
        );
    }

    #[test]
    fn a_scenario_becomes_steps() {
        let file = "name: x\r\nsteps:\r\n  - delay: 1.5s\r\n  - name: why\r\n    wait-serial: 42\r\n  \
            - write-serial: [1, 255]\r\n  - set-control: {part-id: J, control: y, value: '-0.5'}\r\n";
        let set = Command::Set {
            name: "j.y".into(),
            value: 256,
        };
        let steps = [
            (3, Step::Delay(Duration::from_millis(1500))),
            (4, Step::ExpectSerial("42".into())),
            (6, Step::Send(vec![1, 255])),
            (7, Step::Command(set)),
        ];
        assert_eq!(scenario::decode(file.as_bytes()), Ok(steps.into()));
    }

    #[test]
    fn a_delay_has_all_of_wokwis_units() {
        for (time, nanoseconds) in [
            ("250us", 250_000),
            ("125 NS", 125),
            ("0.5ms", 500_000),
            ("0", 0),
        ] {
            let steps = scenario::decode(format!("steps:\n- delay: {time}").as_bytes());
            let delay = Step::Delay(Duration::from_nanos(nanoseconds));
            assert_eq!(steps, Ok(vec![(2, delay)]));
        }
    }

    #[test]
    fn a_bad_step_is_refused_with_its_line() {
        for (step, words) in [
            ("delay: 100", "a number and a unit"),
            ("touch: {x: 1}", "touch"),
            ("{delay: 1s, wait-serial: a}", "exactly one"),
            (
                "set-control: {part-id: p, control: position, value: 700}",
                "from 0 to 1",
            ),
            (
                "set-control: {part-id: p, control: heat, value: 1}",
                "unknown control",
            ),
            ("expect-pin: {part-id: uno, pin: 2}", "value"),
            ("take-screenshot: {part-id: lcd}", "save-to"),
        ] {
            let file = format!("steps:\n- delay: 1s\n- {step}\n");
            let error = scenario::decode(file.as_bytes()).unwrap_err().to_string();
            assert!(
                error.starts_with("line 3, ") && error.contains(words),
                "{error}"
            );
        }
    }

    #[test]
    fn aliases_cannot_blow_a_small_file_up() {
        let levels =
            (1..40).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1));
        let file = format!("a0: &a0 [1]\n{}steps: *a39\n", levels.collect::<String>());
        assert!(scenario::decode(file.as_bytes()).is_err());
    }
}
