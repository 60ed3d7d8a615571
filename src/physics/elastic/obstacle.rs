//! Rigid things in the way, each known by the distance to it.

use glam::{DVec3, Vec3Swizzles, dvec2};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Obstacle {
    /// All that lies more than `height` along `up` is free.
    Floor {
        up: DVec3,
        height: f64,
    },
    Ellipsoid {
        centre: DVec3,
        radii: DVec3,
    },
    /// A level disc with a round rim. `radius` is that of its flat faces.
    Slab {
        centre: DVec3,
        radius: f64,
        half_thickness: f64,
    },
}

impl Obstacle {
    pub fn ball(centre: DVec3, radius: f64) -> Self {
        Self::Ellipsoid { centre, radii: DVec3::splat(radius) }
    }

    /// The distance from its surface, which is negative inside, and the way out.
    pub fn gap(&self, point: DVec3) -> (f64, DVec3) {
        match *self {
            Self::Floor { up, height } => (point.dot(up) - height, up),
            Self::Ellipsoid { centre, radii } => {
                // Exact for a ball, and for any other near its surface.
                let scaled = (point - centre) / radii;
                let (way, steepness) =
                    (scaled.normalize_or(DVec3::Z) / radii).normalize_and_length();
                ((scaled.length() - 1.0) / steepness, way)
            }
            Self::Slab { centre, radius, half_thickness } => {
                let d = point - centre;
                let beyond = dvec2((d.xy().length() - radius).max(0.0), d.z);
                let way =
                    (beyond.x * d.xy().normalize_or_zero()).extend(beyond.y).normalize_or(DVec3::Z);
                (beyond.length() - half_thickness, way)
            }
        }
    }
}
