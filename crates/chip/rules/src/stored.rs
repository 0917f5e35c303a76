/// A game that can be put away and resumed. It goes a byte at a time, so it needs no buffer.
///
/// The bytes hold no version, checksum or [`History`](crate::History).
pub trait Stored {
    /// The length of the stored form.
    const BYTES: u8;

    /// One byte of the stored form. `index` must be below [`BYTES`](Self::BYTES).
    fn stored_byte(&self, index: u8) -> u8;

    /// Puts one byte back. Put them all back, in any order, and then [`resume`](Self::resume).
    fn restore_byte(&mut self, index: u8, byte: u8);

    /// Works out the rest of the game from its bytes. False if they are not a game's, in which case
    /// start a new one. No bytes make it panic.
    fn resume(&mut self) -> bool;
}
