//! The layout in words, as numbered steps in Markdown.

use gridcade_circuit::schematic::{Kind, Section, colour_bands};

use super::{Hole, Item, Layout, Part, Point, Step};

impl Layout {
    /// Each part's note leads its steps, since a warning is no use once the part is plugged in.
    pub(crate) fn steps(&self) -> String {
        let (mut list, mut last) = (String::new(), None);
        for (number, step) in (1..).zip(&self.steps) {
            if last.replace(step.section) != Some(step.section) {
                let Section { title, note, .. } = &self.schematic.sections[step.section];
                list += format!("\n### {title}\n\n{note}").trim_end();
                list += "\n\n";
            }
            list += &format!("{number}. {}.\n", self.step(step));
        }
        list
    }

    fn step(&self, step: &Step) -> String {
        let optional = |only: Option<&str>| {
            only.map(|only| format!("**Optional, only {only}:** "))
                .unwrap_or_default()
        };
        let sentences = step.items.iter().map(|item| match item {
            Item::Part(part) if step.only.is_none() => (part.component.only, item),
            _ => (None, item),
        });
        // An optional part comes last, so that nothing that is needed seems optional too.
        let mut sentences = Vec::from_iter(sentences);
        sentences.sort_by_key(|(only, _)| only.is_some());
        let sentences = sentences
            .into_iter()
            .map(|(only, item)| optional(only) + &self.sentence(item));
        optional(step.only) + &Vec::from_iter(sentences).join(". ")
    }

    fn sentence(&self, item: &Item) -> String {
        match item {
            Item::Wire([from, to]) => format!("Wire {} to {}", self.point(from), self.point(to)),
            Item::Part(part) => self.part(part),
            Item::Leg(leg, hole) => format!("Put its leg “{leg}” in {}", self.hole(*hole)),
        }
    }

    fn part(&self, part: &Part) -> String {
        let Part {
            component,
            leads,
            spare,
        } = part;
        let [first, second] = leads.map(|hole| self.hole(hole));
        let (kind, label) = (component.kind, component.label());
        match (kind, kind.ends()) {
            (Kind::Button, _) => format!(
                "Put button “{label}” across the groove, with opposite corners in {first} and {second}"
            ),
            (Kind::Rheostat { .. }, _) => format!(
                "Put potentiometer “{label}” in {first}, {second} (middle leg) and {}",
                self.hole(spare[0])
            ),
            (Kind::Resistor { ohms }, _) => format!(
                "Put {label} ({}) from {first} to {second}",
                colour_bands(ohms).join(", ")
            ),
            (_, Some([one, other])) => format!(
                "Put the {}'s {one} in {first}, and its {other} in {second}",
                kind.noun()
            ),
            (_, None) => format!("Put {label} {} from {first} to {second}", kind.noun()),
        }
    }

    fn point(&self, point: &Point) -> String {
        match point {
            Point::Hole(hole) => self.hole(*hole),
            Point::Header(pin) => format!("the Arduino's **{pin}**"),
            Point::Module(pin) => format!("the module's **{pin}**"),
        }
    }

    fn hole(&self, hole: Hole) -> String {
        let side = hole.strip().side;
        match (hole, self.rail(hole)) {
            (Hole::Strip(strip, depth), _) => format!("`{}{}`", side.column(depth), strip.row),
            (_, rail) => format!(
                "the {} {} rail",
                side.name(),
                rail.map_or("", |rail| rail.name())
            ),
        }
    }
}
