//! The parameters of the Poisson scene, and the problem that they describe.

use crate::painting::{Brush, Painting, Tool};
use draw::text;
use glam::{DVec2, IVec2, dvec2};
use lab::{Choice, Param, parameters};
use numeric::grid::poisson::{PoissonMethod, relaxation};
use numeric::grid::{Field, Layout};
use physics::fields::poisson::{Node, manufactured, node_position};

/// The range of any source, fixed value or gradient.
const VALUE_LIMITS: [f64; 2] = [-1e6, 1e6];
const CUSTOM_PROBLEM: &[&str] = &["edges"];

/// How the factor ω of successive over-relaxation is chosen.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum OmegaChoice {
    #[choice("theory", "Optimal")]
    Optimal,
    #[choice("own", "Manual")]
    Manual,
}

/// Where the source and the boundary values come from.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum ProblemKind {
    #[choice("edges", "Chosen boundaries")]
    Custom,
    #[choice("manufactured", "Manufactured solution")]
    Manufactured,
}

/// The boundary condition on one edge of the square.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum EdgeCondition {
    #[choice("fixed", "Fixed value")]
    Dirichlet,
    #[choice("gradient", "Fixed gradient")]
    Neumann,
    /// A Neumann condition whose gradient is zero.
    #[choice("free", "Insulated")]
    Insulated,
}

/// What a drag of the pointer paints.
#[derive(Debug, Clone, Copy, PartialEq, Choice)]
pub enum PointerTool {
    #[choice("fixed", "Fixed value")]
    Dirichlet,
    #[choice("source", "Source")]
    Source,
    #[choice("gradient", "Fixed gradient")]
    Neumann,
    #[choice("free", "Insulated wall")]
    Insulated,
    #[choice("erase", "Eraser")]
    Erase,
}

impl Tool for PointerTool {
    fn value_limits(self) -> Option<[f64; 2]> {
        matches!(self, Self::Source | Self::Dirichlet | Self::Neumann).then_some(VALUE_LIMITS)
    }
}

fn edge_condition(label: &'static str) -> Param {
    Param::choice(label, EdgeCondition::Dirichlet)
}

fn edge_value(label: &'static str, symbol: &'static str, default: f64) -> Param {
    Param::number(label, default, VALUE_LIMITS)
        .notation(symbol, "")
        .slider(-2.0, 2.0)
        .only_with("problem", CUSTOM_PROBLEM)
}

