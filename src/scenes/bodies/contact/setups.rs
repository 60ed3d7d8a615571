//! The bodies and hinges of each set-up. SI units, with the origin in the middle of the floor.

use super::Settings;
use draw::Rect;
use glam::{DVec2, dvec2};
use lab::Choice;
use physics::rigid::{AngleLimits, Body, Hinge, Motion, Motor};

/// The width and the height of the part of the room that is shown, in metres.
const ROOM_SIZE: DVec2 = dvec2(8.0, 4.5);
/// The length of a slope, in metres. It is long enough for a minute of free fall.
const SLOPE_LENGTH: f64 = 20_000.0;
/// The index of the floor, or of the slope, among the bodies.
pub const FLOOR: usize = 0;

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum SetupKind {
    #[choice("incline", "Block on a slope")]
    Incline,
    #[choice("rolling", "Disc on a slope")]
    Rolling,
    #[choice("collision", "Collision")]
    Collision,
    #[choice("bullet", "Shot at a thin wall")]
    Bullet,
    #[choice("cradle", "Newton's cradle")]
    Cradle,
    #[choice("dominoes", "Dominoes")]
    Dominoes,
    #[choice("pyramid", "Pyramid")]
    Pyramid,
    #[choice("ragdoll", "Rag doll")]
    RagDoll,
    #[choice("mill", "Motor and seesaw")]
    Mill,
}

impl SetupKind {
    pub fn is_on_slope(self) -> bool {
        matches!(self, Self::Incline | Self::Rolling)
    }
}

/// The initial contents of the world, and the scales at which they are drawn.
pub struct Layout {
    /// The kinematic bodies come first. The probes measure the last body.
    pub bodies: Vec<Body>,
    pub hinges: Vec<Hinge>,
    /// The part of the world that is shown at first.
    pub view: Rect,
    /// How far from the origin a body can be along each axis.
    pub extent: DVec2,
    /// The mass that a typical contact supports, in kg.
    pub typical_load: f64,
    /// The length of the arrow that shows the weight of the typical load, in metres.
    pub arrow_length: f64,
}

impl Layout {
    pub fn new(settings: &Settings) -> Self {
        let slope = settings.slope.to_radians();
        let launch_velocity = settings.launch * DVec2::X;
        match settings.setup {
            SetupKind::Incline => {
                on_slope(Body::rectangle(dvec2(0.0, 0.2), dvec2(1.2, 0.4), 1.0), slope)
            }
            SetupKind::Rolling => on_slope(Body::disc(dvec2(0.0, 0.5), 0.5, 1.0), slope),
            SetupKind::Collision => collision(launch_velocity),
            SetupKind::Bullet => bullet(launch_velocity),
            SetupKind::Cradle => newtons_cradle(settings.lifted),
            SetupKind::Dominoes => dominoes(),
            SetupKind::Pyramid => pyramid(settings.rows),
            SetupKind::RagDoll => rag_doll(),
            SetupKind::Mill => mill(settings.motor()),
        }
    }

    /// A floor, two walls and a high ceiling, at `scale` times the usual size.
    fn empty_room(scale: f64) -> Self {
        let half_width = scale * ROOM_SIZE.x / 2.0;
        let view_height = scale * ROOM_SIZE.y;
        let ceiling = 4.0 * view_height;
        let outer_edge = 8.0 * half_width;
        Self {
            bodies: vec![
                Body::wall([-outer_edge, -outer_edge], [outer_edge, 0.0]),
                Body::wall([-outer_edge, 0.0], [-half_width, outer_edge]),
                Body::wall([half_width, 0.0], [outer_edge, outer_edge]),
                Body::wall([-half_width, ceiling], [half_width, outer_edge]),
            ],
            hinges: Vec::new(),
            view: Rect::new(
                [-1.02 * half_width, -0.05 * view_height],
                [1.02 * half_width, view_height],
            ),
            extent: dvec2(half_width, ceiling) + view_height,
            typical_load: 1.0,
            arrow_length: 0.6,
        }
    }

    /// Adds a body, and returns its index.
    fn add_body(&mut self, body: Body) -> usize {
        self.bodies.push(body);
        self.bodies.len() - 1
    }

    /// Joins two bodies at a point, and returns the hinge so that limits or a motor can be added.
    fn add_hinge(&mut self, parent: usize, child: usize, anchor: DVec2) -> &mut Hinge {
        self.hinges.push(Hinge::new([parent, child], anchor, &self.bodies));
        self.hinges.last_mut().expect("a hinge was just added")
    }
}

