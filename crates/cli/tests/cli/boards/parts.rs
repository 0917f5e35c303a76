//! Correct sketches run clean, and every part does what a real one would.

use gridcade_circuit::Photo;
use serde_json::json;

use super::{LED, project};
use crate::support::Folder;

pub(super) const FOUR_DISPLAYS: [&str; 2] = [
    "lcd wokwi-lcd1602; nokia wokwi-nokia-5110-screen; tft wokwi-ili9341; oled wokwi-ssd1306",
    "lcd:VDD-uno:5V lcd:VSS-uno:GND.1 lcd:V0-uno:GND.1 lcd:RS-uno:A0 lcd:RW-uno:A1 lcd:E-uno:A2 \
        lcd:D4-uno:4 lcd:D5-uno:5 lcd:D6-uno:6 lcd:D7-uno:7 \
        nokia:VCC-uno:3.3V nokia:GND-uno:GND.1 nokia:CLK-uno:2 nokia:DIN-uno:3 nokia:DC-uno:8 \
        nokia:CE-uno:GND.1 nokia:RST-uno:3.3V tft:VCC-uno:5V tft:GND-uno:GND.1 tft:CS-uno:10 \
        tft:D/C-uno:9 tft:MOSI-uno:11 tft:MISO-uno:12 tft:SCK-uno:13 \
        oled:VIN-uno:5V oled:GND-uno:GND.1 oled:DATA-uno:A4 oled:CLK-uno:A5",
];

pub(super) fn controls() -> Folder {
    let parts = "btn wokwi-pushbutton; sw wokwi-slide-switch; Pot wokwi-potentiometer value=100; \
        joy wokwi-analog-joystick; bz wokwi-buzzer; rgb wokwi-rgb-led common=cathode; \
        r1 wokwi-resistor value=1k; r2 wokwi-resistor; bb wokwi-breadboard-half";
    let wires = "uno:5V-bb:tp.1 uno:GND.2-bb:tn.1 uno:2-bb:3t.a btn:1.r-bb:3t.e btn:2.l-bb:tn.9 \
        sw:1-bb:tn.2 sw:2-uno:4 sw:3-bb:tp.2 Pot:GND-bb:tn.3 Pot:SIG-uno:A0 Pot:VCC-bb:tp.3 \
        joy:GND-bb:tn.4 joy:VCC-bb:tp.4 joy:HORZ-uno:A1 joy:VERT-uno:A2 joy:SEL-uno:2 \
        bz:1-bb:tn.5 bz:2-uno:8 rgb:COM-bb:tn.6 rgb:R-r1:1 r1:2-uno:5 rgb:B-r2:1 r2:2-uno:9";
    project("controls", [parts, wires])
}

#[test]
fn blink_runs_clean_for_longer_than_a_console_may_stay_awake() {
    let circuit = [LED, "uno:13-r1:1 r1:2-led:A led:C-uno:GND.1"];
    let script = "wait 250ms\nexpect-pin 13 high\nshow\nwait 5500ms\nexpect-pin D13 low\nshow";
    let shown = project("blink", circuit)
        .run(". --json --strict", script)
        .shown();
    assert_eq!(
        [&shown[0]["leds"], &shown[1]["leds"]],
        [&json!({"led": [255, 0, 0]}), &json!({"led": [0, 0, 0]})]
    );
    let bare = project("blink", ["", ""])
        .run(". --json", "wait 250ms\nshow")
        .shown();
    assert_eq!(bare[0]["leds"], json!({"uno": [255, 165, 0]}));
}

#[test]
fn controls_reach_their_pins_and_their_interrupts() {
    let script = "expect-serial ready\npress btn x2\nhold stick\nsend b\nwait 5ms\n\
        set sw 1\nsend sk\nwait 5ms\nset pot 700\nset x 1\nhold up\nsend kj\nwait 2s\nsend m\nwait 5ms\nshow";
    let shown = controls().run(". --json --strict", script).shown();
    let lines = "ready button 0 falls 3 switch 1 changes 1 knob 100 knob 700 x 1 y 1023 seconds 2 ";
    assert_eq!(
        shown[0]["serial"].as_str().unwrap().replace("\r\n", " "),
        lines
    );
}

