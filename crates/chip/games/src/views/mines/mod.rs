//! Minesweeper on the colour display: the difference between the game and what is on the screen.

#[cfg(not(target_arch = "avr"))]
mod read;
mod tiles;

use core::mem::{replace, take};

use crate::mines::{Action, Mines};
use gridcade_devices::{
    chip::Chip,
    display::ili9341::{HEIGHT, Ili9341, WIDTH, rgb565},
    line::Line,
    text,
};
use gridcade_rules::mines::{CELLS, COLUMNS, Field, Level, Phase, ROWS, Tile};
use gridcade_runtime::{
    Event, GridLayout, Settings, View,
    display::{Painter, Pen, Tft},
};
use tiles::{BOTTOM_RIGHT, CURSOR, EDGE, SIDE, TOP_LEFT};

const HEADER_HEIGHT: u8 = 80;
const GRID: GridLayout = GridLayout {
    top: HEADER_HEIGHT,
    ..GridLayout::plain(COLUMNS, ROWS, SIDE)
};
/// The header's characters, and one style.
const SLOTS: usize = 59;

/// Differs from every tile of a field.
const NO_TILE: Tile = Tile(u8::MAX);

const NIGHT: u16 = rgb565(0x10_18_28);
const WHITE: u16 = rgb565(0xF8_F8_F8);
const GREY: u16 = rgb565(0x90_A0_B8);
const GREEN: u16 = rgb565(0x58_E8_78);
const RED: u16 = rgb565(0xFF_58_48);
const PRESSED: u16 = rgb565(0xFF_FF_FF);

/// The field under a header, in colour.
#[repr(C)] // The chip reaches only the first 64 bytes of a struct in one instruction.
pub struct InColour {
    /// This spares a cursor move from comparing 128 tiles.
    revision: u8,
    header: Header,
    /// The header's background was painted at power-on, and nothing since.
    has_head_start: bool,
    is_cursor_pressed: bool,
    cursor: u8,
    tiles: [Tile; CELLS as usize],
}

/// All that the header's text depends on.
#[derive(Clone, Copy, PartialEq)]
struct Header {
    seconds_left: u16,
    best_time: Option<u16>,
    flags: u8,
    level: Level,
    phase: Phase,
}

impl View for InColour {
    const NEW: Self = Self {
        revision: 0,
        header: Header {
            seconds_left: 0,
            best_time: None,
            flags: 0,
            level: Level::Easy,
            phase: Phase::Fresh,
        },
        has_head_start: false,
        is_cursor_pressed: false,
        cursor: 0,
        tiles: [Tile(0); CELLS as usize],
    };
    type Game = Mines;
    type Display = Tft<SLOTS>;

    #[inline(always)]
    fn head_start(&mut self, chip: impl Chip, settings: Settings) {
        clear_header(Tft::<SLOTS>::asleep(chip, settings));
        self.has_head_start = true;
    }

    /// Opening a region or laying a board takes a moment, so the cursor flashes white first.
    #[inline(always)]
    fn foresee(&mut self, chip: impl Chip, _: &mut Tft<SLOTS>, game: &Mines, event: Event<Action>) {
        let is_current = self.revision == game.revision && self.cursor == game.cursor;
        if event == Event::Pressed(Action::Reveal) && is_current && !is_over(game.field.phase()) {
            draw_edge(Ili9341(chip), game.cursor, PRESSED, PRESSED);
            self.is_cursor_pressed = true;
        }
    }

    #[inline(always)]
    fn draw(&mut self, chip: impl Chip, display: &mut Tft<SLOTS>, game: &Mines) {
        let painter = display.paint(chip);
        let (driver, is_fresh) = (painter.driver(), painter.is_fresh());
        if is_fresh && !take(&mut self.has_head_start) {
            clear_header(driver);
        }
        self.move_cursor(driver, game.cursor);
        let has_changed = replace(&mut self.revision, game.revision) != game.revision;
        if is_fresh {
            self.tiles.fill(NO_TILE);
        }
        if has_changed || is_fresh {
            self.draw_board(driver, &game.field);
        }
        if take(&mut self.is_cursor_pressed) {
            draw_edge(driver, game.cursor, CURSOR, CURSOR);
        }
        let header = Header {
            seconds_left: game.seconds_left,
            best_time: game.best_time(),
            flags: game.field.flags(),
            level: game.level(),
            phase: game.field.phase(),
        };
        if self.header != header || is_fresh {
            self.header = header;
            draw_header(painter, &self.header);
        }
    }

    #[cfg(not(target_arch = "avr"))]
    fn read_grid(
        picture: &gridcade_runtime::host::Picture,
    ) -> Option<gridcade_runtime::host::Grid> {
        read::grid(picture)
    }
}

