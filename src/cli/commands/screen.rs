//! `strew screen`.

use crate::cli::error::{Error, Exit, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<Exit> {
    Err(Error::new("not built yet"))
}
