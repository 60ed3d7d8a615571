//! An artist's wooden mannequin, fitted to any skeleton.
//!
//! The trunk, the limbs and the head are fitted to the joints that have those roles. Every other
//! bone, such as one of a tail, becomes a plain spindle. Fitting is done in the T-pose, in which y
//! is up and the figure faces z.

use super::shapes::{self, Shape};
use glam::{DVec2, DVec3, dvec2};
use physics::control::Transform;
use physics::control::humanoid::{self, ANKLES, ELBOWS, HEAD, KNEES, SHOULDERS, THIGHS, WRISTS};
use physics::control::humanoid::{LEFT, NECK, RIGHT};
use physics::control::mocap::{Foot, Recording};

/// The waist is this fraction of the way from the hips to the shoulders.
const WAIST_FRACTION: f64 = 0.4;
/// A wrist with at least this many joints in its subtree has fingers of its own.
const MIN_JOINTS_WITH_FINGERS: usize = 12;
/// A foot is taken to be flat while its ankle is within this many metres of its lowest.
const FLAT_FOOT_TOLERANCE: f64 = 0.015;

/// A point that moves rigidly with a joint.
#[derive(Clone, Copy)]
pub struct Anchor {
    joint: usize,
    offset: DVec3,
}

impl Anchor {
    /// Where the point is, given the `world` transform of each joint.
    pub fn position(&self, world: &[Transform]) -> DVec3 {
        world[self.joint].transform_point(self.offset)
    }
}

/// One piece of the mannequin, which stretches between two anchors.
pub struct Part {
    pub shape: &'static Shape,
    pub from: Anchor,
    pub to: Anchor,
    /// The direction that the shape's front faces, in the frame of the joint of `to`.
    front: DVec3,
    /// The factors on the shape's width and depth.
    pub girth: DVec2,
    pub is_on_right: bool,
}

impl Part {
    /// The direction that the part's front faces, given the `world` transform of each joint.
    pub fn front(&self, world: &[Transform]) -> DVec3 {
        world[self.to.joint].rotation * self.front
    }
}

pub struct Mannequin {
    pub parts: Vec<Part>,
    /// The head's axis, which reaches a metre up from the head joint.
    pub head: Option<Part>,
}

impl Mannequin {
    pub fn new(recording: &Recording) -> Self {
        let standard = humanoid::skeleton();
        let mut pose = recording.frame(0);
        recording.blend_toward(&mut pose, &standard.forward_kinematics(&standard.rest_pose()), 1.0);

        let mut fitting = Fitting {
            recording,
            t_pose: recording.skeleton.forward_kinematics(&pose),
            is_covered: (0..pose.len()).map(|joint| !is_part_of_figure(recording, joint)).collect(),
            parts: Vec::new(),
        };
        fitting.add_trunk();
        for side in [LEFT, RIGHT] {
            fitting.add_limb(&shapes::THIGH, THIGHS[side], KNEES[side]);
            fitting.add_limb(&shapes::SHIN, KNEES[side], ANKLES[side]);
            fitting.add_limb(&shapes::UPPER_ARM, SHOULDERS[side], ELBOWS[side]);
            fitting.add_limb(&shapes::FOREARM, ELBOWS[side], WRISTS[side]);
            fitting.add_hand(WRISTS[side]);
        }
        for foot in &recording.feet {
            fitting.add_foot(foot);
        }
        fitting.add_remaining_bones();

        let head = head_joint(recording).map(|joint| {
            let above = fitting.anchor_near(joint, DVec3::Y);
            fitting.part(&shapes::SPINDLE, fitting.anchor_near(joint, DVec3::ZERO), above)
        });
        Self { parts: fitting.parts, head }
    }
}

/// The joint that carries the head. In some files that is the neck.
pub fn head_joint(recording: &Recording) -> Option<usize> {
    recording.joint_with_role(HEAD).or(recording.joint_with_role(NECK))
}

