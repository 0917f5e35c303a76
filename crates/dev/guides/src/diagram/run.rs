//! One run, drawn from left to right. Its branches hang below it, so no two wires cross.

use super::{
    CHIP_RIGHT, MODULE_LEFT,
    symbols::{self, REACH},
};
use crate::canvas::Canvas;
use gridcade_circuit::schematic::{Component, End, Rail, Run, Step};

/// The middle of a run's first component, and the distance to each next one.
const FIRST_PLACE: i32 = 340;
const PITCH: i32 = 104;
/// Where runs end when they do not end on a module.
const RIGHT_END: i32 = 700;
const TAG: [i32; 2] = [52, 20];
const LEFT_TAG: i32 = CHIP_RIGHT + 30;
/// The height that a bare wire takes, and one with a labelled component.
const BARE_ROW: i32 = 28;
const FULL_ROW: i32 = 56;

/// A wire being drawn towards the right.
struct Pen {
    x: i32,
    y: i32,
}

impl Pen {
    fn wire_to(&mut self, canvas: &mut Canvas, x: i32) {
        canvas.path("", &format!("M{} {}H{x}", self.x, self.y));
        self.x = x;
    }

    fn through(&mut self, canvas: &mut Canvas, component: &Component, middle: i32) {
        self.wire_to(canvas, middle - REACH);
        symbols::draw(canvas, component, [middle, self.y]);
        self.x = middle + REACH;
    }
}

/// Draws a run below `above`, the height of the last wire. Gives the height of its lowest wire.
pub(super) fn draw(canvas: &mut Canvas, run: &Run, above: i32) -> i32 {
    let is_bare = run
        .steps
        .iter()
        .all(|step| matches!(step, Step::Branch(..)));
    let y = above + if is_bare { BARE_ROW } else { FULL_ROW };
    let lowest = y + FULL_ROW * run.branches().count() as i32;
    let mut pen = start(canvas, &run.from, y);
    // The first branch hangs lowest, so that the later ones end above it.
    let (mut place, mut branch_y) = (FIRST_PLACE, lowest);
    for step in &run.steps {
        match step {
            Step::Through(component) => {
                pen.through(canvas, component, place);
                place += PITCH;
            }
            Step::Branch(component, end) => {
                branch(canvas, component, end, [place - PITCH / 2, y], branch_y);
                place += PITCH / 2;
                branch_y -= FULL_ROW;
            }
        }
    }
    lowest.max(finish(canvas, &run.to, pen, place))
}

fn start(canvas: &mut Canvas, from: &End, y: i32) -> Pen {
    let x = match from {
        End::Chip(_) => {
            chip_pin(canvas, from, y);
            CHIP_RIGHT
        }
        End::Rail(_) => {
            tag(canvas, from, [LEFT_TAG, y]);
            LEFT_TAG + TAG[0]
        }
        End::Open | End::Module(_) => {
            canvas.text("small end", [MODULE_LEFT - 30, y], name(from));
            MODULE_LEFT - 20
        }
    };
    Pen { x, y }
}

/// Gives the height at which the wire ends.
fn finish(canvas: &mut Canvas, to: &End, mut pen: Pen, place: i32) -> i32 {
    match to {
        End::Chip(_) => {
            let (turn, y) = (place - PITCH / 2, pen.y + BARE_ROW);
            canvas.path("", &format!("M{} {}H{turn}V{y}H{CHIP_RIGHT}", pen.x, pen.y));
            chip_pin(canvas, to, y);
            return y;
        }
        End::Rail(_) => {
            pen.wire_to(canvas, RIGHT_END);
            tag(canvas, to, [RIGHT_END, pen.y]);
        }
        End::Module(name) => {
            pen.wire_to(canvas, MODULE_LEFT);
            canvas.text("bold", [MODULE_LEFT + 10, pen.y], name);
        }
        End::Open => {
            pen.wire_to(canvas, pen.x + 20);
            canvas.text("small", [pen.x + 10, pen.y], name(to));
        }
    }
    pen.y
}

fn branch(canvas: &mut Canvas, component: &Component, end: &End, [x, top]: [i32; 2], y: i32) {
    canvas.dot("solid", [x, top], 4);
    canvas.path("", &format!("M{x} {top}V{y}h1"));
    let mut pen = Pen { x, y };
    pen.through(canvas, component, x + PITCH / 2);
    pen.wire_to(canvas, x + PITCH);
    tag(canvas, end, [pen.x, y]);
}

fn name(end: &End) -> &str {
    match end {
        End::Chip(pin) => &pin.name,
        End::Rail(rail) => rail.name(),
        End::Module(name) => name,
        End::Open => "leave unconnected",
    }
}

fn chip_pin(canvas: &mut Canvas, end: &End, y: i32) {
    canvas.text("bold light end", [CHIP_RIGHT - 10, y], name(end));
    if let End::Chip(pin) = end
        && let Some(number) = pin.number
    {
        canvas.text("light", [CHIP_RIGHT - 128, y], &format!("pin {number}"));
    }
}

/// A label that stands for a wire to the place that it names.
fn tag(canvas: &mut Canvas, end: &End, [x, y]: [i32; 2]) {
    let class = match end {
        End::Rail(Rail::Ground) => "ground",
        End::Rail(Rail::FiveVolts) => "five",
        End::Rail(Rail::ThreeVolts) => "three",
        _ => "chip",
    };
    canvas.rectangle(class, [x, y - TAG[1] / 2], TAG);
    canvas.text("bold light middle", [x + TAG[0] / 2, y], name(end));
}
