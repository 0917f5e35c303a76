//! The menus: their lines, and what each does.

use gridcade_runtime::{Context, Direction, Event, Switch, cycle};

use super::{Action, Handheld, Kind, Screen, sounds};

/// A line of a menu. They are numbered through all the menus, in the order that they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(pub u8);

#[allow(missing_docs)]
impl Entry {
    /// The other games follow, in the order of [`Kind`].
    pub const MINES: Self = Self(0);
    pub const SETTINGS: Self = Self(4);
    pub const RESUME: Self = Self(5);
    pub const NEW_GAME: Self = Self(6);
    pub const MINES_LEVEL: Self = Self(7);
    pub const PENALTY: Self = Self(8);
    pub const SIZE: Self = Self(9);
    pub const SUDOKU_LEVEL: Self = Self(10);
    pub const VERSUS: Self = Self(11);
    pub const SCORES: Self = Self(12);
    pub const HELP: Self = Self(13);
    pub const CONTINUE: Self = Self(14);
    pub const HINT: Self = Self(15);
    pub const UNDO: Self = Self(16);
    pub const QUIT: Self = Self(17);
    pub const YES: Self = Self(18);
    pub const NO: Self = Self(19);
    /// The other switches follow.
    pub const MUTE: Self = Self(20);
    const END: Self = Self(Self::MUTE.0 + Switch::COUNT);

    fn is_option(self) -> bool {
        self.0.wrapping_sub(Self::MINES_LEVEL.0) < 5
    }

    /// The game that an option is for.
    fn game(self) -> u8 {
        self.0 - Self::MINES_LEVEL.0 - u8::from(self > Self::SIZE)
    }

    /// How many values an option has.
    fn values(self) -> u8 {
        match self {
            Self::PENALTY => 2,
            Self::VERSUS => 4,
            _ => 3,
        }
    }

    /// Where an option's value is kept.
    fn slot(self) -> usize {
        usize::from(self == Self::SIZE)
    }

    fn switch(self) -> Switch {
        Switch::nth(self.0.wrapping_sub(Self::MUTE.0))
    }

    /// Whether it is an option or a switch.
    #[inline(never)]
    pub fn has_value(self) -> bool {
        self.is_option() || self >= Self::MUTE
    }
}

impl Handheld {
    /// How many entries there are in all the menus together.
    pub const ENTRIES: u8 = Entry::END.0;

    /// Whether an entry is a line of the menu in view.
    #[inline(never)]
    pub fn offers(&self, entry: Entry) -> bool {
        let kind = self.table.kind();
        let screen = match entry {
            Entry::RESUME if !self.play.progress.has_game() => return false,
            Entry::HINT if kind == Kind::Twenty48 => return false,
            _ if entry.is_option() && entry.game() != kind as u8 => return false,
            _ if entry < Entry::RESUME => Screen::Launcher,
            _ if entry < Entry::CONTINUE => Screen::GameMenu,
            _ if entry < Entry::YES => Screen::Paused,
            _ if entry < Entry::MUTE => Screen::Confirming,
            _ => Screen::Settings,
        };
        screen == self.screen
    }

    /// Which of its values an option has, or 1 for a switch that is on.
    #[inline(never)]
    pub fn value(&self, entry: Entry) -> u8 {
        if entry >= Entry::MUTE {
            self.settings.has(entry.switch()).into()
        } else {
            self.play.progress.options[entry.slot()] % 4 * u8::from(entry.is_option())
        }
    }

    #[inline(always)]
    pub(super) fn handle_in_menu(&mut self, context: impl Context, event: Event<Action>) {
        let is_menu = self.screen <= Screen::Settings;
        match (event, event.direction()) {
            (_, Some(way @ (Direction::Up | Direction::Down))) if is_menu => {
                context.play(sounds::STEP);
                loop {
                    self.selected.0 = cycle(self.selected.0, Self::ENTRIES, way == Direction::Down);
                    if self.offers(self.selected) {
                        break;
                    }
                }
            }
            (Event::Pushed(way), _) if is_menu => self.step_value(context, way == Direction::Right),
            (Event::Pressed(Action::Act), _) if is_menu => self.enter(context),
            (Event::Pressed(Action::Back), _) => self.go_back(context),
            (Event::Pressed(Action::Pause), _) if self.screen == Screen::Paused => {
                self.go_back(context)
            }
            (Event::Pressed(Action::Act), _) if self.screen != Screen::Dealing => {
                self.go_back(context)
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn step_value(&mut self, context: impl Context, forwards: bool) {
        let entry = self.selected;
        if entry >= Entry::MUTE {
            self.settings.flip(entry.switch());
        } else if entry.is_option() {
            let option = &mut self.play.progress.options[entry.slot()];
            *option = cycle(*option, entry.values(), forwards);
            self.save_now(context);
        } else {
            return;
        }
        context.play(sounds::STEP);
    }

    #[inline(always)]
    fn enter(&mut self, context: impl Context) {
        let entry = self.selected;
        if entry.has_value() {
            return self.step_value(context, true);
        }
        context.play(sounds::ENTER);
        let (screen, selected) = match entry {
            Entry::SETTINGS => (Screen::Settings, Entry::MUTE),
            Entry::NEW_GAME if self.play.progress.has_game() => (Screen::Confirming, Entry::NO),
            Entry::NEW_GAME | Entry::YES => return self.new_game(context),
            Entry::SCORES => (Screen::Scores, entry),
            Entry::HELP => (Screen::Help, entry),
            Entry::QUIT | Entry::NO => return self.show_game_menu(context),
            Entry::RESUME | Entry::CONTINUE => (Screen::Playing, entry),
            Entry::HINT | Entry::UNDO => {
                self.assist(context, entry == Entry::HINT);
                (Screen::Playing, entry)
            }
            Entry(game) => return self.open(context, Kind::from_number(game)),
        };
        self.show(context, screen, selected);
    }

    #[inline(never)]
    fn go_back(&mut self, context: impl Context) {
        let kind = self.table.kind();
        let (screen, selected) = match self.screen {
            Screen::Launcher => return,
            Screen::Settings => (Screen::Launcher, Entry::SETTINGS),
            Screen::GameMenu => (Screen::Launcher, Entry(kind as u8)),
            Screen::Paused => (Screen::Playing, Entry::CONTINUE),
            Screen::Scores | Screen::Help => (Screen::GameMenu, self.selected),
            // The deal has spoilt the table, but not the save.
            Screen::Dealing => return self.open(context, kind),
            _ => (Screen::GameMenu, Entry::RESUME),
        };
        context.play(sounds::BACK);
        self.show(context, screen, selected);
    }
}
