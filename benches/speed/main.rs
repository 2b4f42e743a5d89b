//! The figures in `docs/performance.md`. `cargo bench` gives them all, and `cargo bench -- map` one part.
//!
//! The library keeps its insides to itself, so they are compiled here again, with the tests' stand-in for Discord.

#![allow(dead_code, unused_imports, reason = "most of the program is not called from here")]

#[path = "../../src/dice/mod.rs"]
mod dice;
#[path = "../../src/discord/mod.rs"]
mod discord;
#[path = "../../src/engine/mod.rs"]
mod engine;
#[path = "../../src/figures/mod.rs"]
mod figures;
#[path = "../../src/games/mod.rs"]
mod games;
#[path = "../../src/map/mod.rs"]
mod map;
#[path = "../../src/referee/mod.rs"]
mod referee;
#[path = "../../src/store/mod.rs"]
mod store;
#[path = "../../src/tables/mod.rs"]
mod tables;
#[path = "../../src/text.rs"]
mod text;

mod club;
mod load;
mod times;
mod turns;
mod work;

use anyhow::{Result, ensure};

const PARTS: [&str; 6] = ["roll", "turn", "map", "long-game", "load-small", "load"];

#[tokio::main]
async fn main() -> Result<()> {
    if let Ok(address) = std::env::var(load::STAND_IN) {
        return load::be_the_bot(&address).await;
    }
    let asked: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    ensure!(asked.iter().all(|part| PARTS.contains(&part.as_str())), "the parts are {}", PARTS.join(", "));
    for part in PARTS.into_iter().filter(|part| asked.is_empty() || asked.iter().any(|it| it == part)) {
        match part {
            "roll" => work::roll()?,
            "turn" => work::turn()?,
            "map" => work::map()?,
            "long-game" => turns::run().await?,
            "load-small" => load::run(1000, 1).await?,
            _ => load::run(10_000, 3).await?,
        }
    }
    Ok(())
}
