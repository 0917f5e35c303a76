use super::*;
use crate::{CYCLES_PER_MS as MS, Picture, faults::assert_objects};

const BOTH: [&[Quirk]; 2] = [&[], &[Quirk::Sh1106]];

struct Driver(Oled, Faults);

impl Driver {
    /// A display that is on, blank and the usual way up, with the pointer at its first column.
    fn ready(quirks: &[Quirk]) -> Self {
        let mut driver = Self(Oled::new(0, quirks), Faults::default());
        driver.commands(&[0x8D, 0x14, 0xAD, 0x8B, 0xA1, 0xC8, 0xAF]);
        for page in (0xB0..0xB8).rev() {
            driver.commands(&[page, 0x00, 0x10]).data(&[0; 132]);
        }
        driver.commands(&[0x00, 0x10]);
        driver
    }

    fn send(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.begin();
        bytes
            .iter()
            .for_each(|&byte| self.0.write(0, byte, &mut self.1));
        self
    }

    fn commands(&mut self, bytes: &[u8]) -> &mut Self {
        self.send(&[&[0], bytes].concat())
    }

    fn data(&mut self, bytes: &[u8]) -> &mut Self {
        self.send(&[&[DATA], bytes].concat())
    }

    /// The lit dots as x and y, row by row. There must have been no fault.
    fn lit(&mut self) -> Vec<[usize; 2]> {
        assert_eq!(self.1.take(), [""; 0]);
        let pixels = self.0.screen(true).picture.pixels;
        let lit = (0..pixels.len()).filter(|&index| pixels[index] == Picture::INK);
        lit.map(|index| [index % WIDTH, index / WIDTH]).collect()
    }
}

#[test]
fn it_starts_dark_over_undefined_memory_and_says_so_in_its_status() {
    for (quirks, status) in BOTH.into_iter().zip([0x06, 0x08]) {
        let mut driver = Driver(Oled::new(0, quirks), Faults::default());
        assert_eq!((driver.lit().len(), driver.0.peek()), (0, status | 0x40));
        let noise = driver.commands(&[0x8D, 0x14, 0xAF]).lit().len();
        assert!((3500..4700).contains(&noise), "{noise}");
        assert_eq!(driver.0.peek(), status);
    }
}

#[test]
fn its_status_can_change_once_it_has_been_lit_or_be_a_constant() {
    for (quirk, statuses) in [
        (Quirk::StatusBits(6, 8), [0x46, 0x08, 0x48]),
        (Quirk::AlwaysReads(0xFF), [0xFF; 3]),
    ] {
        let mut driver = Driver(Oled::new(0, &[Quirk::Sh1106, quirk]), Faults::default());
        let read = [0xAE, 0xAF, 0xAE].map(|command| driver.commands(&[command]).0.peek());
        assert_eq!(read, statuses);
    }
}

#[test]
fn the_sh1106s_glass_begins_at_its_third_column() {
    for (quirks, x) in BOTH.into_iter().zip([0x25, 0x23]) {
        let mut driver = Driver::ready(quirks);
        driver.send(&[0x80, 0xB2, 0x80, 0x05, 0x80, 0x12, 0x40, 0b10]);
        assert_eq!(driver.lit(), [[x, 17]]);
    }
}

#[test]
fn the_sh1106_takes_the_arguments_of_a_command_it_lacks_for_commands() {
    let mut driver = Driver::ready(BOTH[1]);
    assert_eq!(
        driver.commands(&[0x8D, 0x14]).data(&[1]).lit(),
        [[0x40 - 2, 0]]
    );
    driver.commands(&[0x20, 0x00]).data(&[0; 200]);
    assert_objects(&mut driver.1, "only page addressing");
}

#[test]
fn each_addressing_mode_runs_through_its_window() {
    let written = |mode| {
        let window = [0x20, mode, 0x21, 126, 127, 0x22, 6, 7];
        Driver::ready(&[]).commands(&window).data(&[0, 1, 2]).lit()
    };
    assert_eq!(written(0), [[127, 48], [126, 57]]);
    assert_eq!(written(1), [[127, 49], [126, 56]]);
    assert_eq!(written(2), [[127, 48], [0, 49]]);
}

