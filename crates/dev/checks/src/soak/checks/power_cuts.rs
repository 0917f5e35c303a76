//! A power cut at every write of every kind of save, and another in the first save after a cut.

use gridcade_circuit::{Bench, Console, Picture};

use crate::soak::{
    Rig,
    moves::assert_no_faults,
    saves::{Save, Trigger, saves_of_others, switch_on},
};

/// A record with two slots is saved to a blank one twice, and then over an old one.
const ROUNDS: u64 = 3;

/// Leaves the byte in progress as each of `values` values, of which there are 256.
pub(crate) fn once(rig: &Rig, values: u64) -> String {
    // A single value is a quick look, for which one round is enough.
    let (saves, values) = (every_save(rig, ROUNDS.min(values)), values.min(256));
    let mut cuts = 0;
    for save in &saves {
        cuts += save.cut_everywhere(values);
        save.cut_while_running();
        save.assert_spares_other_sections();
    }
    format!("{} saves, {cuts} cuts", saves.len())
}

/// Cuts each save in `times` ways. After each, makes it again and cuts that at every write.
pub(crate) fn twice(rig: &Rig, times: u64) -> String {
    let (mut rng, mut first_cuts, mut second_cuts) = (rig.rng(), 0, 0);
    for first in every_save(rig, ROUNDS.min(times)) {
        // The last writes go first, since they leave a slot that is all but whole.
        for write in (0..first.writes.len()).rev().cycle().take(times as usize) {
            // Any value but the right one, which may complete the save.
            let image = first.cut(write, first.writes[write].1 ^ rng.u8(1..));
            // Another seed deals another game, so that a mixture of the two would show.
            let second = Watched::new(&first.rig.reseeded(rng.u64(..)), first.save, image);
            first_cuts += 1;
            second_cuts += second.cut_everywhere(1);
        }
    }
    format!("{first_cuts} first cuts, {second_cuts} second cuts")
}

/// Each takeover, and so many rounds of the console's own saves, each on what the last left.
fn every_save(rig: &Rig, rounds: u64) -> Vec<Watched> {
    let is_taken_over = |other: Console| {
        let is_its = |layout| other.records.iter().any(|record| record.layout == layout);
        (rig.console.takes_over().iter()).any(|old| is_its(old.layout))
    };
    let mut all = Vec::new();
    for (_, image) in saves_of_others(rig, is_taken_over) {
        // The first setting is saved over the other console's, which held until then.
        let takeover = Watched::new(rig, Save::Takeover, image);
        let taken = takeover.after(takeover.writes.len());
        all.extend([
            takeover,
            Watched::new(rig, Save::all(rig.console)[0], taken),
        ]);
    }
    // A section's own saves are enough to go round its slots.
    let rounds = if rig.console.routines().sections.is_empty() {
        rounds
    } else {
        1
    };
    let mut eeprom = vec![0xFF; rig.console.eeprom_bytes()];
    for round in 0..rounds {
        for save in Save::all(rig.console) {
            let watched = Watched::new(&rig.reseeded(round), save, eeprom);
            eeprom = watched.after(watched.writes.len());
            all.push(watched);
        }
    }
    all
}

/// One save, made undisturbed.
struct Watched {
    rig: Rig,
    save: Save,
    /// The EEPROM at power-on, and just before the save.
    at_power_on: Vec<u8>,
    before: Vec<u8>,
    /// Addresses and bytes, in order.
    writes: Vec<(usize, u8)>,
    /// The tours before and after it.
    old_and_new: [Vec<Picture>; 2],
}

