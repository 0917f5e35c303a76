//! Minesweeper on the table.

use gridcade_rules::mines::{CELLS, COLUMNS, Field, History, Level, Phase, ROWS, Search, Step};
use gridcade_runtime::{Context, Event};

use super::{Action, Play, Progress, Rules, Verdict};

/// A minefield.
#[repr(C)]
pub struct Mines {
    /// The latest hint. Before the first reveal there is none, since any cell will do.
    pub step: Step,
    /// The field.
    pub board: Field,
    history: History,
    search: Search,
}

impl Mines {
    /// The level that is played.
    pub fn level(play: &Play) -> Level {
        match play.option() {
            0 => Level::Easy,
            1 => Level::Normal,
            _ => Level::Hard,
        }
    }

    /// Mines less flags.
    pub fn mines_left(&self, play: &Play) -> i8 {
        Self::level(play).mines().wrapping_sub(self.board.flags()) as i8
    }

    #[inline(never)]
    fn reveal(&mut self, context: impl Context, play: &Play) -> bool {
        let cell = play.cursor() % CELLS;
        if self.board.phase() == Phase::Fresh {
            context.with_rng(|rng| self.board.lay(cell, Self::level(play), rng));
        }
        self.board.play_reveal(cell, &mut self.history)
    }
}

impl Rules for Mines {
    const NEW: Self = Self {
        step: Step::NEW,
        board: Field::NEW,
        history: History::NEW,
        search: Search::NEW,
    };

    fn begin(&mut self, _: impl Context) {
        self.board.clear();
        self.history.clear();
    }

    #[inline(always)]
    fn act(&mut self, context: impl Context, play: &mut Play, event: Event<Action>) -> bool {
        match event {
            Event::Pressed(Action::Act) => return self.reveal(context, play),
            Event::Pressed(_) => return self.board.play_flag(play.cursor(), &mut self.history),
            Event::Pushed(way) | Event::Repeated(way) => {
                play.progress.cursor = way.step(play.cursor(), COLUMNS, ROWS)
            }
            _ => {}
        }
        false
    }

    fn beat(&mut self, progress: &mut Progress) -> bool {
        let is_running = self.board.phase() == Phase::Playing;
        if is_running {
            progress.count_second();
        }
        is_running
    }

    fn hint(&mut self, _: impl Context, play: &mut Play) -> bool {
        if self.board.hint_with(&mut self.step, &mut self.search) {
            play.progress.cursor = self.step.cell;
        } else {
            self.step = Step::NEW;
        }
        true
    }

    fn follow(&mut self, context: impl Context, play: &mut Play) {
        if self.board.phase() == Phase::Fresh {
            self.reveal(context, play);
        } else {
            self.board.follow(&self.step, &mut self.history);
        }
    }

    fn undo(&mut self, _: &mut Play) -> bool {
        self.history
            .pop()
            .inspect(|latest| self.board.take_back(latest))
            .is_some()
    }

    fn verdict(&mut self, _: &Play) -> Option<Verdict> {
        match self.board.phase() {
            Phase::Won => Some(Verdict::Cleared),
            Phase::Lost => Some(Verdict::Lost),
            _ => None,
        }
    }
}
