//! The ready-made puzzle packs for sudoku-nokia.

use std::{ops::RangeInclusive, path::Path};

use anyhow::{Context, Result};
use gridcade_devices::wiring::Mcu;
use gridcade_formats::hex;
use gridcade_games::sudoku::pack;
use gridcade_rules::{
    Rng,
    sudoku::{Game, Grid},
};

use crate::shell;

/// Each pack's name, and the blanks in its puzzles.
const PACKS: [(&str, RangeInclusive<u8>); 3] =
    [("easy", 5..=7), ("hard", 11..=12), ("mixed", 6..=12)];

/// Writes `pack-NAME.hex`, which leaves the settings out, and the whole image `pack-NAME.bin`.
pub fn write(folder: &Path) -> Result<()> {
    for (name, blanks) in PACKS {
        let segments = [hex::Segment {
            address: pack::START.into(),
            bytes: pack::encode(&puzzles(name, blanks)).context("the pack does not fit")?,
        }];
        let image = hex::flatten(&segments, Mcu::Atmega16.eeprom_bytes());
        let path = folder.join(format!("pack-{name}"));
        shell::write(&path.with_extension("hex"), hex::write(&segments))?;
        shell::write(&path.with_extension("bin"), image)?;
    }
    Ok(())
}

/// A full pack of distinct puzzles. The name is the seed, so every build writes the same ones.
fn puzzles(name: &str, blanks: RangeInclusive<u8>) -> Vec<Grid> {
    let mut rng = Rng::NEW;
    name.bytes().for_each(|byte| rng.stir(byte));
    let mut game = Game::NEW;
    let mut puzzles = Vec::new();
    for blanks in blanks.cycle().take(pack::CAPACITY.into()) {
        game.deal(&mut rng, blanks);
        while puzzles.contains(game.cells()) {
            game.deal(&mut rng, blanks);
        }
        puzzles.push(*game.cells());
    }
    puzzles
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use gridcade_formats::puzzles::solutions;

    use super::*;

    #[test]
    fn each_pack_is_full_of_distinct_sound_puzzles_and_leaves_the_settings_out() {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path()).unwrap();
        for (name, blanks) in PACKS {
            let read = |kind| shell::read(&folder.path().join(format!("pack-{name}.{kind}")));
            let segments = hex::read(&read("hex").unwrap(), 512).unwrap();
            assert_eq!(segments[0].address, u32::from(pack::START));
            let image = read("bin").unwrap();
            assert_eq!(image, hex::flatten(&segments, 512));

            let grids: HashSet<Grid> = pack::decode(&image).unwrap().into_iter().collect();
            assert_eq!(grids.len(), usize::from(pack::CAPACITY));
            assert!(grids.iter().all(|grid| solutions(grid).len() == 1));
            let count = |grid: &Grid| grid.iter().filter(|&&digit| digit == 0).count() as u8;
            assert_eq!(
                HashSet::<u8>::from_iter(grids.iter().map(count)),
                HashSet::from_iter(blanks)
            );
        }
    }
}
