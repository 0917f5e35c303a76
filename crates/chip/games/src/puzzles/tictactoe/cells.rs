//! The marks, and the tally beside them.

use gridcade_handheld::{
    Scorebook,
    draw::{self, Easel, Figure, Place, places::MESSAGE},
    place,
    prelude::*,
};

use super::TicTacToe;

const PICTURES: [Sprite; 3] = sprites!(include_str!("pictures.txt")).all();
const CROSS: Sprite = PICTURES[1];
const NOUGHT: Sprite = PICTURES[2];

pub(super) const ICON: Icon = Icon {
    picture: PICTURES[0],
    small: draw::CROSS,
    colour: GREEN,
};
pub(super) const GRID: Grid = grid! {
    columns: 3, rows: 3,
    colour: { x: 8, y: 26, cell: [58, 58], gap: 5, scale: 3 },
    oled: { cell: [20, 20], gap: 1 },
    faces: [
        Face::BLANK.on_oled(Figure::NOTHING),
        Face::sprite("X", CROSS).colours(GREEN, SLATE),
        Face::sprite("O", NOUGHT).colours(AZURE, SLATE),
        Face::text("?").colours(AMBER, SLATE),
    ],
};
const TALLY: Place = place! {
    colour: { x: 204, y: 26, width: 110, row_height: 26, rows: 3, paper: SLATE },
    oled: { x: 68, width: 60, row_height: 8, rows: 3 },
};

#[inline(always)]
pub(super) fn draw(puzzle: &TicTacToe, easel: impl Easel, play: &Play, scores: &Scorebook) {
    puzzle.draw_faces(easel, play);
    let &[x, o, tied] = scores.tally();
    easel
        .at(TALLY)
        .say(words!("X {x}\nO {o}\nTIED {tied}", x, o, tied));
    easel.at(MESSAGE).message(play, puzzle.legend(play));
}
