//! What the terminal tells us, and the thread that listens to it.

use std::{
    io::{self, IsTerminal},
    thread,
    time::{Duration, Instant},
};

use crossterm::event::{self as raw, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// How often to look whether the terminal is still there, or is ours again.
pub(super) const LOOK_EVERY: Duration = Duration::from_millis(100);

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    /// It was struck or it repeated, and the terminal will not say when it comes up.
    Stroke,
    Down,
    Repeat,
    Up,
}

/// Something that the list of consoles or the board has to react to.
pub(super) enum Event {
    /// A key, and the milliseconds since the terminal was opened.
    Key(KeyEvent, Motion, u64),
    /// Keys that are down may come up unseen.
    FocusLost,
    Redraw,
    Quit,
}

/// Starts a thread, so that keys are timed as they arrive, however busy the board is.
pub(super) fn listen(has_key_up: bool, send: impl Fn(Event) + Send + 'static) {
    thread::spawn(move || {
        let opened = Instant::now();
        // crossterm takes a closed terminal for a silent one, and would read it for ever.
        while io::stdin().is_terminal() {
            let now_ms = || opened.elapsed().as_millis() as u64;
            match raw::poll(LOOK_EVERY).and_then(|is_ready| is_ready.then(raw::read).transpose()) {
                Ok(Some(event)) => translate(event, has_key_up, now_ms(), &send),
                Ok(None) => {}
                // We are in the background, and the keys are the shell's.
                Err(_) => thread::sleep(LOOK_EVERY),
            }
        }
        send(Event::Quit);
    });
}

fn translate(event: raw::Event, has_key_up: bool, at_ms: u64, send: impl Fn(Event)) {
    let send_key = |key, motion| send(Event::Key(key, motion, at_ms));
    match event {
        raw::Event::Key(key) => match key.kind {
            // Whichever modifiers are down by now, it is the same key that comes up.
            KeyEventKind::Release => send_key(key.code.into(), Motion::Up),
            // A chord's release would be taken for that of its plain key.
            _ if !has_key_up || key.modifiers.contains(KeyModifiers::CONTROL) => {
                send_key(key, Motion::Stroke)
            }
            KeyEventKind::Press => send_key(key, Motion::Down),
            KeyEventKind::Repeat => send_key(key, Motion::Repeat),
        },
        // Pasted keys never come up, on any terminal.
        raw::Event::Paste(text) => {
            for character in text.chars() {
                let code = match character {
                    '\r' | '\n' => KeyCode::Enter,
                    '\t' => KeyCode::Tab,
                    _ => KeyCode::Char(character),
                };
                send_key(KeyEvent::from(code), Motion::Stroke);
            }
        }
        raw::Event::FocusLost => send(Event::FocusLost),
        raw::Event::Resize(..) => send(Event::Redraw),
        raw::Event::FocusGained | raw::Event::Mouse(_) => {}
    }
}
