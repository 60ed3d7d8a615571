//! The pictures of the chequered arm on its character, whole or cut away.

use super::anatomy::SKIN;
use super::rig::Deformer;
use super::simulation::FlexingArm;
use draw::{Colour, ColourScale, Drawing, Drawing3d, Material, Mesh};
use glam::{DAffine3, DVec3, dvec3};
use physics::control::Transform;
use scenes_common::character::{
    Head, SKIN_TONE, Section, draw_bust, draw_loft, draw_lowered_arm, draw_sleeve,
    placement_between, run_shade,
};
use scenes_common::soft_body::draw_obstacle;

/// The centre of the sphere that the camera keeps in view.
const VIEW_CENTRE: DVec3 = dvec3(0.15, 0.0, 0.06);
/// The radius of the sphere that the camera keeps in view, in metres.
const VIEW_RADIUS: f64 = 0.42;

const HEAD_CENTRE: DVec3 = dvec3(-0.19, -0.008, 0.25);
const HEAD_RADII: DVec3 = dvec3(0.086, 0.095, 0.112);
/// The head is turned toward the arm by this angle, in radians.
const HEAD_TURN: f64 = 0.5;
/// The centre of the shoulder's sleeve.
const SLEEVE_ORIGIN: DVec3 = dvec3(-0.02, 0.0, 0.0);

const WRISTBAND: &[Section] =
    &[[-48, 25, 25, 25], [-48, 39, 39, 39], [-28, 39, 39, 39], [-8, 38, 38, 38], [-8, 22, 22, 22]];
const PALM: &[Section] =
    &[[-15, 27, 25, 25], [30, 46, 30, 25], [85, 52, 22, 22], [98, 44, 14, 14], [98, 0, 0, 0]];
/// The joints of the four fingers and the thumb, in millimetres from the wrist.
const DIGITS: [[[i8; 3]; 3]; 5] = [
    [[80, -2, -35], [84, -32, -35], [56, -32, -31]],
    [[86, -2, -12], [91, -38, -12], [54, -36, -10]],
    [[90, -2, 11], [95, -40, 11], [56, -38, 11]],
    [[88, -2, 34], [93, -38, 34], [62, -36, 32]],
    [[22, -14, 26], [52, -40, 47], [72, -58, 20]],
];
/// The radius of a finger, in metres.
const DIGIT_RADIUS: f64 = 0.013;

pub fn draw_whole(arm: &FlexingArm, drawing: &mut Drawing) {
    drawing.draw_3d(VIEW_CENTRE, VIEW_RADIUS, &|space| {
        draw_character(arm, space);
        draw_skin(arm, &arm.triangles, space);
        draw_cage(arm, space);
    });
}

/// Draws only the far half of the skin, so that the muscles or the bones show.
pub fn draw_cutaway(arm: &FlexingArm, drawing: &mut Drawing) {
    let mut far_half = arm.triangles.clone();
    far_half.retain(|nodes| arm.rest_skin[nodes[0] as usize].y > -0.01);

    drawing.draw_3d(VIEW_CENTRE, VIEW_RADIUS, &|space| {
        draw_character(arm, space);
        draw_skin(arm, &far_half, space);
        if arm.settings.layer == Deformer::Elastic {
            for muscle in arm.muscles() {
                draw_obstacle(&muscle, Colour::Ember.tint(0.85), space);
            }
        } else {
            draw_bones(arm, space);
        }
        draw_cage(arm, space);
    });
}

/// Draws some `triangles` of the skin, in checks of two squares by two.
fn draw_skin(arm: &FlexingArm, triangles: &[[u32; 3]], space: &mut Drawing3d) {
    let check = |triangle: usize, _| {
        let vertex = triangles[triangle][0] as usize;
        let ring = vertex / SKIN.sides;
        let side = vertex % SKIN.sides;
        ((ring / 2 + side / 2) % 2) as u8
    };
    let shades = ColourScale::Paints(vec![SKIN_TONE, run_shade(0.4)]);
    let material = Material::indexed(shades, &check).with_specular(0.15);
    space.mesh(&Mesh::new(arm.skin(), triangles), material);
}

fn draw_bones(arm: &FlexingArm, space: &mut Drawing3d) {
    let joints = arm.joints();
    let radius = 0.014;
    for [from, to] in [[joints.shoulder, joints.elbow], [joints.elbow, joints.wrist]] {
        space.capsule(from.translation, to.translation, radius, radius, Colour::Cloud.into());
    }
}

/// Draws the lines between the control points of a lattice or a spline.
fn draw_cage(arm: &FlexingArm, space: &mut Drawing3d) {
    let control_points = arm.control_points();
    for edge in &arm.rig.cage_edges {
        space.polyline(&edge.map(|point| control_points[point]), Colour::Quiet.into(), 1.2);
    }
}

/// Draws the rigid parts of the character. A sleeve and a wristband hide the ends of the skin.
fn draw_character(arm: &FlexingArm, space: &mut Drawing3d) {
    let bust = DAffine3::from_translation(HEAD_CENTRE);
    draw_bust(&bust, space);
    draw_lowered_arm(&bust, -0.2, space);
    draw_sleeve(&placement_between(SLEEVE_ORIGIN, SLEEVE_ORIGIN + DVec3::X, DVec3::NEG_Y), space);

    let placement = bust * DAffine3::from_rotation_z(HEAD_TURN) * DAffine3::from_scale(HEAD_RADII);
    Head { placement, hair_thickness: 0.13, displacement: None }.draw(space);

    draw_fist(&arm.joints().wrist, space);
}

/// Draws a fist whose palm faces −y, with its thumb toward z.
fn draw_fist(wrist: &Transform, space: &mut Drawing3d) {
    let at = |point: DVec3| wrist.transform_point(point);
    let placement = placement_between(at(DVec3::ZERO), at(DVec3::X), wrist.rotation * DVec3::NEG_Y);
    draw_loft(WRISTBAND, &placement, run_shade(0.0), space);
    draw_loft(PALM, &placement, SKIN_TONE, space);

    for digit in DIGITS {
        for bone in digit.windows(2) {
            let [from, to] =
                [bone[0], bone[1]].map(|joint| at(DVec3::from(joint.map(f64::from)) / 1000.0));
            space.capsule(from, to, DIGIT_RADIUS, DIGIT_RADIUS, SKIN_TONE);
        }
    }
}
