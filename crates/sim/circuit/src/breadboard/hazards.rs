//! Currents that would harm a part.

use gridcade_formats::board::Kind;

use super::{
    Socket,
    network::Driver,
    pins::spoken,
    solver::{Drive, Law, Solution},
};

/// The absolute maximum of a pin, and about that of an LED.
const MOST_AMPS: f64 = 0.040;
/// Two outputs against each other pass 100 mA.
const SHORT_AMPS: f64 = 0.090;
/// No pin can give an LED this much, and none outlives it.
const BURNING_AMPS: f64 = 0.150;
/// What USB gives.
const SUPPLY_AMPS: f64 = 0.500;

impl Socket<'_> {
    pub(super) fn check_currents(&mut self, island: usize, solution: &Solution) {
        if solution.most_amps > MOST_AMPS {
            self.explain_current(island, solution);
        }
    }

    /// One cause gets one message: the LED's or the contact's if there is one, and else the pin's.
    #[cold]
    fn explain_current(&mut self, island: usize, solution: &Solution) {
        let (board, network) = (&*self.board, &self.board.network);
        let island = &network.islands[island];
        let mut is_explained = false;
        for (&branch, amps) in island.branches.iter().zip(&solution.amps) {
            let (branch, amps) = (&network.branches[branch], amps.abs());
            let part = &board.board.parts[branch.part];
            let is_led = matches!(branch.law, Law::Diode { .. }) && part.kind != Kind::Diode;
            if is_led && amps > BURNING_AMPS {
                let objection = "it burns out, with no resistor between it and the supply; put \
                                 220 ohms or more in series";
                self.faults.report(&part.id, objection);
            } else if is_led && amps > MOST_AMPS {
                let objection = "more than 40 mA flows through it, which wears it and its pin; \
                                 put a resistor of 220 ohms or more in series";
                self.faults.warn(&part.id, objection);
            } else if amps > SUPPLY_AMPS {
                let objection = "it makes a short circuit from the supply to GND";
                return self.faults.report(&part.id, objection);
            }
            is_explained |= is_led && amps > MOST_AMPS;
        }
        let amps = |driver: &Driver| driver.drive.amps(network.volts[driver.net].unwrap_or(0.0));
        let drivers = island
            .drivers
            .iter()
            .map(|&driver| &network.drivers[driver]);
        let mut loaded = drivers.filter(|driver| !is_explained && amps(driver) > MOST_AMPS);
        let Some(first) = loaded.next() else { return };
        let name = |driver: &Driver| match driver.owner {
            (part, pin) if part == board.board.chip.1 => spoken(pin),
            (part, pin) => format!("{}:{pin}", board.id(part)),
        };
        let rival = loaded.find(|other| other.drive != first.drive);
        if amps(first).max(rival.map_or(0.0, amps)) < SHORT_AMPS {
            let objection = "its load takes more than the pin's limit of 40 mA; use a larger \
                             resistor, or a transistor";
            return self.faults.warn(&name(first), objection);
        }
        let objection = match (rival, first.drive) {
            (Some(rival), _) => format!(
                "a short circuit: it and {} are outputs that are joined, and one is high while \
                 the other is low; make one an input, or part them",
                name(rival)
            ),
            (None, drive) => {
                let (level, rail) = match drive {
                    Drive::High => ("high", "GND"),
                    _ => ("low", "the supply"),
                };
                let parts = board.parts_around(first.net);
                let mut contacts = parts
                    .filter(|part| matches!(part.kind, Kind::Button | Kind::SlideSwitch { .. }));
                let cause = contacts.next().map_or("a wire", |part| &part.id);
                format!(
                    "a short circuit: it is an output that drives {level}, and {cause} joins it \
                     to {rail}; make it an input"
                )
            }
        };
        self.faults.report(&name(first), &objection);
    }
}
