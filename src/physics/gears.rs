//! A train of involute spur gears. Rigid, without friction, turned at a set speed.
//!
//! Lengths are in modules of the first stage: a gear of N teeth has pitch radius N/2.
//! Angles run anticlockwise. See Budynas and Nisbett, *Shigley's Mechanical Engineering Design*,
//! chapter 13.

use glam::DVec2;
use libm::{acos, cos, tan};
use std::f64::consts::{PI, TAU};

/// 25°, which lets a pinion have as few as 12 teeth without being undercut.
const PRESSURE_ANGLE: f64 = 25.0 * PI / 180.0;
/// The most that one pair of gears slows the train.
const LARGEST_STAGE: u32 = 5;
/// Later stages have finer teeth, which leaves more of the picture to the fast gear.
const LATER_MODULE: f64 = 0.6;

#[derive(Debug, Clone, Copy)]
pub struct Gear {
    pub teeth: u32,
    pub module: f64,
    pub centre: DVec2,
    /// Turns made for each turn of the fast gear; negative the other way round.
    pub gearing: f64,
    /// The angle of one tooth when the train is at its start.
    phase: f64,
}

impl Gear {
    pub fn pitch_radius(&self) -> f64 {
        f64::from(self.teeth) * self.module / 2.0
    }

    pub fn tip_radius(&self) -> f64 {
        self.pitch_radius() + self.module
    }

    pub fn root_radius(&self) -> f64 {
        self.pitch_radius() - 1.25 * self.module
    }

    /// The angle through which it has turned when the fast gear has made `turns`.
    pub fn angle(&self, turns: f64) -> f64 {
        TAU * (self.gearing * turns).fract()
    }

    /// Half the angle that a tooth fills at `radius`. The flank is the path of the end of a
    /// string unwound from the base circle, which is what keeps the speed ratio steady.
    fn half_tooth(&self, radius: f64) -> f64 {
        let involute = |angle: f64| tan(angle) - angle;
        let base_radius = self.pitch_radius() * cos(PRESSURE_ANGLE);
        let unwound = involute(acos((base_radius / radius).min(1.0)));
        (PI / 2.0 / f64::from(self.teeth) + involute(PRESSURE_ANGLE) - unwound).max(0.0)
    }

    /// The outline when the fast gear has made `turns`, with `pieces` straight bits to a flank.
    pub fn outline(&self, turns: f64, pieces: u32) -> Vec<DVec2> {
        let (root, tip) = (self.root_radius(), self.tip_radius());
        let flank = (0..=pieces).map(|i| root + (tip - root) * f64::from(i) / f64::from(pieces));
        let rising: Vec<DVec2> =
            flank.map(|radius| radius * DVec2::from_angle(-self.half_tooth(radius))).collect();
        let falling = rising.iter().rev().map(|point| point.with_y(-point.y));
        let tooth: Vec<DVec2> = rising.iter().copied().chain(falling).collect();
        let placed = |index: u32| {
            let turn = DVec2::from_angle(
                self.phase + self.angle(turns) + TAU * f64::from(index) / f64::from(self.teeth),
            );
            tooth.iter().map(move |&point| self.centre + turn.rotate(point))
        };
        (0..self.teeth).flat_map(placed).collect()
    }
}

/// Pinions that drive wheels, in a row. Each wheel shares its shaft with the next pinion.
#[derive(Debug, Clone)]
pub struct Train {
    /// Pinion, wheel, pinion, wheel, … from the fast end.
    pub gears: Vec<Gear>,
}

impl Train {
    /// The train nearest to `ratio` that whole teeth allow, with `teeth` on every pinion.
    pub fn new(teeth: u32, ratio: f64) -> Self {
        let mut gears = Vec::new();
        let mut pinion = Gear { teeth, module: 1.0, centre: DVec2::ZERO, gearing: 1.0, phase: 0.0 };
        for wheel_teeth in wheel_sizes(teeth, ratio) {
            let reach = f64::from(teeth + wheel_teeth) * pinion.module / 2.0;
            let wheel = Gear {
                teeth: wheel_teeth,
                module: pinion.module,
                centre: pinion.centre + reach * DVec2::X,
                gearing: -pinion.gearing * f64::from(teeth) / f64::from(wheel_teeth),
                // A gap faces the pinion's first tooth.
                phase: PI + PI / f64::from(wheel_teeth),
            };
            gears.extend([pinion, wheel]);
            pinion = Gear { teeth, module: LATER_MODULE, phase: 0.0, ..wheel };
        }
        Self { gears }
    }

    pub fn fast(&self) -> &Gear {
        &self.gears[0]
    }

    pub fn slow(&self) -> &Gear {
        &self.gears[self.gears.len() - 1]
    }

    /// The fewest whole turns of the fast and the slow gear that take the same time.
    pub fn whole_turns(&self) -> (u64, u64) {
        let product = |first: usize| {
            self.gears[first..].iter().step_by(2).map(|gear| u64::from(gear.teeth)).product()
        };
        let (fast, slow): (u64, u64) = (product(1), product(0));
        let (mut divisor, mut rest) = (fast, slow);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        (fast / divisor, slow / divisor)
    }

    pub fn ratio(&self) -> f64 {
        let (fast, slow) = self.whole_turns();
        fast as f64 / slow as f64
    }
}

/// As few stages as will do. The later ones share a whole ratio, and the first makes up the rest.
fn wheel_sizes(teeth: u32, ratio: f64) -> Vec<u32> {
    let later_stages =
        (0..).find(|&later| f64::from(LARGEST_STAGE.pow(later + 1)) >= ratio).unwrap_or(0);
    let first_wheel = |later: u32| f64::from(teeth) * ratio / f64::from(later.pow(later_stages));
    let misfit =
        |later: u32| (first_wheel(later).round() / first_wheel(later) - 1.0).abs().max(1e-12);
    let later = (2..=LARGEST_STAGE)
        .rev()
        .filter(|&later| first_wheel(later) <= f64::from(LARGEST_STAGE * teeth))
        .min_by(|&a, &b| misfit(a).total_cmp(&misfit(b)))
        .unwrap_or(LARGEST_STAGE);
    let mut sizes = vec![later * teeth; later_stages as usize + 1];
    sizes[0] = first_wheel(later).round() as u32;
    sizes
}
