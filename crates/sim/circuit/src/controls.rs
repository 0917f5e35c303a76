//! What a player can press, push and turn.

use gridcade_devices::{
    controls::Input,
    wiring::{KnobRole, Part, Pin, Wiring},
};

/// A control that scripts and front ends can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    /// Its name in scripts.
    pub name: &'static str,
    /// What it is.
    pub kind: ControlKind,
}

/// A kind of control. The first two are pressed, and the others are set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ControlKind {
    /// A button. The input's index is 0 to 3 for left, right, up and down, and from 4 for the
    /// actions, the most used first.
    Button(Input),
    /// The stick, pushed fully in one direction.
    Push(Input),
    /// The stick's position on one axis.
    Axis(Pin),
    /// A potentiometer.
    Knob(KnobRole),
}

/// A name that the console has no such control for.
#[derive(Debug, thiserror::Error)]
pub enum ControlError {
    /// For `press`, `hold` and `release`.
    #[error("unknown button {name:?}; the buttons are {choices}")]
    #[allow(missing_docs)]
    NoSuchButton { name: String, choices: String },
    /// For `set`.
    #[error("cannot set {name:?}; this console can set {choices}")]
    #[allow(missing_docs)]
    NoSuchKnob { name: String, choices: String },
}

impl Control {
    /// A board's controls, in the order of its wiring table.
    pub fn all(wiring: &Wiring) -> Vec<Self> {
        let mut all = Vec::new();
        let mut add = |name, kind| all.push(Self { name, kind });
        for part in wiring.parts {
            match *part {
                Part::Button(button) => add(button.name, ControlKind::Button(button.input)),
                Part::Knob { name, role } => add(name, ControlKind::Knob(role)),
                Part::Joystick { x, y } => {
                    for (name, index) in ["left", "right", "up", "down"].into_iter().zip(0..) {
                        add(name, ControlKind::Push(Input::press(index)));
                    }
                    add("x", ControlKind::Axis(x));
                    add("y", ControlKind::Axis(y));
                }
                _ => {}
            }
        }
        all
    }

    /// Whether it is pressed, and not set.
    pub fn is_pressed(self) -> bool {
        matches!(self.kind, ControlKind::Button(_) | ControlKind::Push(_))
    }

    /// Where it is when the board is first switched on.
    pub(crate) fn initial_value(self) -> u16 {
        match self.kind {
            ControlKind::Axis(_) => 512,
            ControlKind::Knob(KnobRole::Backlight | KnobRole::Volume) => 1023,
            _ => 0,
        }
    }
}

/// The place in `controls` of the one with this name, among those that are pressed or else set.
pub(crate) fn find(controls: &[Control], name: &str, pressed: bool) -> Result<usize, ControlError> {
    let fits = |control: &Control| control.is_pressed() == pressed;
    controls
        .iter()
        .position(|control| fits(control) && control.name.eq_ignore_ascii_case(name))
        .ok_or_else(|| {
            let names: Vec<_> = controls
                .iter()
                .filter(|control| fits(control))
                .map(|control| control.name)
                .collect();
            let name = name.chars().take(40).collect();
            let choices = if names.is_empty() {
                "nothing".into()
            } else {
                names.join(", ")
            };
            if pressed {
                ControlError::NoSuchButton { name, choices }
            } else {
                ControlError::NoSuchKnob { name, choices }
            }
        })
}
