//! The stylised person who appears in the scenes of skin, hair, clothes and walking.
//!
//! This geometry is only for display. In its own frame the character faces −y, and z is up.

mod bust;
mod head;
mod loft;

pub use bust::{SHIRT, draw_bust, draw_lowered_arm, draw_sleeve};
pub use head::Head;
pub use loft::{Section, draw_loft, placement_between};

use draw::{Colour, Paint};

/// The colour of skin.
pub const SKIN_TONE: Paint = run_shade(0.56);

/// The run's colour, shifted toward black (−1) or white (1). Unlike a tint, which is mixed with the
/// stage's colour, a pale shade stays pale in the dark theme.
pub const fn run_shade(lightness: f64) -> Paint {
    Paint { colour: Colour::Run, strength: 1.0, opacity: 1.0, lightness }
}
