//! A chain that can neither stretch nor resist bending hangs as z = a cosh(x / a).

use glam::{DVec3, Vec3Swizzles};

#[derive(Debug, Clone, Copy)]
pub struct Catenary {
    pub ends: [DVec3; 2],
    pub length: f64,
    /// a: the level tension, over the weight of a metre. Nothing if the chain is taut.
    pub scale: Option<f64>,
    /// The length of chain from the lowest point of the curve on to the first end.
    first: f64,
}

impl Catenary {
    /// With z up. Half the span, over a, is the u that has sinh u / u = √(length² − rise²) / span.
    pub fn between(ends: [DVec3; 2], length: f64) -> Self {
        let (span, rise) =
            ((ends[1] - ends[0]).xy().length().max(1e-9 * length), ends[1].z - ends[0].z);
        let slack = (length * length - rise * rise).max(0.0).sqrt() / span;
        if slack < 1.0 + 1e-9 {
            return Self { ends, length, scale: None, first: 0.0 };
        }
        // Newton's method on the logarithm, which is nearly a straight line.
        let mut u = (6.0 * libm::log(slack)).sqrt();
        for _ in 0..6 {
            u -= libm::log(libm::sinh(u) / (u * slack)) / (1.0 / libm::tanh(u) - 1.0 / u);
        }
        let scale = span / (2.0 * u);
        Self {
            ends,
            length,
            scale: Some(scale),
            first: scale * libm::sinh(libm::atanh(rise / length) - u),
        }
    }

    /// The point at a `share` of its length.
    pub fn at(&self, share: f64) -> DVec3 {
        let Some(a) = self.scale else { return self.ends[0].lerp(self.ends[1], share) };
        let [from, to] = [self.first, self.first + share * self.length]
            .map(|s| (a * libm::asinh(s / a), libm::hypot(a, s)));
        let way = (self.ends[1] - self.ends[0]).xy().normalize_or_zero();
        self.ends[0] + (way * (to.0 - from.0)).extend(to.1 - from.1)
    }
}
