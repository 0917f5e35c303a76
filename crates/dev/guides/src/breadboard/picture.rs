//! The layout as SVG.

use std::collections::BTreeSet;

use gridcade_circuit::schematic::{Kind, Mounting, Rail};

use super::{
    Hole, Item, Layout, Point, Step,
    holes::{ROWS, STRIP_HOLES, Side},
    parts, uno,
};
use crate::canvas::Canvas;

pub(super) type Xy = [i32; 2];

/// From one hole to the next: a tenth of an inch.
pub(super) const PITCH: i32 = 20;
const WIDTH: i32 = 1280;
/// The groove, and where row 0 would be.
const ORIGIN: Xy = [790, 160];
const HALF_WIDTH: i32 = 10 * PITCH + 10;
const NUMBERS_X: i32 = ORIGIN[0] - HALF_WIDTH - 18;
const MODULES_X: i32 = ORIGIN[0] + HALF_WIDTH + 56;

const SIGNAL_COLOURS: [&str; 7] = [
    "#1f6fe0", "#15963c", "#9339d6", "#c79a00", "#0b9fb0", "#e04a9e", "#7d5a3c",
];

const STYLE: &str = "\
text{font-size:15px}.small{font-size:15px}.tiny{font-size:12px;fill:#555c64}\
.value{font-size:14px;font-weight:bold;stroke:#f1efe9;stroke-width:4;paint-order:stroke}\
.board{fill:#f1efe9;stroke:#b9b5aa}.groove{fill:#dedad0}.uno{fill:#0b6b78}.pin{fill:#8b939b}\
.holes{stroke:#aaa69b;stroke-width:6;stroke-linecap:square}\
.socket{stroke-width:20;stroke-linecap:square}.joined{stroke:#bfe3b4;stroke-width:16;stroke-linecap:round}\
.plus{stroke:#d23b3b}.minus{stroke:#3b63d2}.lead{stroke:#6d747c;stroke-width:3}\
.metal{fill:#c4c9ce;stroke:#4c535a}.resistor{fill:#e6cfa0;stroke:#8a7548}.glass{fill:#f0905a;stroke:#8a4a28}\
.knob{fill:#2c5fb0}.lens{fill:#fff;stroke:#4c535a;stroke-width:2}\
.edge{stroke:#fff;stroke-width:7}.wire{stroke:currentColor;stroke-width:4}.plug{fill:currentColor;stroke:#fff}\
.number{fill:#ffe27a;stroke:#1b1f24}";

pub(super) fn position(hole: Hole) -> Xy {
    let side = hole.strip().side;
    let outwards = if side == Side::Left { -1 } else { 1 };
    // On both sides, + is to the left of −.
    let across = match hole {
        Hole::Strip(_, depth) => outwards * (3 * PITCH / 2 + depth * PITCH),
        Hole::Plus(_) => outwards * 17 * PITCH / 2 - PITCH / 2,
        Hole::Minus(_) => outwards * 17 * PITCH / 2 + PITCH / 2,
    };
    [ORIGIN[0] + across, row_y(hole.row())]
}

fn row_y(row: i32) -> i32 {
    ORIGIN[1] + row * PITCH
}

/// Long wires run between two rows, where they hide no hole.
fn wire_y(row: i32) -> i32 {
    row_y(row) - PITCH / 2
}

pub(super) fn line(canvas: &mut Canvas, class: &str, corners: &[Xy]) {
    let corners: Vec<_> = corners.iter().map(|[x, y]| format!("{x} {y}")).collect();
    canvas.path(class, &format!("M{}", corners.join(" ")));
}

