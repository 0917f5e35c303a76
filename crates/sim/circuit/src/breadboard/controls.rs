//! Buttons, switches, potentiometers and joysticks, as contacts and tracks among the nets.

use gridcade_devices::{
    controls::Input,
    wiring::{KnobRole, Pin, uno},
};
use gridcade_formats::board::{Board, Kind, Net, Part};

use super::{
    is_wired, nets,
    network::Network,
    solver::{CONTACT_OHMS, Law},
};
use crate::{Control, ControlError, ControlKind, controls::find};

const DIRECTIONS: [&str; 4] = ["left", "right", "up", "down"];
const STICK_NAMES: [&str; 3] = ["x", "y", "stick"];
const STICK_OHMS: f64 = 10_000.0;
/// A control's kind names a pin, which only a wiring table goes by.
const ANY_PIN: Pin = uno::A0;

/// What a control does to the nets.
enum Action {
    /// Closes this branch.
    Contact(usize),
    /// Closes the first at zero, and else the second.
    Changeover([usize; 2]),
    /// Shares `ohms` between the branches below and above the wiper. While one of the two
    /// controls of `pushes` is held, the wiper is at the bottom or the top.
    Track {
        halves: [usize; 2],
        ohms: f64,
        pushes: Option<[usize; 2]>,
    },
    Push,
}

#[derive(Default)]
pub(crate) struct Controls {
    pub list: Vec<Control>,
    pub initial_values: Vec<u16>,
    actions: Vec<Action>,
    /// A lone joystick's long names, with the short ones that they stand for.
    aliases: Vec<(String, &'static str)>,
    buttons: u8,
}

/// The nets of a part's GND and VCC. Wokwi needs neither to be wired, so many files have neither.
pub(super) fn supply(board: &Board, part: &Part) -> [Net; 2] {
    if ["GND", "VCC"].iter().any(|pin| is_wired(board, part, pin)) {
        nets(part, ["GND", "VCC"])
    } else {
        [board.rails[0], board.rails[1]]
    }
}

impl Controls {
    pub(super) fn new(network: &mut Network, board: &'static Board) -> Self {
        let mut controls = Self::default();
        let is_stick = |part: &&Part| matches!(part.kind, Kind::Joystick { .. });
        let takes_a_stick_name = |part: &Part| {
            let mut names = DIRECTIONS.iter().chain(&STICK_NAMES);
            let is_control = matches!(
                part.kind,
                Kind::Button | Kind::SlideSwitch { .. } | Kind::Potentiometer { .. }
            );
            is_control && names.any(|name| name.eq_ignore_ascii_case(&part.id))
        };
        let has_short_names = board.parts.iter().filter(is_stick).count() == 1
            && !board.parts.iter().any(takes_a_stick_name);
        for (place, part) in board.parts.iter().enumerate() {
            let mut branch = |ends| network.add_branch(place, ends, Law::Open);
            let knob = ControlKind::Knob(KnobRole::Analog(ANY_PIN));
            match part.kind {
                Kind::Button => controls.add_button(&part.id, branch(nets(part, ["1", "2"]))),
                Kind::SlideSwitch { is_right } => {
                    let sides = [["1", "2"], ["3", "2"]].map(|pins| branch(nets(part, pins)));
                    controls.add(&part.id, knob, is_right.into(), Action::Changeover(sides));
                }
                Kind::Potentiometer { value, ohms } => {
                    let ([low, high], [wiper]) = (supply(board, part), nets(part, ["SIG"]));
                    let (halves, pushes) = ([[wiper, low], [high, wiper]].map(branch), None);
                    controls.add(
                        &part.id,
                        knob,
                        value,
                        Action::Track {
                            halves,
                            ohms,
                            pushes,
                        },
                    );
                }
                Kind::Joystick { is_reversed } => {
                    let [low, high] = supply(board, part);
                    let [x, y, switch] = nets(part, ["HORZ", "VERT", "SEL"]);
                    let axes = [x, y].map(|wiper| [[wiper, low], [high, wiper]].map(&mut branch));
                    let switch = branch([switch, low]);
                    controls.add_stick(&part.id, has_short_names, is_reversed, axes, switch);
                }
                _ => {}
            }
        }
        controls
    }