#[test]
fn the_scan_settings_move_a_dot() {
    let cases: [(&[u8], &[[usize; 2]]); 8] = [
        (&[0xC0], &[[0, 60]]),
        (&[0xA0], &[[0, 3]]),
        (&[0x42], &[[0, 1]]),
        (&[0xD3, 5], &[[0, 62]]),
        (&[0xA8, 31], &[[0, 35]]),
        (&[0xA8, 31, 0xDA, 0x02], &[[0, 7]]),
        (&[0xD6, 1], &[[0, 6], [0, 7]]),
        (&[0xAE], &[]),
    ];
    for (commands, lit) in cases {
        assert_eq!(
            Driver::ready(&[]).data(&[8]).commands(commands).lit(),
            lit,
            "{commands:02X?}"
        );
    }
    let count = |command| {
        Driver::ready(&[])
            .data(&[8])
            .commands(&[command])
            .lit()
            .len()
    };
    assert_eq!([0xA5, 0xA7].map(count), [8192, 8191]);
}

#[test]
fn with_both_remaps_reversed_it_is_upside_down() {
    for quirks in BOTH {
        let mut driver = Driver::ready(quirks);
        let first = 2 * quirks.len() as u8;
        assert_eq!(
            driver.commands(&[0xA0, 0xC0, first]).data(&[1]).lit(),
            [[127, 63]]
        );
        assert!(driver.0.screen(true).is_upside_down);
    }
}

#[test]
fn it_scrolls_and_fades_by_itself() {
    // A frame is 9.3 ms, so this is two steps of five frames.
    let after_100_ms = |commands: &[u8]| {
        let mut driver = Driver::ready(&[]);
        driver.data(&[8]).commands(commands).0.advance(100 * MS);
        (driver.lit(), driver.0.screen(true).backlight)
    };
    assert_eq!(after_100_ms(&[0x26, 0, 0, 0, 7, 0, 0xFF, 0x2F]).0, [[2, 3]]);
    assert_eq!(after_100_ms(&[0x27, 0, 1, 0, 7, 0, 0xFF, 0x2F]).0, [[0, 3]]);
    assert_eq!(
        after_100_ms(&[0xA3, 2, 10, 0x2A, 0, 0, 0, 7, 1, 0x2F]).0,
        [[126, 11]]
    );
    assert_eq!(after_100_ms(&[0x81, 160, 0x23, 0x20]).1, 150);
}

#[test]
fn the_sh1106_reads_modifies_and_writes() {
    let mut driver = Driver::ready(BOTH[1]);
    driver
        .commands(&[2])
        .data(&[1])
        .commands(&[2, 0xE0])
        .data(&[])
        .0
        .was_read();
    let byte = driver.0.peek();
    driver.data(&[byte | 2]).commands(&[0xEE]);
    assert_eq!(
        (driver.lit(), driver.0.column.at),
        (vec![[0, 0], [0, 1]], 2)
    );
}

#[test]
fn a_command_cut_short_by_a_reset_swallows_the_next_bytes() {
    let mut driver = Driver::ready(&[]);
    driver.data(&[1]).commands(&[0x20]).0.lose_master();
    assert_eq!(driver.commands(&[0xA7]).lit(), [[0, 0]]);
}

#[test]
fn wrong_drivers_are_caught() {
    let objects =
        |bytes: &[u8], words| assert_objects(&mut Driver::ready(&[]).send(bytes).1, words);
    objects(&[0xAE], "control byte");
    objects(&[0, 0x8D, 0x10, 0xAF], "charge pump");
    objects(&[0, 0xFF], "does not have");
    objects(&[0, 0x20, 3], "addressing mode");
    objects(&[0, 0xA8, 7], "16 rows");
    objects(&[0x80, 0x81, 0x40, 0], "middle of a command");
    objects(&[0x80, 0x2F, 0x40, 0], "data while it scrolls");
    objects(&[0, 0x2F, 0x26, 0, 0, 0, 7, 0, 0xFF], "set up while");
}