impl Layout {
    /// The SVG file.
    pub(crate) fn picture(&self, title: &str) -> String {
        let title = format!("{title}: on a breadboard");
        let rows = (self.last_row() + 2).clamp(30, ROWS);
        let mut canvas = Canvas::default();
        canvas.text("title", [24, 36], &title);
        let key = "The yellow numbers are the guide's steps. A wire connects only at its round ends. Holes on one green bar are joined inside the board.";
        canvas.text("small", [24, 66], key);
        if self.schematic.components().any(|part| part.only.is_some()) {
            canvas.text(
                "small",
                [ORIGIN[0] - HALF_WIDTH, 36],
                "A part in a dashed box is optional: its step says when it is needed.",
            );
        }
        uno::draw(&mut canvas);
        self.breadboard(&mut canvas, rows);
        for steps in self
            .steps
            .chunk_by(|one, other| one.section == other.section)
        {
            self.module(&mut canvas, steps);
        }
        let placed = || {
            self.items().filter_map(|(_, item)| match item {
                Item::Part(part) => Some(part),
                _ => None,
            })
        };
        placed().for_each(|part| parts::draw(&mut canvas, part));
        self.wires(&mut canvas);
        placed().for_each(|part| parts::label(&mut canvas, part));
        for (number, step) in (1..).zip(&self.steps) {
            // Beside where its first wire starts.
            let starts_right = matches!(step.items[0], Item::Wire([Point::Hole(hole), _]) if hole.strip().side == Side::Right);
            let x = if starts_right {
                2 * ORIGIN[0] - NUMBERS_X
            } else {
                NUMBERS_X
            };
            let y = wire_y(step.row);
            canvas.rectangle("number", [x - 13, y - 9], [26, 18]);
            canvas.text("bold middle", [x, y], &number.to_string());
        }
        let height = row_y(rows + 2).max(uno::LOWEST);
        canvas.into_file(&title, [WIDTH, height], STYLE)
    }

    fn breadboard(&self, canvas: &mut Canvas, rows: i32) {
        let [middle, top] = [ORIGIN[0], ORIGIN[1] - PITCH];
        let height = row_y(rows + 1) - top;
        canvas.rectangle(
            "board",
            [middle - HALF_WIDTH, top],
            [2 * HALF_WIDTH, height],
        );
        canvas.rectangle("groove", [middle - 7, top], [14, height]);
        let used = self.items().flat_map(|(_, item)| item.holes());
        let strips = used
            .filter(|&hole| self.rail(hole).is_none())
            .map(Hole::strip);
        for strip in BTreeSet::from_iter(strips) {
            line(
                canvas,
                "joined",
                &[0, STRIP_HOLES - 1].map(|depth| position(Hole::Strip(strip, depth))),
            );
        }
        for side in Side::BOTH {
            for depth in 0..STRIP_HOLES {
                let [x, y] = position(Hole::Strip(side.at(0), depth));
                canvas.text("middle", [x, y - 4], &side.column(depth).to_string());
                column_of_holes(canvas, rows, |row| Hole::Strip(side.at(row), depth));
            }
            for (hole, class, offset) in [
                (Hole::Plus as fn(_) -> _, "plus", -12),
                (Hole::Minus, "minus", 12),
            ] {
                column_of_holes(canvas, rows, |row| hole(side.at(row)));
                let [x, y] = position(hole(side.at(2)));
                line(canvas, class, &[[x + offset, y], [x + offset, row_y(rows)]]);
                let name = self.rail(hole(side.at(2))).map_or("", Rail::name);
                let anchor = if offset < 0 { "value end" } else { "value" };
                canvas.text(anchor, [x + offset / 3, y - PITCH], name);
                canvas.text(
                    "heading middle",
                    [x + offset / 3, row_y(rows) + 10],
                    if offset < 0 { "+" } else { "−" },
                );
            }
            for row in 2..=rows {
                let [x, y] = position(Hole::Strip(side.at(row), STRIP_HOLES));
                canvas.text("tiny middle", [x, y - 1], &row.to_string());
            }
        }
    }

    /// What belongs to one section's steps: its module, and the names beside the breadboard.
    fn module(&self, canvas: &mut Canvas, steps: &[Step]) {
        let section = &self.schematic.sections[steps[0].section];
        let (mut pins, mut legs) = (Vec::new(), Vec::new());
        for (step, item) in steps
            .iter()
            .flat_map(|step| step.items.iter().map(move |item| (step, item)))
        {
            match item {
                Item::Wire([from, Point::Module(pin)]) => pins.push((pin, module_y(step, from))),
                Item::Leg(leg, hole) => {
                    canvas.text(
                        "",
                        [MODULES_X - 20, row_y(hole.row())],
                        &format!("{}: {leg}", section.title),
                    );
                    legs.push(*hole);
                }
                Item::Part(part)
                    if part.component.name.is_some()
                        && !matches!(part.component.kind, Kind::Rheostat { .. })
                        || part.component.kind == Kind::Buzzer =>
                {
                    let y = part.leads.map(|hole| row_y(hole.row()));
                    let (noun, name) = (part.component.kind.noun(), part.component.name);
                    let text = name.map_or(noun.to_owned(), |name| format!("{noun} “{name}”"));
                    canvas.text("bold", [MODULES_X - 20, (y[0] + y[1]) / 2], &text);
                }
                _ => {}
            }
        }
        if section.mounting != Mounting::Pins {
            parts::draw_on_legs(canvas, section.mounting, &legs);
        } else if let [(_, top), .., (_, bottom)] = pins[..] {
            let size = [WIDTH - 16 - MODULES_X, bottom - top + 28];
            canvas.rectangle("module", [MODULES_X, top - 14], size);
            canvas.text("heading end", [WIDTH - 26, top + 2], &section.title);
            for (pin, y) in pins {
                canvas.text("", [MODULES_X + 14, y], pin);
            }
        }
    }

