//! Where everything is: each row has its place on the colour display, and then on the OLED.

use gridcade_devices::{flash::Table, table};
use gridcade_runtime::GridLayout;

use super::palette::{AMBER, Colour, GREY, NIGHT, SLATE, WHITE};

/// How a box holds its text.
pub(super) const CENTRED: u8 = 0;
pub(super) const LEFT: u8 = 1;
/// From the left, after a mark if it is highlighted.
pub(super) const LISTED: u8 = 2;

/// On the colour display.
pub(super) const TITLE_HEIGHT: u16 = 38;

pub(super) const PLACE_BYTES: usize = 9;
pub(super) const GRID_BYTES: usize = 12;

/// A box with rows of text. On the colour display, its left and width are even.
const fn place(
    [left, top, width, row_height]: [u16; 4],
    rows: u8,
    align: u8,
    scale: u8,
    [ink, paper]: [Colour; 2],
) -> [u8; PLACE_BYTES] {
    assert!(left % 2 == 0 && width % 2 == 0);
    [
        (left / 2) as u8,
        top as u8,
        (width / 2) as u8,
        row_height as u8,
        rows,
        align,
        scale,
        ink,
        paper,
    ]
}

const fn dots(area: [u16; 4], rows: u8, align: u8) -> [u8; PLACE_BYTES] {
    place(area, rows, align, 1, [WHITE, NIGHT])
}

/// A grid, with the scale of the text in its cells. `line` is what lies between two cells.
const fn grid(
    [left, top]: [u8; 2],
    [columns, rows]: [u8; 2],
    cell: [u8; 2],
    line: [i8; 2],
    boxes: [u8; 2],
    gap: u8,
    scale: u8,
) -> [u8; GRID_BYTES] {
    assert!(left % 2 == 0);
    let pitch = [
        cell[0].wrapping_add_signed(line[0]),
        cell[1].wrapping_add_signed(line[1]),
    ];
    [
        left / 2,
        top,
        columns,
        rows,
        cell[0],
        cell[1],
        pitch[0],
        pitch[1],
        boxes[0],
        boxes[1],
        gap,
        scale,
    ]
}

/// 2048's grid. The chip works out a sliding tile's place from it while compiling.
pub(super) const fn tiles(is_colour: bool) -> [u8; GRID_BYTES] {
    if is_colour {
        grid([58, 58], [4, 4], [48, 28], [4, 4], [1, 1], 0, 2)
    } else {
        grid([0, 16], [4, 4], [31, 11], [1, 1], [1, 1], 0, 1)
    }
}

/// A row of [`grid`]s as a layout, and its scale.
#[inline(always)]
pub(super) fn unpack(grid: Table<GRID_BYTES>) -> (GridLayout, u8) {
    let pair = |index| [grid.get(index), grid.get(index + 1)];
    let layout = GridLayout {
        left: u16::from(grid.get(0)) * 2,
        top: grid.get(1),
        columns: grid.get(2),
        rows: grid.get(3),
        cell: pair(4),
        pitch: pair(6),
        boxes: pair(8),
        gap: [grid.get(10); 2],
    };
    (layout, grid.get(11))
}

