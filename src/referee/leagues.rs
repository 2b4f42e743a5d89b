//! Moving leagues on, with nobody asking.
//!
//! A game's result and a league's command each mark the league as due, in their own transaction.
//! What follows from them is done here, at once or after a restart, and clears the mark.

use super::context::Caller;
use super::error::Result;
use super::isolation::blocking;
use super::message::Message;
use super::pipeline::{Referee, nobody};
use super::play::league::{games, season, wording};
use crate::store::{ChannelId, GameId, League, LeagueChange, Tending};

impl Referee {
    /// No lock may be held. A league that fails stays due, and is tried again at the next tick.
    pub(super) async fn tend_leagues(&self) {
        let due = self.0.store.leagues_due().await.unwrap_or_else(|error| {
            tracing::error!("the leagues are held up: {error}");
            Vec::new()
        });
        for (league, home) in due {
            if let Err(error) = self.tend(league, &home).await {
                tracing::error!(channel = %home, "a league will be tried again: {error}");
            }
        }
    }

    async fn tend(&self, id: GameId, home: &ChannelId) -> Result<()> {
        let Some(league) = self.advance_league(id, home, None).await? else { return Ok(()) };
        for fixture in league.fixtures.iter().filter(|fixture| fixture.is_stale) {
            let Some((game, _)) = fixture.game else { continue };
            if let Some(channel) = self.0.store.channel_of(game).await? {
                let (league, fixture) = (league.clone(), fixture.clone());
                self.update(&channel, move |cx| games::catch_up(cx, &league, &fixture)).await?;
            }
        }
        self.advance_league(id, home, Some(league.revision + 1)).await.map(drop)
    }

    /// Gives the league if it stays due because some of its games have to catch up with it.
    /// `caught_up` is the revision that they have caught up with.
    async fn advance_league(
        &self,
        id: GameId,
        home: &ChannelId,
        caught_up: Option<i64>,
    ) -> Result<Option<League>> {
        let ticket = self.0.locks.ticket(home);
        let _lock = ticket.wait().await;
        // In this order, so that every result that its count of news includes is read.
        let Some(mut league) = self.0.store.league(id).await? else { return Ok(None) };
        let results = self.0.store.league_results(id).await?;
        if caught_up == Some(league.revision) {
            league.fixtures.iter_mut().for_each(|fixture| fixture.is_stale = false);
        }
        let advanced = blocking(move || (season::advance(&mut league, &results), league));
        let (posts, league) = advanced.await?;
        let behind = league.fixtures.iter().any(|it| it.is_stale).then(|| league.clone());
        let mut cx = self.bare_context(nobody(home));
        cx.change.league = Some(LeagueChange {
            posts: posts.into_iter().map(Message::into_post).collect(),
            tending: if behind.is_some() { Tending::Needed } else { Tending::Done },
            ..LeagueChange::new(league)
        });
        self.commit(&cx, None, &ticket).await?;
        Ok(behind)
    }

    /// Tells the league's channel that a thread has been refused, unless it knows of earlier trouble.
    /// Nobody may type a command there for weeks, so a note in the next reply is not enough.
    pub async fn pairing_refused(&self, home: &ChannelId, id: GameId, fixture: usize, why: &str) {
        let tell = async {
            let is_news = self.0.store.parked(home).await?.is_none();
            let league = self.0.store.league(id).await?.filter(|_| is_news);
            match league.and_then(|league| wording::held_up(&league, fixture, why)) {
                Some(notice) => self.update(home, |cx| cx.post(notice)).await,
                None => Ok(()),
            }
        };
        if let Err(error) = tell.await {
            tracing::warn!(channel = %home, "a league was not told that it is held up: {error}");
        }
    }

    /// Starts a game of the league in `home`, in the thread that has been opened for it.
    pub(super) async fn open_fixture(
        &self,
        home: &ChannelId,
        id: GameId,
        fixture: usize,
        thread: ChannelId,
    ) -> Result<()> {
        let ticket = self.0.locks.ticket(home);
        let _lock = ticket.wait().await;
        let Some(league) = self.0.store.league(id).await? else { return Ok(()) };
        let (user, server) = (league.organiser.clone(), Some(league.server.clone()));
        let organiser = Caller { user, server, ..nobody(&thread) };
        self.open_in_thread(organiser, move |cx, data| games::open(cx, data, league, fixture)).await
    }
}
