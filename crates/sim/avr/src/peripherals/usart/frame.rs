//! The bits of a UART's frame, for both ends of the line.

/// What a frame holds between its start bit and its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameFormat {
    /// From five to nine.
    pub data_bits: u8,
    /// If it has a parity bit, whether that makes the ones odd.
    pub odd_parity: Option<bool>,
    /// One or two.
    pub stop_bits: u8,
}

/// What a receiver makes of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Received {
    /// Its data bits.
    pub data: u16,
    /// Its first stop bit was low.
    pub has_framing_error: bool,
    /// Its parity bit was wrong.
    pub has_parity_error: bool,
}

/// The levels of a frame that are still to go out: the next in bit 0, under a one that marks their end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Levels(u16);

impl Iterator for Levels {
    type Item = bool;

    fn next(&mut self) -> Option<bool> {
        let bits = self.0;
        self.0 >>= 1;
        (bits > 1).then_some(bits & 1 == 1)
    }
}

impl FrameFormat {
    /// Eight data bits, no parity and one stop bit.
    pub const USUAL: Self = Self {
        data_bits: 8,
        odd_parity: None,
        stop_bits: 1,
    };

    fn parity_of(self, data: u16) -> Option<u16> {
        Some(data.count_ones() as u16 & 1 ^ u16::from(self.odd_parity?))
    }

    /// The frame for `data`, from its start bit on.
    pub fn encode(self, data: u16) -> Levels {
        let data = data & ((1 << self.data_bits) - 1);
        // It is built from its end.
        let stops = (2 << self.stop_bits) - 1;
        let tail = self
            .parity_of(data)
            .map_or(stops, |parity| stops << 1 | parity);
        Levels((tail << self.data_bits | data) << 1)
    }

    /// How many bits a receiver samples, from the start bit to the first stop bit.
    pub fn sampled_bits(self) -> u8 {
        2 + self.data_bits + u8::from(self.odd_parity.is_some())
    }

    /// `samples` has the start bit in bit 0.
    pub fn decode(self, samples: u16) -> Received {
        let data = samples >> 1 & ((1 << self.data_bits) - 1);
        let sampled_parity = samples >> (1 + self.data_bits) & 1;
        Received {
            data,
            has_framing_error: samples >> (self.sampled_bits() - 1) & 1 == 0,
            has_parity_error: self
                .parity_of(data)
                .is_some_and(|parity| parity != sampled_parity),
        }
    }
}
