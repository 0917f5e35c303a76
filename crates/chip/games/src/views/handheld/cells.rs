//! The grids, and a cell of each.

use crate::handheld::{Handheld, Mode, Screen, Table, tables};
use gridcade_devices::table;
use gridcade_rules::{CellSet, mines::Tile};

use super::{
    art,
    layout::{CENTRED, MARKS, NAME, PAD, SUDOKU_9, find_grid, find_lines, unpack},
    palette::{
        AMBER, BLUE, GAMES, GIVEN_REPEAT, NIGHT, PAPER, RED, ROSE, SKY, SLATE, STEEL, WHITE,
    },
    skin::{Emphasis, Skin},
    words::say_character,
};

/// Draws those cells of a grid of the [layout](super::layout) that need it.
#[inline(never)]
pub(super) fn draw_grid<'a, S: Skin<'a>>(mut skin: S, game: &Handheld, grid: u8) {
    let (layout, scale) = unpack(find_grid(grid, S::IS_COLOUR));
    let brush = skin.brush();
    brush.width.set(layout.cell[0].into());
    brush.height.set(layout.cell[1]);
    brush.rows.set(1);
    brush.align.set(CENTRED);
    brush.scale.set(scale);
    skin.grid(layout, |skin, cell, x, y| {
        if !skin.skips(game, cell, x as u8) {
            brush.x.set(x);
            brush.y.set(y);
            draw_cell(*skin, game, grid, cell);
        }
    });
    if !S::IS_COLOUR && matches!(grid, MARKS..=SUDOKU_9) {
        let lines = find_lines(grid);
        for index in 0..2 {
            skin.rule(lines.get(index), 0, 1, lines.get(4));
            skin.rule(0, lines.get(2 + index), lines.get(4), 1);
        }
    }
}

#[inline(never)]
fn draw_cell<'a>(skin: impl Skin<'a>, game: &Handheld, grid: u8, cell: u8) {
    match &game.table {
        _ if grid == NAME => draw_letter(skin, game, cell),
        Table::Mines(mines) => draw_tile(skin, game, mines, cell),
        // Its tiles move between the cells.
        Table::Twenty48(_) => {}
        Table::Sudoku(sudoku) if grid >= PAD => draw_key(skin, game, sudoku, cell),
        Table::Sudoku(sudoku) => draw_digit(skin, game, sudoku, grid == SUDOKU_9, cell),
        Table::TicTacToe(marks) => draw_mark(skin, game, marks, cell),
    }
}

/// How the cursor or a hint makes a cell stand out.
#[inline(never)]
fn emphasis(game: &Handheld, cell: u8, basis: &CellSet, targets: &CellSet) -> Emphasis {
    match game.play.mode {
        Mode::Result => Emphasis::None,
        _ if cell == game.play.cursor() => Emphasis::Cursor,
        Mode::Hint if targets.contains(cell) => Emphasis::Alert,
        Mode::Hint if basis.contains(cell) => Emphasis::Related,
        _ => Emphasis::None,
    }
}

#[inline(always)]
fn draw_tile<'a, S: Skin<'a>>(skin: S, game: &Handheld, mines: &tables::Mines, cell: u8) {
    let tile = mines.board.tile(cell);
    let emphasis = emphasis(game, cell, &mines.step.basis, &mines.step.targets);
    if !skin.needs(tile.0 | (emphasis as u8) << 4) {
        return;
    }
    if S::IS_COLOUR {
        let (ink, paper) = match tile {
            Tile::COVERED | Tile::FLAG => (AMBER, STEEL),
            Tile::MINE => (NIGHT, PAPER),
            Tile::EXPLODED => (NIGHT, RED),
            Tile(number) => (BLUE - 1 + number, PAPER),
        };
        skin.brush().set_colours(ink, paper);
        match tile {
            Tile(0) | Tile::COVERED => say_character(skin, game, b' '),
            Tile(number @ ..=8) => say_character(skin, game, b'0' + number),
            _ => skin.picture(if tile == Tile::FLAG {
                art::FLAG
            } else {
                art::MINE
            }),
        }
    } else if tile.0 != 0 {
        skin.tiny(if tile.0 < Tile::COVERED.0 {
            tile.0
        } else {
            art::TINY_COVERED - Tile::COVERED.0 + tile.0
        });
    }
    skin.emphasise(emphasis);
}

