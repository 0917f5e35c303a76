use super::{LEVELS, laid, mines_of, neighbours, showing, solver};
use crate::{check_undo, digest, resumed, seeded};
use gridcade_rules::mines::{CELLS, Field, History, Level, Phase, Rule, Step, Tile};
use gridcade_rules::{Rng, Stored};
use std::collections::BTreeSet;

fn begun(level: Level, seed: u32) -> Field {
    let first = (seed * 37 % 128) as u8;
    let mut field = laid(first, level, seed);
    field.reveal(first);
    field
}

/// The flags that a player counts: those beside the step's numbers, but for any under a sign.
fn counted_flags(step: &Step, field: &Field) -> Vec<u8> {
    let is_beside = |clue: u8, cell: &u8| clue < CELLS && neighbours(clue).contains(cell);
    let mut flags = showing(field, Tile::FLAG);
    flags.retain(|cell| {
        let is_near = is_beside(step.clue, cell) || is_beside(step.other_clue, cell);
        step.rule == Rule::AllMinesFlagged || is_near && !step.shared.contains(*cell)
    });
    flags
}

/// The reason must hold as it is given: from the step's numbers and those flags, and no others.
fn check_reason(step: &Step, field: &Field, level: Level) {
    let flags = counted_flags(step, field);
    let is_unknown = |cell: &u8| field.tile(*cell).0 > 8 && !flags.contains(cell);
    let unknown = |clue| BTreeSet::from_iter(neighbours(clue).into_iter().filter(is_unknown));
    let missing = |clue: u8| {
        let covered = neighbours(clue)
            .into_iter()
            .filter(|&near| field.tile(near).0 > 8);
        usize::from(field.tile(clue).0) + unknown(clue).len() - covered.count()
    };
    let (clue, other) = (step.clue, step.other_clue);
    let own = |clue, other| &unknown(clue) - &unknown(other);
    let (targets, holds) = match step.rule {
        Rule::HasAllMines => (unknown(clue), missing(clue) == 0),
        Rule::NeedsAllNeighbours => (unknown(clue), missing(clue) == unknown(clue).len()),
        Rule::PairMines => (
            own(clue, other),
            missing(clue) == missing(other) + own(clue, other).len(),
        ),
        Rule::PairSafe => (
            own(clue, other),
            missing(clue) == missing(other) && own(other, clue).is_empty(),
        ),
        _ => (
            (0..CELLS).filter(is_unknown).collect(),
            flags.len() == usize::from(level.mines()),
        ),
    };
    assert!(holds && step.targets.iter().eq(targets), "{step:?}");
    if matches!(step.rule, Rule::PairMines | Rule::PairSafe) {
        assert!(step.shared.iter().eq(&unknown(clue) & &unknown(other)));
        assert_eq!(
            usize::from(field.tile(other).0 - step.other_flags),
            missing(other)
        );
    } else {
        assert_eq!(step.shared.iter().count(), 0);
    }
}

/// Guesses right, flags a mine that nothing proves, or flags any cell.
fn meddle(field: &mut Field, mines: &[u8], rng: &mut Rng) {
    let cell = rng.below(CELLS);
    if mines.contains(&cell) || rng.below(3) == 0 {
        field.toggle_flag(cell);
    } else if field.tile(cell) == Tile::COVERED {
        field.reveal(cell);
    }
}

#[test]
fn hints_finish_every_board_and_an_exact_solver_confirms_each_from_the_numbers_alone() {
    let (mut rules, mut history, mut step) = (BTreeSet::new(), History::NEW, Step::NEW);
    for (level, seed) in LEVELS
        .into_iter()
        .flat_map(|level| (0..100).map(move |seed| (level, seed)))
    {
        let (mut field, mut rng) = (begun(level, seed), seeded(seed));
        let mines = mines_of(&field);
        while field.hint(&mut step) {
            let flags = showing(&field, Tile::FLAG);
            let is_wrong = |flag: &u8| !mines.contains(flag);
            assert_eq!(step.rule == Rule::WrongFlag, flags.iter().any(is_wrong));
            assert!(step.targets.contains(step.cell));
            let is_reveal = step.rule.reveals();
            if step.rule == Rule::WrongFlag {
                assert!(
                    step.targets
                        .iter()
                        .all(|cell| flags.contains(&cell) && is_wrong(&cell))
                );
            } else {
                check_reason(&step, &field, level);
                assert!(
                    step.targets
                        .iter()
                        .all(|cell| field.tile(cell) == Tile::COVERED)
                );
                let mut claims: Vec<_> =
                    step.targets.iter().map(|cell| (cell, !is_reveal)).collect();
                claims.extend(
                    counted_flags(&step, &field)
                        .iter()
                        .map(|&cell| (cell, true)),
                );
                assert!(solver::confirms(&field, level.mines(), &claims), "{step:?}");
            }
            rules.insert(step.rule);
            let was_flagged = field.tile(step.cell) == Tile::FLAG;
            field.follow(&step, &mut history);
            for tile in step.targets.iter().map(|cell| field.tile(cell)) {
                assert_eq!(
                    (tile.0 <= 8, tile == Tile::FLAG),
                    (is_reveal, !is_reveal && !was_flagged)
                );
            }
            if rng.below(4) < (seed % 4) as u8 {
                meddle(&mut field, &mines, &mut rng);
            }
        }
        assert_eq!(field.phase(), Phase::Won, "{level:?} {seed}");
    }
    assert_eq!(rules.len(), 6);
}

