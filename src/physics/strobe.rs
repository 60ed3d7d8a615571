//! A turning wheel seen only in flashes. Speeds are in turns per second, rates in flashes per
//! second. Flashes are instants, and the eye takes the shortest move that explains two of them.

/// The speed at which a wheel with `marks` equal marks seems to turn. Whole marks that pass
/// between flashes go unseen, which folds every speed into ± the Nyquist limit.
pub fn apparent_speed(speed: f64, marks: u32, rate: f64) -> f64 {
    let marks_per_flash = speed * f64::from(marks) / rate;
    let seen = marks_per_flash - marks_per_flash.round();
    // What is left of a whole number after rounding error is a wheel that stands still.
    if seen.abs() < 4.0 * f64::EPSILON * marks_per_flash.abs() {
        return 0.0;
    }
    seen * rate / f64::from(marks)
}

/// The fastest speed that is seen as it is: half a mark per flash.
pub fn nyquist_speed(marks: u32, rate: f64) -> f64 {
    rate / (2.0 * f64::from(marks))
}

/// The rate at which a wheel makes `whole` turns and a little `creep` more between flashes.
fn rate_for(speed: f64, whole: f64, creep: f64) -> f64 {
    speed.abs() / (whole + creep)
}

/// A rate that makes the fast gear readable, a quarter of a tooth per flash, while the slow
/// gear's stripe still shows its true speed. There is none unless the ratio is above about 2.
pub fn readable_rate(speed: f64, teeth: u32, ratio: f64) -> Option<f64> {
    let rate = rate_for(speed, 1.0, 0.25 / f64::from(teeth));
    (speed.abs() / ratio < nyquist_speed(1, rate)).then_some(rate)
}

/// The fastest window of rates in which both stripes alias and still keep their true ratio.
///
/// The fast stripe loses n turns a flash and the slow one m. The ratio survives only when n : m
/// is the train's own, so `whole_turns` is the least n. It must be lost to within half a turn.
pub fn ratio_window(speed: f64, whole_turns: u64) -> [f64; 2] {
    [0.5, -0.5].map(|creep| rate_for(speed, whole_turns as f64, creep))
}

/// A rate inside that window, at which the fast stripe creeps a sixteenth of a turn per flash.
pub fn ratio_keeping_rate(speed: f64, whole_turns: u64) -> f64 {
    rate_for(speed, whole_turns as f64, 1.0 / 16.0)
}
