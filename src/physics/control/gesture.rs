//! Gesture recognition by template matching.
//!
//! A stroke is resampled at equal distances, centred and scaled to unit size. It is then compared
//! with each template, point by point, at the rotation that fits best. This follows the $1
//! recogniser of Wobbrock, Wilson and Li (2007), and Li's Protractor (2010).

use super::morph::centroid;
use glam::{DVec2, dvec2};
use parameter::Choice;
use std::f64::consts::TAU;

/// The number of points to which every stroke is resampled.
const SAMPLE_COUNT: usize = 32;
/// The number of straight segments with which a template is drawn.
const TEMPLATE_SEGMENTS: u32 = 60;
/// A stroke matches no gesture unless its similarity to a template is at least this.
const MIN_SIMILARITY: f64 = 0.9;

/// A shape that can be recognised.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum Gesture {
    /// One full turn.
    #[choice("circle", "Circle")]
    Circle,
    /// A straight line.
    #[choice("flick", "Flick")]
    Flick,
    /// Three strokes in the shape of a Z.
    #[choice("zigzag", "Zigzag")]
    Zigzag,
}

/// The gesture that a stroke resembles most.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Match {
    /// The gesture whose template fits best.
    pub gesture: Gesture,
    /// How well it fits, from 0 to 1.
    pub similarity: f64,
}

impl Gesture {
    /// The point at a `fraction` of the way along the ideal stroke, in a square from −1 to 1.
    pub fn point_at(self, fraction: f64) -> DVec2 {
        match self {
            Self::Flick => dvec2(0.0, 2.0 * fraction - 1.0),
            Self::Circle => DVec2::from_angle(TAU * fraction),
            Self::Zigzag => {
                let triangle_wave = 1.0 - 4.0 * ((1.5 * fraction).fract() - 0.5).abs();
                dvec2(triangle_wave, 1.0 - 2.0 * fraction)
            }
        }
    }

    /// The normalised ideal stroke. An `x_sign` of −1 gives its mirror image.
    fn template(self, x_sign: f64) -> Vec<DVec2> {
        let stroke: Vec<DVec2> = (0..=TEMPLATE_SEGMENTS)
            .map(|i| self.point_at(f64::from(i) / f64::from(TEMPLATE_SEGMENTS)))
            .map(|point| point * dvec2(x_sign, 1.0))
            .collect();
        normalise(&stroke)
    }
}

/// Points at equal distances along a stroke of at least two points.
fn resample(stroke: &[DVec2]) -> Vec<DVec2> {
    let mut length = 0.0;
    let mut arc_lengths = vec![length];
    for pair in stroke.windows(2) {
        length += pair[0].distance(pair[1]);
        arc_lengths.push(length);
    }

    let mut samples = Vec::with_capacity(SAMPLE_COUNT);
    for i in 0..SAMPLE_COUNT {
        let target = length * (i as f64 + 0.5) / SAMPLE_COUNT as f64;
        let after = arc_lengths.partition_point(|&each| each < target).clamp(1, stroke.len() - 1);
        let before = after - 1;
        let fraction = (target - arc_lengths[before]) / (arc_lengths[after] - arc_lengths[before]);
        samples.push(stroke[before].lerp(stroke[after], fraction));
    }
    samples
}

/// Resamples a stroke, moves its centroid to the origin, and scales it so that Σ |p|² = 1.
fn normalise(stroke: &[DVec2]) -> Vec<DVec2> {
    let points = resample(stroke);
    let centre = centroid(&points);
    let size = points.iter().map(|point| point.distance_squared(centre)).sum::<f64>().sqrt();
    points.into_iter().map(|point| (point - centre) / size).collect()
}

/// The cosine similarity of two normalised strokes at their best relative rotation.
///
/// Take the points as complex numbers. The argument of Σ a̅ b is then that rotation, and its
/// modulus is the similarity.
fn similarity(a: &[DVec2], b: &[DVec2]) -> f64 {
    a.iter().zip(b).map(|(a, b)| dvec2(a.dot(*b), a.perp_dot(*b))).sum::<DVec2>().length()
}

/// Finds the gesture that a stroke resembles, at any position, size and rotation, or as a mirror
/// image.
pub fn recognise(stroke: &[DVec2]) -> Option<Match> {
    if stroke.len() < 2 {
        return None;
    }
    let drawn = normalise(stroke);
    let compare = |gesture: Gesture| {
        let direct = similarity(&drawn, &gesture.template(1.0));
        let mirrored = similarity(&drawn, &gesture.template(-1.0));
        Match { gesture, similarity: direct.max(mirrored) }
    };

    [Gesture::Flick, Gesture::Circle, Gesture::Zigzag]
        .into_iter()
        .map(compare)
        .filter(|candidate| candidate.similarity >= MIN_SIMILARITY)
        .max_by(|a, b| a.similarity.total_cmp(&b.similarity))
}
