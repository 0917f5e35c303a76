//! Signals, and the shell's job control.

use std::io;

pub(super) use system::{is_foreground, listen, stop, stop_job};

/// What a signal asks for.
#[cfg_attr(not(unix), expect(dead_code, reason = "there are no signals"))]
pub(super) enum Request {
    Quit,
    Stop,
    Continue,
}

#[cfg(unix)]
mod system {
    use nix::{
        sys::signal::{self, SigSet, Signal::*},
        unistd,
    };

    use super::{Request, io};

    /// Call it before any thread is started, since each inherits the blocked signals.
    ///
    /// They are blocked and waited for, not handled, so that SIGTSTP keeps its default action. That
    /// does nothing where no shell could resume us.
    pub fn listen(send: impl Fn(Request) + Send + 'static) -> io::Result<()> {
        let awaited = SIGHUP | SIGINT | SIGQUIT | SIGTERM | SIGTSTP | SIGCONT;
        // The last two would stop us as we tidy up in the background, so that `kill %%` never ends.
        (awaited | SIGTTIN | SIGTTOU).thread_block()?;
        std::thread::spawn(move || {
            while let Ok(signal) = awaited.wait() {
                send(match signal {
                    SIGTSTP => Request::Stop,
                    SIGCONT => Request::Continue,
                    _ => Request::Quit,
                });
            }
        });
        Ok(())
    }

    /// Asks every process of the job to stop, as the terminal would on Ctrl-Z outside raw mode.
    pub fn stop_job() -> io::Result<()> {
        Ok(signal::killpg(unistd::getpgrp(), SIGTSTP)?)
    }

    /// Stops this process, and returns once it is continued.
    pub fn stop() -> io::Result<()> {
        signal::raise(SIGTSTP)?;
        SigSet::from(SIGTSTP).thread_unblock()?;
        Ok(SigSet::from(SIGTSTP).thread_block()?)
    }

    /// Whether the terminal is ours to use. One with no job control always is.
    pub fn is_foreground() -> bool {
        unistd::tcgetpgrp(io::stdin()).map_or(true, |job| job == unistd::getpgrp())
    }
}

#[cfg(not(unix))]
mod system {
    use super::{Request, io};

    pub fn listen(_: impl Fn(Request)) -> io::Result<()> {
        Ok(())
    }

    pub fn stop_job() -> io::Result<()> {
        Ok(())
    }

    pub fn stop() -> io::Result<()> {
        Ok(())
    }

    pub fn is_foreground() -> bool {
        true
    }
}
