//! The probes of the emitter, which follow its first particle, and the note that explains it.

use super::{ReferenceFrame, Settings, Spray};
use draw::{Text, figures, text};
use glam::DVec2;
use lab::{Probe, Reading};
use physics::particles::Particle;

pub fn probes() -> Vec<Probe<Spray>> {
    let probe = Probe::<Spray>::new;
    vec![
        probe("population", "Particle count", "", |s| Ok(s.particles.count() as f64)).integer(),
        probe("population_exact", "Rate × lifetime", "", |s| {
            Ok(s.settings.rate * s.settings.lifetime)
        }),
        probe("x", "Position x", "m", |s| Ok(first_particle(s)?.position.x)),
        probe("y", "Position y", "m", |s| Ok(first_particle(s)?.position.y)),
        probe("x_exact", "Exact x", "m", |s| Ok(exact_position(s)?.x)),
        probe("y_exact", "Exact y", "m", |s| Ok(exact_position(s)?.y)),
        probe("fall_speed", "Fall speed", "m/s", |s| Ok(-first_particle(s)?.velocity.y)),
        probe("terminal_speed", "Terminal speed", "m/s", terminal_speed),
        probe("table_x", "Turntable x", "m", |s| Ok(position_on_turntable(s)?.x)),
        probe("table_y", "Turntable y", "m", |s| Ok(position_on_turntable(s)?.y)),
    ]
}

fn first_particle(spray: &Spray) -> Result<Particle, Text> {
    spray.first_particle().ok_or_else(|| text!("emitter.dead", "the particle has expired"))
}

fn position_on_turntable(spray: &Spray) -> Result<DVec2, Text> {
    Ok(spray.to_turntable(first_particle(spray)?.position))
}

fn exact_position(spray: &Spray) -> Result<DVec2, Text> {
    let position = spray.exact_position(spray.time());
    position.ok_or_else(|| text!("emitter.no_formula", "no closed form here"))
}

/// The speed g / k at which linear drag balances the weight.
fn terminal_speed(spray: &Spray) -> Reading {
    let settings = &spray.settings;
    if settings.drag > 0.0 && !settings.is_on_turntable() {
        Ok(settings.gravity / settings.drag)
    } else {
        Err(text!("emitter.no_drag", "only with drag"))
    }
}

pub fn explanation(spray: &Spray) -> Text {
    let Settings { rate, lifetime, spin, frame, .. } = spray.settings;
    match frame {
        ReferenceFrame::Inertial => text!(
            "emitter.about_inertial",
            "No force acts, so each drop moves in a straight line while the table turns under it."
        ),
        ReferenceFrame::Rotating => text!(
            "emitter.about_rotating",
            "In this frame the same motion needs a centrifugal force, and a Coriolis acceleration of {rate} m/s² for each m/s of speed.",
            rate = 2.0 * spin.abs()
        ),
        ReferenceFrame::Side if spray.emitter.death_count == 0 => text!(
            "emitter.about_growing",
            "The population grows by {rate} particles a second, since none has yet reached the end of its lifetime.",
            rate = rate
        ),
        ReferenceFrame::Side => text!(
            "emitter.about_steady",
            "Each particle lives for {lifetime} s, so emission and removal balance at {rate} × {lifetime} = {count} particles.",
            lifetime = lifetime,
            rate = rate,
            count = figures::rounded(rate * lifetime, 6)
        ),
    }
}
