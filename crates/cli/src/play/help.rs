//! How to play, and every key.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
};

use super::{app::App, colour::ACCENT, keys, page};

const WIDEST: u16 = 78;

pub(super) fn draw(buffer: &mut Buffer, area: Rect, app: &App) {
    let width = area.width.min(WIDEST);
    let mut lines: Vec<_> = how_to_play(app)
        .iter()
        .flat_map(|sentence| page::wrap(sentence, width))
        .collect();
    lines.push(Line::default());
    lines.extend(rows(app).into_iter().map(|(keys, meaning)| {
        Line::from(vec![
            Span::styled(format!("{keys:>18}  "), ACCENT),
            meaning.into(),
        ])
    }));
    page::column(buffer, area, width, lines);
}

/// Only how to play, a paragraph to a sentence.
pub(super) fn draw_how_to_play(buffer: &mut Buffer, area: Rect, app: &App) {
    let sentences = how_to_play(app).iter();
    let paragraphs: Vec<_> = sentences.map(|text| page::wrap(text, area.width)).collect();
    page::column(buffer, area, area.width, paragraphs.join(&Line::default()));
}

fn how_to_play(app: &App) -> &'static [&'static str] {
    app.bench()
        .board()
        .console
        .map_or(&[], |console| console.how_to_play)
}

fn rows(app: &App) -> Vec<(String, String)> {
    let controls = app.bench().controls();
    let mut actions: Vec<_> = (controls.iter())
        .filter_map(|&control| Some((keys::input_of(control)?, control.name)))
        .filter(|(index, _)| !keys::DIRECTIONS.contains(index))
        .collect();
    actions.sort_unstable();
    let mut rows = vec![("arrows WASD HJKL".into(), "left, right, up and down".into())];
    // A board file's controls have their keys beside them, and may be too many to list.
    let controls = if app.files.is_board_file {
        actions.clear();
        &[]
    } else {
        controls
    };
    rows.extend(
        actions
            .iter()
            .map(|&(index, name)| (keys::action_legend(index), format!("the {name} button"))),
    );
    let knobs = keys::knobs(controls).enumerate();
    rows.extend(
        knobs.map(|(index, knob)| (keys::knob_legend(index), format!("the {} knob", knob.name))),
    );
    let usage = app.bench().board().usage();
    if usage.read_name.is_some() || (usage.write_digit)(1).is_some() {
        rows.push((
            "letters, digits".into(),
            "spell a name, or write in a Sudoku".into(),
        ));
    }
    let self_test = app
        .bench()
        .board()
        .console
        .map(|it| keys::action_legend(it.self_test.enter.index()))
        .unwrap_or_default();
    let self_test = format!("P {}", self_test.split('/').next().unwrap_or_default());
    let mute = if app.has_player {
        "mute"
    } else {
        "mute (for sound, install sox or ffmpeg)"
    };
    let leave = if app.has_picker {
        "pick another console"
    } else {
        "quit"
    };
    let others = [
        ("P P", "switch off and on"),
        ("P, then a button", "the same, with that button held"),
        if app.files.is_board_file {
            ("T", "type into the serial line, until Esc")
        } else {
            (&*self_test, "so this starts the self-test")
        },
        ("M", mute),
        ("Tab", "pixels or text, where both fit"),
        ("Esc", leave),
        ("Q Ctrl-C", "quit"),
    ];
    rows.extend(others.map(|(keys, meaning)| (keys.into(), meaning.into())));
    rows
}
