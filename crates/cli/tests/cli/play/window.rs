//! A real pseudo-terminal with a shell in it.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

use crate::support::{Folder, PROGRAM};

pub const ENTER_SCREEN: &str = "\x1b[?1049h";
pub const LEAVE_SCREEN: &str = "\x1b[?1049l\x1b[?25h";
pub const PROMPT: &str = "ready>";

/// Waits for something that another process does. The limit only turns a hang into a failure.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// It speaks the kitty keyboard protocol.
pub struct Window {
    /// `None` once the window is closed.
    master: Option<File>,
    pub child: Child,
    pub game: Process,
}

impl Window {
    /// Runs a shell command, in which `$GRIDCADE` is the program.
    pub fn open(folder: &Folder, command: &str) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let master = pty::openpt(flags).unwrap();
        pty::grantpt(&master).and(pty::unlockpt(&master)).unwrap();
        rustix::io::ioctl_fionbio(&master, true).unwrap();
        let name = pty::ptsname(&master, []).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let line = File::from(rustix::fs::open(name, flags, Mode::empty()).unwrap());
        let size = Winsize {
            ws_row: 24,
            ws_col: 80,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        termios::tcsetwinsize(&line, size).unwrap();
        // With no path there is no audio player, so the test is silent.
        let child = Command::new("setsid")
            .args(["--ctty", "env", "-i", "PATH=/nonexistent", "HISTFILE="])
            .args(["TERM=xterm", "NO_COLOR=1", &format!("GRIDCADE={PROGRAM}")])
            .args(["/bin/sh", "-c", command])
            .current_dir(folder.path(""))
            .stdin(line.try_clone().unwrap())
            .stderr(line.try_clone().unwrap())
            .stdout(line)
            .spawn()
            .unwrap();
        Self {
            master: Some(master.into()),
            game: Process(Pid::from_child(&child)),
            child,
        }
    }

    /// Types `command` at an interactive shell, which has job control.
    pub fn shell(folder: &Folder, command: &str) -> Self {
        let shell = format!("PS1='{PROMPT}' exec /bin/bash --norc --noediting -i");
        let mut window = Self::open(folder, &shell);
        window.read_until(PROMPT);
        window.types(&format!("{command}\n"));
        window
    }

    /// Answers the program's question, and waits until it has drawn the board.
    pub fn started(mut self) -> Self {
        self.read_until("\x1b[?u");
        while let Some(child) = self.game.child() {
            self.game = child;
        }
        self.types("\x1b[?0u\x1b[?62c");
        self.read_until("quit");
        self
    }

    fn master(&self) -> &File {
        self.master.as_ref().unwrap()
    }

    pub fn types(&mut self, keys: &str) {
        self.master().write_all(keys.as_bytes()).unwrap();
    }

    #[track_caller]
    pub fn read_until(&mut self, wanted: &str) -> String {
        let (mut seen, mut byte) = (Vec::new(), [0]);
        eventually(|| {
            while !seen.ends_with(wanted.as_bytes()) && self.master().read_exact(&mut byte).is_ok()
            {
                seen.extend(byte);
            }
            seen.ends_with(wanted.as_bytes())
        });
        String::from_utf8_lossy(&seen).into_owned()
    }

    /// Waits for `holds`, and reads meanwhile so that the program is never held up.
    #[track_caller]
    pub fn wait_for(&mut self, holds: impl Fn() -> bool) {
        eventually(|| {
            // It fails when there is nothing more to read.
            let _ = self.master().read_to_end(&mut Vec::new());
            holds()
        });
    }

    pub fn is_raw(&self) -> bool {
        let modes = termios::tcgetattr(self.master()).unwrap().local_modes;
        !modes.contains(LocalModes::ICANON | LocalModes::ECHO)
    }

    pub fn close(&mut self) {
        self.master = None;
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if std::thread::panicking() && !self.game.has_ended() {
            self.game.signal(Signal::KILL);
        }
        self.close();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[derive(Clone, Copy)]
pub struct Process(Pid);

impl Process {
    pub fn signal(self, signal: Signal) {
        kill_process(self.0, signal).unwrap();
    }

    pub fn is_stopped(self) -> bool {
        self.read("stat").contains(") T ")
    }

    pub fn has_ended(self) -> bool {
        let stat = self.read("stat");
        stat.is_empty() || stat.contains(") Z ")
    }

    fn child(self) -> Option<Self> {
        let children = self.read(&format!("task/{}/children", self.0));
        Pid::from_raw(children.trim().parse().ok()?).map(Self)
    }

    fn read(self, name: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{name}", self.0)).unwrap_or_default()
    }
}
