//! JSON Lines.

use std::io::BufRead;

use encoding_rs::Encoding;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::table::same_name;
use super::{Note, Options, join_fields};
use crate::{Error, Problem, Source};

/// Reads every line of a small file as a `T`, with its line number.
pub fn json_lines<T: DeserializeOwned>(source: &Source, encoding: &'static Encoding) -> Result<Vec<(u64, T)>, Error> {
    let mut records = Vec::new();
    for (number, line) in (1..).zip(source.open(encoding)?.lines()) {
        let line = line.map_err(|error| Error::io(&source.name(), error))?;
        if !line.trim().is_empty() {
            records.push((number, parse(&line).map_err(|problem| Error::new(&source.name(), Some(number), problem))?));
        }
    }
    Ok(records)
}

/// Serde's own message may quote the note, so only its position is kept.
fn parse<T: DeserializeOwned>(line: &str) -> Result<T, Problem> {
    serde_json::from_str(line.trim_end()).map_err(|error| Problem::Json { column: error.column().max(1) })
}

/// One line's note. Without an id of its own it gets `default_id`.
pub(super) fn note(line: &str, options: &Options, default_id: impl FnOnce() -> String) -> Result<Note, Problem> {
    let mut record: Map<String, Value> = parse(line)?;
    let id = match (field(&mut record, options.id_column.as_deref().unwrap_or("id")), &options.id_column) {
        (None, Some(wanted)) => return Err(Problem::NoIdField { wanted: wanted.clone() }),
        (None | Some(Value::Null), _) => default_id(),
        (Some(Value::String(id)), _) => id.clone(),
        (Some(other), _) => other.to_string(),
    };
    let mut text = |name: &str| match field(&mut record, name).map(Value::take) {
        Some(Value::String(text)) => Ok(text),
        Some(Value::Null) => Ok(String::new()),
        _ => Err(Problem::NoTextField { wanted: name.to_owned() }),
    };
    let text = match options.text_columns.as_slice() {
        [] => text("text")?,
        names => join_fields(names.iter().map(|name| text(name)).collect::<Result<Vec<_>, _>>()?),
    };
    Ok(Note { id, text })
}

fn field<'a>(record: &'a mut Map<String, Value>, name: &str) -> Option<&'a mut Value> {
    if record.contains_key(name) {
        return record.get_mut(name);
    }
    record.iter_mut().find(|(key, _)| same_name(key, name)).map(|(_, value)| value)
}
