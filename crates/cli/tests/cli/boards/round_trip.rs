//! A console's firmware plays on its board file as it does under its name.

use gridcade_circuit::{Console, Control};

use crate::{firmware::built, support::Folder};

#[test]
fn every_console_plays_the_same_on_its_diagram() {
    for console in Console::all() {
        let (folder, name) = (Folder::new(), console.name);
        folder.write(
            "board.json",
            folder.gridcade(&format!("diagram {name}")).ok(),
        );
        folder.write("firmware.hex", built(&format!("{name}.hex")));
        let moves =
            Control::all(console.wiring)
                .into_iter()
                .map(|control| match control.is_pressed() {
                    true => format!("press {}", control.name),
                    false => format!("set {} 600", control.name),
                });
        let opening = console.opening.iter().map(|&line| line.to_owned());
        let lines = opening
            .chain(moves)
            .chain(["power-cycle".into(), "wait 1s".into()]);
        let script: String = lines.map(|line| line + "\nwait 500ms\nshow\n").collect();
        let [named, wired] = [name, "board.json --strict"].map(|board| {
            folder
                .run(&format!("{board} --json --firmware firmware.hex"), &script)
                .shown()
        });
        assert_eq!(named.len(), wired.len());
        for (named, wired) in named.iter().zip(&wired) {
            assert_eq!(named, wired, "{name}");
        }
    }
}
