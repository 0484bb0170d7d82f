//! Users' strings, escaped and kept short.

use strew::explain::Text;
pub use strew::explain::words::clipped;

use super::painted;

pub fn shortened(text: &str) -> String {
    painted(&Text::shortened(text))
}

pub fn quoted(text: &str) -> String {
    painted(&Text::quoted(text))
}
