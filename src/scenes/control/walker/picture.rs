//! The mannequin, on a floor that slides by under it.

use super::mannequin::{Part, head_joint, is_part_of_figure};
use super::{Walker, stage_centre};
use draw::{Colour, Drawing, Drawing3d, Paint};
use glam::{DAffine3, DVec3, Vec3Swizzles, dvec3};
use physics::control::mocap::Recording;
use scenes_common::character::{Head, draw_loft, placement_between, run_shade};

/// The radius of the round floor, in metres.
const FLOOR_RADIUS: f64 = 1.0;
/// The distance between the lines on the floor, in metres.
const TILE_SIZE: f64 = 0.5;
/// The height at which the camera looks, in metres.
const VIEW_CENTRE_HEIGHT: f64 = 0.72;
/// The height of a figure that just fills the usual view, in metres.
const VIEW_HEIGHT: f64 = 1.85;
/// The height of the top of the head above the head joint, in metres.
const CROWN_HEIGHT: f64 = 0.2;
/// The centre of the head, in metres from the head joint.
const HEAD_CENTRE: DVec3 = dvec3(0.0, -0.012, 0.085);
const HEAD_RADII: DVec3 = dvec3(0.084, 0.095, 0.112);

const PALE_WOOD: Paint = run_shade(0.68);
const WOOD: Paint = run_shade(0.5);
const DARK_WOOD: Paint = run_shade(0.1);

/// How many times larger than usual the view must be to show the whole of every frame.
pub fn view_scale(recording: &Recording) -> f64 {
    let body = recording.skeleton.subtree(recording.pelvis);
    let drawn_joints: Vec<_> = body.filter(|&joint| is_part_of_figure(recording, joint)).collect();
    let floor = recording.floor_height * DVec3::Y;

    let mut scale = 1.0_f64;
    for world in recording.sampled_world_transforms() {
        let in_metres =
            |joint: usize| (world[joint].translation - floor) / recording.units_per_metre;
        let stage = stage_centre(in_metres(recording.pelvis));
        if let Some(head) = head_joint(recording) {
            let crown_height = in_metres(head).y - stage.y + CROWN_HEIGHT;
            scale = scale.max(crown_height / VIEW_HEIGHT);
        }
        for &joint in &drawn_joints {
            let position = in_metres(joint) - stage;
            scale = scale.max(position.y / VIEW_HEIGHT).max(position.xz().length() / FLOOR_RADIUS);
        }
    }
    scale
}

pub fn draw(walker: &Walker, drawing: &mut Drawing) {
    let scale = walker.view_scale;
    drawing.draw_3d(VIEW_CENTRE_HEIGHT * scale * DVec3::Z, scale, &|space| {
        // The grid is fixed in the world, and the stage follows the figure.
        let grid_origin = -walker.pelvis_in_metres().zx();
        space.floor_with_grid(DVec3::ZERO, FLOOR_RADIUS, TILE_SIZE, grid_origin);
        draw_footprints(walker, space);
        draw_figure(walker, space);
    });
}

fn draw_figure(walker: &Walker, space: &mut Drawing3d) {
    for part in &walker.mannequin.parts {
        // The right side is paler, which shows which leg is in front.
        let wood = if part.is_on_right { PALE_WOOD } else { WOOD };
        let placement = place(walker, part);
        draw_loft(part.shape.sections, &placement, wood, space);

        let ball_radius = part.shape.ball_radius * part.girth.x;
        if ball_radius > 0.0 {
            space.sphere(placement.translation, ball_radius, DARK_WOOD);
        }
    }

    if let Some(head) = &walker.mannequin.head {
        let placement = place(walker, head)
            * DAffine3::from_translation(HEAD_CENTRE)
            * DAffine3::from_scale(HEAD_RADII);
        Head { placement, hair_thickness: 0.13, displacement: None }.draw(space);
    }
}

/// The placement of a part of the mannequin on the stage.
fn place(walker: &Walker, part: &Part) -> DAffine3 {
    let from = walker.on_stage(part.from.position(&walker.world));
    let to = walker.on_stage(part.to.position(&walker.world));
    let front = part.front(&walker.world).zxy();
    placement_between(from, to, front) * DAffine3::from_scale(part.girth.extend(1.0))
}

fn draw_footprints(walker: &Walker, space: &mut Drawing3d) {
    // The trail starts with a placeholder.
    for footprint in walker.footprints.points().skip(1) {
        let heel = walker.on_stage(footprint);
        if heel.length() < FLOOR_RADIUS {
            let toe = heel + 0.03 * DVec3::X;
            space.polyline(&[heel.with_z(0.004), toe.with_z(0.004)], Colour::Motion.into(), 7.0);
        }
    }
}
