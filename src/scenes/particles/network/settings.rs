//! The workshop's parameters, and the environment that they describe. Lengths are in pixels, as in
//! XSpringies.

use draw::text;
use glam::DVec2;
use lab::{Choice, Param, parameters};
use numeric::Method;
use physics::particles::ParticleSystem;
use physics::particles::air::{Air, LinearDrag};
use physics::particles::collisions::Disc;
use physics::particles::force_fields::{Centre, PowerLaw, Tether, UniformGravity};
use physics::particles::spring_network::{CollisionModel, Environment};
use physics::particles::walls::{Wall, WallRepulsion, Walls};
use physics::particles::xspringies::PointAttraction;

/// The width and the height of the room, which are those of XSpringies' usual window.
pub const ROOM_SIZE: DVec2 = DVec2::new(640.0, 548.0);
/// The largest number of masses in a state.
pub const MAX_MASSES: usize = 100_000;
/// The largest number of springs in a state.
pub const MAX_SPRINGS: usize = 400_000;
/// The limits of a mass, in kg.
pub const MASS_RANGE: [f64; 2] = [1e-6, 1e9];
/// The limits of a coefficient of restitution. XSpringies' files may have one above 1.
pub const RESTITUTION_RANGE: [f64; 2] = [0.0, 100.0];
/// The limits of a quantity that may be of any size, but not negative.
pub const NON_NEGATIVE_RANGE: [f64; 2] = [0.0, 1e9];
/// The limits of a quantity that may be of any size and either sign.
const SIGNED_RANGE: [f64; 2] = [-1e9, 1e9];

#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum SetupKind {
    #[choice("jelly", "Jelly")]
    Jelly,
    #[choice("bridge", "Truss bridge")]
    Bridge,
    #[choice("worm", "Worm")]
    Worm,
    #[choice("lattice", "Cantilever beam")]
    Cantilever,
    #[choice("single", "One spring")]
    SingleSpring,
    #[choice("empty", "Empty room")]
    Empty,
}

