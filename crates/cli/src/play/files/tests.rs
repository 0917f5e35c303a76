use std::fs;

use tempfile::TempDir;

use super::*;

fn open(folder: &TempDir, record: Option<&Path>, force: bool) -> Result<Files, Failure> {
    let options = Options {
        eeprom: Some(folder.path().join("save.bin")),
        force,
        ..Options::default()
    };
    Files::open(
        "mines".parse::<gridcade_circuit::Console>().unwrap(),
        &options,
        record,
    )
}

/// Steps the level, which mines saves, and gives the EEPROM.
fn step_level(files: &mut Files) -> Vec<u8> {
    files.session.bench.wait(1000);
    files.session.bench.press("red").unwrap();
    files.session.bench.wait(RETRY_MS);
    files.save();
    files.session.bench.eeprom().to_vec()
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn a_recording_replaces_only_an_empty_file_or_an_unedited_recording_unless_forced() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.txt");
    let record = |force| open(&folder, Some(&path), force).map(|files| files.finish().count());
    for other in [
        &b"My notes"[..],
        b"wait 1s\nshow\n",
        &[0xFF; 1024],
        b":00000001FF\n",
    ] {
        fs::write(&path, other).unwrap();
        assert!(record(false).unwrap_err().message().contains("--force"));
        assert_eq!(read(&folder, "game.txt"), other);
    }
    record(true).unwrap();
    let mut game = open(&folder, Some(&path), false).unwrap();
    step_level(&mut game);
    assert_eq!(game.finish().count(), 0);
    let recording = fs::read_to_string(&path).unwrap();
    for edited in [
        format!("{recording}expect NORMAL\n"),
        format!("{recording}expect-serial ready"),
        format!("{recording}# Steps the level.\n"),
        format!("{recording}expcet NORMAL\n"),
        recording.replace("hold red", "show\nhold red"),
        recording.replace("hold red", "hold red # the level"),
        recording.replace("hold red", "send status\nhold red"),
        recording.replace("hold red", "hold blue"),
    ] {
        fs::write(&path, &edited).unwrap();
        assert!(record(false).unwrap_err().message().contains("--force"));
        assert_eq!(fs::read_to_string(&path).unwrap(), edited);
    }
    fs::write(&path, recording).unwrap();
    record(false).unwrap();
    fs::write(&path, "").unwrap();
    record(false).unwrap();
    assert!(read(&folder, "game.txt").starts_with(b"version "));
}

#[test]
fn a_game_that_found_its_save_locked_saves_once_the_lock_is_gone() {
    let folder = TempDir::new().unwrap();
    let [first, mut second] = [(); 2].map(|()| open(&folder, None, false).unwrap());
    assert!(second.problem().unwrap().contains("in use"));
    let played = step_level(&mut second);
    assert_eq!(read(&folder, "save.bin"), [0xFF; 1024]);
    drop(first);
    second.session.bench.wait(RETRY_MS);
    assert!(second.save());
    assert_eq!(
        (second.problem(), read(&folder, "save.bin")),
        (None, played)
    );
}

#[test]
fn when_two_games_have_saved_both_saves_are_kept() {
    for (first_has_left, cause) in [(false, "in use"), (true, "has changed")] {
        let folder = TempDir::new().unwrap();
        let [mut first, mut second] = [(); 2].map(|()| open(&folder, None, false).unwrap());
        let theirs = step_level(&mut first);
        step_level(&mut second);
        let ours = step_level(&mut second);
        let _first = (!first_has_left).then_some(first);
        let failure = second.finish().next().unwrap();
        assert!(
            [cause, "save.2.bin"]
                .iter()
                .all(|part| failure.message().contains(part))
        );
        assert_eq!(
            [read(&folder, "save.bin"), read(&folder, "save.2.bin")],
            [theirs, ours]
        );
    }
}
