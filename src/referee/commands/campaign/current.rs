//! The channel's campaign, and who may do what in it.

use crate::referee::play::campaign::{journal, title};
use crate::referee::prelude::*;
use crate::store::Campaign;

pub const NONE_HERE: &str = "This channel has no campaign. `/campaign new` begins one.";
const MOST_JOURNAL_ENTRIES: usize = 1000;

/// That of the channel's unfinished game, or else the channel's latest.
impl<A: Sync> Load<A> for Option<Campaign> {
    async fn load(store: &Store, cx: &Context, _: &A) -> Result<Self> {
        if let Some(campaign) = store.campaign_of(cx.game.as_ref()).await? {
            return Ok(Some(campaign));
        }
        let server = cx.server()?;
        Ok(store.campaign(&cx.caller.channel).await?.filter(|it| it.server == *server))
    }
}

impl<A: Sync> Load<A> for Campaign {
    async fn load(store: &Store, cx: &Context, args: &A) -> Result<Self> {
        Ok(Option::<Self>::load(store, cx, args).await?.ok_or(NONE_HERE)?)
    }
}

/// The channel's latest game, if it is one of the campaign's.
pub fn own_game<'a>(cx: &'a Context, campaign: &Campaign) -> Option<&'a GameRecord> {
    cx.game.as_ref().filter(|game| game.meta.campaign == Some(campaign.id))
}

pub fn its_gm(cx: &Context, campaign: &Campaign) -> Result<()> {
    cx.only_for("the campaign's GM", &campaign.gm)
}

/// Its GM, and those who play or have played in it.
pub fn participants(cx: &Context, campaign: &Campaign) -> Result<()> {
    let user = &cx.caller.user;
    let mut scores = campaign.legs.iter().flat_map(|leg| &leg.result).flat_map(|it| &it.scores);
    let plays = own_game(cx, campaign).is_some_and(|game| game.seat_of(user).is_some());
    if plays || scores.any(|(who, _)| who.as_ref() == Some(user)) {
        return Ok(());
    }
    its_gm(cx, campaign).map_err(|_| "That is for the campaign's GM and its players.".into())
}

/// Posts and journals what somebody has done, and saves the campaign.
pub fn announce(cx: &mut Context, mut campaign: Campaign, text: String, after: &str) -> Result<()> {
    if campaign.journal.len() >= MOST_JOURNAL_ENTRIES {
        refuse!("The journal is full, at {MOST_JOURNAL_ENTRIES} entries.");
    }
    cx.post(format!("{}: {text}\n{after}", title(&campaign)).trim_end());
    journal(cx, &mut campaign, text);
    cx.change.campaign = Some(campaign);
    Ok(())
}
