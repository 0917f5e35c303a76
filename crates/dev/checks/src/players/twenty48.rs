//! Playing `2048`.

use gridcade_circuit::Bench;

/// The numbers on the tiles, row by row, with 0 for an empty cell.
pub type Tiles = [[u32; 4]; 4];

/// The ways to push.
pub const PUSHES: [&str; 4] = ["left", "right", "up", "down"];

const MOST_GAMES: usize = 10;

/// The board on the display.
pub fn tiles(bench: &Bench) -> Tiles {
    let cells = bench.cells();
    std::array::from_fn(|row| std::array::from_fn(|at| cells[row * 4 + at].parse().unwrap_or(0)))
}

/// The score on the display.
pub fn score(bench: &Bench) -> u32 {
    let reading = bench.read();
    let mut lines = reading.text.iter();
    let score = lines.find_map(|line| line.strip_prefix("SCORE ")?.parse().ok());
    score.unwrap_or_else(|| panic!("no score is on\n{reading}"))
}

/// From the menu, resumes the saved game.
pub fn resume(bench: &mut Bench) {
    bench.tap("up");
    bench.expect("> RESUME");
    bench.tap("continue");
}

/// At name entry, spells three capitals.
pub fn spell(bench: &mut Bench, name: &str) {
    for letter in name.bytes() {
        match usize::from(letter - b'A') {
            steps @ ..=13 => bench.tap(&"up ".repeat(steps)),
            steps => bench.tap(&"down ".repeat(26 - steps)),
        }
        bench.tap("right");
    }
    bench.expect(name);
}

/// From the menu or a game, plays until `YOU WIN`, starting again after a loss.
///
/// From two small tiles that is about a thousand moves. With `pause` held at power-on it is a few.
pub fn win(bench: &mut Bench) {
    for _ in 0..MOST_GAMES {
        play(bench, |slid| expected_merit(slid, 2));
        if bench.shows("YOU WIN") {
            return;
        }
        bench.tap("quit");
    }
    panic!("no 2048 in {MOST_GAMES} games");
}

/// From the menu or a game, crowds the board until `GAME OVER`.
pub fn lose(bench: &mut Bench) {
    play(bench, |slid| -(empty_cells(slid).count() as f32));
    bench.expect("GAME OVER");
}

/// Makes the push that `rate` likes best, until the game ends.
fn play(bench: &mut Bench, rate: impl Fn(Tiles) -> f32) {
    if bench.shows("START GAME") {
        bench.tap("continue");
    }
    while bench.shows("SCORE") {
        let rated = moves(tiles(bench)).map(|(push, slid)| (push, rate(slid)));
        let best = rated.max_by(|a, b| a.1.total_cmp(&b.1));
        bench.tap(best.expect("play goes on with no move left").0);
    }
}

/// The board after a push and before the new tile, and the points that the push earns.
pub fn slide(tiles: Tiles, push: &str) -> (Tiles, u32) {
    let place: fn(usize, usize) -> [usize; 2] = match push {
        "left" => |line, step| [line, step],
        "right" => |line, step| [line, 3 - step],
        "up" => |line, step| [step, line],
        _ => |line, step| [3 - step, line],
    };
    let (mut slid, mut points) = (Tiles::default(), 0);
    for line in 0..4 {
        let places = [0, 1, 2, 3].map(|step| place(line, step));
        let numbers = places.iter().map(|&[row, column]| tiles[row][column]);
        let mut numbers = numbers.filter(|&number| number != 0).peekable();
        for [row, column] in places {
            let Some(number) = numbers.next() else { break };
            let twin = numbers.next_if_eq(&number).unwrap_or(0);
            slid[row][column] = number + twin;
            points += 2 * twin;
        }
    }
    (slid, points)
}

fn moves(tiles: Tiles) -> impl Iterator<Item = (&'static str, Tiles)> {
    let all = PUSHES.into_iter();
    all.map(move |push| (push, slide(tiles, push).0))
        .filter(move |(_, slid)| *slid != tiles)
}

fn empty_cells(tiles: Tiles) -> impl Iterator<Item = usize> {
    (0..16).filter(move |cell| tiles[cell / 4][cell % 4] == 0)
}

/// The merit to expect after up to `depth` more moves. A roomy board needs less foresight.
fn expected_merit(slid: Tiles, depth: u8) -> f32 {
    if depth == 0 {
        return merit(slid);
    }
    let room = empty_cells(slid).count();
    let depth = if room > 4 { 0 } else { depth - 1 };
    let best_after = |cell: usize| {
        let mut tiles = slid;
        tiles[cell / 4][cell % 4] = 2;
        let merits = moves(tiles).map(|(_, next)| expected_merit(next, depth));
        merits.fold(-1e6, f32::max)
    };
    empty_cells(slid).map(best_after).sum::<f32>() / room as f32
}

/// Empty cells are good, and so are rows and columns that only rise or only fall.
fn merit(tiles: Tiles) -> f32 {
    let weights = tiles.map(|row| row.map(|number| number.max(1).ilog2().pow(3)));
    let disorder = |[a, b, c, d]: [u32; 4]| {
        let rises = b.saturating_sub(a) + c.saturating_sub(b) + d.saturating_sub(c);
        rises.min(rises + a - d)
    };
    let disorder: u32 = (0..4)
        .map(|line| disorder(weights[line]) + disorder(weights.map(|row| row[line])))
        .sum();
    40.0 * empty_cells(tiles).count() as f32 - disorder as f32
}
