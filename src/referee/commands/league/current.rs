//! The channel's league, and who may do what in it.

use crate::referee::play::league::wording::title;
use crate::referee::prelude::*;
use crate::store::{League, LeagueChange};

const NONE_HERE: &str = "This channel has no league. `/league new` opens one, and `/game find` \
                         lists those that you can join.";

/// That of the thread's game, or else the channel's latest.
impl<A: Sync> Load<A> for Option<League> {
    async fn load(store: &Store, cx: &Context, _: &A) -> Result<Self> {
        let (server, here) = (cx.server()?, store.league_in(&cx.caller.channel).await?);
        let league = match (here, cx.game.as_ref().and_then(|game| game.meta.league)) {
            (None, Some(id)) => store.league(id).await?,
            (here, _) => here,
        };
        Ok(league.filter(|league| league.server == *server))
    }
}

impl<A: Sync> Load<A> for League {
    async fn load(store: &Store, cx: &Context, args: &A) -> Result<Self> {
        Ok(Option::<Self>::load(store, cx, args).await?.ok_or(NONE_HERE)?)
    }
}

/// Its organiser, and those who manage its channel.
pub fn its_organiser(cx: &Context, league: &League) -> Result<()> {
    cx.only_for("the league's organiser", &league.organiser)
}

pub fn not_over(league: &League) -> Result<()> {
    if league.is_over() {
        refuse!("{} is over. `/league table` shows how it ended.", title(league));
    }
    Ok(())
}

pub fn place_of(league: &League, user: &UserId) -> Result<usize> {
    let none = || format!("{} is not in {}.", user.mention(), title(league)).into();
    league.place_of(user).ok_or_else(none)
}

/// Saves the league, with a post in its channel. Whatever follows from the change is done next.
pub fn announce(cx: &mut Context, league: League, news: impl Into<Message>) {
    let posts = vec![news.into().into_post()];
    cx.change.league = Some(LeagueChange { posts, ..LeagueChange::new(league) });
}
