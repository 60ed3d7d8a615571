//! The scales that the pictures of runs side by side have in common.
//!
//! A picture asks for the region and the range of colours that it needs, and gets those that it
//! must use. The lab first draws every run only to collect their requests.

use super::Drawing;
use crate::Rect;
use glam::DVec2;

/// A region that is more than this many times as large as another run's would flatten that one.
const MAX_SIZE_RATIO: f64 = 8.0;
/// The most times that a diverging run's region may be as large as another's and still share its scale.
const MAX_DIVERGING_SIZE_RATIO: f64 = 2.0;

/// What the picture of one run needs to show.
#[derive(Debug, Clone, Copy, Default)]
pub struct ScaleRequest {
    /// The part of the world that must be in view.
    pub region: Option<Rect>,
    /// The values that get the first colour and the last.
    pub colour_range: Option<[f64; 2]>,
    pub is_diverging: bool,
}

/// The scales that hold the requests of several runs. The default holds none.
#[derive(Debug, Clone, Copy, Default)]
pub struct SharedScales {
    /// The largest width and the largest height of the regions.
    size: DVec2,
    /// The smallest rectangle that holds all the regions.
    bounds: Option<Rect>,
    colour_range: Option<[f64; 2]>,
}

impl SharedScales {
    /// Combines the requests, without those that would flatten the pictures of stable runs.
    pub fn of(requests: &[ScaleRequest]) -> Self {
        let are_all_diverging = requests.iter().all(|request| request.is_diverging);
        let is_stable = |request: &&ScaleRequest| are_all_diverging || !request.is_diverging;
        let stable_regions = requests.iter().filter(is_stable).filter_map(|request| request.region);
        let smallest = stable_regions.map(|region| region.size()).fold(DVec2::INFINITY, DVec2::min);

        let mut shared = Self::default();
        for request in requests {
            let is_stable = is_stable(&request);
            let max_ratio = if is_stable { MAX_SIZE_RATIO } else { MAX_DIVERGING_SIZE_RATIO };
            if let Some(region) = request.region
                && region.size().cmple(max_ratio * smallest).all()
            {
                shared.include_region(region);
            }
            if is_stable && let Some(range) = request.colour_range {
                shared.colour_range = Some(shared.widened_range(range));
            }
        }
        shared
    }

    fn include_region(&mut self, region: Rect) {
        self.size = self.size.max(region.size());
        self.bounds = Some(self.bounds_with(region));
    }

    fn bounds_with(&self, region: Rect) -> Rect {
        let bounds = self.bounds.unwrap_or(region);
        Rect::new(bounds.min.min(region.min), bounds.max.max(region.max))
    }

    /// Grows a region to the shared size, toward the others. Regions that lie inside the largest
    /// all become that one, and those that follow a moving body still follow it.
    fn widened_region(&self, region: Rect) -> Rect {
        if region.size().cmpge(self.size).all() {
            return region;
        }
        let size = self.size.max(region.size());
        let bounds = self.bounds_with(region);
        let corner = (bounds.centre() - size / 2.0).max(region.max - size).min(region.min);
        Rect::new(corner, corner + size)
    }

    fn widened_range(&self, range: [f64; 2]) -> [f64; 2] {
        let [low, high] = self.colour_range.unwrap_or(range);
        [low.min(range[0]), high.max(range[1])]
    }
}

impl Drawing {
    /// The region to show in place of `needed`, so that all runs have the same scale. Only the
    /// first region that a picture asks for is shared.
    pub fn shared_region(&mut self, needed: Rect) -> Rect {
        if self.scale_request.region.is_some() {
            return needed;
        }
        self.scale_request.region = Some(needed);
        self.shared_scales.widened_region(needed)
    }

    /// As [`Self::shared_region`], for a picture whose scale is set by one length.
    pub fn shared_length(&mut self, needed: f64) -> f64 {
        self.shared_region(Rect::new(DVec2::ZERO, DVec2::splat(needed))).size().x
    }

    /// The range of values to colour in place of `needed`, so that a colour means the same in all runs.
    pub fn shared_colour_range(&mut self, needed: [f64; 2]) -> [f64; 2] {
        self.scale_request.colour_range = Some(needed);
        self.shared_scales.widened_range(needed)
    }
}
