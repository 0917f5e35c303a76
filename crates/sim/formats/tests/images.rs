//! Intel HEX files and EEPROM images.

use gridcade_formats::eeprom::{self, Kind};
use gridcade_formats::hex::{self, Segment};

const END: &str = ":00000001FF\n";
const THREE_BYTES_AT_2: &str = ":03000200010203F5\n";

fn segment(address: u32, bytes: impl IntoIterator<Item = u8>) -> Segment {
    let bytes = bytes.into_iter().collect();
    Segment { address, bytes }
}

fn refusal(file: &str) -> String {
    hex::read(file.as_bytes(), 8).unwrap_err().to_string()
}

#[test]
fn written_records_are_the_standard_ones() {
    let file = hex::write(&[segment(2, [1, 2, 3])]);
    assert_eq!(file, [THREE_BYTES_AT_2, END].concat());
}

#[test]
fn segments_survive_a_round_trip_across_a_64_kib_boundary() {
    let segments = [segment(3, 0..40), segment(0xFFF5, 0..100)];
    let file = hex::write(&segments);
    assert!(file.contains(":020000040001F9"));
    assert_eq!(hex::read(file.as_bytes(), 0x2_0000).unwrap(), segments);
}

#[test]
fn a_segment_address_counts_in_sixteens() {
    let file = [":020000020010EC\n", THREE_BYTES_AT_2, END].concat();
    let segments = hex::read(file.as_bytes(), 512).unwrap();
    assert_eq!(segments, [segment(0x102, [1, 2, 3])]);
}

#[test]
fn each_kind_of_damage_is_reported_with_its_line() {
    for (second_line, reason) in [
        (":0100000001FF\n", "checksum"),
        (":0100030001FB\n", "0x0003 is given twice"),
        (":0100080001F6\n", "0x0008 is outside the memory of 8 bytes"),
        (":01000000\n", "damaged"),
        (":01000000é1FE\n", "damaged"),
        ("0100000001FE\n", "not an Intel HEX record"),
    ] {
        let message = refusal(&[THREE_BYTES_AT_2, second_line, END].concat());
        assert!(
            message.starts_with("line 2: ") && message.contains(reason),
            "{message}"
        );
    }
    assert!(refusal(THREE_BYTES_AT_2).contains("end record"));
    assert!(refusal(&[END, THREE_BYTES_AT_2].concat()).contains("after the end record"));
}

#[test]
fn a_hex_image_is_recognised_however_it_was_saved_and_its_gaps_are_erased() {
    let plain = [THREE_BYTES_AT_2, END].concat();
    let utf16 = "\u{FEFF}".encode_utf16().chain(plain.encode_utf16());
    for file in [
        plain.clone().into_bytes(),
        plain.to_lowercase().replace('\n', " \r\n\r\n").into_bytes(),
        plain.replace("F5", "F5 // 00002> ...").into_bytes(),
        format!("\u{FEFF}\n{plain}").into_bytes(),
        utf16.flat_map(u16::to_le_bytes).collect(),
    ] {
        let image = eeprom::decode(&file, 6).unwrap();
        assert_eq!(image.kind, Kind::Hex);
        assert_eq!(image.bytes, [0xFF, 0xFF, 1, 2, 3, 0xFF]);
    }
}

#[test]
fn a_raw_image_may_start_with_a_colon() {
    for (start, filler) in [(":", 0), (":", 0xFF), (":", b':'), (":10000000", 0xFF)] {
        let mut file = start.as_bytes().to_vec();
        file.resize(512, filler);
        let image = eeprom::decode(&file, 512).unwrap();
        assert_eq!((image.kind, image.bytes), (Kind::Raw, file));
    }
}

#[test]
fn a_raw_image_may_be_a_log_of_hexadecimal_numbers() {
    let file = "ID:04A2B3C4D5E6\n".repeat(32).into_bytes();
    assert_eq!(eeprom::decode(&file, 512).unwrap().kind, Kind::Raw);
}

#[test]
fn a_damaged_hex_file_of_the_eeproms_own_size_does_not_pass_as_raw() {
    let file = hex::write(&[segment(0, 0..=255)]).into_bytes();
    for index in 0..512 {
        let mut damaged = file[..512].to_vec();
        damaged[index] = 0xFF;
        assert!(eeprom::decode(&damaged, 512).is_err(), "{index}");
    }
}

#[test]
fn a_raw_image_of_the_wrong_size_is_refused_with_both_sizes() {
    assert_eq!(
        eeprom::decode(&[0xFF; 512], 1024).unwrap_err().to_string(),
        "the image has 512 bytes, but this console's EEPROM has 1024"
    );
}

#[test]
fn each_kind_of_file_has_its_own_limit() {
    let padded = |bytes: usize| END.to_owned() + &"\n".repeat(bytes - END.len());
    assert!(eeprom::decode(padded(256 << 10).as_bytes(), 8).is_ok());
    let error = eeprom::decode(padded((256 << 10) + 1).as_bytes(), 8).unwrap_err();
    assert!(error.to_string().contains("256 KiB for an EEPROM image"));
    assert!(refusal(&padded((2 << 20) + 1)).contains("2048 KiB for an Intel HEX file"));
}
