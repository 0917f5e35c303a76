//! Regions, flags, and revealing around a number.

use gridcade_checks::players::mines::{
    Deductions, find_a_mine, neighbours, place, press_at, reveal_a_safe_cell, win,
};
use gridcade_circuit::Bench;

use super::{on_console, tiles};
use crate::support::*;

#[test]
fn the_first_reveal_is_safe_and_opens_a_whole_region() {
    on_console(|bench| {
        bench.tap("red red");
        for first in [0, 15, 112, 127, 3, 32, 50, 72] {
            bench.tap("stick");
            press_at(bench, first, "blue");
            let tiles = tiles(bench).into_bytes();
            assert_eq!(tiles[first], b'0');
            for empty in (0..128).filter(|&cell| tiles[cell] == b'0') {
                assert!(neighbours(empty).all(|cell| tiles[cell].is_ascii_digit()));
            }
        }
    });
}

#[test]
fn a_flag_counts_as_a_mine_and_guards_its_cell() {
    on_console(|bench| {
        let mine = find_a_mine(bench);
        press_at(bench, mine, "red blue");
        assert_eq!(bench.cells()[mine], "F");
        bench.expect("MINES 14");
        bench.tap("red");
        assert_eq!(bench.cells()[mine], "#");
        press_at(bench, 0, "red");
        assert_eq!(bench.cells()[0], "0");
        bench.expect("MINES 15");
    });
}

#[test]
fn more_flags_than_mines_count_below_zero() {
    on_console(|bench| {
        bench.tap("blue");
        for (cell, _) in tiles(bench).match_indices('#').take(16) {
            press_at(bench, cell, "red");
        }
        bench.expect("MINES -1");
    });
}

#[test]
fn a_region_opens_around_a_flag_on_a_safe_cell_and_the_game_can_still_be_won() {
    // A first game on the same seed finds a later move that opens a region, and a cell in it.
    let scout = &mut Bench::new("mines".parse().unwrap(), seeded(1));
    scout.boot();
    scout.tap("blue");
    let first_region = tiles(scout).into_bytes();
    win(scout);
    let solved = tiles(scout).into_bytes();
    let is_later_empty = |cell: usize| first_region[cell] == b'#' && solved[cell] == b'0';
    let pairs = (0..128).flat_map(|cell| neighbours(cell).map(move |other| [cell, other]));
    let [flagged, opened] = { pairs }
        .find(|pair| pair.map(is_later_empty) == [true; 2])
        .unwrap();

    on_console(|bench| {
        bench.tap("blue");
        press_at(bench, flagged, "red");
        press_at(bench, opened, "blue");
        assert_eq!(
            [flagged, opened].map(|cell| bench.cells().remove(cell)),
            ["F", "0"]
        );
        bench.expect("MINES 14");
        win(bench);
        assert_eq!(tiles(bench).into_bytes(), solved);
    });
}

/// Plays until a `1` touches a known mine and a known safe cell. Gives those three cells.
fn find_a_chord(bench: &mut Bench) -> [usize; 3] {
    bench.tap("blue");
    loop {
        let known = Deductions::of(bench);
        let found = known.tiles.match_indices('1').find_map(|(one, _)| {
            let among = |cells: &[usize]| neighbours(one).find(|cell| cells.contains(cell));
            Some([one, among(&known.mines)?, among(&known.safe)?])
        });
        match found {
            Some(cells) => return cells,
            None => assert!(reveal_a_safe_cell(bench)),
        }
    }
}

#[test]
fn blue_on_a_number_with_as_many_flags_reveals_its_other_neighbours() {
    on_console(|bench| {
        let [one, mine, _] = find_a_chord(bench);
        let before = tiles(bench);
        press_at(bench, one, "blue");
        assert_eq!(tiles(bench), before);
        press_at(bench, mine, "red");
        press_at(bench, one, "blue");
        let tiles = tiles(bench).into_bytes();
        assert!(neighbours(one).all(|cell| tiles[cell].is_ascii_digit() == (cell != mine)));
        assert_eq!(bench.cursor(), place(one));
    });
}

#[test]
fn blue_on_a_number_with_a_wrong_flag_sets_off_the_mine() {
    on_console(|bench| {
        let [one, mine, safe] = find_a_chord(bench);
        press_at(bench, safe, "red");
        press_at(bench, one, "blue");
        bench.expect("GAME OVER");
        assert_eq!(bench.cells()[mine], "X");
    });
}

#[test]
fn a_region_of_nearly_the_whole_board_opens_in_little_stack() {
    // Of the first 4,000 seeds, this one opens the most cells. An easy board has 113 safe ones.
    booted("mines", seeded(1792), |bench| {
        bench.tap("up up up left blue");
        assert_eq!(tiles(bench).matches(char::is_numeric).count(), 106);
        if let Some(chip) = gridcade_checks::emulator(bench) {
            let bytes = chip.deepest_stack_bytes();
            // The whole stack, interrupts included, is less than a return address for each cell.
            assert!(bytes < 2 * 106, "{bytes} bytes");
        }
    });
}
