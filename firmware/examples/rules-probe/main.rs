//! For benchmarks: the handhelds' rules, with no display. It uses all that a handheld does, so its
//! functions are as large as theirs.
//!
//! The EEPROM's first bytes say what to play: a game, a seed and two options. The probe deals,
//! waits for a press, plays, and waits again. It shows what it is doing in `stopwatch`.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]
#![expect(
    static_mut_refs,
    reason = "`entry` makes the only reference to each static"
)]

mod mines;
#[path = "../probe/mod.rs"]
mod probe;
mod stopwatch;
mod sudoku;
mod tictactoe;
mod twenty48;

use gridcade_devices::chip::Eeprom;
use gridcade_firmware::Avr;
use gridcade_rules::{self as rules, Rng, Stored};
use stopwatch::Lap;

type Board = gridcade_consoles::boards::uno_lcd::UnoLcd;

/// All that dealing a Sudoku does not touch. The benchmark takes it off the RAM for that, by its name.
/// As in a handheld, one game is in RAM at a time. All four would leave a hint too little stack.
#[repr(u8)]
enum Later {
    Nothing,
    Sudoku(rules::sudoku::History, rules::sudoku::Step),
    Mines(
        rules::mines::Field,
        rules::mines::History,
        rules::mines::Step,
    ),
    Twenty48(
        rules::twenty48::Game,
        rules::twenty48::History,
        rules::twenty48::Slide,
    ),
    TicTacToe(rules::tictactoe::Game, rules::tictactoe::History),
}

impl Later {
    #[inline(always)]
    fn lay_out(&mut self, game: u8) {
        use rules::{mines, sudoku, tictactoe, twenty48};
        match game {
            0 => *self = Self::Sudoku(sudoku::History::NEW, sudoku::Step::NEW),
            1 => *self = Self::Mines(mines::Field::NEW, mines::History::NEW, mines::Step::NEW),
            2 => {
                *self = Self::Twenty48(
                    twenty48::Game::NEW,
                    twenty48::History::NEW,
                    twenty48::Slide::NEW,
                )
            }
            _ => *self = Self::TicTacToe(tictactoe::Game::NEW, tictactoe::History::NEW),
        }
    }
}

#[avr_device::entry]
fn main() -> ! {
    // At fixed addresses, as in a console. `entry` hands each over as a `&mut`.
    static mut RNG: Rng = Rng::NEW;
    static mut SUDOKU: rules::sudoku::Board = rules::sudoku::Board::NEW;
    static mut LATER: Later = Later::Nothing;

    let chip = Avr::<Board>::start();
    let option = |address| chip.eeprom_read(address);
    RNG.stir(option(1));
    LATER.lay_out(option(0));
    match LATER {
        Later::Nothing => {}
        Later::Sudoku(history, step) => {
            sudoku::deal(SUDOKU, option(2), option(3), RNG);
            wait(chip);
            sudoku::play(SUDOKU, history, step, RNG);
        }
        Later::Mines(field, history, step) => {
            mines::begin(field, history, RNG);
            wait(chip);
            mines::play(field, history, step, option(2) != 0, RNG);
        }
        Later::Twenty48(game, history, slide) => twenty48::play(game, history, slide, RNG),
        Later::TicTacToe(game, history) => tictactoe::play(game, history, RNG),
    }
    loop {
        wait(chip);
    }
}

fn wait(chip: Avr<Board>) {
    stopwatch::time(Lap::Waiting, || probe::wait_for_press(chip));
}

/// Stores `game`, resumes it, and shows a checksum of its bytes for the host to compare with its own.
#[inline(always)]
fn store_and_resume<Game: Stored>(game: &mut Game) {
    let mut checksum = 0u8;
    for index in 0..Game::BYTES {
        let byte = core::hint::black_box(game.stored_byte(index));
        checksum = checksum.rotate_left(1).wrapping_add(byte);
        game.restore_byte(index, byte);
    }
    stopwatch::show(checksum);
    assert!(stopwatch::time(Lap::Resume, || game.resume()));
}
