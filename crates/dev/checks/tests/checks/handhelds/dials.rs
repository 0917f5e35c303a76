//! Puzzles that have only what an author would write. Blue turns a cell to its next face, and red clears it.

use gridcade_consoles::{arcade::Arcade, handheld, pocket::Pocket};
use gridcade_games::puzzles::{Mines, Sudoku, TicTacToe, Twenty48};
use gridcade_handheld::{Sizes, prelude::*};
use gridcade_runtime::About;

pub const NAMES: [&str; 4] = [".", "0", "<>", "+"];
const STAR: Sprite = sprite!("#.#\n.#.\n#.#");
const BAR: Sprite = sprite!("###");
const SMALL: [Face; 4] = [
    Face::BLANK,
    Face::text("7").named("0"),
    Face::sprite("<>", BAR).colours(NIGHT, PAPER),
    Face::sprite("+", STAR).colours(RED, STEEL).spoken("star"),
];
const LARGE: [Face; 4] = [SMALL[0], SMALL[1], Face::text("<>"), SMALL[3]];

macro_rules! dials {
    ($name:ident, $columns:literal by $rows:literal, $faces:expr $(, $more:item)*) => {
        stored! {
            pub struct $name {
                faces: [u8; $columns * $rows],
                size: u8,
                turns: u16,
            }
        }

        impl Puzzle for $name {
            const NAME: &str = stringify!($name);
            const HELP: &str = "Turn the first dial\nthree times.";
            const GRID: Grid = grid!($columns, $rows, $faces);
            const NEW: Self = Self { faces: [0; _], size: 0, turns: 0 };
            const HAS_HINTS: bool = false;
            $($more)*

            fn deal(&mut self, options: Options, _: &mut Rng) {
                self.size = options.size;
            }

            fn face(&self, _: &Play, cell: u8) -> u8 {
                self.faces[usize::from(cell)]
            }

            fn press(&mut self, cell: u8) -> bool {
                let face = &mut self.faces[usize::from(cell)];
                (*face, self.turns) = ((*face + 1) % 4, self.turns + 1);
                true
            }

            fn mark(&mut self, cell: u8) -> bool {
                core::mem::take(&mut self.faces[usize::from(cell)]) != 0
            }

            fn verdict(&self, _: &Play) -> Option<Verdict> {
                (self.faces[0] == 3).then_some(Verdict::SOLVED)
            }

            fn score(&self) -> u32 {
                1000 + u32::from(self.turns)
            }

            fn status(&self, _: &Play) -> Words {
                words!("Wwwwwwwwww\nTurns {turns}\nWwwwwwwwww", turns = self.turns)
            }
        }
    };
}

dials!(Nine, 9 by 9, SMALL);
dials!(Tall, 3 by 7, [Face::HOLE.named("."), SMALL[1], SMALL[2], SMALL[3]]);
dials!(Row, 8 by 1, SMALL, const FIRST_CELL: u8 = 3;);
dials!(One, 1 by 1, LARGE);
dials!(Scored, 4 by 4, LARGE, const SCORES: Scores = Scores::TopFive;);
dials!(Sized, 6 by 5, SMALL,
    const SIZES: Option<Sizes<Self>> = Some(Sizes {
        choice: choice!("Size": "Small", "Large"),
        grids: &[grid!(2, 3, LARGE), Self::GRID],
        in_play: |dials| dials.size,
        caption: |size| words!(wide "Size {size}", size),
    });
);

macro_rules! handhelds {
    ($($name:ident $model:ident),+) => {$(handheld! {
        pub struct $name {
            about: About::titled("dials", "Dials"),
            model: $model,
            puzzles: [Nine, Tall, Row, Mines, One, Scored, Sized],
            overwrites: [TicTacToe, Twenty48, Sudoku],
        }
    })+};
}
handhelds!(InColour Arcade, OnOled Pocket);
