//! L-systems: each symbol of a word is replaced by its rule, again and again.
//! See Prusinkiewicz and Lindenmayer, *The Algorithmic Beauty of Plants*.

mod reader;

use super::program::Program;
use super::{Mistake, Place};
use std::ops::ControlFlow;

pub const MOST_ARGUMENTS: usize = 4;
pub const LEAST_WAIT: f64 = 0.1;

/// A symbol, with its numbers.
#[derive(Debug, Clone, Copy)]
pub struct Module {
    pub symbol: char,
    pub numbers: [f64; MOST_ARGUMENTS],
    pub count: usize,
}

/// A symbol as it is written, with the registers that will hold its numbers.
type Template = (char, Vec<usize>);

struct Rule {
    symbol: char,
    /// The first so many registers are its numbers.
    count: usize,
    program: Program,
    /// The registers that must all be above zero.
    conditions: Vec<usize>,
    successor: Vec<Template>,
    chance: f64,
    wait: f64,
    place: Place,
}

pub struct Grammar {
    axiom: Rule,
    rules: Vec<Rule>,
}

/// What a walk through the word meets.
pub enum Met<'a> {
    Grown(&'a Module),
    /// A module, what it is turning into, and the share of the way that it has got.
    Growing(&'a Module, &'a [Module], f64),
    /// One that has been replaced. What it became follows.
    Past,
}

/// Why a walk stopped.
#[derive(Debug, PartialEq)]
pub enum Halt {
    Asked,
    /// The rule that gave something that is not a number.
    NotFinite(Place),
}

impl Rule {
    fn fits(&mut self, module: &Module) -> bool {
        if (self.symbol, self.count) != (module.symbol, module.count) {
            return false;
        }
        self.program.registers[..self.count].copy_from_slice(&module.numbers[..self.count]);
        self.program.run();
        self.conditions.iter().all(|&register| self.program.registers[register] > 0.0)
    }

    fn produce(&self, word: &mut Vec<Module>) -> ControlFlow<Halt> {
        for (symbol, registers) in &self.successor {
            let numbers = std::array::from_fn(|i| {
                registers.get(i).map_or(0.0, |&register| self.program.registers[register])
            });
            if numbers.iter().any(|number| number.is_nan() || number.abs() > 1e12) {
                return ControlFlow::Break(Halt::NotFinite(self.place));
            }
            word.push(Module { symbol: *symbol, numbers, count: registers.len() });
        }
        ControlFlow::Continue(())
    }
}

/// The luck of a module's child. It depends only on its ancestry, so a plant is the same at every age.
/// This is the mixing step of SplitMix64.
fn inherit(luck: u64, child: usize) -> u64 {
    let mixed = luck.wrapping_add(0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(child as u64 + 1));
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

struct Walk<'a> {
    rules: &'a mut [Rule],
    /// The plant's age now, and when it will stop growing.
    ages: [f64; 2],
    /// The words that are being gone through, each after its parent's.
    words: Vec<Module>,
    meet: &'a mut dyn FnMut(Met) -> bool,
}

impl Grammar {
    /// A mistake comes with whether it is in the axiom.
    pub fn read(axiom: &str, rules: &str) -> Result<Self, (bool, Mistake)> {
        Ok(Self {
            axiom: reader::axiom(axiom).map_err(|mistake| (true, mistake))?,
            rules: reader::rules(rules).map_err(|mistake| (false, mistake))?,
        })
    }

    /// Goes through the word as it is at an age, without ever holding it, for as long as `meet` says yes.
    pub fn walk(
        &mut self,
        ages: [f64; 2],
        seed: u32,
        meet: &mut dyn FnMut(Met) -> bool,
    ) -> ControlFlow<Halt> {
        let mut walk = Walk { rules: &mut self.rules, ages, words: Vec::new(), meet };
        self.axiom.program.run();
        self.axiom.produce(&mut walk.words)?;
        walk.children(0, 0.0, seed.into())
    }
}

impl Walk<'_> {
    fn children(&mut self, first: usize, born: f64, luck: u64) -> ControlFlow<Halt> {
        (first..self.words.len())
            .try_for_each(|i| self.grow(self.words[i], born, inherit(luck, i - first)))
    }

    /// No symbol looks at its neighbours, so following each to the end gives the same word as
    /// replacing them all in rounds.
    fn grow(&mut self, module: Module, born: f64, luck: u64) -> ControlFlow<Halt> {
        let ([now, last], first) = (self.ages, self.words.len());
        let Some(rule) =
            choose(self.rules, &module, luck).filter(|rule| born + rule.wait <= last + 1e-9)
        else {
            return self.tell(Met::Grown(&module));
        };
        let due = born + rule.wait;
        rule.produce(&mut self.words)?;
        if due <= now + 1e-9 {
            self.tell(Met::Past)?;
            self.children(first, due, luck)?;
        } else if !(self.meet)(Met::Growing(
            &module,
            &self.words[first..],
            (now - born) / (due - born),
        )) {
            return ControlFlow::Break(Halt::Asked);
        }
        self.words.truncate(first);
        ControlFlow::Continue(())
    }

    fn tell(&mut self, met: Met) -> ControlFlow<Halt> {
        if (self.meet)(met) { ControlFlow::Continue(()) } else { ControlFlow::Break(Halt::Asked) }
    }
}

/// Among the rules that fit, each is taken with its share of their chances.
fn choose<'a>(rules: &'a mut [Rule], module: &Module, luck: u64) -> Option<&'a Rule> {
    let (mut total, mut chosen) = (0.0, None);
    for (i, rule) in rules.iter_mut().enumerate() {
        if rule.fits(module) {
            total += rule.chance;
            if (inherit(!luck, i) >> 11) as f64 / (1_u64 << 53) as f64 * total < rule.chance {
                chosen = Some(i);
            }
        }
    }
    Some(&rules[chosen?])
}
