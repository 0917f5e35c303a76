//! The protocol against a few lines that stand for a bootloader. The command's tests use real ones.

use super::*;

/// A signature, and the bootloader's version.
const ATMEGA328P: [u8; 4] = [0x1E, 0x95, 0x0F, 4];

/// Runs a transfer, and gives its actions and the flash. `tamper` may change the nth reply.
fn upload(
    program: &[u8],
    [signature @ .., version]: [u8; 4],
    mut tamper: impl FnMut(usize, &mut Vec<u8>),
) -> (Result<(), Error>, Vec<Action>, Vec<u8>) {
    let mut transfer = Transfer::new(program, None).unwrap();
    let (mut flash, mut address) = (vec![0; 32 * 1024], 0);
    let (mut actions, mut reply, mut replies) = (Vec::new(), Vec::new(), 0);
    loop {
        let action = match transfer.advance(&std::mem::take(&mut reply)) {
            Ok(Some(action)) => action,
            end => return (end.map(drop), actions, flash),
        };
        if let Action::Exchange { request, .. } = &action
            && let [request @ .., b' '] = &request[..]
        {
            reply.push(0x14);
            match *request {
                [b'u'] => reply.extend(signature),
                [b'A', 0x81] => reply.push(version),
                [b'U', low, high] => address = 2 * usize::from(u16::from_le_bytes([low, high])),
                [b'd', 0, 128, b'F', ref page @ ..] => {
                    flash[address..][..128].copy_from_slice(page);
                }
                [b't', 0, 128, b'F'] => reply.extend(&flash[address..][..128]),
                [b'0' | b'P' | b'Q'] => {}
                _ => panic!("{request:02X?} could reach the EEPROM or the fuses"),
            }
            reply.push(0x10);
            tamper(replies, &mut reply);
            replies += 1;
        }
        actions.push(action);
    }
}

fn program(bytes: usize) -> Vec<u8> {
    (1..=251).cycle().take(bytes).collect()
}

#[test]
fn a_program_of_any_length_arrives_whole_and_its_last_page_is_padded() {
    for bytes in (1..=257).chain([30_720]) {
        let (outcome, _, flash) = upload(&program(bytes), ATMEGA328P, |_, _| {});
        assert_eq!(outcome, Ok(()));
        let end = bytes.next_multiple_of(128);
        assert_eq!(flash[..bytes], program(bytes));
        assert!(flash[bytes..end].iter().all(|&byte| byte == 0xFF));
        assert!(flash[end..].iter().all(|&byte| byte == 0));
    }
}

#[test]
fn a_program_may_not_reach_the_boot_section() {
    let refusal = |bytes, board| Transfer::new(&program(bytes), board).err();
    for board in [None, Some(Board::Nano), Some(Board::NanoOld)] {
        let message = refusal(30_721, board).unwrap().to_string();
        assert!(message.contains("--board uno"), "{message}");
    }
    assert_eq!(refusal(32_256, Some(Board::Uno)), None);
    let message = refusal(32_257, Some(Board::Uno)).unwrap().to_string();
    assert!(message.contains("includes a bootloader"), "{message}");
}

#[test]
fn a_silent_board_is_reset_at_each_speed_in_turn() {
    let (outcome, mut actions, _) = upload(&program(1), ATMEGA328P, |_, reply| reply.clear());
    assert_eq!(outcome, Err(Error::NotInSync(None)));
    actions.retain(|action| !matches!(action, Action::Exchange { .. }));
    let reset = |baud| {
        let [released, asserted] = [false, true].map(Action::SetModemLines);
        [Action::SetBaud(baud), released, asserted]
    };
    let speeds = [115_200, 57_600].repeat(3);
    assert_eq!(actions, Vec::from_iter(speeds.into_iter().flat_map(reset)));
}

#[test]
fn nothing_is_written_to_another_chip() {
    let (outcome, _, flash) = upload(&program(300), [0x1E, 0x12, 0x34, 4], |_, _| {});
    assert!(outcome.unwrap_err().to_string().contains("1E 12 34"));
    assert!(flash.iter().all(|&byte| byte == 0));
}

#[test]
fn no_damaged_or_short_reply_passes_once_writing_has_begun() {
    // Sync, signature and version come first and are asked again. The last reply is to leaving.
    for nth in 3..=11 {
        for index in 0..130 {
            let flip = |reply: &mut Vec<u8>| {
                let index = index % reply.len();
                reply[index] ^= 1;
            };
            let cut = |reply: &mut Vec<u8>| reply.truncate(index % reply.len());
            for damage in [&flip as &dyn Fn(&mut Vec<u8>), &cut] {
                let tamper = |count, reply: &mut Vec<u8>| {
                    if count == nth {
                        damage(reply);
                    }
                };
                assert!(upload(&program(256), ATMEGA328P, tamper).0.is_err());
            }
        }
    }
}

#[test]
fn a_garbled_greeting_is_tried_again() {
    for nth in 0..3 {
        let tamper = |count, reply: &mut Vec<u8>| reply[0] ^= u8::from(count == nth);
        assert_eq!(upload(&program(256), ATMEGA328P, tamper).0, Ok(()));
    }
}

#[test]
fn an_lgt8f328p_is_refused_before_any_write_and_no_other_version_is() {
    for version in 0..=u8::MAX {
        let (outcome, _, flash) = upload(&program(300), [0x1E, 0x95, 0x0F, version], |_, _| {});
        assert_eq!(outcome.err(), (version == 5).then_some(Error::Lgt8f));
        assert_eq!(flash.iter().all(|&byte| byte == 0), version == 5);
    }
}

#[test]
fn a_failure_from_0x7000_on_names_the_clones_and_promises_nothing() {
    // Four replies open an upload, and each page takes two to write and two to read.
    for (page, is_clone) in [(223, false), (224, true), (239, true)] {
        let [write, read] = [0, 2 * 240].map(|start| 4 + start + 2 * page + 1);
        for nth in [write, read] {
            let tamper = |count, reply: &mut Vec<u8>| reply[1] ^= u8::from(count == nth);
            let outcome = upload(&program(30_720), ATMEGA328P, tamper).0;
            let message = outcome.unwrap_err().to_string();
            assert_eq!(message.contains("28,672"), is_clone, "{message}");
            assert!(!(is_clone && message.contains("unharmed")), "{message}");
        }
    }
}
