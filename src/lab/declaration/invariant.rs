//! What must stay true of a scene while nobody interferes with it.

use super::Probe;
use crate::description::Law;

/// The fraction of a system's energy that a method may gain or lose. Symplectic Euler wobbles by half
/// of this at thirty steps to a period, and is still of use there.
const ENERGY_TOLERANCE: f64 = 0.2;

/// The quantity that an invariant is about.
pub enum Quantity<S> {
    /// One of the scene's probes, by its id.
    Listed(&'static str),
    /// A probe that only the invariant reads.
    Unlisted(Probe<S>),
}

impl<S> From<&'static str> for Quantity<S> {
    fn from(id: &'static str) -> Self {
        Self::Listed(id)
    }
}

impl<S> From<Probe<S>> for Quantity<S> {
    fn from(probe: Probe<S>) -> Self {
        Self::Unlisted(probe)
    }
}

/// A law for one quantity. It is suspended while that quantity is undefined.
pub struct Invariant<S> {
    pub(crate) quantity: Quantity<S>,
    pub(crate) law: Law,
    pub(crate) absolute_tolerance: f64,
    pub(crate) relative_tolerance: Option<(f64, Quantity<S>)>,
    pub(crate) is_energy: bool,
}

impl<S> Invariant<S> {
    fn new(quantity: Quantity<S>, law: Law) -> Self {
        Self { quantity, law, absolute_tolerance: 0.0, relative_tolerance: None, is_energy: false }
    }

    /// The quantity stays within `limit` of zero.
    pub fn bounded(quantity: impl Into<Quantity<S>>, limit: f64) -> Self {
        Self::new(quantity.into(), Law::Bounded).absolute_tolerance(limit)
    }

    /// The quantity stays near its first value.
    pub fn conserved(quantity: impl Into<Quantity<S>>) -> Self {
        Self::new(quantity.into(), Law::Conserved)
    }

    /// The quantity never rises far above its lowest value so far.
    pub fn non_increasing(quantity: impl Into<Quantity<S>>) -> Self {
        Self::new(quantity.into(), Law::NonIncreasing)
    }

    /// Lets the quantity stray this far in any case, in its own unit.
    pub fn absolute_tolerance(self, absolute_tolerance: f64) -> Self {
        Self { absolute_tolerance, ..self }
    }

    /// Lets it stray further, by a `fraction` of the largest value that `scale` has had.
    pub fn relative_tolerance(self, fraction: f64, scale: impl Into<Quantity<S>>) -> Self {
        Self { relative_tolerance: Some((fraction, scale.into())), ..self }
    }

    /// Marks the quantity as an energy, and sets the usual tolerance for one. `scale` is the energy
    /// in play, such as the kinetic energy.
    pub fn energy_tolerance(self, scale: impl Into<Quantity<S>>) -> Self {
        Self { is_energy: true, ..self.relative_tolerance(ENERGY_TOLERANCE, scale) }
    }
}
