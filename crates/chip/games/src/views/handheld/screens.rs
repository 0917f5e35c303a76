//! The menus and the pages of text.

use crate::handheld::{Entry, Handheld, Screen};
use gridcade_devices::line::Text;

use super::{
    art, boards, cells,
    layout::{
        GAME_LINE, GAME_PICTURE, LINE, MENU_BUTTONS, NAME, PAGE, PAGE_BUTTONS, PICTURE, QUESTION,
        TITLE,
    },
    packing::packed,
    palette::{AMBER, GAMES, NIGHT},
    skin::Skin,
    words::{put, say},
};

/// For each [`Screen`].
const TITLES: Text = packed!("GRIDCADE|g|PAUSED|NEW GAME?|SETTINGS|g|g|g|g");
/// Every [`Entry`].
const ENTRIES: Text = packed!(
    "MINES|2048|SUDOKU|TIC-TAC-TOE|SETTINGS|RESUME|NEW GAME|LEVEL v|PENALTY v|SIZE v|LEVEL v|VERSUS v|\
     SCORES|HELP|CONTINUE|HINT|UNDO|QUIT|YES|NO|MUTE v|SWAP X Y v|INVERT X v|INVERT Y v|ROTATE v"
);
/// Each game's scores, each game's help, a deal and a name.
const PAGES: Text = packed!(
    "EASY    r\nNORMAL  r\nHARD    r|f\nf\nf\nf\nf|EASY    r\nMEDIUM  r\nHARD    r\n\nON THE v GRID|X WINS  y\nO WINS  y\nDRAWS   y|\
     OPEN ALL BUT MINES.\nA NUMBER COUNTS THE\nMINES AROUND IT.\nBLUE ON IT OPENS THE\nREST ONCE FLAGGED.|\
     SLIDE THE TILES, AND\nEQUAL ONES MERGE.\nREACH 2048! PENALTY\nCOSTS 10 POINTS\nEVERY 3 SECONDS.|\
     EACH DIGIT ONCE IN\nEACH ROW, COLUMN AND\nBOX. PICK THE SAME\nDIGIT TO ERASE IT.\nRED PENCILS MARKS.|\
     THREE IN A LINE WIN.\nYOU ARE X, AND YOU\nTAKE TURNS TO START.\nTHE PERFECT BOT\nNEVER LOSES.|\
     \n  DEALING A PUZZLE|SCORE s\nYOUR NAME?"
);

/// The whole scene.
#[inline(never)]
pub(super) fn draw<'a>(skin: impl Skin<'a>, game: &Handheld) {
    if game.screen == Screen::Playing {
        return boards::draw(skin, game);
    }
    put(skin, game, TITLE, 0, TITLES, game.screen as u8);
    if game.screen <= Screen::Settings {
        draw_menu(skin, game);
    } else {
        draw_page(skin, game);
    }
}

#[inline(always)]
fn draw_menu<'a, S: Skin<'a>>(skin: S, game: &Handheld) {
    let (brush, is_launcher) = (skin.brush(), game.screen == Screen::Launcher);
    let mut down = 0;
    for entry in (0..Handheld::ENTRIES).map(Entry) {
        if !game.offers(entry) {
            continue;
        }
        if is_launcher {
            skin.take(GAME_PICTURE);
            brush.go_down(down);
            if S::IS_COLOUR {
                draw_picture(skin, entry.0);
            } else if skin.needs(0) {
                skin.tiny(art::TINY_MINES + entry.0);
            }
        }
        skin.take(if is_launcher { GAME_LINE } else { LINE });
        brush.go_down(down);
        down += brush.height.get();
        brush.subject.set(entry.0);
        let mut look = game.value(entry);
        if entry == game.selected {
            brush.set_colours(NIGHT, AMBER);
            look |= 0x80;
        }
        if skin.needs(look) {
            say(skin, game, ENTRIES.item(entry.0));
        }
    }
    if !(S::IS_COLOUR && is_launcher) {
        skin.take(PICTURE);
        draw_picture(
            skin,
            match game.screen {
                Screen::Launcher => game.selected.0,
                Screen::Settings => Entry::SETTINGS.0,
                _ => game.table.kind() as u8,
            },
        );
    }
    if game.screen == Screen::Confirming {
        put(
            skin,
            game,
            QUESTION,
            0,
            packed!("THIS ENDS THE\nSAVED GAME."),
            0,
        );
    }
    let buttons = if is_launcher {
        0
    } else {
        1 + u8::from(game.selected.has_value())
    };
    put(
        skin,
        game,
        MENU_BUTTONS,
        buttons,
        packed!("BLUE:OK|BLUE:OK~RED:BACK|<>:STEP~RED:BACK"),
        buttons,
    );
}

#[inline(never)]
fn draw_picture<'a>(skin: impl Skin<'a>, picture: u8) {
    if skin.needs(picture) {
        skin.brush().ink.set(GAMES + picture);
        skin.picture(picture);
    }
}

#[inline(always)]
fn draw_page<'a>(skin: impl Skin<'a>, game: &Handheld) {
    let page = match game.screen {
        Screen::Scores => game.table.kind() as u8,
        Screen::Help => 4 + game.table.kind() as u8,
        screen => 8 + screen as u8 - Screen::Dealing as u8,
    };
    skin.brush().subject.set(Entry::SIZE.0);
    put(skin, game, PAGE, 0, PAGES, page);
    if game.screen >= Screen::Dealing {
        cells::draw_grid(skin, game, NAME);
    }
    put(
        skin,
        game,
        PAGE_BUTTONS,
        0,
        packed!("RED:BACK|SPELL IT, BLUE:OK"),
        (game.screen == Screen::Naming).into(),
    );
}
