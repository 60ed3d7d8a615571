//! The path that something has lately taken, for drawing behind it.

use glam::DVec2;
use std::collections::VecDeque;

pub struct Wake {
    points: VecDeque<DVec2>,
    longest: usize,
}

impl Wake {
    pub fn new(start: DVec2, longest: usize) -> Self {
        Self { points: [start].into(), longest }
    }

    pub fn add(&mut self, point: DVec2) {
        if self.points.len() == self.longest {
            self.points.pop_front();
        }
        self.points.push_back(point);
    }

    /// After a jump, which no line should show.
    pub fn restart(&mut self, point: DVec2) {
        *self = Self::new(point, self.longest);
    }

    /// The oldest first.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = DVec2> + ExactSizeIterator + Clone {
        self.points.iter().copied()
    }
}
