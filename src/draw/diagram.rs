//! Curves and points in a plot's own units. The page adds the axes and overlays the runs.

use super::{Colour, Rect, Text};
use glam::DVec2;
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Line,
    /// A thin dashed line.
    Guide,
    /// Closed outlines, lightly filled.
    Region,
    Dots,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Trace {
    pub mark: Mark,
    pub colour: Colour,
    pub paths: Vec<Vec<[f64; 2]>>,
    /// Written beside the last point.
    pub label: Option<Text>,
}

impl Trace {
    pub fn labelled(&mut self, label: Text) {
        self.label = Some(label);
    }
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Diagram {
    /// The least that the axes must show.
    pub x: [f64; 2],
    pub y: [f64; 2],
    pub traces: Vec<Trace>,
}

impl Diagram {
    pub fn showing(Rect { min, max }: Rect) -> Self {
        Self { x: [min.x, max.x], y: [min.y, max.y], traces: Vec::new() }
    }

    pub fn add(
        &mut self,
        mark: Mark,
        colour: Colour,
        points: impl IntoIterator<Item = DVec2>,
    ) -> &mut Trace {
        self.add_paths(mark, colour, &[points.into_iter().collect()])
    }

    pub fn add_paths(&mut self, mark: Mark, colour: Colour, paths: &[Vec<DVec2>]) -> &mut Trace {
        let finite = |path: &Vec<DVec2>| {
            path.iter().filter(|p| p.is_finite()).map(DVec2::to_array).collect()
        };
        self.traces.push(Trace {
            mark,
            colour,
            paths: paths.iter().map(finite).collect(),
            label: None,
        });
        self.traces.last_mut().expect("one was just pushed")
    }

    /// Adds the graph of `f` across the diagram's width.
    pub fn graph(&mut self, mark: Mark, colour: Colour, f: impl Fn(f64) -> f64) -> &mut Trace {
        const PIECES: u32 = 240;
        let [left, right] = self.x;
        let across = (0..=PIECES).map(|i| left + (right - left) * f64::from(i) / f64::from(PIECES));
        self.add(mark, colour, across.map(|x| DVec2::new(x, f(x))))
    }
}
