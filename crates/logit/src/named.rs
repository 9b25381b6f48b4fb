//! Weights by feature name, for models that are kept as text.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::Choices;

/// Fitted weights by feature name. As text, each is a line of its name, a tab and its value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Weights(BTreeMap<String, f32>);

impl Weights {
    /// Reads what `Display` wrote. Lines that start with `#` are comments. Fails with the number of a bad line.
    pub fn parse(text: &str) -> Result<Self, usize> {
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let parse = |(number, line): (usize, &str)| {
            line.rsplit_once('\t').and_then(|(name, value)| Some((name.to_owned(), value.parse().ok()?))).ok_or(number)
        };
        lines.map(parse).collect::<Result<_, _>>().map(Self)
    }

    /// A feature's weight, which is zero if it was never seen.
    pub fn get(&self, name: &str) -> f32 {
        self.0.get(name).copied().unwrap_or(0.0)
    }

    /// Sets a feature's weight.
    pub fn set(&mut self, name: &str, weight: f32) {
        self.0.insert(name.to_owned(), weight);
    }

    /// The weighted sum of a row.
    pub fn score<S: AsRef<str>>(&self, row: impl IntoIterator<Item = (S, f32)>) -> f32 {
        row.into_iter().map(|(name, value)| self.get(name.as_ref()) * value).sum()
    }

    /// The names and weights, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f32)> {
        self.0.iter().map(|(name, &weight)| (name.as_str(), weight))
    }

    /// Drops the weights that are nearer to zero than `least` says for their name.
    pub fn pruned(mut self, least: impl Fn(&str) -> f32) -> Self {
        self.0.retain(|name, weight| weight.abs() >= least(name));
        self
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(name, weight)| writeln!(f, "{name}\t{weight:.3}"))
    }
}

/// Numbers features as they are first named, on the way to [`Weights`].
#[derive(Clone, Debug, Default)]
pub struct Names(BTreeMap<String, u32>);

impl Names {
    /// A row for [`Choices`].
    pub fn row<S: AsRef<str>>(&mut self, features: impl IntoIterator<Item = (S, f32)>) -> Vec<(u32, f32)> {
        let number = |(name, value): (S, f32)| {
            let next = self.0.len() as u32;
            let known = self.0.get(name.as_ref()).copied();
            (known.unwrap_or_else(|| *self.0.entry(name.as_ref().to_owned()).or_insert(next)), value)
        };
        features.into_iter().filter(|feature| feature.1 != 0.0).map(number).collect()
    }

    /// As [`Choices::fit`], from a prior of zero.
    pub fn fit(self, choices: &Choices, penalty: f32) -> Weights {
        let weights = choices.fit(&vec![0.0; self.0.len()], penalty);
        Weights(self.0.into_iter().map(|(name, feature)| (name, weights[feature as usize])).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_survive_as_text() {
        let weights = Weights::parse("# fitted\nlong form\t-1.250\nvowel\t0.500\n").unwrap();
        assert_eq!(weights.score([("vowel", 2.0), ("long form", 1.0), ("unseen", 9.0)]), -0.25);
        assert_eq!(Weights::parse(&weights.to_string()), Ok(weights));
        assert_eq!(Weights::parse("a\t1\nb"), Err(2));
    }
}
