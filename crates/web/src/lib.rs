//! The bench as a WebAssembly module.
//!
//! The page in `page/` sends requests as JSON and draws the answers. It learns what a board is made
//! of from its wiring, and what it shows from the part models, so it holds no game logic.

mod catalogue;
#[cfg(feature = "emulator")]
mod emulator;
mod exports;
mod frame;
mod image;
mod moves;
mod protocol;
mod recording;
mod run;
mod session;
mod shortcut;
mod watcher;

#[cfg(test)]
mod tests;
#[cfg(test)]
mod typescript;