impl InColour {
    #[inline(always)]
    fn move_cursor(&mut self, display: Ili9341<impl Chip>, cursor: u8) {
        let old = replace(&mut self.cursor, cursor);
        if old != cursor {
            let mut palette = [0; 4];
            tiles::palette(self.tiles[usize::from(old % CELLS)], false, &mut palette);
            draw_edge(display, old, palette[TOP_LEFT], palette[BOTTOM_RIGHT]);
            draw_edge(display, cursor, CURSOR, CURSOR);
        }
    }

    /// It goes down the columns, since a tile under the last one needs no window of its own.
    #[inline(never)]
    fn draw_board<C: Chip>(&mut self, display: Ili9341<C>, field: &Field) {
        let (mut cell, mut runs_on_at) = (0, CELLS);
        // A region is mostly one kind of tile, so the last palette is kept.
        let (mut palette, mut palette_is_for) = ([0; 4], NO_TILE);
        loop {
            let tile = field.tile(cell);
            if replace(&mut self.tiles[usize::from(cell % CELLS)], tile) != tile {
                if cell != runs_on_at {
                    open_column(display, cell);
                }
                runs_on_at = cell + COLUMNS;
                if cell == self.cursor {
                    tiles::palette(tile, true, &mut palette);
                    (palette_is_for, self.is_cursor_pressed) = (NO_TILE, false);
                } else if replace(&mut palette_is_for, tile) != tile {
                    tiles::palette(tile, false, &mut palette);
                }
                display.0.send_picture(tiles::picture(tile), &palette);
            }
            cell += COLUMNS;
            if cell >= CELLS {
                cell -= CELLS - 1;
                if cell == COLUMNS {
                    return;
                }
            }
        }
    }
}

/// Opens a window from `cell` to the foot of the screen.
#[inline(never)]
fn open_column(display: Ili9341<impl Chip>, cell: u8) {
    let (x, y) = (GRID.left_of(cell % COLUMNS), GRID.top_of(cell / COLUMNS));
    display.open_window(x, y, SIDE.into(), HEIGHT - y);
}

#[inline(never)]
fn clear_header(display: Ili9341<impl Chip>) {
    display.fill(0, 0, WIDTH, HEADER_HEIGHT, NIGHT);
}

fn is_over(phase: Phase) -> bool {
    matches!(phase, Phase::Won | Phase::Lost)
}

#[inline(never)]
fn draw_edge(display: Ili9341<impl Chip>, cell: u8, top_left: u16, bottom_right: u16) {
    const REST: u8 = SIDE - EDGE;
    let (x, y) = (GRID.left_of(cell % COLUMNS), GRID.top_of(cell / COLUMNS));
    display.fill(x, y, REST.into(), EDGE, top_left);
    display.fill(x, y + EDGE, EDGE.into(), REST - EDGE, top_left);
    display.fill(x + u16::from(REST), y, EDGE.into(), REST, bottom_right);
    display.fill(x, y + REST, SIDE.into(), EDGE, bottom_right);
}

#[inline(never)]
fn set_pen(painter: Painter<impl Chip, SLOTS>, ink: u16, scale: u8) {
    painter.set_pen(Pen {
        ink,
        paper: NIGHT,
        scale,
    });
}

#[inline(never)]
fn draw_header(painter: Painter<impl Chip, SLOTS>, header: &Header) {
    let line = &mut { Line::NEW };
    let (mines, flags) = (header.level.mines(), header.flags);
    line.text(text!("MINES "));
    if flags > mines {
        line.push(b'-');
    }
    line.number(mines.abs_diff(flags).into());
    set_pen(painter, WHITE, 2);
    painter.label(6, 10, 10, line);
    line.text(text!("  EASY|NORMAL|  HARD").item(header.level as u8));
    painter.label(244, 10, 6, line);

    write_time(line, header.seconds_left);
    set_pen(painter, CURSOR, 3);
    painter.label(126, 6, 4, line);

    line.text(text!("BEST "));
    match header.best_time {
        None => line.text(text!("-:--")),
        Some(seconds) => write_time(line, seconds),
    }
    set_pen(painter, GREY, 2);
    painter.label(107, 32, 9, line);

    let phase = header.phase;
    line.text(text!("RED: NEXT LEVEL||CONGRATULATIONS|   GAME OVER").item(phase as u8));
    if is_over(phase) {
        set_pen(painter, if phase == Phase::Won { GREEN } else { RED }, 2);
    }
    painter.restyle(if is_over(phase) { phase as u8 } else { 0 });
    painter.label(71, 51, 15, line);

    if is_over(phase) {
        line.text(text!("STICK:NEW GAME"));
    }
    set_pen(painter, WHITE, 1);
    painter.label(118, 70, 14, line);
}

#[inline(never)]
fn write_time(line: &mut Line, seconds: u16) {
    // Halving first keeps both divisions within eight bits.
    let half = (seconds / 2) as u8;
    let (minutes, seconds) = (half / 30, half % 30 * 2 + (seconds % 2) as u8);
    line.digit(minutes);
    line.push(b':');
    line.digit(seconds / 10);
    line.digit(seconds % 10);
}
