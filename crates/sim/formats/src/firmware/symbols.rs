//! The names in an ELF file.

/// Where a function or variable is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Symbol {
    /// Its byte address, as `avr-nm` prints it: RAM starts at 0x80_0000.
    pub address: u32,
    /// Its size in bytes, or 0 for a plain label.
    pub size: u32,
}

/// Names stay in one block, as in the file. Symbols may share a name's bytes, so a copy for each
/// could take far more memory than the file does.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Symbols {
    /// Each name ends with a zero byte.
    pub(super) names: Vec<u8>,
    /// Where in `names` each symbol's name starts.
    pub(super) entries: Vec<(usize, Symbol)>,
}

impl Symbols {
    /// The name of the symbol that covers `address`.
    pub(super) fn name_at(&self, address: u32) -> Option<&str> {
        let covers = |symbol: &Symbol| address.wrapping_sub(symbol.address) < symbol.size;
        let &(start, _) = self.entries.iter().find(|(_, symbol)| covers(symbol))?;
        let name = std::ffi::CStr::from_bytes_until_nul(self.names.get(start..)?).ok()?;
        name.to_str().ok()
    }

    pub(super) fn find(&self, name: &str) -> Option<Symbol> {
        let wanted = [name.as_bytes(), &[0]].concat();
        self.entries.iter().find_map(|&(start, symbol)| {
            let stored = self.names.get(start..)?;
            stored.starts_with(&wanted).then_some(symbol)
        })
    }
}

pub(super) fn as_in_source(name: &str) -> String {
    const MOST_CHARACTERS: usize = 80;
    // The optimiser's copies of a function add a dot and more.
    let name = name.split('.').next().unwrap_or_default();
    let options = cpp_demangle::DemangleOptions::new()
        .no_params()
        .no_return_type();
    let symbol = cpp_demangle::Symbol::new(name)
        .ok()
        .filter(|_| name.starts_with("_Z"));
    let plain = symbol.and_then(|symbol| symbol.demangle_with_options(&options).ok());
    crate::text::escape(&String::from_iter(
        plain
            .as_deref()
            .unwrap_or(name)
            .chars()
            .take(MOST_CHARACTERS),
    ))
}
