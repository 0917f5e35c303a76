//! Paths that earlier releases had.

#![allow(deprecated)]

#[doc(hidden)]
pub use gridcade_runtime::Program as Console;

#[doc(hidden)]
pub use gridcade_games::sudoku::pack;

/// A program and the loop around it.
#[deprecated = "it is now `gridcade_runtime::Runner`"]
pub type Runner<K> = gridcade_runtime::Runner<K>;

/// What the host needs to know about a console.
#[cfg(not(target_arch = "avr"))]
#[deprecated = "it is now `gridcade_runtime::host`"]
pub mod host {
    pub use gridcade_runtime::{
        Record,
        host::{Area, Cell, Grid, Picture, Profile, SelfTestButtons},
    };

    /// Something to do for every console.
    pub trait Visitor {
        /// Called once for each console.
        fn visit<K: super::Console + 'static>(&mut self, profile: &'static Profile);
    }
}

/// Calls `visitor` with each console.
#[cfg(not(target_arch = "avr"))]
#[deprecated = "use `visit_manifests`"]
pub fn visit_all(visitor: &mut impl host::Visitor) {
    use gridcade_runtime::{Manifest, Shell};

    struct Adapter<'a, V>(&'a mut V);

    impl<V: host::Visitor> crate::ManifestVisitor for Adapter<'_, V> {
        fn visit<M: Manifest>(&mut self) {
            self.0.visit::<Shell<M>>(Shell::<M>::PROFILE);
        }
    }
    crate::visit_manifests(&mut Adapter(visitor));
}