#[test]
fn pwm_dims_and_tones_sound() {
    let script = "send lpt\nexpect-serial pulse 510\nwait 300ms\nshow";
    let shown = controls().run(". --json --strict", script).shown();
    assert_eq!(shown[0]["leds"]["rgb"], json!([128, 0, 64]));
    assert_eq!(shown[0]["tones"], json!([440, 2000]));
}

#[test]
fn serial_text_cannot_steer_the_terminal() {
    let folder = controls();
    for (options, ending) in [
        ("", "show"),
        ("--json", "show"),
        ("", "expect-serial never"),
    ] {
        let outcome = folder.run(
            &format!(". {options}"),
            &format!("send e\nwait 9ms\n{ending}"),
        );
        let printed = outcome.stdout + &outcome.stderr;
        assert!(
            printed.contains("]0;title")
                && !printed.contains(|c: char| c.is_control() && c != '\n')
        );
    }
}

#[test]
fn four_displays_show_their_pictures_and_read_back() {
    let folder = project("displays", FOUR_DISPLAYS);
    let shots = ["nokia", "tft", "oled"]
        .map(|id| format!("- take-screenshot: {{part-id: {id}, save-to: {id}.png}}\n"));
    folder.write(
        "test.yaml",
        format!("steps:\n- wait-serial: drawn\n{}", shots.concat()),
    );
    // Tracing sends the hardware SPI edge by edge, and not byte by byte.
    for options in ["", "--vcd /dev/null"] {
        let shown = folder
            .gridcade(&format!("run . test.yaml --json --strict {options}"))
            .shown();
        assert_eq!(shown[0]["text"], json!([" Hello, 21°C", ""]));
        assert!(shown[0]["serial"].as_str().unwrap().starts_with("e9C\r\n"));
        let dots = ["nokia", "tft", "oled"].map(|id| {
            let Photo {
                width,
                height,
                pixels,
            } = Photo::from_png(&folder.read(&format!("{id}.png"))).unwrap();
            let odd: Vec<_> = (0..pixels.len())
                .filter(|&at| pixels[at] != pixels[0])
                .collect();
            assert_eq!(odd.len(), 1, "{id}");
            (
                [width, height],
                [odd[0] % width, odd[0] / width],
                pixels[odd[0]],
            )
        });
        let expected = [
            ([84, 48], [1, 10], [0; 3]),
            ([240, 320], [1, 1], [255, 0, 0]),
            ([128, 64], [3, 5], [255; 3]),
        ];
        assert_eq!(dots, expected);
    }
}

#[test]
fn power_down_the_eeprom_and_a_reset_button() {
    let wires = "btn:1.l-uno:2 btn:2.l-uno:GND.1 reset:1.l-uno:RESET reset:2.l-uno:GND.1";
    let folder = project(
        "sleeper",
        ["btn wokwi-pushbutton; reset wokwi-pushbutton-6mm", wires],
    );
    let script = "wait 2s\npress btn\npress reset\npower-cycle\nwait 50ms\nshow";
    let shown = folder.run(". --json --strict", script).shown();
    assert_eq!(
        shown[0]["serial"],
        "0\r\nthe clock stood still\r\n1\r\n2\r\n"
    );
}

#[test]
fn the_timers_keep_the_datasheets_rates_in_each_kind_of_mode() {
    let outcome = project("timers", ["", "uno:3-uno:8"]).run(". --json", "wait 4100ms\nshow");
    assert_eq!(
        outcome.shown()[0]["serial"],
        "490\r\n1000\r\n50\r\n200\r\n4080\r\n"
    );
}
