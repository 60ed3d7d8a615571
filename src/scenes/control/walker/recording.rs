//! A recorded motion as an experiment's `state`, and what the scene must know of its figure.

use crate::draw::text;
use crate::formats::bvh::{self, FRAME_TIMES, MOST_JOINTS};
use crate::lab::{COORDINATES, InputError, State};
use crate::physics::control::clip::{Channel, Clip};
use crate::physics::control::gait::{self, ANKLES, FIGURE, Gait};
use crate::physics::control::{Joint, Skeleton};
use glam::DVec3;
use serde_json::json;

pub const NAMES: &[&str] = &["parents", "offsets", "roles", "channels", "values", "frame_time"];

/// Other names for joints of our figure, without their side.
const ALIASES: [(&str, &[&str]); 6] = [
    ("upleg", &["hip", "thigh", "upperleg", "femur"]),
    ("leg", &["knee", "shin", "lowerleg", "calf", "tibia"]),
    ("foot", &["ankle"]),
    ("arm", &["upperarm", "shldr", "humerus"]),
    ("forearm", &["elbow", "lowerarm", "radius"]),
    ("hand", &["wrist"]),
];

pub struct Recording {
    pub clip: Clip,
    /// For each joint, the one of our figure that it stands for.
    pub roles: Vec<Option<usize>>,
    /// Its units in a metre, if it is as tall as our figure.
    pub per_metre: f64,
    /// The lowest that any joint gets, and that each ankle gets.
    pub ground: f64,
    pub ankles: Vec<(usize, f64)>,
}

/// In any letter case, after any prefix, and with its side before or after.
fn role_of(name: &str) -> Option<usize> {
    let plain = name
        .rsplit(':')
        .next()
        .unwrap_or(name)
        .to_lowercase()
        .replace(|letter: char| !letter.is_alphanumeric(), "");
    let fits = |(ours, ..): &(&str, usize, [f64; 3])| {
        let ours = ours.to_lowercase();
        let Some((side, part)) =
            ["left", "right"].into_iter().find_map(|side| Some((side, ours.strip_prefix(side)?)))
        else {
            return ours == plain;
        };
        let others = ALIASES
            .iter()
            .filter(|alias| alias.0 == part)
            .flat_map(|alias| alias.1.iter().copied());
        others.chain([part]).any(|part| {
            [side, &side[..1]]
                .iter()
                .any(|side| plain == format!("{side}{part}") || plain == format!("{part}{side}"))
        })
    };
    FIGURE.iter().position(fits).filter(|_| !plain.is_empty())
}

/// The experiment that a BVH file stands for. A step is one of its frames.
pub fn import(source: &str) -> Result<String, InputError> {
    let (clip, names) = bvh::read(source)?;
    let (joints, or_none) =
        (&clip.skeleton.joints, |index: Option<usize>| index.map_or(-1, |index| index as i32));
    let state = json!({
        "parents": joints.iter().map(|joint| or_none(joint.parent)).collect::<Vec<_>>(),
        "offsets": joints.iter().flat_map(|joint| joint.offset.to_array()).collect::<Vec<_>>(),
        "roles": names.iter().map(|name| or_none(role_of(name))).collect::<Vec<_>>(),
        "channels": clip.channels.iter().map(|each| 6 * each.joint + 3 * usize::from(each.is_turn) + each.axis).collect::<Vec<_>>(),
        "values": clip.values,
        "frame_time": [clip.frame_time],
    });
    let view = json!({ "plots": ["slide"], "controls": ["walking", "hurry", "plant_feet"] });
    Ok(json!({ "scene": "walker", "params": { "walking": 0, "dt": clip.frame_time }, "state": state, "view": view }).to_string())
}

impl Recording {
    /// A march, recorded from our own walker.
    pub fn march() -> Self {
        let (march, figure) = (Gait { stride: 0.8, lift: 0.3, swing: 0.8 }, gait::figure());
        let clip = Clip::record(figure.clone(), 61, 1.0 / 60.0, &|t| march.pose(&figure, 0.8 * t));
        Self::new(clip, (0..FIGURE.len()).map(Some).collect(), Some(1.0))
    }

    /// With `is_absolute`, a joint's position channels take the place of its offset.
    pub fn from_state(state: &State, is_absolute: bool) -> Result<Self, InputError> {
        let length = |name: &str| {
            let given = state.numbers(name)?.filter(|numbers| !numbers.is_empty());
            given
                .map(<[f64]>::len)
                .ok_or_else(|| InputError::new(name, text!("input.missing", "is missing.")))
        };
        let (count, width) = (length("parents")?, length("channels")?);
        State::check_most("parents", count, MOST_JOINTS)?;
        let index = |number: f64| (number >= 0.0).then_some(number as usize);
        let (parents, offsets) = (
            state.column("parents", count, 0.0, [-1.0, count as f64])?,
            state.column("offsets", 3 * count, 0.0, COORDINATES)?,
        );
        if let Some(joint) = (0..count).find(|&joint| index(parents[joint]) >= Some(joint)) {
            return Err(InputError::new(
                format!("parents[{joint}]"),
                text!("walker.parent", "a joint's parent must come before it."),
            ));
        }
        let mut joints: Vec<_> = (0..count)
            .map(|i| Joint {
                parent: index(parents[i]),
                offset: DVec3::from_slice(&offsets[3 * i..]),
            })
            .collect();
        let channel =
            |code: usize| Channel { joint: code / 6, axis: code % 3, is_turn: code % 6 >= 3 };
        let channels: Vec<_> = state
            .column("channels", width, 0.0, [0.0, (6 * count - 1) as f64])?
            .into_iter()
            .map(|code| channel(code as usize))
            .collect();
        channels
            .iter()
            .filter(|each| is_absolute && !each.is_turn)
            .for_each(|each| joints[each.joint].offset[each.axis] = 0.0);
        let values =
            state.column("values", length("values")?.next_multiple_of(width), 0.0, COORDINATES)?;
        let frame_time = state.column("frame_time", 1, 1.0 / 30.0, FRAME_TIMES)?[0];
        let roles = state
            .column("roles", count, -1.0, [-1.0, (FIGURE.len() - 1) as f64])?
            .into_iter()
            .map(index)
            .collect();
        Ok(Self::new(
            Clip { skeleton: Skeleton { joints }, channels, values, frame_time },
            roles,
            None,
        ))
    }

    fn new(clip: Clip, mut roles: Vec<Option<usize>>, per_metre: Option<f64>) -> Self {
        roles[0] = Some(0);
        let some_frames = (0..clip.frames())
            .step_by(clip.frames() / 200 + 1)
            .map(|frame| clip.skeleton.place(&clip.frame(frame)));
        let mut lowest = vec![f64::INFINITY; roles.len()];
        some_frames.for_each(|world| {
            lowest
                .iter_mut()
                .zip(world)
                .for_each(|(lowest, joint)| *lowest = lowest.min(joint.at.y))
        });
        let first = clip.skeleton.place(&clip.frame(0));
        let [low, high] = [DVec3::min, DVec3::max]
            .map(|pick| first.iter().map(|joint| joint.at).reduce(pick).unwrap_or_default());
        let ankles =
            ANKLES.iter().filter_map(|&ankle| roles.iter().position(|&role| role == Some(ankle)));
        Self {
            per_metre: per_metre.unwrap_or(((high - low).max_element() / 1.7).max(1e-6)),
            ground: lowest.iter().copied().fold(f64::INFINITY, f64::min),
            ankles: ankles.map(|ankle| (ankle, lowest[ankle])).collect(),
            clip,
            roles,
        }
    }
}
