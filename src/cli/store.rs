//! Files in the user's data folder: JSON with a format version, changed under a lock and replaced atomically.
//!
//! Trouble with one is only ever a warning. A file that is damaged, or from a newer strew, is left as it is.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use strew::pack::progress::Progress;

use super::{output, workspace};

#[derive(Deserialize)]
struct Version {
    version: u32,
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u32,
    #[serde(flatten)]
    data: &'a T,
}

pub trait Stored: Default + Serialize + DeserializeOwned {
    const FILE: &'static str;
    const VERSION: u32;

    /// What is stored, or else the default.
    fn load() -> Self {
        Self::try_load().unwrap_or_else(|warning| {
            output::warn(warning);
            Self::default()
        })
    }

    /// Applies `change` to what is stored at this moment, and saves it.
    fn update(change: impl FnOnce(&mut Self)) {
        Self::try_update(change).unwrap_or_else(output::warn);
    }

    /// Like [`Stored::load`], with the warning left to the caller.
    fn try_load() -> Result<Self, String> {
        let Ok(path) = path_of(Self::FILE) else { return Ok(Self::default()) };
        read(&path).map_err(|cause| format!("{}: {cause}", path.display()))
    }

    /// Like [`Stored::update`], with the warning left to the caller, who may be using the whole screen.
    fn try_update(change: impl FnOnce(&mut Self)) -> Result<(), String> {
        let path = path_of(Self::FILE)?;
        change_under_lock(&path, change).map_err(|cause| format!("nothing was saved to {}: {cause}", path.display()))
    }
}

impl Stored for Progress {
    const FILE: &str = "progress.json";
    const VERSION: u32 = Progress::VERSION;
}

fn path_of(file: &str) -> Result<PathBuf, String> {
    let folder = workspace::data_folder().ok_or("nothing was saved: there is no home folder; set STREW_HOME")?;
    Ok(folder.join(file))
}

fn read<T: Stored>(path: &Path) -> io::Result<T> {
    let saved = match fs::read(path) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            return Ok(T::default());
        }
        saved => saved?,
    };
    let bytes = strew::text::clean(&saved);
    let damaged =
        |error| io::Error::other(format!("the file is damaged ({error}); it is kept, so mend it or move it away"));
    match serde_json::from_slice(&bytes).map_err(damaged)? {
        Version { version } if version == T::VERSION => serde_json::from_slice(&bytes).map_err(damaged),
        Version { version } => Err(io::Error::other(format!(
            "the file has format version {version}, from a newer strew; it is kept as it is"
        ))),
    }
}

fn change_under_lock<T: Stored>(path: &Path, change: impl FnOnce(&mut T)) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    // The file itself is replaced, so the lock needs one that stays.
    let lock = File::create(path.with_extension("lock"))?;
    lock.lock()?;
    let mut data = read(path)?;
    let text = |data: &T| serde_json::to_string_pretty(&Versioned { version: T::VERSION, data });
    let before = text(&data)?;
    change(&mut data);
    let after = text(&data)?;
    if after == before {
        return Ok(());
    }
    let draft = path.with_extension("new");
    let mut file = File::create(&draft)?;
    file.write_all(format!("{after}\n").as_bytes())?;
    file.sync_all()?;
    fs::rename(draft, path)
}