parameters! {
    struct Settings {
        nodes: u32 = Param::count("Nodes per side", 33, [3, 1025]).notation("N", "").slider(5.0, 129.0).restarts()
            .help("The resolution of the grid. More nodes are more accurate, and relaxation needs many more sweeps."),
        solver: PoissonMethod = Param::choice("Solver", PoissonMethod::Jacobi).restarts()
            .help("The iterative method. All converge to the same field, for very different amounts of work."),
        tuning: OmegaChoice = Param::choice("Choice of ω", OmegaChoice::Optimal).only_with("solver", &["sor"]).restarts()
            .help("Takes the relaxation factor that is best for an empty square, or lets you set it."),
        omega: f64 = Param::number("Relaxation factor", 1.5, [0.01, 4.0]).notation("ω", "").slider(1.0, 2.1).only_with("tuning", &["own"]).restarts()
            .help("Multiplies each node's correction. 1 is Gauss–Seidel, and from 2 upward the iteration cannot converge."),
        tolerance: f64 = Param::number("Residual tolerance", 1e-6, [1e-13, 1.0]).notation("ε", "").log_slider(1e-12, 0.01)
            .help("The solver stops when the residual at every node is smaller. Lowering it takes more iterations."),
        noise: f64 = Param::number("Initial noise", 0.0, [0.0, 1e6]).notation("a", "").slider(0.0, 1.0).restarts()
            .help("The amplitude of the random values in the first guess, which contain errors of every wavelength."),
        brush: PointerTool = Param::choice("Pointer tool", PointerTool::Dirichlet).heading(text!("poisson.group.brush", "Brush"))
            .help("Chooses the boundary condition or the source that a drag paints on the grid."),
        brush_value: f64 = Param::number("Painted value", 1.0, VALUE_LIMITS).notation("b", "").slider(-2.0, 2.0).only_with("brush", &["fixed", "gradient"])
            .help("The field, or its gradient toward the wall, that the next stroke fixes."),
        brush_source: f64 = Param::number("Painted source", 100.0, VALUE_LIMITS).notation("fₚ", "").slider(-200.0, 200.0).only_with("brush", &["source"])
            .help("The source term that the next stroke adds. A positive one heats the plate, and a negative one cools it."),
        brush_width: f64 = Param::number("Brush width", 0.08, [0.001, 4.0]).notation("w", "").slider(0.02, 0.3)
            .help("The thickness of a stroke, as a fraction of the side of the square."),
        problem: ProblemKind = Param::choice("Problem", ProblemKind::Custom).restarts().heading(text!("poisson.group.problem", "Problem"))
            .help("A manufactured solution is known exactly, so it shows the discretisation error."),
        source: f64 = Param::number("Uniform source", 0.0, VALUE_LIMITS).notation("f", "").slider(-10.0, 10.0).only_with("problem", CUSTOM_PROBLEM)
            .help("The right-hand side of Poisson's equation at every node. Raising it heats the whole plate."),
        top: EdgeCondition = edge_condition("Top boundary")
            .help("Fixes the field (Dirichlet) or its outward gradient (Neumann) on the top edge, or insulates it."),
        top_value: f64 = edge_value("Top boundary value", "t", 1.0)
            .help("The value that is fixed on the top edge: the field itself, or its outward gradient."),
        bottom: EdgeCondition = edge_condition("Bottom boundary")
            .help("Fixes the field (Dirichlet) or its outward gradient (Neumann) on the bottom edge, or insulates it."),
        bottom_value: f64 = edge_value("Bottom boundary value", "u", 0.0)
            .help("The value that is fixed on the bottom edge: the field itself, or its outward gradient."),
        left: EdgeCondition = edge_condition("Left boundary")
            .help("Fixes the field (Dirichlet) or its outward gradient (Neumann) on the left edge, or insulates it."),
        left_value: f64 = edge_value("Left boundary value", "l", 0.0)
            .help("The value that is fixed on the left edge: the field itself, or its outward gradient."),
        right: EdgeCondition = edge_condition("Right boundary")
            .help("Fixes the field (Dirichlet) or its outward gradient (Neumann) on the right edge, or insulates it."),
        right_value: f64 = edge_value("Right boundary value", "r", 0.0)
            .help("The value that is fixed on the right edge: the field itself, or its outward gradient."),
        lens_x: f64 = Param::number("Probe position x", 0.25, [0.0, 1.0]).notation("x", "").heading(text!("poisson.group.lens", "Probe"))
            .help("The distance from the left edge to the node whose value and stencil are shown."),
        lens_y: f64 = Param::number("Probe position y", 0.875, [0.0, 1.0]).notation("y", "")
            .help("The distance from the bottom edge to the node whose value and stencil are shown."),
    }
}

/// One edge of the square, with its boundary condition.
struct Edge {
    outward: IVec2,
    condition: EdgeCondition,
    /// The fixed value or the gradient, unless the problem is manufactured.
    value: f64,
}

impl Settings {
    pub fn layout(&self) -> Layout {
        Layout::new(IVec2::splat(self.nodes as i32))
    }

    /// The number of grid spacings along one side of the square.
    pub fn intervals(&self) -> f64 {
        f64::from(self.nodes - 1)
    }

