//! How the plot of a closed form will go on.

use super::Run;

/// The number of straight pieces from time 0 to the end of a forecast.
const PIECES: u32 = 400;
/// A forecast is tested for aliasing at this fraction of each piece, which is far from any simple ratio.
const ALIAS_TEST_FRACTION: f64 = 0.382;
/// A curve is aliased if it misses its chord by more than this fraction of its amplitude.
const MAX_CHORD_ERROR: f64 = 0.1;

/// A closed form at evenly spaced times. It is kept, since a plot asks for it in every frame.
pub(super) struct Forecast {
    x: Option<usize>,
    y: usize,
    /// Times with their points, the latest first.
    samples: Vec<(f64, [f64; 2])>,
    is_aliased: bool,
}

impl Run {
    /// Returns how a trail will go on until time `to`, if its probes are closed forms and can be drawn.
    pub fn forecast(&self, x: Option<usize>, y: usize, to: f64) -> Vec<[f64; 2]> {
        let probes = &self.description.probes;
        let is_known = |probe: usize| probes[probe].known_ahead && self.read(probe).is_ok();
        let now = self.time();
        if !(now < to && to.is_finite() && x.into_iter().chain([y]).all(is_known)) {
            return Vec::new();
        }

        let mut forecasts = self.forecasts.borrow_mut();
        let kept = forecasts.iter().position(|forecast| (forecast.x, forecast.y) == (x, y));
        let kept = kept.map(|index| forecasts.swap_remove(index));
        let forecast = kept
            .filter(|forecast| self.still_holds(forecast, to))
            .unwrap_or_else(|| self.compute_forecast(x, y, to));

        let mut points = Vec::new();
        if !forecast.is_aliased {
            points.push(self.point_at(x, y, now));
            let ahead = forecast.samples.iter().rev().filter(|(t, _)| *t > now);
            points.extend(ahead.map(|(_, point)| point));
        }
        forecasts.push(forecast);
        points
    }

    fn point_at(&self, x: Option<usize>, y: usize, t: f64) -> [f64; 2] {
        let value_of = |probe: usize| self.read_at(probe, t).unwrap_or(f64::NAN);
        [x.map_or(t, value_of), value_of(y)]
    }

    /// A closed form changes when its motion starts afresh, as at a bounce. Its two ends show that.
    fn still_holds(&self, forecast: &Forecast, to: f64) -> bool {
        let next = forecast.samples.iter().rfind(|(t, _)| *t > self.time());
        let is_unchanged =
            |&(t, point): &(f64, [f64; 2])| self.point_at(forecast.x, forecast.y, t) == point;
        let last = &forecast.samples[0];
        last.0 == to && is_unchanged(last) && next.is_some_and(is_unchanged)
    }

    fn compute_forecast(&self, x: Option<usize>, y: usize, to: f64) -> Forecast {
        let piece = to / f64::from(PIECES);
        let times = (0..PIECES).map(|i| to - piece * f64::from(i)).take_while(|&t| t > self.time());
        let samples: Vec<_> = times.map(|t| (t, self.point_at(x, y, t))).collect();

        // A curve that is too quick for these pieces would alias. That shows between the points.
        let amplitude = samples.iter().map(|(_, point)| point[1].abs()).fold(0.0, f64::max);
        let is_aliased = samples.windows(2).any(|ends| {
            let (_, [_, end_value]) = ends[0];
            let (start_time, [_, start_value]) = ends[1];
            let chord = start_value + ALIAS_TEST_FRACTION * (end_value - start_value);
            let [_, curve] = self.point_at(None, y, start_time + ALIAS_TEST_FRACTION * piece);
            (curve - chord).abs() > MAX_CHORD_ERROR * amplitude
        });
        Forecast { x, y, samples, is_aliased }
    }
}