/// Whether the bone that ends at a joint is drawn. It is not if the joint is above the pelvis in the
/// file's hierarchy, and so is only a frame of reference. Nor is it if the joint only marks the
/// crown or an eye: such a marker is attached to the head, and is at most two joints long.
pub fn is_part_of_figure(recording: &Recording, joint: usize) -> bool {
    let skeleton = &recording.skeleton;
    let root = skeleton.ancestors(joint).last().unwrap_or(joint);
    let is_reference =
        root != recording.pelvis && recording.clip.skeleton.is_in_subtree(recording.pelvis, root);

    let head = head_joint(recording);
    let is_on_head = |&each: &usize| head.is_some() && skeleton.joints[each].parent == head;
    let marker = skeleton.path_to_root(joint).find(is_on_head);
    !is_reference && marker.is_none_or(|marker| skeleton.subtree(marker).count() > 2)
}

/// A mannequin that is being fitted.
struct Fitting<'a> {
    recording: &'a Recording,
    /// The world transform of each joint in the T-pose.
    t_pose: Vec<Transform>,
    /// For each joint, whether the bone that ends there needs no further part.
    is_covered: Vec<bool>,
    parts: Vec<Part>,
}

impl Fitting<'_> {
    /// The position of a joint in the T-pose, in metres.
    fn position(&self, joint: usize) -> DVec3 {
        self.t_pose[joint].translation / self.recording.units_per_metre
    }

    /// The anchor that in the T-pose is at an `offset` from a joint, in metres.
    fn anchor_near(&self, joint: usize, offset: DVec3) -> Anchor {
        let to_local = self.t_pose[joint].rotation.inverse();
        Anchor { joint, offset: to_local * offset * self.recording.units_per_metre }
    }

    /// The anchor on a joint that in the T-pose is at a `point`, in metres.
    fn anchor_at(&self, joint: usize, point: DVec3) -> Anchor {
        self.anchor_near(joint, point - self.position(joint))
    }

    /// A part of the usual girth, which faces forward in the T-pose.
    fn part(&self, shape: &'static Shape, from: Anchor, to: Anchor) -> Part {
        let is_below = |role| {
            let root = self.recording.joint_with_role(role);
            root.is_some_and(|root| self.recording.skeleton.is_in_subtree(from.joint, root))
        };
        Part {
            shape,
            from,
            to,
            front: self.t_pose[to.joint].rotation.inverse() * DVec3::Z,
            girth: DVec2::ONE,
            is_on_right: is_below(THIGHS[RIGHT]) || is_below(SHOULDERS[RIGHT]),
        }
    }

    /// Marks the bones on the way from a `joint` back to an `ancestor` as covered.
    fn cover_path(&mut self, joint: usize, ancestor: usize) {
        for each in self.recording.skeleton.path_to_root(joint) {
            if each == ancestor {
                break;
            }
            self.is_covered[each] = true;
        }
    }

    /// Marks all the bones beyond a joint as covered.
    fn cover_descendants(&mut self, joint: usize) {
        for each in self.recording.skeleton.subtree(joint).skip(1) {
            self.is_covered[each] = true;
        }
    }

    /// Adds the pelvis, the chest and the neck, if the figure has two legs and two arms.
    fn add_trunk(&mut self) -> Option<()> {
        let recording = self.recording;
        let pelvis = recording.pelvis;
        let left_hip = recording.joint_with_role(THIGHS[LEFT])?;
        let right_hip = recording.joint_with_role(THIGHS[RIGHT])?;
        let left_shoulder = recording.joint_with_role(SHOULDERS[LEFT])?;
        let right_shoulder = recording.joint_with_role(SHOULDERS[RIGHT])?;
        let chest = recording.skeleton.common_ancestor(&[left_shoulder, right_shoulder])?;

        let hips = self.position(left_hip).midpoint(self.position(right_hip));
        let shoulders = self.position(left_shoulder).midpoint(self.position(right_shoulder));
        let waist = hips.lerp(shoulders, WAIST_FRACTION);
        let mut spine = recording.skeleton.path_to_root(chest);
        let below_waist = spine.find(|&joint| self.position(joint).y <= waist.y).unwrap_or(pelvis);

        let hips = self.anchor_at(pelvis, hips);
        let waist = self.anchor_at(below_waist, waist);
        let shoulders = self.anchor_at(chest, shoulders);
        let pelvis_part = self.part(&shapes::PELVIS, hips, waist);
        let chest_part = self.part(&shapes::CHEST, waist, shoulders);

        let width = self.position(left_shoulder).distance(self.position(right_shoulder));
        let girth = dvec2((width / shapes::SHOULDER_WIDTH).clamp(0.75, 1.3), 1.0);
        self.parts.extend([pelvis_part, Part { girth, ..chest_part }]);
        for joint in [left_hip, right_hip, left_shoulder, right_shoulder] {
            self.cover_path(joint, pelvis);
        }

        let head = head_joint(recording)?;
        self.parts.push(self.part(&shapes::NECK, shoulders, self.anchor_near(head, DVec3::ZERO)));
        self.cover_path(head, pelvis);
        Some(())
    }

    /// Adds a part between the joints that have two roles, if the figure has them.
    fn add_limb(&mut self, shape: &'static Shape, from_role: usize, to_role: usize) -> Option<()> {
        let from = self.recording.joint_with_role(from_role)?;
        let to = self.recording.joint_with_role(to_role)?;
        self.add_bone(shape, from, to, 1.0);
        self.cover_path(to, from);
        Some(())
    }

    fn add_bone(&mut self, shape: &'static Shape, from: usize, to: usize, girth: f64) {
        let from = self.anchor_near(from, DVec3::ZERO);
        let to = self.anchor_near(to, DVec3::ZERO);
        self.parts.push(Part { girth: DVec2::splat(girth), ..self.part(shape, from, to) });
    }

    /// Adds a mitten and its thumb, unless the skeleton has fingers.
    fn add_hand(&mut self, role: usize) -> Option<()> {
        let skeleton = &self.recording.skeleton;
        let wrist = self.recording.joint_with_role(role)?;
        if skeleton.subtree(wrist).count() >= MIN_JOINTS_WITH_FINGERS {
            return None;
        }

        // The hand points to its furthest joint. Without one, it continues the forearm.
        let mut reach = DVec3::ZERO;
        for joint in skeleton.subtree(wrist) {
            let offset = self.position(joint) - self.position(wrist);
            if offset.length() > reach.length() {
                reach = offset;
            }
        }
        let outward = if role == WRISTS[LEFT] { DVec3::X } else { DVec3::NEG_X };
        let fingertips = shapes::HAND_LENGTH * reach.normalize_or(outward);
        let thumb_tip = 0.62 * fingertips + shapes::THUMB_OFFSET;

        for (shape, tip) in [(&shapes::HAND, fingertips), (&shapes::THUMB, thumb_tip)] {
            let from = self.anchor_near(wrist, DVec3::ZERO);
            self.parts.push(self.part(shape, from, self.anchor_near(wrist, tip)));
        }
        self.cover_descendants(wrist);
        Some(())
    }

    /// Adds a foot whose sole lies on the floor whenever its ankle is low. Files differ too much in
    /// where they put the toes for those to show which way is up.
    fn add_foot(&mut self, foot: &Foot) {
        let Foot { ankle, contact_height } = *foot;
        let metre = self.recording.units_per_metre;

        let mut up = DVec3::ZERO;
        for world in self.recording.sampled_world_transforms() {
            if world[ankle].translation.y < contact_height + FLAT_FOOT_TOLERANCE * metre {
                up += world[ankle].rotation.inverse() * DVec3::Y;
            }
        }
        let up = up.normalize_or(DVec3::Y);
        let forward = self.anchor_near(ankle, DVec3::Z).offset.reject_from_normalized(up);
        let toes = shapes::FOOT_LENGTH * metre * forward.normalize_or_zero();

        let ankle_height = (contact_height - self.recording.floor_height) / metre;
        let girth = dvec2(1.0, (ankle_height / shapes::ANKLE_HEIGHT).clamp(1.0, 1.8));
        let from = self.anchor_near(ankle, DVec3::ZERO);
        let part = self.part(&shapes::FOOT, from, Anchor { joint: ankle, offset: toes });
        self.parts.push(Part { front: up, girth, ..part });
        self.cover_descendants(ankle);
    }

    fn add_remaining_bones(&mut self) {
        for (joint, bone) in self.recording.skeleton.joints.iter().enumerate() {
            if let Some(parent) = bone.parent
                && !self.is_covered[joint]
            {
                // Short bones, such as those of fingers, are thinner.
                let length = self.position(joint).distance(self.position(parent));
                self.add_bone(&shapes::SPINDLE, parent, joint, (0.15 + 3.0 * length).min(1.0));
            }
        }
    }
}
