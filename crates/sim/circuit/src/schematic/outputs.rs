//! The wires of LEDs and the buzzer. Each resistor keeps its pin near or below 20 mA.

use gridcade_devices::wiring::{Bicolour, KnobRole, Pin, RgbLed, Wiring};

use super::{Component, GND, Kind, Mounting, Run, Section, at, controls::rheostat};

const BICOLOUR: Component = Component::new(Kind::BicolourLed);

pub(super) fn buzzer(wiring: &Wiring, pin: Pin) -> Section {
    let run = Run::new(at(wiring, pin), GND)
        .through([Component::resistor(220)])
        .through(rheostat(wiring, KnobRole::Volume))
        .branch(Component::new(Kind::Diode).reversed(), GND)
        .through([Component::new(Kind::Buzzer)]);
    Section::new(
        "Buzzer",
        "Most kit buzzers are coils. The resistor and the diode protect the pin from one, so \
         fit both, and mind the diode's stripe.",
        [run],
    )
}

pub(super) fn led(wiring: &Wiring, name: &'static str, pin: Pin) -> Section {
    let led = Component::new(Kind::Led).named(name);
    indicator(Run::new(at(wiring, pin), GND).through([Component::resistor(470), led]))
}

pub(super) fn bicolour_led(wiring: &Wiring, name: &'static str, pins: Bicolour) -> Section {
    indicator(between(wiring, pins, BICOLOUR.named(name)))
}

fn indicator(run: Run) -> Section {
    Section::new("Status LEDs", "", [run])
}

fn between(wiring: &Wiring, pins: Bicolour, led: Component) -> Run {
    Run::new(at(wiring, pins.red), at(wiring, pins.green)).through([Component::resistor(330), led])
}

pub(super) fn rgb_led(wiring: &Wiring, led: RgbLed) -> Section {
    let anodes = led.pins.into_iter().zip(["red", "green", "blue"]);
    let mut runs: Vec<_> = anodes
        .map(|(pin, colour)| {
            Run::to_module(at(wiring, pin), colour).through([Component::resistor(1000)])
        })
        .collect();
    runs.insert(1, Run::to_module(GND, "cathode (longest)"));
    Section::new(
        "RGB LED",
        "The leads usually run red, cathode, green, blue. A common-anode LED stays dark.",
        runs,
    )
    .with_module("RGB LED, common cathode")
    .but_not("A common-anode RGB LED will not do, and nor will a WS2812 (NeoPixel).")
    .mounted(Mounting::Led)
}

pub(super) fn matrix(wiring: &Wiring, cells: [Bicolour; 9]) -> Section {
    #[rustfmt::skip]
    const PLACES: [&str; 9] = [
        "top left", "top middle", "top right",
        "middle left", "centre", "middle right",
        "bottom left", "bottom middle", "bottom right",
    ];
    let cells = cells.into_iter().zip(PLACES);
    Section::new(
        "LED matrix",
        "Set the LEDs out in three rows of three. Each goes from one pin to another, with no \
         wire to GND.",
        cells.map(|(pins, place)| between(wiring, pins, BICOLOUR.named(place))),
    )
}
