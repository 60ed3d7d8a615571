//! Words for people. Each text has a stable key, by which a course can replace its wording.

use super::figures;
use serde::Serialize;
use std::borrow::Cow;
use std::fmt;
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Text {
    /// Empty for what no translation should touch: numbers, ids and users' own words.
    #[tsify(type = "string")]
    pub key: Cow<'static, str>,
    /// The English, with its blanks filled.
    #[tsify(type = "string")]
    pub text: Cow<'static, str>,
    /// What went into each blank.
    pub args: Vec<(&'static str, Text)>,
}

/// `text!("key", "English with a {blank}", blank = value)`.
macro_rules! text {
    ($key:literal, $english:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::draw::Text::fill($key, $english, vec![$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use text;

impl Text {
    pub fn new(key: impl Into<Cow<'static, str>>, english: &'static str) -> Self {
        Self { key: key.into(), text: english.into(), args: Vec::new() }
    }

    /// Fills the blanks in one pass, so braces in a user's words stay as they are.
    pub fn fill(key: &'static str, english: &'static str, args: Vec<(&'static str, Text)>) -> Self {
        if args.is_empty() {
            return Self::new(key, english);
        }
        let mut text = String::new();
        for piece in english.split_inclusive('}') {
            let (before, blank) = piece.split_once('{').unwrap_or((piece, ""));
            text.push_str(before);
            if let Some((_, value)) =
                args.iter().find(|(name, _)| blank.strip_suffix('}') == Some(name))
            {
                text.push_str(&value.text);
            }
        }
        Self { key: key.into(), text: text.into(), args }
    }

    /// Puts the key under `scope`, as `mass` becomes `oscillator.mass`.
    pub fn scope(&mut self, scope: &str) {
        self.key = format!("{scope}.{}", self.key).into();
    }

    /// A user's words in quotation marks, cut short if they would swamp a message.
    pub fn quoted(words: &str) -> Self {
        let mut shown: String = words.chars().take(40).collect();
        if shown.len() < words.len() {
            shown.push('…');
        }
        format!("“{shown}”").into()
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self { key: "".into(), text: words.into(), args: Vec::new() }
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<f64> for Text {
    fn from(number: f64) -> Self {
        figures::short(number).into()
    }
}

impl From<usize> for Text {
    fn from(count: usize) -> Self {
        count.to_string().into()
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}
