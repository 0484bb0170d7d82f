//! `strew grade`.

use std::path::PathBuf;

use crate::cli::error::{Error, Exit, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args, _: &[PathBuf]) -> Result<Exit> {
    Err(Error::new("this command is not built yet"))
}
