//! Finding the board's serial port, and telling why one does not open.

use std::io;

use serialport::{ErrorKind, SerialPortInfo, SerialPortType};

use crate::Failure;

/// What the system lists. A system that cannot list its ports has none to find.
pub(crate) fn of_this_system() -> Vec<SerialPortInfo> {
    serialport::available_ports().unwrap_or_default()
}

/// The one port on USB. Among several none is guessed, since it could be a printer's.
pub(crate) fn choose(ports: Vec<SerialPortInfo>) -> Result<String, Failure> {
    let is_on_usb = |port: &SerialPortInfo| matches!(port.port_type, SerialPortType::UsbPort(_));
    let names = ports.into_iter().filter(is_on_usb).map(|it| it.port_name);
    // macOS lists each port twice, and the `tty.` one waits for a modem's carrier.
    only(names.filter(|name| !name.starts_with("/dev/tty.")))
}

pub(crate) fn only(ports: impl Iterator<Item = String>) -> Result<String, Failure> {
    let mut ports: Vec<String> = ports.collect();
    ports.sort();
    if ports.len() > 1 {
        return Err(Failure::SeveralBoards(ports));
    }
    ports.pop().ok_or(Failure::NoBoard)
}

/// `exists` is asked because Windows gives one kind of error for a missing port and a busy one.
pub(crate) fn why_not_open(
    port: &str,
    error: &serialport::Error,
    exists: impl FnOnce() -> bool,
) -> Failure {
    let port = port.to_owned();
    match error.kind {
        ErrorKind::NoDevice if exists() => Failure::PortBusy(port),
        ErrorKind::NoDevice | ErrorKind::Io(io::ErrorKind::NotFound) => Failure::NoSuchPort(port),
        ErrorKind::Io(io::ErrorKind::PermissionDenied) => Failure::PortDenied(port),
        // Windows gives this kind when the driver refuses the port's settings.
        ErrorKind::Io(io::ErrorKind::Other) => Failure::PortNotSetUp(port),
        _ => Failure::NotAPort(port, error.description.clone()),
    }
}

#[cfg(test)]
mod tests {
    use serialport::UsbPortInfo;

    use super::*;

    fn choose_among(on_usb: &[&str]) -> Result<String, Failure> {
        let usb = SerialPortType::UsbPort(UsbPortInfo {
            vid: 0x1A86,
            pid: 0x7523,
            serial_number: None,
            manufacturer: None,
            product: None,
        });
        let others = [
            ("COM1", SerialPortType::Unknown),
            ("/dev/ttyS0", SerialPortType::PciPort),
            ("/dev/cu.Bluetooth", SerialPortType::BluetoothPort),
        ];
        let all = on_usb.iter().map(|&name| (name, usb.clone())).chain(others);
        let ports = all.map(|(name, port_type)| SerialPortInfo {
            port_name: name.into(),
            port_type,
        });
        choose(ports.collect())
    }

    #[test]
    fn the_only_usb_port_is_chosen_on_each_system() {
        let mac = ["/dev/cu.usbmodem1101", "/dev/tty.usbmodem1101"];
        for ports in [&["/dev/ttyACM0"][..], &["COM12"], &mac] {
            assert_eq!(choose_among(ports).unwrap(), ports[0]);
        }
    }

    #[test]
    fn no_port_or_several_are_not_guessed_at() {
        assert!(matches!(choose_among(&[]), Err(Failure::NoBoard)));
        let message = choose_among(&["COM4", "COM3"]).unwrap_err().to_string();
        assert!(message.ends_with("--port: COM3, COM4"), "{message}");
    }

    #[test]
    fn a_port_that_does_not_open_gets_the_advice_for_its_cause() {
        let denied = ErrorKind::Io(io::ErrorKind::PermissionDenied);
        let other = ErrorKind::Io(io::ErrorKind::Other);
        for (kind, text, exists, advice) in [
            (other, "A device is not functioning.", true, "3.5.2019.1"),
            (ErrorKind::NoDevice, "Access is denied.", true, "monitor"),
            (ErrorKind::NoDevice, "Zugriff verweigert", true, "monitor"),
            (ErrorKind::NoDevice, "Not found", false, "no board on P"),
            (denied, "Permission denied", true, "usermod"),
            (ErrorKind::Unknown, "Not a typewriter", true, "typewriter"),
        ] {
            let error = serialport::Error::new(kind, text);
            let message = why_not_open("P", &error, || exists).to_string();
            assert!(message.contains(advice), "{message}");
        }
    }
}
