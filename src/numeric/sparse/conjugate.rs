//! Conjugate gradients with constraints, after Baraff and Witkin, "Large steps in cloth simulation" (1998).

use glam::{DMat3, DVec3};

pub fn dot(a: &[DVec3], b: &[DVec3]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a.dot(*b)).sum()
}

/// Solves A x = b in the directions that each node's filter lets through; in the others x stays 0.
/// `guess` gives a rough solution for any b. Returns x, the steps taken, and whether they sufficed.
pub fn filtered_cg(
    times: &dyn Fn(&[DVec3]) -> Vec<DVec3>,
    guess: &dyn Fn(&[DVec3]) -> Vec<DVec3>,
    (filters, b): (&[DMat3], &[DVec3]),
    (tolerance, most_steps): (f64, u32),
) -> (Vec<DVec3>, u32, bool) {
    let filtered = |mut all: Vec<DVec3>| {
        all.iter_mut().zip(filters).for_each(|(each, filter)| *each = *filter * *each);
        all
    };
    let (mut x, mut residual) = (vec![DVec3::ZERO; b.len()], filtered(b.to_vec()));
    let mut direction = filtered(guess(&residual));
    let mut miss = dot(&residual, &direction);
    let small = tolerance * tolerance * miss;
    for steps in 0..most_steps {
        if miss <= small || !miss.is_normal() {
            return (x, steps, miss.is_finite());
        }
        let image = filtered(times(&direction));
        let distance = miss / dot(&direction, &image);
        for i in 0..x.len() {
            x[i] += distance * direction[i];
            residual[i] -= distance * image[i];
        }
        let (fresh, last_miss) = (filtered(guess(&residual)), miss);
        miss = dot(&residual, &fresh);
        direction.iter_mut().zip(fresh).for_each(|(old, new)| *old = new + miss / last_miss * *old);
    }
    (x, most_steps, miss <= small)
}
