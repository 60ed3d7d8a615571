//! One run of the thrown ball: its step, its live edits, and dragging it.

use super::settings::{ContactTime, MAX_START_DISTANCE, Settings, ThrowSettings};
use draw::{Rect, Text, figures, text};
use glam::DVec2;
use lab::{
    DragMode, Draggable, Handle, Interruption, Params, Progress, Simulation, State, StepResult,
    keep_or_undo, values,
};
use numeric::{Integrator, IntegratorConfig, StepError};
use physics::ball::{Ball, BallState, TrialStepper};
use scenes_common::trail::Trail;

const MAX_TRAIL_POINTS: usize = 2_000;
/// A run has diverged once its speed and its distance add up to this, in SI units.
const MAX_MAGNITUDE: f64 = 1e100;

pub struct ThrownBall {
    pub ball: Ball,
    pub integrator: Integrator,
    /// The state at the last throw or change of a parameter, where the exact solution starts.
    pub launch: BallState,
    /// The time of [`Self::launch`].
    pub launch_time: f64,
    pub bounce_count: u64,
    /// Where the ball first met the floor after it was thrown.
    pub first_contact: Option<DVec2>,
    pub trail: Trail,
    contact_time: ContactTime,
    /// The force evaluations that were spent on finding contacts.
    search_evaluations: u64,
    /// The bounds of the first flight, and of all the points that the ball has visited.
    visited: Rect,
    is_dragged: bool,
}

impl ThrownBall {
    pub fn new(settings: ThrowSettings, config: IntegratorConfig) -> Self {
        let ThrowSettings { x0, y0, vx0, vy0, dt, .. } = settings;
        let launch = BallState { position: DVec2::new(x0, y0), velocity: DVec2::new(vx0, vy0) };
        let is_resting = y0 == 0.0 && vy0 == 0.0;
        let ball = settings.ball(is_resting);
        Self {
            ball,
            integrator: Integrator::new(config, dt, &[x0, y0], &[vx0, vy0]),
            launch,
            launch_time: 0.0,
            bounce_count: 0,
            first_contact: None,
            trail: Trail::new(launch.position, MAX_TRAIL_POINTS),
            contact_time: settings.contact,
            search_evaluations: 0,
            visited: first_flight_bounds(&ball, launch),
            is_dragged: false,
        }
    }

    /// The present position and velocity.
    pub fn now(&self) -> BallState {
        BallState::from_integrator(&self.integrator)
    }

    /// The exact state at time `t`, or the reason why there is no formula for it.
    pub fn exact_state(&self, t: f64) -> Result<BallState, Text> {
        if self.ball.drag != 0.0 {
            return Err(text!("ball.no_formula", "only without drag"));
        }
        Ok(self.ball.exact_state(self.launch, t - self.launch_time))
    }

    /// The part of the world to show. Its bounds are round numbers, so the picture seldom moves.
    pub fn view_bounds(&self) -> Rect {
        let grid_step = figures::nice_ceiling(self.visited.size().max_element().max(1.0) / 8.0);
        let min = (self.visited.min / grid_step - 0.3).floor();
        let max = (self.visited.max / grid_step + 0.5).ceil();
        Rect::new(grid_step * min.with_y(0.0), grid_step * max)
    }

    fn set_state(&mut self, state: BallState) {
        self.integrator.set_state(&state.position.to_array(), &state.velocity.to_array());
    }

    /// If the step from `before` has ended under the floor, makes the ball bounce. Returns the
    /// points of contact.
    fn resolve_contacts(&mut self, before: BallState) -> Result<Vec<DVec2>, StepError> {
        let mut contacts = Vec::new();
        if self.now().position.y < 0.0 {
            // A copy bounces, so that a search that fails changes nothing.
            let mut ball = self.ball;
            let end = match self.contact_time {
                ContactTime::InsideStep => {
                    let mut stepper = TrialStepper {
                        config: &self.integrator.config,
                        evaluations: &mut self.search_evaluations,
                    };
                    let h = self.integrator.dt;
                    ball.step_with_contact(&mut stepper, before, h, &mut contacts)?
                }
                ContactTime::EndOfStep => {
                    let end = ball.bounce(self.now());
                    contacts.push(end.position);
                    end
                }
            };
            self.ball = ball;
            self.set_state(end);
        }
        Ok(contacts)
    }

