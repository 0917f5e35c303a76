//! Turns a click on the display into presses of the console's own controls.
//!
//! It is a closed loop: press, look at the display, and choose the next press. So it needs to know
//! nothing of a game, the firmware stays what it is, and a recording holds only presses.

use std::collections::BTreeMap;

use gridcade_circuit::{Area, Bench, ControlError, Grid};
use gridcade_devices::controls::Input;
use gridcade_runtime::usage::{Click, Step};

use crate::{
    player::Player,
    scene::{Phrase, Scene, shape},
};

/// More than any way across a board or round a menu takes.
const MOST_STEPS: usize = 48;
/// A picture that is moving has come to rest by then.
const ANIMATION_MS: u64 = 250;

/// A place on the display, in its own pixels.
#[derive(Clone, Copy)]
struct Point([f32; 2]);

impl Point {
    /// From shares of the width and height of the photo, which has a border and may be enlarged.
    fn new(bench: &Bench, shares: [f32; 2]) -> Self {
        let Some(screen) = bench.screen() else {
            return Self(shares.map(|share| share * 3.0));
        };
        let (photo, picture) = (bench.photo(), &screen.picture);
        let scale = (photo.width / picture.width) as f32;
        let way = if screen.is_upside_down { -1.0 } else { 1.0 };
        let along = |share: f32, outer: usize, inner: usize| {
            inner as f32 / 2.0 + way * (share - 0.5) * outer as f32 / scale
        };
        Self([
            along(shares[0], photo.width, picture.width),
            along(shares[1], photo.height, picture.height),
        ])
    }

    /// Where it is in `area`, from 0 to 1 each way.
    fn within(self, area: Area) -> Option<[f32; 2]> {
        let shares = [
            (self.0[0] - area.x as f32) / area.width as f32,
            (self.0[1] - area.y as f32) / area.height as f32,
        ];
        (shares.iter().all(|share| (0.0..1.0).contains(share))).then_some(shares)
    }

    /// The nearest phrase, if one is within a line's height. Lines are long and low, so height counts most.
    fn phrase(self, scene: &Scene) -> Option<&Phrase> {
        let gaps = |Phrase { area, .. }: &Phrase| {
            let gap = |at: f32, start: usize, length: usize| {
                (start as f32 - at)
                    .max(at - (start + length) as f32)
                    .max(0.0) as usize
            };
            let [x, y] = self.0;
            (gap(y, area.y, area.height), gap(x, area.x, area.width))
        };
        let near = (scene.phrases.iter()).filter(|phrase| gaps(phrase).0 <= phrase.area.height);
        near.min_by_key(|phrase| gaps(phrase).0 * 8 + gaps(phrase).1)
    }
}

/// Goes to what is at `shares` of the display's photo, and acts there. The way there takes virtual
/// time but is not shown, and the last presses are left in the queue.
pub(crate) fn point(
    player: &mut Player,
    shares: [f32; 2],
    click: Click,
) -> Result<(), ControlError> {
    player.input.release_all();
    let mut scene = player.look()?;
    if scene.grid.is_none() && scene.selected.is_none() {
        player.wait(ANIMATION_MS)?;
        scene = player.look()?;
    }
    let (at, usage) = (
        Point::new(&player.bench, shares),
        player.bench.console().usage(),
    );
    if let Some(keys) = &scene.keypad {
        if let Some(shares) = at.within(keys.area) {
            return act_on_cell(player, keys, shares, Click::First);
        }
        if let (Some(grid), Some(back)) = (&scene.grid, usage.back)
            && at.within(grid.area).is_some()
        {
            player.tap(back);
            scene = player.look()?;
        }
    }
    let in_grid = (scene.grid.as_ref()).and_then(|grid| Some((grid, at.within(grid.area)?)));
    match (in_grid, click) {
        (Some((grid, shares)), _) if grid.cursor.is_some() => {
            act_on_cell(player, grid, shares, click)?
        }
        (_, Click::Second) if scene.cursor().is_none() => {
            usage.back.into_iter().for_each(|back| player.tap(back));
        }
        (_, Click::Second) => {}
        (Some((grid, shares)), _) if (usage.slides)(shape(grid)) => player.tap(side(shares)),
        (Some((grid, shares)), _) => {
            player.tap(usage.enter);
            // An empty board was waiting to be started, so the click is also its first move.
            if grid.rows.iter().flatten().all(|cell| cell.text == ".")
                && let Some(grid) = player.look()?.grid
            {
                act_on_cell(player, &grid, shares, click)?;
            }
        }
        (None, _) => act_on_text(player, &scene, at.phrase(&scene))?,
    }
    Ok(())
}

