//! A bench and the moves on their way to it.

use gridcade_circuit::{Bench, Control, ControlError, ControlKind, InputQueue};
use gridcade_devices::controls::Input;

use crate::scene::Scene;

/// No console is busy for this long, and one that was must not hang the page.
const LONGEST_BUSY_MS: u64 = 2000;
/// The bench tells a blinking LED from a steady one by its last 600 ms.
const STARE_MS: u64 = 650;
const GLANCE_MS: u64 = 50;

/// Works a board as a player does: through its controls, and by what it shows.
pub(crate) struct Player {
    pub(crate) bench: Bench,
    pub(crate) input: InputQueue,
    /// When a control was last moved or held.
    pub(crate) active_at: u64,
}

impl Player {
    pub(crate) fn new(bench: Bench) -> Self {
        Self {
            input: InputQueue::new(&bench),
            active_at: bench.time_ms(),
            bench,
        }
    }

    pub(crate) fn wait(&mut self, ms: u64) -> Result<(), ControlError> {
        let is_active = self.input.backlog() > 0 || !self.held().is_empty();
        self.input.advance(&mut self.bench, ms)?;
        if is_active {
            self.active_at = self.bench.time_ms();
        }
        Ok(())
    }

    /// Runs on until every move is made, drawn and saved.
    pub(crate) fn settle(&mut self) -> Result<(), ControlError> {
        while self.input.backlog() > 0 {
            self.wait(1)?;
        }
        _ = self.bench.settle_within(LONGEST_BUSY_MS);
        Ok(())
    }

    /// What the board shows, unless it is half drawn or its LEDs have only just changed.
    pub(crate) fn glance(&self) -> Option<Scene> {
        let is_steady = self.has_screen() || self.bench.time_ms() >= self.active_at + STARE_MS;
        (is_steady && self.bench.is_asleep()).then(|| Scene::of(&self.bench))?
    }

    /// Runs on until what the board shows is clear.
    pub(crate) fn look(&mut self) -> Result<Scene, ControlError> {
        for _ in 0..LONGEST_BUSY_MS / GLANCE_MS {
            self.settle()?;
            if let Some(scene) = self.glance() {
                return Ok(scene);
            }
            self.wait(GLANCE_MS)?;
        }
        Ok(Scene::default())
    }

    pub(crate) fn has_screen(&self) -> bool {
        self.bench.matrix().is_empty()
    }

    /// Queues a press and its release, if the board has such a control.
    pub(crate) fn tap(&mut self, input: Input) {
        let kinds = [ControlKind::Button(input), ControlKind::Push(input)];
        let mut controls = self.bench.controls().iter();
        if let Some(control) = controls.find(|control| kinds.contains(&control.kind)) {
            self.input.hold(control.name);
            self.input.release(control.name);
        }
    }

    /// The buttons and directions that are down.
    pub(crate) fn held(&self) -> Vec<&'static str> {
        let pressed = self.values(Control::is_pressed).into_iter();
        pressed
            .filter_map(|(name, value)| (value != 0).then_some(name))
            .collect()
    }

    /// Where each knob stands.
    pub(crate) fn knobs(&self) -> Vec<(&'static str, u16)> {
        self.values(|control| matches!(control.kind, ControlKind::Knob(_)))
    }

    /// Lets go of whatever the bench has down, even if the queue did not put it there.
    pub(crate) fn let_go(&mut self) -> Result<(), ControlError> {
        for name in self.held() {
            self.bench.release(name)?;
        }
        for (axis, _) in self.values(|control| matches!(control.kind, ControlKind::Axis(_))) {
            self.bench.set(axis, 512)?;
        }
        Ok(())
    }

    fn values(&self, is_wanted: fn(Control) -> bool) -> Vec<(&'static str, u16)> {
        let controls = self.bench.controls().iter();
        controls
            .filter(|&&control| is_wanted(control))
            .filter_map(|control| Some((control.name, self.bench.value(control.name)?)))
            .collect()
    }
}