parameters! {
    struct Settings {
        setup: SetupKind = Param::choice("Set-up", SetupKind::Jelly).builds_state()
            .help("The structure with which the room starts. Choose Build to change it, or to make your own."),
        load: f64 = Param::number("Load mass", 10.0, MASS_RANGE).notation("M", "kg").slider(1.0, 80.0).builds_state().only_with("setup", &["bridge", "single"])
            .help("The mass that hangs from the bridge or from the single spring. A heavier one strains the springs more."),
        gravity: f64 = Param::number("Gravity", 400.0, SIGNED_RANGE).notation("g", "px/s²").slider(0.0, 1000.0)
            .help("The acceleration of every free mass. Stronger gravity loads the structure more heavily."),
        stiffness_factor: f64 = Param::number("Stiffness multiplier", 1.0, [1e-6, 1e6]).notation("s", "×").log_slider(0.1, 10.0)
            .help("Scales the stiffness of every spring at once. Stiffer springs deform less, but need a shorter step."),
        drag: f64 = Param::number("Drag rate", 0.0, [0.0, 1e6]).notation("b", "1/s").slider(0.0, 5.0)
            .help("How quickly the air slows each mass. More drag brings the structure to rest sooner."),
        yields_at: f64 = Param::number("Yield strain", 0.0, [0.0, 100.0]).notation("εʸ", "").slider(0.0, 0.3)
            .help("The strain beyond which a spring deforms permanently. At zero, springs never yield."),
        breaks_at: f64 = Param::number("Breaking strain", 0.0, [0.0, 100.0]).notation("εᵇ", "").slider(0.0, 0.5)
            .help("The extension, as a fraction of its rest length, at which a spring breaks. At zero, none breaks."),
        beat: f64 = Param::number("Muscle frequency", 1.0, [-100.0, 100.0]).notation("f", "Hz").slider(-3.0, 3.0)
            .help("How often each muscle contracts. A negative value sends the wave of contraction the other way."),
        mass: f64 = Param::number("Node mass", 1.0, MASS_RANGE).notation("m", "kg").log_slider(0.2, 20.0).restarts().heading(text!("network.group.parts", "New masses and springs"))
            .help("The mass of each node in a built-in structure, and of each one that you add."),
        stiffness: f64 = Param::number("Spring stiffness", 2000.0, NON_NEGATIVE_RANGE).notation("k", "N/m").log_slider(100.0, 1e5).restarts()
            .help("The stiffness of each spring in a built-in structure, and of each one that you add."),
        damping: f64 = Param::number("Spring damping", 4.0, NON_NEGATIVE_RANGE).notation("c", "N·s/m").slider(0.0, 20.0).restarts()
            .help("How strongly a new spring resists a change of its length. More damping stops vibrations sooner."),
        elasticity: f64 = Param::number("Restitution", 0.2, RESTITUTION_RANGE).notation("e", "").slider(0.0, 1.0).restarts()
            .help("The fraction of its speed toward a wall that a new mass keeps in a bounce. At 1 the bounce is elastic."),
        new_pinned: bool = Param::choice("Pin new masses", false)
            .help("Fixes each mass that you add in its place, so that it can serve as a support."),
        snap: bool = Param::choice("Snap to a grid", false)
            .help("Moves each mass that you place to the nearest point of a square grid."),
        grid: f64 = Param::number("Grid spacing", 20.0, [0.0, 1e3]).notation("Δ", "px").slider(5.0, 100.0).only_with("snap", &["on"])
            .help("The distance between the points to which new masses snap."),
        show_springs: bool = Param::choice("Show springs", true)
            .help("Draws the springs, coloured by their strain. Hiding them has no effect on the motion."),
        top_wall: bool = Param::choice("Ceiling", true).heading(text!("network.group.walls", "Walls"))
            .help("Whether masses bounce off the top of the room. Without it they can leave that way."),
        left_wall: bool = Param::choice("Left wall", true)
            .help("Whether masses bounce off the left side of the room. Without it they can leave that way."),
        right_wall: bool = Param::choice("Right wall", true)
            .help("Whether masses bounce off the right side of the room. Without it they can leave that way."),
        bottom_wall: bool = Param::choice("Floor", true)
            .help("Whether masses bounce off the bottom of the room. Without it they fall out of the picture."),
        rubbing: CollisionModel = Param::choice("Collision model", CollisionModel::Coulomb)
            .help("The law of a bounce: restitution with Coulomb friction, or the rule of XSpringies, which can add energy."),
        friction: f64 = Param::number("Friction coefficient", 0.6, [0.0, 100.0]).notation("μ", "").slider(0.0, 1.5).only_with("rubbing", &["friction"])
            .help("The largest ratio of tangential to normal force at a wall. At zero the walls are perfectly slippery."),
        stickiness: f64 = Param::number("Wall adhesion", 0.0, NON_NEGATIVE_RANGE).notation("σ", "").slider(0.0, 1000.0)
            .help("How strongly a wall holds a mass that touches it. A stickier wall needs a harder pull to let go."),
        collisions: bool = Param::choice("Collisions between masses", false)
            .help("Makes the masses bounce off each other as discs. Otherwise they pass through each other."),
        gravity_angle: f64 = Param::number("Direction of gravity", 0.0, [-720.0, 720.0]).notation("α", "°").slider(-180.0, 180.0).heading(text!("network.group.fields", "Other forces"))
            .help("The angle of gravity from straight down. At 90° it points to the right."),
        centre: f64 = Param::integer("Central mass index", -1.0, [-1.0, MAX_MASSES as f64]).notation("i", "").slider(-1.0, 3.0).restarts()
            .help("The mass, counted from 0, toward which the central forces act. With −1 it is the middle of the room."),
        centring: f64 = Param::number("Centring stiffness", 0.0, SIGNED_RANGE).notation("kᶜ", "N/m").slider(0.0, 200.0)
            .help("The stiffness of a spring that pulls the structure's centre of mass toward the centre."),
        centring_damping: f64 = Param::number("Centring damping", 0.0, SIGNED_RANGE).notation("cᶜ", "N·s/m").slider(0.0, 100.0)
            .help("The damper beside the centring spring. More damping stops the whole structure from swinging."),
        attraction: f64 = Param::number("Central attraction", 0.0, SIGNED_RANGE).notation("A", "").slider(-1000.0, 1000.0)
            .help("The strength A of an acceleration A/rᵖ of each mass toward the centre. A negative value repels."),
        attraction_power: f64 = Param::number("Attraction exponent", 0.0, [-10.0, 100.0]).notation("p", "").slider(-1.0, 2.0)
            .help("How quickly the central attraction falls with distance: 0 is constant, and 2 is an inverse-square law."),
        wall_push: f64 = Param::number("Wall repulsion", 0.0, SIGNED_RANGE).notation("W", "").slider(0.0, 20_000.0)
            .help("The strength of an acceleration that pushes each mass away from the walls before it touches them."),
        wall_power: f64 = Param::number("Repulsion exponent", 1.0, [-10.0, 100.0]).notation("q", "").slider(0.0, 2.0)
            .help("How quickly the walls' repulsion falls with distance. A higher value confines it to a thinner layer."),
        integrator: Method = Param::choice("Integrator", Method::Rk4).restarts().heading(text!("network.group.method", "Method"))
            .help("The numerical method that advances the masses by one step. Implicit ones stay stable with stiff springs."),
        dt: f64 = Param::number("Time step", 0.004, [1e-9, 1e3]).notation("h", "s").log_slider(0.0005, 0.05).restarts()
            .help("The time that one step covers. An explicit method needs it well below the period of the stiffest spring."),
    }
}

