//! Where `gridcade diagram` puts a console's parts: the chip on the left under its small parts, then
//! what is seen, and the controls on the right. Lengths are Wokwi's pixels.

const CHIP: [i32; 2] = [0, 170];
const DISPLAY: [i32; 2] = [340, 90];
/// Where the first of each group goes, how far apart they are, and how many make a row.
const SMALL_PARTS: Rows = ([0, 0], [72, 28], 4);
const LIGHTS: Rows = ([340, -10], [90, 90], 4);
const CELLS: Rows = ([370, 110], [70, 70], 3);
const CONTROLS: Rows = ([340, 300], [125, 130], 4);
/// The middle of the buttons that make a cross.
const CROSS: [i32; 2] = [800, 150];

type Rows = ([i32; 2], [i32; 2], i32);

/// For each type and id, the JSON keys of its place.
pub(super) fn places<'a>(parts: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<String> {
    let mut placed = Vec::new();
    let place = |(kind, id): (&str, &str)| {
        let mut next_in = |rows @ ([left, top], [across, down], length): Rows| {
            let count = placed.iter().filter(|other| **other == rows).count() as i32;
            placed.push(rows);
            [left + count % length * across, top + count / length * down]
        };
        let has = |words: &str| words.split(' ').any(|word| kind.contains(word));
        let [left, top] = match id {
            "left" => [CROSS[0] - 80, CROSS[1]],
            "right" => [CROSS[0] + 80, CROSS[1]],
            "up" => [CROSS[0], CROSS[1] - 70],
            "down" => [CROSS[0], CROSS[1] + 70],
            // It is turned on its side, about its middle.
            "display" if has("ili9341") => return r#""top":40,"left":400,"rotate":90"#.into(),
            "display" => DISPLAY,
            _ if has("arduino atmega") => CHIP,
            _ if has("resistor diode") => next_in(SMALL_PARTS),
            _ if id.starts_with("cell") => next_in(CELLS),
            _ if has("led buzzer") => next_in(LIGHTS),
            _ => next_in(CONTROLS),
        };
        format!(r#""top":{top},"left":{left}"#)
    };
    parts.map(place).collect()
}
