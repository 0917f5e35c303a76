//! A game in play: its board, and the figures and words around it.

use crate::handheld::{Handheld, Kind, Mode, Table, Verdict};
use gridcade_devices::{line::Text, text};
use gridcade_rules::mines::Phase;

use super::{
    cells::draw_grid,
    layout::{
        COUNT, FIELD, MARKS, PAD, SCORE, SCORE_WORD, SIDE_CLOCK, SIDE_MESSAGE, SUDOKU, TALLY,
        TITLE, WIDE_CLOCK, WIDE_MESSAGE,
    },
    packing::packed,
    palette::{AMBER, WHITE},
    skin::Skin,
    slide,
    words::{put, say},
};

const CLOCK: Text = text!("t");

// The messages, by their place in the list below.
const MINES_BUTTONS: u8 = 0;
const TILES_BUTTONS: u8 = 1;
/// Followed by those of the pad, for digits and for marks.
const SUDOKU_BUTTONS: u8 = 2;
/// Followed by the same for O's turn.
const MARKS_BUTTONS: u8 = 5;
/// In the order of [`Verdict`].
const VERDICTS: u8 = 7;
/// It leaves room for the figures.
const MINES_BUTTONS_ON_OLED: u8 = 14;
/// In the order of the rules, and then the first reveal.
const MINES_HINTS: u8 = 15;
const FIRST_REVEAL: u8 = 21;
const SUDOKU_HINTS: u8 = 22;
const MARKS_HINTS: u8 = 30;
const TILES_STUCK: u8 = 33;

/// Those beside a board have four rows of 10 characters, and the others two rows of 20.
const MESSAGES: Text = packed!(
    "PRESS STICK:MENU\nBLUE:OPEN RED:FLAG|\nPRESS STICK:MENU|\
     \nBLUE:DIGIT\nRED:MARK\nSTICK:MENU|DIGIT k\nBLUE:WRITE\nOR ERASE\nRED:BACK|PENCIL k\nBLUE:MARK\nOR UNMARK\nRED:DONE|\
     X TO MOVE\n\nBLUE:PLACE\nSTICK:MENU|O TO MOVE\n\nBLUE:PLACE\nSTICK:MENU|\
     GAME OVER\nBLUE:END STICK:UNDO|CONGRATULATIONS\nn BLUE:OK|SOLVED\nn\n\nBLUE:OK|YOU WIN\nBLUE:PLAY ON|\
     X WINS\nn\n\nBLUE:OK|O WINS\nn\n\nBLUE:OK|DRAW\nn\n\nBLUE:OK|          STICK:MENU\nBLUE:OPEN   RED:FLAG|\
     THIS FLAG IS WRONG\nBLUE:LIFT IT|THIS a HAS ALL ITS\nMINES. BLUE:OPEN|ALL AROUND THE a ARE\nMINES. BLUE:FLAG|\
     THE b LEAVES THE a\nSHORT. BLUE:FLAG|THE b GIVES THE a\nITS MINES. BLUE:OPEN|ALL MINES HAVE FLAGS\nBLUE:OPEN THE REST|\
     ANY START IS SAFE\nBLUE:OPEN|\
     ONLY a CAN\nGO IN THIS\nCELL\nBLUE:WRITE|ONLY PLACE\nFOR a IN\nh\nBLUE:WRITE|\
     THAT BOX\nNEEDS a ON\nTHIS LINE\nBLUE:NOT a|THAT LINE\nNEEDS a IN\nTHIS BOX\nBLUE:NOT a|\
     THOSE TWO\nUSE UP\na AND b\nBLUE:NOTE|a AND b\nFIT ONLY\nTHESE TWO\nBLUE:NOTE|\
     THIS a IS\nWRONG\n\nBLUE:ERASE|THESE\nMARKS ARE\nWRONG\nBLUE:ERASE|\
     NO MOVE IS\nBETTER\n\nBLUE:PLACE|THIS STOPS\nA LINE\n\nBLUE:PLACE|THIS WINS\nTHE GAME\n\nBLUE:PLACE|\
     GAME OVER n\nSCORE s BLUE:OK"
);

