//! What earlier releases exported.

use std::path::Path;

use crate::{Failure, ports};

/// The one USB serial port in `devices`, which is `/dev` on a real system.
#[deprecated = "a `Job` finds the port, on Windows too"]
pub fn find_port(devices: &Path) -> Result<String, Failure> {
    const PREFIXES: [&str; 5] = ["ttyACM", "ttyUSB", "cu.usb", "cu.wchusb", "cu.SLAB_USB"];
    let entries = devices.read_dir().into_iter().flatten().flatten();
    let on_usb = entries.filter(|entry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        PREFIXES.iter().any(|prefix| name.starts_with(prefix))
    });
    ports::only(on_usb.map(|entry| entry.path().display().to_string()))
}
