//! The parts list and the pin table, as Markdown.

use std::collections::BTreeMap;

use gridcade_circuit::schematic::{Component, End, Kind, Run, Schematic, Section, Step};

/// What to buy.
pub(crate) fn parts(schematic: &Schematic) -> String {
    let mut counts = BTreeMap::new();
    for component in schematic.components() {
        *counts.entry((component.only, component.kind)).or_insert(0) += 1;
    }
    let modules = schematic
        .sections
        .iter()
        .filter_map(|section| section.module);
    let single = [schematic.chip].into_iter().chain(modules);
    let counted = counts.into_iter().map(|((only, kind), count)| {
        let condition = only.map(|condition| format!(", only {condition}"));
        let part = kind.as_sold() + &condition.unwrap_or_default();
        let others: Vec<_> = kind.substitutes().into_iter().map(Kind::value).collect();
        format!("| {count} | {part} | {} |\n", others.join(" or "))
    });
    let rows: String = single
        .map(|part| format!("| 1 | {part} | |\n"))
        .chain(counted)
        .collect();
    format!("| Count | Part | Or, from a kit |\n|--:|---|---|\n{rows}")
}

/// Each module's look-alikes, as a list.
pub(crate) fn unsuitable(schematic: &Schematic) -> String {
    let warnings = schematic
        .sections
        .iter()
        .filter_map(|section| section.unsuitable);
    warnings.map(|warning| format!("- {warning}\n")).collect()
}

/// Every wire, in the order of the diagram.
pub(crate) fn pins(schematic: &Schematic) -> String {
    let rows: String = schematic
        .sections
        .iter()
        .flat_map(|section| section.runs.iter().map(move |run| row(section, run)))
        .collect();
    format!("| Part | From | Through | To |\n|---|---|---|---|\n{rows}")
}

fn row(section: &Section, run: &Run) -> String {
    let steps: Vec<_> = run.steps.iter().map(step).collect();
    let through = match steps.as_slice() {
        [] if [&run.from, &run.to].contains(&&End::Open) => "leave unconnected".to_owned(),
        [] => "a wire".to_owned(),
        steps => steps.join(", then "),
    };
    let [from, to] = [&run.from, &run.to].map(end);
    format!("| {} | {from} | {through} | {to} |\n", section.title)
}

fn step(step: &Step) -> String {
    match step {
        Step::Through(part) => component(part),
        Step::Branch(part, to) => format!("a branch through {} to {}", component(part), end(to)),
    }
}

fn component(component: &Component) -> String {
    let (label, noun) = (component.label(), component.kind.noun());
    let name = match (component.name, component.kind) {
        (None, Kind::Crystal | Kind::Diode) | (Some(_), Kind::Rheostat { .. }) => {
            format!("{label} {noun}")
        }
        (Some(name), _) => format!("{noun} “{name}”"),
        (None, _) => label,
    };
    let way_round = component.kind.ends().map(|ends| {
        let first = ends[usize::from(component.is_reversed)];
        format!(" ({first} first)")
    });
    let condition = component.only.map(|only| format!(" (only {only})"));
    name + &way_round.unwrap_or_default() + &condition.unwrap_or_default()
}

fn end(end: &End) -> String {
    match end {
        End::Chip(pin) => format!("**{pin}**"),
        End::Rail(rail) => format!("the {} rail", rail.name()),
        End::Module(pin) => format!("its `{pin}`"),
        End::Open => "nothing".to_owned(),
    }
}
