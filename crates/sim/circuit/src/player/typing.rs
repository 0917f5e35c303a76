//! Turns a letter or a digit into presses of the console's own controls.

use gridcade_devices::controls::Input;

use gridcade_runtime::usage::ReadName;

use super::{Player, Scene};

impl Player<'_> {
    /// Spells a letter of a name, or writes a digit in a Sudoku. A backspace goes back a letter or
    /// erases, as `0` does. At a name the action buttons have lost their letters, so `1` to `3` press them.
    /// Gives `false` where there is no use for it, so that its key can work a control.
    pub fn type_character(&mut self, character: char) -> bool {
        let (usage, is_backspace) = (self.usage(), character == '\u{8}');
        let is_text = character.is_ascii_alphanumeric() || is_backspace;
        let read_name = usage.read_name.filter(|_| is_text);
        let digit = character.to_digit(10).or(is_backspace.then_some(0));
        if read_name.is_none() && digit.is_none() || !self.has_screen() {
            return false;
        }
        // Most letters are moves in a game, which must not be hurried.
        let scene = match digit.is_some() || self.has_pressed_lately() {
            true => self.look(),
            false => Scene::of(self.bench),
        };
        let Some(scene) = scene else { return false };
        if let Some(read_name) = read_name.filter(|read| read(&scene.text).is_some()) {
            match digit {
                _ if is_backspace => self.tap(Input::LEFT),
                Some(number @ 1..=3) => self.tap(Input::action(number as u8 - 1)),
                Some(_) => {}
                None => _ = self.spell(character.to_ascii_uppercase() as u8, read_name),
            }
            return true;
        }
        digit.is_some_and(|digit| self.write_digit(&scene, digit as u8).is_some())
    }

    /// One push shows which letter is being spelt, and which way the alphabet runs.
    fn spell(&mut self, letter: u8, read_name: ReadName) -> Option<()> {
        let before = read_name(&self.look()?.text)?;
        self.tap(Input::UP);
        let after = read_name(&self.look()?.text)?;
        let place = before
            .iter()
            .zip(&after)
            .position(|(old, new)| old != new)?;
        let steps = |from: u8, to: u8| (to + 26 - from) % 26;
        let (forwards, backwards) = match steps(before[place], after[place]) {
            1 => (Input::UP, Input::DOWN),
            _ => (Input::DOWN, Input::UP),
        };
        match steps(after[place], letter) {
            ahead @ ..=13 => (0..ahead).for_each(|_| self.tap(forwards)),
            ahead => (ahead..26).for_each(|_| self.tap(backwards)),
        }
        if place + 1 < after.len() {
            self.tap(Input::RIGHT);
        }
        self.settle();
        Some(())
    }

    /// Puts a digit in the cursor's cell, or with zero blanks it. An open pad of pencil marks takes it as a mark.
    pub(super) fn write_digit(&mut self, scene: &Scene, digit: u8) -> Option<()> {
        let [row, column] = scene.grid.as_ref()?.cursor?;
        // A Sudoku's hint covers its pad.
        if scene.grid.as_ref()?.has_boxes {
            self.dismiss_hint(scene)?;
        }
        let scene = self.look()?;
        let grid = scene.grid.as_ref()?;
        let (cell, enter) = (&grid.rows[row][column], self.usage().enter);
        let Some(keys) = &scene.keypad else {
            let steps = (self.usage().write_digit)(digit)?;
            if !cell.is_given {
                self.take_steps(steps);
            }
            return Some(());
        };
        // Picking the digit that is there erases it.
        let written = cell.text.parse().unwrap_or(0);
        let picked = usize::from(if digit == 0 { written } else { digit });
        let [rows, columns] = [keys.shape().rows, keys.shape().columns];
        if cell.is_given || digit == written || picked > rows * columns {
            return Some(());
        }
        if keys.cursor.is_none() {
            self.tap(enter);
        }
        let keys = self.look()?.keypad?;
        self.walk(&keys, [(picked - 1) / columns, (picked - 1) % columns])?;
        self.tap(enter);
        Some(())
    }
}
