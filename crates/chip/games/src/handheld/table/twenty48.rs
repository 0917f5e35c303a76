//! 2048 on the table.

use gridcade_rules::twenty48::{Game, History, Slide};
use gridcade_runtime::{Context, Event};

use super::{Action, Play, Progress, Rules, Verdict};

/// The steps in which tiles slide. The last is the board at rest.
pub const SLIDE_FRAMES: u8 = 4;
const FRAME_MS: u16 = 40;
const NO_CELL: u8 = 16;
const PENALTY_SECONDS: u8 = 3;

/// A board of tiles.
#[repr(C)]
pub struct Twenty48 {
    /// Whether there has been a push since the game was begun or opened, so that a tile is new.
    pub has_slid: bool,
    had_won: bool,
    /// The tiles and the score.
    pub board: Game,
    /// The latest push.
    pub slide: Slide,
    history: History,
}

impl Rules for Twenty48 {
    const NEW: Self = Self {
        has_slid: false,
        had_won: false,
        board: Game::NEW,
        slide: Slide::NEW,
        history: History::NEW,
    };

    fn begin(&mut self, context: impl Context) {
        context.with_rng(|rng| self.board.start(rng));
        self.history.clear();
        self.has_slid = false;
    }

    #[inline(always)]
    fn act(&mut self, context: impl Context, play: &mut Play, event: Event<Action>) -> bool {
        let mut has_moved = false;
        match event {
            Event::Pushed(way) => {
                self.had_won = self.board.has_won();
                if !self.has_slid {
                    self.slide.new_cell = NO_CELL;
                }
                has_moved = context.with_rng(|rng| {
                    self.board
                        .play(way, rng, &mut self.slide, &mut self.history)
                });
                self.has_slid |= has_moved;
                play.frame = has_moved.into();
                // Even a push that moves nothing replaces `slide`, so the picture has to start afresh.
                play.moves = play.moves.wrapping_add((!has_moved).into());
            }
            Event::Timer if play.frame != 0 => play.frame = (play.frame + 1) % SLIDE_FRAMES,
            _ => return false,
        }
        context.start_timer(FRAME_MS);
        has_moved
    }

    /// With the penalty on, the clock only counts from one charge to the next.
    fn beat(&mut self, progress: &mut Progress) -> bool {
        let has_penalty = progress.option() != 0;
        if has_penalty {
            progress.time[0] += 1;
            if progress.time[0] >= PENALTY_SECONDS {
                progress.time[0] = 0;
                self.board.charge_for_time();
            }
        }
        has_penalty
    }

    fn undo(&mut self, _: &mut Play) -> bool {
        let Some(latest) = self.history.pop() else {
            return false;
        };
        self.slide.new_cell = latest.new_cell();
        self.board.take_back(latest);
        true
    }

    fn verdict(&mut self, _: &Play) -> Option<Verdict> {
        if self.board.can_move() {
            (self.board.has_won() && !self.had_won).then_some(Verdict::Reached)
        } else {
            Some(Verdict::Lost)
        }
    }
}
