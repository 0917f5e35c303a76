use crate::{DIRECTIONS, assert_even, seeded};
use gridcade_rules::tictactoe::{Bot, Game, Player};
use std::collections::{BTreeMap, BTreeSet};

const LINES: [[u8; 3]; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

fn after(game: &Game, cells: &[u8]) -> Game {
    let mut game = game.clone();
    cells.iter().for_each(|&cell| game.place(cell));
    game
}

fn free(game: &Game) -> Vec<u8> {
    (0..9).filter(|&cell| game.mark(cell).is_none()).collect()
}

fn winning_cells(game: &Game) -> Vec<u8> {
    let is_won = |&[a, b, c]: &[u8; 3]| {
        game.mark(a).is_some() && game.mark(a) == game.mark(b) && game.mark(a) == game.mark(c)
    };
    LINES.into_iter().filter(is_won).flatten().collect()
}

fn positions() -> Vec<Game> {
    let mut seen = BTreeMap::new();
    let mut waiting = vec![Game::NEW];
    while let Some(game) = waiting.pop() {
        let marks = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|cell| game.mark(cell).map(|p| p as u8));
        if seen.insert(marks, game.clone()).is_none() {
            waiting.extend((0..9).map(|cell| after(&game, &[cell])));
        }
    }
    seen.into_values().collect()
}

/// Plain minimax: 1 if marking `cell` wins with best play, 0 for a draw and -1 for a loss.
fn minimax(game: &Game, cell: u8) -> i8 {
    let game = after(game, &[cell]);
    if !winning_cells(&game).is_empty() {
        return 1;
    }
    let replies = free(&game).into_iter().map(|reply| minimax(&game, reply));
    -replies.max().unwrap_or(0)
}

/// The rules of thumb in their order: win, block, most own marks, fewest of the other's.
fn thumb(game: &Game, cell: u8) -> (bool, bool, usize, isize) {
    let rate = |line: &[u8; 3]| {
        let marks = line.iter().filter_map(|&cell| game.mark(cell));
        let own = marks.clone().filter(|&mark| mark == game.mover()).count();
        let other = marks.count() - own;
        (own == 2, other == 2, own, -(other as isize))
    };
    let through_cell = LINES.iter().filter(|line| line.contains(&cell));
    through_cell.map(rate).max().unwrap()
}

fn choices(game: &Game, bot: Bot) -> BTreeSet<u8> {
    let (mut used, mut rng) = (game.clone(), seeded(0));
    let choices = (0..100).map(|_| used.choose(bot, &mut rng)).collect();
    assert_eq!(used, *game, "thinking changed the game");
    choices
}

/// Checks that in every position `bot` picks each of the best-rated free cells, and no other.
fn assert_picks_the_best<R: Ord>(bot: Bot, rate: impl Fn(&Game, u8) -> R) {
    for game in positions().iter().filter(|game| !game.is_over()) {
        let mut by_rating = BTreeMap::<R, BTreeSet<u8>>::new();
        for cell in free(game) {
            by_rating.entry(rate(game, cell)).or_default().insert(cell);
        }
        let (_, best) = by_rating.pop_last().unwrap();
        assert_eq!(choices(game, bot), best, "{game:?}");
    }
}

#[test]
fn there_are_5478_positions_and_red_moves_first() {
    let positions = positions();
    assert_eq!(positions.len(), 5478);
    for game in positions {
        let mover = [Player::Green, Player::Red][free(&game).len() % 2];
        assert_eq!(game.mover(), mover);
        if let (false, Some(&cell)) = (game.is_over(), free(&game).first()) {
            assert_eq!(after(&game, &[cell]).mark(cell), Some(mover));
        }
    }
}

#[test]
fn a_win_highlights_its_lines_and_a_draw_every_cell() {
    for game in positions() {
        let won = winning_cells(&game);
        let drawn = won.is_empty() && free(&game).is_empty();
        assert_eq!(game.is_over(), drawn || !won.is_empty());
        for cell in 0..9 {
            assert_eq!(game.is_highlighted(cell), drawn || won.contains(&cell));
        }
    }
}

#[test]
fn a_cell_that_is_taken_or_off_the_board_cannot_be_marked() {
    let game = after(&Game::NEW, &[4]);
    for cell in (9..=255).chain([4]) {
        assert_eq!(after(&game, &[cell]), game, "cell {cell}");
    }
}

#[test]
fn the_cursor_steps_through_the_free_cells_in_reading_or_column_order() {
    let orders = [
        [8, 7, 6, 5, 4, 3, 2, 1, 0],
        [0, 1, 2, 3, 4, 5, 6, 7, 8],
        [8, 5, 2, 7, 4, 1, 6, 3, 0],
        [0, 3, 6, 1, 4, 7, 2, 5, 8],
    ];
    for game in positions() {
        for (direction, order) in DIRECTIONS.into_iter().zip(orders) {
            for (place, cell) in order.into_iter().enumerate() {
                let mut onwards = order.into_iter().cycle().skip(place + 1).take(9);
                let expected = onwards.find(|&next| game.mark(next).is_none());
                assert_eq!(game.next_free(cell, direction), expected.unwrap_or(cell));
            }
        }
    }
}

#[test]
fn the_random_bot_picks_any_free_cell() {
    assert_picks_the_best(Bot::Random, |_, _| ());
}

#[test]
fn the_thumb_bot_follows_the_rules_of_thumb() {
    assert_picks_the_best(Bot::Thumb, thumb);
}

#[test]
fn the_perfect_bot_follows_minimax_then_the_rules_of_thumb() {
    assert_picks_the_best(Bot::Perfect, |game, cell| {
        (minimax(game, cell), thumb(game, cell))
    });
}

#[test]
fn equally_good_moves_are_equally_likely() {
    let (mut game, mut rng) = (Game::NEW, seeded(0));
    for bot in [Bot::Random, Bot::Thumb, Bot::Perfect] {
        let mut counts = [0; 9];
        for _ in 0..9000 {
            counts[usize::from(game.choose(bot, &mut rng))] += 1;
        }
        assert_even(&counts);
    }
}

#[test]
fn against_opposite_corners_the_perfect_bot_takes_an_edge() {
    let game = after(&Game::NEW, &[0, 4, 8]);
    assert_eq!(choices(&game, Bot::Perfect), BTreeSet::from([1, 3, 5, 7]));
}

#[test]
fn a_fork_beats_the_thumb_bot() {
    let game = after(&Game::NEW, &[0, 4, 8]);
    assert!(choices(&game, Bot::Thumb).contains(&2));
    let forked = after(&game, &[2, 6]);
    assert_eq!(choices(&forked, Bot::Thumb), BTreeSet::from([3, 7]));
    for (block, win) in [(3, 7), (7, 3)] {
        let end = after(&forked, &[block, win]);
        assert!(end.is_highlighted(win) && end.mark(win) == Some(Player::Red));
    }
}
