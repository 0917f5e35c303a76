//! What the page is told after time has passed.

use gridcade_circuit::Cell;
use gridcade_runtime::usage::Usage;
use serde::Serialize;

use crate::{
    player::Player,
    scene::{Scene, shape},
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Frame {
    time_ms: u64,
    leds: Vec<(&'static str, [u8; 3])>,
    matrix: Vec<[u8; 3]>,
    /// When the buzzer's sound changed, and to what frequency. Zero is silence.
    notes: Vec<(u64, u32)>,
    volume: f32,
    faults: Vec<String>,
    knobs: Vec<(&'static str, u16)>,
    /// Moves have been made and have had their effect, so the game is worth keeping again.
    pub has_new_moves: bool,
    /// The width and height of a new picture of the display.
    pub picture: Option<[usize; 2]>,
    /// A new reading of the display.
    pub words: Option<Words>,
    /// The EEPROM, when a save has just ended.
    pub eeprom: Option<Vec<u8>>,
}

impl Frame {
    pub(crate) fn of(player: &mut Player) -> Self {
        let (knobs, bench) = (player.knobs(), &mut player.bench);
        let notes = bench.take_notes().into_iter();
        Self {
            time_ms: bench.time_ms(),
            leds: bench.leds(),
            matrix: bench.matrix(),
            notes: notes.map(|note| (note.at_ms as u64, note.hertz)).collect(),
            volume: bench.volume(),
            faults: bench.take_faults(),
            knobs,
            has_new_moves: false,
            picture: None,
            words: None,
            eeprom: None,
        }
    }
}

/// What the bench reads off the display.
#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Words {
    text: Vec<String>,
    /// A menu's selected line, or a keypad's key.
    selected: Option<String>,
    /// Each cell in words.
    rows: Vec<Vec<String>>,
    cursor: Option<[usize; 2]>,
}

impl Words {
    pub(crate) fn new(scene: Scene, usage: &Usage) -> Self {
        let say = |grid, cell: &Cell| match (usage.cell_word)(shape(grid), &cell.text) {
            Some(word) => word.into(),
            None if cell.text == "." => "empty".into(),
            None if cell.is_given => format!("{} given", cell.text),
            None => cell.text.clone(),
        };
        let rows = scene.grid.iter().flat_map(|grid| {
            (grid.rows.iter()).map(move |row| row.iter().map(|cell| say(grid, cell)).collect())
        });
        Self {
            rows: rows.collect(),
            cursor: scene.grid.and_then(|grid| grid.cursor),
            selected: scene.selected.map(|line| line.text).or_else(|| {
                let keys = scene.keypad?;
                keys.cursor
                    .map(|[row, column]| keys.rows[row][column].text.clone())
            }),
            text: scene.text,
        }
    }

    pub(crate) fn is_menu(&self) -> bool {
        self.selected.is_some() && self.rows.is_empty()
    }
}
