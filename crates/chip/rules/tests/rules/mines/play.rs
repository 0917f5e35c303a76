use super::{LEVELS, laid, mines_of, neighbours, showing};
use crate::seeded;
use gridcade_rules::mines::{CELLS, Field, Level, Phase, Tile};

/// The rules as they are told, recursion and all.
struct Reference {
    mines: Vec<u8>,
    tiles: [Tile; 128],
}

impl Reference {
    fn open(&mut self, cell: u8) {
        let tile = &mut self.tiles[usize::from(cell)];
        if *tile != Tile::COVERED {
            return;
        }
        let near = neighbours(cell);
        *tile = if self.mines.contains(&cell) {
            Tile::EXPLODED
        } else {
            Tile(near.iter().filter(|c| self.mines.contains(c)).count() as u8)
        };
        if *tile == Tile(0) {
            near.into_iter().for_each(|near| self.open(near));
        }
    }

    fn reveal(&mut self, cell: u8) {
        let near = neighbours(cell);
        let is_flag = |&&near: &&u8| self.tiles[usize::from(near)] == Tile::FLAG;
        if self.tiles[usize::from(cell)] == Tile(near.iter().filter(is_flag).count() as u8) {
            near.into_iter().for_each(|near| self.open(near));
        }
        self.open(cell);
        if self.phase() == Phase::Lost {
            for &mine in &self.mines {
                if self.tiles[usize::from(mine)] != Tile::EXPLODED {
                    self.tiles[usize::from(mine)] = Tile::MINE;
                }
            }
        }
    }

    fn toggle_flag(&mut self, cell: u8) {
        let tile = &mut self.tiles[usize::from(cell)];
        *tile = match *tile {
            Tile::COVERED => Tile::FLAG,
            Tile::FLAG => Tile::COVERED,
            open => open,
        };
    }

    fn phase(&self) -> Phase {
        if self.tiles.contains(&Tile::EXPLODED) {
            Phase::Lost
        } else if self.tiles.iter().filter(|tile| tile.0 > 8).count() == self.mines.len() {
            Phase::Won
        } else {
            Phase::Playing
        }
    }
}

#[test]
fn random_games_follow_the_reference() {
    let mut endings = Vec::new();
    for seed in 0..150 {
        let mut rng = seeded(seed);
        let mut field = laid(rng.below(CELLS), LEVELS[seed as usize % 3], seed);
        let mut reference = Reference {
            mines: mines_of(&field),
            tiles: [Tile::COVERED; 128],
        };
        while field.phase() == Phase::Playing {
            assert_eq!(
                usize::from(field.flags()),
                showing(&field, Tile::FLAG).len()
            );
            let (cell, before) = (rng.below(CELLS), reference.tiles);
            let is_mine = reference.mines.contains(&cell);
            let is_flag = field.tile(cell) == Tile::FLAG;
            // A careless player: flags mines, takes back wrong flags, and slips now and then.
            let changed = if (is_mine != is_flag) != (rng.below(40) == 0) {
                reference.toggle_flag(cell);
                field.toggle_flag(cell)
            } else {
                reference.reveal(cell);
                field.reveal(cell)
            };
            assert!((0..CELLS).map(|c| field.tile(c)).eq(reference.tiles));
            assert_eq!(changed, reference.tiles != before);
            assert_eq!(field.phase(), reference.phase());
        }
        endings.push(field.phase());
    }
    assert!(endings.contains(&Phase::Won) && endings.contains(&Phase::Lost));
}

#[test]
fn a_region_leaves_a_flagged_cell_covered_and_the_game_can_still_be_won() {
    let mut field = laid(0, Level::Easy, 0);
    let mines = mines_of(&field);
    field.toggle_flag(1);
    assert!(!field.reveal(1));
    for cell in (0..CELLS).filter(|cell| !mines.contains(cell)) {
        if field.tile(cell) == Tile::COVERED {
            field.reveal(cell);
        }
    }
    assert_eq!((field.tile(1), field.flags()), (Tile::FLAG, 1));
    assert_eq!(field.phase(), Phase::Playing);
    assert!(field.toggle_flag(1) && field.reveal(1));
    assert_eq!((field.phase(), field.flags()), (Phase::Won, 0));
}

/// A game showing just one number, a 1, with that cell, its mine and a safe neighbour.
fn lone_one() -> (Field, u8, u8, u8) {
    let mut field = laid(0, Level::Hard, 0);
    let mines = mines_of(&field);
    for cell in (0..CELLS).filter(|cell| !mines.contains(cell)) {
        let (mined, safe): (Vec<u8>, _) = neighbours(cell).iter().partition(|c| mines.contains(c));
        if let [mine] = mined[..] {
            field.reveal(cell);
            return (field, cell, mine, safe[0]);
        }
    }
    panic!("the board has no 1");
}

#[test]
fn a_number_opens_its_neighbours_only_with_as_many_flags() {
    let (mut field, one, mine, safe) = lone_one();
    assert!(!field.reveal(one));
    assert!(field.toggle_flag(mine) && field.toggle_flag(safe));
    assert!(!field.reveal(one));
    assert!(field.toggle_flag(safe) && field.reveal(one));
    assert!((neighbours(one).iter()).all(|&cell| cell == mine || field.tile(cell).0 <= 8));
}

#[test]
fn trusting_a_wrong_flag_sets_off_the_mine() {
    let (mut field, one, mine, safe) = lone_one();
    assert!(field.toggle_flag(safe) && field.reveal(one));
    assert_eq!(field.phase(), Phase::Lost);
    assert_eq!(showing(&field, Tile::EXPLODED), [mine]);
    assert_eq!(showing(&field, Tile::MINE).len(), 25);
}

#[test]
fn nothing_changes_before_the_mines_are_laid_or_after_the_end() {
    let mut won = laid(0, Level::Easy, 0);
    let mut lost = won.clone();
    let mines = mines_of(&won);
    for cell in (0..CELLS).filter(|cell| !mines.contains(cell)) {
        won.reveal(cell);
    }
    lost.toggle_flag(mines[0]);
    lost.time_out();
    assert_eq!(showing(&lost, Tile::MINE), mines);
    for (before, phase) in [
        (Field::NEW, Phase::Fresh),
        (won, Phase::Won),
        (lost, Phase::Lost),
    ] {
        let mut field = before.clone();
        assert!((0..CELLS).all(|cell| !field.reveal(cell) && !field.toggle_flag(cell)));
        field.time_out();
        assert_eq!((&field, field.phase()), (&before, phase));
        field.clear();
        assert_eq!(field, Field::NEW);
    }
}
