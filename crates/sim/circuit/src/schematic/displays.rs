//! The wires of the displays.

use gridcade_devices::wiring::{KnobRole, ParallelDisplay, Pin, SpiDisplay, Wiring};

use super::{
    Component, End, FIVE_VOLTS, GND, Kind, Run, Section, THREE_VOLTS, at, controls::rheostat,
};

const DIVIDERS: &str = "The display takes 3.3 V signals, and 5 V can destroy it. Each pair of resistors \
    makes 3.2 V: put them beside the display, with wires under 10 cm. Go by the names on your \
    module, since the order of its pins varies.";

pub(super) fn hd44780(wiring: &Wiring, sda: Pin, scl: Pin) -> Section {
    const PULL_UP: Component =
        Component::resistor(4700).only("if the backpack has no pull-up resistors");
    Section::new(
        "Display",
        "Most backpacks have pull-up resistors (marked 472) and need no others. The trimmer on \
         the backpack sets the contrast.",
        [
            Run::to_module(GND, "GND"),
            Run::to_module(FIVE_VOLTS, "VCC"),
            Run::to_module(at(wiring, sda), "SDA").branch(PULL_UP, FIVE_VOLTS),
            Run::to_module(at(wiring, scl), "SCL").branch(PULL_UP, FIVE_VOLTS),
        ],
    )
    .with_module("20x4 HD44780 display with a PCF8574 I2C backpack")
    .but_not(
        "A display with a row of 16 pins and no backpack will not do, and nor will a 16x2 one.",
    )
}

pub(super) fn lcd1602(wiring: &Wiring, lines: ParallelDisplay) -> Section {
    const CONTRAST: Component = Component::new(Kind::Rheostat { ohms: 10_000 }).named("contrast");
    let pins = [lines.register_select, lines.enable]
        .into_iter()
        .chain(lines.data);
    let signals = pins.zip(["RS", "E", "D4", "D5", "D6", "D7"]);
    let rest = [
        Run::to_module(GND, "VSS"),
        Run::to_module(FIVE_VOLTS, "VDD"),
        Run::to_module(GND, "V0").through([CONTRAST]),
        Run::to_module(GND, "RW"),
        Run::to_module(FIVE_VOLTS, "A").through([Component::resistor(220)]),
        Run::to_module(GND, "K"),
    ];
    Section::new(
        "Display",
        "Turn the contrast until the text shows. The display's D0 to D3 stay open.",
        signals
            .map(|(pin, name)| Run::to_module(at(wiring, pin), name))
            .chain(rest),
    )
    .with_module("16x2 HD44780 display")
}

pub(super) fn ssd1306(wiring: &Wiring, sda: Pin, scl: Pin) -> Section {
    Section::new(
        "Display",
        "Go by the names on your module: some have VCC and GND the other way round, and reversed \
         power can destroy it. The module carries its own regulator and pull-up resistors.",
        [
            Run::to_module(GND, "GND"),
            Run::to_module(FIVE_VOLTS, "VCC or VDD"),
            Run::to_module(at(wiring, scl), "SCL or SCK"),
            Run::to_module(at(wiring, sda), "SDA"),
        ],
    )
    .with_module("128x64 I2C OLED module with four pins (SSD1306 or SH1106)")
    .but_not("An SPI OLED, with six or seven pins, will not do, and nor will a 128x32 one.")
}

pub(super) fn pcd8544(wiring: &Wiring, lines: SpiDisplay) -> Section {
    const PUMP: Component = Component::new(Kind::Electrolytic { microfarads: 10 })
        .reversed()
        .only("for bare 3310 glass, which has a VOUT pin");
    let names = [
        "RST or RES",
        "DC",
        "CE or SCE",
        "DIN or SDIN",
        "CLK or SCLK",
    ];
    let (light, advice) = match rheostat(wiring, KnobRole::Backlight) {
        Some(knob) => (
            Run::to_module(GND, "LIGHT or BL").through([knob, Component::resistor(47)]),
            "If the backlight stays dark, move the potentiometer's wire from GND to 3.3 V.",
        ),
        None => (
            Run::to_module(End::Open, "LIGHT or BL"),
            "The backlight is not used.",
        ),
    };
    let rest = [
        Run::to_module(THREE_VOLTS, "VCC"),
        light,
        Run::to_module(GND, "GND"),
        Run::to_module(GND, "VOUT (3310 only)").through([PUMP]),
    ];
    Section::new(
        "Display",
        &format!(
            "{DIVIDERS} VCC takes 3.3 V too. A capacitor on VOUT has its striped − lead on GND: \
             reversed, it can burst. {advice}"
        ),
        divided(wiring, lines, names).chain(rest),
    )
    .with_module("Nokia 5110 or 3310 display (PCD8544)")
}

pub(super) fn ili9341(wiring: &Wiring, lines: SpiDisplay) -> Section {
    let names = ["RESET", "DC", "CS", "SDI or MOSI", "SCK"];
    let rest = [
        Run::to_module(FIVE_VOLTS, "VCC"),
        Run::to_module(GND, "GND"),
        Run::to_module(FIVE_VOLTS, "LED")
            .through(rheostat(wiring, KnobRole::Backlight))
            .through([Component::resistor(100)]),
        Run::to_module(End::Open, "SDO, touch, SD"),
    ];
    Section::new(
        "Display",
        &format!(
            "{DIVIDERS} If the module has no regulator of its own, VCC must get 3.3 V instead."
        ),
        divided(wiring, lines, names).chain(rest),
    )
    .with_module("320x240 ILI9341 SPI display with a regulator")
    .but_not("A TFT shield that plugs on top of the Uno, with pins named LCD_D0 to LCD_D7, is parallel and \
         will not do. Nor will an ST7735 (160x128) or an ILI9488 (480x320). Look for SCK and SDI or \
         MOSI among the pins.")
}

/// Reset, data/command, select, data and clock, each through a divider.
fn divided(
    wiring: &Wiring,
    lines: SpiDisplay,
    names: [&'static str; 5],
) -> impl Iterator<Item = Run> {
    let [data, clock] = wiring.mcu.spi_pins();
    let pins = [lines.reset, lines.data_command, lines.select, data, clock];
    pins.into_iter().zip(names).map(|(pin, name)| {
        Run::to_module(at(wiring, pin), name)
            .through([Component::resistor(1000)])
            .branch(Component::resistor(1800), GND)
    })
}
