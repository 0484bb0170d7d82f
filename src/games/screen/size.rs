//! The screen's size.

use std::fmt;
use std::str::FromStr;

/// A width and a height in pixels, each from 1 to [`Size::LONGEST_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub(super) width: usize,
    pub(super) height: usize,
}

/// Why a size is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a size is WxH, such as 50x6, with each side from 1 to {}", Size::LONGEST_SIDE)]
pub struct InvalidSize;

impl Size {
    /// The most pixels across, and down.
    pub const LONGEST_SIDE: usize = 256;

    /// Checks both sides.
    pub fn new(width: usize, height: usize) -> Result<Self, InvalidSize> {
        let allowed = 1..=Self::LONGEST_SIDE;
        if allowed.contains(&width) && allowed.contains(&height) {
            Ok(Self { width, height })
        } else {
            Err(InvalidSize)
        }
    }

    /// Pixels across.
    pub fn width(self) -> usize {
        self.width
    }

    /// Pixels down.
    pub fn height(self) -> usize {
        self.height
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 50, height: 6 }
    }
}

impl FromStr for Size {
    type Err = InvalidSize;

    fn from_str(text: &str) -> Result<Self, InvalidSize> {
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(InvalidSize)?;
        let side = |digits: &str| digits.trim().parse().map_err(|_| InvalidSize);
        Self::new(side(width)?, side(height)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
