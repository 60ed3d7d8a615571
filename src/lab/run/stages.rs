//! What the lab learns of a run's stages by drawing them on trial.

use super::Run;
use crate::StageInfo;
use draw::{Drawing, Frame, ScaleRequest, Text};

/// A stage of this many pixels each way has room for all its labels.
const LARGE_STAGE: f64 = 2000.0;

impl Run {
    /// Returns the labels that the stages write.
    pub(crate) fn stage_labels(&self) -> Vec<Text> {
        let mut drawing = Drawing::new(Frame::still(LARGE_STAGE, LARGE_STAGE), 0.0);
        for stage in &self.description.stages {
            self.simulation.draw(stage, &mut drawing);
        }
        drawing.labels.into_iter().map(|label| label.text).collect()
    }

    /// Returns the scales that a stage of this size needs. Every other run's picture asks for
    /// them, so they are kept until the simulation changes.
    pub(crate) fn scale_request(&self, stage: &StageInfo, size: [f64; 2]) -> ScaleRequest {
        let mut requests = self.scale_requests.borrow_mut();
        requests.retain(|&(id, kept_size, _)| id != stage.id || kept_size == size);
        if let Some(&(.., request)) = requests.iter().find(|(id, ..)| *id == stage.id) {
            return request;
        }

        let frame = Frame { is_camera_only: true, ..Frame::still(size[0], size[1]) };
        let mut drawing = Drawing::new(frame, 0.0);
        self.simulation.draw(stage, &mut drawing);
        let request = ScaleRequest { is_diverging: self.is_diverging(), ..drawing.scale_request };
        requests.push((stage.id, size, request));
        request
    }
}
