//! Many named models, and the `.svm` file.

use std::collections::BTreeMap;

use modelfile::{Format, ReadError, Reader, Stored, Writer};

use crate::Model;
use crate::model::Shape;

/// A [`Model`] for each short form, with the names of its classes.
#[derive(Clone, Debug, Default)]
pub struct Models(BTreeMap<String, (Vec<String>, Model)>);

impl Models {
    /// The kind and version of its file.
    pub const FORMAT: Format = Format { kind: "svm", version: 1 };

    /// Adds or replaces a model.
    pub fn insert(&mut self, name: String, classes: Vec<String>, model: Model) {
        self.0.insert(name, (classes, model));
    }

    /// The classes and the model that go by `name`.
    pub fn get(&self, name: &str) -> Option<(&[String], &Model)> {
        self.0.get(name).map(|(classes, model)| (&classes[..], model))
    }

    /// Every name with its classes and model, by name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &[String], &Model)> {
        self.0.iter().map(|(name, (classes, model))| (name.as_str(), &classes[..], model))
    }
}

impl Stored for Models {
    fn to_writer(&self) -> Writer<'_> {
        let header: Vec<_> = self.iter().map(|(name, classes, model)| (name, classes, &model.shape)).collect();
        let mut writer = Writer::new(Self::FORMAT, &header);
        self.iter().enumerate().for_each(|(number, (.., model))| model.write(&mut writer, number));
        writer
    }

    fn from_reader(reader: &Reader) -> Result<Self, ReadError> {
        let header: Vec<(String, Vec<String>, Shape)> = reader.header(Self::FORMAT)?;
        let read = |(number, (name, classes, shape)): (usize, (String, Vec<String>, Shape))| {
            ReadError::ensure(classes.len() == shape.examples.len(), "header")?;
            Ok((name, (classes, Model::read(reader, number, shape)?)))
        };
        header.into_iter().enumerate().map(read).collect::<Result<_, _>>().map(Self)
    }
}
