//! The offsets and bits here are those of `docs/eeprom.md`.

use super::*;
use crate::{mines::BEST_TIMES, test_eeprom::Memory, twenty48::saves::SCORES};

const KINDS: [Kind; 4] = [Kind::Mines, Kind::Twenty48, Kind::Sudoku, Kind::TicTacToe];

fn time(minutes: u8, seconds: u8) -> Time {
    Time(u16::from_le_bytes([seconds, minutes]))
}

fn opened(eeprom: &Memory, kind: Kind) -> Save {
    let mut save = Save::NEW;
    save.open(eeprom, kind);
    save
}

/// What is opened after `change` has been made and written out.
fn after(eeprom: &Memory, kind: Kind, change: impl FnOnce(&mut Save)) -> Save {
    let mut save = opened(eeprom, kind);
    save.start(eeprom);
    change(&mut save);
    (0..255).for_each(|_| save.keep_saving(eeprom));
    opened(eeprom, kind)
}

fn in_play(option: u8) -> Progress {
    let mut progress = Progress::NEW;
    progress.options[0] = option;
    progress.begin();
    progress
}

fn restored(eeprom: &Memory, kind: Kind) -> (Progress, Table) {
    let (mut progress, mut table) = (Progress::NEW, Table::NEW);
    table.lay_out(kind);
    opened(eeprom, kind).restore(&mut progress, &mut table);
    (progress, table)
}

#[test]
fn a_first_record_goes_to_its_games_third_slot_with_no_scores_and_an_erased_board() {
    // The start, the tag, and the bytes of scores and of board.
    let layouts = [
        (778, b'W', 6, 64),
        (115, b'T', 35, 20),
        (316, b'S', 18, 124),
        (19, b'X', 3, 9),
    ];
    for (kind, (start, tag, scores, board)) in KINDS.into_iter().zip(layouts) {
        let (eeprom, mut save) = (&Memory::holding(0, &[]), Save::NEW);
        assert!(!save.open(eeprom, kind));
        save.start(eeprom);
        assert!(save.open(eeprom, kind), "opening finishes a save");
        let length = 6 + scores + board;
        let slot = &eeprom.bytes()[start + 2 * (length + 6)..][..length + 3];
        assert_eq!(slot[..3], [tag, 1, length as u8]);
        let (zeros, erased) = slot[3..].split_at(6 + scores);
        assert!(zeros.iter().all(|&byte| byte == 0) && erased.iter().all(|&byte| byte == 0xFF));
    }
}

#[test]
fn a_game_keeps_the_option_that_it_began_with_and_the_starter_takes_turns() {
    let mut progress = Progress::NEW;
    assert!(!progress.has_game());
    for option in 0..4 {
        (progress.options[0], progress.cursor) = (option, 7);
        progress.count_second();
        progress.begin();
        progress.options[0] = 3 - option;
        let o_starts = option % 2 == 1;
        let status = option + 4 + if o_starts { 0 } else { 16 };
        assert_eq!(bytes_of(&progress), [3 - option, 0, status, 0, 0, 0]);
        assert_eq!(
            (progress.option(), progress.o_started()),
            (option, o_starts)
        );
        assert!(progress.has_game() && !progress.had_help());
        progress.note_help();
    }
}

#[test]
fn help_is_news_once_and_again_if_it_brings_back_a_game_that_had_ended() {
    let mut progress = in_play(2);
    assert!(progress.note_help() && !progress.note_help());
    progress.end();
    assert_eq!(progress.status, 2 + 8 + 16);
    assert!(progress.had_help() && !progress.has_game());
    assert!(progress.note_help() && progress.has_game());
}

#[test]
fn the_clock_counts_every_second_up_to_99_59() {
    let mut progress = Progress::NEW;
    for second in 0..6100 {
        let (time, shown) = (progress.time(), second.min(5999));
        assert_eq!(progress.time, [time.seconds(), time.minutes()]);
        assert_eq!(progress.time.map(u16::from), [shown % 60, shown / 60]);
        progress.count_second();
    }
}

