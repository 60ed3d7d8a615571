//! What a student meets. A scene joins a model to parameters, probes, handles and pictures.

mod ball;
mod bead;
mod bodies;
mod elastic;
mod equations;
mod fields;
mod framing;
mod gears;
mod golf;
mod linkage;
mod matter;
mod method;
mod motion;
mod oscillator;
mod particles;
mod pendulum;
mod spacetime;
mod tumbling;
mod wake;
mod water;

use crate::lab::Scene;

/// The registry. The laws in `tests/native/laws.rs` hold for everything listed here.
pub static SCENES: &[&dyn Scene] = &[
    &oscillator::OscillatorScene,
    &matter::atoms::AtomsScene,
    &gears::GearsScene,
    &matter::dimer::DimerScene,
    &matter::billiards::BilliardsScene,
    &equations::EquationsScene,
    &ball::BallScene,
    &pendulum::PendulumScene,
    &particles::emitter::EmitterScene,
    &particles::nbody::NbodyScene,
    &particles::network::NetworkScene,
    &particles::chain::ChainScene,
    &particles::grains::GrainsScene,
    &particles::cloud::CloudScene,
    &particles::smoke::SmokeScene,
    &bead::BeadScene,
    &linkage::LinkageScene,
    &golf::GolfScene,
    &spacetime::SpacetimeScene,
    &tumbling::TumblingScene,
    &bodies::balance::BalanceScene,
    &bodies::overhang::OverhangScene,
    &bodies::contact::RigidScene,
    &fields::poisson::PoissonScene,
    &fields::flow::FlowScene,
    &fields::line::LineScene,
    &fields::ripples::RipplesScene,
    &fields::microchannel::MicrochannelScene,
    &water::tank::WaterScene,
    &water::shape::LevelSetScene,
    &water::drop::DropScene,
    &elastic::rod::RodScene,
    &elastic::hair::HairScene,
    &elastic::cloth::ClothScene,
    &elastic::drape::DrapeScene,
    &elastic::solid::SolidScene,
    &elastic::ringing::RingingScene,
    &elastic::switch::SwitchScene,
    &motion::keyframes::KeyframesScene,
    &motion::morph::MorphScene,
    &motion::turning::TurningScene,
    &motion::puppet::PuppetScene,
    &motion::arm::ArmScene,
    &motion::torques::TorquesScene,
    &motion::walker::WalkerScene,
    &motion::flesh::FleshScene,
    &motion::face::FaceScene,
    &motion::flock::FlockScene,
    &motion::vehicles::VehiclesScene,
    &motion::sight::SightScene,
    &motion::plant::PlantScene,
];
