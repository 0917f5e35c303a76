//! Putting measured tables into the manual.

use std::{fs, io};

/// Puts `table` between the lines `<!-- NAME -->` and `<!-- end -->` of the page at `path`.
pub fn write_table(path: &str, name: &str, table: &str) -> io::Result<()> {
    let lacks_marks = || io::Error::other(format!("it has no <!-- {name} --> followed by {END}"));
    let page = replace(&fs::read_to_string(path)?, name, table).ok_or_else(lacks_marks)?;
    fs::write(path, page)
}

const END: &str = "<!-- end -->";

fn replace(page: &str, name: &str, table: &str) -> Option<String> {
    let start = format!("<!-- {name} -->\n");
    let (before, rest) = page.split_once(&start)?;
    let (_, after) = rest.split_once(END)?;
    Some(format!("{before}{start}{table}{END}{after}"))
}

#[test]
fn only_the_named_table_is_replaced() {
    let page = "a\n<!-- x -->\nold\n<!-- end -->\n<!-- y -->\nkept\n<!-- end -->\n";
    assert_eq!(
        replace(page, "x", "new\n"),
        Some(page.replace("old", "new"))
    );
    assert_eq!(replace(page, "z", "new\n"), None);
}