#[test]
fn a_board_comes_back_beside_its_scores_unless_it_is_no_games() {
    let (eeprom, mut table) = (&Memory::holding(0, &[]), Table::NEW);
    let mut save = after(eeprom, Kind::Twenty48, |save| save.top_five_mut().fill(9));
    table.lay_out(Kind::Twenty48);
    for (highest, is_game) in [(17, true), (18, false)] {
        let mut bytes: [u8; 20] = core::array::from_fn(|index| index as u8);
        bytes[0] = highest;
        table.restore(&bytes);
        save.store(eeprom, &in_play(1), &table);
        save.finish(eeprom);
        let (progress, table) = restored(eeprom, Kind::Twenty48);
        assert_eq!((progress.has_game(), progress.option()), (is_game, 1));
        assert!((0..20).map(|index| table.stored_byte(index)).eq(bytes));
        assert_eq!(opened(eeprom, Kind::Twenty48).top_five_mut(), &[9; 35]);
    }
}

#[test]
fn only_a_faster_time_replaces_the_best_of_its_own_level() {
    let eeprom = &Memory::holding(0, &[]);
    let save = after(eeprom, Kind::Sudoku, |save| {
        for index in 0..9 {
            assert_eq!(save.best_time(index), None);
            let offers = [(99, 59), (index, 1), (index, 1), (index, 2), (index, 0)];
            let taken = offers.map(|(m, s)| save.offer_time(index, time(m, s)));
            assert_eq!(taken, [true, true, false, false, true]);
        }
    });
    assert_eq!(save.payload.rest[..4], [1, 0, 1, 1]);
    assert!((0..9).all(|index| save.best_time(index) == Some(time(index, 0))));
}

#[test]
fn a_letter_changes_in_its_own_place_and_not_under_a_save() {
    let eeprom = &Memory::holding(0, &[]);
    let mut save = opened(eeprom, Kind::Twenty48);
    for (place, score) in (0..5).zip([50, 40, 30, 20, 10]) {
        save.start(eeprom);
        top_five::enter(save.top_five_mut(), *b"AAA", score);
        *save.letter(eeprom, place, place % 3) = b'Z';
        let saved = opened(eeprom, Kind::Twenty48);
        let mut entry = [b'A', b'A', b'A', score as u8, 0, 0, 0];
        assert_eq!(saved.highscore(place), &entry);
        entry[usize::from(place % 3)] = b'Z';
        assert_eq!(save.highscore(place), &entry);
    }
}

#[test]
fn each_tally_counts_to_255_until_it_is_cleared() {
    let eeprom = &Memory::holding(0, &[]);
    let save = after(eeprom, Kind::TicTacToe, |save| {
        for (index, games) in [(0, 2), (1, 300), (2, 5)] {
            (0..games).for_each(|_| save.add_to_tally(index));
        }
    });
    assert_eq!([0, 1, 2].map(|index| save.tally(index)), [2, 255, 5]);
    let save = after(eeprom, Kind::TicTacToe, Save::clear_tally);
    assert_eq!(save.payload.rest[..4], [0, 0, 0, 0xFF]);
}

/// Saves a record of a single console, and switches a handheld on.
fn take_over(eeprom: &Memory, layout: Layout, old: &[u8]) {
    let (mut ring, mut save) = (Ring::NEW, Save::NEW);
    ring.load(eeprom, layout, &mut [0; 35][..old.len()]);
    ring.start_saving(eeprom, old);
    ring.finish_saving(eeprom, old);
    save.take_over(eeprom);
    save.finish(eeprom);
}

#[test]
fn the_seconds_left_in_mines_become_times_and_only_once() {
    let eeprom = &Memory::holding(0, &[]);
    for old in [[2, 175, 0, 0, 0, 44, 1], [1, 1, 0, 1, 0, 1, 0]] {
        take_over(eeprom, BEST_TIMES, &old);
        let save = opened(eeprom, Kind::Mines);
        assert_eq!(save.payload.progress.options, [2, 0]);
        assert_eq!(
            [0, 1, 2].map(|level| save.best_time(level)),
            [Some(time(2, 5)), None, Some(time(0, 0))]
        );
    }
    assert!(!{ Save::NEW }.open(eeprom, Kind::Twenty48));
}

#[test]
fn the_top_five_of_2048_are_taken_over_only_once() {
    let eeprom = &Memory::holding(0, &[]);
    for old in [[7; 35], [8; 35]] {
        take_over(eeprom, SCORES, &old);
        assert_eq!(opened(eeprom, Kind::Twenty48).top_five_mut(), &[7; 35]);
    }
    assert!(!{ Save::NEW }.open(eeprom, Kind::Mines));
}
