//! Curves through keys. Between two keys each is Hermite's cubic, and they differ only in the
//! velocities that they give the keys. Kochanek and Bartels, Computer Graphics 18, 33 (1984).

use glam::DVec2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Key {
    pub t: f64,
    pub at: DVec2,
}

/// Each from −1 to 1. With all at zero it is Catmull and Rom's spline.
#[derive(Debug, Clone, Copy, Default)]
pub struct Manner {
    pub tension: f64,
    pub continuity: f64,
    pub bias: f64,
}

const PIECES_PER_SPAN: usize = 200;

pub struct Spline {
    /// At least two, in order of time.
    pub keys: Vec<Key>,
    /// For each span, the velocities at its start and at its end.
    spans: Vec<[DVec2; 2]>,
    /// Times, each with the length of the path so far.
    lengths: Vec<DVec2>,
}

impl Manner {
    /// The velocities with which a key is reached and left.
    fn velocities(&self, [before, key, after]: [Key; 3]) -> [DVec2; 2] {
        let behind = (1.0 + self.bias) * (key.at - before.at);
        let ahead = (1.0 - self.bias) * (after.at - key.at);
        let mix = |kink: f64| (1.0 - kink) * behind + (1.0 + kink) * ahead;
        [self.continuity, -self.continuity]
            .map(|kink| (1.0 - self.tension) * mix(kink) / (after.t - before.t))
    }
}

impl Spline {
    /// Without a manner it goes in straight lines.
    pub fn through(keys: Vec<Key>, manner: Option<Manner>) -> Self {
        let around =
            |i: usize| [keys[i.saturating_sub(1)], keys[i], keys[(i + 1).min(keys.len() - 1)]];
        let span = |i: usize| match manner {
            Some(manner) => [manner.velocities(around(i))[1], manner.velocities(around(i + 1))[0]],
            None => [(keys[i + 1].at - keys[i].at) / (keys[i + 1].t - keys[i].t); 2],
        };
        let mut spline = Self {
            spans: (0..keys.len() - 1).map(span).collect(),
            lengths: vec![DVec2::new(keys[0].t, 0.0)],
            keys,
        };
        for piece in 0..spline.spans.len() * PIECES_PER_SPAN {
            let ([from, to], last) = (
                [0, 1].map(|end| spline.keys[piece / PIECES_PER_SPAN + end].t),
                spline.lengths[piece],
            );
            let t =
                from + (to - from) * (piece % PIECES_PER_SPAN + 1) as f64 / PIECES_PER_SPAN as f64;
            spline.lengths.push(DVec2::new(t, last.y + spline.at(t).distance(spline.at(last.x))));
        }
        spline
    }

    pub fn at(&self, t: f64) -> DVec2 {
        let span = self.keys.partition_point(|key| key.t <= t).clamp(1, self.spans.len()) - 1;
        let (from, to, [leaving, arriving]) =
            (self.keys[span], self.keys[span + 1], self.spans[span]);
        let (duration, chord) = (to.t - from.t, to.at - from.at);
        let s = ((t - from.t) / duration).clamp(0.0, 1.0);
        from.at
            + s * s * (3.0 - 2.0 * s) * chord
            + duration * s * (1.0 - s) * ((1.0 - s) * leaving - s * arriving)
    }

    pub fn length(&self) -> f64 {
        self.lengths[self.lengths.len() - 1].y
    }

    /// When it has gone a `distance` along its path.
    pub fn time_at(&self, distance: f64) -> f64 {
        let after = self
            .lengths
            .partition_point(|point| point.y < distance)
            .clamp(1, self.lengths.len() - 1);
        let (from, to) = (self.lengths[after - 1], self.lengths[after]);
        from.x + (to.x - from.x) * (distance - from.y) / (to.y - from.y).max(f64::MIN_POSITIVE)
    }

    /// The largest jump of velocity at a key.
    pub fn kink(&self) -> f64 {
        self.spans.windows(2).map(|two| two[0][1].distance(two[1][0])).fold(0.0, f64::max)
    }
}

/// Slow in and slow out, from 0 to 1.
pub fn ease(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