impl Settings {
    /// The external forces and the walls, for the given masses.
    pub fn environment(&self, particles: &ParticleSystem, discs: &[Disc]) -> Environment {
        // As in XSpringies, the centre is the middle of the room unless it names a mass that
        // exists.
        let central_mass = (0..particles.count()).find(|&i| i as f64 == self.centre);
        let centre = central_mass.map_or(Centre::Point(ROOM_SIZE / 2.0), Centre::Particle);

        let members: Vec<_> = (0..particles.count())
            .filter(|&i| !particles.pinned[i] && Some(i) != central_mass)
            .collect();
        let is_tethered =
            (self.centring != 0.0 || self.centring_damping != 0.0) && !members.is_empty();
        let tether =
            Tether { members, centre, stiffness: self.centring, damping: self.centring_damping };

        let radii = || discs.iter().map(|disc| disc.radius).collect();
        let attraction = (self.attraction != 0.0).then(|| PointAttraction {
            centre,
            strength: self.attraction,
            exponent: self.attraction_power,
            radii: radii(),
        });
        let wall_repulsion = (self.wall_push != 0.0).then(|| WallRepulsion {
            walls: self.walls(),
            radii: radii(),
            law: PowerLaw { strength: self.wall_push, exponent: self.wall_power, core_radius: 1.0 },
        });

        Environment {
            gravity: self.uniform_gravity(),
            drag: LinearDrag::through(Air::default(), self.drag),
            tether: is_tethered.then_some(tether),
            attraction,
            wall_repulsion,
            walls: Walls {
                list: self.walls(),
                friction: self.friction,
                stickiness: self.stickiness,
            },
            room_size: ROOM_SIZE,
            collision_model: self.rubbing,
            masses_collide: self.collisions,
        }
    }

    /// Gravity points down at an angle of 0°, and to the right at 90°.
    fn uniform_gravity(&self) -> UniformGravity {
        let up = DVec2::from_angle(self.gravity_angle.to_radians()).perp();
        UniformGravity { acceleration: -self.gravity * up }
    }

    /// The walls that are switched on. The side walls come first, as XSpringies' laws need.
    fn walls(&self) -> Vec<Wall> {
        let mut walls = Vec::new();
        if self.left_wall {
            walls.push(Wall { normal: DVec2::X, offset: 0.0 });
        }
        if self.right_wall {
            walls.push(Wall { normal: DVec2::NEG_X, offset: -ROOM_SIZE.x });
        }
        if self.bottom_wall {
            walls.push(Wall { normal: DVec2::Y, offset: 0.0 });
        }
        if self.top_wall {
            walls.push(Wall { normal: DVec2::NEG_Y, offset: -ROOM_SIZE.y });
        }
        walls
    }
}
