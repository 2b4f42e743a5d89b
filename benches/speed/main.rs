//! The figures in `docs/performance.md`. `cargo bench` gives them all, and `cargo bench -- map` one
//! part.

mod club;
mod games;
mod load;
#[allow(dead_code, unused_imports, reason = "the load needs only part of it")]
#[path = "../../tests/inside/standin/mod.rs"]
mod standin;
mod times;
mod turns;
mod work;

use anyhow::{Result, ensure};

const PARTS: [&str; 9] =
    ["roll", "turn", "map", "post", "replay", "disk", "long-game", "load-small", "load"];

#[tokio::main]
async fn main() -> Result<()> {
    if let Ok(address) = std::env::var(load::STAND_IN) {
        return load::be_the_bot(&address).await;
    }
    let asked: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    ensure!(
        asked.iter().all(|part| PARTS.contains(&part.as_str())),
        "the parts are {}",
        PARTS.join(", ")
    );
    for part in
        PARTS.into_iter().filter(|part| asked.is_empty() || asked.iter().any(|it| it == part))
    {
        match part {
            "roll" => work::roll()?,
            "turn" => work::turn()?,
            "map" => work::map()?,
            "post" => games::post().await?,
            "replay" => games::replay().await?,
            "disk" => games::disk().await?,
            "long-game" => turns::run().await?,
            "load-small" => load::run(1000, 1).await?,
            _ => load::run(100_000, 3).await?,
        }
    }
    Ok(())
}
