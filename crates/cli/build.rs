//! Lists the images in `firmware/`, so that a console which has none yet still builds.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=firmware");
    let mut entries = Vec::new();
    for folder in ["", "v1/"] {
        for entry in fs::read_dir(format!("firmware/{folder}"))? {
            let file = format!("{folder}{}", entry?.file_name().display());
            let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/firmware/", {file:?})"#);
            if file.ends_with(".hex") {
                entries.push(format!("({file:?}, include_bytes!({path}))"));
            }
        }
    }
    entries.sort();
    let folder = env::var_os("OUT_DIR").expect("cargo sets it");
    let list = format!("&[{}]", entries.join(", "));
    fs::write(Path::new(&folder).join("images.rs"), list)
}
