//! Reading board files.

use super::Netlist;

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
    Netlist::of_diagram(file.as_bytes())
        .err()
        .unwrap()
        .to_string()
}

#[test]
fn wires_are_followed_through_a_breadboard_but_not_across_its_gap() {
    let Netlist {
        parts,
        rails,
        deleted_parts,
        ..
    } = Netlist::of_diagram(BOARD.as_bytes()).unwrap();
    let net = |part: usize, pin| parts[part].net(pin).unwrap();
    assert_eq!([net(0, "2"), net(2, "2")], [net(2, "1"), net(3, "1.l")]);
    assert_ne!(net(2, "1"), net(2, "2"));
    assert_eq!([net(3, "2.r"), net(0, "GND.2")], [rails[0]; 2]);
    assert_eq!(deleted_parts, ["\"gone\""]);
}

#[test]
fn an_attribute_is_followed_or_harmless_or_listed() {
    let part = |kind: &str, attributes: &str| {
        let part = format!(r#"{{"type": "wokwi-{kind}", "id": "a", "attrs": {{{attributes}}}}}"#);
        let file = format!(r#"{{"parts": [{part}, {{"type": "gridcade-atmega16", "id": "b"}}]}}"#);
        Netlist::of_diagram(file.as_bytes())
            .unwrap()
            .parts
            .remove(0)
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
    assert!(
        part("led", r#""color": "white", "lightColor": "blue""#)
            .ignored_attributes
            .is_empty()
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
    let pins = |file: &[u8]| {
        Vec::from_iter(
            Netlist::of_diagram(file)
                .unwrap()
                .parts
                .into_iter()
                .map(|part| (part.id, part.pins)),
        )
    };
    for file in [utf16, one_long_line, windows] {
        assert_eq!(pins(&file), pins(BOARD.as_bytes()));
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
