//! The choice between the two implementations of a hot loop.

use parameter::Choice;

/// Which implementation of a hot loop does the work. Tests hold the tuned one to the plain one.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Kernel {
    /// The fast implementation, which uses SIMD instructions.
    #[choice("tuned", "Tuned (SIMD)")]
    Tuned,
    /// The implementation that is easy to read, which the lessons quote.
    #[choice("plain", "Plain (64-bit)")]
    Plain,
}
