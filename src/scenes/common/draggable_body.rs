//! A deformable body whose nodes can be dragged with the pointer.

use draw::{Colour, Drawing, Drawing3d, Style};
use glam::{DMat3, DVec2, DVec3};
use lab::{DragMode, Draggable, Handle};
use physics::elastic::{Body, Tether};
use std::ops::{Deref, DerefMut};

/// A [`Body`], together with the node that the pointer holds. It dereferences to the body.
///
/// Each node is a handle. Handles are numbered from the last node back, because the first nodes are
/// usually pinned.
pub struct DraggableBody {
    body: Body,
    handle_radius: f64,
    handle_count: usize,
    drag: Option<Drag>,
}

/// A node that is being pulled toward the pointer.
#[derive(Clone, Copy)]
struct Drag {
    node: usize,
    target: DVec3,
}

impl DraggableBody {
    /// A body whose nodes can each be grabbed within `handle_radius`.
    pub fn new(body: Body, handle_radius: f64) -> Self {
        Self { handle_count: body.x.len(), body, handle_radius, drag: None }
    }

    /// Makes only the last `handle_count` nodes handles.
    pub fn with_handle_count(self, handle_count: usize) -> Self {
        Self { handle_count, ..self }
    }

    /// Drags the node that is already held, or else the node that is nearest to `target` in the
    /// plane.
    pub fn drag_nearest_node_to(&mut self, target: DVec2) {
        let distance = |node: usize| self.body.x[node].truncate().distance(target);
        let node = match self.drag {
            Some(drag) => Some(drag.node),
            None => (0..self.body.x.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b))),
        };
        self.drag = node.map(|node| Drag { node, target: target.extend(0.0) });
    }

    /// The spring that pulls the held node toward the pointer, if a node is held. Its force stops
    /// growing when the pointer is further away than `max_extension`.
    pub fn pointer_spring(&self, stiffness: f64, max_extension: f64) -> Option<Tether> {
        let Drag { node, target } = self.drag?;
        let position = self.body.x[node];
        let anchor = position + (target - position).clamp_length_max(max_extension);
        Some(Tether::spring(node, anchor, DMat3::IDENTITY * stiffness))
    }

    /// Draws a line from the held node to the pointer, in a flat picture.
    pub fn draw_drag(&self, drawing: &mut Drawing) {
        let Some(Drag { node, target }) = self.drag else { return };
        let ends = [self.body.x[node].truncate(), target.truncate()];
        drawing.polyline(ends, Style::stroke(Colour::Ink, 1.5).dashed());
        drawing.circles(
            [target.truncate()],
            drawing.pixels_to_world(4.0),
            Style::fill(Colour::Ink),
        );
    }

    /// Draws a line from the held node to the pointer, in a three-dimensional picture.
    pub fn draw_drag_3d(&self, space: &mut Drawing3d) {
        let Some(Drag { node, target }) = self.drag else { return };
        space.polyline(&[self.body.x[node], target], Colour::Ink.into(), 1.5);
        space.marker(target, 4.0, Colour::Ink.into());
    }

    fn node_of_handle(&self, handle: usize) -> Option<usize> {
        (handle < self.handle_count).then(|| self.body.x.len() - 1 - handle)
    }

    /// A point as it applies to this body. A planar body ignores its height.
    fn confine(&self, point: DVec3) -> DVec3 {
        if self.body.is_planar { point.with_z(0.0) } else { point }
    }
}

impl Draggable for DraggableBody {
    type Point = DVec3;

    fn handle(&self, index: usize) -> Option<Handle<DVec3>> {
        let position = self.confine(self.body.x[self.node_of_handle(index)?]);
        Some(Handle { position, radius: self.handle_radius, mode: DragMode::Pull })
    }

    fn drag_to(&mut self, handle: usize, target: DVec3) {
        let target = self.confine(target);
        self.drag = self.node_of_handle(handle).map(|node| Drag { node, target });
    }

    fn release(&mut self) {
        self.drag = None;
    }
}

impl Deref for DraggableBody {
    type Target = Body;

    fn deref(&self) -> &Body {
        &self.body
    }
}

impl DerefMut for DraggableBody {
    fn deref_mut(&mut self) -> &mut Body {
        &mut self.body
    }
}

/// Implements `Draggable` for a simulation, by passing every call on to its field `body`, which is
/// a [`DraggableBody`].
#[macro_export]
macro_rules! delegate_dragging_to_body {
    ($simulation:ty) => {
        impl lab::Draggable for $simulation {
            type Point = glam::DVec3;

            fn handle(&self, index: usize) -> Option<lab::Handle<glam::DVec3>> {
                lab::Draggable::handle(&self.body, index)
            }

            fn drag_to(&mut self, handle: usize, target: glam::DVec3) {
                lab::Draggable::drag_to(&mut self.body, handle, target);
            }

            fn release(&mut self) {
                lab::Draggable::release(&mut self.body);
            }
        }
    };
}