fn side(shares: [f32; 2]) -> Input {
    let [x, y] = shares.map(|share| share - 0.5);
    match (x.abs() > y.abs(), x < 0.0, y < 0.0) {
        (true, true, _) => Input::LEFT,
        (true, false, _) => Input::RIGHT,
        (false, _, true) => Input::UP,
        (false, _, false) => Input::DOWN,
    }
}

fn act_on_cell(
    player: &mut Player,
    grid: &Grid,
    [x, y]: [f32; 2],
    click: Click,
) -> Result<(), ControlError> {
    let size = [shape(grid).rows, shape(grid).columns];
    let [row, column] = [(y * size[0] as f32) as usize, (x * size[1] as f32) as usize];
    let on_cell = player.bench.console().usage().on_cell;
    if let Some(steps) = on_cell(&grid.rows[row][column].text, click)
        && walk(player, grid.cursor, [row, column], size)?
    {
        for &step in steps {
            match (step, player.knobs().first()) {
                (Step::Press(input), _) => player.tap(input),
                (Step::Turn(value), Some((knob, _))) => player.input.turn(knob, value),
                (Step::Turn(_), None) => {}
            }
        }
    }
    Ok(())
}

/// Moves the cursor to `goal`, and gives whether it got there.
///
/// A cursor may skip cells or stop at an edge, so from each cell an arrow that has been tried
/// there gives way to the others.
fn walk(
    player: &mut Player,
    mut cursor: Option<[usize; 2]>,
    goal: [usize; 2],
    size: [usize; 2],
) -> Result<bool, ControlError> {
    let mut tried = BTreeMap::<_, usize>::new();
    let mut blocked = 0;
    for _ in 0..MOST_STEPS {
        let Some(here) = cursor.filter(|&here| here != goal && blocked < 4) else {
            break;
        };
        // The presses that each arrow needs to reach the goal's row or column, round the edge.
        let presses = |axis: usize, from: [usize; 2], to: [usize; 2]| {
            (to[axis] + size[axis] - from[axis] - 1) % size[axis]
        };
        let arrows = [
            (Input::RIGHT, presses(1, here, goal)),
            (Input::LEFT, presses(1, goal, here)),
            (Input::DOWN, presses(0, here, goal)),
            (Input::UP, presses(0, goal, here)),
        ];
        let rank = |&(arrow, presses): &(Input, usize)| {
            let axis = usize::from([Input::LEFT, Input::RIGHT].contains(&arrow));
            (
                tried.get(&(here, arrow.index())).copied(),
                here[axis] == goal[axis],
                presses,
            )
        };
        let (arrow, _) = arrows.into_iter().min_by_key(rank).expect("there are four");
        *tried.entry((here, arrow.index())).or_default() += 1;
        player.tap(arrow);
        cursor = player.look()?.cursor();
        blocked = if cursor == Some(here) { blocked + 1 } else { 0 };
    }
    Ok(cursor == Some(goal))
}

/// A menu's line is entered, and a legend such as `QUIT:MENU` presses the button that it names.
/// A screen with neither, and no board, is only waiting for a press.
fn act_on_text(
    player: &mut Player,
    scene: &Scene,
    phrase: Option<&Phrase>,
) -> Result<(), ControlError> {
    let enter = player.bench.console().usage().enter;
    let legend = |phrase: &Phrase| {
        let (name, _) = phrase.text.split_once(':')?;
        let mut names = player.bench.controls().iter().map(|control| control.name);
        names.find(|each| each.eq_ignore_ascii_case(name))
    };
    if let Some(name) = phrase.and_then(legend) {
        player.input.hold(name);
        player.input.release(name);
    } else if let Some(selected) = &scene.selected {
        if let Some(phrase) = phrase
            && select(player, selected, phrase)?
        {
            player.tap(enter);
        }
    } else if scene.grid.is_none() && scene.phrases.iter().all(|phrase| legend(phrase).is_none()) {
        player.tap(enter);
    }
    Ok(())
}

/// Steps through a menu to `goal`. Text that is no line of it leaves the selection where it began.
pub(crate) fn select(
    player: &mut Player,
    first: &Phrase,
    goal: &Phrase,
) -> Result<bool, ControlError> {
    let arrow = if goal.area.y < first.area.y {
        Input::UP
    } else {
        Input::DOWN
    };
    let mut selected = first.clone();
    for _ in 0..MOST_STEPS {
        if selected.text == goal.text {
            return Ok(true);
        }
        player.tap(arrow);
        match player.look()?.selected {
            Some(next) if next.text != first.text => selected = next,
            _ => break,
        }
    }
    Ok(false)
}