#[inline(always)]
fn draw_digit<'a, S: Skin<'a>>(
    skin: S,
    game: &Handheld,
    sudoku: &tables::Sudoku,
    is_tiny: bool,
    cell: u8,
) {
    let board = &sudoku.board;
    let (digit, is_given, is_repeat) = (
        board.digit(cell),
        board.is_given(cell),
        board.is_repeat(cell),
    );
    let mut emphasis = emphasis(game, cell, &sudoku.step.basis, &sudoku.step.targets);
    if emphasis == Emphasis::None && game.play.mode < Mode::Hint {
        if is_repeat {
            emphasis = Emphasis::Alert;
        } else if digit != 0 && digit == board.digit(game.play.cursor()) {
            emphasis = Emphasis::Related;
        }
    }
    let marks = if digit == 0 {
        board.marks(cell).bits()
    } else {
        0
    };
    let [low_marks, ninth_mark] = marks.to_le_bytes();
    let look = digit | (emphasis as u8) << 4 | u8::from(is_repeat) << 6;
    if S::IS_COLOUR {
        if !(skin.needs(look | ninth_mark << 7) | skin.needs(low_marks)) {
            return;
        }
        let ink = table!([BLUE, NIGHT, RED, GIVEN_REPEAT])
            .get(usize::from(is_given) + 2 * usize::from(is_repeat));
        skin.brush().set_colours(
            ink,
            table!([PAPER, SKY, ROSE, AMBER]).get(emphasis as usize),
        );
        say_character(skin, game, if digit == 0 { b' ' } else { b'0' + digit });
        let (mut marks, mut mark) = (marks, 0);
        for row in 0..3 {
            for column in 0..3 {
                mark += 1;
                if marks & 1 != 0 {
                    skin.pencil(mark, column, row);
                }
                marks >>= 1;
            }
        }
    } else if skin.needs(look | u8::from(marks != 0) << 7) {
        if digit == 0 {
            skin.tiny(if marks == 0 { 0 } else { art::TINY_MARKED });
        } else if is_tiny {
            skin.tiny(if is_given {
                art::TINY_BOLD_1 - 1 + digit
            } else {
                digit
            });
        } else {
            skin.brush()
                .set_colours(if is_given { NIGHT } else { WHITE }, NIGHT);
            say_character(skin, game, b'0' + digit);
        }
        skin.emphasise(emphasis);
    }
}

/// A key of the pad. Until it is opened, the pad shows the pencil marks under the cursor.
#[inline(always)]
fn draw_key<'a, S: Skin<'a>>(skin: S, game: &Handheld, sudoku: &tables::Sudoku, key: u8) {
    let play = &game.play;
    let is_marked = sudoku.board.digit(play.cursor()) == 0
        && sudoku.board.marks(play.cursor()).contains(key + 1);
    let is_open = matches!(play.mode, Mode::Digits | Mode::Marks);
    let is_chosen = is_open && key == play.key;
    if !skin.needs(u8::from(is_marked) | u8::from(is_chosen) << 1 | (play.mode as u8) << 2) {
        return;
    }
    if !S::IS_COLOUR {
        if is_marked || play.mode == Mode::Digits {
            skin.brush().set_colours(WHITE, NIGHT);
            say_character(skin, game, b'1' + key);
        } else {
            skin.tiny(0);
        }
        return skin.emphasise(if is_chosen {
            Emphasis::Cursor
        } else {
            Emphasis::None
        });
    }
    let (ink, paper) = match (is_chosen, is_marked, is_open) {
        (true, true, _) => (BLUE, AMBER),
        (true, ..) => (NIGHT, AMBER),
        (_, true, _) => (NIGHT, SKY),
        (.., true) => (WHITE, STEEL),
        _ => (STEEL, SLATE),
    };
    skin.brush().set_colours(ink, paper);
    say_character(skin, game, b'1' + key);
}

#[inline(always)]
fn draw_mark<'a, S: Skin<'a>>(skin: S, game: &Handheld, marks: &tables::TicTacToe, cell: u8) {
    let play = &game.play;
    let emphasis = match play.mode {
        Mode::Result if marks.board.is_won() && marks.board.is_highlighted(cell) => Emphasis::Alert,
        Mode::Result => Emphasis::None,
        _ if cell == play.cursor() => Emphasis::Cursor,
        Mode::Hint if cell == marks.basis[0] || cell == marks.basis[1] => Emphasis::Alert,
        _ => Emphasis::None,
    };
    let is_o = marks
        .board
        .mark(cell)
        .map(|player| tables::TicTacToe::is_o(play, player));
    let picture = is_o.map_or(0, |is_o| if is_o { art::NOUGHT } else { art::CROSS });
    if skin.needs(picture | (emphasis as u8) << 4) {
        skin.brush().set_colours(
            if picture == art::CROSS {
                GAMES + 3
            } else {
                GAMES + 2
            },
            SLATE,
        );
        if picture == 0 {
            say_character(skin, game, b' ')
        } else {
            skin.picture(picture)
        }
        skin.emphasise(emphasis);
    }
}

/// A letter of a name, or one of three lights that run while a puzzle is dealt.
#[inline(always)]
fn draw_letter<'a>(skin: impl Skin<'a>, game: &Handheld, place: u8) {
    let letter = if game.screen == Screen::Naming {
        game.highscore(game.play.rank)[usize::from(place % 4)]
    } else {
        b'.'
    };
    let is_chosen = place == game.play.key;
    if skin.needs(letter | u8::from(is_chosen) << 7) {
        skin.brush().set_colours(
            if is_chosen { SLATE } else { WHITE },
            if is_chosen { AMBER } else { SLATE },
        );
        say_character(skin, game, letter);
    }
}
