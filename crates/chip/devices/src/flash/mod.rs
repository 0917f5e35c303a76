//! Constants that stay in flash.
//!
//! The AVR has separate address spaces, and an ordinary constant is copied to RAM at start-up.
//! These types point into flash instead and read it with `lpm`. Elsewhere they are plain pointers.

#![allow(unsafe_code)]

mod sprite;
mod value;

use core::ptr::NonNull;

pub use sprite::{Sprite, Sprites};
pub use value::InFlash;

/// Reads one byte.
///
/// # Safety
/// `address` must lie inside a static made by [`table!`](crate::table) or [`in_flash!`](crate::in_flash).
#[inline(always)]
unsafe fn read(address: NonNull<u8>) -> u8 {
    #[cfg(target_arch = "avr")]
    #[expect(
        clippy::pointers_in_nomem_asm_block,
        reason = "it points into flash, which never changes"
    )]
    // SAFETY: `lpm` only reads flash, and the caller vouches for the address.
    unsafe {
        let byte;
        core::arch::asm!("lpm {}, Z", out(reg) byte, in("Z") address.as_ptr(), options(pure, nomem, nostack, preserves_flags));
        byte
    }
    #[cfg(not(target_arch = "avr"))]
    // SAFETY: the caller vouches that the address is inside a static.
    unsafe {
        address.read()
    }
}

/// Reads two bytes, in half the code that reading each would take.
///
/// # Safety
/// As for [`read`], of both.
#[cfg(target_arch = "avr")]
#[inline(always)]
#[expect(
    clippy::pointers_in_nomem_asm_block,
    reason = "it points into flash, which never changes"
)]
unsafe fn read_two(address: NonNull<u8>) -> [u8; 2] {
    // SAFETY: `lpm` only reads flash, and the caller vouches for the address.
    unsafe {
        let word: u16;
        core::arch::asm!("lpm {0:l}, Z+", "lpm {0:h}, Z", out(reg_pair) word, inout("Z") address.as_ptr() => _, options(pure, nomem, nostack, preserves_flags));
        word.to_le_bytes()
    }
}

/// `N` bytes in flash. Made by [`table!`](crate::table).
#[derive(Clone, Copy)]
pub struct Table<const N: usize>(NonNull<u8>);

impl<const N: usize> Table<N> {
    /// # Safety
    /// On the AVR, `bytes` must be in the `.progmem.data` section.
    #[doc(hidden)]
    pub const unsafe fn new(bytes: &'static [u8; N]) -> Self {
        Self(NonNull::from_ref(bytes).cast())
    }

    /// The byte at `index`. Panics if there is none.
    #[inline(always)]
    pub fn get(self, index: usize) -> u8 {
        assert!(index < N);
        // SAFETY: the index was just checked.
        unsafe { read(self.0.add(index)) }
    }

    /// The `index`th run of `M` bytes. Panics if there is none.
    #[inline(always)]
    pub fn chunk<const M: usize>(self, index: u8) -> Table<M> {
        assert!(usize::from(index) < N / M);
        // SAFETY: the whole chunk was just checked to be inside the table.
        Table(unsafe { self.0.add(usize::from(index) * M) })
    }

    /// The flash address, for code that streams the bytes itself.
    pub fn address(self) -> *const u8 {
        self.0.as_ptr()
    }
}

/// Bytes in flash that end at a zero, so that one pointer is the whole handle.
#[derive(Clone, Copy)]
pub struct Stream(NonNull<u8>);

impl Stream {
    /// Where it is, which tells it from any other.
    pub fn address(self) -> usize {
        self.0.addr().get()
    }

    /// # Safety
    /// The table's last byte must be zero.
    #[doc(hidden)]
    pub const unsafe fn new<const N: usize>(table: Table<N>) -> Self {
        Self(table.0)
    }

    /// Takes the next byte. At the end it gives zero, and stays there.
    #[inline(always)]
    pub fn take(&mut self) -> u8 {
        // SAFETY: the pointer never moves past the zero that ends the table.
        unsafe {
            let byte = read(self.0);
            if byte != 0 {
                self.0 = self.0.add(1);
            }
            byte
        }
    }
}

// SAFETY: a stream only ever reads an immutable static.
unsafe impl Send for Stream {}
// SAFETY: the same.
unsafe impl Sync for Stream {}

/// Copies `bytes` into an array whose remainder is zero.
#[doc(hidden)]
pub const fn zero_padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut padded = [0; N];
    padded.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
    padded
}

/// Places a constant byte array in flash, and gives its [`Table`].
#[macro_export]
macro_rules! table {
    ($bytes:expr) => {{
        #[allow(unsafe_code)]
        #[cfg_attr(target_arch = "avr", unsafe(link_section = ".progmem.data"))]
        static BYTES: [u8; $bytes.len()] = $bytes;
        #[allow(unsafe_code)]
        const TABLE: $crate::flash::Table<{ $bytes.len() }> = {
            // SAFETY: the static was just placed in flash.
            unsafe { $crate::flash::Table::new(&BYTES) }
        };
        TABLE
    }};
}

/// Places constant bytes in flash with a zero after them, and gives their [`Stream`].
#[macro_export]
macro_rules! stream {
    ($bytes:expr) => {{
        const ENDED: [u8; $bytes.len() + 1] = $crate::flash::zero_padded($bytes);
        const STORED: $crate::flash::Table<{ ENDED.len() }> = $crate::table!(ENDED);
        #[allow(unsafe_code)]
        // SAFETY: the array is one longer than the bytes, and padded with zero.
        const STREAM: $crate::flash::Stream = unsafe { $crate::flash::Stream::new(STORED) };
        STREAM
    }};
}
