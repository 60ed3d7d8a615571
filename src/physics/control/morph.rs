//! One closed outline into another of as many points.

use glam::DVec2;

/// Each point goes in a straight line. A part that must turn cuts the corner, and shrinks on the way.
pub fn by_points(from: &[DVec2], to: &[DVec2], share: f64) -> Vec<DVec2> {
    from.iter().zip(to).map(|(from, to)| from.lerp(*to, share)).collect()
}

/// The lengths of the sides are blended, and the angles between them. Whatever then keeps the outline
/// from closing is shared out among the sides. After Sederberg and others (1993).
pub fn by_angles(from: &[DVec2], to: &[DVec2], share: f64) -> Vec<DVec2> {
    let (count, blend) = (from.len(), |a: f64, b: f64| a + share * (b - a));
    let sides = |i: usize| [from, to].map(|points| points[(i + 1) % count] - points[i]);
    let mut heading = sides(0)[0].to_angle() + share * sides(0)[0].angle_to(sides(0)[1]);
    let mut points = vec![DVec2::ZERO];
    for i in 0..count {
        let ([a, b], [next_a, next_b]) = (sides(i), sides((i + 1) % count));
        points.push(points[i] + blend(a.length(), b.length()) * DVec2::from_angle(heading));
        heading += blend(a.angle_to(next_a), b.angle_to(next_b));
    }
    let gap = points.pop().unwrap_or_default();
    (0..count).for_each(|i| points[i] -= gap * i as f64 / count as f64);
    let shift = centre(from).lerp(centre(to), share) - centre(&points);
    points.into_iter().map(|point| point + shift).collect()
}

pub fn centre(points: &[DVec2]) -> DVec2 {
    points.iter().sum::<DVec2>() / points.len() as f64
}
