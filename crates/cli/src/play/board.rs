//! The playing screen: the display in its bezel, the other parts below it, and any notice.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length, Max},
        Flex, Layout, Rect, Size,
    },
    style::Stylize,
    text::{Line, Span, Text},
    widgets::{Block, BorderType, Widget},
};

use super::{
    app::{App, Mode},
    breadboard,
    colour::{ACCENT, ALARM, Depth, FAINT},
    display::{Drawing, Photos},
    help, page, parts,
};

const PROMPT_WIDTH: u16 = 40;
const MOST_NOTICE_ROWS: usize = 4;

/// Draws the game, and tells it if it is hidden.
pub(super) fn draw(
    buffer: &mut Buffer,
    app: &mut App,
    mut photos: Option<&mut Photos>,
    depth: Depth,
) {
    app.is_hidden = page::is_too_small(buffer);
    if app.is_hidden {
        return;
    }
    let title = app.bench().board().title();
    if app.mode == Mode::Help {
        let area = page::frame(
            buffer,
            title,
            "paused".into(),
            &[("Esc", "back to the game")],
        );
        help::draw(buffer, area, app);
        return depth.reduce(buffer);
    }
    let (parts_height, notice_height) = if app.files.is_board_file {
        // Its messages end with the cure, so they get the rows that they need.
        let width = buffer.area.width - 2;
        let rows = problem(app).map_or(1, |text| page::wrap(&text, width).len());
        (
            breadboard::least_height(app, width),
            rows.min(MOST_NOTICE_ROWS) as u16,
        )
    } else {
        (parts::height(app), 1)
    };
    // The title, the keys and the bezel are always there.
    let taken = 4 + parts_height + notice_height;
    let room = Size::new(buffer.area.width - 4, buffer.area.height - taken);
    let photo = (photos.as_mut()).and_then(|photos| photos.develop(&app.snapshot, room));
    let pixels = Drawing::pixels(&app.snapshot, photo, room);
    let area = page::frame(buffer, title, status(app), &keys(app, pixels.is_some()));
    let drawing = (pixels.filter(|_| app.wants_pixels))
        .unwrap_or_else(|| Drawing::plain(&app.snapshot, room));

    let size = drawing.size();
    let gap = u16::from(room.height > size.height + 2);
    let has_picture = app.snapshot.display.is_some() || !app.snapshot.parts.matrix.is_empty();
    let rows = if app.files.is_board_file {
        let bezel = u16::from(has_picture) * (size.height.min(room.height) + 2);
        Layout::vertical([Length(bezel), Length(0), Fill(1), Length(notice_height)])
    } else {
        Layout::vertical([size.height + 2, gap, parts_height, 1]).flex(Flex::Center)
    };
    let [bezel, _, parts, notice] = area.layout(&rows);
    let mut bezel = bezel.centered_horizontally(Length(size.width + 2));
    // Lights cannot say what to press, so the console's own words stand beside them.
    if app.snapshot.display.is_none() {
        let row = Rect {
            x: area.x,
            width: area.width,
            ..bezel
        };
        let columns = Layout::horizontal([Length(bezel.width), Max(PROMPT_WIDTH)]);
        let [lights, prompt] = row.layout(&columns.flex(Flex::Center).spacing(1));
        help::draw_how_to_play(buffer, prompt, app);
        bezel = lights;
    }
    let inside = draw_bezel(buffer, bezel, app);
    if has_picture {
        drawing.draw(buffer, inside, depth);
    }
    if app.files.is_board_file {
        breadboard::draw(buffer, parts, app);
    } else {
        parts::draw(buffer, parts, app);
    }
    draw_notice(
        buffer,
        Rect {
            height: area.bottom() - notice.y,
            ..notice
        },
        app,
    );
    depth.reduce(buffer);
    // Last, because the kitty protocol names its picture by a colour.
    if let (Drawing::Photo(_), Some(photos)) = (drawing, photos) {
        photos.draw(buffer, inside);
    }
}

fn status(app: &App) -> Line<'static> {
    let engine = if app.files.is_firmware {
        "firmware on a simulated "
    } else {
        ""
    };
    let chip = app.bench().board().chip();
    let recording = if app.files.is_recording() {
        "● REC  "
    } else {
        ""
    };
    Line::from(vec![
        Span::styled(recording, ALARM),
        Span::styled(format!("{engine}{chip}"), FAINT),
    ])
}

fn keys(app: &App, has_pixels: bool) -> Vec<(&'static str, &'static str)> {
    if app.mode == Mode::Power {
        return vec![
            ("P", "switch off and on"),
            ("a button", "hold it meanwhile"),
            ("Esc", "cancel"),
        ];
    }
    if app.mode == Mode::Typing {
        return vec![("Enter", "send the line"), ("Esc", "back to the controls")];
    }
    if app.is_naming() {
        return vec![("A-Z", "spell"), ("Backspace", "back"), ("Ctrl-C", "quit")];
    }
    let has_buzzer = app.bench().has_buzzer();
    let keys = [
        Some(("?", "help")),
        has_buzzer.then_some(("M", if app.is_muted { "unmute" } else { "mute" })),
        Some(("P", "power")),
        app.files.is_board_file.then_some(("T", "type")),
        has_pixels.then_some(("Tab", if app.wants_pixels { "text" } else { "pixels" })),
        app.has_picker.then_some(("Esc", "list")),
        Some(("Q", "quit")),
    ];
    keys.into_iter().flatten().collect()
}

/// Gives the area inside it.
fn draw_bezel(buffer: &mut Buffer, area: Rect, app: &App) -> Rect {
    let mut bezel = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(FAINT);
    if (app.snapshot.display.as_ref()).is_some_and(|shown| shown.screen.is_upside_down) {
        bezel = bezel.title_bottom(Line::from(" the picture is upside down ").centered());
    }
    let inside = bezel.inner(area);
    bezel.render(area, buffer);
    inside
}

/// What has gone wrong, or else the latest warning.
fn problem(app: &App) -> Option<String> {
    let fault = app.faults.last().map(|fault| format!("fault: {fault}"));
    let warning = app.warnings.last().map(|last| match app.warnings.len() {
        1 => format!("warning: {last}"),
        all => format!("warning {all} (all are listed on leaving): {last}"),
    });
    app.files.problem().map(String::from).or(fault).or(warning)
}

fn draw_notice(buffer: &mut Buffer, area: Rect, app: &App) {
    if app.mode == Mode::Power {
        Line::from(Span::styled(" Cut the power? ", ACCENT).reversed())
            .centered()
            .render(area, buffer);
    } else if let Some(problem) = problem(app) {
        let mut lines = page::wrap(&problem, area.width);
        let is_cut = lines.len() > area.height.into()
            || lines.iter().any(|line| line.width() > area.width.into());
        // The end says what is wrong, and the start only where. That is not so for a board file's.
        if is_cut && !app.files.is_board_file {
            let excess = (problem.chars().count() + 1).saturating_sub(area.width.into());
            lines = vec![format!("…{}", problem.chars().skip(excess).collect::<String>()).into()];
        }
        Text::from(lines)
            .style(ALARM)
            .centered()
            .render(area, buffer);
    }
}
