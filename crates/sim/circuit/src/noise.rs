//! Repeatable noise.
//!
//! What a seed deals depends on this function, so recordings pin it down for good.

/// Scrambles a few numbers into one. Being a pure function of them, the noise that a chip sees
/// does not depend on how often either engine asks for it.
pub(crate) fn noise(inputs: &[u64]) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    inputs.iter().fold(ODD, |state, input| {
        let mixed = (state ^ input).wrapping_mul(ODD);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(ODD);
        mixed ^ mixed >> 29
    })
}
