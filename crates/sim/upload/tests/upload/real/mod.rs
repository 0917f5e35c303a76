//! The real avrdude, with the arguments of `cargo xtask flash`, on a pseudo-terminal.

mod bootloaders;
mod programmer;

use std::{
    fs::{self, File},
    io::{Read, Write},
    path::{Path, PathBuf},
    thread,
};

use gridcade_upload::{Avrdude, Failure, Installed, Upload};
use rustix::{
    fs::{Mode, OFlags},
    pty::{self, OpenptFlags},
    termios,
};

use crate::{mega16, uno};

/// Each run of avrdude opens with this request three times. It throws the first two answers away,
/// unless they come late. On a busy machine they do, so those requests are never passed on.
const GET_SYNC: &[u8] = b"0 ";
/// The last request of a run.
const LEAVE: &[u8] = b"Q ";

/// The HEX file that `cargo xtask firmware` wrote for a console, under an awkward name in `folder`.
fn copy_of_firmware(console: &str, folder: &Path) -> PathBuf {
    let built = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../target/firmware");
    let copy = folder.join("the game: new.hex");
    fs::copy(built.join(format!("{console}.hex")), &copy).expect("run `cargo xtask firmware`");
    copy
}

/// Runs an upload with `board` at the far end of its port. That is given the host's baud rate and
/// bytes, and gives its answer.
fn upload_to(
    upload: Upload,
    mut avrdude: impl Avrdude + Send + 'static,
    mut board: impl FnMut(u32, &[u8]) -> Vec<u8>,
) -> Result<(), Failure> {
    let cable =
        pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    pty::grantpt(&cable).unwrap();
    pty::unlockpt(&cable).unwrap();
    let port = pty::ptsname(&cable, []).unwrap().into_string().unwrap();
    // While this is open, the cable outlasts each run of avrdude. Closing it ends the reading below.
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let plug = rustix::fs::open(&port, flags, Mode::empty()).unwrap();
    let host = thread::spawn(move || {
        let _plug = plug;
        let port = Some(port);
        Upload { port, ..upload }.run(&mut avrdude)
    });

    let (mut cable, mut request) = (File::from(cable), [0; 512]);
    let (mut last_baud, mut syncs) = (0, 0);
    while let Ok(length @ 1..) = cable.read(&mut request) {
        let baud = termios::tcgetattr(&cable).unwrap().output_speed();
        if baud != std::mem::replace(&mut last_baud, baud) {
            syncs = 0;
        }
        let mut request = &request[..length];
        while syncs < 2
            && let Some(rest) = request.strip_prefix(GET_SYNC)
        {
            (request, syncs) = (rest, syncs + 1);
        }
        if request == LEAVE {
            syncs = 0;
        }
        cable.write_all(&board(baud, request)).unwrap();
    }
    host.join().unwrap()
}

#[test]
fn the_real_avrdudes_complaints_are_understood() {
    let folder = tempfile::tempdir().unwrap();
    let port = Some(folder.path().join("no such port").display().to_string());
    let outcome = Upload { port, ..uno() }.run(&mut Installed);
    assert!(
        matches!(outcome, Err(Failure::NoSuchPort(_))),
        "{outcome:?}"
    );

    let programmer = Some("no-such-programmer".into());
    let outcome = Upload {
        programmer,
        ..mega16()
    }
    .run(&mut Installed);
    assert!(
        matches!(outcome, Err(Failure::UnknownProgrammer(_))),
        "{outcome:?}"
    );
}
