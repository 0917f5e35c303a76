//! The one main loop that serves every console, on every engine.

use gridcade_devices::{
    chip::{Board, Chip},
    controls::Input,
    leds::{self, Colour},
};

use crate::system::{BEAT, System};

/// What a board runs. [`Shell`](crate::Shell) makes one of a manifest. No method may wait for the player.
pub trait Program: Board {
    /// The state at power-on. Keep it all zero: anything else costs its size again in flash.
    const NEW: Self;

    /// Called at each tick while the controls are first read.
    fn warm_up(_chip: impl Chip) {}

    /// Begins, once the controls have been read. `held` has the masks of the buttons held at power-on.
    fn start(&mut self, chip: impl Chip, system: &mut System, held: u8);

    /// Reacts to one input, at `system.now`.
    fn handle(&mut self, chip: impl Chip, system: &mut System, input: Input);

    /// Brings the display and the LEDs up to date.
    fn draw(&mut self, chip: impl Chip);

    /// Moves any save on by a byte.
    fn keep_saving(&mut self, chip: impl Chip);

    /// Forgets what is on the display, so that the next `draw` sends all of it.
    fn forget_screen(&mut self);

    /// Puts a panic on the display, for a board with no LED to blink.
    fn draw_panic(chip: impl Chip);
}

/// A program and the loop around it.
pub struct Runner<K> {
    has_started: bool,
    /// The floating pin gave too little, so the timing of presses has to make up for it.
    needs_entropy: bool,
    system: System,
    program: K,
}

impl<K: Program> Runner<K> {
    /// The state at power-on.
    #[expect(
        clippy::declare_interior_mutable_const,
        reason = "it is only ever a first value"
    )]
    pub const NEW: Self = Self {
        has_started: false,
        needs_entropy: false,
        system: System::new(),
        program: K::NEW,
    };

    /// Handles everything that has happened, oldest first, then draws once and returns.
    #[inline(always)]
    pub fn step(&mut self, chip: impl Chip) {
        let mut changed = false;
        if !self.has_started {
            K::warm_up(chip);
            if !Self::is_warmed_up(chip) {
                return;
            }
            self.start(chip);
            changed = true;
        }
        while let Some(input) = self.next_input(chip) {
            if self.needs_entropy && input.is_press() {
                self.system.rng.get_mut().stir(self.system.now.low_byte());
            }
            self.program.handle(chip, &mut self.system, input);
            changed = true;
        }
        if changed {
            self.program.draw(chip);
        }
        self.program.keep_saving(chip);
    }

    /// Whether the power-on readings are done: held buttons, the stick's rest and the noise.
    #[inline(always)]
    fn is_warmed_up(chip: impl Chip) -> bool {
        if const { K::WIRING.uses_adc() } {
            chip.with_analog(|analog| analog.is_live())
        } else {
            chip.with_ticker(|ticker| ticker.has_ticked())
        }
    }

    #[inline(always)]
    fn start(&mut self, chip: impl Chip) {
        let held = chip.with_ticker(|ticker| ticker.held_at_power_on());
        self.needs_entropy = true;
        if const { K::WIRING.noise().is_some() } {
            let noise = chip.with_analog(|analog| analog.noise);
            self.needs_entropy = noise.is_weak();
            for &byte in &noise.seed {
                self.system.rng.get_mut().stir(byte);
            }
        }
        self.has_started = true;
        self.program.start(chip, &mut self.system, held);
    }

    #[inline(always)]
    fn next_input(&mut self, chip: impl Chip) -> Option<Input> {
        let (now, event) = chip.with_ticker(|ticker| (ticker.now(), ticker.oldest_event()));
        let horizon = event.map_or(now, |event| event.at);
        if let Some(timer) = self.system.take_timer(horizon) {
            return Some(timer);
        }
        let event = event?;
        self.system.now = event.at;
        if let Some(period_ms) = const { K::WIRING.alarm_period_ms() } {
            if self.system.take_beat(period_ms) {
                return Some(BEAT);
            }
            if event.input == Input::ALARM {
                self.system.set_alarm(chip);
            }
        }
        chip.with_ticker(|ticker| ticker.drop_oldest_event());
        Some(event.input)
    }

    /// Draws the whole screen afresh. Tests compare that with what was drawn in increments.
    pub fn redraw(&mut self, chip: impl Chip) {
        if self.has_started {
            self.program.forget_screen();
            self.program.draw(chip);
        }
    }

    /// The first answer to a panic. It trusts none of the console's state.
    pub fn begin_panic(mut chip: impl Chip) {
        if const { K::WIRING.buzzer().is_some() } {
            chip.tone(None);
        }
        // The I2C master takes no new order until the byte that it is sending has left.
        if const { K::WIRING.i2c().is_some() } {
            chip.delay_ms(1);
        }
        K::draw_panic(chip);
    }

    /// One round of the panic code, to be repeated for ever: five quick red flashes and a pause.
    pub fn blink_panic(mut chip: impl Chip) {
        for step in 0..20u8 {
            let lit = step < 10 && step % 2 == 0;
            leds::light(chip, if lit { Colour::RED } else { Colour::OFF });
            chip.delay_ms(100);
        }
    }
}
