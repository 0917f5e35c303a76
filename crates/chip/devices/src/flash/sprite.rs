//! Pictures in one colour.

use core::ptr::NonNull;

use super::Table;

/// A picture in flash, whose dots are ink or not. Made by [`sprite!`](crate::sprite).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// Pages of eight rows, one after another. Each has a byte for each column, with its top in bit 0.
    pages: NonNull<u8>,
    /// Its width and height as one number, since the chip passes no more than two fields in registers.
    size: u16,
}

// SAFETY: it only ever reads an immutable static.
unsafe impl Sync for Sprite {}

impl Sprite {
    /// Dots across.
    pub const fn width(self) -> u8 {
        self.size.to_le_bytes()[0]
    }

    /// Dots down.
    pub const fn height(self) -> u8 {
        self.size.to_le_bytes()[1]
    }

    /// Eight dots of column `x` from row `8 * page`, with the top in bit 0. Outside it there are none.
    #[inline(always)]
    pub fn column(self, x: u8, page: u8) -> u8 {
        if x >= self.width() || page > (self.height() - 1) / 8 {
            return 0;
        }
        let index = usize::from(page) * usize::from(self.width()) + usize::from(x);
        // SAFETY: `Sprites::nth` gave it as many whole pages as its height needs.
        unsafe { super::read(self.pages.add(index)) }
    }

    /// Whether two are known to look alike. A `const fn` cannot read the chip's flash, so there none are.
    pub const fn has_same_art(self, other: Self) -> bool {
        let mut left = self.width() as usize * (self.height() as usize).div_ceil(8);
        let mut is_same = !cfg!(target_arch = "avr") && self.size == other.size;
        while is_same && left > 0 {
            left -= 1;
            // SAFETY: both are that long, and in ordinary memory.
            is_same = unsafe { self.pages.add(left).read() == other.pages.add(left).read() };
        }
        is_same
    }

    /// Whether a dot is ink.
    pub fn has_dot(self, x: u8, y: u8) -> bool {
        self.column(x, y / 8) >> (y % 8) & 1 != 0
    }
}

/// Pictures of one size. Made by [`sprites!`](crate::sprites).
#[derive(Clone, Copy)]
pub struct Sprites {
    first: Sprite,
    count: u8,
}

impl Sprites {
    #[doc(hidden)]
    pub const fn new<const N: usize>(table: Table<N>, width: usize, height: usize) -> Self {
        assert!(
            width <= 255 && height <= 255,
            "a sprite has at most 255 dots each way"
        );
        let count = N / (width * height.div_ceil(8));
        assert!(count <= 255, "a sheet has at most 255 sprites");
        let first = Sprite {
            pages: table.0,
            size: u16::from_le_bytes([width as u8, height as u8]),
        };
        Self {
            first,
            count: count as u8,
        }
    }

    /// One of them, in reading order from 0. Panics if there is none.
    #[inline(always)]
    pub const fn nth(self, index: u8) -> Sprite {
        assert!(index < self.count, "there is no such sprite");
        let bytes = self.first.width() as usize * (self.first.height() as usize).div_ceil(8);
        // SAFETY: the table holds `count` of them.
        let pages = unsafe { self.first.pages.add(index as usize * bytes) };
        Sprite {
            pages,
            ..self.first
        }
    }

    /// All of them, in reading order. Panics unless there are `N`.
    pub const fn all<const N: usize>(self) -> [Sprite; N] {
        const_panic::concat_assert!(
            self.count as usize == N,
            "the art has ",
            self.count,
            " pictures, and not ",
            N
        );
        let (mut all, mut index) = ([self.first; N], 0);
        while index < N {
            all[index] = self.nth(index as u8);
            index += 1;
        }
        all
    }

    #[doc(hidden)]
    pub const fn only(self) -> Sprite {
        assert!(
            self.count == 1,
            "a gap splits this art into several pictures: close it, or use `sprites!`"
        );
        self.first
    }
}

/// Places [pictures that stand side by side](crate::art) in flash, and gives their [`Sprites`].
#[macro_export]
macro_rules! sprites {
    ($art:expr) => {{
        const SHEET: $crate::art::Sheet = $crate::art::Sheet::of($art);
        const COLUMNS: [u8; SHEET.bytes()] = SHEET.columns();
        const { $crate::flash::Sprites::new($crate::table!(COLUMNS), SHEET.width, SHEET.height) }
    }};
}

/// Places a picture in flash, and gives its [`Sprite`]. `#` is ink and `.` is not.
///
/// ```
/// const ARROW: gridcade_devices::flash::Sprite = gridcade_devices::sprite!(
///     "..#..
///      .###.
///      .#.#."
/// );
/// assert!(ARROW.has_dot(2, 0) && !ARROW.has_dot(1, 0));
/// ```
#[macro_export]
macro_rules! sprite {
    ($art:expr) => {
        const { $crate::sprites!($art).only() }
    };
}
