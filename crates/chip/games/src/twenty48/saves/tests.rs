use super::*;
use crate::test_eeprom::Memory;

/// What is loaded after `change` has been made and written out.
fn after(eeprom: &Memory, change: impl FnOnce(&mut Saves)) -> Saves {
    let (mut saves, mut restarted) = (Saves::NEW, Saves::NEW);
    saves.load(eeprom);
    change(&mut saves);
    (0..64).for_each(|_| saves.keep_saving(eeprom));
    restarted.load(eeprom);
    restarted
}

#[test]
fn a_paused_game_comes_back_until_it_is_dropped() {
    let (eeprom, mut game) = (&Memory::holding(0, &[]), Game::NEW);
    let paused = Game {
        tiles: core::array::from_fn(|cell| cell as u8),
        score: 70_000,
    };
    let saves = after(eeprom, |saves| saves.save_game(eeprom, &paused, 1234));
    assert!(saves.has_game());
    assert_eq!(saves.restore_game(&mut game), 1234);
    assert_eq!((game.tiles, game.score), (paused.tiles, paused.score));
    assert!(!after(eeprom, |saves| saves.drop_game(eeprom)).has_game());
}

#[test]
fn tiles_and_a_clock_that_no_game_could_have_are_cut_down() {
    let (eeprom, mut game) = (&Memory::holding(0, &[]), Game::NEW);
    let wild = Game {
        tiles: [200; 16],
        score: 0,
    };
    let saves = after(eeprom, |saves| saves.save_game(eeprom, &wild, u16::MAX));
    assert_eq!(saves.restore_game(&mut game), CHARGE_MS);
    assert_eq!(game.tiles, [MAX_EXPONENT; 16]);
}

#[test]
fn only_a_score_above_the_fifth_enters_a_full_table_or_writes_anything() {
    let eeprom = &Memory::holding(0, &[]);
    for score in [30, 10, 50, 20, 40] {
        after(eeprom, |saves| saves.record(eeprom, *b"OLD", score));
    }
    let full = eeprom.0.clone();
    let saves = after(eeprom, |saves| saves.record(eeprom, *b"TIE", 10));
    assert_eq!(
        [9, 10, 11].map(|score| saves.would_rank(score)),
        [false, false, true]
    );
    assert_eq!(eeprom.0, full);
    let saves = after(eeprom, |saves| saves.record(eeprom, *b"NEW", 11));
    let ends = [0, 4].map(|place| saves.highscore(place));
    assert_eq!(ends, [Some((*b"OLD", 50)), Some((*b"NEW", 11))]);
}
