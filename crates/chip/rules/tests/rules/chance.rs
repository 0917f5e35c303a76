use crate::{assert_even, seeded};
use gridcade_rules::Rng;
use std::collections::HashSet;

fn bytes<const N: usize>(mut rng: Rng) -> [u8; N] {
    std::array::from_fn(|_| rng.below(0))
}

#[test]
fn every_bound_is_unbiased_even_without_a_seed() {
    let mut rng = Rng::NEW;
    for bound in 1..=256 {
        let mut counts = vec![0; bound];
        for _ in 0..bound * 100 {
            counts[usize::from(rng.below(bound as u8))] += 1;
        }
        assert_even(&counts);
    }
}

#[test]
fn five_draws_in_a_row_are_independent() {
    let mut rng = seeded(1);
    let mut counts = vec![0; 1 << 15];
    for _ in 0..1 << 20 {
        counts[(0..5).fold(0, |key, _| key * 8 + usize::from(rng.below(8)))] += 1;
    }
    assert_even(&counts);
}

#[test]
fn seeds_one_bit_apart_give_unrelated_draws() {
    for bit in 0..32 {
        let mut differences = [[0; 256]; 4];
        for seed in (0..4096u32).map(|n| n.wrapping_mul(0x9E37_79B9)) {
            let [a, b] = [seed, seed ^ 1 << bit].map(|seed| bytes::<4>(seeded(seed)));
            for (draw, counts) in differences.iter_mut().enumerate() {
                counts[usize::from(a[draw].wrapping_sub(b[draw]))] += 1;
            }
        }
        differences.iter().for_each(|counts| assert_even(counts));
    }
}

#[test]
fn readings_that_differ_only_in_their_lowest_bit_still_give_different_games() {
    let games: HashSet<[u8; 8]> = (0..1 << 12)
        .map(|noise: u16| {
            let mut rng = Rng::NEW;
            (0..12).for_each(|reading| rng.stir((noise >> reading & 1) as u8));
            bytes(rng)
        })
        .collect();
    assert_eq!(games.len(), 1 << 12);
}
