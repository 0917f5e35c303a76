//! Uploads to a model of an ATmega16 behind a serial programmer, which differs from a USBasp
//! only in its name.

use std::{fs, io, path::PathBuf};

use gridcade_formats::firmware;
use gridcade_games::sudoku::pack;
use gridcade_upload::{Avrdude, Installed, Reply, Upload, pack_as_hex};

use super::{copy_of_firmware, upload_to};
use crate::{
    mega16,
    packs::{GRID, PUZZLE},
};

const SIGNATURE: [u8; 3] = [0x1E, 0x94, 0x03];
const FACTORY_FUSES: [u8; 2] = [0xE1, 0x99];
const EESAVE: u8 = 0x08;
const IN_SYNC: u8 = 0x14;
const OK: u8 = 0x10;

/// The model's protocol has a name in avrdude, but an upload takes that name for ArduinoISP.
const DEFINITION: &str = r#"programmer parent "stk500v1" id = "model"; desc = "A model"; ;"#;

/// The real avrdude, with one more configuration file.
struct Configured(PathBuf);

impl Avrdude for Configured {
    fn run(&mut self, arguments: &[String]) -> io::Result<Reply> {
        Installed.run(&[&["-C".into(), format!("+{}", self.0.display())], arguments].concat())
    }

    fn note(&mut self, text: &str) {
        Installed.note(text);
    }
}

struct Chip {
    flash: Vec<u8>,
    eeprom: Vec<u8>,
    /// Low, then high.
    fuses: [u8; 2],
    address: usize,
    unread: Vec<u8>,
}

impl Chip {
    /// A chip with another program, and something in every byte of its EEPROM.
    fn used() -> Self {
        Self {
            flash: vec![0; 16 * 1024],
            eeprom: (0..251).cycle().take(512).collect(),
            fuses: FACTORY_FUSES,
            address: 0,
            unread: Vec::new(),
        }
    }

    /// Speaks version 1 of the STK500 protocol, where a space ends each request.
    fn exchange(&mut self, bytes: &[u8]) -> Vec<u8> {
        self.unread.extend(bytes);
        let mut answer = Vec::new();
        while let Some(length) = request_length(&self.unread).filter(|&n| n < self.unread.len()) {
            let request: Vec<u8> = self.unread.drain(..=length).collect();
            answer.push(IN_SYNC);
            answer.extend(self.carry_out(&request[..length]));
            answer.push(OK);
        }
        answer
    }

    fn carry_out(&mut self, request: &[u8]) -> Vec<u8> {
        // Flash is addressed in words.
        let (at, flash_at) = (self.address, 2 * self.address);
        match *request {
            [b'A', parameter] => return vec![if parameter == 0x82 { 18 } else { 1 }],
            [b'u'] => return SIGNATURE.into(),
            [b'V', a, b, c, d] => return vec![self.instruction([a, b, c, d])],
            [b't', high, low, kind] => {
                let memory = if kind == b'E' {
                    &self.eeprom[at..]
                } else {
                    &self.flash[flash_at..]
                };
                return memory[..u16::from_be_bytes([high, low]).into()].into();
            }
            [b'U', low, high] => self.address = u16::from_le_bytes([low, high]).into(),
            [b'd', _, _, b'E', ref data @ ..] => {
                self.eeprom[at..][..data.len()].copy_from_slice(data)
            }
            // Writing flash can only clear bits.
            [b'd', _, _, _, ref data @ ..] => {
                self.flash[flash_at..]
                    .iter_mut()
                    .zip(data)
                    .for_each(|(cell, byte)| *cell &= byte);
            }
            _ => {}
        }
        Vec::new()
    }

    /// One of the chip's own serial programming instructions.
    fn instruction(&mut self, bytes: [u8; 4]) -> u8 {
        match bytes {
            [0x30, _, index, _] => return SIGNATURE[usize::from(index)],
            [0x50, 0x00, ..] => return self.fuses[0],
            [0x58, 0x08, ..] => return self.fuses[1],
            [0xAC, 0xA0, _, low] => self.fuses[0] = low,
            [0xAC, 0xA8, _, high] => self.fuses[1] = high,
            [0xAC, 0x80, ..] => {
                self.flash.fill(0xFF);
                if self.fuses[1] & EESAVE != 0 {
                    self.eeprom.fill(0xFF);
                }
            }
            _ => panic!("unexpected instruction {bytes:02X?}"),
        }
        0
    }
}

/// Without the closing space. `None` until enough has come to tell.
fn request_length(bytes: &[u8]) -> Option<usize> {
    Some(match *bytes.first()? {
        b'A' => 2,
        b'@' | b'U' => 3,
        b't' => 4,
        b'V' => 5,
        b'B' => 21,
        b'E' => 1 + usize::from(*bytes.get(1)?),
        b'd' => 4 + usize::from(u16::from_be_bytes([*bytes.get(1)?, *bytes.get(2)?])),
        _ => 1,
    })
}

fn upload(fuses: bool, puzzles: Option<&str>) -> Chip {
    let folder = tempfile::tempdir().unwrap();
    let upload = Upload {
        firmware: copy_of_firmware("sudoku-nokia", folder.path()),
        programmer: Some("model".into()),
        pack: puzzles.map(|_| folder.path().join("my pack.hex")),
        backup: folder.path().join("my backup.hex"),
        fuses,
        ..mega16()
    };
    if let (Some(path), Some(puzzles)) = (&upload.pack, puzzles) {
        fs::write(path, pack_as_hex(puzzles.as_bytes()).unwrap()).unwrap();
    }
    let program = firmware::decode(&fs::read(&upload.firmware).unwrap()).unwrap();
    let mut chip = Chip::used();
    let avrdude = Configured(folder.path().join("avrdude.conf"));
    fs::write(&avrdude.0, DEFINITION).unwrap();
    upload_to(upload, avrdude, |_, bytes| chip.exchange(bytes)).unwrap();
    assert!(chip.flash.starts_with(&program.flash));
    chip
}

#[test]
fn the_eeprom_outlives_a_chip_erase_that_wipes_it() {
    let chip = upload(false, None);
    assert_eq!(chip.eeprom, Chip::used().eeprom);
    assert_eq!(chip.fuses, FACTORY_FUSES);
}

#[test]
fn fuses_and_a_pack_are_written_and_the_settings_stay() {
    let chip = upload(true, Some(PUZZLE));
    assert_eq!(chip.fuses, [0x3F, 0xC1]);
    assert_eq!(pack::decode(&chip.eeprom), Some(vec![GRID]));
    let settings = ..usize::from(pack::START);
    assert_eq!(chip.eeprom[settings], Chip::used().eeprom[settings]);
}
