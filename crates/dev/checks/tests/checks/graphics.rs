//! Whole scenes on each display of dots, and a small action game on both engines.

use std::marker::PhantomData;

use fastrand::Rng;
use gridcade_checks::rover;
use gridcade_circuit::{Bench, Console, Options, Picture};
use gridcade_consoles::boards::{uno_nokia::UnoNokia, uno_oled::UnoOled, uno_tft::UnoTft};
use gridcade_devices::{
    chip::{Board, Chip},
    controls::Input,
    flash::Sprite,
    font,
    line::Line,
    sprite,
};
use gridcade_runtime::{
    About, Canvas, Context, Event, Game, Manifest, View,
    display::{Drawing, Graphics, Nokia, Oled, Rgb, Surface, Tft},
};

const TALL: Sprite = sprite!("#..\n##.\n#.#\n.#.\n..#\n###\n#..\n.#.\n#.#\n###\n..#");
const INKS: [Rgb; 3] = [Rgb::WHITE, Rgb::BLACK, Rgb::hex(0xFF_40_00)];
const WORD: &[u8] = b"Whole ~";

#[derive(Clone, Copy)]
struct Thing {
    kind: u8,
    ink: Rgb,
    scale: i16,
    numbers: [i16; 4],
}

/// Each scene is the one before with a few things added, dropped, moved or brought to the front.
fn scene(number: u8, [width, height]: [i16; 2]) -> Vec<Thing> {
    let (mut rng, mut things) = (Rng::with_seed(1), Vec::<Thing>::new());
    for _ in 0..3 * usize::from(number) {
        let (index, [x, y]) = (
            rng.usize(..=things.len()),
            [width, height].map(|side| side * 5 / 4),
        );
        match rng.u8(..8) {
            0 | 1 if index < things.len() => _ = things.remove(index),
            2 | 3 if index < things.len() => things[index].numbers[0] += 1,
            4 if index < things.len() => things[index..].rotate_left(1),
            _ => {
                let numbers = [x, y, x, y].map(|most| rng.i16(-most / 4..most));
                things.insert(
                    index,
                    Thing {
                        kind: rng.u8(..4),
                        ink: INKS[rng.usize(..3)],
                        scale: rng.i16(1..4),
                        numbers,
                    },
                );
            }
        }
    }
    things
}

fn draw(
    drawing: &mut Drawing,
    Thing {
        kind,
        ink,
        scale,
        numbers: [x, y, a, b],
    }: Thing,
) {
    drawing.set_ink(ink);
    drawing.set_scale(scale as u8);
    match kind {
        0 => drawing.rectangle(x, y, a / 3, b / 3),
        1 => drawing.line(x, y, a, b),
        2 => drawing.sprite(x, y, TALL),
        _ => {
            let mut line = Line::NEW;
            WORD.iter().for_each(|&character| line.push(character));
            drawing.write(x.unsigned_abs(), y.unsigned_abs().min(255) as u8, &line);
        }
    }
}

/// Whether a thing has a dot there, worked out for that dot alone.
fn covers(
    Thing {
        kind,
        scale,
        numbers: [left, top, a, b],
        ..
    }: Thing,
    x: i16,
    y: i16,
) -> bool {
    let within = |left: i16, top: i16, width: i16, height: i16| {
        let (x, y) = ((x - left).div_euclid(scale), (y - top).div_euclid(scale));
        ((0..width).contains(&x) && (0..height).contains(&y)).then_some((x as u8, y as u8))
    };
    match kind {
        0 => (left..left + a / 3).contains(&x) && (top..top + b / 3).contains(&y),
        1 => {
            let [mut along, mut across] = [[x - left, a - left], [y - top, b - top]]
                .map(|[at, end]| [if end < 0 { -at } else { at }, end.abs()].map(i32::from));
            if along[1] < across[1] {
                (along, across) = (across, along);
            }
            // The nearest dot to the true line, and at a tie the one nearer its start.
            (0..=along[1]).contains(&along[0])
                && across[0] == (along[0] * across[1] + (along[1] - 1).max(0) / 2) / along[1].max(1)
        }
        2 => within(left, top, 3, 11).is_some_and(|(x, y)| TALL.has_dot(x, y)),
        _ => within(left.abs(), top.abs().min(255), 6 * WORD.len() as i16, 7).is_some_and(
            |(x, y)| {
                x % 6 < 5
                    && font::glyph(b"WHOLE ?"[usize::from(x / 6)]).get((x % 6).into()) >> y & 1 == 1
            },
        ),
    }
}

/// Goes to the next scene at each push of the stick.
struct Slides(u8);

impl Game for Slides {
    const NEW: Self = Self(0);
    type Action = ();

    fn handle(&mut self, _: impl Context, event: Event<()>) {
        self.0 += u8::from(event.is_press());
    }
}

struct Show<B, D, const SHAPES: usize>(PhantomData<(B, D)>);

impl<B, D: Surface, const SHAPES: usize> View for Show<B, D, SHAPES> {
    const NEW: Self = Self(PhantomData);
    type Game = Slides;
    type Display = Graphics<D, SHAPES>;

    fn draw(&mut self, chip: impl Chip, display: &mut Self::Display, game: &Slides) {
        let things = scene(game.0, D::SIZE);
        display.paint(chip, |drawing| {
            things.iter().for_each(|&thing| draw(drawing, thing))
        });
    }
}

macro_rules! manifest {
    ($board:ty) => {
        const ABOUT: About = About::titled("show", "");
        const SETTINGS_TAG: u8 = b'?';
        const SELF_TEST: Input = Input::action(0);
        const CHANGE: Input = Input::action(1);
        type Board = $board;
        type Game = Slides;
        type View = Self;

        fn action(_: Input) -> Option<()> {
            None
        }
    };
}

