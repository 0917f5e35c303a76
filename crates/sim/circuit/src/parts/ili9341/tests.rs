use super::*;
use crate::faults::assert_objects;

/// Releases reset at 1 ms, then sends each command at its time in milliseconds.
fn driven(commands: &[(Cycles, u8, &[u8])]) -> (Ili9341, Faults) {
    let (mut display, mut faults) = (Ili9341::new(0, &[]), Faults::default());
    display.set_reset(MS, true, &mut faults);
    for &(ms, command, data) in commands {
        display.receive(ms * MS, command, false, &mut faults);
        data.iter()
            .for_each(|&byte| display.receive(ms * MS, byte, true, &mut faults));
    }
    (display, faults)
}

const START: [(Cycles, u8, &[u8]); 4] = [
    (121, 0x3A, &[0x55]),
    (121, 0x36, &[0x28]),
    (121, 0x11, &[]),
    (241, 0x29, &[]),
];
const ONE_PIXEL: [(Cycles, u8, &[u8]); 2] =
    [(300, 0x2A, &[1, 0, 1, 0]), (300, 0x2B, &[0, 7, 0, 7])];

#[test]
fn a_right_driver_paints_its_pixel_and_the_rest_is_noise() {
    let (display, mut faults) =
        driven(&[&START[..], &ONE_PIXEL, &[(300, 0x2C, &[0xF8, 0x00])]].concat());
    let picture = display.screen().picture;
    assert_eq!((faults.take(), picture.get(256, 7)), (vec![], Some(0xF800)));
    assert_ne!(picture.get(0, 0), picture.get(1, 0));
}

#[test]
fn a_driver_that_does_not_wait_is_caught() {
    assert_objects(&mut driven(&[(2, 0x00, &[])]).1, "within 5 ms");
    assert_objects(&mut driven(&[(50, 0x11, &[])]).1, "sleep-out within 120 ms");
    assert_objects(
        &mut driven(&[(121, 0x11, &[]), (130, 0x29, &[])]).1,
        "display-on sooner",
    );
}

#[test]
fn a_driver_that_mishandles_reset_is_caught() {
    let (mut display, mut faults) = (Ili9341::new(0, &[]), Faults::default());
    display.receive(0, 0x11, false, &mut faults);
    assert_objects(&mut faults, "while RESET is low");
    display.set_reset(5 * US, true, &mut faults);
    assert_objects(&mut faults, "less than 10 µs");
}

#[test]
fn bad_windows_and_stray_pixels_are_caught() {
    let after_start =
        |commands: &[(Cycles, u8, &'static [u8])]| driven(&[&START[..], commands].concat()).1;
    assert_objects(
        &mut after_start(&[(300, 0x2B, &[0, 0, 0, 240])]),
        "off the screen",
    );
    assert_objects(&mut after_start(&[(300, 0x2A, &[0, 9, 0, 8])]), "backwards");
    assert_objects(
        &mut after_start(&[(300, 0x2A, &[0, 9]), (300, 0x00, &[])]),
        "cut the last",
    );
    assert_objects(
        &mut after_start(&[ONE_PIXEL[0], ONE_PIXEL[1], (300, 0x2C, &[0; 4])]),
        "more pixels",
    );
    assert_objects(&mut driven(&[(121, 0x2C, &[0, 0])]).1, "18-bit");
}

/// The answer to a read command, clocked out with zeros.
fn read<const N: usize>(display: &mut Ili9341, command: u8) -> [u8; N] {
    let mut faults = Faults::default();
    display.receive(400 * MS, command, false, &mut faults);
    let bytes = std::array::from_fn(|_| {
        let byte = display.reply().unwrap();
        display.receive(400 * MS, 0, true, &mut faults);
        byte
    });
    assert_eq!(faults.take(), [""; 0]);
    bytes
}

#[test]
fn its_status_and_its_pixels_can_be_read_back() {
    let (mut display, _) =
        driven(&[&START[..], &ONE_PIXEL, &[(300, 0x2C, &[0xF8, 0x01])]].concat());
    let status = [0x0A, 0x0B, 0x0C].map(|command| read::<1>(&mut display, command)[0]);
    assert_eq!(status, [0x9C, 0x28, 0x05]);
    assert_eq!(read(&mut display, 0x2E), [0, 0xF8, 0x00, 0x08]);
    assert_eq!(read(&mut display, 0xD3), [0, 0, 0x93, 0x41]);
}

#[test]
fn scrolling_moves_only_the_lines_between_the_fixed_areas() {
    let red_at = |commands: &[(Cycles, u8, &'static [u8])]| {
        let paint: [(_, _, &[u8]); 1] = [(300, 0x2C, &[0xF8, 0x00])];
        let (display, mut faults) = driven(&[&START[..], &ONE_PIXEL, &paint, commands].concat());
        assert_eq!(faults.take(), [""; 0]);
        let picture = display.screen().picture;
        (0..320).find(|&x| picture.get(x, 7) == Some(0xF800))
    };
    assert_eq!(red_at(&[(300, 0x37, &[0, 10])]), Some(246));
    let top_200: (_, _, &[u8]) = (300, 0x33, &[0, 0, 0, 200, 0, 120]);
    assert_eq!(red_at(&[top_200, (300, 0x37, &[0, 10])]), Some(256));
    assert_eq!(
        red_at(&[(300, 0x37, &[0, 10]), (300, 0x13, &[])]),
        Some(256)
    );
    assert_eq!(
        red_at(&[(300, 0x30, &[0, 0, 0, 99]), (300, 0x12, &[])]),
        None
    );
}

#[test]
fn a_run_taken_at_once_does_what_its_bytes_do() {
    let pair = [0xF8, 0x21];
    // On the screen, to its last column, off it, and backwards.
    let columns = [[0, 3, 0, 9], [0, 230, 0, 239], [1, 58, 1, 66], [0, 9, 0, 3]];
    let mut at_once = 0;
    for (orientation, columns) in (0..16).flat_map(|bits| columns.map(|it| (bits, it))) {
        let setup = [
            (
                300,
                0x36,
                &[orientation >> 1 << 5 | (orientation & 1) << 3][..],
            ),
            (300, 0x2A, &columns),
            (300, 0x2B, &[0, 7, 0, 10]),
            (300, 0x2C, &[]),
        ];
        let [slow, quick] = [false, true].map(|is_quick| {
            let (mut display, mut faults) = driven(&[&START[..], &setup].concat());
            // The last runs past the window's end.
            for (shade, run) in [(0, 1), (1, 4), (2, 17), (3, 20)] {
                let pair = [pair[0], pair[1] + shade];
                let taken = display.receive_pairs(pair, if is_quick { run } else { 0 });
                at_once += taken;
                for byte in pair.repeat((run - taken) as usize) {
                    display.receive(300 * MS, byte, true, &mut faults);
                }
            }
            let next = display.registers.next;
            (display.memory, next, display.revision, faults.take())
        });
        assert!(slow == quick, "{orientation} {columns:?}");
    }
    assert!(at_once > 1000, "{at_once}");
}