/// Tilts the ground, with a body on it, by `slope` radians. A wall stands at the lower end.
fn on_slope(body: Body, slope: f64) -> Layout {
    let ground = Body::wall([-1000.0, -100.0], [SLOPE_LENGTH, 0.0]);
    let end_wall = Body::wall([SLOPE_LENGTH, -100.0], [SLOPE_LENGTH + 100.0, 1000.0]);
    Layout {
        bodies: [ground, end_wall, body].map(|part| part.rotated_about(DVec2::ZERO, -slope)).into(),
        hinges: Vec::new(),
        view: Rect::from_centre_size(dvec2(1.0, 0.1), ROOM_SIZE),
        extent: DVec2::splat(2.0 * SLOPE_LENGTH),
        typical_load: 1.0,
        arrow_length: 2.0,
    }
}

/// A disc that hits a bar and a pentagon.
fn collision(launch_velocity: DVec2) -> Layout {
    let pentagon = Body::regular_polygon(dvec2(0.9, 2.4), 5, 0.5, 2.0);
    let bar = Body::rectangle(dvec2(-0.4, 2.0), dvec2(0.3, 1.4), 1.5);
    let disc = Body::disc(dvec2(-3.0, 2.35), 0.3, 1.0).with_velocity(launch_velocity, 0.0);

    let mut layout = Layout::empty_room(1.0);
    layout.bodies.extend([pentagon, bar, disc]);
    layout
}

/// A small fast ball that hits a slab in front of a thin wall. It tests for tunnelling.
fn bullet(launch_velocity: DVec2) -> Layout {
    let thin_wall = Body::wall([1.5, 0.0], [1.52, 3.0]);
    let slab = Body::rectangle(dvec2(1.0, 0.6), dvec2(0.2, 1.2), 1.0);
    let ball = Body::disc(dvec2(-3.5, 0.9), 0.08, 0.2).with_velocity(launch_velocity, 0.0);

    let mut layout = Layout::empty_room(1.0);
    layout.bodies.extend([thin_wall, slab, ball]);
    layout
}

/// Five pendulums that just touch, of which the first `lifted` are raised.
fn newtons_cradle(lifted: u32) -> Layout {
    let radius = 0.24;
    let pivot_height = 3.6;
    let string_length = 3.0;
    let lift_angle = -0.6;

    let mut layout = Layout::empty_room(1.0);
    layout.add_body(Body::wall([-1.4, pivot_height], [1.4, pivot_height + 0.12]));
    for i in 0..5 {
        let pivot = dvec2(2.0 * radius * (f64::from(i) - 2.0), pivot_height);
        let hanging = Body::disc(pivot.with_y(pivot_height - string_length), radius, 1.0);
        let angle = if i < lifted { lift_angle } else { 0.0 };
        let ball = layout.add_body(hanging.rotated_about(pivot, angle));
        layout.add_hinge(FLOOR, ball, pivot);
    }
    layout
}

/// Ten dominoes of growing size. The first is already falling.
fn dominoes() -> Layout {
    let growth_ratio = 1.18;

    let mut layout = Layout { arrow_length: 0.3, ..Layout::empty_room(1.0) };
    for i in 0..10 {
        let height = 0.5 * libm::pow(growth_ratio, f64::from(i));
        let size = height * dvec2(0.12, 1.0);
        let mass = height * height;
        let lower_right = dvec2(3.05 * height - 5.2, 0.0);
        let upright = Body::rectangle(lower_right + size * dvec2(-0.5, 0.5), size, mass);
        let tilt = if i == 0 { -0.3 } else { 0.0 };
        layout.add_body(upright.rotated_about(lower_right, tilt));
    }
    layout
}

/// A pyramid of crates that are 1 m wide, in a room that is scaled to hold it.
fn pyramid(rows: u32) -> Layout {
    let spacing = 1.1;
    let view_height = 1.22 * f64::from(rows) + 1.0;

    let mut layout = Layout::empty_room(view_height / ROOM_SIZE.y);
    layout.typical_load = f64::from(rows) / 3.0;
    layout.arrow_length = 0.8;
    for row in 0..rows {
        let count = rows - row;
        let y = f64::from(row) + 0.5;
        for i in 0..count {
            let x = spacing * (f64::from(i) - f64::from(count - 1) / 2.0);
            layout.add_body(Body::rectangle(dvec2(x, y), DVec2::ONE, 1.0));
        }
    }
    layout
}

/// An arm or a leg of the rag doll: two equal bones, and the limits of the joint above each.
struct Limb {
    bone_length: f64,
    bone_radius: f64,
    joint_limits: [AngleLimits; 2],
}

const ARM: Limb = Limb {
    bone_length: 0.33,
    bone_radius: 0.05,
    joint_limits: [AngleLimits { lower: -1.0, upper: 2.8 }, AngleLimits { lower: 0.0, upper: 2.4 }],
};

