//! The top wall of a box, as a piston that slides between two stops.

#[derive(Debug, Clone, Copy)]
pub struct Piston {
    pub height: f64,
    pub velocity: f64,
    pub lowest: f64,
    pub highest: f64,
}

/// What moves a piston.
#[derive(Debug, Clone, Copy)]
pub enum Drive {
    /// It goes at a steady speed to a share of its full height, and stays there.
    Held { share: f64, speed: f64 },
    /// It has a mass, and a steady force presses it down.
    Loaded { force: f64, mass: f64 },
}

impl Piston {
    /// At the top, at rest.
    pub fn new(lowest: f64, highest: f64) -> Self {
        Self { height: highest, velocity: 0.0, lowest: lowest.min(highest), highest }
    }

    /// The piston a time dt later, with `push` on it from below. Its velocity is steady meanwhile.
    pub fn after(self, drive: Drive, push: f64, dt: f64) -> Self {
        let wanted = match drive {
            Drive::Held { share, speed } => {
                (share * self.highest).clamp(self.height - speed * dt, self.height + speed * dt)
            }
            Drive::Loaded { force, mass } => {
                self.height + (self.velocity + (push - force) / mass * dt) * dt
            }
        };
        let height = wanted.clamp(self.lowest, self.highest);
        Self { height, velocity: (height - self.height) / dt, ..self }
    }
}
