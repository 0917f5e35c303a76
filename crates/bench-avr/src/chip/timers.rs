//! The timers. Each skips from one count at which something happens to the next.

use gridcade_circuit::{CYCLES_PER_MS, Cycles, Wave};

use super::{
    bus::{Bus, NEVER},
    ports::{Override, User},
    waveform::{Action, Clock, Shape, Top, Waveform},
};

/// Below 50 Hz the eye sees each edge.
const SLOWEST_WAVE: u32 = 20 * CYCLES_PER_MS as u32;

#[derive(Default)]
pub(super) struct Timer {
    waveform: Waveform,
    count: u16,
    /// The time at which `count` was right.
    pub counted_to: Cycles,
    is_falling: bool,
    /// Writing the counter blocks a match at the next count.
    is_match_blocked: bool,
    /// As written, and as they are in use.
    buffered: [u16; 2],
    compares: [u16; 2],
    capture: u16,
    outputs: [bool; 2],
}

impl Timer {
    fn top(&self, compares: [u16; 2]) -> u16 {
        match self.waveform.top {
            Top::Fixed(top) => top,
            Top::CompareA => compares[0],
            Top::Capture => self.capture,
        }
    }

    /// How many counts pass before the one at which something happens.
    fn quiet_counts(&self, most: u16) -> u16 {
        let [a, b] = self.compares;
        // The overflow comes with the count that reaches zero.
        let end = if self.is_falling { 1 } else { most };
        let turn = if self.waveform.goes_both_ways() {
            0
        } else {
            end
        };
        let marks = [a, b, self.top(self.compares), end, turn].into_iter();
        let ahead = marks.filter_map(|mark| match self.is_falling {
            true => self.count.checked_sub(mark),
            false => mark.checked_sub(self.count),
        });
        if self.is_match_blocked {
            0
        } else {
            ahead.min().unwrap_or(0)
        }
    }

    fn act(&mut self, channel: usize, is_pulse_start: bool) {
        let output = &mut self.outputs[channel];
        match self.waveform.actions[channel] {
            Action::Disconnected => {}
            Action::Toggle => *output ^= true,
            action => *output = (action == Action::Set) != is_pulse_start,
        }
    }
}

