//! Encodings, line ends and limits, for whole files and for streams.

use std::io::{self, BufReader, Read};

use gridcade_formats::limits;
use gridcade_formats::text::{self, Lines};

/// The same text in UTF-8 with and without a mark, and in both orders of UTF-16.
fn encodings(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{FEFF}{text}");
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    [
        text.into(),
        marked.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ]
}

fn streamed(bytes: &[u8]) -> String {
    let lines = Lines::new(BufReader::with_capacity(1, bytes));
    lines.map(|line| line.unwrap().1 + "\n").collect()
}

#[test]
fn every_encoding_and_line_end_gives_the_same_lines() {
    // The bytes of U+0A0D are those of a line end.
    for plain in ["show\n\n# é \u{0A0D} 🎲\nend\n", "\n\nshow\n", "a\n", ""] {
        for end in ["\n", "\r\n", "\r"] {
            for file in encodings(&plain.replace('\n', end)) {
                assert_eq!(text::decode(&file).unwrap(), plain, "{file:?}");
                assert_eq!(streamed(&file), plain, "{file:?}");
            }
        }
    }
}

#[test]
fn the_last_line_needs_no_end() {
    for file in encodings("a\nb").into_iter().chain([b"a\nb\n\x1A".into()]) {
        assert_eq!(streamed(&file), "a\nb\n");
    }
}

#[test]
fn a_stray_byte_leaves_the_rest_of_its_line_alone() {
    let decoded = text::decode(b"# caf\xE9 \xC3\xA9").unwrap();
    assert_eq!(decoded, "# caf\u{FFFD} é\n");
}

#[test]
fn a_line_is_returned_without_waiting_for_more() {
    struct Silence;
    impl Read for Silence {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("this would wait for ever");
        }
    }
    for head in ["show\n", "show\r"].into_iter().flat_map(encodings) {
        let mut lines = Lines::new(BufReader::new(head.as_slice().chain(Silence)));
        assert_eq!(lines.next().unwrap().unwrap(), (1, "show".into()));
    }
}

#[test]
fn an_endless_line_is_refused_and_ends_the_stream() {
    let mut lines = Lines::new(BufReader::new(io::repeat(b'a')));
    let message = lines.next().unwrap().unwrap_err().to_string();
    assert_eq!(message, "line 1: longer than the limit of 65536 bytes");
    assert!(lines.next().is_none());
}

#[test]
fn the_limits_themselves_are_allowed() {
    let longest = "a".repeat(limits::LINE_BYTES) + "\n";
    assert_eq!(text::decode(longest.as_bytes()).unwrap(), longest);
    assert!(text::lines(&vec![0; limits::FILE_BYTES]).is_ok());
    let message = text::decode(&vec![0; limits::FILE_BYTES + 1])
        .unwrap_err()
        .to_string();
    assert_eq!(message, "the file is larger than the limit of 64 MiB");
}

#[test]
fn binary_data_is_not_text() {
    for (file, line) in [
        (&b"press left\npress right\npress\0 up\n"[..], 3),
        (b"s\0h\0o\0w\0", 1),
    ] {
        let message = text::decode(file).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("line {line}: this is not plain text")),
            "{message}"
        );
    }
}

#[test]
fn quoted_text_cannot_steer_a_terminal_or_flood_it() {
    assert_eq!(
        text::quote("a\x1B[2J\n\u{202E}é"),
        r#""a\u{1b}[2J\n\u{202e}é""#
    );
    assert_eq!(
        text::quote(&"é".repeat(999)),
        format!("\"{}...\"", "é".repeat(40))
    );
}
