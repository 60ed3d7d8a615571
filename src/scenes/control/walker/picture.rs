//! Any skeleton, as a wooden figure on a floor that slips by under it.

use super::Walker;
use crate::draw::{Colour, Drawing, Shading, Space};
use crate::physics::control::gait::HEAD;
use glam::{DVec2, DVec3, Vec3Swizzles};

const FLOOR: f64 = 1.0;
const TILE: f64 = 0.5;

pub fn draw(s: &Walker, drawing: &mut Drawing) {
    drawing.in_space(0.72 * DVec3::Z, 1.0, &|space| {
        draw_floor(s, space);
        let (joints, roles) = (&s.recording.clip.skeleton.joints, &s.recording.roles);
        let at: Vec<_> = s.world.iter().map(|joint| s.on_stage(joint.at)).collect();
        let mut shadows = Vec::new();
        for (joint, parent) in
            joints.iter().enumerate().filter_map(|(index, joint)| Some((index, joint.parent?)))
        {
            let (ends, length) = ([at[parent], at[joint]], at[parent].distance(at[joint]));
            let radii = match roles[parent] {
                Some(HEAD) => {
                    space.sphere(
                        ends[0].lerp(ends[1], 0.45),
                        (0.52 * length).min(0.12),
                        Colour::Run.tint(0.6),
                    );
                    continue;
                }
                _ if matches!(roles[joint], Some(9 | 10)) => [0.105, 0.11],
                _ if roles[joint] == Some(11) => [0.12, 0.05],
                Some(1 | 5) => [0.072, 0.052],
                _ => [0.047, 0.034].map(|radius: f64| radius.min(0.012 + 0.25 * length)),
            };
            // Its right side is the paler.
            let is_right = matches!(roles[parent], Some(5..=8 | 18..=21));
            space.limb(ends, radii, Colour::Run.tint(if is_right { 0.5 } else { 0.85 }));
            shadows.push(ends.map(|end| end.with_z(0.002)));
        }
        space.strands(
            &mut shadows.iter().map(|ends| (&ends[..], 0, [6.0; 2])),
            Shading::Paints(vec![Colour::Metal.tint(0.3)]),
        );
    });
}

fn draw_floor(s: &Walker, space: &mut Space) {
    let (passed, mut lines) = (s.in_metres(s.world[0].at).zx(), Vec::new());
    for (axis, way) in DVec2::AXES.into_iter().enumerate() {
        for offset in (-2..=2)
            .map(|line| f64::from(line) * TILE - passed[axis].rem_euclid(TILE))
            .filter(|offset| offset.abs() < FLOOR)
        {
            let half = (FLOOR * FLOOR - offset * offset).sqrt() * way.perp();
            lines.push([-1.0, 1.0].map(|end| (offset * way + end * half).extend(0.0)));
        }
    }
    let prints = s
        .prints
        .points()
        .skip(1)
        .map(|print| s.on_stage(print))
        .filter(|print| print.length() < FLOOR);
    let prints: Vec<_> = prints
        .map(|print| [print.with_z(0.004), (print + 0.03 * DVec3::X).with_z(0.004)])
        .collect();
    let rim: Vec<_> = Drawing::arc(DVec2::ZERO, FLOOR, 0.0, std::f64::consts::TAU)
        .map(|point| point.extend(0.0))
        .collect();
    let grid =
        lines.iter().map(|ends| &ends[..]).chain([&rim[..]]).map(|points| (points, 0, [1.2; 2]));
    let paints = Shading::Paints(vec![Colour::Metal.tint(0.6), Colour::Motion.into()]);
    space.strands(&mut grid.chain(prints.iter().map(|ends| (&ends[..], 1, [7.0; 2]))), paints);
}
