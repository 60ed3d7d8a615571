//! What a lab leaves out so that it does not print an assessed answer.
//!
//! This is lighter than hiding. It takes away what is printed, and leaves every means of building,
//! changing and measuring. The lesson compiler works out the list, from a [survey](super::survey).

use crate::{Content, Description, Line, PlotChoice, ProbeInfo, View};
use serde::Serialize;

/// The `withhold` of an experiment. An entry is one of the words below, or the id of a probe or a plot.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Withheld(pub Vec<String>);

impl Withheld {
    /// The entry for all of the scene's notes.
    pub const NOTES: &str = "notes";
    /// The entry for the scene's exact solutions, whether they are probes or curves.
    pub const CLOSED_FORMS: &str = "closed_forms";
    /// The prefix for a probe that can be plotted but is no readout.
    pub const READOUT: &str = "readout:";
    /// The prefix for the key of a label that the stages must not write.
    pub const LABEL: &str = "label:";

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, entry: &str) -> bool {
        self.has_prefixed("", entry)
    }

    pub fn has_prefixed(&self, prefix: &str, name: &str) -> bool {
        self.0.iter().any(|entry| entry.strip_prefix(prefix) == Some(name))
    }

    fn has_probe(&self, probe: &ProbeInfo) -> bool {
        self.has(probe.id) || probe.is_closed_form && self.has(Self::CLOSED_FORMS)
    }

    fn allows_readout(&self, probe: &ProbeInfo) -> bool {
        !self.has_probe(probe) && !self.has_prefixed(Self::READOUT, probe.id)
    }

    /// Returns what is left of a scene.
    pub fn apply(&self, mut scene: Description) -> Description {
        if self.is_empty() {
            return scene;
        }
        if self.has(Self::NOTES) {
            scene.notes.clear();
        }
        // A lab needs something to measure, so if no more than counts would be left, the first probe
        // stays. It is still no readout.
        let is_measurable = |probe: &ProbeInfo| !probe.is_count && !self.has_probe(probe);
        let is_any_left = scene.probes.iter().any(is_measurable);
        let fallback = scene.probes.first().filter(|_| !is_any_left).map(|probe| probe.id);
        scene.probes.retain(|probe| !self.has_probe(probe) || Some(probe.id) == fallback);

        let is_probe = |id: &str| scene.probes.iter().any(|probe| probe.id == id);
        if let Some(protocol) = &mut scene.protocol {
            protocol.probes.retain(|id| is_probe(id));
        }
        scene.oscillation_match.take_if(|each| !is_probe(each.probe));

        let is_left = |line: &Line| (line.x == "t" || is_probe(line.x)) && is_probe(line.y);
        scene.plots.retain_mut(|plot| match &mut plot.content {
            Content::Table => true,
            _ if self.has(plot.id) => false,
            Content::Lines { lines } => {
                lines.retain(is_left);
                !lines.is_empty()
            }
            Content::Diagram { .. } => true,
        });
        if self.has(Self::CLOSED_FORMS) {
            for plot in &mut scene.plots {
                plot.omits_reference_curves = true;
            }
        }

        scene.view = self.trim(scene.view.clone(), &scene);
        scene
    }

    /// Returns a view without what is withheld. If that takes all of its plots or readouts, it gets the
    /// first that `scene`, which has been through [`Self::apply`], can offer.
    pub fn trim(&self, mut view: View, scene: &Description) -> View {
        if self.is_empty() {
            return view;
        }
        let is_note = |id: &str| scene.has_note(id);
        view.notes.retain(|id| is_note(id));

        let is_readout = |id: &&str| {
            let mut probes = scene.probes.iter();
            is_note(id) || probes.any(|probe| probe.id == *id && self.allows_readout(probe))
        };
        let probes = || scene.probes.iter().filter(|probe| !probe.is_count).map(|probe| probe.id);
        let fallback_readouts = scene.view.readouts.iter().copied().chain(probes());
        retain_or_replace(&mut view.readouts, is_readout, fallback_readouts);

        let fallback_plots = scene.view.plots.iter().cloned().chain(probes().map(PlotChoice::from));
        retain_or_replace(&mut view.plots, |plot| scene.can_plot(plot), fallback_plots);
        view
    }
}

/// Keeps what is allowed. A list that is emptied by this gets the first fallback that is allowed.
fn retain_or_replace<T>(
    list: &mut Vec<T>,
    is_allowed: impl Fn(&T) -> bool,
    mut fallbacks: impl Iterator<Item = T>,
) {
    let was_empty = list.is_empty();
    list.retain(&is_allowed);
    if list.is_empty() && !was_empty {
        list.extend(fallbacks.find(is_allowed));
    }
}
