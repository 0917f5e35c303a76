//! An Uno and a breadboard: which hole each lead and wire goes in, as a picture and as steps.
//!
//! The breadboard stands upright with row 1 at the top. Each run of the schematic gets rows of its
//! own, and goes from the Uno on the left to its module on the right.

mod holes;
mod nano;
mod parts;
mod picture;
mod placer;
mod steps;
#[cfg(test)]
mod tests;
mod uno;

use gridcade_circuit::schematic::{ChipPin, Component, Rail, Schematic};
use holes::Hole;

/// Where everything goes.
pub(crate) struct Layout {
    schematic: Schematic,
    /// What the right + rail carries. The left one has 5 V.
    right_supply: Rail,
    steps: Vec<Step>,
}

/// One numbered step.
#[derive(Clone)]
struct Step {
    /// The index of its section in the schematic.
    section: usize,
    /// Its first row.
    row: i32,
    /// When it is needed, if its whole run goes through an optional part.
    only: Option<&'static str>,
    items: Vec<Item>,
}

/// One thing to plug in.
#[derive(Clone)]
enum Item {
    Wire([Point; 2]),
    Part(Part),
    /// A leg of the section's module.
    Leg(&'static str, Hole),
}

/// A component in its holes.
#[derive(Clone)]
struct Part {
    component: Component,
    /// The anode or plus end first.
    leads: [Hole; 2],
    /// A button's other two legs, or a potentiometer's third.
    spare: Vec<Hole>,
}

/// Where a wire ends.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Point {
    Hole(Hole),
    Header(ChipPin),
    /// A pin of the section's module.
    Module(&'static str),
}

impl Layout {
    /// The supply line that a hole is on.
    fn rail(&self, hole: Hole) -> Option<Rail> {
        hole.rail(self.right_supply)
    }

    fn items(&self) -> impl Iterator<Item = (&Step, &Item)> {
        let steps = self.steps.iter();
        steps.flat_map(|step| step.items.iter().map(move |item| (step, item)))
    }

    /// A half-size breadboard has 30 rows.
    pub(crate) fn fits_half_size(&self) -> bool {
        self.last_row() <= 30
    }

    /// The last row that has anything in it.
    fn last_row(&self) -> i32 {
        let holes = self.items().flat_map(|(_, item)| item.holes());
        let rows = holes
            .map(Hole::row)
            .chain(self.steps.iter().map(|step| step.row));
        rows.max().unwrap_or_default()
    }
}

impl Item {
    fn holes(&self) -> Vec<Hole> {
        match self {
            Self::Wire(ends) => ends.iter().filter_map(Point::hole).collect(),
            Self::Part(part) => [&part.leads[..], &part.spare].concat(),
            Self::Leg(_, hole) => vec![*hole],
        }
    }
}

impl Point {
    fn hole(&self) -> Option<Hole> {
        match self {
            Self::Hole(hole) => Some(*hole),
            _ => None,
        }
    }
}
