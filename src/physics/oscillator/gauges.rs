//! A stopwatch and a ruler: what can be measured from the steps alone, with no formula.

use super::{Moment, Oscillator};

/// The share of its largest displacement within which a mass counts as settled.
pub const SETTLED: f64 = 0.02;

/// A swing smaller than this share of the position is rounding noise.
const NOISE: f64 = 1e-9;

#[derive(Debug, Clone)]
pub struct Gauges {
    /// The moment of release, from which everything is measured.
    pub start: Moment,
    equilibrium: f64,
    /// Up to three of the latest turning points, the newest first.
    turns: Vec<Moment>,
    largest_displacement: f64,
    last_outside_band: f64,
}

impl Gauges {
    pub fn new(start: Moment, equilibrium: f64) -> Self {
        Self {
            start,
            equilibrium,
            turns: if start.v == 0.0 { vec![start] } else { Vec::new() },
            largest_displacement: (start.x - equilibrium).abs(),
            last_outside_band: start.t,
        }
    }

    /// Watches one step, placing events inside it by linear interpolation.
    pub fn watch(&mut self, from: Moment, to: Moment) {
        let h = to.t - from.t;
        if from.v != 0.0 && from.v.signum() != to.v.signum() || to.v == 0.0 {
            let coast = h * from.v / (from.v - to.v);
            let turn = Moment { t: from.t + coast, x: from.x + from.v * coast / 2.0, v: 0.0 };
            let noise = (NOISE * turn.x.abs()).max(f64::MIN_POSITIVE);
            if coast.is_finite()
                && self.turns.first().is_none_or(|last| (turn.x - last.x).abs() > noise)
            {
                self.turns.insert(0, turn);
                self.turns.truncate(3);
            }
        }

        let (before, after) = (from.x - self.equilibrium, to.x - self.equilibrium);
        self.largest_displacement = self.largest_displacement.max(after.abs());
        let band = self.band();
        if after.abs() > band {
            self.last_outside_band = to.t;
        } else if before.abs() > band {
            self.last_outside_band =
                from.t + h * (before - band.copysign(before)) / (before - after);
        }
    }

    /// How near its equilibrium a settled mass stays.
    pub fn band(&self) -> f64 {
        SETTLED * self.largest_displacement
    }

    /// The time of the last full swing, there and back.
    pub fn period(&self) -> Option<f64> {
        Some(self.turns.first()?.t - self.turns.get(2)?.t)
    }

    /// Half the distance between the last two turning points.
    pub fn amplitude(&self) -> Option<f64> {
        Some((self.turns.first()?.x - self.turns.get(1)?.x).abs() / 2.0)
    }

    /// Known once the mass has too little energy to leave the band again.
    pub fn settling_time(&self, spring: &Oscillator, now: Moment) -> Option<f64> {
        let band = self.band();
        let [low, high] =
            [-band, band].map(|edge| spring.potential_energy(self.equilibrium + edge));
        (spring.energy(now) <= low.min(high)).then_some(self.last_outside_band - self.start.t)
    }
}
