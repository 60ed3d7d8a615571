//! The probes of the ripple tank, and the note that explains its waves.

use super::Ripples;
use super::crest::Crest;
use super::settings::{Source, SurfaceMethod, TANK_SIZE};
use draw::{Text, figures, text};
use lab::{Probe, Reading, Simulation};

const MILLIMETRES_PER_METRE: f64 = 1e3;
const LITRES_PER_CUBIC_METRE: f64 = 1e3;

pub fn probes() -> Vec<Probe<Ripples>> {
    let probe = Probe::<Ripples>::new;
    vec![
        probe("height", "Float height", "mm", float_height).min_plot_range(0.02),
        probe("crest_height", "Highest crest", "mm", crest_height),
        probe("crest_time", "Crest arrival time", "s", crest_time),
        probe("wave_speed", "Wave speed", "m/s", wave_speed_at_float),
        probe("volume", "Water volume", "L", volume),
        probe("courant", "Courant number", "", |s| Ok(s.courant_number())),
    ]
}

fn float_height(ripples: &Ripples) -> Reading {
    Ok(MILLIMETRES_PER_METRE * ripples.float_height())
}

fn highest_crest(ripples: &Ripples) -> Result<Crest, Text> {
    ripples.crests.highest.ok_or_else(|| text!("ripples.no_crest", "none yet"))
}

fn crest_height(ripples: &Ripples) -> Reading {
    Ok(MILLIMETRES_PER_METRE * highest_crest(ripples)?.height)
}

fn crest_time(ripples: &Ripples) -> Reading {
    Ok(ripples.settings.dt * highest_crest(ripples)?.step)
}

fn volume(ripples: &Ripples) -> Reading {
    let mean_depth = ripples.tank.mean_depth() + ripples.surface.mean_height();
    Ok(LITRES_PER_CUBIC_METRE * TANK_SIZE.element_product() * mean_depth)
}

/// The speed √(gh) of long waves in water of this depth.
fn wave_speed(ripples: &Ripples, depth: f64) -> f64 {
    (ripples.settings.gravity * depth).sqrt()
}

fn wave_speed_at_float(ripples: &Ripples) -> Reading {
    let depth = ripples.tank.depth[ripples.float_cell()];
    if depth > 0.0 {
        Ok(wave_speed(ripples, depth))
    } else {
        Err(text!("ripples.aground", "the float is on a wall"))
    }
}

pub fn explanation(ripples: &Ripples) -> Text {
    let settings = &ripples.settings;
    let speed = wave_speed(ripples, settings.depth);
    let wavelength = speed / settings.frequency;
    let wet_depths = ripples.painted_depth.iter().filter(|&depth| depth > 0.0);
    let min_depth = wet_depths.fold(f64::INFINITY, f64::min);

    if settings.surface == SurfaceMethod::Spectral {
        text!(
            "ripples.about_sines",
            "Each normal mode oscillates independently. Their sum is exact in an empty tank, but it ignores walls and shallows."
        )
    } else if min_depth.is_infinite() {
        text!(
            "ripples.about_solid",
            "Walls fill the whole tank. Erase some to make room for the water."
        )
    } else if ripples.is_unstable() {
        text!(
            "ripples.about_unstable",
            "The Courant number is {courant}. Above 0.707 the scheme is unstable, and a chessboard pattern grows.",
            courant = figures::rounded(ripples.courant_number(), 3)
        )
    } else if min_depth < settings.depth {
        text!(
            "ripples.about_shallows",
            "Waves travel at {speed} m/s in the deep water and {slow} m/s over the shallows, where they shorten and refract.",
            speed = figures::rounded(speed, 3),
            slow = figures::rounded(wave_speed(ripples, min_depth), 3)
        )
    } else if settings.source == Source::Dippers && settings.gap == 0.0 {
        text!(
            "ripples.about_one_dipper",
            "The wavelength is {wavelength} m. An opening that is about as narrow diffracts the wave, which spreads from it in half circles.",
            wavelength = figures::rounded(wavelength, 3)
        )
    } else if settings.source == Source::Dippers {
        text!(
            "ripples.about_dippers",
            "The wavelength is {wavelength} m. Where the two paths differ by half of it, the waves interfere destructively and the water is calm.",
            wavelength = figures::rounded(wavelength, 3)
        )
    } else {
        text!(
            "ripples.about_columns",
            "Each column exchanges water only with its four neighbours. The result is a wave that travels at {speed} m/s and reflects from walls.",
            speed = figures::rounded(speed, 3)
        )
    }
}
