//! Equal blocks, one on each level, that lean out over the edge of a table.

use crate::world_drawing::{draw_bodies, draw_centre_of_mass, draw_contact_impulses};
use crate::world_status::{non_penetration, to_interruption, world_state};
use draw::{Colour, Diagram, Drawing, Mark, Rect, Style, Text, figures, text};
use glam::{DVec2, dvec2};
use lab::{
    Clock, Declaration, DragMode, Draggable, Handle, InputError, Invariant, Note, Param, Plot,
    Probe, Progress, Scene, Setup, Simulation, Stage, State, StepResult, View, parameters,
};
use physics::rigid::block_stack::{BLOCK_MASS, BLOCK_SIZE, BlockStack, Substack, TABLE_HEIGHT};
use physics::rigid::{World, WorldSettings, statics};
use scenes_common::framing::fit_view;

/// The stack is drawn as fallen once its top block has dropped or risen by this, in metres.
const FALLEN_DISTANCE: f64 = 0.01;

parameters! {
    struct Settings {
        blocks: u32 = Param::count("Number of blocks", 4, [1, 40]).notation("N", "").slider(1.0, 12.0).restarts()
            .help("How many blocks are stacked, one on each level. Each extra block adds less overhang than the last."),
        daring: f64 = Param::number("Fraction of the limit", 0.99, [0.0, 1.5]).notation("f", "").slider(0.8, 1.1).restarts()
            .help("Each block's overhang, as a fraction of the largest that can balance. Above 1 the stack cannot stand."),
        friction: f64 = Param::number("Friction coefficient", 0.5, [0.0, 10.0]).notation("μ", "").slider(0.0, 1.2)
            .help("The largest ratio of friction to normal force between blocks. It matters only once they start to tip."),
        gravity: f64 = Param::number("Gravity", 9.81, [1.0, 100.0]).notation("g", "m/s²").slider(1.0, 20.0)
            .help("The acceleration of free fall. It changes how fast a stack falls, but not whether it does."),
        dt: f64 = Param::number("Time step", 0.004, [1e-6, 0.1]).notation("h", "s").log_slider(0.001, 0.02).restarts()
            .help("The time that one step of the contact solver covers. A shorter one follows a collapse more accurately."),
    }
}

impl Settings {
    fn world_settings(&self) -> WorldSettings {
        WorldSettings::for_statics(self.gravity, self.friction)
    }
}

pub struct OverhangScene;

impl Scene for OverhangScene {
    const ID: &str = "overhang";
    type Settings = Settings;
    type Simulation = OverhangingStack;

    fn declare(settings: Settings) -> Declaration<OverhangingStack> {
        let clock = Clock { sample_every: 5, ..Clock::seconds(settings.dt) };
        let axes = [
            (text!("overhang.axis.blocks", "Number of blocks"), ""),
            (text!("overhang.axis.reach", "Overhang"), "m"),
        ];
        let probe = Probe::<OverhangingStack>::new;
        Declaration {
            probes: vec![
                probe("reach", "Overhang", "m", |s| Ok(s.stack.overhang())),
                probe("margin", "Stability margin", "m", |s| {
                    Ok(s.stack.least_stable_substack().stability_margin)
                }),
                probe("fall", "Drop of the top block", "m", |s| Ok(s.top_block_drop())),
                probe("energy", "Total energy", "J", |s| Ok(s.world.energy())),
            ],
            plots: vec![Plot::diagram("series", "Largest stable overhang", axes, harmonic_series)],
            stages: vec![Stage::new("table", "Stack on a table", 1.25, draw).draggable()],
            notes: vec![Note::new("about_stack", explanation)],
            view: View {
                stages: vec!["table"],
                plots: vec!["series".into()],
                readouts: vec!["reach", "margin"],
                notes: vec!["about_stack"],
                controls: vec!["blocks", "daring"],
                ..View::with_span(5.0)
            },
            ..Declaration::new(text!("overhang.title", "A stack over an edge"), clock)
        }
    }

    fn invariants(_settings: Settings) -> Vec<Invariant<OverhangingStack>> {
        vec![
            non_penetration(|s: &OverhangingStack| Ok(s.world.max_penetration())),
            Invariant::non_increasing("energy").relative_tolerance(0.02, "energy"),
        ]
    }

    fn start(settings: Settings, _setup: &Setup) -> Result<OverhangingStack, InputError> {
        let stack = BlockStack::harmonic(settings.blocks, settings.daring);
        let world = stack.build_world(settings.world_settings());
        Ok(OverhangingStack { settings, stack, world, is_held: false })
    }
}

pub struct OverhangingStack {
    settings: Settings,
    /// The blocks as they were stacked.
    stack: BlockStack,
    /// The blocks as they are now.
    world: World,
    /// Whether the user is sliding a block. Nothing moves until it is released.
    is_held: bool,
}

impl OverhangingStack {
    /// How far the top block is below where it was stacked, in metres.
    fn top_block_drop(&self) -> f64 {
        let top_block = self.world.bodies.last().expect("a stack has at least one block");
        self.stack.block_centre(self.stack.block_count() - 1).y - top_block.position.y
    }
}

