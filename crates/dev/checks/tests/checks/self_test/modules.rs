//! Displays that differ from those in the guides: each shows its trouble, and a setting cures it.

use gridcade_circuit::{Picture, Quirk};

use super::*;

fn picture(bench: &Bench) -> Picture {
    bench.screen().unwrap().picture
}

/// Changes settings without looking, by how many times the page is turned to reach each.
fn change_blind(bench: &mut Bench, pages: &[usize]) {
    let [turn, change] = buttons(bench);
    for &page in pages {
        enter(bench);
        (0..page).for_each(|_| bench.tap(turn));
        bench.tap(change);
    }
    restart(bench);
}

#[test]
fn each_odd_colour_module_shows_its_trouble_until_its_setting_is_on() {
    type Trouble = fn(&Picture) -> Vec<u16>;
    let cases: [(_, _, Trouble); 3] = [
        (Quirk::Mirrored, 8, |right| {
            right
                .pixels
                .rchunks(right.width)
                .flatten()
                .copied()
                .collect()
        }),
        (Quirk::Negative, 9, |right| {
            right.pixels.iter().map(|pixel| !pixel).collect()
        }),
        (Quirk::SwappedColours, 10, |right| {
            right
                .pixels
                .iter()
                .map(|pixel| pixel << 11 | pixel & 0x07E0 | pixel >> 11)
                .collect()
        }),
    ];
    booted("mines", seeded(1), |bench| {
        let (right, mut quirks) = (picture(bench), Vec::new());
        for (quirk, page, trouble) in cases {
            quirks.push(quirk);
            bench.fit_display(&quirks);
            bench.boot();
            assert!(picture(bench).pixels == trouble(&right), "{quirk:?}");
            change_blind(bench, &[page]);
            assert!(picture(bench) == right, "{quirk:?}");
        }
    });
}

#[test]
fn the_nokia_clone_draws_three_rows_too_high_unless_it_is_shifted() {
    for console in with_panel(Panel::Nokia) {
        in_self_test(console, |bench| {
            let title = |bench: &Bench, rows: std::ops::Range<usize>| {
                picture(bench).pixels[rows.start * 84..rows.end * 84].to_vec()
            };
            let (whole, cut) = (title(bench, 0..8), title(bench, 3..8));
            bench.fit_display(&[Quirk::Shifted]);
            enter(bench);
            assert_eq!(title(bench, 0..5), cut);
            change(bench, "SHIFT OFF");
            assert_eq!(title(bench, 0..8), whole);
            enter(bench);
            assert_eq!(title(bench, 0..8), whole);
            change(bench, "SHIFT ON");
            assert_eq!(title(bench, 0..5), cut);
        });
    }
}

#[test]
fn the_mjkdz_backpack_shows_nothing_until_its_setting_is_made_blind() {
    for mut bench in gridcade_checks::benches("sudoku-lcd".parse().unwrap(), seeded(1)) {
        bench.boot();
        let right = bench.screen();
        bench.fit_display(&[Quirk::Mjkdz]);
        bench.boot();
        assert!(!bench.shows("SUDOKU"));
        enter(&mut bench);
        bench.tap("check check check toggle");
        expect_soon(&mut bench, "MJKDZ ON");
        bench.take_faults();
        restart(&mut bench);
        assert_eq!(
            (bench.screen() == right, bench.take_faults()),
            (true, vec![])
        );

        bench.set_conditions(|board| board.is_display_plugged = false);
        bench.set_conditions(|board| board.is_display_plugged = true);
        bench.wait(600);
        assert!(bench.screen() == right, "a loose plug went unnoticed");
    }
}

#[test]
fn every_setting_page_names_both_of_its_buttons() {
    for console in with_display() {
        in_self_test(console, |bench| {
            let [turn, change] = buttons(bench);
            bench.tap(turn);
            while !bench.shows(&format!("{turn}:SET")) {
                bench.expect(&format!("{turn}:NEXT"));
                assert!(
                    ["CHANGE", "PLAY"]
                        .iter()
                        .any(|does| bench.shows(&format!("{change}:{does}")))
                );
                bench.tap(turn);
            }
        });
    }
}
