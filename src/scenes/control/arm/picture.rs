//! The arm with its workspace and its manipulability ellipse, and a plot of its reach.

use super::{ReachingArm, Solver, Workspace};
use draw::{Colour, Diagram, Drawing, Mark, Rect, Style, text};
use glam::{DVec2, dvec2};
use physics::control::inverse_kinematics::{Elbow, PlanarArm};
use scenes_common::framing::{draw_scale_bar, fit_view};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// The ellipse shows where the hand goes for all joint rotations Δθ of this length, in radians.
const ELLIPSE_ROTATION: f64 = 0.28;
/// The outline of the base, in radii of the shoulder.
const BASE_OUTLINE: [[f64; 2]; 6] =
    [[-0.9, 0.0], [0.9, 0.0], [2.0, -2.4], [2.0, -3.0], [-2.0, -3.0], [-2.0, -2.4]];
/// The arm's radius shrinks by this fraction from the shoulder to the hand.
const TAPER: f64 = 0.45;
/// The angle between the tips of the gripper's jaws, in radians.
const JAW_OPENING: f64 = 1.9;

pub(super) fn draw(reaching: &ReachingArm, drawing: &mut Drawing) {
    let ReachingArm { settings, arm, .. } = reaching;
    let workspace = settings.workspace();
    let arm_length = workspace.outer_radius;
    let needed = Rect::new(arm_length * dvec2(-0.55, -0.4), arm_length * dvec2(1.15, 1.02));
    let visible = fit_view(drawing, needed, 4.0);

    draw_workspace(workspace, drawing);
    if settings.solver == Solver::ClosedForm {
        let mut other_solution = arm.clone();
        let other_elbow = if settings.elbow_up { Elbow::Down } else { Elbow::Up };
        other_solution.solve_closed_form(settings.target(), other_elbow);
        let dashed = Style::stroke(Colour::Quiet, 1.5).dashed();
        drawing.polyline(other_solution.joint_positions(), dashed);
    }
    draw_arm(&arm.joint_positions(), 0.048 * arm_length, drawing);
    if settings.links == 2 {
        draw_joint_angles(arm, 0.15 * arm_length, drawing);
    }
    draw_manipulability_ellipse(arm, drawing);

    let target = settings.target().clamp(visible.min, visible.max);
    drawing.circles([target], drawing.pixels_to_world(10.0), Style::stroke(Colour::Ink, 1.5));
    drawing.circles([target], drawing.pixels_to_world(3.0), Style::fill(Colour::Ink));
    draw_scale_bar(drawing, visible, "m");
}

fn draw_workspace(workspace: Workspace, drawing: &mut Drawing) {
    let edge = Colour::Metal.tint(0.6);
    let reachable = Style::fill(Colour::Metal.tint(0.14)).with_stroke(edge, 1.0);
    let hole = Style::fill(Colour::Stage).with_stroke(edge, 1.0);
    drawing.circles([DVec2::ZERO], workspace.outer_radius, reachable);
    drawing.circles([DVec2::ZERO], workspace.inner_radius, hole);
}

/// Marks each of the first two joints' angles, from the direction of the link before it.
fn draw_joint_angles(arm: &PlanarArm, radius: f64, drawing: &mut Drawing) {
    let mut start_angle = 0.0;
    let joints = arm.joint_positions().into_iter().zip(&arm.angles);
    for ((joint, &angle), name) in joints.zip(["θ₁", "θ₂"]) {
        let along = |direction: f64| radius * DVec2::from_angle(direction);
        let reference = [joint + 0.4 * along(start_angle), joint + 1.3 * along(start_angle)];
        let style = Style::stroke(Colour::Quiet, 1.25);
        drawing.polyline(reference, style);
        drawing.polyline(Drawing::arc(joint, radius, start_angle, angle), style);
        drawing.label(joint + 1.35 * along(start_angle + angle / 2.0), name).font_size = 15.0;
        start_angle += angle;
    }
}

fn draw_manipulability_ellipse(arm: &PlanarArm, drawing: &mut Drawing) {
    let j_jt = arm.manipulability_matrix();
    let hand = arm.hand();

    // The point of the ellipse whose outward normal is n lies at J Jᵀ n / √(n · J Jᵀ n).
    let ellipse_point = |normal: DVec2| {
        let extent = normal.dot(j_jt * normal).max(1e-12).sqrt();
        hand + ELLIPSE_ROTATION * (j_jt * normal) / extent
    };
    let normals = Drawing::arc(DVec2::ZERO, 1.0, 0.01, TAU);
    let style = Style::fill(Colour::Motion.with_opacity(0.12)).with_stroke(Colour::Motion, 1.75);
    drawing.polygon(normals.map(ellipse_point), style);
}

/// The distance from the shoulder to the hand, as the elbow alone is turned.
pub(super) fn reach_diagram(reaching: &ReachingArm) -> Diagram {
    let reach_at = |elbow_degrees: f64| {
        let mut arm = reaching.arm.clone();
        arm.angles[1] = elbow_degrees.to_radians();
        arm.hand().length()
    };
    let target_distance = reaching.settings.target().length();
    let top = 1.1 * reaching.settings.workspace().outer_radius.max(target_distance);

    let mut diagram = Diagram::new(Rect::new([-180.0, 0.0], [180.0, top]));
    diagram.add_function(Mark::Line, Colour::Run, reach_at);

    let target_line = diagram.x.map(|x| dvec2(x, target_distance));
    diagram
        .add(Mark::Guide, Colour::Quiet, target_line)
        .set_name(text!("arm.key.target", "Distance to the target"));

    let elbow = reaching.arm.angles[1].to_degrees();
    diagram.add(Mark::Dots, Colour::Run, [dvec2(elbow, reach_at(elbow))]);
    diagram
}

/// Draws an arm on its base. It tapers from the shoulder, which is at the origin, to the hand.
pub fn draw_arm(joints: &[DVec2], shoulder_radius: f64, drawing: &mut Drawing) {
    let base = BASE_OUTLINE.map(|corner| shoulder_radius * DVec2::from(corner));
    drawing.polygon(base, Style::fill(Colour::Metal).with_stroke(Colour::Quiet, 1.5));

    let link_count = joints.len() - 1;
    let radius_at =
        |joint: usize| shoulder_radius * (1.0 - TAPER * joint as f64 / link_count as f64);
    let link_style = Style::fill(Colour::Run.tint(0.65)).with_stroke(Colour::Run, 1.75);
    let pin_style = Style::fill(Colour::Stage).with_stroke(Colour::Run, 1.5);
    for link in 0..link_count {
        let inner = joints[link];
        let mut outer = joints[link + 1];
        let angle = (outer - inner).to_angle();

        // The last link ends in a gripper, whose jaws close round the hand's position.
        if link + 1 == link_count {
            let jaws =
                Drawing::arc(outer, shoulder_radius, angle + JAW_OPENING / 2.0, TAU - JAW_OPENING);
            let width = 0.45 * shoulder_radius * drawing.camera.scale();
            drawing.polyline(jaws, Style::stroke(Colour::Quiet, width));
            outer = outer.move_towards(inner, shoulder_radius + radius_at(link_count));
        }

        let inner_cap = Drawing::arc(inner, radius_at(link), angle + FRAC_PI_2, PI);
        let outer_cap = Drawing::arc(outer, radius_at(link + 1), angle - FRAC_PI_2, PI);
        drawing.polygon(inner_cap.chain(outer_cap), link_style);
        drawing.circles([inner], 0.45 * radius_at(link), pin_style);
    }
}