    fn check_bounded(&self) -> Result<(), Text> {
        let BallState { position, velocity } = self.now();
        if velocity.length() + position.length() < MAX_MAGNITUDE {
            return Ok(());
        }
        Err(text!(
            "ball.overflow",
            "The drag overshoots and grows at each step. Use a smaller time step."
        ))
    }

    /// Adds a finished step to the count of bounces, the trail and the bounds.
    fn record_step(&mut self, contacts: &[DVec2]) {
        self.bounce_count += contacts.len() as u64;
        self.first_contact = self.first_contact.or(contacts.first().copied());

        let position = self.now().position;
        for &contact in contacts {
            self.trail.push(contact);
        }
        self.trail.push(position);
        self.visited = Rect::bounding([self.visited.min, self.visited.max, position]);
    }

    /// The point nearest to `target` that is in the picture, and from which a throw may start.
    fn nearest_start(&self, target: DVec2) -> DVec2 {
        let bounds = self.view_bounds();
        let in_picture = target.clamp(bounds.min.with_y(0.0), bounds.max);
        in_picture.clamp(DVec2::splat(-MAX_START_DISTANCE), DVec2::splat(MAX_START_DISTANCE))
    }
}

impl Simulation for ThrownBall {
    type Settings = Settings;

    fn step(&mut self) -> StepResult {
        // Integrate as if there were no floor.
        let before = self.now();
        self.integrator.step_or_pause(&mut self.ball)?;
        if self.is_dragged {
            // Time goes on, but the ball stays where it is held.
            self.set_state(before);
            self.launch_time = self.integrator.time();
            return Ok(Progress::Continuing);
        }

        // Bounce, and undo the step if it has blown up or its bounces could not be followed.
        let contacts = self.resolve_contacts(before);
        let verdict = self.check_bounded();
        keep_or_undo(&mut self.integrator, verdict)?;
        let Ok(contacts) = contacts else {
            self.integrator.undo();
            return Err(Interruption::Failed(text!(
                "ball.too_many_bounces",
                "The bounces of one step could not be followed. Use a smaller time step."
            )));
        };

        self.record_step(&contacts);
        Ok(Progress::Continuing)
    }

    fn update_settings(&mut self, settings: Settings) {
        self.ball = settings.throw.ball(self.ball.is_resting);
        self.contact_time = settings.throw.contact;
        self.integrator.invalidate_forces();
        self.launch = self.now();
        self.launch_time = self.integrator.time();
    }

    fn state(&self) -> State {
        let BallState { position, velocity } = self.now();
        State::default().with_points("positions", [position]).with_points("velocities", [velocity])
    }

    fn integrator(&self) -> Option<&Integrator> {
        Some(&self.integrator)
    }

    fn evaluations(&self) -> u64 {
        self.integrator.evaluations() + self.search_evaluations
    }
}

impl Draggable for ThrownBall {
    type Point = DVec2;

    fn handle(&self, index: usize) -> Option<Handle> {
        (index == 0).then(|| Handle {
            position: self.now().position,
            radius: 0.03 * self.view_bounds().size().max_element(),
            mode: DragMode::Place,
        })
    }

    /// When it is released, the ball is thrown from its new position with the same velocity as before.
    fn drag_to(&mut self, _handle: usize, target: DVec2) {
        let launch = BallState { position: self.nearest_start(target), ..self.launch };
        self.set_state(launch);
        self.launch = launch;
        self.launch_time = self.integrator.time();
        self.ball.is_resting = launch.position.y == 0.0 && launch.velocity.y == 0.0;
        self.first_contact = None;
        self.trail.restart(launch.position);
        self.is_dragged = true;
    }

    fn release(&mut self) {
        self.is_dragged = false;
    }

    fn dragged_params(&self, _handle: usize, target: DVec2) -> Params {
        let position = self.nearest_start(target);
        values([("x0", position.x), ("y0", position.y)])
    }
}

/// The bounds that a throw would have without air, up to its first landing. Gravity counts as at
/// least 1 m/s², which keeps them finite.
fn first_flight_bounds(ball: &Ball, launch: BallState) -> Rect {
    let g = ball.gravity.max(1.0);
    let upward_speed = launch.velocity.y.max(0.0);
    let peak_height = launch.position.y + upward_speed * upward_speed / (2.0 * g);
    let flight_time = upward_speed / g + (2.0 * peak_height / g).sqrt();
    let landing_x = launch.position.x + launch.velocity.x * flight_time;
    Rect::bounding([launch.position.with_y(0.0), DVec2::new(landing_x, peak_height)])
}
