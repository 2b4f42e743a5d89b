//! Whole commands, through the referee and a database on disk: a post, a replay, and their size.

use std::time::Instant;

use adjutant::internals::referee::{ChannelId, Referee};
use anyhow::{Context, Result};

use crate::club::{discard_posts, referee, say};
use crate::times::Times;
use crate::work::ACTION_DICE;

const ENGAGE: &str = "/order all: engage 3, full sail until contact done";

/// The channel's turn, the dice drawn so far, and whether the game is still in play.
async fn progress(referee: &Referee, channel: &str) -> Result<(u32, u64, bool)> {
    let found = referee.store().game(&ChannelId::new(channel), None).await?;
    let (game, _) = found.context("there is no game")?;
    Ok((game.turn, game.draws, game.outcome.is_none()))
}

/// From the last `/done` to the commit: loading, the easy bot, the rules, words and every picture.
pub async fn post() -> Result<()> {
    let ((referee, _folder), mut times) = (referee().await?, Times::default());
    for channel in ["a", "b", "c", "d"] {
        say(&referee, "ann", channel, "/game new saintes-2 side:british level:easy").await?;
        say(&referee, "ann", channel, ENGAGE).await?;
        while let (turn @ ..20, drawn, true) = progress(&referee, channel).await? {
            discard_posts(&referee, channel).await?;
            let start = Instant::now();
            say(&referee, "ann", channel, "/done").await?;
            let taken = crate::times::milliseconds_since(start);
            let (next, dice, _) = progress(&referee, channel).await?;
            if next == turn + 1 && dice - drawn >= ACTION_DICE as u64 {
                times.add(taken);
            }
        }
    }
    println!("post: {} turns of 66 ships in action, median {:.1} ms", times.len(), times.median());
    referee.close().await;
    Ok(())
}

pub async fn replay() -> Result<()> {
    let (referee, _folder) = referee().await?;
    let at_sea = ["sadras", "saintes-2", "moonlight-battle", "suffren-v-hughes"];
    for id in at_sea.into_iter().chain(["campaign-for-canada", "under-a-black-flag", "vimeiro"]) {
        say(&referee, "ann", id, &format!("/game new {id} level:easy")).await?;
        if at_sea.contains(&id) {
            say(&referee, "ann", id, ENGAGE).await?;
        }
        while progress(&referee, id).await?.2 {
            say(&referee, "ann", id, "/done").await?;
        }
        let [mut drawn, mut kept] = <[Times; 2]>::default();
        let mut alt = String::new();
        for _ in 0..3 {
            referee.store().probe("DELETE FROM films").await;
            for times in [&mut drawn, &mut kept] {
                let start = Instant::now();
                let mut files = say(&referee, "zoe", id, "/game replay").await?.message.files;
                times.add_since(start);
                alt = files.pop().context("there is no replay")?.alt;
            }
        }
        println!("replay: {:.0} ms, then {:.0} ms. {alt}", drawn.median(), kept.median());
    }
    referee.close().await;
    Ok(())
}

/// Only games that last for six turns are counted.
pub async fn disk() -> Result<()> {
    const IN_USE: &str = "SELECT '' || ((page_count - freelist_count) * page_size)
                          FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    let (referee, _folder) = referee().await?;
    let in_use = async || anyhow::Ok(referee.store().probe(IN_USE).await.concat().parse::<u64>()?);
    let (mut games, mut bytes) = (0, 0);
    for channel in (0..20).map(|nth| format!("game-{nth}")) {
        let before = in_use().await?;
        say(&referee, "ann", &channel, "/game new sadras side:british level:easy").await?;
        say(&referee, "ann", &channel, ENGAGE).await?;
        while let (..=6, _, true) = progress(&referee, &channel).await? {
            say(&referee, "ann", &channel, "/done").await?;
        }
        discard_posts(&referee, &channel).await?;
        if progress(&referee, &channel).await?.2 {
            (games, bytes) = (games + 1, bytes + in_use().await? - before);
        }
    }
    let each = bytes.checked_div(games).context("no game lasted")? / 1000;
    println!("disk: six turns of Sadras take {each} KB, the mean of {games} games");
    referee.close().await;
    Ok(())
}
