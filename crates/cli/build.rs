//! Lists the images in `firmware/`, so that a console which has none yet still builds.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=firmware");
    let mut entries = Vec::new();
    for entry in fs::read_dir("firmware")? {
        let file = entry?.file_name().display().to_string();
        if let Some(console) = file.strip_suffix(".hex") {
            let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/firmware/", {file:?})"#);
            entries.push(format!("({console:?}, include_bytes!({path}))"));
        }
    }
    entries.sort();
    let folder = env::var_os("OUT_DIR").expect("cargo sets it");
    let list = format!("&[{}]", entries.join(", "));
    fs::write(Path::new(&folder).join("images.rs"), list)
}