    /// The factor ω by which each correction is multiplied. It is 1 except in over-relaxation.
    pub fn relaxation_factor(&self) -> f64 {
        match (self.solver, self.tuning) {
            (PoissonMethod::Sor, OmegaChoice::Optimal) => {
                relaxation::optimal_omega(self.intervals())
            }
            (PoissonMethod::Sor, OmegaChoice::Manual) => self.omega,
            _ => 1.0,
        }
    }

    /// The node that is under the lens.
    pub fn lens_node(&self) -> IVec2 {
        (dvec2(self.lens_x, self.lens_y) * self.intervals()).round().as_ivec2()
    }

    pub fn current_brush(&self) -> Brush<PointerTool> {
        let is_source = self.brush == PointerTool::Source;
        let value = if is_source { self.brush_source } else { self.brush_value };
        Brush { tool: self.brush, value, width: self.brush_width }
    }

    pub fn has_insulated_edge(&self) -> bool {
        self.edges().iter().any(|edge| edge.condition == EdgeCondition::Insulated)
    }

    fn edges(&self) -> [Edge; 4] {
        [
            Edge { outward: IVec2::NEG_X, condition: self.left, value: self.left_value },
            Edge { outward: IVec2::X, condition: self.right, value: self.right_value },
            Edge { outward: IVec2::NEG_Y, condition: self.bottom, value: self.bottom_value },
            Edge { outward: IVec2::Y, condition: self.top, value: self.top_value },
        ]
    }

    /// The role of every node. A Dirichlet edge includes its corners, and strokes cover the edges.
    pub fn node_roles(&self, painting: &Painting<PointerTool>) -> Field<Node> {
        let layout = self.layout();
        let mut nodes = Field::from_fn(layout, |node| match self.problem {
            ProblemKind::Custom => Node::Unknown(self.source),
            ProblemKind::Manufactured => {
                Node::Unknown(manufactured::source(node_position(layout, node)))
            }
        });
        for edge in self.edges() {
            self.apply_edge(&edge, &mut nodes);
        }
        self.apply_strokes(painting, &mut nodes);
        nodes
    }

    fn apply_edge(&self, edge: &Edge, nodes: &mut Field<Node>) {
        let is_manufactured = self.problem == ProblemKind::Manufactured;
        let layout = nodes.layout;
        for index in 0..layout.size.x {
            let node = edge_node(layout, edge.outward, index);
            let position = node_position(layout, node);
            match edge.condition {
                EdgeCondition::Dirichlet => {
                    let value =
                        if is_manufactured { manufactured::value(position) } else { edge.value };
                    nodes[node] = Node::Dirichlet(value);
                }
                EdgeCondition::Neumann => {
                    let gradient = if is_manufactured {
                        manufactured::gradient(position).dot(edge.outward.as_dvec2())
                    } else {
                        edge.value
                    };
                    nodes[node + edge.outward] = Node::Neumann(gradient);
                }
                // The ghost nodes beyond an edge are insulating by default.
                EdgeCondition::Insulated => {}
            }
        }
    }

    fn apply_strokes(&self, painting: &Painting<PointerTool>, nodes: &mut Field<Node>) {
        let brushes = painting.rasterise(nodes.layout, DVec2::ZERO, 1.0 / self.intervals());
        for i in nodes.layout.rows().flatten() {
            let Some(&Brush { tool, value, .. }) = brushes[i] else { continue };
            nodes[i] = match (tool, nodes[i]) {
                (PointerTool::Source, Node::Unknown(source)) => Node::Unknown(source + value),
                (PointerTool::Dirichlet, _) => Node::Dirichlet(value),
                (PointerTool::Neumann | PointerTool::Insulated, _) => Node::Neumann(value),
                (PointerTool::Source | PointerTool::Erase, unchanged) => unchanged,
            };
        }
    }
}

/// The node at `index` along the edge whose outward normal is `outward`.
pub fn edge_node(layout: Layout, outward: IVec2, index: i32) -> IVec2 {
    let first_node = (layout.size.x - 1) * outward.max(IVec2::ZERO);
    first_node + index * outward.perp().abs()
}
