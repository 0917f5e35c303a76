//! Follows `docs/tutorial.md`. The first line of a block of code says what to do with it.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use gridcade_toolchain::template::copy;

use super::Project;
use crate::shell;

pub fn follow(parent: &Path) -> Result<()> {
    let (project, docs) = (Project(parent.join("queens")), shell::root().join("docs"));
    copy(&project.0, Some("pocket"))?;
    fs::remove_file(project.0.join("src/lights.rs"))?;
    let page = fs::read_to_string(docs.join("tutorial.md"))?;
    let mut pictures = 0;
    for block in page.split("```").skip(1).step_by(2) {
        let [_, first, code] = Vec::from_iter(block.splitn(3, '\n'))[..] else {
            continue;
        };
        let quoted = first.split('`').nth(1).unwrap_or_default();
        if first.starts_with("// Add to") {
            let opening = format!("{quoted} {{\n");
            project.change("src/queens.rs", &opening, &format!("{opening}{code}"))?;
        } else if first.starts_with("// In src/lib.rs") {
            project.change("src/lib.rs", quoted, code)?;
        } else if let Some(file) = first.strip_prefix("// ") {
            shell::write(&project.0.join(file), code)?;
        } else if first == "# look.txt" {
            shell::write(&project.0.join("look.txt"), code)?;
            shell::output(&mut project.cargo("run -- run look.txt")?)?;
            for name in code
                .lines()
                .filter_map(|line| line.strip_prefix("screenshot "))
            {
                let (shown, published) = (
                    shell::read(&project.0.join(name))?,
                    docs.join("images/tutorial").join(name),
                );
                let is_current = fs::read(&published).is_ok_and(|old| old == shown);
                shell::write(&published, shown)?;
                pictures += usize::from(is_current);
            }
        }
    }
    ensure!(
        pictures == page.matches("](images/").count(),
        "the tutorial's pictures were out of date, and have been written again"
    );
    shell::run(&mut project.cargo("test")?)?;
    shell::run(&mut project.cargo("clippy --all-targets -- -D warnings")?)?;
    shell::run(&mut project.cargo("run -- hex")?)
}
