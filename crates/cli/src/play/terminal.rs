//! Takes over the terminal, and gives it back as it was, however the program stops or ends.

use std::{
    io::{self, BufWriter, Stdout},
    mem::ManuallyDrop,
    sync::{
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc::{Receiver, channel},
    },
    time::Duration,
};

use crossterm::{
    cursor,
    event::{
        DisableBracketedPaste, DisableFocusChange, EnableBracketedPaste, EnableFocusChange,
        KeyboardEnhancementFlags, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
    },
    execute, terminal,
};
use ratatui::{Frame, backend::CrosstermBackend};

use super::{
    colour::Depth,
    display::Photos,
    event::{self, Event, LOOK_EVERY},
    job::{self, Request},
    keys::Key,
};

/// These are global so that the panic hook can see them.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static HAS_KEY_UP: AtomicBool = AtomicBool::new(false);

enum Message {
    Event(Event),
    Signal(Request),
}

pub(super) struct Terminal {
    /// Its own `drop` panics once the window has been closed, and `give_back` does that work.
    window: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    messages: Receiver<Message>,
    pub depth: Depth,
    /// How to show true pixels, if this terminal can.
    pub photos: Option<Photos>,
}

impl Terminal {
    pub(super) fn open() -> io::Result<Self> {
        let (sender, messages) = channel();
        let output = BufWriter::with_capacity(1 << 16, io::stdout());
        let window = ratatui::Terminal::new(CrosstermBackend::new(output))?;
        // Made first, so that a failure below drops it.
        let mut terminal = Self {
            window: ManuallyDrop::new(window),
            messages,
            depth: Depth::from_environment(),
            photos: None,
        };
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report_panic(panic);
        }));
        // Started in the background, it is stopped here until `fg`, and a signal can still end it.
        terminal::enable_raw_mode()?;
        terminal::disable_raw_mode()?;
        let signals = sender.clone();
        job::listen(move |request| _ = signals.send(Message::Signal(request)))?;
        take()?;
        // A terminal that leaves this question unanswered would not answer the next either.
        if let Ok(has_key_up) = terminal::supports_keyboard_enhancement() {
            terminal.photos = (terminal.depth != Depth::None)
                .then(Photos::for_terminal)
                .flatten();
            HAS_KEY_UP.store(has_key_up, SeqCst);
            ask_for_key_up()?;
        }
        terminal.clear()?;
        event::listen(HAS_KEY_UP.load(SeqCst), move |event| {
            _ = sender.send(Message::Event(event))
        });
        Ok(terminal)
    }

    pub(super) fn draw(&mut self, paint: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.window.draw(paint).map(drop)
    }

    /// Wipes the window, pictures included. The next `draw` paints all of it.
    pub(super) fn clear(&mut self) -> io::Result<()> {
        let size = self.window.size()?;
        self.window.resize(size.into())
    }

    /// Waits up to `timeout` for the next event, and deals with those that are the terminal's own.
    pub(super) fn next(&mut self, timeout: Duration) -> io::Result<Option<Event>> {
        let Ok(message) = self.messages.recv_timeout(timeout) else {
            return Ok(None);
        };
        // Any other key may be text.
        let chord = match message {
            Message::Event(Event::Key(key, ..)) => Key::of_chord(key),
            _ => None,
        };
        Ok(Some(match message {
            Message::Signal(Request::Quit) => Event::Quit,
            _ if chord == Some(Key::Quit) => Event::Quit,
            // The shell takes over once a wrapper has stopped, so the terminal is restored first.
            _ if chord == Some(Key::Suspend) => self.step_aside(job::stop_job)?,
            Message::Signal(Request::Stop) => self.step_aside(job::stop)?,
            // SIGSTOP gives no warning, and the shell has had the terminal since.
            Message::Signal(Request::Continue) => self.step_aside(|| Ok(()))?,
            Message::Event(event)
                if matches!(event, Event::Redraw) || chord == Some(Key::Redraw) =>
            {
                self.clear()?;
                Event::Redraw
            }
            Message::Event(event) => event,
        }))
    }

    /// Gives the terminal back, calls `stop`, and waits to be in the foreground again or to be ended.
    fn step_aside(&mut self, stop: fn() -> io::Result<()>) -> io::Result<Event> {
        give_back();
        stop()?;
        loop {
            match self.messages.recv_timeout(LOOK_EVERY) {
                Ok(Message::Signal(Request::Quit) | Message::Event(Event::Quit)) => {
                    return Ok(Event::Quit);
                }
                Ok(Message::Signal(Request::Stop)) => job::stop()?,
                Ok(Message::Signal(Request::Continue)) | Err(_) if job::is_foreground() => break,
                _ => {}
            }
        }
        take()?;
        self.clear()?;
        Ok(Event::FocusLost)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn take() -> io::Result<()> {
    IS_TAKEN.store(true, SeqCst);
    terminal::enable_raw_mode()?;
    execute!(
        io::stdout(),
        terminal::EnterAlternateScreen,
        EnableFocusChange,
        EnableBracketedPaste
    )?;
    ask_for_key_up()
}

fn ask_for_key_up() -> io::Result<()> {
    if HAS_KEY_UP.load(SeqCst) {
        // Enter has no key-up unless every key is reported, and `?` then needs the alternate keys.
        let flags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
            | KeyboardEnhancementFlags::REPORT_EVENT_TYPES
            | KeyboardEnhancementFlags::REPORT_ALTERNATE_KEYS
            | KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
        execute!(io::stdout(), PushKeyboardEnhancementFlags(flags))?;
    }
    Ok(())
}

/// Every step is tried, and there is nowhere to report one that fails.
fn give_back() {
    if IS_TAKEN.swap(false, SeqCst) {
        if HAS_KEY_UP.load(SeqCst) {
            let _ = execute!(io::stdout(), PopKeyboardEnhancementFlags);
        }
        let _ = execute!(
            io::stdout(),
            DisableBracketedPaste,
            DisableFocusChange,
            terminal::LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}