impl Bus<'_> {
    fn most(&self, index: usize) -> u16 {
        if self.map.timers[index].capture.is_some() {
            u16::MAX
        } else {
            0xFF
        }
    }

    /// Brings the count up to `time`, before which nothing is due.
    fn count_to(&mut self, index: usize, time: Cycles) {
        let (origin, time) = (self.io.prescaler_origin, self.io.halted_at.unwrap_or(time));
        let timer = &mut self.io.timers[index];
        let (from, time) = (timer.counted_to, time.max(timer.counted_to));
        timer.counted_to = time;
        if let Clock::Divided(shift) = timer.waveform.clock {
            let counts = (((time - origin) >> shift) - ((from - origin) >> shift)) as u16;
            let step = if timer.is_falling {
                counts.wrapping_neg()
            } else {
                counts
            };
            timer.count = timer.count.wrapping_add(step);
        }
    }

    fn schedule_timer(&mut self, index: usize) {
        let (timer, origin) = (&self.io.timers[index], self.io.prescaler_origin);
        let at = match timer.waveform.clock {
            Clock::Divided(shift) => {
                let counts = Cycles::from(timer.quiet_counts(self.most(index))) + 1;
                origin + ((((timer.counted_to - origin) >> shift) + counts) << shift)
            }
            _ => NEVER,
        };
        self.schedule(index, at);
    }

    pub(super) fn step_timer(&mut self, index: usize) {
        let (most, origin) = (self.most(index), self.io.prescaler_origin);
        let timer = &mut self.io.timers[index];
        let Clock::Divided(shift) = timer.waveform.clock else {
            return;
        };
        let quiet = timer.quiet_counts(most);
        timer.count = if timer.is_falling {
            timer.count - quiet
        } else {
            timer.count + quiet
        };
        let counts = ((timer.counted_to - origin) >> shift) + Cycles::from(quiet) + 1;
        timer.counted_to = origin + (counts << shift);
        self.tick(index);
        self.schedule_timer(index);
    }

    /// One count. A match takes effect as the counter leaves the value.
    fn tick(&mut self, index: usize) {
        let (map, most) = (&self.map.timers[index], self.most(index));
        let timer = &mut self.io.timers[index];
        let (count, top, shape) = (timer.count, timer.top(timer.compares), timer.waveform.shape);
        let (outputs, both_ways) = (timer.outputs, timer.waveform.goes_both_ways());
        let mut flags = 0;
        if both_ways && (count == 0 || count == top) {
            timer.is_falling = count != 0;
            if timer.is_falling == (shape == Shape::PhaseCorrect) || top == 0 {
                timer.compares = timer.buffered;
            }
        }
        let is_blocked = std::mem::take(&mut timer.is_match_blocked);
        for (channel, &(_, _, flag)) in map.compares.iter().enumerate() {
            let compare = timer.compares[channel];
            if count == compare && !is_blocked {
                flags |= flag;
                timer.act(channel, timer.is_falling);
            } else if both_ways && count == top && timer.waveform.actions[channel] != Action::Toggle
            {
                // The pulse stays symmetrical when its width has just changed.
                timer.act(channel, compare > top);
            }
        }
        if count == top && timer.waveform.top == Top::Capture {
            flags |= map.capture.map_or(0, |(_, _, flag)| flag);
        }
        timer.count = match timer.is_falling {
            true => count - 1,
            false if count == most || count == top => 0,
            false => count + 1,
        };
        let has_wrapped = timer.count == 0;
        if shape == Shape::FastPwm && has_wrapped {
            timer.compares = timer.buffered;
            for channel in 0..2 {
                if timer.waveform.actions[channel] != Action::Toggle {
                    timer.act(channel, true);
                }
            }
        }
        if has_wrapped && (shape != Shape::Plain || count == most) {
            flags |= map.overflow.1;
        }
        let has_edge = timer.outputs != outputs;
        if self.core.get(map.overflow.0) & flags != flags {
            self.set((map.overflow.0, flags), true);
        }
        if has_edge {
            self.drive_outputs(index);
        }
    }

    fn drive_outputs(&mut self, index: usize) {
        let timer = &self.io.timers[index];
        for (channel, &(_, pin, _)) in self.map.timers[index].compares.iter().enumerate() {
            let how = match timer.waveform.actions[channel] {
                Action::Disconnected => Override::None,
                _ => Override::Level(timer.outputs[channel]),
            };
            self.io.ports.take(User::Timer, pin, how);
        }
        self.drive_pins();
    }

    /// Tells the circuit the pitch and the duty of each output, which are then exact.
    pub(super) fn publish_waves(&mut self, index: usize) {
        for (channel, &(_, pin, _)) in self.map.timers[index].compares.iter().enumerate() {
            let timer = &self.io.timers[index];
            let wave = match timer.waveform.clock {
                Clock::Divided(shift) if self.io.ports.is_output(pin) => (timer.waveform)
                    .wave(channel, timer.buffered[channel], timer.top(timer.buffered))
                    .map(|(counts, duty)| Wave {
                        period: counts << shift,
                        duty,
                    }),
                _ => None,
            };
            let (now, wave) = (self.now, wave.filter(|wave| wave.period <= SLOWEST_WAVE));
            self.socket().set_wave(now, pin, wave);
        }
    }

    /// These pins have just changed. A timer may count one, or capture by one.
    pub(super) fn count_edges(&mut self, changed: u32) {
        let levels = self.io.ports.levels;
        let has_edge = |pin: usize, is_rising| {
            changed >> pin & 1 == 1 && (levels >> pin & 1 == 1) == is_rising
        };
        for (index, map) in self.map.timers.iter().enumerate() {
            let waveform = self.io.timers[index].waveform;
            if let (Clock::Pin { is_rising }, Some(pin)) = (waveform.clock, map.clock_pin)
                && has_edge(pin, is_rising)
            {
                self.tick(index);
            }
            if let Some((_, pin, flag)) = map.capture
                && has_edge(pin, waveform.captures_rising)
                && waveform.top != Top::Capture
            {
                // Another event of this very cycle may have made the edge, ahead of the timer's.
                self.count_to(index, self.now.saturating_sub(1));
                self.io.timers[index].capture = self.io.timers[index].count;
                self.set((map.overflow.0, flag), true);
            }
        }
    }

    pub(super) fn write_timer(&mut self, index: usize, address: u16, value: u8) {
        let map = &self.map.timers[index];
        self.count_to(index, self.now);
        let high = if map.capture.is_some() {
            self.io.high_byte
        } else {
            0
        };
        let (word, timer) = (
            u16::from_le_bytes([value, high]),
            &mut self.io.timers[index],
        );
        let (force_register, first) = map.force;
        let forces = [first, first >> 1].map(|bit| if address == force_register { bit } else { 0 });
        if map.control.contains(&address) || address == force_register {
            let strobes: u8 = forces.iter().take(map.compares.len()).sum();
            self.core.set(address, value & !strobes);
            timer.waveform = Waveform::read(self.core, map);
            timer.is_falling &= timer.waveform.goes_both_ways();
            for (channel, force) in forces.into_iter().enumerate() {
                if value & strobes & force != 0 && timer.waveform.shape == Shape::Plain {
                    timer.act(channel, false);
                }
            }
        } else if address == map.count {
            (timer.count, timer.is_match_blocked) = (word, true);
        } else if let Some(channel) = map.compares.iter().position(|unit| unit.0 == address) {
            timer.buffered[channel] = word;
        } else if map.capture.is_some_and(|unit| unit.0 == address) {
            timer.capture = word;
        } else {
            return self.io.high_byte = value;
        }
        if timer.waveform.shape == Shape::Plain {
            timer.compares = timer.buffered;
        }
        self.schedule_timer(index);
        self.publish_waves(index);
        self.drive_outputs(index);
    }

    pub(super) fn read_timer(&mut self, index: usize, address: u16) -> u8 {
        let map = &self.map.timers[index];
        let is_wide = map.capture.is_some();
        if map.control.contains(&address) || address == map.force.0 {
            return self.core.get(address);
        }
        self.count_to(index, self.now);
        let (timer, low) = (
            &self.io.timers[index],
            if is_wide { address & !1 } else { address },
        );
        if let Some(channel) = map.compares.iter().position(|unit| unit.0 == low) {
            return timer.buffered[channel].to_le_bytes()[usize::from(address - low)];
        }
        if address != low {
            return self.io.high_byte;
        }
        let [value, high] = if address == map.count {
            timer.count
        } else {
            timer.capture
        }
        .to_le_bytes();
        if is_wide {
            self.io.high_byte = high;
        }
        value
    }
}