    fn wires(&self, canvas: &mut Canvas) {
        let wires = self.items().filter_map(|(step, item)| match item {
            Item::Wire(ends) => Some((step, ends)),
            _ => None,
        });
        let is_signal = |step: &Step, ends: &[Point; 2]| {
            step.section > 0 && matches!(ends[0], Point::Header(_))
        };
        // The wires that go furthest down lie nearest to the Uno, so that few cross.
        let wires: Vec<_> = wires.collect();
        let mut lane = wires
            .iter()
            .filter(|(step, ends)| is_signal(step, ends))
            .count() as i32;
        for (step, ends) in wires {
            lane -= i32::from(is_signal(step, ends));
            let rail = ends.iter().find_map(|end| self.rail(end.hole()?));
            let number = self.steps.iter().take_while(|it| it.row < step.row).count();
            let colour = match rail {
                Some(Rail::Ground) => "#24292f",
                Some(Rail::FiveVolts) => "#d62020",
                Some(Rail::ThreeVolts) => "#f07800",
                None => SIGNAL_COLOURS[number % SIGNAL_COLOURS.len()],
            };
            let corners = route(step, ends, lane);
            canvas.element(&format!(r#"<g color="{colour}">"#));
            line(canvas, "edge", &corners);
            line(canvas, "wire", &corners);
            canvas.dot("plug", corners[0], 6);
            canvas.dot("plug", corners[corners.len() - 1], 6);
            if let (true, Point::Header(pin)) = (is_signal(step, ends), &ends[0]) {
                let y = wire_y(ends[1].hole().map_or(step.row, Hole::row));
                canvas.rectangle("plug", [NUMBERS_X - 54, y - 9], [38, 18]);
                canvas.text("bold light middle", [NUMBERS_X - 35, y], &pin.name);
            }
            canvas.element("</g>");
        }
    }
}

fn column_of_holes(canvas: &mut Canvas, rows: i32, hole: impl Fn(i32) -> Hole) {
    let holes = (1..=rows)
        .map(hole)
        .filter(|hole| hole.exists())
        .map(position);
    // Relative moves repeat, which keeps the file small once it is compressed.
    let (mut data, mut last) = (String::from("M0 0"), [0, 0]);
    for [x, y] in holes {
        data += &format!("m{} {}v.01", x - last[0], y - last[1]);
        last = [x, y];
    }
    canvas.path("holes", &data);
}

/// The height at which a wire from `from` reaches its module.
fn module_y(step: &Step, from: &Point) -> i32 {
    match from {
        Point::Hole(Hole::Strip(strip, _)) => wire_y(strip.row),
        _ => wire_y(step.row),
    }
}

/// The corners of a wire.
fn route(step: &Step, [from, to]: &[Point; 2], lane: i32) -> Vec<Xy> {
    const SLANT: i32 = PITCH / 2;
    let end = match to {
        Point::Hole(hole) => position(*hole),
        _ => [MODULES_X, module_y(step, from)],
    };
    let y = to.hole().map_or(end[1], |hole| wire_y(hole.row()));
    let mut corners = match from {
        Point::Header(pin) if step.section == 0 => return uno::over_the_top(pin, end),
        Point::Header(pin) => uno::to_the_right(pin, lane, y),
        Point::Module(_) => unreachable!("wires end at a module"),
        Point::Hole(hole) => {
            let start @ [x, _] = position(*hole);
            if to.hole().is_some() && (end[0] - x).abs() <= 4 * PITCH {
                return vec![start, end];
            }
            if let Some(target) = to.hole()
                && target.row() < hole.row() - 1
            {
                // Across first and then up, clear of the parts in the groove.
                let y = wire_y(hole.row());
                return vec![start, [x + SLANT, y], [end[0], y], end];
            }
            vec![start, [x + SLANT, y]]
        }
    };
    corners.extend(to.hole().map(|_| [end[0] - SLANT, y]));
    corners.push(end);
    corners
}