impl Simulation for OverhangingStack {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        if !self.is_held {
            self.world.step(self.settings.dt).map_err(to_interruption)?;
        }
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.settings = settings;
        self.world.settings = settings.world_settings();
    }

    fn state(&self) -> State {
        world_state(&self.world)
    }
}

impl Draggable for OverhangingStack {
    type Point = DVec2;

    fn handle(&self, level: usize) -> Option<Handle> {
        (level < self.stack.block_count()).then(|| Handle {
            position: self.stack.block_centre(level),
            radius: 0.3,
            mode: DragMode::Pull,
        })
    }

    /// Stacks the blocks again, with one block and all above it slid along.
    fn drag_to(&mut self, level: usize, target: DVec2) {
        self.stack.slide_block(level, target.x);
        self.world = self.stack.build_world(self.settings.world_settings());
        self.is_held = true;
    }

    fn release(&mut self) {
        self.is_held = false;
    }
}

fn explanation(simulation: &OverhangingStack) -> Text {
    let Substack { level, stability_margin, .. } = simulation.stack.least_stable_substack();
    let block_count = simulation.stack.block_count() - level;
    let millimetres = figures::rounded(1e3 * stability_margin.abs(), 2);

    if stability_margin < 0.0 && block_count == 1 {
        text!(
            "overhang.about_top_falls",
            "The top block's centre of mass is {distance} mm beyond its support, so that block tips over.",
            distance = millimetres
        )
    } else if stability_margin < 0.0 {
        text!(
            "overhang.about_falls",
            "The centre of mass of the top {count} blocks is {distance} mm beyond their support, so the stack falls.",
            count = block_count,
            distance = millimetres
        )
    } else {
        text!(
            "overhang.about_stands",
            "At every level, the centre of mass of the blocks above is over their support, by at least {distance} mm.",
            distance = millimetres
        )
    }
}

/// The largest overhang for each number of blocks, with a dot for this stack.
fn harmonic_series(simulation: &OverhangingStack) -> Diagram {
    let blocks = simulation.settings.blocks;
    let max_blocks = blocks.max(12);
    let mut diagram = Diagram::new(Rect::new([0.0, 0.0], [f64::from(max_blocks) + 0.5, 1.8]));

    let limits = (1..=max_blocks).map(|count| dvec2(count.into(), statics::max_overhang(count)));
    diagram
        .add(Mark::Rings, Colour::Quiet, limits)
        .set_name(text!("overhang.key.series", "½ (1 + ½ + ⅓ + …)"));
    diagram.add(Mark::Dots, Colour::Run, [dvec2(blocks.into(), simulation.stack.overhang())]);
    diagram
}

fn draw(simulation: &OverhangingStack, drawing: &mut Drawing) {
    let OverhangingStack { settings, stack, world, .. } = simulation;
    let stack_height = BLOCK_SIZE.y * stack.block_count() as f64;
    let upper_right = [statics::max_overhang(settings.blocks) + 0.6, stack_height.max(0.5) + 0.35];
    fit_view(drawing, Rect::new([-1.2, -TABLE_HEIGHT - 0.06], upper_right), 0.0);

    let table_leg = Rect::new([-0.95, -TABLE_HEIGHT], [-0.8, -0.1]);
    drawing.polygon(table_leg.corners(), Style::fill(Colour::Metal.tint(0.3)));
    draw_dimension_line(stack.overhang(), stack_height + 0.16, drawing);

    let has_fallen = simulation.top_block_drop().abs() > FALLEN_DISTANCE;
    if has_fallen {
        let outline_style = Style::stroke(Colour::Run.with_opacity(0.4), 1.0).dashed();
        for level in 0..stack.block_count() {
            let where_it_stood = Rect::from_centre_size(stack.block_centre(level), BLOCK_SIZE);
            drawing.polygon(where_it_stood.corners(), outline_style);
        }
    }
    draw_bodies(world, drawing);
    if has_fallen {
        let total_mass = stack.block_count() as f64 * BLOCK_MASS;
        draw_contact_impulses(world, total_mass * settings.gravity * settings.dt, 0.5, drawing);
    }

    // Mark the centre of mass of each substack, with a line to where its weight acts on the
    // support.
    for substack in stack.substacks() {
        let is_unstable = substack.stability_margin < 0.0;
        if is_unstable || !has_fallen {
            let centre = stack.block_centre(substack.level).with_x(substack.centre);
            let on_support = centre - BLOCK_SIZE.with_x(0.0) / 2.0;
            let colour = if is_unstable { Colour::Ember } else { Colour::Ink };
            drawing.polyline([centre, on_support], Style::stroke(colour, 1.5));
            draw_centre_of_mass(centre, colour, drawing);
        }
    }
}

/// Draws a labelled arrow, at the given `height`, from the table's edge to the end of the stack.
fn draw_dimension_line(overhang: f64, height: f64, drawing: &mut Drawing) {
    let extension_line = [DVec2::ZERO, dvec2(0.0, height + 0.05)];
    drawing.polyline(extension_line, Style::stroke(Colour::Metal, 1.0).dashed());
    drawing.arrow(dvec2(0.0, height), dvec2(overhang, height), Colour::Quiet);

    let label = text!("overhang.reach_label", "{reach}", reach = drawing.quantity(overhang, "m"));
    drawing.label(dvec2(overhang / 2.0, height), label).offset_towards(DVec2::NEG_Y);
}
