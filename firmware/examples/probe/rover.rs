//! A small action game, which the play tests also compile for the host, to run it on both engines.
//!
//! A ship moves for as long as the stick is held, on a line from the corner. `nap` puts it to sleep.

use core::marker::PhantomData;

use gridcade_devices::{
    board,
    chip::{Board, Chip},
    controls::Input,
    flash::Sprite,
    sprite, text,
    wiring::{Mcu, Part, SpiDisplay, uno::*},
};
use gridcade_runtime::{
    About, Context, Control, Direction, Event, Game, Manifest, View,
    display::{Graphics, Oled, Rgb, Surface, Tft},
};

const NAP: Input = Input::action(0);
const FIRE: Input = Input::action(1);
const STEP_MS: u16 = 50;
const SHIP: Sprite = sprite!(
    "..#..
     .###.
     ##.##
     #...#"
);

// Neither lists an interrupt, and their buttons are on all three ports.
board! {
    pub struct WithOled {
        mcu: Mcu::Atmega328p,
        parts: [
            Part::Ssd1306 { sda: A4, scl: A5 },
            Part::Joystick { x: A0, y: A1 },
            Part::button("nap", NAP, D8),
            Part::button("fire", FIRE, D4),
        ],
        interrupts: [],
    }
}
board! {
    pub struct WithTft {
        mcu: Mcu::Atmega328p,
        parts: [
            Part::Ili9341(SpiDisplay { reset: D8, data_command: D9, select: D10, megahertz: 8 }),
            Part::Joystick { x: A0, y: A1 },
            Part::button("nap", NAP, A3),
            Part::button("fire", FIRE, D4),
        ],
        interrupts: [],
    }
}

pub struct Flight {
    x: i16,
    speed: i16,
    is_firing: bool,
    is_asleep: bool,
}

impl Game for Flight {
    const NEW: Self = Self {
        x: 0,
        speed: 0,
        is_firing: false,
        is_asleep: false,
    };
    type Action = Input;

    fn start(&mut self, context: impl Context) {
        context.start_timer(STEP_MS);
    }

    fn handle(&mut self, context: impl Context, event: Event<Input>) {
        match event {
            Event::Pressed(_) if self.is_asleep => self.is_asleep = false,
            Event::Pressed(NAP) => self.is_asleep = true,
            Event::Pressed(_) => self.is_firing = true,
            Event::Pushed(Direction::Left) => self.speed = -3,
            Event::Pushed(Direction::Right) => self.speed = 3,
            Event::Timer => {
                self.x += self.speed;
                context.start_timer(STEP_MS);
            }
            _ => {}
        }
    }

    fn release(&mut self, _: impl Context, control: Control<Input>) {
        match control {
            Control::Arrow(_) => self.speed = 0,
            Control::Button(_) => self.is_firing = false,
        }
    }

    fn is_asleep(&self) -> bool {
        self.is_asleep
    }
}

/// The console and its view, on board `B` with display `D`.
pub struct Rover<B, D>(PhantomData<(B, D)>);
pub type OnOled = Rover<WithOled, Oled>;
pub type OnTft = Rover<WithTft, Tft>;

impl<B, D: Surface> View for Rover<B, D> {
    const NEW: Self = Self(PhantomData);
    type Game = Flight;
    type Display = Graphics<D>;

    fn draw(&mut self, chip: impl Chip, display: &mut Graphics<D>, game: &Flight) {
        display.paint(chip, |drawing| {
            drawing.text(2, 2, text!("Steps"));
            drawing.number(38, 2, game.x.unsigned_abs() / 3);
            if game.is_firing {
                drawing.text(80, 2, text!("Fire"));
            }
            drawing.set_ink(Rgb::hex(0x58_C0_FF));
            drawing.line(0, 63, game.x + 45, 38);
            drawing.set_scale(2);
            drawing.sprite(game.x + 40, 30, SHIP);
        });
    }
}

impl<B: Board + 'static, D: Surface + 'static> Manifest for Rover<B, D> {
    const ABOUT: About = About::titled("rover", "Rover");
    const SETTINGS_TAG: u8 = b'r';
    const SELF_TEST: Input = FIRE;
    const CHANGE: Input = NAP;
    type Board = B;
    type Game = Flight;
    type View = Self;

    fn action(button: Input) -> Option<Input> {
        Some(button)
    }
}