/// Numbers the rows, and makes a function that finds each in flash.
macro_rules! rows {
    ($find:ident, $bytes:ident: $($(#[$doc:meta])* $name:ident $colour:expr, $mono:expr;)*) => {
        rows!(@ 0, $($(#[$doc])* $name)*);

        #[inline(always)]
        pub(super) fn $find(row: u8, is_colour: bool) -> Table<$bytes> {
            const ROWS: usize = [$($name),*].len();
            const fn join(rows: [[u8; $bytes]; ROWS]) -> [u8; ROWS * $bytes] {
                *rows.as_flattened().first_chunk().unwrap()
            }
            if is_colour { table!(join([$($colour),*])) } else { table!(join([$($mono),*])) }.chunk(row)
        }
    };
    (@ $index:expr,) => {};
    (@ $index:expr, $(#[$doc:meta])* $name:ident $($rest:tt)*) => {
        $(#[$doc])*
        pub(super) const $name: u8 = $index;
        rows!(@ $name + 1, $($rest)*);
    };
}

const PLAIN: [Colour; 2] = [WHITE, NIGHT];
const QUIET: [Colour; 2] = [GREY, NIGHT];
const BAR: [Colour; 2] = [WHITE, SLATE];
const HEADING: [Colour; 2] = [AMBER, SLATE];

rows! { find_place, PLACE_BYTES:
    TITLE         place([0, 0, 320, TITLE_HEIGHT], 1, CENTRED, 3, HEADING),     place([0, 0, 128, 9], 1, CENTRED, 1, [NIGHT, AMBER]);
    /// A menu's first line.
    GAME_LINE     place([100, 44, 180, 33], 1, LISTED, 2, PLAIN),     dots([8, 11, 84, 9], 1, LISTED);
    GAME_PICTURE  place([52, 44, 36, 33], 1, CENTRED, 2, PLAIN),      dots([0, 12, 8, 7], 1, CENTRED);
    LINE          place([100, 46, 208, 27], 1, LISTED, 2, PLAIN),     dots([0, 10, 100, 9], 1, LISTED);
    PICTURE       place([20, 54, 64, 64], 1, CENTRED, 4, PLAIN),      dots([108, 16, 16, 16], 1, CENTRED);
    MENU_BUTTONS  place([0, 216, 320, 24], 1, CENTRED, 2, QUIET),     dots([80, 48, 48, 8], 2, CENTRED);
    /// Under a menu of two lines.
    QUESTION      place([40, 136, 240, 24], 2, CENTRED, 2, PLAIN),    dots([0, 32, 80, 8], 4, LEFT);
    PAGE          place([38, 50, 244, 31], 5, LEFT, 2, PLAIN),        dots([2, 10, 124, 9], 5, LEFT);
    PAGE_BUTTONS  place([0, 216, 320, 24], 1, CENTRED, 2, QUIET),     dots([0, 57, 128, 7], 1, CENTRED);
    /// Above and below a wide board.
    COUNT         place([8, 8, 190, 24], 1, LEFT, 3, BAR),         dots([0, 0, 26, 7], 1, LEFT);
    WIDE_CLOCK    place([220, 8, 92, 24], 1, CENTRED, 3, HEADING),   dots([26, 0, 34, 7], 1, LEFT);
    SCORE_WORD    place([68, 8, 96, 24], 1, LEFT, 3, HEADING),        dots([0, 0, 0, 0], 1, LEFT);
    SCORE         place([176, 8, 132, 24], 1, LEFT, 3, HEADING),       dots([0, 0, 128, 7], 1, CENTRED);
    BOARD_OF_TILES place([58, 58, 204, 124], 1, CENTRED, 2, PLAIN),   dots([0, 16, 128, 48], 1, CENTRED);
    WIDE_MESSAGE  place([38, 202, 244, 19], 2, CENTRED, 2, QUIET),    dots([4, 0, 124, 8], 2, CENTRED);
    /// Beside a square board.
    SIDE_CLOCK    place([204, 10, 110, 32], 1, CENTRED, 3, HEADING),  dots([98, 1, 30, 7], 1, CENTRED);
    TALLY         place([204, 26, 110, 26], 3, CENTRED, 2, BAR),      dots([68, 0, 60, 8], 3, CENTRED);
    SIDE_MESSAGE  place([198, 148, 122, 21], 4, CENTRED, 2, QUIET),   dots([68, 32, 60, 8], 4, CENTRED);
}

rows! { find_grid, GRID_BYTES:
    FIELD      grid([0, 40], [16, 8], [19, 19], [1, 1], [1, 1], 0, 2),   grid([0, 16], [16, 8], [7, 7], [1, -1], [1, 1], 0, 1);
    TILES      tiles(true), tiles(false);
    MARKS      grid([8, 26], [3, 3], [58, 58], [0, 0], [1, 1], 5, 3),    grid([0, 0], [3, 3], [20, 20], [0, 0], [1, 1], 1, 1);
    /// Followed by the larger sizes.
    SUDOKU     grid([4, 24], [4, 4], [46, 46], [1, 1], [2, 2], 3, 4),    grid([0, 0], [4, 4], [15, 15], [0, 0], [2, 2], 1, 1);
    SUDOKU_6   grid([4, 12], [6, 6], [30, 34], [1, 1], [3, 2], 3, 3),    grid([0, 0], [6, 6], [9, 9], [1, 1], [3, 2], 1, 1);
    SUDOKU_9   grid([2, 10], [9, 9], [20, 23], [1, 1], [3, 3], 2, 2),    grid([0, 0], [9, 9], [7, 7], [0, 0], [3, 3], 1, 1);
    /// Followed by those of the larger sizes.
    PAD        grid([230, 66], [2, 2], [28, 28], [2, 2], [1, 1], 0, 2),  grid([72, 4], [2, 2], [9, 9], [1, 1], [1, 1], 0, 1);
    PAD_6      grid([214, 66], [3, 2], [28, 28], [2, 2], [1, 1], 0, 2),  grid([68, 4], [3, 2], [9, 9], [1, 1], [1, 1], 0, 1);
    PAD_9      grid([214, 50], [3, 3], [28, 28], [2, 2], [1, 1], 0, 2),  grid([68, 0], [3, 3], [9, 9], [1, 1], [1, 1], 0, 1);
    NAME       grid([88, 132], [3, 1], [44, 48], [6, 0], [1, 1], 0, 4),  grid([44, 37], [3, 1], [11, 13], [3, 0], [1, 1], 0, 1);
}

/// The lines between the boxes of a grid on the OLED, from [`MARKS`] on: the columns of two, the rows
/// of two, and their length. Where there is only one, it stands twice.
#[inline(always)]
pub(super) fn find_lines(grid: u8) -> Table<5> {
    #[rustfmt::skip]
    const LINES: [u8; 20] = [
        20, 41, 20, 41, 62,
        30, 30, 30, 30, 61,
        30, 30, 20, 41, 61,
        21, 43, 21, 43, 65,
    ];
    table!(LINES).chunk(grid - MARKS)
}
