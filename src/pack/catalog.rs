//! All the packs that were found, and looking things up among them.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::files::{BUILT_IN_FOLDERS, Files};
use super::{Level, Pack, PackError, manifest};

/// Why a name does not pick out one pack or level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LookupError {
    /// No pack has this code or folder.
    #[error("no pack has the code or folder `{0}`")]
    UnknownPack(String),
    /// No level has this name.
    #[error("unknown level `{0}`")]
    UnknownLevel(String),
    /// Several have.
    #[error("`{name}` is ambiguous: it could be {}", candidates.join(" or "))]
    #[non_exhaustive]
    Ambiguous {
        /// What was asked for.
        name: String,
        /// Each thing that it could mean, described.
        candidates: Vec<String>,
    },
}

/// The packs that can be played.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    packs: Vec<Pack>,
    warnings: Vec<PackError>,
    /// From a code or a `FOLDER/STEM` to the indices of packs and of their levels.
    levels: HashMap<String, Vec<(usize, usize)>>,
}

impl Catalog {
    /// The packs built into the crate.
    pub fn built_in() -> Self {
        Self::load::<&Path>(&[])
    }

    /// The packs in these folders of packs, and the built-in ones whose ids they do not take.
    /// A folder or a pack that cannot be read becomes a [warning](Catalog::warnings).
    pub fn load<P: AsRef<Path>>(folders: &[P]) -> Self {
        let mut catalog = Self::default();
        for folder in BUILT_IN_FOLDERS {
            catalog.add(manifest::load(Files::BuiltIn(folder)));
        }
        for folder in folders {
            match Self::pack_folders(folder.as_ref()) {
                Ok(folders) => folders.into_iter().for_each(|folder| catalog.add(Pack::open(folder))),
                Err(error) => catalog.warnings.push(error),
            }
        }
        for (pack_index, pack) in catalog.packs.iter().enumerate() {
            for level in &pack.levels {
                for name in [level.code.clone(), level.path.clone()] {
                    catalog.levels.entry(name).or_default().push((pack_index, level.index));
                }
            }
        }
        catalog
    }

    /// The folders in `folder` that hold a `pack.json`, sorted; or `folder` itself if it holds one.
    pub fn pack_folders(folder: &Path) -> Result<Vec<PathBuf>, PackError> {
        let is_pack = |folder: &Path| folder.join(manifest::FILE).symlink_metadata().is_ok();
        if is_pack(folder) {
            return Ok(vec![folder.to_owned()]);
        }
        let entries = fs::read_dir(folder).map_err(|error| PackError {
            file: folder.display().to_string(),
            line: None,
            message: error.to_string(),
        })?;
        let mut folders: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(|path| is_pack(path)).collect();
        folders.sort();
        Ok(folders)
    }

    fn add(&mut self, pack: Result<Pack, PackError>) {
        let pack = match pack {
            Ok(pack) => pack,
            Err(error) => return self.warnings.push(error),
        };
        let real = |pack: &Pack| pack.location().and_then(|folder| folder.canonicalize().ok());
        let Some(twin) = self.packs.iter().position(|other| other.id == pack.id) else {
            return self.packs.push(pack);
        };
        let Some(twin_folder) = self.packs[twin].location() else {
            return self.packs[twin] = pack;
        };
        if self.packs.iter().any(|other| other.id == pack.id && real(other) == real(&pack)) {
            return;
        }
        let same_name = self.packs.iter().any(|other| other.id == pack.id && other.folder == pack.folder);
        let outcome = if same_name { "which is found first and is used" } else { "so name either by its folder" };
        let message = format!("the id `{}` is also that of {}, {outcome}", pack.id, twin_folder.display());
        self.warnings.push(pack.files.error(manifest::FILE, None, message));
        if !same_name {
            self.packs.push(pack);
        }
    }

    /// The built-in packs or what replaced them, then the others as they were found.
    pub fn packs(&self) -> &[Pack] {
        &self.packs
    }

    /// Packs that could not be loaded, and ids that are used twice.
    pub fn warnings(&self) -> &[PackError] {
        &self.warnings
    }

    /// The pack with this folder name, or this code in any letter case.
    pub fn pack(&self, name: &str) -> Result<&Pack, LookupError> {
        let mut found: Vec<_> = self.packs.iter().filter(|pack| pack.folder == name.trim_end_matches('/')).collect();
        if found.is_empty() {
            found.extend(self.packs.iter().filter(|pack| pack.code.eq_ignore_ascii_case(name)));
        }
        match found[..] {
            [] => Err(LookupError::UnknownPack(name.to_owned())),
            [pack] => Ok(pack),
            _ => Err(LookupError::Ambiguous {
                name: name.to_owned(),
                candidates: found.into_iter().map(describe).collect(),
            }),
        }
    }

    /// The level with this code, in any letter case, or this `FOLDER/STEM`. Within a pack, its stem will do.
    pub fn level(&self, name: &str, within: Option<&Pack>) -> Result<(&Pack, &Level), LookupError> {
        let places = self.levels.get(name).or_else(|| self.levels.get(&name.to_ascii_uppercase()));
        let found =
            places.into_iter().flatten().map(|&(pack, level)| (&self.packs[pack], &self.packs[pack].levels[level]));
        match only(name, found, within) {
            Err(LookupError::UnknownLevel(_)) if within.is_some() => self.level_by_stem(name, within),
            found => found,
        }
    }

    /// The level whose file has this stem, or failing that, this stem in another letter case.
    pub fn level_by_stem(&self, stem: &str, within: Option<&Pack>) -> Result<(&Pack, &Level), LookupError> {
        let levels = self.packs.iter().flat_map(|pack| pack.levels.iter().map(move |level| (pack, level)));
        match only(stem, levels.clone().filter(|(_, level)| level.stem() == stem), within) {
            Err(LookupError::UnknownLevel(_)) => {
                only(stem, levels.filter(|(_, level)| level.stem().eq_ignore_ascii_case(stem)), within)
            }
            found => found,
        }
    }
}

fn describe(pack: &Pack) -> String {
    let place = pack.location().map_or("built in".to_owned(), |folder| folder.display().to_string());
    format!("pack {}, {place}", pack.code)
}

fn only<'a>(
    name: &str,
    found: impl Iterator<Item = (&'a Pack, &'a Level)> + Clone,
    within: Option<&Pack>,
) -> Result<(&'a Pack, &'a Level), LookupError> {
    let found =
        found.filter(|(pack, _)| within.is_none_or(|within| (&within.id, &within.folder) == (&pack.id, &pack.folder)));
    let mut rest = found.clone();
    match (rest.next(), rest.next()) {
        (None, _) => Err(LookupError::UnknownLevel(name.to_owned())),
        (Some(one), None) => Ok(one),
        _ => {
            let candidates = found.map(|(pack, level)| format!("{} ({})", level.path, describe(pack))).collect();
            Err(LookupError::Ambiguous { name: name.to_owned(), candidates })
        }
    }
}
