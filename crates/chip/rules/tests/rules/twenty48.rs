use crate::{DIRECTIONS, assert_even, seeded};
use gridcade_rules::twenty48::{Game, MAX_EXPONENT};
use gridcade_rules::{Direction, Rng};

/// The cells of a row or column, starting from the side pushed towards.
fn line(direction: Direction, n: usize) -> [usize; 4] {
    std::array::from_fn(|i| match direction {
        Direction::Left => n * 4 + i,
        Direction::Right => n * 4 + 3 - i,
        Direction::Up => i * 4 + n,
        Direction::Down => (3 - i) * 4 + n,
    })
}

/// The rule as it is told: drop the gaps, then merge pairs from the front.
fn reference_slide(game: &Game, direction: Direction) -> Game {
    let mut slid = Game::NEW;
    slid.score = game.score;
    for cells in (0..4).map(|n| line(direction, n)) {
        let tiles = cells.map(|cell| game.tiles[cell]);
        let mut tiles = tiles.into_iter().filter(|&tile| tile != 0).peekable();
        for cell in cells {
            let Some(mut tile) = tiles.next() else { break };
            if tile < MAX_EXPONENT && tiles.next_if_eq(&tile).is_some() {
                tile += 1;
                slid.score += 2u32.pow(tile.into());
            }
            slid.tiles[cell] = tile;
        }
    }
    slid
}

/// Pushes, and checks that the result is `slid` plus one new tile, or no change at all.
#[track_caller]
fn assert_push(game: &mut Game, direction: Direction, slid: &Game, rng: &mut Rng) {
    let moves = slid.tiles != game.tiles;
    assert_eq!(game.push(direction, rng), moves);
    assert_eq!(game.score, slid.score);
    let pairs = slid.tiles.into_iter().zip(game.tiles);
    match pairs.filter(|(a, b)| a != b).collect::<Vec<_>>()[..] {
        [] if !moves => {}
        [(0, 1 | 2)] if moves => {}
        _ => panic!("{direction:?} gave {game:?}, not {slid:?}"),
    }
}

fn with_top_row(values: [u32; 4], score: u32) -> Game {
    let mut tiles = [0; 16];
    tiles[..4].copy_from_slice(&values.map(|value| value.max(1).ilog2() as u8));
    Game { tiles, score }
}

#[test]
fn every_row_slides_like_the_reference_in_every_direction() {
    let mut rng = seeded(0);
    let kinds = usize::from(MAX_EXPONENT) + 1;
    for row in 0..kinds.pow(4) {
        for direction in DIRECTIONS {
            let mut game = Game::NEW;
            for (i, cell) in (0..).zip(line(direction, row % 4)) {
                game.tiles[cell] = (row / kinds.pow(i) % kinds) as u8;
            }
            let slid = reference_slide(&game, direction);
            assert_push(&mut game, direction, &slid, &mut rng);
        }
    }
}

#[test]
fn whole_games_follow_the_reference_and_end_just_when_nothing_moves() {
    let mut game = Game::NEW;
    for seed in 0..200 {
        let mut rng = seeded(seed);
        game.start(&mut rng);
        assert_eq!(game.score, 0);
        assert_eq!(game.tiles.iter().filter(|&&tile| tile != 0).count(), 2);
        loop {
            let slid = DIRECTIONS.map(|direction| reference_slide(&game, direction));
            assert_eq!(game.can_move(), slid.iter().any(|slid| *slid != game));
            if !game.can_move() {
                break;
            }
            let way = usize::from(rng.below(4));
            assert_push(&mut game, DIRECTIONS[way], &slid[way], &mut rng);
        }
    }
}

#[test]
fn tiles_merge_once_from_the_side_pushed_towards() {
    for (before, after, points) in [
        ([2, 2, 4, 0], [0, 0, 4, 4], 4),
        ([2, 2, 2, 2], [0, 0, 4, 4], 8),
        ([0, 4, 4, 4], [0, 0, 4, 8], 8),
        ([0, 0, 2, 4], [0, 0, 2, 4], 0),
    ] {
        let (mut game, slid) = (with_top_row(before, 0), with_top_row(after, points));
        assert_push(&mut game, Direction::Right, &slid, &mut seeded(0));
    }
}

#[test]
fn a_full_board_goes_on_only_with_two_equal_neighbours() {
    for a in 0..16usize {
        for b in 0..a {
            let mut tiles = std::array::from_fn(|cell| cell as u8 + 1);
            tiles[a] = tiles[b];
            let neighbours = (a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4) == 1;
            assert_eq!(Game { tiles, score: 0 }.can_move(), neighbours);
        }
    }
}

#[test]
fn the_score_passes_16_bits_and_stops_at_32() {
    for (before, after) in [(65_532, 65_536), (u32::MAX - 1, u32::MAX)] {
        let mut game = with_top_row([2, 2, 0, 0], before);
        game.push(Direction::Left, &mut seeded(0));
        assert_eq!(game.score, after);
    }
}

#[test]
fn time_costs_ten_points_but_never_goes_below_zero() {
    for (before, after) in [(65_540, 65_530), (10, 0), (4, 0)] {
        let mut game = with_top_row([0; 4], before);
        game.charge_for_time();
        assert_eq!(game.score, after);
    }
}

#[test]
fn a_new_tile_is_a_four_one_time_in_ten_on_any_empty_cell() {
    let mut rng = seeded(0);
    let (mut cells, mut fours) = ([0; 14], 0);
    for _ in 0..100_000 {
        let mut game = with_top_row([0, 8, 0, 16], 0);
        game.push(Direction::Left, &mut rng);
        let new = game.tiles[2..].iter().position(|&tile| tile != 0).unwrap();
        cells[new] += 1;
        fours += u32::from(game.tiles[2 + new] == 2);
    }
    assert_even(&cells);
    assert!((9_600..10_400).contains(&fours), "{fours}");
}

#[test]
fn the_demo_is_one_push_from_a_win() {
    let mut game = with_top_row([2, 4, 8, 16], 50);
    game.start_demo();
    assert_eq!(game, with_top_row([1024, 1024, 0, 0], 0));
    assert!(!game.has_won());
    game.push(Direction::Right, &mut seeded(0));
    assert!(game.has_won());
    assert!(with_top_row([4096, 0, 0, 0], 0).has_won());
}
