//! The table of the five best scores.

use gridcade_rules::top_five::{TABLE_BYTES, enter, entry, record};

use crate::seeded;

#[test]
fn a_better_score_goes_above_and_leaves_the_other_intact() {
    let mut table = [0; TABLE_BYTES];
    assert!(record(&mut table, *b"AAA", 100));
    assert!(record(&mut table, *b"BBB", 200));
    assert!(record(&mut table, *b"CDE", 65_536));
    assert_eq!(table[..21], *b"CDE\0\0\x01\0BBB\xC8\0\0\0AAA\x64\0\0\0");
    assert_eq!(table[21..], [0; 14]);
}

#[test]
fn the_table_keeps_the_best_five_with_ties_below_the_older() {
    for seed in 0..200 {
        let mut rng = seeded(seed);
        let (mut table, mut expected) = ([0; TABLE_BYTES], Vec::new());
        for letter in b'A'..=b'L' {
            let name = [letter, letter + 1, letter + 2];
            let score = u32::from(rng.below(4)) << (8 * rng.below(4));
            expected.push((name, score));
            expected.sort_by_key(|&(_, score)| std::cmp::Reverse(score));
            expected.truncate(5);
            let made_it = expected.contains(&(name, score));
            assert_eq!(record(&mut table, name, score), made_it);
            let listed = (0..=255).filter_map(|place| entry(&table, place));
            assert_eq!(listed.collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn an_entered_score_is_told_its_place() {
    let mut table = [0; TABLE_BYTES];
    let places = [30, 10, 20, 40, 5, 1].map(|score| enter(&mut table, *b"AAA", score));
    assert_eq!(places, [Some(0), Some(1), Some(1), Some(0), Some(4), None]);
}
