//! An emulated Arduino for the page's tests, which talk to it on standard input and output.
//!
//! Each line of input gets one line of output:
//! - `reset`: nothing
//! - `send BAUD BYTE...`: the reply, as a list of numbers
//! - `play`: the display's text, after the moves that win the demo of 2048

use std::io;

use anyhow::{Result, bail};
use gridcade_circuit::Arduino;
use gridcade_circuit::{Console, Options};
use gridcade_toolchain::bootloader;

/// `bootloader` is a file of the Arduino AVR core.
pub fn run(bootloader: &str) -> Result<()> {
    let mut board = Arduino::with_bootloader(&bootloader::read(bootloader));
    for line in io::stdin().lines() {
        match &line?.split_whitespace().collect::<Vec<_>>()[..] {
            ["reset"] => {
                board.reset();
                println!();
            }
            ["send", baud, bytes @ ..] => {
                let bytes = bytes.iter().map(|byte| byte.parse());
                let bytes = bytes.collect::<Result<Vec<u8>, _>>()?;
                println!("{:?}", board.exchange(baud.parse()?, &bytes));
            }
            ["play"] => println!("{}", play(&mut board)?),
            words => bail!("unknown request {words:?}"),
        }
    }
    Ok(())
}

fn play(board: &mut Arduino) -> Result<String> {
    let mut bench = board.switch_on("2048".parse::<Console>()?, Options::default());
    bench.hold("pause")?;
    // The old Nano's bootloader first waits for an upload.
    bench.wait(3000);
    bench.release("pause")?;
    bench.wait(100);
    bench.press("continue")?;
    bench.press("left")?;
    bench.wait(500);
    Ok(bench.read().text.join(" "))
}
