//! A constant of any type in flash, of which the chip reads one field at a time.

use core::ptr::NonNull;

/// A `T` in flash. Made by [`in_flash!`](crate::in_flash), and taken apart by [`field!`](crate::field).
pub struct InFlash<T: ?Sized>(NonNull<T>);

impl<T: ?Sized> Clone for InFlash<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for InFlash<T> {}

// SAFETY: it only ever reads an immutable static.
unsafe impl<T: ?Sized + Sync> Sync for InFlash<T> {}

impl<T: ?Sized> InFlash<T> {
    /// # Safety
    /// `value` must be a static, or part of one. On the AVR that must be in the `.progmem.data` section.
    #[doc(hidden)]
    pub const unsafe fn new(value: *const T) -> Self {
        // SAFETY: no static is at address zero.
        Self(unsafe { NonNull::new_unchecked(value.cast_mut()) })
    }

    #[doc(hidden)]
    pub const fn address(self) -> *const T {
        self.0.as_ptr()
    }
}

impl<T: Copy> InFlash<T> {
    /// Reads it. It must be one, two or four bytes long, and goes straight into registers.
    #[cfg(target_arch = "avr")]
    #[inline(always)]
    pub fn get(self) -> T {
        const { assert!(matches!(size_of::<T>(), 1 | 2 | 4)) };
        let from = self.0.cast::<u8>();
        // SAFETY: every byte that is read lies inside the value, and they are all of it.
        unsafe {
            match size_of::<T>() {
                1 => core::mem::transmute_copy(&super::read(from)),
                2 => core::mem::transmute_copy(&super::read_two(from)),
                _ => core::mem::transmute_copy(&[
                    super::read_two(from),
                    super::read_two(from.add(2)),
                ]),
            }
        }
    }

    /// Reads it.
    #[cfg(not(target_arch = "avr"))]
    pub fn get(self) -> T {
        // SAFETY: it is a static like any other.
        unsafe { self.0.read() }
    }
}

impl<T> InFlash<[T]> {
    /// The item at `index`. Panics if there is none.
    #[inline(always)]
    pub fn at(self, index: u8) -> InFlash<T> {
        assert!(usize::from(index) < self.0.len());
        // SAFETY: the index was just checked.
        InFlash(unsafe { self.0.cast::<T>().add(index.into()) })
    }
}

impl<T, const N: usize> InFlash<[T; N]> {
    /// The same items, as a list of any length.
    pub const fn as_slice(self) -> InFlash<[T]> {
        InFlash(self.0)
    }
}

/// Places a constant in flash, and gives its [`InFlash`]: `in_flash!([u16; 2] = [1, 2])`.
#[macro_export]
macro_rules! in_flash {
    ($type:ty = $value:expr) => {{
        #[allow(unsafe_code)]
        #[cfg_attr(target_arch = "avr", unsafe(link_section = ".progmem.data"))]
        static IN_FLASH: $type = $value;
        #[allow(unsafe_code)]
        // SAFETY: the static was just placed in flash.
        let handle = unsafe { $crate::flash::InFlash::new(&raw const IN_FLASH) };
        handle
    }};
}

/// A field of a struct that is [`InFlash`], as one itself: `field!(card.name).get()`.
#[macro_export]
macro_rules! field {
    ($whole:ident $(.$field:ident)+) => {{
        let whole = $crate::flash::InFlash::address($whole);
        #[allow(unsafe_code)]
        // SAFETY: a field of a static is part of it, and working out its address reads nothing.
        let part = unsafe { $crate::flash::InFlash::new(&raw const (*whole)$(.$field)+) };
        part
    }};
}
