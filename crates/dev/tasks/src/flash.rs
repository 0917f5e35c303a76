//! `cargo xtask flash`: builds a console and uploads it.

use anyhow::{Context, Result};
use gridcade_circuit::Console;
use gridcade_upload::{Job, Options};

use crate::{
    firmware,
    setup::{self, Need},
    shell,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The console to put on the board, which --firmware does not need
    #[arg(required_unless_present = "firmware")]
    console: Option<String>,
    #[command(flatten)]
    options: Options,
}

pub fn run(Arguments { console, options }: &Arguments) -> Result<()> {
    let console: Option<Console> = console.as_deref().map(str::parse).transpose()?;
    let hex = |console| firmware::file(console, "hex");
    let mut job = Job::new(console, options, &shell::root().join("target/upload"), hex)?;
    if let Some(path) = &options.pack {
        job.load_pack(&shell::read(path)?)
            .context(path.display().to_string())?;
    }
    if let Some(path) = &options.firmware {
        job.load_program(&shell::read(path)?)
            .context(path.display().to_string())?;
    } else if let Some(console) = console.filter(|_| !options.dry_run) {
        firmware::build(&[console])?;
        job.load_program(&shell::read(&hex(console))?)?;
    }
    if job.uses_avrdude() && !options.dry_run {
        setup::require(&[Need::Avrdude])?;
    }
    println!("{}", job.run()?);
    Ok(())
}
