//! Checks that what `cargo xtask new` makes works.

use std::{
    io::{Read, Write},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use gridcade_toolchain::{
    setup::{pinned_cargo, unoptimised},
    template::copy,
};

use crate::{avr, shell};

const SCRIPT: &str = "\
wait 300ms\nexpect PRESS STICK\npress stick\npress down\nwait 20s\nshow
power-cycle\nwait 300ms\npress stick\nwait 3050ms\nshow\n";

/// Does all that the template's README says, in a copy that shares only the build cache.
pub fn test() -> Result<()> {
    let temporary = tempfile::tempdir()?;
    let folder = temporary.path().join("my game");
    copy(&folder)?;
    ensure!(copy(&folder).is_err(), "a second copy wrote over the first");
    let cargo = |words: &str| -> Result<Command> {
        let mut cargo = unoptimised(pinned_cargo()?);
        cargo.current_dir(&folder).args(words.split(' '));
        cargo.env("CARGO_TARGET_DIR", shell::root().join("target"));
        Ok(cargo)
    };
    shell::run(&mut cargo("test")?)?;
    play_in_a_terminal(&cargo("run -- play --eeprom=save.bin")?)?;
    shell::run(&mut cargo("run -- hex")?)?;
    let mut flash = cargo("run -- flash --dry-run --port=PORT")?;
    let plan = shell::output(flash.env("XDG_DATA_HOME", temporary.path()))?;
    ensure!(
        plan.contains("flash:w:"),
        "nothing would be uploaded: {plan}"
    );

    shell::write(&folder.join("script"), SCRIPT)?;
    let run_script = || cargo("run -- run script --json");
    let native = shell::output(&mut run_script()?)?;
    let simulated = shell::output(run_script()?.arg("--firmware=target/dodger.hex"))?;
    ensure!(
        native == simulated,
        "the engines differ:\n{native}\n{simulated}"
    );

    shell::run(&mut cargo("clippy --all-targets -- -D warnings")?)?;
    let for_chip = "--features=gridcade-kit/atmega328p -- -D warnings".split(' ');
    shell::run(avr::cargo("clippy", &folder, "atmega328p")?.args(for_chip))
}

/// util-linux's `script` stands for the terminal. `timeout` only turns a hang into a failure.
fn play_in_a_terminal(game: &Command) -> Result<()> {
    let line = format!(
        "stty rows 24 cols 80; timeout --foreground 120 {}",
        shell::typed(game)
    );
    let mut terminal = Command::new("script")
        .args(["--quiet", "--return", "--command", &line, "/dev/null"])
        .envs(
            game.get_envs()
                .filter_map(|(name, value)| Some((name, value?))),
        )
        .envs([("TERM", "xterm"), ("SHELL", "/bin/sh")])
        .current_dir(game.get_current_dir().context("the game has no folder")?)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot start script")?;
    let mut keyboard = terminal.stdin.take().context("no keyboard")?;
    let mut screen = terminal.stdout.take().context("no screen")?;
    // It asks what the terminal can do; then come the title, a game with no steering, and its end.
    for (wanted, keys) in [
        ("\x1b[?u", "\x1b[?62c"),
        ("DODGER", "m\r"),
        ("STICK", ""),
        ("STICK", "q"),
    ] {
        let (mut seen, mut byte) = (Vec::new(), [0]);
        while !seen.ends_with(wanted.as_bytes()) {
            let shown = || {
                format!(
                    "{wanted:?} never showed: {:?}",
                    String::from_utf8_lossy(&seen)
                )
            };
            screen.read_exact(&mut byte).with_context(shown)?;
            seen.extend(byte);
        }
        keyboard.write_all(keys.as_bytes())?;
    }
    screen.read_to_end(&mut Vec::new())?;
    ensure!(terminal.wait()?.success(), "the game failed on leaving");
    Ok(())
}
