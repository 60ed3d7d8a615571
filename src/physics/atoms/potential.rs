//! The energy of two atoms. Lennard-Jones's V(r) = 4(r⁻¹² − r⁻⁶) is one of Mie's family,
//! V(r) = C ε ((σ/r)ᵐ − (σ/r)ⁿ), where C makes the well ε deep. In a box of atoms each is cut at
//! 2.5 σ, and shifted to be zero there.
//!
//! See Frenkel and Smit, *Understanding Molecular Simulation*, chapter 3.

pub const CUTOFF: f64 = 2.5;
/// 2^(1/6), where the force is zero.
pub const WELL: f64 = 1.122_462_048_309_373;

const CUTOFF_6: f64 = CUTOFF * CUTOFF * CUTOFF * CUTOFF * CUTOFF * CUTOFF;
const SHIFT: f64 = 4.0 * (1.0 / (CUTOFF_6 * CUTOFF_6) - 1.0 / CUTOFF_6);

/// The energy of a pair within the cutoff, and its repulsion times its distance, −r dV/dr.
/// Both come from r² alone, so no square root is taken.
pub fn pair(r_squared: f64) -> (f64, f64) {
    let attraction = 1.0 / (r_squared * r_squared * r_squared);
    let repulsion = attraction * attraction;
    (4.0 * (repulsion - attraction) - SHIFT, 24.0 * (2.0 * repulsion - attraction))
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mie {
    /// m and n, with m > n.
    pub exponents: [u32; 2],
    pub depth: f64,
    pub size: f64,
    /// C ε.
    strength: f64,
}

impl Mie {
    pub fn new(exponents: [u32; 2], depth: f64, size: f64) -> Self {
        let [m, n] = exponents.map(f64::from);
        Self {
            exponents,
            depth,
            size,
            strength: depth * m / (m - n) * libm::pow(m / n, n / (m - n)),
        }
    }

    pub fn is_lennard_jones(&self) -> bool {
        (self.exponents, self.depth, self.size) == ([12, 6], 1.0, 1.0)
    }

    /// V and −r dV/dr, with no cutoff.
    pub fn at(&self, r: f64) -> (f64, f64) {
        let [m, n] = self.exponents.map(f64::from);
        let [repulsion, attraction] =
            self.exponents.map(|k| self.strength * power(self.size / r, k));
        (repulsion - attraction, m * repulsion - n * attraction)
    }

    /// The same, cut and shifted.
    pub fn cut(&self, r: f64) -> (f64, f64) {
        let ((energy, virial), cutoff) = (self.at(r), CUTOFF * self.size);
        if r < cutoff { (energy - self.at(cutoff).0, virial) } else { (0.0, 0.0) }
    }

    /// The distance at the bottom of the well.
    pub fn well(&self) -> f64 {
        let [m, n] = self.exponents.map(f64::from);
        self.size * libm::pow(m / n, 1.0 / (m - n))
    }

    /// V″ at the bottom of the well: the stiffness of the spring that fits it.
    pub fn stiffness(&self) -> f64 {
        let [m, n] = self.exponents.map(f64::from);
        m * n * self.depth / (self.well() * self.well())
    }
}

/// By repeated squaring.
fn power(mut base: f64, mut exponent: u32) -> f64 {
    let mut product = 1.0;
    while exponent > 0 {
        product *= if exponent % 2 == 1 { base } else { 1.0 };
        (base, exponent) = (base * base, exponent / 2);
    }
    product
}

/// Atoms of two species, A and B.
#[derive(Debug, Clone)]
pub struct Mixture {
    /// For A with A, A with B, and B with B.
    pub laws: [Mie; 3],
    pub is_b: Vec<bool>,
    is_plain: bool,
}

impl Mixture {
    pub fn new(laws: [Mie; 3], is_b: Vec<bool>) -> Self {
        let used = if is_b.contains(&true) { &laws[..] } else { &laws[..1] };
        Self { is_plain: used.iter().all(Mie::is_lennard_jones), laws, is_b }
    }

    pub fn lennard_jones(atoms: usize) -> Self {
        Self::new([Mie::new([12, 6], 1.0, 1.0); 3], vec![false; atoms])
    }

    pub fn is_lennard_jones(&self) -> bool {
        self.is_plain
    }

    /// Like [`pair`], for atoms i and j.
    #[inline]
    pub fn between(&self, i: usize, j: usize, r_squared: f64) -> (f64, f64) {
        if self.is_plain {
            return pair(r_squared);
        }
        self.laws[usize::from(self.is_b[i]) + usize::from(self.is_b[j])].cut(r_squared.sqrt())
    }
}
