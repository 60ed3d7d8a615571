//! The body in the world's frame, and its angular momentum in the body's frame.

use super::{AXIS_COLOURS, TumblingBody};
use draw::{Colour, ColourScale, Drawing, Drawing3d, Material, Mesh, Paint, figures, text};
use glam::{DAffine3, DVec3, dvec2};
use physics::rigid::rotation::inertia::{PrincipalAxes, Solid};
use physics::rigid::rotation::torque_free::{TorqueFreeMotion, separatrix_angle};
use std::f64::consts::{FRAC_PI_2, PI};

const AXIS_NAMES: [&str; 3] = ["1", "2", "3"];

/// The fastest rotation at which a box is opaque, in radians for each second of real time. A faster
/// one would flash more than three times a second.
const MAX_OPAQUE_SPIN: f64 = 3.0 * PI;

pub fn draw_body(tumbling: &TumblingBody, drawing: &mut Drawing) {
    let handle_distance = tumbling.handle_distance();
    let is_top = tumbling.is_top();
    let floor_height =
        if is_top { -0.6 * handle_distance } else { -1.15 * tumbling.solid.half_extents.length() };
    let view_height = if is_top { 0.1 } else { 0.04 } * handle_distance;
    let view_radius = 1.05 * handle_distance;

    let apparent_spin = tumbling.rotation().omega.length() * drawing.frame.playback_speed;
    let would_flash = apparent_spin > MAX_OPAQUE_SPIN && !tumbling.solid.is_cylinder;

    drawing.draw_3d(view_height * DVec3::Z, view_radius, &|space| {
        space.floor(floor_height * DVec3::Z, 0.8 * handle_distance);
        draw_solid(tumbling, space, would_flash);
        if is_top {
            draw_stand_and_axle(tumbling, space, floor_height);
        } else {
            draw_body_axes(tumbling, space);
            if tumbling.settings.lump > 0.0 {
                draw_principal_axes(tumbling, space);
            }
            draw_momentum_and_spin(tumbling, space);
        }

        let handle = tumbling.handle_position();
        space.marker(handle, 7.0, Colour::Motion.into());
    });
}

/// Converts a point from the solid's frame to the world's, whose origin is the pivot.
fn to_world(tumbling: &TumblingBody, point: DVec3) -> DVec3 {
    tumbling.rotation().orientation * (point - tumbling.pivot)
}

/// Draws the solid and its lump. A solid that would flash is faint, and has no shadow.
fn draw_solid(tumbling: &TumblingBody, space: &mut Drawing3d, would_flash: bool) {
    let TumblingBody { solid, settings, .. } = *tumbling;
    let local_mesh = solid_mesh(solid);
    let mesh = local_mesh.clone().transformed(&|point| to_world(tumbling, point));

    let colour_index = |triangle, _| colour_index_at(solid, local_mesh.centroid(triangle));
    let opacity = if would_flash { 0.12 } else { 1.0 };
    let material = Material::indexed(solid_colours(solid), &colour_index);
    space.mesh(&mesh, material.with_specular(0.0).with_opacity(opacity));

    if settings.lump > 0.0 {
        let relative_radius = (0.3 * libm::cbrt(settings.lump / settings.mass)).min(0.3);
        let radius = solid.half_extents.length() * relative_radius;
        space.sphere(to_world(tumbling, solid.corner()), radius, Colour::Quiet.into());
    }
}

/// The faces are subdivided, since an SVG still can only sort whole triangles by depth.
fn solid_mesh(solid: Solid) -> Mesh {
    let min_half_extent = 0.015 * solid.half_extents.length();
    let half = solid.half_extents.max(DVec3::splat(min_half_extent));
    if !solid.is_cylinder {
        return Mesh::cuboid(half, 6);
    }

    // The last point of a face is repeated to make the rim a sharp edge.
    let face = |z: f64| [0.0, 0.5, 1.0, 1.0].map(|fraction| dvec2(fraction * half.x, z));
    let profile: Vec<_> = face(-half.z).into_iter().chain(face(half.z).into_iter().rev()).collect();
    Mesh::lathe(&profile, 40)
}

