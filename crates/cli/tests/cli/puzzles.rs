//! `gridcade puzzles`, and the packs that it makes.

use std::collections::BTreeSet;

use gridcade_formats::hex;

use crate::support::{Folder, cells, sample};

pub fn generate(options: &str) -> String {
    Folder::new()
        .gridcade(&format!("puzzles generate {options}"))
        .ok()
}

#[test]
fn generate_prints_as_many_puzzles_and_blanks_as_asked() {
    for blanks in [1, 6, 12] {
        let output = generate(&format!("--blanks {blanks} --count 20"));
        assert_eq!(output.lines().count(), 20);
        for line in output.lines() {
            assert_eq!((line.len(), line.matches('.').count()), (16, blanks));
        }
    }
}

#[test]
fn a_seed_repeats_its_puzzles_and_without_one_they_differ() {
    let puzzles = |seed: &str| generate(&format!("--blanks 9 --count 5 {seed}"));
    assert_eq!(puzzles("--seed 3"), puzzles("--seed 3"));
    assert_ne!(puzzles("--seed 3"), puzzles("--seed 4"));
    assert_ne!(puzzles(""), puzzles(""));
}

#[test]
fn impossible_requests_are_refused() {
    let folder = Folder::new();
    folder
        .gridcade("puzzles generate --blanks 13")
        .refused(&["13", "12"]);
    folder
        .gridcade("puzzles generate --blanks 6 --count 1000001")
        .refused(&["1000000"]);
}

#[test]
fn generate_ends_quietly_when_its_reader_leaves() {
    let folder = Folder::new();
    let mut generator = folder.start("puzzles generate --blanks 6 --count 1000000");
    generator.close_output();
    generator.finish().ok();
}

#[test]
fn version_1_packs_are_still_read_and_written() {
    let folder = Folder::new();
    folder.write("puzzles.txt", sample("pack-v1.txt"));
    for name in ["pack-v1.bin", "pack-v1.hex"] {
        folder.write("old", sample(name));
        assert_eq!(
            folder.gridcade("puzzles list old").ok().as_bytes(),
            sample("pack-v1.txt")
        );
        folder
            .gridcade(&format!("puzzles pack puzzles.txt -o {name}"))
            .ok();
        assert_eq!(folder.read(name), sample(name));
    }
}

#[test]
fn a_hex_pack_leaves_the_settings_out() {
    let folder = Folder::new();
    folder.write("puzzles.txt", sample("pack-v1.txt"));
    folder.gridcade("puzzles pack puzzles.txt -o PACK.EEP").ok();
    assert_eq!(
        hex::read(&folder.read("PACK.EEP"), 512).unwrap()[0].address,
        32
    );
}

#[test]
fn a_pack_is_what_sudoku_nokia_deals_and_playing_does_not_change_it() {
    let folder = Folder::new();
    let puzzles = generate("--blanks 10 --count 59 --seed 2");
    for name in ["pack.bin", "pack.hex"] {
        let mut packer = folder.start(&format!("puzzles pack - -o {name}"));
        packer.send(&puzzles);
        packer.finish().ok();
        let before = folder.read(name);
        let script = format!("wait 1s\n{}", "show\npress reset\n".repeat(59));
        let shown = folder
            .run(&format!("sudoku-nokia --json --eeprom {name}"), &script)
            .shown();
        let dealt: BTreeSet<String> = shown.iter().map(cells).collect();
        assert_eq!(dealt, puzzles.lines().map(String::from).collect());
        assert_eq!(folder.read(name), before);
    }
}

#[test]
fn a_refused_file_writes_nothing() {
    let folder = Folder::new();
    folder.write("old.bin", "precious");
    for (puzzles, parts) in [
        (
            "2x2:a1d2b3d3a\n2x2:e1b1a4_3a3_1a".into(),
            ["line 2", "more than one solution"],
        ),
        ("Solution\n2143342143121234".into(), ["line 2", "no blank"]),
        ("Only a title".into(), ["puzzles.txt", "no puzzle"]),
        (
            generate("--blanks 6 --count 60"),
            ["line 60", "the limit is 59"],
        ),
    ] {
        folder.write("puzzles.txt", puzzles);
        folder
            .gridcade("puzzles pack puzzles.txt -o old.bin")
            .refused(&parts);
        folder
            .gridcade("puzzles pack puzzles.txt -o new.hex")
            .refused(&parts);
        assert_eq!(folder.names(), ["old.bin", "puzzles.txt"]);
        assert_eq!(folder.read("old.bin"), b"precious");
    }
}

#[test]
fn a_pack_never_replaces_its_own_source() {
    let folder = Folder::new();
    folder.write("puzzles.txt", sample("pack-v1.txt"));
    folder
        .gridcade("puzzles pack puzzles.txt -o ./puzzles.txt")
        .refused(&["overwrite"]);
    assert_eq!(folder.read("puzzles.txt"), sample("pack-v1.txt"));
}

#[test]
fn a_pack_replaces_only_an_empty_file_or_a_pack_unless_forced() {
    let folder = Folder::new();
    folder.write("puzzles.txt", sample("pack-v1.txt"));
    let pack = |option| folder.gridcade(&format!("puzzles pack puzzles.txt -o out {option}"));
    for other in [
        &b"My notes"[..],
        &[0x55; 512],
        &[0xFF; 1024],
        b":02000000FFCF30\n:00000001FF\n",
    ] {
        folder.write("out", other);
        pack("").refused(&["not a puzzle pack", "--force"]);
        assert_eq!(folder.read("out"), other);
        pack("--force").ok();
        assert_eq!(folder.read("out"), sample("pack-v1.bin"));
    }
    for same_kind in [Vec::new(), sample("pack-v1.hex")] {
        folder.write("out", same_kind);
        pack("").ok();
        assert_eq!(folder.read("out"), sample("pack-v1.bin"));
    }
}

#[test]
fn a_new_pack_keeps_the_settings_that_were_saved_beside_the_old_one() {
    let (folder, mut played) = (Folder::new(), sample("pack-v1.bin"));
    played[1..19].fill(7);
    folder
        .write("out", &played)
        .write("puzzles.txt", "2x2:a1d2b3d3a");
    folder.gridcade("puzzles pack puzzles.txt -o out").ok();
    assert_eq!(folder.read("out")[..32], played[..32]);
    assert_eq!(
        folder.gridcade("puzzles list out").ok(),
        ".1....2..3....3.\n"
    );
}

#[test]
fn list_says_why_an_image_has_no_puzzles() {
    let folder = Folder::new();
    for (address, byte, reason) in [
        (32, 0xFF, "no puzzle pack"),
        (33, 2, "update Gridcade"),
        (41, 0xFF, "damaged"),
    ] {
        let mut image = sample("pack-v1.bin");
        image[address] = byte;
        folder
            .write("image", image)
            .gridcade("puzzles list image")
            .refused(&[reason]);
    }
    folder
        .write("image", [0; 1024])
        .gridcade("puzzles list image")
        .refused(&["1024", "512"]);
}
