//! The bench as a WebAssembly module.
//!
//! The page in `page/` sends requests as JSON and draws the answers. It learns what a console is
//! made of from the wiring table, and what it shows from the part models, so it holds no game logic.

mod catalogue;
mod exports;
mod flash;
mod frame;
mod image;
mod player;
mod pointing;
mod protocol;
mod recording;
mod scene;
mod session;

#[cfg(test)]
mod tests;
#[cfg(test)]
mod typescript;
