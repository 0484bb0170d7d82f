//! The `strew` command, and the processes that run packs' Lua.

use std::ffi::OsString;
use std::panic;
use std::process::Command;

use pyo3::prelude::*;

/// The exit status of a Rust program that panics.
const PANICKED: u8 = 101;

/// A program and its arguments.
#[derive(FromPyObject)]
pub struct CommandLine(OsString, Vec<OsString>);

impl CommandLine {
    pub fn into_maker(self) -> impl Fn() -> Command + Send + Sync {
        move || {
            let mut command = Command::new(&self.0);
            command.args(&self.1);
            // Ctrl-C goes to a whole group. Python lives on, and would keep a worker's death as a pack's fault.
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
            #[cfg(windows)]
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
            command
        }
    }
}

#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>, lua_worker: CommandLine) -> u8 {
    py.detach(|| panic::catch_unwind(|| strew::cli::run(&arguments, lua_worker.into_maker())).unwrap_or(PANICKED))
}

#[pyfunction]
pub fn serve_lua(py: Python<'_>) -> PyResult<()> {
    Ok(py.detach(strew::pack::serve_generator)?)
}
