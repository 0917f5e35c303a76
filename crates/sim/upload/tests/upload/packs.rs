//! What `--pack` takes.

use gridcade_formats::hex;
use gridcade_games::sudoku::pack;
use gridcade_upload::pack_as_hex;

pub const PUZZLE: &str = ".2343.1221.3432.\n";
pub const GRID: [u8; 16] = [0, 2, 3, 4, 3, 0, 1, 2, 2, 1, 0, 3, 4, 3, 2, 0];

/// A whole image, with somebody else's settings in it.
fn image() -> Vec<u8> {
    let mut image = vec![0x55; pack::START.into()];
    image.extend(pack::encode(&[GRID]).unwrap());
    image.resize(512, hex::ERASED);
    image
}

#[test]
fn texts_and_images_give_the_same_pack_without_the_settings() {
    let as_long_as_an_image = format!("{PUZZLE:\n<512}");
    let whole = hex::write(&[hex::Segment {
        address: 0,
        bytes: image(),
    }]);
    let expected = hex::Segment {
        address: pack::START.into(),
        bytes: pack::encode(&[GRID]).unwrap(),
    };
    for file in [
        PUZZLE.into(),
        as_long_as_an_image.into(),
        image(),
        whole.into(),
    ] {
        let written = pack_as_hex(&file).unwrap();
        let segments = hex::read(written.as_bytes(), 512).unwrap();
        assert_eq!(segments, std::slice::from_ref(&expected));
    }
}

#[test]
fn a_file_that_is_no_good_pack_is_refused_with_the_cause() {
    let changed = |offset: u16, byte| {
        let mut image = image();
        image[usize::from(pack::START + offset)] = byte;
        image
    };
    for (file, cause) in [
        (PUZZLE.repeat(60).into(), "60 puzzles do not fit"),
        (format!("{PUZZLE}2143342143121234").into(), "line 2"),
        (format!("{PUZZLE}{}", "0".repeat(81)).into(), "9x9"),
        (format!("{PUZZLE}11..............").into(), "line 2"),
        (vec![hex::ERASED; 512], "no puzzle pack"),
        (changed(1, 9), "newer format 9"),
        (changed(9, 0), "damaged"),
    ] {
        let message = pack_as_hex(&file).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
