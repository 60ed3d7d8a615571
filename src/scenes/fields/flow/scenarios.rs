//! The four set-ups: their boundaries, their initial flow and their dye. Each is 1 m high, and has a
//! characteristic speed of 1 m/s.

use super::settings::{PointerTool, Scenario, Settings};
use crate::painting::Painting;
use glam::{DVec2, dvec2, ivec2};
use numeric::grid::{Field, Layout};
use physics::fields::flow::{Boundaries, Disc, Domain, Fluid, taylor_green};
use std::f64::consts::PI;

/// The height of the domain in metres, and the speed of the lid or the wind in m/s.
const HEIGHT: f64 = 1.0;
const SPEED: f64 = 1.0;

/// The warm patch from which smoke rises. It is a little off the middle, as any real one is.
pub const HEAT_SOURCE: Disc = Disc::at_rest(dvec2(0.495, 0.07), 0.06);
/// The rate at which smoke cools and thins, in 1/s.
pub const COOLING_RATE: f64 = 0.18;

impl Settings {
    /// The viscosity ν = U L / Re in m²/s. L is the disc's diameter, or else the side of the box.
    pub fn viscosity(&self) -> f64 {
        let length = if self.setup == Scenario::Tunnel { self.diameter } else { HEIGHT };
        SPEED * length / self.reynolds
    }

    /// The tunnel's disc, at the position that the settings ask for.
    pub fn disc(&self) -> Option<Disc> {
        let disc = Disc::at_rest(dvec2(self.disc_x, self.disc_y), self.diameter / 2.0);
        (self.setup == Scenario::Tunnel).then_some(disc)
    }

    fn boundaries(&self) -> Boundaries {
        match self.setup {
            Scenario::Cavity => Boundaries {
                no_slip_sides: true,
                no_slip_floor_and_lid: true,
                lid_velocity: SPEED,
                inlet_speed: None,
            },
            Scenario::Tunnel => Boundaries {
                no_slip_sides: self.sticky,
                no_slip_floor_and_lid: self.sticky,
                lid_velocity: 0.0,
                inlet_speed: Some(SPEED),
            },
            Scenario::Smoke | Scenario::Vortex => Boundaries::FREE_SLIP,
        }
    }

    /// The grid with its painted walls. The tunnel is 2.5 times as long as it is high.
    pub fn domain(&self, painting: &Painting<PointerTool>, obstacle: Option<Disc>) -> Domain {
        let rows = self.cells as i32;
        let columns = if self.setup == Scenario::Tunnel { rows * 5 / 2 } else { rows };
        let layout = Layout::new(ivec2(columns, rows));

        let spacing = HEIGHT / f64::from(self.cells);
        let brushes = painting.rasterise(layout, DVec2::splat(spacing / 2.0), spacing);
        let is_wall = Field::from_fn(layout, |cell| {
            brushes[cell].is_some_and(|brush| brush.tool == PointerTool::Wall)
        });
        Domain::new(HEIGHT, self.boundaries(), &is_wall, obstacle)
    }

    pub fn initial_fluid(&self, domain: Domain) -> Fluid {
        let mut fluid = Fluid::new(domain, &|point| self.initial_velocity(point), self.tolerance);
        let stream = fluid.stream_function();
        fluid.dye = Field::from_fn(fluid.layout(), |cell| {
            let centre = fluid.domain.cell_centre(cell);
            match self.setup {
                Scenario::Tunnel => stripes(stream.sample(cell.as_dvec2() + 0.5)),
                Scenario::Smoke => HEAT_SOURCE.contains(centre).into(),
                Scenario::Cavity | Scenario::Vortex => stripes(0.5 * centre.x),
            }
        });
        fluid
    }

    fn initial_velocity(&self, point: DVec2) -> DVec2 {
        match self.setup {
            Scenario::Tunnel => {
                // Without an updraught one diameter behind the disc, the wake would stay symmetric
                // for a long time.
                let offset = (point - dvec2(self.disc_x, self.disc_y)) / self.diameter - DVec2::X;
                let updraught = libm::exp(-2.0 * offset.length_squared());
                dvec2(self.boundaries().inlet_velocity(point.y / HEIGHT), updraught)
            }
            Scenario::Vortex => taylor_green::velocity(point),
            Scenario::Cavity | Scenario::Smoke => DVec2::ZERO,
        }
    }

    /// Adds the dye that enters during one step.
    pub fn supply_dye(&self, fluid: &mut Fluid) {
        match self.setup {
            Scenario::Smoke => {
                let decay = libm::exp(-COOLING_RATE * self.dt);
                fluid.dye.update_span(&fluid.layout().span(), |_, dye| decay * dye);
                fluid.add_dye(&HEAT_SOURCE);
            }
            Scenario::Tunnel => dye_inlet(fluid),
            Scenario::Cavity | Scenario::Vortex => {}
        }
    }
}

/// Dyes the first column with stripes, each of which carries the same flux.
fn dye_inlet(fluid: &mut Fluid) {
    let spacing = fluid.domain.spacing();
    let mut flux_below = 0.0;
    for y in 0..fluid.layout().size.y {
        let cell = ivec2(0, y);
        let flux = fluid.velocity[0][cell] * spacing;
        fluid.dye[cell] = stripes(flux_below + flux / 2.0);
        flux_below += flux;
    }
}

/// A pattern of dye that has seven soft-edged stripes in each unit of `coordinate`.
fn stripes(coordinate: f64) -> f64 {
    (0.35 - 1.2 * libm::cos(14.0 * PI * coordinate)).clamp(0.0, 1.0)
}
