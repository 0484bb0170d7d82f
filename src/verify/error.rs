//! Why verifying could not be finished.

use crate::Status;
use crate::level::PackError;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum VerifyError {
    #[error(transparent)]
    Pack(#[from] PackError),
    #[error("a run ended as `{}`", .0.name())]
    Interrupted(Status),
    #[error("the temporary file failed: {0}")]
    Storage(String),
}

impl VerifyError {
    pub(super) fn storage(error: std::io::Error) -> Self {
        Self::Storage(error.to_string())
    }
}