#[test]
fn a_hint_takes_two_numbers_only_when_no_single_one_decides_anything() {
    let (mut history, mut step, mut chosen) = (History::NEW, Step::NEW, Vec::new());
    for seed in 0..100 {
        let mut field = begun(Level::Hard, seed);
        while field.hint(&mut step) {
            let decides = |clue: u8| {
                let count = |tile| {
                    neighbours(clue)
                        .iter()
                        .filter(|&&c| field.tile(c) == tile)
                        .count()
                };
                let (flags, covered) = (count(Tile::FLAG), count(Tile::COVERED));
                let number = field.tile(clue).0.into();
                number <= 8 && covered > 0 && [flags, flags + covered].contains(&number)
            };
            assert_eq!(step.rule < Rule::PairMines, (0..CELLS).any(decides));
            chosen.extend([step.rule as u8, step.cell, step.clue, step.other_clue]);
            field.follow(&step, &mut history);
        }
    }
    assert_eq!(digest(chosen), 2_641_159_668);
}

fn play_at_random(field: &mut Field, history: &mut History, rng: &mut Rng) -> bool {
    let (cell, mut step) = (rng.below(CELLS), Step::NEW);
    match rng.below(12) {
        0 => field.play_reveal(cell, history),
        1 | 2 => field.play_flag(cell, history),
        _ => field
            .hint(&mut step)
            .then(|| field.follow(&step, history))
            .is_some(),
    }
}

#[test]
fn regions_flags_hints_and_the_last_reveal_can_be_taken_back() {
    for seed in 0..40 {
        let field = begun(LEVELS[seed as usize % 3], seed);
        check_undo(
            field,
            History::NEW,
            play_at_random,
            Field::take_back,
            Field::clone,
        );
    }
}

#[test]
fn a_fatal_reveal_can_be_taken_back_and_the_first_lifts_the_mines() {
    let (mut field, mut history) = (laid(0, Level::Hard, 0), History::NEW);
    field.play_reveal(0, &mut history);
    let before = field.clone();
    assert!(field.play_reveal(mines_of(&field)[0], &mut history));
    assert_eq!(field.phase(), Phase::Lost);
    field.take_back(history.pop().unwrap());
    assert_eq!(field, before);
    field.take_back(history.pop().unwrap());
    assert_eq!(field, Field::NEW);
}

#[test]
fn a_field_resumes_as_it_was() {
    let mut history = History::NEW;
    for (seed, level) in (0..30).zip(LEVELS.into_iter().cycle()) {
        let (mut field, mut rng) = (begun(level, seed), seeded(seed));
        for _ in 0..100 {
            play_at_random(&mut field, &mut history, &mut rng);
            assert_eq!(
                resumed(&field, begun(Level::Easy, 0)).as_ref(),
                Some(&field)
            );
            assert_eq!(field.mines(), level.mines());
        }
    }
    assert_eq!(resumed(&Field::NEW, Field::NEW), None);
}

#[test]
fn damaged_bytes_never_panic() {
    let (mut rng, mut history) = (seeded(0), History::NEW);
    for seed in 0..200 {
        let mut field = begun(Level::Normal, seed);
        for _ in 0..seed {
            field.restore_byte(rng.below(Field::BYTES), rng.below(0));
        }
        if field.resume() {
            (0..50).for_each(|_| _ = play_at_random(&mut field, &mut history, &mut rng));
            assert!((0..CELLS).all(|cell| field.tile(cell).0 <= Tile::EXPLODED.0));
        }
    }
}

#[test]
fn a_flag_is_a_move() {
    let (mut field, mut history) = (laid(0, LEVELS[2], 0), History::NEW);
    field.reveal(0);
    let cell = mines_of(&field)[0];
    assert!(field.play_flag(cell, &mut history));
    assert_eq!(field.tile(cell), Tile::FLAG);
    field.take_back(history.pop().unwrap());
    assert_eq!(field.tile(cell), Tile::COVERED);
}
