//! Translatable text. Each text has a stable key, by which a course can replace its wording.

use crate::figures;
use serde::Serialize;
use std::cell::RefCell;
use std::fmt;
use tsify::Tsify;

/// A label or a message for the user. It is boxed so that every `Result` that may hold one stays small.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Text(Box<Wording>);

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Wording {
    /// The translation key. It is empty for numbers, ids and users' own words, which are not translated.
    key: String,
    /// The text as it is shown, with its blanks filled.
    text: String,
}

thread_local! {
    /// A course's translation, as pairs of a key and its wording.
    static TRANSLATION: RefCell<Vec<(String, String)>> = const { RefCell::new(Vec::new()) };
}

/// The course's wording for `key`, or the English if it has none.
fn translate(key: &str, english: &str) -> String {
    TRANSLATION.with_borrow(|translation| {
        let entry = translation.iter().find(|(listed_key, _)| listed_key == key);
        entry.map_or(english, |(_, wording)| wording).into()
    })
}

/// A value that can fill a `{blank}` in a text.
pub trait Blank {
    fn to_text(&self) -> Text;
}

impl<T: Clone + Into<Text>> Blank for T {
    fn to_text(&self) -> Text {
        self.clone().into()
    }
}

/// Makes a [`Text`]: `text!("key", "English with a {blank}", blank = value)`.
#[macro_export]
macro_rules! text {
    ($key:literal, $english:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Text::fill($key, $english, &[$((stringify!($name), &$value)),*])
    };
}

impl Text {
    // This has hundreds of callers, none of them hot, so inlining it would only enlarge the module.
    #[inline(never)]
    pub fn new(key: &str, english: &str) -> Self {
        Self(Box::new(Wording { key: key.into(), text: translate(key, english) }))
    }

    /// Fills the blanks in one pass, so braces in a user's words stay as they are.
    pub fn fill(key: &str, english: &str, blanks: &[(&'static str, &dyn Blank)]) -> Self {
        let mut text = String::new();
        for piece in translate(key, english).split_inclusive('}') {
            let (before, blank) = piece.split_once('{').unwrap_or((piece, ""));
            text.push_str(before);

            let blank_name = blank.strip_suffix('}');
            if let Some((_, value)) = blanks.iter().find(|(name, _)| blank_name == Some(name)) {
                text.push_str(value.to_text().as_str());
            }
        }
        Self(Box::new(Wording { key: key.into(), text }))
    }

    /// Sets the wording, by key, of every text that is made from now on.
    pub fn set_translation(translation: Vec<(String, String)>) {
        TRANSLATION.set(translation);
    }

    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    pub fn key(&self) -> &str {
        &self.0.key
    }

    /// Changes the words, and keeps the key.
    pub fn set_wording(&mut self, text: String) {
        self.0.text = text;
    }

    /// Adds a prefix to the key, so that `mass` becomes `oscillator.mass`, and translates the text.
    pub fn prefix_key(&mut self, prefix: &str) {
        *self = Self::new(&format!("{prefix}.{}", self.key()), self.as_str());
    }

    /// A user's words in quotation marks, truncated if they are long.
    pub fn quoted(words: &str) -> Self {
        const MAX_CHARACTERS: usize = 40;
        let mut shown: String = words.chars().take(MAX_CHARACTERS).collect();
        if shown.len() < words.len() {
            shown.push('…');
        }
        format!("“{shown}”").into()
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self::new("", &words)
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        Self::new("", words)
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
        out.write_str(self.as_str())
    }
}
