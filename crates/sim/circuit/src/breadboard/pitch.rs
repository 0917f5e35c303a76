//! A buzzer on any pin, and the pitch of what drives it.

use gridcade_formats::board::Part;

use super::{Wave, nets, network::Network, solver::Law};
use crate::{CYCLES_PER_MS as MS, Cycles, parts::Buzzer};

/// A piezo takes next to no current.
const OHMS: f64 = 100_000.0;
/// 20 Hz.
const LONGEST_PERIOD: Cycles = 50 * MS;
/// Another interrupt may hold up the one that makes the edges for this long.
const JITTER: Cycles = 160;

pub(super) struct Sounder {
    pub branch: usize,
    volts: f64,
    /// A timer's output drives it, so the period is known without counting.
    has_wave: bool,
    /// The first and last rising edge of a run of like periods, and how many lie between them.
    run: Option<(Cycles, Cycles, u64)>,
    /// The period of the counted tone that is sounding.
    period: Option<Cycles>,
}

fn is_like(period: Cycles, other: Cycles) -> bool {
    period.abs_diff(other) <= other / 64 + JITTER
}

impl Sounder {
    pub(super) fn new(network: &mut Network, place: usize, part: &Part) -> Self {
        Self {
            branch: network.add_branch(place, nets(part, ["1", "2"]), Law::Resistor(OHMS)),
            volts: 0.0,
            has_wave: false,
            run: None,
            period: None,
        }
    }

    /// `amps` is what flows through it now.
    pub(super) fn sense(&mut self, now: Cycles, amps: f64, buzzer: &mut Buzzer) {
        // Any upward step counts, so it works either way round.
        let volts = amps * OHMS;
        if volts - std::mem::replace(&mut self.volts, volts) > 1.0 && !self.has_wave {
            self.count_edge(now, buzzer);
        }
    }

    /// A timer starts, changes or stops a wave on one of its leads.
    pub(super) fn set_wave(&mut self, now: Cycles, wave: Option<Wave>, buzzer: &mut Buzzer) {
        (self.has_wave, self.run, self.period) = (wave.is_some(), None, None);
        let sounding = wave.filter(|wave| wave.duty > 0.0 && wave.duty < 1.0);
        buzzer.set_period(now, sounding.map(|wave| wave.period));
    }

    /// Ends the tone if its next edge is overdue.
    pub(super) fn advance(&mut self, now: Cycles, buzzer: &mut Buzzer) {
        if let (Some(period), Some((_, last, _))) = (self.period, self.run)
            && now > last + 3 * period
        {
            self.period = None;
            buzzer.set_period(last + period, None);
        }
    }

    fn count_edge(&mut self, now: Cycles, buzzer: &mut Buzzer) {
        self.advance(now, buzzer);
        let (first, periods) = match self.run {
            Some((_, last, _)) if now <= last || now - last > LONGEST_PERIOD => (now, 0),
            Some((first, last, periods @ 1..)) if is_like(now - last, (last - first) / periods) => {
                (first, periods + 1)
            }
            Some((_, last, _)) => (last, 1),
            None => (now, 0),
        };
        self.run = Some((first, now, periods));
        if periods < 3 {
            return;
        }
        let period = (now - first + periods / 2) / periods;
        if periods == 3 && !self.period.is_some_and(|known| is_like(period, known)) {
            buzzer.set_period(first, Some(period as u32));
        }
        buzzer.refine((1000 * MS * periods + (now - first) / 2) / (now - first));
        self.period = Some(period);
    }
}
