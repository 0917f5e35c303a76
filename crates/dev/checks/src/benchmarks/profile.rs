//! Where the cycles go, by function.

use std::{collections::BTreeMap, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

const FUNCTIONS_SHOWN: usize = 14;

/// How often the program counter was seen at each byte address.
#[derive(Default)]
pub struct Samples(BTreeMap<u32, u64>);

impl Samples {
    pub fn add(&mut self, address: u32) {
        *self.0.entry(address).or_default() += 1;
    }

    /// The busiest functions of `elf`. Inlined code counts towards its caller.
    pub fn describe(&self, elf: &Path) -> Result<String> {
        let (functions, mut counts) = (functions(elf)?, BTreeMap::<&str, u64>::new());
        for (address, count) in &self.0 {
            let function = functions.range(..=address).next_back();
            *counts
                .entry(function.map_or("?", |(_, name)| name))
                .or_default() += count;
        }
        let total = counts.values().sum::<u64>() as f64;
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let line = |&(name, count): &(&str, u64)| {
            format!("{:7.1} %  {name}\n", 100.0 * count as f64 / total)
        };
        Ok(counts.iter().take(FUNCTIONS_SHOWN).map(line).collect())
    }
}

fn functions(elf: &Path) -> Result<BTreeMap<u32, String>> {
    let entry = |symbol: Symbol| (symbol.address, short_name(&symbol.path));
    Ok(symbols(elf)?.into_iter().map(entry).collect())
}

/// A function or a variable.
pub struct Symbol {
    address: u32,
    pub bytes: u32,
    pub path: String,
}

pub fn symbols(elf: &Path) -> Result<Vec<Symbol>> {
    let output = Command::new("avr-nm").arg("--print-size").arg(elf).output();
    let output = output.context("cannot run avr-nm")?;
    ensure!(
        output.status.success(),
        "avr-nm cannot read {}",
        elf.display()
    );
    let parse = |line: &str| {
        let [address, bytes, _kind, name] = line.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Symbol {
            address: u32::from_str_radix(address, 16).ok()?,
            bytes: u32::from_str_radix(bytes, 16).ok()?,
            path: format!("{:#}", rustc_demangle::demangle(name)),
        })
    };
    Ok(String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter_map(parse)
        .collect())
}

/// A Rust path without the types in angle brackets.
fn short_name(symbol: &str) -> String {
    let (mut name, mut depth) = (String::new(), 0);
    for character in symbol.chars() {
        match character {
            '<' => depth += 1,
            '>' => depth -= 1,
            _ if depth == 0 => name.push(character),
            _ => {}
        }
    }
    name.trim_matches(':').into()
}
