//! Scenarios and screenshots.

use std::fs;

use gridcade_circuit::Photo;

use super::{BACKPACK, assert_fails, parts::controls, project};
use crate::support::{Folder, Outcome};

const SCENARIO: &str = "\
name: Controls
version: 1
steps:
  - wait-serial: ready
  - set-control: {part-id: joy, control: x, value: 0.5}
  - set-control: {part-id: Pot, control: position, value: 1}
  - write-serial: jk
  - wait-serial: x 768
  - wait-serial: knob 1023
  - set-control: {part-id: joy, control: pressed, value: 1}
  - delay: 10ms
  - expect-pin: {part-id: uno, pin: 2, value: 0}
";

#[test]
fn a_scenario_passes_or_names_the_step_that_failed() {
    let folder = controls();
    folder
        .write("test.yaml", SCENARIO)
        .gridcade("run . test.yaml")
        .ok();
    folder.write("test.yaml", SCENARIO.replace("value: 0}", "value: 1}"));
    assert_fails(
        folder.gridcade("run . test.yaml"),
        &["test.yaml: line 12", "to be high, but it is low"],
    );
    folder.write("test.yaml", SCENARIO.replace("Pot", "knob"));
    folder
        .gridcade("run . test.yaml")
        .refused(&["test.yaml: line 6", "sw, Pot, x, y"]);
}

#[test]
fn a_screenshot_is_an_assertion_that_leaves_the_difference() {
    let folder = project("buses", BACKPACK);
    folder
        .run(".", "screenshot lit.png\nexpect-screenshot lit.png")
        .ok();
    assert_fails(
        folder.run(".", "wait 9ms\nexpect-screenshot lit.png"),
        &["line 2", "lit.diff.png"],
    );
    assert!(folder.read("lit.diff.png").starts_with(b"\x89PNG"));
    folder
        .run(".", "expect-screenshot none.png")
        .refused(&["none.png", "screenshot"]);
    folder
        .run(
            "mines",
            "wait 1s\nscreenshot mines.png\nexpect-screenshot mines.png",
        )
        .ok();
    assert_fails(folder.run(".", "expect-screenshot mines.png"), &["in size"]);
}

fn run_scenario(folder: &Folder, options: &str, steps: &str) -> Outcome {
    fs::create_dir_all(folder.path("tests")).unwrap();
    folder
        .write("tests/test.yaml", format!("steps:\n{steps}"))
        .gridcade(&format!("run {options} tests/test.yaml"))
}

#[test]
fn delays_below_a_millisecond_add_up() {
    let steps = "- delay: 2500us\n- delay: 499938ns\n";
    let time = |steps: &str| run_scenario(&Folder::new(), "mines --json", steps).shown();
    assert_eq!(time(steps)[0]["time_ms"], 2);
    assert_eq!(time(&format!("{steps}- delay: 63ns"))[0]["time_ms"], 3);
}

#[test]
fn a_scenario_never_replaces_the_picture_that_it_compares_with() {
    let folder = Folder::new();
    let both = "- delay: 1s\n- take-screenshot: {save-to: ./a.png, compare-with: ../tests/a.png}";
    for _ in 0..2 {
        run_scenario(&folder, "mines", both).refused(&["a.png", "only save-to"]);
    }
    run_scenario(&folder, "mines", "- take-screenshot: {save-to: a.png}").ok();
    let reference = folder.read("tests/a.png");
    for _ in 0..2 {
        assert_fails(run_scenario(&folder, "mines", both), &["a.diff.png"]);
    }
    assert_eq!(folder.read("tests/a.png"), reference);
}

#[test]
fn a_scenario_writes_only_inside_its_own_folder() {
    let folder = Folder::new();
    folder.run("mines", "screenshot mine.png").ok();
    let (mine, names) = (folder.read("mine.png"), ["mine.png", "script.txt", "tests"]);
    let compare = "- delay: 1s\n- take-screenshot: {compare-with: ../mine.png}";
    assert_fails(run_scenario(&folder, "mines", compare), &["mine.diff.png"]);
    fs::remove_file(folder.path("tests/mine.diff.png")).unwrap();
    let absolute = folder.path("mine.png").display().to_string();
    let mut ways_out = vec!["../mine.png", "../new.png", &absolute];
    #[cfg(unix)]
    {
        use std::os::unix::fs::symlink;
        symlink("..", folder.path("tests/up")).unwrap();
        symlink("../mine.png", folder.path("tests/mine.diff.png")).unwrap();
        ways_out.extend(["up/new.png", "mine.diff.png"]);
        run_scenario(&folder, "mines", compare).refused(&["its own folder"]);
    }
    for file in ways_out {
        let steps = format!("- delay: 1s\n- take-screenshot: {{save-to: '{file}'}}");
        run_scenario(&folder, "mines --force", &steps).refused(&["line 3", "its own folder"]);
    }
    assert_eq!(folder.names(), names);
    assert_eq!(folder.read("mine.png"), mine);
}

#[test]
fn a_colour_display_is_compared_in_the_colours_that_it_has() {
    let folder = Folder::new();
    folder.run("arcade", "wait 2s\nscreenshot a.png").ok();
    let mut photo = Photo::from_png(&folder.read("a.png")).unwrap();
    let scaled = photo.clone();
    for [red, green, blue] in &mut photo.pixels {
        (*red, *green, *blue) = (*red & 0xF8, *green & 0xFC, *blue & 0xF8);
    }
    assert_ne!(photo, scaled);
    let compare = |photo: &Photo| {
        (folder.write("a.png", photo.to_png())).run("arcade", "wait 2s\nexpect-screenshot a.png")
    };
    compare(&photo).ok();
    for (pixel, lowest_bit) in [8, 4, 8].into_iter().enumerate() {
        photo.pixels[pixel][pixel] ^= lowest_bit;
    }
    assert_fails(compare(&photo), &["in 3 pixels"]);
}
