//! A handheld that falls asleep when it is left alone.

use gridcade_runtime::{Context, Eeprom, Event, Game, Record, Settings};

use super::{Action, Handheld, Screen};
use crate::{Lineup, sounds};

const IDLE_SECONDS: u8 = 120;

/// A [`Handheld`] that pauses and saves after two minutes without input.
#[repr(C)]
pub struct Sleepy<L: Lineup> {
    idle_seconds: u8,
    pub(crate) handheld: Handheld<L>,
}

impl<L: Lineup> Game for Sleepy<L> {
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
        let was_asleep = self.is_asleep();
        match event {
            Event::Timer => {}
            Event::Beat => self.idle_seconds += u8::from(!was_asleep),
            _ => self.idle_seconds = 0,
        }
        if was_asleep {
            return;
        }
        self.handheld.handle(context, event);
        if self.is_asleep() {
            if self.handheld.screen == Screen::Playing {
                self.handheld.pause(context);
            }
            context.play(sounds::SILENCE);
            self.handheld.save_changes(context);
            self.handheld.save.finish(context.eeprom());
        }
    }

    /// The press that ends this does nothing else.
    fn is_asleep(&self) -> bool {
        self.idle_seconds == IDLE_SECONDS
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
