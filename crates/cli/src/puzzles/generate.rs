//! `gridcade puzzles generate`: deals as the consoles do.

use clap::{ArgGroup, ValueEnum, value_parser};
use gridcade_formats::limits;
use gridcade_rules::Rng;
use gridcade_rules::sudoku::{Board, Game, Level, Size};

use crate::failure::Failure;

#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("kind").required(true).multiple(true))]
pub(crate) struct Arguments {
    /// Rows and columns [default: 9]
    #[arg(long, group = "kind")]
    size: Option<SizeName>,
    /// What it takes to solve [default: medium]
    #[arg(long, group = "kind")]
    level: Option<LevelName>,
    /// Instead of a level, a 4x4 with this many blank cells, up to 12
    #[arg(long, group = "kind", conflicts_with = "level", value_name = "N")]
    #[arg(value_parser = value_parser!(u8).range(0..=12))]
    blanks: Option<u8>,
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(0..=i64::from(limits::REPEATS)))]
    count: u32,
    /// The same seed gives the same puzzles [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum SizeName {
    #[value(name = "4", alias = "4x4")]
    Four,
    #[value(name = "6", alias = "6x6")]
    Six,
    #[value(name = "9", alias = "9x9")]
    Nine,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum LevelName {
    /// Naked singles. A 4x4 has 6 blanks and a 6x6 has 21
    Easy,
    /// Hidden singles too. A 6x6 has 24 blanks; a 4x4 goes only by its 9 blanks
    Medium,
    /// Pairs, pointing or box-line reduction too. A 4x4 and a 6x6 go only by their 12 and 27 blanks
    Hard,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut rng = Rng::NEW;
    let seed = arguments.seed.unwrap_or_else(crate::session::random_seed);
    for byte in seed.to_le_bytes() {
        rng.stir(byte);
    }
    let turns = 0..arguments.count;
    let Some(blanks) = arguments.blanks else {
        let size = Size::from_number(arguments.size.unwrap_or(SizeName::Nine) as u8);
        let level = Level::from_number(arguments.level.unwrap_or(LevelName::Medium) as u8);
        return super::print(turns.map(|_| graded(size, level, &mut rng)));
    };
    if arguments.size.is_some_and(|size| size != SizeName::Four) {
        let cause = "--blanks makes only 4x4 puzzles; give a larger size a --level";
        return Err(Failure::Input(cause.into()));
    }
    let mut game = Game::NEW;
    super::print(turns.map(|_| {
        game.deal(&mut rng, blanks);
        *game.cells()
    }))
}

fn graded(size: Size, level: Level, rng: &mut Rng) -> Vec<u8> {
    let mut board = Board::NEW;
    board.deal(size, level, rng);
    (0..size.cells()).map(|cell| board.digit(cell)).collect()
}