    fn add(&mut self, name: &'static str, kind: ControlKind, value: u16, action: Action) {
        self.list.push(Control { name, kind });
        self.initial_values.push(value);
        self.actions.push(action);
    }

    /// A button that is named for a direction is that direction, and so gets the arrow key.
    fn add_button(&mut self, name: &'static str, branch: usize) {
        let direction = DIRECTIONS.iter().position(|side| *side == name);
        let index = direction.map_or(DIRECTIONS.len() as u8 + self.buttons, |side| side as u8);
        self.buttons += u8::from(direction.is_none());
        let kind = ControlKind::Button(Input::press(index));
        self.add(name, kind, 0, Action::Contact(branch));
    }

    fn add_stick(
        &mut self,
        id: &'static str,
        has_short_names: bool,
        is_reversed: bool,
        axes: [[usize; 2]; 2],
        switch: usize,
    ) {
        let long_names = [format!("{id}.x"), format!("{id}.y"), id.into()];
        let first_push = self.list.len();
        let [x, y, press] = if has_short_names {
            self.aliases.extend(long_names.into_iter().zip(STICK_NAMES));
            for (name, index) in DIRECTIONS.into_iter().zip(0..) {
                self.add(
                    name,
                    ControlKind::Push(Input::press(index)),
                    0,
                    Action::Push,
                );
            }
            STICK_NAMES
        } else {
            long_names.map(|name| &*name.leak())
        };
        for ((name, halves), towards) in [x, y].into_iter().zip(axes).zip([0, 2]) {
            let sides = if is_reversed { [0, 1] } else { [1, 0] };
            let pushes = has_short_names.then(|| sides.map(|side| first_push + towards + side));
            let ohms = STICK_OHMS;
            let track = Action::Track {
                halves,
                ohms,
                pushes,
            };
            self.add(name, ControlKind::Axis(ANY_PIN), 512, track);
        }
        self.add_button(press, switch);
    }

    /// The place of the control that goes by `name`, among those that are pressed or else set.
    pub(crate) fn find(&self, name: &str, pressed: bool) -> Result<usize, ControlError> {
        let mut aliases = self.aliases.iter();
        let alias = aliases.find(|(long, _)| long.eq_ignore_ascii_case(name));
        find(&self.list, alias.map_or(name, |(_, short)| short), pressed)
    }

    pub(crate) fn is_switch(&self, index: usize) -> bool {
        matches!(self.actions[index], Action::Changeover(_))
    }

    pub(super) fn close(&self, network: &mut Network, button: u8, is_closed: bool) {
        let kind = ControlKind::Button(Input::press(button));
        for (control, action) in self.list.iter().zip(&self.actions) {
            if let (true, &Action::Contact(branch)) = (control.kind == kind, action) {
                network.set_law(branch, contact(is_closed));
            }
        }
    }

    /// Puts every switch and wiper where `values` says.
    pub(super) fn turn(&self, network: &mut Network, values: &[u16]) {
        for (action, &value) in self.actions.iter().zip(values) {
            match *action {
                Action::Changeover([left, right]) => {
                    network.set_law(left, contact(value == 0));
                    network.set_law(right, contact(value != 0));
                }
                Action::Track {
                    halves,
                    ohms,
                    pushes,
                } => {
                    let value = match pushes.map(|sides| sides.map(|side| values[side])) {
                        Some([1, 0]) => 0,
                        Some([0, 1]) => 1023,
                        _ => value,
                    };
                    let below = ohms * f64::from(value) / 1024.0;
                    for (half, ohms) in halves.into_iter().zip([below, ohms - below]) {
                        network.set_law(half, Law::Resistor(ohms.max(CONTACT_OHMS)));
                    }
                }
                Action::Contact(_) | Action::Push => {}
            }
        }
    }
}

fn contact(is_closed: bool) -> Law {
    if is_closed {
        Law::Resistor(CONTACT_OHMS)
    } else {
        Law::Open
    }
}
