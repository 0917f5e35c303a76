//! Which key does what. A control's keys follow from its kind and its index, on every console.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use gridcade_circuit::{Control, ControlKind};

/// The keys of each input: left, right, up, down, and then the actions, the most used first.
/// Only a board file has more than four of those.
const INPUT_KEYS: [&[KeyCode]; 19] = {
    use KeyCode::{Char, Down, Enter, Left, Right, Up};
    [
        &[Left, Char('a'), Char('h')],
        &[Right, Char('d'), Char('l')],
        &[Up, Char('w'), Char('k')],
        &[Down, Char('s'), Char('j')],
        &[Enter, Char(' ')],
        &[Char('x')],
        &[Char('c')],
        &[Char('v')],
        &[Char('b')],
        &[Char('n')],
        &[Char('z')],
        &[Char('e')],
        &[Char('r')],
        &[Char('y')],
        &[Char('u')],
        &[Char('i')],
        &[Char('o')],
        &[Char('f')],
        &[Char('g')],
    ]
};

/// The keys that turn each knob down and up. The legend names the first of each.
const KNOB_KEYS: [[&str; 2]; 6] = [
    ["-_", "+="],
    ["[", "]"],
    [",", "."],
    [";", "'"],
    ["(", ")"],
    ["<", ">"],
];

/// The indices of the inputs that are directions.
pub(super) const DIRECTIONS: std::ops::Range<u8> = 0..4;

/// What a key means, before it is known which console is being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    /// The button, or the push of the stick, with this index.
    Input(u8),
    /// Turns a knob by a step.
    Turn {
        knob: usize,
        is_up: bool,
    },
    /// Picks from the list, or puts the first knob at that many quarters.
    Digit(u8),
    Help,
    Mute,
    Power,
    /// Starts to type into the serial line.
    Type,
    View,
    Back,
    Quit,
    Suspend,
    Redraw,
}

impl Key {
    /// What it means with Control. AltGr arrives as Control and Alt, and some layouts need it for brackets.
    pub(super) fn of_chord(event: KeyEvent) -> Option<Self> {
        let letter = event.code.as_char().filter(|_| is_chord(event))?;
        match letter.to_ascii_lowercase() {
            'c' => Some(Self::Quit),
            'z' => Some(Self::Suspend),
            'l' => Some(Self::Redraw),
            // A line feed, which is how text says Enter when it is not marked as pasted.
            'j' => Self::of(KeyCode::Enter.into()),
            _ => None,
        }
    }

    pub(super) fn of(event: KeyEvent) -> Option<Self> {
        let code = match event.code {
            _ if is_chord(event) => return Self::of_chord(event),
            KeyCode::Char(character) => KeyCode::Char(character.to_ascii_lowercase()),
            code => code,
        };
        if let Some(index) = INPUT_KEYS.iter().position(|keys| keys.contains(&code)) {
            return Some(Self::Input(index as u8));
        }
        Some(match code {
            KeyCode::Char('?' | '/') | KeyCode::F(1) => Self::Help,
            KeyCode::Char('m') => Self::Mute,
            KeyCode::Char('p') => Self::Power,
            KeyCode::Char('t') => Self::Type,
            KeyCode::Char('q') => Self::Quit,
            KeyCode::Char(digit @ '0'..='9') => Self::Digit(digit as u8 - b'0'),
            KeyCode::Char(character) => return Self::turn(character),
            KeyCode::Tab => Self::View,
            KeyCode::Esc => Self::Back,
            _ => return None,
        })
    }

    fn turn(character: char) -> Option<Self> {
        KNOB_KEYS.iter().enumerate().find_map(|(knob, sides)| {
            let side = sides.iter().position(|keys| keys.contains(character))?;
            let is_up = side == 1;
            Some(Self::Turn { knob, is_up })
        })
    }
}

pub(super) fn is_chord(event: KeyEvent) -> bool {
    event.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL
}

/// What a key would write in a name or a Sudoku.
pub(super) fn character(event: KeyEvent) -> Option<char> {
    match event.code {
        KeyCode::Backspace | KeyCode::Delete => Some('\u{8}'),
        code => code.as_char().filter(|_| !is_chord(event)),
    }
}

/// The index of a control that is pressed or pushed.
pub(super) fn input_of(control: Control) -> Option<u8> {
    match control.kind {
        ControlKind::Button(input) | ControlKind::Push(input) => Some(input.index()),
        _ => None,
    }
}

/// The knobs among `controls`, in the order in which they get their keys.
pub(super) fn knobs(controls: &[Control]) -> impl Iterator<Item = Control> {
    let is_knob = |control: &Control| matches!(control.kind, ControlKind::Knob(_));
    controls.iter().copied().filter(is_knob)
}

/// The keys of any input, for a legend.
pub(super) fn legend(index: u8) -> String {
    let arrow = ["←", "→", "↑", "↓"].get(usize::from(index));
    arrow.map_or_else(|| action_legend(index), |&arrow| arrow.into())
}

/// The keys of an action button, for a legend.
pub(super) fn action_legend(index: u8) -> String {
    let name = |key: &KeyCode| match key {
        KeyCode::Char(' ') => "Space".into(),
        KeyCode::Char(letter) => letter.to_ascii_uppercase().to_string(),
        _ => "Enter".into(),
    };
    let names: Vec<_> = INPUT_KEYS
        .get(usize::from(index))
        .into_iter()
        .copied()
        .flatten()
        .map(name)
        .collect();
    names.join("/")
}

/// The keys of a knob, for a legend.
pub(super) fn knob_legend(knob: usize) -> String {
    let keys = KNOB_KEYS.get(knob).map(|[down, up]| (&down[..1], &up[..1]));
    let digits = if knob == 0 { " 0-4" } else { "" };
    keys.map_or_else(String::new, |(down, up)| format!("{down}/{up}{digits}"))
}

/// Tells a terminal's auto-repeat, which may be dropped, from fast typing, which may not.
///
/// Auto-repeat is one stroke, a pause, and then the same key many times a second. Pasted keys come
/// with no gaps at all, and fingers leave longer ones.
#[derive(Default)]
pub(super) struct RepeatDetector {
    last: Option<(u8, u64)>,
    began_with_pause: bool,
    quick_strokes: u32,
}

impl RepeatDetector {
    /// Whether this stroke of the key for `input`, at `at_ms`, comes from a key that is held.
    pub(super) fn is_repeat(&mut self, input: u8, at_ms: u64) -> bool {
        /// Without the pause, a run this long is still more than anyone means to type.
        const LONGEST_MEANT: u32 = 16;
        let last = self.last.replace((input, at_ms));
        let last = last.filter(|&(last_input, _)| last_input == input);
        match last.map(|(_, last_ms)| at_ms.saturating_sub(last_ms)) {
            Some(..12) => {}
            Some(12..80) => self.quick_strokes += 1,
            gap => {
                (self.began_with_pause, self.quick_strokes) = (matches!(gap, Some(150..1100)), 0)
            }
        }
        self.quick_strokes
            > if self.began_with_pause {
                1
            } else {
                LONGEST_MEANT
            }
    }
}