impl Watched {
    fn new(rig: &Rig, save: Save, at_power_on: Vec<u8>) -> Self {
        let mut bench = switch_on(rig, &at_power_on);
        let trigger = save.lead_up(rig, &mut bench);
        let before = bench.eeprom().to_vec();
        let writes = watch_writes(&mut bench, &trigger);
        assert!(
            !writes.is_empty(),
            "{save:?} writes nothing:\n{}",
            bench.read()
        );
        let old_and_new =
            [&before, bench.eeprom()].map(|image| save.tour(&mut switch_on(rig, image)));
        // A takeover that has not begun is made at the next start, so there is only one outcome.
        let [old, new] = &old_and_new;
        assert_eq!(old != new, save != Save::Takeover, "whether {save:?} shows");
        let watched = Self {
            rig: *rig,
            save,
            at_power_on,
            before,
            writes,
            old_and_new,
        };
        let has_seen_all = watched.after(watched.writes.len()) == bench.eeprom();
        assert!(has_seen_all, "a write of {save:?} went unseen");
        watched
    }

    /// The EEPROM after so many of the writes.
    fn after(&self, writes: usize) -> Vec<u8> {
        let mut image = self.before.clone();
        self.writes[..writes]
            .iter()
            .for_each(|&(address, byte)| image[address] = byte);
        image
    }

    /// What a cut during a write leaves.
    fn cut(&self, write: usize, torn: u8) -> Vec<u8> {
        let mut image = self.after(write);
        image[self.writes[write].0] = torn;
        image
    }

    #[track_caller]
    fn assert_old_or_new(&self, bench: &mut Bench, write: usize, torn: u8) {
        assert!(
            self.old_and_new.contains(&self.save.tour(bench)),
            "{:?}, cut at write {write} with {torn:#04X} left: neither old nor new, from {:02X?}",
            self.save,
            self.before
        );
    }

    /// Nothing but the EEPROM outlasts a cut, so each is a bench switched on with what it leaves.
    fn cut_everywhere(&self, values: u64) -> u64 {
        let mut rng = self.rig.rng();
        for write in 0..self.writes.len() {
            let first = rng.u8(..);
            // An odd stride reaches every value.
            for torn in (0..values).map(|step| first.wrapping_add((step * 85) as u8)) {
                self.assert_old_or_new(
                    &mut switch_on(&self.rig, &self.cut(write, torn)),
                    write,
                    torn,
                );
            }
        }
        self.writes.len() as u64 * values
    }

    /// A cut leaves only some of the writes, so it spares whatever all of them do.
    fn assert_spares_other_sections(&self) {
        let rig = self.rig.native(self.rig.console);
        let [old, new] = [0, self.writes.len()]
            .map(|writes| self.save.tour_of_others(&rig, &self.after(writes)));
        assert!(old == new, "{:?} changes another section", self.save);
    }

    /// One cut on a running bench, to show that the others are fair stand-ins.
    fn cut_while_running(&self) {
        let (mut rng, mut bench) = (self.rig.rng(), switch_on(&self.rig, &self.at_power_on));
        let (write, torn) = (rng.usize(..self.writes.len()), rng.u8(..));
        let trigger = self.save.lead_up(&self.rig, &mut bench);
        let writes_before = bench.eeprom_writes() + write as u64;
        bench.set_conditions(|conditions| conditions.torn_byte = Some(torn));
        trigger.pull(&mut bench);
        let has_begun = (0..trigger.within_ms).any(|_| {
            bench.wait(1);
            bench.eeprom_writes() > writes_before
        });
        assert!(has_begun, "write {write} never began");
        trigger.let_go(&mut bench);
        bench.power_cycle();
        self.assert_old_or_new(&mut bench, write, torn);
    }
}

/// Sets a save off, and gives what is then written. A write takes over 3 ms, so none is missed.
fn watch_writes(bench: &mut Bench, trigger: &Trigger) -> Vec<(usize, u8)> {
    let (mut wear, mut writes) = (bench.eeprom_wear().to_vec(), Vec::new());
    trigger.pull(bench);
    for _ in 0..trigger.within_ms {
        bench.wait(1);
        let now = bench.eeprom_wear();
        if now != wear {
            let written = (0..now.len()).filter(|&address| now[address] != wear[address]);
            writes.extend(written.map(|address| (address, bench.eeprom()[address])));
            wear = now.to_vec();
        }
    }
    bench.settle();
    assert_no_faults(bench);
    writes
}
