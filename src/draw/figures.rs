//! Numbers written for reading. Significant digits throughout, so nothing shows as "−0.00".

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Exactly `digits` significant digits, which keeps a live readout from jittering in width.
pub fn fixed(number: f64, digits: usize) -> String {
    write(number, digits, |mantissa| mantissa)
}

/// At most four significant digits.
pub fn short(number: f64) -> String {
    rounded(number, 4)
}

/// At most `digits` significant digits.
pub fn rounded(number: f64, digits: usize) -> String {
    write(number, digits, |mantissa| match mantissa.contains('.') {
        true => mantissa.trim_end_matches('0').trim_end_matches('.'),
        false => mantissa,
    })
}

/// "1.815 ± 0.007": a mean to the last digit that its error gives meaning to.
pub fn estimate(mean: f64, error: f64) -> String {
    if error <= 1e-5 * mean.abs() {
        return rounded(mean, 5);
    }
    // An error that starts with 1 or 2 gets a second digit.
    let step = libm::pow(10.0, libm::log10(error / 3.0).floor());
    let digits = |number: f64| {
        let steps = (number / step).round();
        fixed(steps * step, libm::log10(steps.abs().max(1.0)) as usize + 1)
    };
    format!("{} ± {}", digits(mean), digits(error))
}

fn write(number: f64, digits: usize, trim: fn(&str) -> &str) -> String {
    if number == 0.0 {
        return "0".into();
    }
    let sign = if number < 0.0 { "−" } else { "" };
    let scientific = format!("{:.*e}", digits - 1, number.abs());
    let Some((mantissa, exponent)) = scientific.split_once('e') else {
        return format!("{sign}∞");
    };
    let power: i32 = exponent.parse().expect("Rust writes a whole exponent");
    if (-4..6).contains(&power) {
        let decimals = (digits as i32 - 1 - power).max(0) as usize;
        return format!("{sign}{}", trim(&format!("{:.decimals$}", number.abs())));
    }
    let raised = |digit: char| digit.to_digit(10).map_or('⁻', |d| SUPERSCRIPTS[d as usize]);
    format!("{sign}{}×10{}", trim(mantissa), exponent.chars().map(raised).collect::<String>())
}

/// The number with the fewest decimals that lies within `tolerance` of `number`.
pub fn tidy(number: f64, tolerance: f64) -> f64 {
    let mut rounded = (0..16)
        .map(|decimals| libm::pow(10.0, decimals.into()))
        .map(|scale| (number * scale).round() / scale);
    rounded.find(|tidy| (tidy - number).abs() <= tolerance).unwrap_or(number)
}

/// The smallest of 1, 2, 5, 10, 20, … (or 0.5, 0.2, …) that is at least `size`.
pub fn round_up(size: f64) -> f64 {
    let decade = libm::pow(10.0, libm::log10(size).floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|step| step * decade)
        .find(|&step| step >= size)
        .unwrap_or(10.0 * decade)
}

/// Degrees of angle stand close to their number.
pub fn with_unit(digits: &str, unit: &str) -> String {
    format!("{digits}{}{unit}", if matches!(unit, "" | "°") { "" } else { " " })
}
