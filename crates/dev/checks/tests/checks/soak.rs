//! Every check at its quick size, on every console and engine.

use gridcade_checks::soak::{CHECKS, Engine, Length, Rig};
use gridcade_circuit::Console;

fn holds(name: &str) {
    let check = CHECKS.iter().find(|check| check.name == name).unwrap();
    let mut runs = 0;
    for &engine in Engine::ALL {
        for console in Console::all() {
            let rig = Rig {
                console,
                engine,
                seed: 0,
            };
            if let Some(size) = check.size(&rig, Length::Quick) {
                println!("{rig}");
                println!("  {}", (check.run)(&rig, size));
                runs += 1;
            }
        }
    }
    assert!(runs > 0, "{name} applies to no console");
}

/// A test for each check, and one that no check is left out.
macro_rules! tests {
    ($($check:literal => $test:ident,)*) => {
        $(
            #[test]
            fn $test() {
                holds($check);
            }
        )*

        #[test]
        fn every_check_has_a_test() {
            for check in CHECKS {
                assert!([$($check),*].contains(&check.name), "{}", check.name);
            }
        }
    };
}

tests! {
    "power-cuts" => a_power_cut_at_any_write_leaves_the_old_save_or_the_new,
    "second-cuts" => so_does_a_second_cut_in_the_first_save_after_a_cut,
    "eeprom" => a_blank_foreign_or_damaged_eeprom_shows_no_garbage,
    "wear" => games_do_not_wear_the_eeprom_out_and_moves_write_nothing,
    "hours" => saving_by_itself_wears_no_byte_out_in_1000_hours,
    "buttons" => each_real_press_counts_once,
    "analog" => the_stick_does_not_drift_and_the_knob_does_not_flicker,
    "wires" => the_picture_comes_back_after_bad_wires_and_resets,
    "uptime" => presses_tunes_and_clocks_are_right_across_the_tick_wrap,
    "random" => random_play_breaks_nothing_and_matches_a_full_redraw,
    "panics" => a_panic_silences_the_buzzer_and_shows_a_code,
    "bad-firmware" => firmware_that_crashes_hangs_or_is_noise_is_reported,
}
