//! The wires of buttons, the stick and knobs.

use gridcade_devices::wiring::{Button, Contact, KnobRole, Part, Pin, Wiring};

use super::{Component, End, FIVE_VOLTS, GND, Kind, Mounting, Run, Section, at};

const PULL_DOWN: Component = Component::resistor(10_000);

/// The stick's own switch is drawn with the stick.
pub(super) fn button(wiring: &Wiring, button: Button) -> Option<Section> {
    let pin = at(wiring, button.pin);
    let switch = Component::new(Kind::Button).named(button.name);
    match button.contact {
        Contact::UnderStick if wiring.joystick().is_some() => None,
        Contact::ToGround | Contact::UnderStick => Some(Section::new(
            "Buttons",
            "These need no resistors: the chip pulls each pin up.",
            [Run::new(pin, GND).through([switch])],
        )),
        Contact::ToSupply => {
            let mut run = Run::new(pin, FIVE_VOLTS).branch(PULL_DOWN, GND);
            for part in wiring.parts {
                if let Part::DiodeOr(shared) = *part {
                    run = run.branch(Component::new(Kind::Diode), at(wiring, shared));
                }
            }
            Some(buttons_to_supply(run.through([switch])))
        }
    }
}

pub(super) fn diode_or(wiring: &Wiring, pin: Pin) -> Section {
    buttons_to_supply(Run::new(at(wiring, pin), GND).through([PULL_DOWN]))
}

fn buttons_to_supply(run: Run) -> Section {
    Section::new(
        "Buttons to 5 V",
        "These buttons go to 5 V, not to GND. Without its resistor, a pin floats and presses \
         itself.",
        [run],
    )
}

pub(super) fn joystick(wiring: &Wiring, x: Pin, y: Pin) -> Section {
    let switch = wiring.parts.iter().find_map(|part| match part {
        Part::Button(button) if button.contact == Contact::UnderStick => {
            Some(at(wiring, button.pin))
        }
        _ => None,
    });
    Section::new(
        "Joystick",
        "Mount it any way round: the self-test can swap and invert its axes.",
        [
            Run::to_module(GND, "GND"),
            Run::to_module(FIVE_VOLTS, "+5V"),
            Run::to_module(at(wiring, x), "VRx"),
            Run::to_module(at(wiring, y), "VRy"),
            Run::to_module(switch.unwrap_or(End::Open), "SW"),
        ],
    )
    .with_module("Analogue joystick module")
    .but_not(
        "A joystick shield will not do, since its buttons are on other pins. Nor will an arcade \
         stick, which has switches.",
    )
}

/// A knob that the firmware never sees is drawn with the part that it dims; see [`rheostat`].
pub(super) fn knob(wiring: &Wiring, name: &str, role: KnobRole) -> Option<Section> {
    let KnobRole::Analog(wiper) = role else {
        return None;
    };
    let section = Section::new(
        format!("Knob “{name}”"),
        "If it counts backwards, swap the outer legs.",
        [
            Run::to_module(FIVE_VOLTS, "outer leg"),
            Run::to_module(at(wiring, wiper), "middle leg"),
            Run::to_module(GND, "other outer leg"),
        ],
    );
    Some(
        section
            .with_module("10 kΩ linear potentiometer")
            .mounted(Mounting::Knob),
    )
}

/// The knob that is in series with a part, if the board has one.
pub(super) fn rheostat(wiring: &Wiring, wanted: KnobRole) -> Option<Component> {
    wiring.parts.iter().find_map(|part| match *part {
        Part::Knob { name, role } if role == wanted => {
            Some(Component::new(Kind::Rheostat { ohms: 1000 }).named(name))
        }
        _ => None,
    })
}

pub(super) fn noise(wiring: &Wiring, pin: Pin) -> Section {
    Section::new(
        "Noise",
        "The noise on this open pin makes every power-on deal different games.",
        [Run::new(at(wiring, pin), End::Open)],
    )
}
