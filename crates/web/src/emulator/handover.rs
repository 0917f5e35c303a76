//! From a handheld's earlier firmware to today's, as a player would go: save, swap the chip, resume.
//!
//! Saves hold no result, hint, open pad or half-spelt name. So the earlier firmware plays on until it
//! shows a plain board, or a menu that today's can open from its launcher.

use gridcade_circuit::player::{Player, Scene};

use crate::{
    run::{Engine, Run},
    shortcut::{started, title},
};

/// Only a board that waits for a move has this legend.
const PLAIN: &str = "STICK:MENU";

#[derive(Default)]
pub(crate) struct Handover {
    /// The display's revision at the last attempt.
    tried_at: Option<u64>,
}

impl Handover {
    /// A run on `today`'s engine that stands where `old` does, if there can be one now.
    pub(crate) fn attempt(&mut self, today: &Engine, old: &mut Run) -> Option<Run> {
        let mut player = old.player();
        let revision = player.bench.screen_revision();
        let is_at_rest = player.idle_ms() > 0 && player.bench.is_settled();
        if !is_at_rest || self.tried_at.replace(revision) == Some(revision) {
            return None;
        }
        let mut here = player.glance()?;
        let is_playing = here.text.iter().any(|line| line.contains(PLAIN));
        if is_playing {
            // This saves the game, and leads to its menu with `RESUME` selected.
            player.tap(player.bench.board().usage().pause?);
            let paused = player.look()?;
            here = enter(&mut player, &paused, "QUIT")?;
        }
        let line = &here.selected.as_ref()?.text;
        let mut fresh = started(today, old, old.next_seed());
        let has_arrived = go_to(&mut fresh.player(), title(&here), line, is_playing).is_some();
        _ = fresh.bench.take_notes();
        (has_arrived || is_playing).then_some(fresh)
    }
}

/// From the launcher to a line of the menu with this title.
fn go_to(player: &mut Player, menu: &str, line: &str, enters: bool) -> Option<()> {
    let mut scene = player.look()?;
    if title(&scene) != menu {
        scene = enter(player, &scene, menu)?;
    }
    match enters {
        true => enter(player, &scene, line).map(drop),
        false => select(player, &scene, line),
    }
}

fn select(player: &mut Player, scene: &Scene, line: &str) -> Option<()> {
    player.select(scene, scene.phrases.iter().find(|it| it.text == line)?)
}

/// Gives what the line leads to.
fn enter(player: &mut Player, scene: &Scene, line: &str) -> Option<Scene> {
    select(player, scene, line)?;
    player.tap(player.bench.board().usage().enter);
    player.look()
}
