//! `gridcade play` and its terminal.

use crate::support::Folder;

#[test]
fn without_a_terminal_it_says_what_to_use_and_writes_nothing() {
    let folder = Folder::new();
    for arguments in ["", "play mines --eeprom save.bin --record game.txt"] {
        folder
            .gridcade(arguments)
            .refused(&["terminal", "gridcade run"]);
    }
    assert!(folder.names().is_empty());
}

#[cfg(target_os = "linux")]
mod in_a_terminal;
#[cfg(target_os = "linux")]
mod window;
