//! What the site asks of strew for its puzzles and its sandbox.

use bridge::{Reply, reply};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "snake_case")]
enum Request {
    Dialects {},
}

fn answer(request: Request, _attached: &[u8]) -> Reply {
    match request {
        Request::Dialects {} => reply(strew::Dialect::ALL),
    }
}

bridge::export!(answer);
