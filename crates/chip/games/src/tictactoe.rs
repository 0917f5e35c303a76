//! Tic-tac-toe, for two players or against one of three bots.

use gridcade_rules::tictactoe::{self, Bot};
use gridcade_runtime::{Colour, Context, Direction, Event, Game};

const BOT_DELAY_MS: u16 = 300;

/// What a button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Makes a mark. While the opponent is being chosen, it starts.
    Place,
}

/// Whose turn it is.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum State {
    Choosing,
    Moving,
    BotThinking,
    Over,
}

/// Who plays second, in the order of the arrows that choose them.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Opponent {
    Friend,
    PerfectBot,
    RandomBot,
    CleverBot,
}

/// The game.
pub struct TicTacToe {
    /// Whose turn it is.
    pub state: State,
    /// Who plays second.
    pub opponent: Opponent,
    /// A free cell.
    pub cursor: u8,
    /// The marks.
    pub board: tictactoe::Game,
}

impl Game for TicTacToe {
    const NEW: Self = Self {
        state: State::Choosing,
        opponent: Opponent::Friend,
        cursor: 0,
        board: tictactoe::Game::NEW,
    };
    const HEARS_RELEASES: bool = false;
    type Action = Action;

    #[inline(always)]
    fn handle(&mut self, context: impl Context, event: Event<Action>) {
        if self.state == State::BotThinking {
            // A press hurries the bot, so that the press is not lost.
            context.stop_timer();
            self.move_bot(context);
            if self.state == State::Over {
                return;
            }
        }
        match (self.state, event) {
            (State::Over, _) if event.is_press() => {
                (self.state, self.board) = (State::Choosing, tictactoe::Game::NEW)
            }
            (State::Choosing, Event::Pushed(arrow)) => {
                self.opponent = match arrow {
                    Direction::Left => Opponent::Friend,
                    Direction::Right => Opponent::PerfectBot,
                    Direction::Up => Opponent::RandomBot,
                    Direction::Down => Opponent::CleverBot,
                }
            }
            (State::Choosing, Event::Pressed(Action::Place)) => {
                (self.state, self.cursor) = (State::Moving, 0)
            }
            (State::Moving, Event::Pushed(way) | Event::Repeated(way)) => {
                self.cursor = self.board.next_free(self.cursor, way)
            }
            (State::Moving, Event::Pressed(Action::Place)) => {
                self.place(self.cursor);
                if self.state == State::Moving && self.opponent != Opponent::Friend {
                    self.state = State::BotThinking;
                    context.start_timer(BOT_DELAY_MS);
                }
            }
            _ => {}
        }
    }

    /// It is lit for two players.
    fn light(&self) -> Colour {
        if self.opponent == Opponent::Friend {
            Colour::RED
        } else {
            Colour::OFF
        }
    }
}

impl TicTacToe {
    #[inline(always)]
    fn move_bot(&mut self, context: impl Context) {
        let bot = match self.opponent {
            Opponent::RandomBot => Bot::Random,
            Opponent::CleverBot => Bot::Thumb,
            _ => Bot::Perfect,
        };
        let cell = context.with_rng(|rng| self.board.choose(bot, rng));
        self.place(cell);
    }

    #[inline(never)]
    fn place(&mut self, cell: u8) {
        self.board.place(cell);
        self.state = if self.board.is_over() {
            State::Over
        } else {
            State::Moving
        };
        if self.state == State::Moving && cell == self.cursor {
            self.cursor = self.board.next_free(cell, Direction::Right);
        }
    }
}
