//! Bad input: where it is, and what is wrong with it.

use crate::draw::{Text, text};
use serde::Serialize;
use std::fmt;
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct InputError {
    /// A path into the input, such as `runs[1].mass`. Empty when all of it is meant.
    pub place: String,
    pub cause: Text,
}

impl InputError {
    pub fn new(place: impl Into<String>, cause: Text) -> Self {
        Self { place: place.into(), cause }
    }

    /// The same error, seen from one level further out.
    pub fn within(mut self, outer: &str) -> Self {
        let joint = if self.place.is_empty() || self.place.starts_with('[') { "" } else { "." };
        self.place = format!("{outer}{joint}{}", self.place);
        self
    }
}

impl From<Text> for InputError {
    fn from(cause: Text) -> Self {
        Self::new("", cause)
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.place.as_str() {
            "" => write!(out, "{}", self.cause),
            place => write!(out, "{place}: {}", self.cause),
        }
    }
}

/// The item that `typed` names, whatever its letter case; or a message with the nearest name.
pub fn find_named<'a, T>(
    typed: &str,
    items: &'a [T],
    name_of: impl Fn(&T) -> &str,
) -> Result<&'a T, Text> {
    // Names are short. Cutting what was typed bounds the cost of comparing it with them.
    let plain = |name: &str| {
        name.trim().chars().take(64).collect::<String>().to_lowercase().replace(['-', ' '], "_")
    };
    let wanted = plain(typed);
    let distance =
        |item: &&T| (name_of(item) != typed, strsim::osa_distance(&plain(name_of(item)), &wanted));
    let name = Text::quoted(typed);
    match items.iter().min_by_key(distance) {
        Some(item) if distance(&item).1 == 0 => Ok(item),
        Some(item) if distance(&item).1 <= 1 + wanted.len() / 3 => {
            let nearest = Text::quoted(name_of(item));
            Err(text!(
                "input.misspelt",
                "{name} is unknown. Did you mean {nearest}?",
                name = name,
                nearest = nearest
            ))
        }
        Some(_) => {
            let known = items.iter().map(&name_of).collect::<Vec<_>>().join(", ");
            Err(text!(
                "input.unknown",
                "{name} is unknown. Choose from: {known}.",
                name = name,
                known = known
            ))
        }
        None => {
            Err(text!("input.none_known", "{name} is unknown; this scene has none.", name = name))
        }
    }
}
