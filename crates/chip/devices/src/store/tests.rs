extern crate std;

use core::cell::RefCell;
use std::vec::Vec;

use super::*;

const LAYOUT: Layout = Layout {
    tag: 0x42,
    version: 1,
    start: 1,
    slots: 2,
};

struct Memory {
    bytes: [u8; 32],
    writes: Vec<(u16, u8)>,
}

fn memory(bytes: [u8; 32]) -> RefCell<Memory> {
    RefCell::new(Memory {
        bytes,
        writes: Vec::new(),
    })
}

impl Eeprom for &RefCell<Memory> {
    fn eeprom_is_busy(self) -> bool {
        false
    }

    fn eeprom_read(self, address: u16) -> u8 {
        self.borrow().bytes[usize::from(address)]
    }

    fn eeprom_write(self, address: u16, byte: u8) {
        let mut memory = self.borrow_mut();
        memory.bytes[usize::from(address)] = byte;
        memory.writes.push((address, byte));
    }
}

fn loaded(bytes: [u8; 32], layout: Layout) -> Store<4> {
    let mut store = Store::NEW;
    store.load(&memory(bytes), layout);
    store
}

fn save(bytes: [u8; 32], payload: [u8; 4]) -> Memory {
    let (mut store, chip) = (loaded(bytes, LAYOUT), memory(bytes));
    *store.edit(&chip) = payload;
    (0..4 + OVERHEAD).for_each(|_| store.keep_saving(&chip));
    chip.into_inner()
}

#[test]
fn the_checksum_has_the_published_check_value() {
    assert_eq!(
        b"123456789"
            .iter()
            .fold(0xFFFF, |sum, &byte| checksum(sum, byte)),
        0x6F91
    );
}

#[test]
fn a_cut_at_any_byte_with_any_value_leaves_the_old_record_or_the_new() {
    let (mut bytes, mut old) = ([0xFF; 32], [0; 4]);
    // Enough saves for the sequence number to wrap.
    for count in 0..300u16 {
        let new = [count as u8, (count >> 8) as u8, !count as u8, 7];
        for (address, byte) in save(bytes, new).writes {
            for torn in 0..=255 {
                bytes[usize::from(address)] = torn;
                assert!(
                    [old, new].contains(loaded(bytes, LAYOUT).get()),
                    "save {count}"
                );
            }
            bytes[usize::from(address)] = byte;
        }
        assert_eq!(loaded(bytes, LAYOUT).get(), &new);
        old = new;
    }
}

#[test]
fn half_of_a_first_save_is_not_loaded_even_if_its_checksum_holds_by_chance() {
    // Of all these half-written slots, about one in 65,536 has a checksum that holds.
    for count in 0..1024u16 {
        let (mut bytes, new) = ([0xFF; 32], [count as u8, (count >> 8) as u8, 9, 7]);
        for (address, byte) in save(bytes, new).writes {
            for torn in 0..=255 {
                bytes[usize::from(address)] = torn;
                assert!([[0; 4], new].contains(loaded(bytes, LAYOUT).get()));
            }
            bytes[usize::from(address)] = byte;
        }
    }
}

#[test]
fn a_record_with_another_tag_or_version_is_not_loaded() {
    let bytes = save([0xFF; 32], [1, 2, 3, 4]).bytes;
    assert_eq!(
        loaded(
            bytes,
            Layout {
                tag: 0x43,
                ..LAYOUT
            }
        )
        .get(),
        &[0; 4]
    );
    assert_eq!(
        loaded(
            bytes,
            Layout {
                version: 2,
                ..LAYOUT
            }
        )
        .get(),
        &[0; 4]
    );
}

#[test]
fn bytes_that_a_slot_already_holds_are_not_written_again() {
    let twice = save(save([0xFF; 32], [1, 2, 3, 4]).bytes, [1, 2, 3, 4]).bytes;
    assert_eq!(
        save(twice, [1, 2, 3, 4]).writes.len(),
        3,
        "only the checksum and the sequence"
    );
}

#[test]
fn an_edit_during_a_save_finishes_that_save_first() {
    let (mut store, chip) = (loaded([0xFF; 32], LAYOUT), memory([0xFF; 32]));
    *store.edit(&chip) = [1; 4];
    store.keep_saving(&chip);
    *store.edit(&chip) = [2; 4];
    assert_eq!(loaded(chip.borrow().bytes, LAYOUT).get(), &[1; 4]);
}

#[test]
fn slots_lie_end_to_end_from_the_start() {
    let twice = save(save([0xFF; 32], [1; 4]).bytes, [2; 4]).bytes;
    assert_eq!(twice[1..8], [0x42, 1, 4, 2, 2, 2, 2]);
    assert_eq!(twice[11..18], [0x42, 1, 4, 1, 1, 1, 1]);
    assert_eq!((twice[0], &twice[21..]), (0xFF, &[0xFF; 11][..]));
}

#[test]
fn a_save_leaves_a_busy_eeprom_alone() {
    #[derive(Clone, Copy)]
    struct Busy;

    impl Eeprom for Busy {
        fn eeprom_is_busy(self) -> bool {
            true
        }

        fn eeprom_read(self, _: u16) -> u8 {
            panic!("the game would wait for this read")
        }

        fn eeprom_write(self, _: u16, _: u8) {
            panic!("the game would wait for this write")
        }
    }

    let (mut store, chip) = (loaded([0xFF; 32], LAYOUT), memory([0xFF; 32]));
    *store.edit(Busy) = [1; 4];
    (0..4 + OVERHEAD).for_each(|_| store.keep_saving(Busy));
    (0..4 + OVERHEAD).for_each(|_| store.keep_saving(&chip));
    assert_eq!(loaded(chip.borrow().bytes, LAYOUT).get(), &[1; 4]);
}

#[test]
fn a_buffered_record_takes_a_second_edit_at_once_and_makes_every_save_in_order() {
    let first = save([0xFF; 32], [1; 4]).bytes;
    let (mut record, chip) = (Buffered::<[u8; 4]>::NEW, memory(first));
    record.load(&chip, LAYOUT);
    assert_eq!(record.get(), &[1; 4]);
    *record.edit(&chip) = [2; 4];
    record.keep_saving(&chip);
    *record.edit(&chip) = [3; 4];
    record.keep_saving(&chip);
    assert_eq!((record.get(), chip.borrow().writes.len()), (&[3; 4], 2));
    *record.edit(&chip) = [4; 4];
    (0..4 * (4 + OVERHEAD)).for_each(|_| record.keep_saving(&chip));

    let (mut bytes, mut writes) = (first, Vec::new());
    for byte in 2..=4 {
        let made = save(bytes, [byte; 4]);
        bytes = made.bytes;
        writes.extend(made.writes);
    }
    assert_eq!(chip.into_inner().writes, writes);
}

#[test]
fn a_ring_that_finds_nothing_saves_first_to_the_slot_after_the_one_it_was_given() {
    let (mut ring, chip) = (Ring::NEW, memory([0xFF; 32]));
    ring.start_after(1);
    assert!(!ring.load(&chip, LAYOUT, &mut [0; 4]));
    ring.start_saving(&chip, &[7; 4]);
    ring.finish_saving(&chip, &[7; 4]);
    assert_eq!(chip.borrow().bytes[1..8], [0x42, 1, 4, 7, 7, 7, 7]);
    assert!(ring.load(&chip, LAYOUT, &mut [0; 4]));
}
