//! What a command costs early in a game, and ten times as many turns on.

use std::time::Instant;

use anyhow::{Result, ensure};

use crate::club::{discard_posts, referee, say};
use crate::times::Times;

const TURNS: [u32; 2] = [8, 80];

/// Both armies stand still, so that only the length of the game's history changes.
pub async fn run() -> Result<()> {
    let (referee, _folder) = referee().await?;
    let say = async |user: &str, line: &str| say(&referee, user, "long", line).await;
    say("ann", "/game new mariazell side:french options:single-turns").await?;
    say("ben", "/game join").await?;
    let asked = say("ann", "/gm edit turns: 90").await?;
    let confirm = asked.message.rows.iter().flat_map(|row| row.buttons()).next();
    say("ann", confirm.map_or("", |button| &button.id)).await?;
    say("ben", "/game answer agree:true").await?;

    let mut turn = 1;
    for wanted in TURNS {
        let [mut phases, mut orders, mut statuses] = <[Times; 3]>::default();
        while turn < wanted {
            say("ann", "/done").await?;
            let start = Instant::now();
            say("ben", "/done").await?;
            if wanted - turn <= 7 {
                phases.add_since(start);
            }
            discard_posts(&referee, "long").await?;
            turn += 1;
        }
        for _ in 0..101 {
            let start = Instant::now();
            say("ann", "/order heudelet: hold replace:true").await?;
            orders.add_since(start);
            let start = Instant::now();
            let status = say("ann", "/game status").await?.status;
            statuses.add_since(start);
            ensure!(
                status.is_some_and(|status| status.turn == wanted),
                "the game did not reach turn {wanted}"
            );
        }
        let [phase, order, status] = [phases, orders, statuses].map(|times| times.median());
        println!(
            "long-game: at turn {wanted}, /order {order:.2} ms, /game status {status:.2} ms, a \
             phase {phase:.1} ms"
        );
    }
    referee.close().await;
    Ok(())
}