const LEG: Limb = Limb {
    bone_length: 0.45,
    bone_radius: 0.07,
    joint_limits: [
        AngleLimits { lower: -0.6, upper: 1.9 },
        AngleLimits { lower: -2.3, upper: 0.0 },
    ],
};

/// A doll of ten bodies that trips at the top of a staircase.
fn rag_doll() -> Layout {
    let mut layout = Layout { typical_load: 6.0, ..Layout::empty_room(1.0) };
    for stair in 0..7 {
        let upper_right = [0.6 - 0.55 * f64::from(stair), 0.3 * f64::from(stair + 1)];
        layout.add_body(Body::wall([-4.0, 0.0], upper_right));
    }

    let hips = dvec2(-2.75, 3.12);
    let shoulders = hips + dvec2(0.0, 0.58);
    let torso = layout.add_body(bone(hips, shoulders, 0.15, 4.0));
    add_limb(&mut layout, &ARM, torso, shoulders, -0.7);
    add_limb(&mut layout, &LEG, torso, hips, -0.3);
    add_limb(&mut layout, &LEG, torso, hips, 0.5);
    add_limb(&mut layout, &ARM, torso, shoulders, 1.2);

    let head = layout.add_body(Body::disc(shoulders + dvec2(0.02, 0.3), 0.17, 1.0));
    let neck = layout.add_hinge(torso, head, shoulders + dvec2(0.0, 0.12));
    neck.limits = Some(AngleLimits { lower: -0.6, upper: 0.5 });

    // The whole doll moves forward and turns clockwise about its hips.
    let hip_velocity = dvec2(2.2, 0.0);
    let angular = -1.5;
    for part in &mut layout.bodies[torso..] {
        let linear = hip_velocity + angular * (part.position - hips).perp();
        part.velocity = Motion { linear, angular };
        part.collision_group = Some(0);
    }
    layout
}

/// Attaches a straight limb to the torso at `root`, turned by `angle` from hanging down.
fn add_limb(layout: &mut Layout, limb: &Limb, torso: usize, root: DVec2, angle: f64) {
    let mass = 14.0 * limb.bone_radius;
    let hanging_joint = |index: usize| root + index as f64 * limb.bone_length * DVec2::NEG_Y;

    let mut parent = torso;
    for (i, limits) in limb.joint_limits.into_iter().enumerate() {
        let hanging = bone(hanging_joint(i), hanging_joint(i + 1), limb.bone_radius, mass);
        let child = layout.add_body(hanging.rotated_about(root, angle));
        let anchor = root + DVec2::from_angle(angle).rotate(hanging_joint(i) - root);
        layout.add_hinge(parent, child, anchor).limits = Some(limits);
        parent = child;
    }
}

/// An octagon that approximates a capsule of the given `radius` round the line between two joints.
fn bone(start: DVec2, end: DVec2, radius: f64, mass: f64) -> Body {
    let cap_outline = [dvec2(0.4, -1.0), dvec2(1.0, -0.4), dvec2(1.0, 0.4), dvec2(0.4, 1.0)];
    let cap = |joint: DVec2, outward: DVec2| cap_outline.map(|point| joint + outward.rotate(point));
    let along = (end - start).normalize() * radius;
    Body::polygon(&[cap(start, -along), cap(end, along)].concat(), mass)
}

/// A paddle on a motor that sweeps pebbles, and a crate that falls on a seesaw with limits.
fn mill(motor: Motor) -> Layout {
    let mut layout = Layout::empty_room(1.0);
    for i in 0..7_u32 {
        let centre = dvec2(-3.2 + 0.45 * f64::from(i), 0.2);
        let pebble = if i.is_multiple_of(2) {
            Body::disc(centre, 0.2, 0.4)
        } else {
            Body::regular_polygon(centre, 5 + i / 2, 0.2, 0.4)
        };
        layout.add_body(pebble);
    }

    let falling_crate = Body::rectangle(dvec2(3.2, 1.4), DVec2::splat(0.5), 1.0);
    layout.add_body(falling_crate);

    let fulcrum = dvec2(2.2, 0.8);
    let max_angle = 15.0_f64.to_radians();
    let seesaw = layout.add_body(Body::rectangle(fulcrum, dvec2(2.8, 0.12), 2.0));
    layout.add_hinge(FLOOR, seesaw, fulcrum).limits =
        Some(AngleLimits { lower: -max_angle, upper: max_angle });

    let axle = dvec2(-1.9, 1.4);
    let paddle = layout.add_body(Body::rectangle(axle, dvec2(2.6, 0.16), 3.0));
    layout.add_hinge(FLOOR, paddle, axle).motor = Some(motor);
    layout
}