impl<B: Board + 'static, D: Surface + 'static, const SHAPES: usize> Manifest
    for Show<B, D, SHAPES>
{
    manifest!(B);
}

fn shows_every_scene<B: Board + 'static, D: Surface + 'static, const SHAPES: usize>() {
    let mut bench = Bench::new(Console::of::<Show<B, D, SHAPES>>(), Options::default());
    bench.boot();
    for number in 1..=30 {
        bench.tap("right");
        let (picture, things) = (bench.screen().unwrap().picture, scene(number, D::SIZE));
        for (index, &pixel) in picture.pixels.iter().enumerate() {
            let [x, y] = [index % picture.width, index / picture.width].map(|it| it as i16);
            let ink = things
                .iter()
                .rfind(|&&thing| covers(thing, x, y))
                .map_or(Rgb::BLACK, |thing| thing.ink);
            let wanted = match (D::SIZE[0], ink) {
                (320, _) => ink.0,
                (_, Rgb::BLACK) => Picture::PAPER,
                _ => Picture::INK,
            };
            assert_eq!(pixel, wanted, "scene {number} at ({x}, {y})");
        }
    }
    assert_eq!(bench.take_faults(), [""; 0]);
}

#[test]
fn each_display_shows_exactly_the_scene_however_few_shapes_it_remembers() {
    shows_every_scene::<UnoOled, Oled, 80>();
    shows_every_scene::<UnoOled, Oled, 8>();
    shows_every_scene::<UnoOled, Oled, 0>();
    shows_every_scene::<UnoNokia, Nokia, 0>();
    shows_every_scene::<UnoTft, Tft, 12>();
}

/// Draws on the OLED's own canvas, and says nothing of what has changed.
struct Unannounced;

impl View for Unannounced {
    const NEW: Self = Self;
    type Game = Slides;
    type Display = Oled<16>;

    fn draw(&mut self, chip: impl Chip, display: &mut Oled<16>, game: &Slides) {
        display.paint(chip, |plotter| plotter.fill(10 * game.0, 0, 1, 1));
    }
}

impl Manifest for Unannounced {
    manifest!(UnoOled);
}

#[test]
fn a_scene_that_takes_no_slots_neither_freezes_the_oled_nor_leaves_a_trail() {
    let mut bench = Bench::new(Console::of::<Unannounced>(), Options::default());
    bench.boot();
    bench.tap("right right right");
    let pixels = bench.screen().unwrap().picture.pixels;
    assert_eq!(
        Vec::from_iter((0..pixels.len()).filter(|&dot| pixels[dot] == Picture::INK)),
        [30]
    );
}

/// Plays the action game on each display, natively and as firmware, which must leave the same picture.
fn on_every_rover(play: impl Fn(&mut Bench)) {
    for (console, name) in [
        (Console::of::<rover::OnOled>(), "oled"),
        (Console::of::<rover::OnTft>(), "tft"),
    ] {
        let elf = std::fs::read(format!(
            "../../../target/avr/avr-none/release/examples/rover-{name}.elf"
        ));
        let firmware =
            gridcade_formats::firmware::decode(&elf.expect("run `cargo xtask firmware`")).unwrap();
        let benches = [
            Bench::new(console, Options::default()),
            Bench::with_firmware(console, Options::default(), &firmware),
        ];
        let [native, emulated] = benches.map(|mut bench| {
            bench.wait(1025);
            play(&mut bench);
            bench.settle();
            assert_eq!(bench.take_faults(), [""; 0]);
            bench.screen().unwrap().picture
        });
        assert!(native == emulated, "the engines differ on the {name}");
    }
}

#[test]
fn a_game_hears_of_releases() {
    on_every_rover(|bench| {
        bench.hold("right").unwrap();
        bench.hold("fire").unwrap();
        bench.wait(500);
        bench.release("right").unwrap();
        bench.wait(500);
        bench.expect("STEPS 10 FIRE");
        bench.release("fire").unwrap();
        bench.wait(100);
        assert_eq!(bench.read().text, ["STEPS 10"]);
    });
}

#[test]
fn no_release_is_lost_while_the_chip_is_too_busy_to_take_it() {
    on_every_rover(|bench| {
        // The first picture takes long enough for these to fill the queue.
        bench.power_cycle();
        bench.wait(20);
        for _ in 0..40 {
            bench.hold("fire").unwrap();
            bench.wait(12);
            bench.release("fire").unwrap();
            bench.wait(12);
        }
        bench.wait(500);
        assert_eq!(bench.read().text, ["STEPS 0"]);
    });
}

#[test]
fn only_what_has_changed_is_sent() {
    on_every_rover(|bench| {
        bench.take_traffic();
        bench.hold("fire").unwrap();
        bench.wait(200);
        // The word touches at most four tiles, each with the commands that place it.
        let most = 4 * bench.spi_kilohertz().map_or(32 + 12, |_| 256 + 11);
        assert!((1..=most).contains(&bench.take_traffic().bytes));
    });
}

#[test]
fn a_game_that_sleeps_powers_down_until_any_button_is_pressed() {
    on_every_rover(|bench| {
        for button in ["nap", "fire"] {
            bench.press("nap").unwrap();
            bench.wait(5000);
            assert!(bench.is_powered_down());
            bench.press(button).unwrap();
            bench.wait(500);
            assert!(!bench.is_powered_down() && bench.shows("STEPS 0"));
        }
    });
}
