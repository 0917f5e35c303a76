//! Players that get through whole games with the controls, seeing only the display and the LEDs.
//!
//! They panic, with a picture of the display, when a console does not answer as it should.

pub mod handheld;
pub mod mines;
pub mod sudoku;
pub mod sudoku_lcd;
pub mod sudoku_nokia;
pub mod tictactoe;
pub mod twenty48;

use gridcade_circuit::{Bench, Console, Grid, Options};
use gridcade_consoles as consoles;
use gridcade_formats::script::{Command, Line, Step, parse_line};

use crate::routines;

/// Row and column, from 0.
pub type Place = [usize; 2];

/// Someone who can finish one console's games from its first screen. A console need not have one.
#[derive(Clone, Copy)]
pub struct Player {
    /// What they play.
    pub console: Console,
    /// Held at power-on, this makes the win a short one.
    pub shortcut: Option<&'static str>,
    win: fn(&mut Bench),
    lose: Option<fn(&mut Bench)>,
}

impl Player {
    /// Every player.
    pub fn all() -> Vec<Self> {
        let player = |console, win, lose| Self {
            console,
            shortcut: None,
            win,
            lose,
        };
        vec![
            player(
                Console::of::<consoles::arcade::Arcade>(),
                handheld::win,
                Some(handheld::lose),
            ),
            player(
                Console::of::<consoles::pocket::Pocket>(),
                handheld::win,
                Some(handheld::lose),
            ),
            player(
                Console::of::<consoles::sudoku_lcd::SudokuLcd>(),
                |bench| {
                    sudoku_lcd::start(bench, "EASY");
                    sudoku_lcd::win(bench);
                },
                Some(|bench| {
                    sudoku_lcd::start(bench, "EASY");
                    sudoku_lcd::lose(bench);
                }),
            ),
            player(
                Console::of::<consoles::sudoku_nokia::SudokuNokia>(),
                sudoku_nokia::win,
                None,
            ),
            Self {
                shortcut: Some("pause"),
                ..player(
                    Console::of::<consoles::twenty48::Twenty48>(),
                    twenty48::win,
                    Some(twenty48::lose),
                )
            },
            player(
                Console::of::<consoles::tictactoe::TicTacToe>(),
                tictactoe::win,
                Some(tictactoe::lose),
            ),
            player(
                Console::of::<consoles::mines::Mines>(),
                mines::win,
                Some(mines::lose),
            ),
        ]
    }

    /// The player of a console.
    pub fn of(console: Console) -> Option<Self> {
        Self::all().into_iter().find(|it| it.console == console)
    }

    /// Whether the game can be lost.
    pub fn can_lose(self) -> bool {
        self.lose.is_some()
    }
}

/// Plays a console that has just been switched on, and stops while it shows the win.
pub fn win(bench: &mut Bench) {
    bench.boot();
    (Player::of(bench.console()).expect("it has no player").win)(bench);
}

/// Plays a console that has just been switched on, and stops while it shows the loss.
pub fn lose(bench: &mut Bench) {
    bench.boot();
    let lose = Player::of(bench.console()).and_then(|player| player.lose);
    lose.expect("nobody knows how to lose it")(bench);
}

/// The presses of a [`win`]. A seed deals the same however fast one plays, so they win on the
/// firmware too.
pub fn winning_presses(console: Console, options: Options) -> Vec<String> {
    let mut bench = Bench::new(console, options);
    bench.start_recording();
    win(&mut bench);
    let held = |line| match parse_line(line) {
        Ok(Some(Line::Step(Step::Command(Command::Hold(name))))) => Some(name),
        _ => None,
    };
    let recording = bench.take_recording();
    recording.lines().filter_map(held).collect()
}

/// A player's hands, eyes and ears.
pub trait Play {
    /// Waits for the first screen after power-on.
    fn boot(&mut self);

    /// Presses each control in a routine like `"down down check"`, then waits for the picture.
    fn tap(&mut self, names: &str);

    /// Waits until the chip has finished drawing and saving. Often that is no time at all.
    fn settle(&mut self);

    /// Walks the cursor to a cell by the shortest way, wrapping at the edges.
    fn go_to(&mut self, place: Place);

    /// Whether `text` is on the display.
    fn shows(&self, text: &str) -> bool;

    /// Panics unless `text` is on the display.
    fn expect(&self, text: &str);

    /// The board, which must be in view.
    fn grid(&self) -> Grid;

    /// The text of the board's cells, row by row.
    fn cells(&self) -> Vec<String>;

    /// Where the cursor is. There must be one.
    fn cursor(&self) -> Place;

    /// The colour of the LED with this name.
    fn led(&self, name: &str) -> [u8; 3];

    /// The frequencies that began since the last call or `show`.
    fn tones(&mut self) -> Vec<u32>;
}

impl Play for Bench {
    fn boot(&mut self) {
        self.wait(300);
        self.settle();
    }

    fn tap(&mut self, names: &str) {
        for name in routines::presses(names) {
            self.press(name).unwrap_or_else(|error| panic!("{error}"));
        }
        self.settle();
    }

    fn settle(&mut self) {
        let has_settled = self.settle_within(10_000);
        assert!(has_settled, "busy for 10 s: {:?}", self.take_faults());
    }

    fn go_to(&mut self, place: Place) {
        let grid = self.grid();
        let from = grid.cursor.expect("the board has no cursor");
        let axes = [
            (grid.rows.len(), "down ", "up "),
            (grid.rows[0].len(), "right ", "left "),
        ];
        for (axis, (size, forwards, backwards)) in axes.into_iter().enumerate() {
            let steps = (place[axis] + size - from[axis]) % size;
            if steps <= size / 2 {
                self.tap(&forwards.repeat(steps));
            } else {
                self.tap(&backwards.repeat(size - steps));
            }
        }
    }

    fn shows(&self, text: &str) -> bool {
        self.read().contains(text)
    }

    #[track_caller]
    fn expect(&self, text: &str) {
        let reading = self.read();
        assert!(reading.contains(text), "{text:?} is not on\n{reading}");
    }

    #[track_caller]
    fn grid(&self) -> Grid {
        match self.read().grid {
            Some(grid) => grid,
            None => panic!("no board is on\n{}", self.read()),
        }
    }

    #[track_caller]
    fn cells(&self) -> Vec<String> {
        let cells = self.grid().rows.into_iter().flatten();
        cells.map(|cell| cell.text).collect()
    }

    #[track_caller]
    fn cursor(&self) -> Place {
        self.grid().cursor.expect("the board has no cursor")
    }

    fn led(&self, name: &str) -> [u8; 3] {
        let found = self.leds().into_iter().find(|led| led.0 == name);
        found.expect("the console has no such LED").1
    }

    #[track_caller]
    fn tones(&mut self) -> Vec<u32> {
        let view = self.show();
        assert!(view.faults.is_empty(), "a part objected:\n{view}");
        view.tones
    }
}