/// The index in [`solid_colours`] for a point of the surface, in the solid's own frame. A wheel has
/// a pale sector that shows its rotation, and a box is bound as a book, with its spine on axis 2.
fn colour_index_at(solid: Solid, point: DVec3) -> u8 {
    if solid.is_cylinder {
        return u8::from(point.x > 6.0 * point.y.abs());
    }
    let relative = point / solid.half_extents;
    let is_binding = relative.y.max(relative.z.abs()) > 0.99;
    match (is_binding, relative.y > 2.0 / 3.0) {
        (true, false) => 0,
        (false, _) => 1,
        (true, true) => 2,
    }
}

/// The colours of a wheel and its sector, or of a book's cover, pages and spine.
fn solid_colours(solid: Solid) -> ColourScale {
    let cover = Colour::Run.tint(0.9);
    ColourScale::Paints(if solid.is_cylinder {
        vec![Colour::Run.tint(0.8), Colour::Run.tint(0.35)]
    } else {
        vec![cover, Colour::Flame.tint(1.0).with_lightness(0.7), cover.with_lightness(-0.45)]
    })
}

/// The part of a line that is outside the solid, in world coordinates. The line is given in the
/// solid's frame, and starts inside it.
fn visible_segment(tumbling: &TumblingBody, start: DVec3, end: DVec3) -> [DVec3; 2] {
    let mut samples = (0..200).map(|i| start.lerp(end, f64::from(i) / 200.0));
    let exit = samples.find(|&point| !tumbling.solid.contains(point)).unwrap_or(end);
    [to_world(tumbling, exit), to_world(tumbling, end)]
}

/// The visible part of a ray from the pivot, along a unit vector of the body's frame.
fn visible_ray(tumbling: &TumblingBody, direction: DVec3, length: f64) -> [DVec3; 2] {
    visible_segment(tumbling, tumbling.pivot, tumbling.pivot + length * direction)
}

/// Draws the three numbered axes of the solid.
fn draw_body_axes(tumbling: &TumblingBody, space: &mut Drawing3d) {
    let half_extents = tumbling.solid.half_extents;
    let size = half_extents.length();
    for (axis, direction) in DVec3::AXES.into_iter().enumerate() {
        let colour = AXIS_COLOURS[axis];
        let length = (half_extents[axis] + 0.3 * size).max(0.75 * size);
        let [start, end] = visible_ray(tumbling, direction, length);
        space.polyline(&[start, end], colour.into(), 3.0);
        space.marker(end, 4.5, colour.into());

        // The arrows often lie along the second axis, so its label stands to one side.
        let outward = if axis == 1 { space.camera.axes.x_axis } else { end.normalize_or_zero() };
        let label_position = end + space.pixels_to_world(15.0, end) * outward;
        space.label(label_position, AXIS_NAMES[axis], colour);
    }
}

/// Draws the principal axes, each labelled with its moment at the end away from the numbered axes.
fn draw_principal_axes(tumbling: &TumblingBody, space: &mut Drawing3d) {
    let PrincipalAxes { moments, axes } = tumbling.principal;
    let length = 1.15 * tumbling.solid.half_extents.length();
    for axis in 0..3 {
        for direction in [-axes.col(axis), axes.col(axis)] {
            let [start, end] = visible_ray(tumbling, direction, length);
            space.polyline(&[start, end], Colour::Quiet.into(), 1.25);

            if direction.element_sum() < 0.0 {
                let moment = figures::rounded(moments[axis], 3);
                let label = text!("tumbling.moment_label", "I = {moment}", moment = moment);
                space.label(1.12 * end, label, Colour::Quiet);
            }
        }
    }
}

/// Draws arrows for L and ω. Their labels are on opposite sides, since the two may nearly coincide.
fn draw_momentum_and_spin(tumbling: &TumblingBody, space: &mut Drawing3d) {
    let mut draw_arrow =
        |vector: DVec3, relative_length: f64, colour, name: &'static str, side: f64| {
            let Some(direction) = vector.try_normalize() else { return };
            let length = relative_length * tumbling.handle_distance();
            let [start, end] = visible_ray(tumbling, direction, length);
            space.arrow(start, end, colour);

            let label_offset = side * space.pixels_to_world(18.0, end) * space.camera.axes.x_axis;
            space.label(end + label_offset, name, colour);
        };

    let rotation = tumbling.rotation();
    draw_arrow(tumbling.body.angular_momentum(rotation), 0.92, Colour::Ink, "L", -1.0);
    draw_arrow(rotation.omega, 1.0, Colour::Motion, "ω", 1.0);
}

