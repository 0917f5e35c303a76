//! Taking back and storing 2048 and tic-tac-toe, and what a push tells of its tiles.

use crate::{DIRECTIONS, check_undo, resumed, seeded};
use gridcade_rules::{Rng, Stored, tictactoe, twenty48};

fn started(seed: u32) -> twenty48::Game {
    let mut game = twenty48::Game::NEW;
    game.start(&mut seeded(seed));
    game
}

#[test]
fn pushes_can_be_taken_back() {
    let push = |game: &mut twenty48::Game, history: &mut _, rng: &mut Rng| {
        let (direction, mut slide) = (DIRECTIONS[usize::from(rng.below(4))], twenty48::Slide::NEW);
        game.play(direction, rng, &mut slide, history)
    };
    for seed in 0..10 {
        check_undo(
            started(seed),
            twenty48::History::NEW,
            push,
            twenty48::Game::take_back,
            Clone::clone,
        );
    }
}

#[test]
fn a_slide_leads_from_the_old_tiles_to_the_new_which_resume_as_they_were() {
    let (mut history, mut slide) = (twenty48::History::NEW, twenty48::Slide::NEW);
    for seed in 0..20 {
        let (mut game, mut rng) = (started(seed), seeded(seed));
        while game.can_move() {
            let (direction, before) = (DIRECTIONS[usize::from(rng.below(4))], game.clone());
            let (mut plain, last_new_cell) = (game.clone(), slide.new_cell);
            let moved = plain.push(direction, &mut rng.clone());
            assert_eq!(
                game.play(direction, &mut rng, &mut slide, &mut history),
                moved
            );
            assert_eq!(resumed(&game, started(0)), Some(plain));
            if moved {
                assert_eq!(slide.tiles, before.tiles);
                assert_eq!(history.pop().unwrap().new_cell(), last_new_cell);
                let mut values = [0u32; 16];
                for (&tile, &landing) in slide.tiles.iter().zip(&slide.landings) {
                    values[usize::from(landing)] += 1 << tile & !1;
                }
                let new = usize::from(slide.new_cell);
                assert!(values[new] == 0 && [1, 2].contains(&game.tiles[new]));
                values[new] = 1 << game.tiles[new];
                assert_eq!(values, game.tiles.map(|tile| 1 << tile & !1));
            }
        }
    }
}

#[test]
fn marks_can_be_taken_back_and_every_position_resumes() {
    let mut rng = seeded(0);
    for _ in 0..500 {
        let (mut game, mut history) = (tictactoe::Game::NEW, tictactoe::History::NEW);
        let mut earlier = Vec::new();
        while !game.is_over() {
            let (before, cell) = (game.clone(), rng.below(10));
            assert_eq!(game.play(cell, &mut history), game != before);
            if game != before {
                earlier.push((before, cell));
            }
            assert_eq!(resumed(&game, tictactoe::Game::NEW).as_ref(), Some(&game));
        }
        while let Some(latest) = history.pop() {
            game.take_back(latest);
            assert_eq!(Some((game.clone(), latest.cell())), earlier.pop());
        }
        assert_eq!(game, tictactoe::Game::NEW);
    }
}

#[test]
fn bytes_that_are_no_game_are_refused() {
    fn resumes<Game: Stored>(mut game: Game, byte: u8) -> bool {
        (0..Game::BYTES).for_each(|index| game.restore_byte(index, byte));
        game.resume()
    }
    for byte in 0..=255 {
        assert_eq!(resumes(twenty48::Game::NEW, byte), (1..=17).contains(&byte));
        assert_eq!(resumes(tictactoe::Game::NEW, byte), byte == 0);
    }
}

/// These are part of the EEPROM's layouts.
#[test]
fn each_game_is_stored_in_as_many_bytes_as_ever() {
    use gridcade_rules::{Stored, mines, sudoku};
    let others = [mines::Field::BYTES, sudoku::Board::BYTES];
    assert_eq!(
        (twenty48::Game::BYTES, tictactoe::Game::BYTES, others),
        (20, 9, [64, 124])
    );
}

#[test]
fn a_cleared_history_has_nothing_to_take_back() {
    let (mut game, mut history) = (tictactoe::Game::NEW, tictactoe::History::NEW);
    assert!(game.play(4, &mut history));
    history.clear();
    assert!(history.is_empty() && history.pop().is_none());
}

#[test]
fn only_the_mark_that_makes_a_line_wins() {
    let (mut game, mut history) = (tictactoe::Game::NEW, tictactoe::History::NEW);
    let wins = [0, 3, 1, 4, 2].map(|cell| game.play(cell, &mut history) && game.is_won());
    assert_eq!(wins, [false, false, false, false, true]);
}
