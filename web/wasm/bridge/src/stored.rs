//! The command line's stored files, which a page keeps as text: a JSON object with a `version` among its fields.

use std::error::Error;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Serialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// Refuses a file that is damaged, or of any version but `known`.
pub fn read<T: DeserializeOwned>(json: &[u8], known: u32) -> Result<T, Box<dyn Error>> {
    let damaged = |error| format!("it is damaged ({error})");
    let Header { version } = serde_json::from_slice(json).map_err(damaged)?;
    if version != known {
        return Err(format!("it has format version {version}, from a newer strew").into());
    }
    Ok(serde_json::from_slice(json).map_err(damaged)?)
}

/// The text of the file.
pub fn write(content: impl Serialize, version: u32) -> Result<String, Box<dyn Error>> {
    Ok(serde_json::to_string_pretty(&Versioned { version, content })? + "\n")
}
