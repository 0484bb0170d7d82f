//! The only way to a pack's files. It never leaves the pack's folder.

use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::PackError;
use crate::text;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/packs");

/// The built-in packs, in the order of play.
pub(super) const BUILT_IN_FOLDERS: &[&str] = &["basics", "advanced", "keywords"];

const MOST_BYTES: usize = 64 << 20;

#[derive(Clone, Debug)]
pub(super) enum Files {
    BuiltIn(&'static str),
    Disk {
        /// The folder as the user named it, for messages.
        shown: PathBuf,
        /// With symbolic links resolved.
        real: PathBuf,
    },
}

impl Files {
    pub fn on_disk(folder: &Path) -> Result<Self, PackError> {
        match folder.canonicalize() {
            Ok(real) => Ok(Self::Disk { shown: folder.to_owned(), real }),
            Err(error) => Err(PackError { file: folder.display().to_string(), line: None, message: error.to_string() }),
        }
    }

    pub fn location(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Disk { shown, .. } => Some(shown),
        }
    }

    pub fn folder_name(&self) -> String {
        match self {
            Self::BuiltIn(folder) => (*folder).to_owned(),
            Self::Disk { shown, real } => {
                shown.file_name().or(real.file_name()).unwrap_or_default().to_string_lossy().into_owned()
            }
        }
    }

    pub fn error(&self, name: &str, line: Option<usize>, message: impl Into<String>) -> PackError {
        let folder = self.location().map_or_else(|| self.folder_name(), |folder| folder.display().to_string());
        PackError { file: format!("{}/{name}", folder.trim_end_matches('/')), line, message: message.into() }
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>, PackError> {
        // Packs written on Windows may name files its way.
        self.try_read(&name.replace('\\', "/")).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => self.error(name, None, "no such file"),
            _ => self.error(name, None, error.to_string()),
        })
    }

    fn try_read(&self, name: &str) -> io::Result<Vec<u8>> {
        let outside = || io::Error::other("a pack cannot use files outside its own folder");
        // Checked by name first, so that a pack cannot even learn what exists elsewhere.
        let within = Path::new(name).components().try_fold(0usize, |depth, part| match part {
            Component::Normal(_) => Some(depth + 1),
            Component::CurDir => Some(depth),
            Component::ParentDir => depth.checked_sub(1),
            Component::RootDir | Component::Prefix(_) => None,
        });
        within.ok_or_else(outside)?;
        let bytes = match self {
            Self::BuiltIn(folder) => {
                let file = BUILT_IN.get_file(format!("{folder}/{name}")).ok_or(io::ErrorKind::NotFound)?;
                text::clean(file.contents()).into_owned()
            }
            Self::Disk { real, .. } => {
                let path = real.join(name).canonicalize()?;
                if !path.starts_with(real) {
                    return Err(outside());
                }
                if !path.is_file() {
                    return Err(io::Error::other("not a regular file"));
                }
                text::read(File::open(path)?, MOST_BYTES)?
            }
        };
        if bytes.len() > MOST_BYTES {
            return Err(io::Error::other("the file is larger than the limit of 64 MiB"));
        }
        Ok(bytes)
    }

    pub fn names(&self) -> Vec<String> {
        let (mut names, mut folders) = (Vec::new(), vec![String::new()]);
        while let Some(folder) = folders.pop() {
            for (name, is_folder) in self.entries(&folder).into_iter().filter(|(name, _)| !name.starts_with('.')) {
                if is_folder { folders.push(format!("{folder}{name}/")) } else { names.push(format!("{folder}{name}")) }
            }
        }
        names.sort();
        names
    }

    /// Each name in a folder, and whether it is a folder itself. Links to folders are not followed.
    fn entries(&self, folder: &str) -> Vec<(String, bool)> {
        let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match self {
            Self::BuiltIn(pack) => {
                let entries = BUILT_IN.get_dir(format!("{pack}/{folder}")).map_or(&[][..], Dir::entries);
                entries.iter().map(|entry| (name(entry.path()), entry.as_dir().is_some())).collect()
            }
            Self::Disk { real, .. } => {
                let entries = fs::read_dir(real.join(folder)).into_iter().flatten().flatten();
                entries.map(|entry| (name(&entry.path()), entry.file_type().is_ok_and(|kind| kind.is_dir()))).collect()
            }
        }
    }
}
