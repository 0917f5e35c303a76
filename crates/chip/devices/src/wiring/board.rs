//! Declaring a board.

use super::Wiring;

/// Declares a [`Board`](crate::chip::Board) by its wiring table.
///
/// ```
/// # use gridcade_devices::{board, controls::Input, wiring::{Interrupt, Mcu, Part, RgbLed, uno::*}};
/// board! {
///     /// A board.
///     pub struct Breadboard {
///         mcu: Mcu::Atmega328p,
///         parts: [Part::button("fire", Input::action(0), D2), Part::Buzzer(D6)],
///         interrupts: [Interrupt::Alarm { period_ms: 1000 }],
///     }
/// }
/// ```
///
/// A table that [no chip could work with](Wiring::check) does not compile. Here a pin is used twice:
///
/// ```compile_fail,E0080
/// # use gridcade_devices::{board, controls::Input, wiring::{Interrupt, Mcu, Part, RgbLed, uno::*}};
/// board! {
///     /// A board.
///     pub struct Breadboard {
///         mcu: Mcu::Atmega328p,
///         parts: [Part::button("fire", Input::action(0), D6), Part::Buzzer(D6)],
///         interrupts: [],
///     }
/// }
/// ```
///
/// Here the buzzer is off its timer's pin:
///
/// ```compile_fail,E0080
/// # use gridcade_devices::{board, controls::Input, wiring::{Interrupt, Mcu, Part, RgbLed, uno::*}};
/// board! {
///     /// A board.
///     pub struct Breadboard {
///         mcu: Mcu::Atmega328p,
///         parts: [Part::Buzzer(D5)],
///         interrupts: [],
///     }
/// }
/// ```
///
/// And here two things need Timer1:
///
/// ```compile_fail,E0080
/// # use gridcade_devices::{board, controls::Input, wiring::{Interrupt, Mcu, Part, RgbLed, uno::*}};
/// board! {
///     /// A board.
///     pub struct Breadboard {
///         mcu: Mcu::Atmega328p,
///         parts: [Part::RgbLed(RgbLed { name: "status", pins: [D9, D10, D11], dimmable: true })],
///         interrupts: [Interrupt::Alarm { period_ms: 1000 }],
///     }
/// }
/// ```
#[macro_export]
macro_rules! board {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident {
        mcu: $mcu:expr,
        parts: $parts:expr,
        interrupts: $interrupts:expr $(,)?
    }) => {
        $(#[$attribute])*
        $visibility struct $name;

        impl $crate::chip::Board for $name {
            const WIRING: &'static $crate::wiring::Wiring = &$crate::wiring::Wiring {
                mcu: $mcu,
                parts: &$parts,
                interrupts: &$interrupts,
            };
            const CONTROL_NAMES: $crate::line::Text = {
                const SPELT: ([u8; 80], usize) =
                    $crate::wiring::spell_controls(<$name as $crate::chip::Board>::WIRING);
                $crate::line::Text($crate::stream!(SPELT.0.split_at(SPELT.1).0))
            };
            const MATRIX: $crate::flash::Table<27> =
                $crate::table!($crate::wiring::list_cells(<$name as $crate::chip::Board>::WIRING));
        }

        const _: () = <$name as $crate::chip::Board>::WIRING.check();
    };
}

/// The names of a board's controls in capitals, by their index and split by `|`, and their length.
pub const fn spell_controls(wiring: &Wiring) -> ([u8; 80], usize) {
    let (mut names, mut length, mut index) = ([0; 80], 0, 0);
    while index < 8 {
        let name = match wiring.button(index) {
            Some(button) => button.name,
            None => ["left", "right", "up", "down", "", "", "", ""][index as usize],
        };
        let place = names.split_at_mut(length).1.split_at_mut(name.len()).0;
        place.copy_from_slice(name.as_bytes());
        place.make_ascii_uppercase();
        length += name.len() + 1;
        names[length - 1] = b'|';
        index += 1;
    }
    (names, length)
}

/// A board's [`MATRIX`](crate::chip::Board::MATRIX).
pub const fn list_cells(wiring: &Wiring) -> [u8; 27] {
    let (mut table, mut cell) = ([0; 27], 0);
    while let Some(cells) = wiring.matrix()
        && cell < 9
    {
        let (red, green) = (cells[cell].red, cells[cell].green);
        assert!(
            green.mask_on(red.port) != 0,
            "a cell's two leads must be on one port"
        );
        (table[cell * 3], table[cell * 3 + 1], table[cell * 3 + 2]) =
            (red.port as u8, red.mask(), green.mask());
        cell += 1;
    }
    table
}
