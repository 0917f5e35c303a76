/// 157 * 256^3 + 1 is prime, so there is no bad state: all lead to a cycle of 164,626,432 bytes.
const MULTIPLIER: u16 = 157;

/// The games' source of chance: a complementary multiply-with-carry generator on bytes. Not for secrets.
///
/// It is our own because the crates for this work in 32 and 64 bits, which the chip pays for.
/// Seeding and a ranged draw on an ATmega328P, with opt-level `s` and fat LTO, timed in simavr over
/// the bounds 1 to 128:
///
/// | Generator | Code | Median draw | Stack |
/// |---|---|---|---|
/// | this one | 156 B | 112 cycles | 8 B |
/// | `rand_xoshiro` 0.7 `Xoroshiro64Star`, with our ranged draw | 1,282 B | 337 cycles | 26 B |
/// | `oorandom` 11 `Rand32` | 2,686 B | 1,754 cycles | 78 B |
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng {
    recent: [u8; 3],
    carry: u8,
}

impl Rng {
    /// A generator that works, but deals the same games every time until it is stirred.
    pub const NEW: Self = Self {
        recent: [0; 3],
        carry: 0,
    };

    /// Mixes in a byte of entropy. Bytes that differ in one bit give unrelated games.
    #[inline(never)]
    pub fn stir(&mut self, byte: u8) {
        // A step is linear in arithmetic and XOR is not, so rounds of both hide how seeds differ.
        for _ in 0..8u8 {
            self.recent[0] ^= byte;
            self.next_byte();
        }
    }

    /// A number from 0 up to but not including `bound`, each equally likely. A bound of 0 means 256.
    #[inline(never)]
    pub fn below(&mut self, bound: u8) -> u8 {
        let largest = bound.wrapping_sub(1);
        let mut mask = 0;
        while mask < largest {
            mask = mask << 1 | 1;
        }
        loop {
            let drawn = self.next_byte() & mask;
            if drawn <= largest {
                return drawn;
            }
        }
    }

    #[inline(never)]
    fn next_byte(&mut self) -> u8 {
        let [oldest, middle, newest] = self.recent;
        let product = u16::from(oldest) * MULTIPLIER + u16::from(self.carry);
        let [low, high] = product.to_le_bytes();
        self.recent = [middle, newest, !low];
        self.carry = high;
        // `low` alone would nearly follow from two earlier draws.
        (low ^ newest).wrapping_add(middle)
    }
}
