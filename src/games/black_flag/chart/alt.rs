//! The display in words.

use super::Scene;
use crate::games::black_flag::wording::{gist, status};
use crate::text::join;

pub fn describe(Scene { board, routes, .. }: &Scene<'_>) -> String {
    let routes = routes
        .iter()
        .map(|it| format!(" {} {}: {}.", it.mark, it.title, gist(board, it.pilot, &it.plot)));
    format!(
        "A tactical display. {}{}",
        status(board).replace("**", "").replace('\n', " "),
        join(routes, "")
    )
}
