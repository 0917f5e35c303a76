//! A handheld that is left alone.

use gridcade_runtime::{Context, Eeprom, Event, Game, Record, Settings};

use super::{Action, Entry, Handheld, Screen};
use crate::{Lineup, Mode, sounds};

/// A [`Handheld`] that pauses and saves after some minutes without input. If it `SLEEPS`, it then powers down.
#[repr(C)]
pub struct IdleWatch<L: Lineup, const SLEEPS: bool> {
    idle_seconds: u8,
    pub(crate) handheld: Handheld<L>,
}

impl<L: Lineup, const SLEEPS: bool> IdleWatch<L, SLEEPS> {
    /// With no battery to spare, a player may think for longer.
    const PATIENCE_S: u8 = if SLEEPS { 120 } else { 240 };
}

impl<L: Lineup, const SLEEPS: bool> Game for IdleWatch<L, SLEEPS> {
    const NEW: Self = Self {
        idle_seconds: 0,
        handheld: Handheld::NEW,
    };
    const RECORDS: &[Record] = L::RECORDS;
    const HEARS_RELEASES: bool = false;
    type Action = Action;

    fn start(&mut self, context: impl Context) {
        self.handheld.start(context);
    }

    #[inline(always)]
    fn handle(&mut self, context: impl Context, event: Event<Action>) {
        let (handheld, was_idle) = (&mut self.handheld, self.idle_seconds == Self::PATIENCE_S);
        match event {
            Event::Timer => {}
            Event::Beat => self.idle_seconds += u8::from(!was_idle),
            _ => self.idle_seconds = 0,
        }
        if SLEEPS && was_idle {
            return;
        }
        handheld.handle(context, event);
        if !was_idle && self.idle_seconds == Self::PATIENCE_S {
            // A result has no clock to hold, and may lead on to a name.
            if handheld.screen == Screen::Playing && handheld.play.mode != Mode::Result {
                handheld.selected = Entry::CONTINUE;
                handheld.pause(context);
            }
            handheld.save_changes(context);
            if SLEEPS {
                context.play(sounds::SILENCE);
                handheld.save.finish(context.eeprom());
            }
        }
    }

    /// The press that ends this does nothing else.
    fn is_asleep(&self) -> bool {
        SLEEPS && self.idle_seconds == Self::PATIENCE_S
    }

    #[inline(always)]
    fn settings(&mut self) -> Option<&mut Settings> {
        self.handheld.settings()
    }

    #[inline(always)]
    fn keep_saving(&mut self, eeprom: impl Eeprom) {
        self.handheld.keep_saving(eeprom);
    }
}
