//! What becomes of a real chip's saves when it is given another console.

use std::ops::Range;

use gridcade_devices::store::OVERHEAD;
use gridcade_formats::text::list;
use gridcade_runtime::Record;

use super::{
    Console,
    saves::{is_among, is_settings},
};

impl Console {
    /// Says which saves on a board outlast this console, to a builder who is about to flash it.
    pub fn fate_of_saves(self) -> String {
        let is_read =
            |record: &Record| self.saves().has(record) || is_among(record, self.takes_over());
        let is_in_the_way = |record: &Record| {
            let theirs = addresses(record);
            let mut ours = self.records.iter().map(addresses);
            ours.any(|ours| ours.start < theirs.end && theirs.start < ours.end)
        };
        let kept = self.describe_others(is_read);
        let lost = self.describe_others(|record| !is_read(record) && is_in_the_way(record));
        let title = self.title;
        let mut sentences = vec![match self.records {
            [] => format!("{title} saves nothing, so it keeps all saves."),
            _ if lost.is_empty() => format!("{title} keeps all saved games, scores and puzzles."),
            _ => format!("{title} keeps its own saves, but writes over {lost}."),
        }];
        if !kept.is_empty() {
            sentences.push(format!("It takes over {kept}."));
        }
        if self.records.iter().any(is_settings) {
            sentences.push("Changing its settings erases another console's.".into());
        }
        sentences.join(" ")
    }

    /// The records that are `wanted`, of the other consoles for this chip, with settings left out.
    fn describe_others(self, wanted: impl Fn(&Record) -> bool) -> String {
        let (mut wholly, mut partly) = (Vec::new(), Vec::new());
        let others = Self::all().into_iter();
        for other in others.filter(|&it| it != self && it.wiring.mcu == self.wiring.mcu) {
            let records = other.records.iter().filter(|record| !is_settings(record));
            match records.partition::<Vec<&Record>, _>(|record| wanted(record)) {
                (found, _) if found.is_empty() => {}
                (_, rest) if rest.is_empty() => wholly.push(other.name),
                (found, _) => {
                    let names = list(found.iter().map(|record| record.name));
                    partly.push(format!("the {names} of {}", other.name));
                }
            }
        }
        let wholly = (!wholly.is_empty()).then(|| format!("the saves of {}", list(wholly)));
        Vec::from_iter(wholly.into_iter().chain(partly)).join(", and ")
    }
}

fn addresses(record: &Record) -> Range<usize> {
    let start = usize::from(record.layout.start);
    start..start + usize::from(record.layout.slots) * (record.length + OVERHEAD)
}
