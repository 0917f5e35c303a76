//! Gives each lead and wire its hole.

use std::{collections::BTreeSet, mem};

use gridcade_circuit::schematic::{
    self as schematic, ChipPin, Component, End, Kind, Mounting, Rail, Run, Schematic, Section,
};
use gridcade_devices::wiring::{Mcu, Wiring};

use super::{
    Item, Layout, Part, Point, Step,
    holes::{Hole, ROWS, STRIP_HOLES, Side, Strip},
};

/// The holes of a strip, from the groove outwards, by what they are kept for.
const INNER: i32 = 0;
const MIDDLE: i32 = 2;
const JUMPER: i32 = 3;
const OUTER: i32 = 4;

const POWER_ROW: i32 = 3;
const FIRST_ROW: i32 = 7;

impl Layout {
    /// `None` for a bare chip, and for more parts than one breadboard holds.
    pub(crate) fn of(wiring: &Wiring) -> Option<Self> {
        if wiring.mcu != Mcu::Atmega328p {
            return None;
        }
        let schematic = Schematic::of(wiring);
        let (power, parts) = schematic.sections.split_first()?;
        let has_three_volts = schematic.connects(&ChipPin::printed("3V3"));
        let mut placer = Placer {
            right_supply: if has_three_volts {
                Rail::ThreeVolts
            } else {
                Rail::FiveVolts
            },
            free_row: FIRST_ROW,
            used: BTreeSet::new(),
            bulky: Vec::new(),
            shared: Vec::new(),
            items: Vec::new(),
        };
        let mut steps = vec![placer.power(power)];
        for (index, section) in (1..).zip(parts) {
            steps.extend(placer.section(index, section));
        }
        let right_supply = placer.right_supply;
        let layout = Self {
            schematic,
            right_supply,
            steps,
        };
        (layout.last_row() <= ROWS).then_some(layout)
    }
}

struct Placer {
    right_supply: Rail,
    /// The first row that the next part may have.
    free_row: i32,
    used: BTreeSet<Hole>,
    /// The strips that a large body lies over.
    bulky: Vec<Strip>,
    /// Strips that belong with a pin whose own run is elsewhere. A header has one socket a pin.
    shared: Vec<(ChipPin, Strip)>,
    /// Those of the step in hand.
    items: Vec<Item>,
}

impl Placer {
    fn power(&mut self, section: &Section) -> Step {
        for run in &section.runs {
            if let (End::Chip(pin), End::Rail(rail)) = (&run.from, &run.to) {
                let hole = self.rail_hole(*rail, Side::Left.at(POWER_ROW));
                self.items
                    .push(Item::Wire([Point::Header(pin.clone()), Point::Hole(hole)]));
            }
        }
        for (row, rail) in (POWER_ROW + 1..).zip([Rail::Ground, self.right_supply]) {
            if rail != Rail::ThreeVolts {
                let ends = Side::BOTH.map(|side| self.rail_hole(rail, side.at(row)));
                self.wire(ends);
            }
        }
        self.step(0, POWER_ROW, None)
    }

    fn section(&mut self, index: usize, section: &Section) -> Vec<Step> {
        let mut steps = Vec::new();
        let is_open = |run: &&Run| run.from == End::Open || run.to == End::Open;
        for run in section.runs.iter().filter(|run| !is_open(run)) {
            let row = self.free_row;
            self.run(run, section.mounting);
            let only = run.steps.iter().find_map(|step| match step {
                schematic::Step::Through(part) => part.only,
                schematic::Step::Branch(..) => None,
            });
            steps.push(self.step(index, row, only));
        }
        // A module's box needs a little room below it.
        self.free_row += i32::from(section.module.is_some() && section.mounting == Mounting::Pins);
        steps
    }

    fn step(&mut self, section: usize, row: i32, only: Option<&'static str>) -> Step {
        let items = mem::take(&mut self.items);
        Step {
            section,
            row,
            only,
            items,
        }
    }

    fn run(&mut self, run: &Run, mounting: Mounting) {
        let row = self.free_row;
        if let (End::Module(pin), Mounting::Pins, []) = (&run.to, mounting, &run.steps[..]) {
            let from = self.source(&run.from, Side::Right.at(row));
            self.items.push(Item::Wire([from, Point::Module(pin)]));
            self.free_row += 1;
            return;
        }
        // Side paths alone need no way across the groove, so they stay on their module's side.
        let is_branch = |step| matches!(step, &schematic::Step::Branch(..));
        let mut here = if run.steps.iter().all(is_branch) {
            Side::Right.at(row)
        } else {
            Side::Left.at(row)
        };
        self.connect(&run.from, here, mounting);
        for step in &run.steps {
            match step {
                schematic::Step::Through(part) => here = self.through(*part, here),
                schematic::Step::Branch(part, End::Rail(rail)) => {
                    let leads = [self.hole(here, OUTER), self.rail_hole(*rail, here)];
                    self.part(*part, leads, Vec::new());
                }
                schematic::Step::Branch(part, end) => match (self.through(*part, here), end) {
                    (far, End::Chip(pin)) => self.shared.push((pin.clone(), far)),
                    (far, end) => self.connect(end, far, mounting),
                },
            }
        }
        self.connect(&run.to, here, mounting);
    }

    fn source(&mut self, end: &End, near: Strip) -> Point {
        match end {
            End::Chip(pin) => Point::Header(pin.clone()),
            End::Rail(rail) => Point::Hole(self.rail_hole(*rail, near)),
            End::Module(pin) => Point::Module(pin),
            End::Open => unreachable!("open runs are not placed"),
        }
    }

