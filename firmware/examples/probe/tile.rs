//! A tile like a game's: a bevelled face with a mark on it.

/// Its 20x20 pixels, two bits each.
pub const TILE: [u8; 100] = {
    let (mut bytes, mut pixel) = ([0; 100], 0);
    while pixel < 400 {
        let shade = match (pixel % 20, pixel / 20) {
            (0, _) | (_, 0) => 3,
            (19, _) | (_, 19) => 0,
            (6..14, 6..14) => 1,
            _ => 2,
        };
        bytes[pixel / 4] |= shade << (pixel % 4 * 2);
        pixel += 1;
    }
    bytes
};
