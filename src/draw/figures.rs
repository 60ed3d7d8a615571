//! Formats numbers for display. All use significant figures, so nothing shows as "−0.00".

use std::ops::Range;

const SUPERSCRIPT_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// A number whose decimal exponent is outside this range is written in scientific notation.
const PLAIN_EXPONENTS: Range<i32> = -4..6;

/// Exactly `digits` significant figures, so that a live readout keeps its width.
pub fn fixed(number: f64, digits: usize) -> String {
    format_significant(number, digits, |mantissa| mantissa)
}

/// At most four significant figures.
pub fn short(number: f64) -> String {
    rounded(number, 4)
}

/// At most `digits` significant figures, with no trailing zeros after the decimal point.
pub fn rounded(number: f64, digits: usize) -> String {
    format_significant(number, digits, trim_trailing_zeros)
}

/// A mean and its error, such as "1.815 ± 0.007". Both end at the same decimal place.
pub fn with_error(mean: f64, error: f64) -> String {
    if error <= 1e-5 * mean.abs() {
        return rounded(mean, 5);
    }
    // An error that starts with 1 or 2 gets a second digit.
    let last_place = libm::pow(10.0, libm::log10(error / 3.0).floor());
    let to_last_place = |number: f64| {
        let multiple = (number / last_place).round();
        let digits = libm::log10(multiple.abs().max(1.0)) as usize + 1;
        fixed(multiple * last_place, digits)
    };
    format!("{} ± {}", to_last_place(mean), to_last_place(error))
}

/// Joins a formatted number and its unit. Degrees of angle take no space before them.
pub fn with_unit(number: &str, unit: &str) -> String {
    let separator = if matches!(unit, "" | "°") { "" } else { " " };
    format!("{number}{separator}{unit}")
}

/// The number with the fewest decimals that lies within `tolerance` of `number`.
pub fn fewest_decimals(number: f64, tolerance: f64) -> f64 {
    for decimals in 0..16 {
        let scale = libm::pow(10.0, decimals.into());
        let candidate = (number * scale).round() / scale;
        if (candidate - number).abs() <= tolerance {
            return candidate;
        }
    }
    number
}

/// The smallest "nice" number (…, 0.2, 0.5, 1, 2, 5, 10, 20, …) that is at least `size`.
pub fn nice_ceiling(size: f64) -> f64 {
    let decade = libm::pow(10.0, libm::log10(size).floor());
    for multiple in [1.0, 2.0, 5.0] {
        if multiple * decade >= size {
            return multiple * decade;
        }
    }
    10.0 * decade
}

/// Replaces by 0 each number in `text` that has a negative power of ten and that `is_noise` picks
/// by its magnitude and the word after it. Returns `None` if there is no such power.
pub fn zero_small_numbers(text: &str, is_noise: &dyn Fn(f64, &str) -> bool) -> Option<String> {
    let (before, after) = text.split_once("×10⁻")?;
    let head = before.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let tail = after.trim_start_matches(SUPERSCRIPT_DIGITS);

    let mantissa: f64 = before[head.len()..].parse().unwrap_or(f64::NAN);
    let digit_of = |c| SUPERSCRIPT_DIGITS.iter().position(|&digit| digit == c);
    let exponent =
        after.chars().map_while(digit_of).fold(0.0, |sum, digit| 10.0 * sum + digit as f64);
    let next_word = tail.trim_start().split(' ').next().unwrap_or("");
    let unit = next_word.trim_end_matches(['.', ',', ';', ':', ')']);

    let mut cleaned = if is_noise(mantissa * libm::pow(10.0, -exponent), unit) {
        format!("{}0", head.trim_end_matches(['−', '+']))
    } else {
        text[..text.len() - tail.len()].into()
    };
    cleaned.push_str(zero_small_numbers(tail, is_noise).as_deref().unwrap_or(tail));
    Some(cleaned)
}

fn format_significant(number: f64, digits: usize, trim: fn(&str) -> &str) -> String {
    if number == 0.0 {
        return "0".into();
    }
    let sign = if number < 0.0 { "−" } else { "" };
    let scientific = format!("{:.*e}", digits - 1, number.abs());
    let Some((mantissa, exponent_text)) = scientific.split_once('e') else {
        return format!("{sign}∞");
    };

    let exponent: i32 = exponent_text.parse().expect("Rust writes a whole exponent");
    if PLAIN_EXPONENTS.contains(&exponent) {
        let decimals = (digits as i32 - 1 - exponent).max(0) as usize;
        let plain = format!("{:.decimals$}", number.abs());
        return format!("{sign}{}", trim(&plain));
    }
    let superscript: String = exponent_text.chars().map(to_superscript).collect();
    format!("{sign}{}×10{superscript}", trim(mantissa))
}

fn trim_trailing_zeros(decimal: &str) -> &str {
    if decimal.contains('.') {
        decimal.trim_end_matches('0').trim_end_matches('.')
    } else {
        decimal
    }
}

/// Raises a digit or a minus sign.
fn to_superscript(character: char) -> char {
    character.to_digit(10).map_or('⁻', |digit| SUPERSCRIPT_DIGITS[digit as usize])
}
