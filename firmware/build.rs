//! Cargo cannot see that the shrinker has a hand in the firmware.

fn main() {
    println!("cargo::rerun-if-changed=../crates/dev/shrink/src");
}