/// Draws what a top stands on, its axle, and the trail of the axle's tip.
fn draw_stand_and_axle(tumbling: &TumblingBody, space: &mut Drawing3d, floor_height: f64) {
    /// The radius and the depth below the pivot, in relative units. A repeated point is a sharp
    /// edge.
    const STAND_PROFILE: [[f64; 2]; 9] = [
        [0.0, 1.0],
        [0.2, 1.0],
        [0.2, 1.0],
        [0.2, 0.96],
        [0.2, 0.96],
        [0.05, 0.88],
        [0.035, 0.5],
        [0.02, 0.1],
        [0.0, 0.0],
    ];
    let axle_length = tumbling.handle_distance();
    let profile =
        STAND_PROFILE.map(|[radius, depth]| dvec2(radius * axle_length, depth * floor_height));
    space.lathe(&profile, DAffine3::IDENTITY, Colour::Metal.into());
    space.sphere(DVec3::ZERO, 0.035 * axle_length, Colour::Quiet.into());

    for end in [tumbling.pivot, tumbling.pivot + axle_length * DVec3::Z] {
        space.polyline(&visible_segment(tumbling, DVec3::ZERO, end), Colour::Quiet.into(), 4.0);
    }
    tumbling.history.axis_trail.draw_fading(space, axle_length, Colour::Motion, 1.75);
}

/// Draws the direction of the angular momentum in the body's frame, as a point on a sphere.
pub fn draw_sphere(tumbling: &TumblingBody, drawing: &mut Drawing) {
    let shows_exact_paths = drawing.shows_closed_forms && tumbling.body.is_torque_free();
    drawing.draw_3d(DVec3::ZERO, 1.3, &|space| {
        space.sphere(DVec3::ZERO, 0.99, Colour::Metal.tint(0.3));
        if shows_exact_paths {
            for motion in reference_motions(tumbling.principal) {
                draw_momentum_path(tumbling, space, &motion, Colour::Quiet.tint(0.5), 1.0);
            }
            draw_momentum_path(tumbling, space, &tumbling.history.exact, Colour::Ink.into(), 1.25);
        }

        for (axis, direction) in DVec3::AXES.into_iter().enumerate() {
            space.polyline(&[direction, 1.2 * direction], AXIS_COLOURS[axis].into(), 3.0);
            space.label(1.32 * direction, AXIS_NAMES[axis], AXIS_COLOURS[axis]);
        }

        tumbling.history.momentum_trail.draw_fading(space, 1.005, Colour::Run, 3.0);
        let tip = 1.01 * tumbling.body.angular_momentum(tumbling.rotation()).normalize_or_zero();
        space.marker(tip, 6.0, Colour::Ink.into());
    });
}

/// Motions of other energies, whose paths circle both ends of each stable axis.
fn reference_motions(principal: PrincipalAxes) -> Vec<TorqueFreeMotion> {
    /// How far each path is along the way from its axis to the separatrix.
    const FRACTIONS: [f64; 3] = [0.3, 0.6, 0.85];
    let separatrix = separatrix_angle(principal.moments);

    // The angles are measured from the axis of the largest moment toward that of the smallest.
    let mut motions = Vec::new();
    for axis_angle in [0.0, FRAC_PI_2] {
        for fraction in FRACTIONS {
            let angle = axis_angle + fraction * (separatrix - axis_angle);
            for angle in [angle, angle + PI] {
                let (sin, cos) = libm::sincos(angle);
                let omega = principal.axes * (DVec3::new(sin, 0.0, cos) / principal.moments);
                motions.push(TorqueFreeMotion::new(principal, omega));
            }
        }
    }
    motions
}

fn draw_momentum_path(
    tumbling: &TumblingBody,
    space: &mut Drawing3d,
    motion: &TorqueFreeMotion,
    paint: Paint,
    width: f64,
) {
    let momentum_direction = |omega: DVec3| (tumbling.body.inertia * omega).normalize_or_zero();
    let path: Vec<_> = motion.polhode(64).map(momentum_direction).collect();
    space.polyline(&path, paint, width);
}
