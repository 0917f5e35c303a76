use alloc::{collections::BTreeSet, vec::Vec};

use super::*;
use crate::test_eeprom::Memory;

/// Grids that all differ, and have every digit in both halves of a byte.
fn grids(count: u8) -> Vec<Grid> {
    let cell = |number: u8, cell| match cell {
        0..3 => number / 5_u8.pow(cell) % 5,
        _ => cell as u8 % 5,
    };
    Vec::from_iter((0..count).map(|number| core::array::from_fn(|at| cell(number, at as u32))))
}

fn image(pack: &[u8]) -> Vec<u8> {
    [&[0xFF; 32], pack].concat()
}

/// A pack with this header and these cells, and the checksum that the format asks for.
fn by_hand(header: [u8; 3], cells: &[u8]) -> Vec<u8> {
    let header = [&header[..], &[0; 3]].concat();
    let sum = header.iter().chain(cells).copied().fold(0xFFFF, checksum);
    [&header[..], &sum.to_le_bytes(), cells].concat()
}

fn deals(pack: &[u8], count: usize) -> Vec<Grid> {
    let (eeprom, mut deck, mut rng) = (&Memory::holding(START, pack), Deck::NEW, Rng::NEW);
    rng.stir(1);
    deck.open(eeprom);
    let deal = |_| {
        let mut grid = [0; 16];
        deck.deal(eeprom, &mut rng, &mut grid).then_some(grid)
    };
    (0..count).map_while(deal).collect()
}

#[test]
fn the_layout_is_the_documented_one() {
    let pack = by_hand(
        [b'P', 1, 1],
        &[0x00, 0x30, 0x04, 0x21, 0x43, 0x10, 0x32, 0x04],
    );
    assert_eq!(encode(&grids(1)), Some(pack));
}

#[test]
fn every_size_that_fits_comes_back_and_no_other_is_made() {
    for count in 1..=CAPACITY {
        assert_eq!(
            decode(&image(&encode(&grids(count)).unwrap())),
            Some(grids(count))
        );
    }
    assert_eq!(
        [0, CAPACITY + 1].map(|count| encode(&grids(count))),
        [None, None]
    );
}

#[test]
fn a_pack_with_any_bit_flipped_is_no_pack() {
    let whole = encode(&grids(3)).unwrap();
    for bit in 0..8 * whole.len() {
        let mut pack = whole.clone();
        pack[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(decode(&image(&pack)), None, "bit {bit}");
        assert!(deals(&pack, 1).is_empty(), "bit {bit}");
    }
}

#[test]
fn a_right_checksum_does_not_excuse_another_tag_version_or_count() {
    for (header, claimed) in [
        ([b'Q', 1, 1], None),
        ([b'P', 2, 1], Some(2)),
        ([b'P', 1, 60], Some(1)),
    ] {
        let image = image(&by_hand(header, &[0; 480][..8 * usize::from(header[2])]));
        assert_eq!((decode(&image), version(&image)), (None, claimed));
    }
}

#[test]
fn a_cell_above_four_reads_as_four() {
    let image = image(&by_hand([b'P', 1, 1], &[0xF5; 8]));
    assert_eq!(decode(&image).unwrap(), [[4; 16]]);
}

#[test]
fn each_round_deals_every_puzzle_and_does_not_open_with_the_last() {
    for count in [1, 2, 3, CAPACITY] {
        let size = usize::from(count);
        let dealt = deals(&encode(&grids(count)).unwrap(), 40 * size);
        assert_eq!(dealt.len(), 40 * size);
        for round in dealt.chunks(size) {
            assert_eq!(BTreeSet::from_iter(round), grids(count).iter().collect());
        }
        assert!(size == 1 || dealt.windows(2).all(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn every_order_that_the_rule_allows_comes_up() {
    let dealt = deals(&encode(&grids(3)).unwrap(), 3 * 300);
    // Each of six orders can be followed by the four that do not open with its last puzzle.
    assert_eq!(
        BTreeSet::from_iter(dealt.windows(6).step_by(3)).len(),
        6 * 4
    );
}
