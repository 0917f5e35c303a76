/// A game that can be put away and resumed. It goes a byte at a time, so it needs no buffer.
///
/// The bytes hold no version, checksum or [`History`](crate::History).
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved",
    note = "a stored field is a `bool`, an integer of up to 32 bits, or an array of those; put any other under `unsaved`"
)]
pub trait Stored {
    /// The length of the stored form.
    const BYTES: u8;

    /// One byte of the stored form. `index` must be below [`BYTES`](Self::BYTES).
    fn stored_byte(&self, index: u8) -> u8;

    /// Puts one byte back. Put them all back, in any order, and then [`resume`](Self::resume).
    fn restore_byte(&mut self, index: u8, byte: u8);

    /// Works out the rest of the game from its bytes. False if they are not a game's, in which case
    /// start a new one. No bytes make it panic.
    fn resume(&mut self) -> bool {
        true
    }
}

macro_rules! store_numbers {
    ($($number:ty)*) => {$(
        impl Stored for $number {
            const BYTES: u8 = size_of::<Self>() as u8;

            fn stored_byte(&self, index: u8) -> u8 {
                self.to_le_bytes()[usize::from(index)]
            }

            fn restore_byte(&mut self, index: u8, byte: u8) {
                let mut bytes = self.to_le_bytes();
                bytes[usize::from(index)] = byte;
                *self = Self::from_le_bytes(bytes);
            }
        }
    )*};
}
store_numbers!(u8 i8 u16 i16 u32 i32);

impl Stored for bool {
    const BYTES: u8 = 1;

    fn stored_byte(&self, _: u8) -> u8 {
        u8::from(*self)
    }

    fn restore_byte(&mut self, _: u8, byte: u8) {
        *self = byte != 0;
    }
}

impl<T: Stored, const N: usize> Stored for [T; N] {
    const BYTES: u8 = checked_length(N * T::BYTES as usize);

    fn stored_byte(&self, index: u8) -> u8 {
        self[usize::from(index / T::BYTES)].stored_byte(index % T::BYTES)
    }

    fn restore_byte(&mut self, index: u8, byte: u8) {
        self[usize::from(index / T::BYTES)].restore_byte(index % T::BYTES, byte);
    }

    fn resume(&mut self) -> bool {
        self.iter_mut().all(T::resume)
    }
}

#[doc(hidden)]
pub const fn checked_length(bytes: usize) -> u8 {
    assert!(bytes <= 200, "a stored game can be at most 200 bytes long");
    bytes as u8
}

/// Declares a struct that is [`Stored`], field by field. Those under `unsaved` are left out.
///
/// A field can be a number, a `bool`, an array of such, or anything else that is `Stored`.
///
/// ```
/// # use gridcade_rules::{Stored, stored};
/// stored! {
///     struct Board {
///         lights: [bool; 9],
///         presses: u16,
///     }
///     unsaved {
///         hinted: u8,
///     }
/// }
/// let mut board = Board { lights: [false; 9], presses: 0x0102, hinted: 7 };
/// board.restore_byte(8, 1);
/// assert_eq!((Board::BYTES, board.lights[8], board.stored_byte(10)), (11, true, 0x01));
/// ```
#[macro_export]
macro_rules! stored {
    (
        $(#[$attribute:meta])* $visibility:vis struct $name:ident {
            $($(#[$field_attribute:meta])* $field_visibility:vis $field:ident: $type:ty),+ $(,)?
        }
        $(unsaved { $($unsaved:tt)* })?
    ) => {
        $(#[$attribute])*
        #[repr(C)] // The chip reaches only the first 64 bytes of a struct in one instruction.
        $visibility struct $name {
            $($(#[$field_attribute])* $field_visibility $field: $type,)+
            $($($unsaved)*)?
        }

        impl $crate::Stored for $name {
            const BYTES: u8 = $crate::checked_length(0 $(+ <$type as $crate::Stored>::BYTES as usize)+);

            #[inline(always)]
            fn stored_byte(&self, index: u8) -> u8 {
                $(let Some(index) = index.checked_sub(<$type as $crate::Stored>::BYTES) else {
                    return $crate::Stored::stored_byte(&self.$field, index);
                };)+
                index
            }

            #[inline(always)]
            fn restore_byte(&mut self, index: u8, byte: u8) {
                $(let Some(index) = index.checked_sub(<$type as $crate::Stored>::BYTES) else {
                    return $crate::Stored::restore_byte(&mut self.$field, index, byte);
                };)+
                _ = index;
            }

            #[inline(always)]
            fn resume(&mut self) -> bool {
                $($crate::Stored::resume(&mut self.$field))&&+
            }
        }
    };
}