#[inline(always)]
pub(super) fn draw<'a, S: Skin<'a>>(skin: S, game: &Handheld) {
    let play = &game.play;
    let is_news = play.mode >= Mode::Hint;
    // On the OLED, news takes the place of the figures above a wide board.
    let is_covered = u8::from(!S::IS_COLOUR && is_news);
    let (clock, mut place) = (play.time().seconds(), SIDE_MESSAGE);
    if S::IS_COLOUR && game.table.kind() <= Kind::Twenty48 {
        // The figures stand on a bar, in boxes that are quick to draw again.
        put(skin, game, TITLE, 0, text!(""), 0);
    }
    match &game.table {
        Table::Mines(mines) => {
            draw_grid(skin, game, FIELD);
            put(
                skin,
                game,
                COUNT,
                mines.board.flags(),
                if S::IS_COLOUR {
                    text!("MINES m")
                } else {
                    text!("*m")
                },
                is_covered,
            );
            put(skin, game, WIDE_CLOCK, clock, CLOCK, is_covered);
            place = WIDE_MESSAGE;
        }
        Table::Twenty48(twenty48) => {
            slide::draw(skin, game, twenty48);
            if S::IS_COLOUR {
                put(skin, game, SCORE_WORD, 0, text!("SCORE"), 0);
            }
            put(
                skin,
                game,
                SCORE,
                play.moves.wrapping_mul(4).wrapping_add(clock),
                if S::IS_COLOUR {
                    text!("s")
                } else {
                    text!("SCORE s")
                },
                is_covered,
            );
            place = WIDE_MESSAGE;
        }
        Table::Sudoku(sudoku) => {
            draw_grid(skin, game, SUDOKU + sudoku.board.size() as u8);
            draw_grid(skin, game, PAD + sudoku.board.size() as u8);
            put(skin, game, SIDE_CLOCK, clock, CLOCK, 0);
        }
        Table::TicTacToe(_) => {
            draw_grid(skin, game, MARKS);
            put(
                skin,
                game,
                TALLY,
                play.mode as u8,
                packed!("X y\nO y\nTIED y"),
                0,
            );
        }
    }
    let message = message(game, S::IS_COLOUR);
    skin.take(place);
    if skin.needs(message + play.key * 8) {
        if S::IS_COLOUR && is_news {
            skin.brush().ink.set(if play.mode == Mode::Hint {
                WHITE
            } else {
                AMBER
            });
        }
        say(skin, game, MESSAGES.item(message));
    }
}

/// A hint or a result always comes after some other message, so its number is all of its look.
#[inline(always)]
fn message(game: &Handheld, is_colour: bool) -> u8 {
    let play = &game.play;
    match (play.mode, &game.table) {
        (Mode::Result, Table::Twenty48(_)) if play.verdict == Verdict::Lost => TILES_STUCK,
        (Mode::Result, _) => VERDICTS + play.verdict as u8,
        (Mode::Hint, Table::Mines(mines)) if mines.board.phase() == Phase::Fresh => FIRST_REVEAL,
        (Mode::Hint, Table::Mines(mines)) => MINES_HINTS + mines.step.rule as u8,
        (Mode::Hint, Table::Sudoku(sudoku)) => SUDOKU_HINTS + sudoku.step.rule as u8,
        (Mode::Hint, Table::TicTacToe(marks)) => MARKS_HINTS + marks.reason as u8,
        (_, Table::Mines(_)) if is_colour => MINES_BUTTONS,
        (_, Table::Mines(_)) => MINES_BUTTONS_ON_OLED,
        (_, Table::Twenty48(_)) => TILES_BUTTONS,
        (mode, Table::Sudoku(_)) => SUDOKU_BUTTONS + mode as u8,
        (_, Table::TicTacToe(marks)) => MARKS_BUTTONS + u8::from(marks.is_os_turn(play)),
    }
}
