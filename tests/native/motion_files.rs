//! BVH files in the conventions of different programs, each of the same figure and the same motion.

use crate::support::*;
use glam::{DQuat, DVec3};
use timestep::draw::{Frame, Shape};
use timestep::lab::Session;

/// Each joint's parent and offset, with y up. The figure is 34 units tall, and its hips are at 18.
const JOINTS: [(usize, [f64; 3]); 12] = [
    (0, [0.0; 3]),
    (0, [0.0, 8.0, 0.0]),
    (1, [0.0, 4.0, 0.0]),
    (2, [0.0, 4.0, 0.0]),
    (0, [2.0, -1.0, 0.0]),
    (4, [0.0, -8.0, 0.0]),
    (5, [0.0, -8.0, 0.0]),
    (6, [0.0, -1.0, 3.0]),
    (0, [-2.0, -1.0, 0.0]),
    (8, [0.0, -8.0, 0.0]),
    (9, [0.0, -8.0, 0.0]),
    (10, [0.0, -1.0, 3.0]),
];
const USUAL_NAMES: &str =
    "Hips,Spine,Head,Top,LeftUpLeg,LeftLeg,LeftFoot,LeftToe,RightUpLeg,RightLeg,RightFoot,RightToe";

#[derive(Clone, Copy)]
struct Convention {
    names: &'static str,
    /// From y up to the file's axes.
    axes: DQuat,
    /// With position channels on every joint, whether they repeat the offsets.
    repeats_offsets: Option<bool>,
    has_still_root: bool,
}

const USUAL: Convention = Convention {
    names: USUAL_NAMES,
    axes: DQuat::IDENTITY,
    repeats_offsets: None,
    has_still_root: false,
};

impl Convention {
    fn written(&self, vector: DVec3) -> String {
        let [x, y, z] = (self.axes * vector).to_array();
        format!("{x:.6} {y:.6} {z:.6} ")
    }

    fn hierarchy(&self, joint: usize) -> String {
        let name = self.names.split(',').nth(joint).unwrap();
        let shifts = if joint == 0 || self.repeats_offsets.is_some() {
            "6 Xposition Yposition Zposition"
        } else {
            "3"
        };
        let children = (1..JOINTS.len()).filter(|&other| JOINTS[other].0 == joint);
        format!(
            " {name}\n{{\nOFFSET {}\nCHANNELS {shifts} Zrotation Xrotation Yrotation\n{}}}\n",
            self.written(JOINTS[joint].1.into()),
            children.map(|child| format!("JOINT{}", self.hierarchy(child))).collect::<String>()
        )
    }

    /// The figure glides forward by 10 units in each frame.
    fn file(&self) -> String {
        let mut file = match self.has_still_root {
            true => {
                format!("HIERARCHY\nROOT World\n{{\nOFFSET 0 0 0\nJOINT{}}}\n", self.hierarchy(0))
            }
            false => format!("HIERARCHY\nROOT{}", self.hierarchy(0)),
        };
        file += "MOTION\nFrames: 4\nFrame Time: 0.25\n";
        for frame in 0..4 {
            file += &self.written(DVec3::new(0.0, 18.0, 10.0 * f64::from(frame)));
            for (_, offset) in &JOINTS[1..] {
                file += "0 0 0 ";
                let shift = |repeats| if repeats { DVec3::from(*offset) } else { DVec3::ZERO };
                file.extend(self.repeats_offsets.map(|repeats| self.written(shift(repeats))));
            }
            file += "0 0 0\n";
        }
        file
    }

    fn after(&self, steps: u64) -> Session {
        let mut session = open(&self.file()).unwrap();
        session.step(steps).unwrap();
        session
    }
}

fn conventions() -> Vec<Convention> {
    let quarter = std::f64::consts::FRAC_PI_2;
    let named = |names| Convention { names, ..USUAL };
    let z_up = Convention { axes: DQuat::from_rotation_x(quarter), ..USUAL };
    vec![
        USUAL,
        Convention { repeats_offsets: Some(true), ..USUAL },
        Convention { repeats_offsets: Some(false), ..USUAL },
        Convention { has_still_root: true, ..USUAL },
        z_up,
        Convention { axes: DQuat::from_rotation_z(2.0 * quarter), ..USUAL },
        named("Rig_Hips,Rig_Spine,Rig_Head,a,b,c,Rig_LeftFoot,d,e,f,Rig_RightFoot,g"),
        named(
            "Bip01,a,Bip01 Head,b,Bip01 L Thigh,Bip01 L Calf,Bip01 L Foot,c,Bip01 R Thigh,Bip01 R Calf,Bip01 R Foot,d",
        ),
        named("pelvis,a,head,b,L_Hip,L_Knee,L_Ankle,L_Foot,R_Hip,R_Knee,R_Ankle,R_Foot"),
        Convention {
            names: "a,b,c,d,e,f,g,h,i,j,k,l",
            has_still_root: true,
            repeats_offsets: Some(true),
            ..z_up
        },
    ]
}

#[test]
fn every_convention_gives_the_same_figure() {
    // At 1.7 m, a unit is 5 cm. After five steps the clip is in its second lap.
    for convention in conventions() {
        let session = convention.after(5);
        for (probe, expected) in [("hips", 0.9), ("gone", 2.5), ("ankle", 0.05), ("slide", 2.0)] {
            assert_near(read(&session, probe), expected, 1e-6);
        }
    }
}

#[test]
fn the_state_keeps_the_axes_of_the_file() {
    let session = conventions()[4].after(2);
    let hips = ["x", "y", "z"].map(|axis| state_numbers(&session, axis)[0]);
    assert!(DVec3::from(hips).distance(DVec3::new(0.0, -20.0, 18.0)) < 1e-6, "{hips:?}");
}

#[test]
fn every_convention_can_be_blended_with_the_walk() {
    let ankle = |convention: Convention| {
        let mut session = convention.after(0);
        session.set(timestep::lab::values([("walking", 1.0)]), None).unwrap();
        session.step(3).unwrap();
        read(&session, "ankle")
    };
    for convention in conventions() {
        assert_near(ankle(convention), ankle(USUAL), 1e-6);
    }
}

#[test]
fn the_mannequin_stands_on_the_floor_at_its_full_height_in_every_convention() {
    let z_up = Convention { axes: DQuat::from_rotation_x(std::f64::consts::FRAC_PI_2), ..USUAL };
    for convention in [USUAL, z_up, Convention { has_still_root: true, ..USUAL }] {
        let session = open(&convention.file()).unwrap();
        let drawing = session.draw(0, "figure", Frame::still(400.0, 400.0)).unwrap();
        let [Shape::Scene3d(scene)] = &drawing.shapes[..] else { panic!("not only a scene") };

        let mut heights = Vec::new();
        for batch in scene.batches.iter().filter(|batch| batch.appearance.is_occluder()) {
            heights.extend(scene.vertices[batch.vertices.clone()].iter().map(|it| it.position.z));
        }
        heights.sort_by(f32::total_cmp);

        // The floor is drawn first. A file's figure is taken to be 1.7 m tall.
        let floor = scene.vertices[0].position.z;
        assert_near(f64::from(heights[0] - floor), 0.0, 0.02);
        assert_near(f64::from(heights[heights.len() - 1] - floor), 1.7, 0.08);
    }
}
