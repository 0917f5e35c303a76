//! Ctrl-C and its kind, put off until a run has written out what it has.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, LazyLock, OnceLock};
use std::{thread, time::Duration};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::Failure;

const LOOK_EVERY: Duration = Duration::from_millis(50);
/// A run that is stuck, say on output that nobody takes, must still end.
const GRACE: Duration = Duration::from_secs(10);

/// The number of the signal that has come, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Hanging up frees a chip that the debugger has stopped.
pub(crate) static DEBUGGER: OnceLock<TcpStream> = OnceLock::new();

/// From now on a signal only makes [`check`] fail. A second does no more: `timeout` sends two.
pub(crate) fn catch() -> Result<(), Failure> {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
        signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize)
            .map_err(|error| Failure::Input(format!("cannot catch Ctrl-C: {error}")))?;
    }
    thread::spawn(|| {
        while check().is_ok() {
            thread::sleep(LOOK_EVERY);
        }
        DEBUGGER.get().map(|it| it.shutdown(Shutdown::Both));
        thread::sleep(GRACE);
        pass_on();
    });
    Ok(())
}

/// SIGHUP, unless it is to be ignored, as under `nohup`. Only Linux tells.
fn hangup() -> Option<i32> {
    const SIGHUP: i32 = 1;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|it| it.strip_prefix("SigIgn:"))?;
    (u64::from_str_radix(ignored.trim(), 16).ok()? & 1 == 0).then_some(SIGHUP)
}

pub(crate) fn check() -> Result<(), Failure> {
    match SIGNAL.load(SeqCst) {
        0 => Ok(()),
        _ => Err(Failure::Check("interrupted".into())),
    }
}

/// Ends the process by the signal that has come, if any, so that a shell's loop ends too.
pub(crate) fn pass_on() {
    if let signal @ 1.. = SIGNAL.load(SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}

/// Standard input, read by a thread, so that a signal can end the wait for it.
pub(crate) fn standard_input() -> impl BufRead {
    let (sender, chunks) = sync_channel(1);
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        loop {
            let chunk = input.fill_buf().map(<[u8]>::to_vec);
            let length = chunk.as_ref().map_or(0, Vec::len);
            input.consume(length);
            if sender.send(chunk).is_err() || length == 0 {
                break;
            }
        }
    });
    BufReader::new(Input {
        chunks,
        unread: Cursor::default(),
    })
}

struct Input {
    chunks: Receiver<io::Result<Vec<u8>>>,
    unread: Cursor<Vec<u8>>,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.fill_buf()?.is_empty() {
            check().map_err(|failure| io::Error::other(failure.message()))?;
            match self.chunks.recv_timeout(LOOK_EVERY) {
                Ok(chunk) => self.unread = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.unread.read(buffer)
    }
}
