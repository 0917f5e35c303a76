//! A `flash` command, from its options to the board.

use std::{
    fs,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use gridcade_bench::Console;
use gridcade_devices::wiring::Mcu;
use gridcade_formats::{
    firmware::{self, Chip},
    hex,
};
use gridcade_stk500::{Error, Transfer};

use crate::{
    Failure, Installed, Options, Upload, pack_as_hex, ports, serial,
    terminal::{ProgressBar, confirm, say},
};

const CRYSTAL_WARNING: &str = "warning: these fuses make the chip run from a crystal. Unless the \
    16 MHz crystal and its two 22 pF capacitors are fitted, it will not answer the programmer again.";
const BOOTLOADER_WARNING: &str = "warning: a programmer erases the bootloader. Uploads over USB \
    then need \"Burn Bootloader\" in the Arduino IDE.";

/// An upload whose options go together. Load its files, and then run it.
#[derive(Debug)]
pub struct Job {
    upload: Upload,
    is_dry_run: bool,
    /// Set by loading the program, unless avrdude is to upload it.
    transfer: Option<Transfer>,
    /// What is on the board afterwards.
    title: &'static str,
}

impl Job {
    /// `folder` takes the files for avrdude and the EEPROM's backup, and `hex` the console's program.
    pub fn new(
        console: Console,
        options: &Options,
        folder: &Path,
        hex: PathBuf,
    ) -> Result<Self, Failure> {
        if options.pack.is_some() && !console.reads_packs() {
            let readers = Console::all().into_iter().filter(|it| it.reads_packs());
            let names = Vec::from_iter(readers.map(|reader| reader.name)).join(", ");
            return Err(Failure::Pack(format!("--pack is only for {names}")));
        }
        let (firmware, title) = match options.firmware {
            Some(_) => (folder.join("own-firmware.hex"), "Your firmware"),
            None => (hex, console.title),
        };
        // A second try must not save a freshly erased EEPROM over the first try's backup.
        let second = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let upload = Upload {
            mcu: console.wiring.mcu,
            firmware,
            port: options.port.clone(),
            board: options.board,
            programmer: options.programmer.clone(),
            pack: options.pack.as_ref().map(|_| folder.join("pack.hex")),
            fuses: options.fuses,
            backup: folder.join(format!("{}-eeprom-{second}.hex", console.name)),
        };
        upload.check()?;
        Ok(Self {
            upload,
            is_dry_run: options.dry_run,
            transfer: None,
            title,
        })
    }

    /// Whether it is avrdude that uploads. Naming any programmer asks for that.
    pub fn uses_avrdude(&self) -> bool {
        self.upload.programmer.is_some() || !self.upload.uses_bootloader()
    }

    /// Checks and takes the contents of the `--pack` file.
    pub fn load_pack(&mut self, file: &[u8]) -> Result<(), Failure> {
        let image = self.upload.pack.as_ref();
        image.map_or(Ok(()), |image| write(image, &pack_as_hex(file)?))
    }

    /// Checks and takes the contents of a firmware file.
    pub fn load_program(&mut self, file: &[u8]) -> Result<(), Failure> {
        let program = firmware::decode(file)?;
        program.require(match self.upload.mcu {
            Mcu::Atmega328p => Chip::Atmega328p,
            Mcu::Atmega16 => Chip::Atmega16,
        })?;
        if self.upload.uses_bootloader() {
            // This checks the size for avrdude too, which would write over the bootloader.
            let transfer = Transfer::new(&program.flash, self.upload.board)?;
            if !self.uses_avrdude() && !self.is_dry_run {
                self.transfer = Some(transfer);
                return Ok(());
            }
        }
        let (address, bytes) = (0, program.flash);
        write(
            &self.upload.firmware,
            &hex::write(&[hex::Segment { address, bytes }]),
        )
    }

    /// Uploads and verifies, with progress on standard error. Gives the text for standard output.
    pub fn run(mut self) -> Result<String, Failure> {
        if self.upload.needs_port() && self.upload.port.is_none() {
            self.upload.port = Some(self.find_port()?);
        }
        if let Some(warning) = self.warning() {
            say(format_args!("{warning}\n"));
            if !self.is_dry_run {
                confirm()?;
            }
        }
        if self.is_dry_run {
            return Ok(self.upload.dry_run()?.join("\n"));
        }
        if let (Some(transfer), Some(port)) = (self.transfer.take(), &self.upload.port) {
            say(format_args!("Uploading to {}\n", port.escape_debug()));
            let mut bar = ProgressBar::default();
            serial::run(port, transfer, |progress| bar.show(progress))?;
        } else {
            self.check_chip_for_avrdude()?;
            make_folder_of(&self.upload.backup)?;
            self.upload.run(&mut Installed)?;
        }
        Ok(format!("{} is on the board.", self.title))
    }

    /// avrdude goes by the signature alone. Any other trouble is left for it to find.
    fn check_chip_for_avrdude(&self) -> Result<(), Failure> {
        let Some(port) = (self.upload.port.as_ref()).filter(|_| self.upload.uses_bootloader())
        else {
            return Ok(());
        };
        match serial::run(port, Transfer::new(&[], self.upload.board)?, drop) {
            refusal @ Err(Failure::Transfer(Error::Lgt8f)) => refusal,
            _ => Ok(()),
        }
    }

    fn find_port(&self) -> Result<String, Failure> {
        match ports::choose(ports::of_this_system()) {
            Err(failure) if self.is_dry_run => {
                say(format_args!("note: {failure}\n"));
                Ok("PORT".into())
            }
            found => found,
        }
    }

    fn warning(&self) -> Option<&'static str> {
        let upload = &self.upload;
        let erases_bootloader = upload.mcu == Mcu::Atmega328p && !upload.uses_bootloader();
        let crystal = upload.fuses.then_some(CRYSTAL_WARNING);
        crystal.or(erases_bootloader.then_some(BOOTLOADER_WARNING))
    }
}

fn make_folder_of(file: &Path) -> Result<(), Failure> {
    let made = file.parent().map_or(Ok(()), fs::create_dir_all);
    made.map_err(|error| Failure::CannotWrite(file.display().to_string(), error))
}

fn write(file: &Path, text: &str) -> Result<(), Failure> {
    make_folder_of(file)?;
    fs::write(file, text).map_err(|error| Failure::CannotWrite(file.display().to_string(), error))
}