    fn connect(&mut self, end: &End, strip: Strip, mounting: Mounting) {
        if let (End::Module(leg), true) = (end, mounting != Mounting::Pins) {
            let hole = self.hole(strip, INNER + 1);
            return self.items.push(Item::Leg(leg, hole));
        }
        let depth = match (end, strip.side) {
            (End::Rail(_), _) => OUTER,
            // Short of the wire that leaves for the module, so that the two do not overlap.
            (End::Chip(_), Side::Right) => INNER,
            _ => JUMPER,
        };
        let mut ends = [
            self.source(end, strip),
            Point::Hole(self.hole(strip, depth)),
        ];
        if strip.side == Side::Right && !matches!(end, End::Chip(_)) {
            ends.reverse();
        }
        self.items.push(Item::Wire(ends));
        let is_ours = |(pin, _): &mut (ChipPin, Strip)| matches!(end, End::Chip(it) if it == pin);
        let others: Vec<_> = self.shared.extract_if(.., is_ours).collect();
        let (mut last, mut depth) = (strip, MIDDLE);
        for (_, other) in others.into_iter().rev() {
            let ends = [last, other].map(|strip| self.hole(strip, depth));
            self.wire(ends);
            (last, depth) = (other, JUMPER);
        }
    }

    /// Places a component with one lead joined to `here`, and gives the strip of the other.
    fn through(&mut self, part: Component, here: Strip) -> Strip {
        let (leads, spare) = match part.kind {
            // Opposite corners are apart until it is pressed, whichever way it is turned.
            Kind::Button => {
                let near = self.before_groove(here);
                let [across, far] = [0, 2].map(|rows| Side::Right.at(near.row + rows));
                let legs = [near, far, across, near.down(2)];
                let [near, far, spare @ ..] = legs.map(|strip| self.hole(strip, INNER));
                ([near, far], spare.into())
            }
            Kind::Rheostat { .. } => {
                let near = self.clear_of_bodies(here);
                let [end, wiper, spare] = [0, 2, 4].map(|rows| self.under_body(near.down(rows)));
                ([end, wiper], vec![spare])
            }
            Kind::Buzzer => {
                let near = self.clear_of_bodies(here);
                (
                    [0, 3].map(|rows| self.under_body(near.down(rows))),
                    Vec::new(),
                )
            }
            _ => {
                let near = self.before_groove(here);
                let far = Side::Right.at(near.row);
                (
                    [self.hole(near, INNER + 1), self.hole(far, INNER)],
                    Vec::new(),
                )
            }
        };
        self.part(part, leads, spare);
        leads[1].strip()
    }

    /// `leads` are in the order that the run meets them.
    fn part(&mut self, component: Component, leads: [Hole; 2], spare: Vec<Hole>) {
        let leads = component.ends_in_order().map(|end| leads[end]);
        self.items.push(Item::Part(Part {
            component,
            leads,
            spare,
        }));
    }

    /// A left strip that is joined to `here`, and has an empty one across the groove.
    fn before_groove(&mut self, here: Strip) -> Strip {
        let across = |depth| Hole::Strip(Side::Right.at(here.row), depth);
        if (0..STRIP_HOLES).any(|depth| self.used.contains(&across(depth))) {
            self.extend(here, Side::Left, MIDDLE)
        } else {
            here
        }
    }

    fn clear_of_bodies(&mut self, here: Strip) -> Strip {
        if self.bulky.contains(&here) {
            self.extend(here, here.side, INNER)
        } else {
            here
        }
    }

    /// Wires `here` to a new row.
    fn extend(&mut self, here: Strip, side: Side, depth: i32) -> Strip {
        let there = side.at(self.free_row);
        let ends = [here, there].map(|strip| self.hole(strip, depth));
        self.wire(ends);
        there
    }

    fn wire(&mut self, ends: [Hole; 2]) {
        self.items.push(Item::Wire(ends.map(Point::Hole)));
    }

    fn under_body(&mut self, strip: Strip) -> Hole {
        self.bulky.push(strip);
        self.hole(strip, MIDDLE)
    }

    /// The free hole of `strip` that is nearest to `depth`. An empty row is kept below it.
    fn hole(&mut self, strip: Strip, depth: i32) -> Hole {
        self.free_row = self.free_row.max(strip.row + 2);
        let holes = (0..STRIP_HOLES).map(|it| (it.abs_diff(depth), Hole::Strip(strip, it)));
        self.take_nearest(holes)
    }

    fn rail_hole(&mut self, rail: Rail, near: Strip) -> Hole {
        let strips = (1..=ROWS).flat_map(|row| Side::BOTH.map(|side| side.at(row)));
        let holes = strips.flat_map(|strip| [Hole::Plus(strip), Hole::Minus(strip)]);
        let right_supply = self.right_supply;
        let on_rail = holes.filter(|hole| hole.exists() && hole.rail(right_supply) == Some(rail));
        let distance = |hole: Hole| {
            (
                hole.strip().side != near.side,
                hole.row().abs_diff(near.row),
            )
        };
        self.take_nearest(on_rail.map(|hole| (distance(hole), hole)))
    }

    fn take_nearest<D: Ord>(&mut self, holes: impl Iterator<Item = (D, Hole)>) -> Hole {
        let nearest = holes.filter(|(_, hole)| !self.used.contains(hole)).min();
        let (_, hole) = nearest.expect("no run fills a strip, and no board a rail");
        self.used.insert(hole);
        hole
    }
}
