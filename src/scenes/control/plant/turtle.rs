//! A turtle reads the word, and draws it.

use crate::expr::lsystem::{Met, Module};
use crate::physics::control::behaviour::tree::{Branch, Kind};
use glam::{DQuat, DVec3};

#[derive(Clone, Copy, Default)]
struct Stance {
    /// It heads along its own y, and at first that is up.
    bearing: DQuat,
    /// The branch at whose tip it stands.
    on: Option<u32>,
}

#[derive(Default)]
pub struct Turtle {
    /// In degrees.
    angle: f64,
    stance: Stance,
    saved: Vec<Stance>,
    pub branches: Vec<Branch>,
}

/// `F` and `G` draw, `f` only steps, and `L` and `K` are a leaf and a flower.
pub fn kind_of(symbol: char) -> Option<Kind> {
    match symbol {
        'F' | 'G' => Some(Kind::Wood),
        'f' => Some(Kind::Gap),
        'L' => Some(Kind::Leaf),
        'K' => Some(Kind::Flower),
        _ => None,
    }
}

fn first_number(module: &Module, usual: f64) -> f64 {
    if module.count > 0 { module.numbers[0] } else { usual }
}

impl Turtle {
    pub fn turning_by(angle: f64) -> Self {
        Self { angle, ..Self::default() }
    }

    pub fn meet(&mut self, met: Met) {
        match met {
            Met::Grown(module) => self.obey(module, 1.0, 1.0),
            Met::Growing(old, new, share) => self.grow(old, new, share),
            Met::Past => {}
        }
    }

    /// What an old segment becomes starts out as long as that was, and straight. Side shoots start from nothing.
    fn grow(&mut self, old: &Module, new: &[Module], share: f64) {
        let mut depth = 0;
        let in_line = new.iter().map(|module| {
            depth += i32::from(module.symbol == '[') - i32::from(module.symbol == ']');
            (module, depth == 0)
        });
        let in_line: Vec<_> = in_line.collect();
        let is_heir = |&(module, is_in_line): &(&Module, bool)| {
            is_in_line
                && kind_of(old.symbol).is_some()
                && kind_of(module.symbol) == kind_of(old.symbol)
        };
        let inherited: f64 =
            in_line.iter().filter(|each| is_heir(each)).map(|each| first_number(each.0, 1.0)).sum();
        if inherited == 0.0 {
            self.obey(old, 1.0 - share, 1.0 - share);
        }
        for each in &in_line {
            match is_heir(each) && inherited != 0.0 {
                true => self.obey(
                    each.0,
                    share + (1.0 - share) * first_number(old, 1.0) / inherited,
                    1.0,
                ),
                false => self.obey(each.0, share, share),
            }
        }
    }

    /// A step or a turn is taken at a `scale`, and a branch has `grown` so far in thickness.
    fn obey(&mut self, module: &Module, scale: f64, grown: f64) {
        let turn = |axis: DVec3, usual: f64| {
            DQuat::from_axis_angle(axis, scale * first_number(module, usual).to_radians())
        };
        match (module.symbol, kind_of(module.symbol)) {
            (_, Some(kind)) => {
                let span =
                    (self.stance.bearing * DVec3::Y * scale * first_number(module, 1.0)).truncate();
                self.branches.push(Branch {
                    parent: self.stance.on,
                    span,
                    grown: grown as f32,
                    kind,
                });
                if matches!(kind, Kind::Wood | Kind::Gap) {
                    self.stance.on = Some(self.branches.len() as u32 - 1);
                }
            }
            ('[', _) => self.saved.push(self.stance),
            (']', _) => self.stance = self.saved.pop().unwrap_or(self.stance),
            ('+', _) => self.stance.bearing *= turn(DVec3::Z, self.angle),
            ('-', _) => self.stance.bearing *= turn(DVec3::NEG_Z, self.angle),
            ('&', _) => self.stance.bearing *= turn(DVec3::X, self.angle),
            ('^', _) => self.stance.bearing *= turn(DVec3::NEG_X, self.angle),
            ('/', _) => self.stance.bearing *= turn(DVec3::Y, self.angle),
            ('\\', _) => self.stance.bearing *= turn(DVec3::NEG_Y, self.angle),
            ('|', _) => self.stance.bearing *= turn(DVec3::Z, 180.0),
            _ => {}
        }
    }
}
