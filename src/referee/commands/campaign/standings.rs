//! A campaign's standings, its journal and its end.

use super::current::{NONE_HERE, announce, its_gm, own_game, participants};
use crate::engine::Viewer;
use crate::referee::isolation::contained;
use crate::referee::message::pages;
use crate::referee::play::campaign::{journal, next_button, overview, standings, title};
use crate::referee::prelude::*;
use crate::store::Campaign;

command! {
    CampaignStatus ["campaign", "status"] "The standings, the fleets and the ledger" {
        share: bool = FLAG, SHARE;
    }
    scope: Server, access: anyone, private: |args| !args.share,
    loads: Option<Campaign>, run: Reads(status),
}

fn status(cx: &Context, _: &CampaignStatus, campaign: Option<Campaign>) -> Answer {
    let ledger =
        cx.position().ok().and_then(|it| contained(|| it.view(Viewer::Spectator).ledger())?);
    let ((accounts, chart), campaign) = (ledger.unzip(), campaign.as_ref());
    let game = campaign.and_then(|campaign| own_game(cx, campaign));
    let is_playing = game.is_some_and(|game| game.stage != Stage::Ended);
    let adds =
        |it: &&Campaign| it.legs.len() > 1 || accounts.is_none() || !it.adjustments.is_empty();
    let overview = campaign.filter(adds).map(|campaign| overview(campaign, is_playing));
    let text = join(overview.into_iter().chain(accounts), "\n\n");
    if text.is_empty() {
        return Err(NONE_HERE.into());
    }
    let next = campaign.is_some_and(|it| !it.is_over && !is_playing).then(next_button);
    Ok(Message::new(text).with_files(chart.and_then(Result::ok)).with_buttons(next).into())
}

command! {
    CampaignScore ["campaign", "score"] "Adjust a player's points, on the record" {
        user: UserId = Kind::User, "Whose";
        points: i32 = number(-9999, 9999), "To add, or with a minus to take away";
        reason: String = Kind::Text(300), "Why";
    }
    scope: Server, access: its_gm, private: always, loads: Campaign, run: Writes(score),
}

fn score(
    cx: &mut Context,
    CampaignScore { user, points, reason }: &CampaignScore,
    mut campaign: Campaign,
) -> Answer {
    let reason = UserText::new(reason);
    let text = format!("⚖ {} gives {} {points:+}. Reason: {reason}", cx.who(), user.mention());
    campaign.adjustments.push((user.clone(), *points));
    let after = standings(&campaign);
    announce(cx, campaign, text, &after)?;
    Ok(TOLD.into())
}

command! {
    CampaignJournal ["campaign", "journal"]
    "Write in the campaign's journal. With no text, read it" {
        text: Option<String> = Kind::Text(1500), "The entry";
    }
    scope: Server, access: anyone, private: always, loads: Campaign, run: Writes(write_journal),
}

fn write_journal(cx: &mut Context, args: &CampaignJournal, campaign: Campaign) -> Answer {
    let Some(text) = &args.text else { return Ok(read_journal(&campaign).into()) };
    participants(cx, &campaign)?;
    announce(cx, campaign, format!("{} writes: {}", cx.who(), UserText::new(text)), "")?;
    Ok("It is in the journal.".into())
}

/// The latest entries, and all of them as a file if there are more.
fn read_journal(campaign: &Campaign) -> Message {
    const EMPTY: &str = "The journal is empty. `/campaign journal text:` writes in it, and results \
                         go in by themselves.";
    let lines = campaign.journal.iter();
    let all =
        join(lines.map(|it| format!("- *{}* {}", it.at.strftime("%-d %b %Y"), it.text)), "\n");
    let mut pages = pages(&all);
    let Some(latest) = pages.pop() else { return EMPTY.into() };
    let whole = (!pages.is_empty()).then(|| text_file("journal.txt", "The whole journal", all));
    Message::new(format!("{}, the journal\n{latest}", title(campaign))).with_files(whole)
}

command! {
    CampaignEnd ["campaign", "end"] "End the campaign with the standings as they are" {
        confirm: bool = FLAG, CONFIRM;
    }
    scope: Server, access: its_gm, private: always, loads: Campaign, run: Writes(end),
}

fn end(cx: &mut Context, args: &CampaignEnd, mut campaign: Campaign) -> Answer {
    let title = title(&campaign);
    if campaign.is_over {
        refuse!("{title} is already over.");
    }
    if !args.confirm {
        let sure = Button::new("End it", "/campaign end confirm:true").danger();
        let sure = cx.game.iter().fold(sure, Button::at);
        let text = format!("End {title}? A game that is being played goes on, but will not count.");
        return Ok(Message::new(text).with_buttons([sure]).into());
    }
    campaign.is_over = true;
    let text = format!("{} ends the campaign.", cx.who());
    cx.post(format!("{title}: {text}\n{}", standings(&campaign)));
    journal(cx, &mut campaign, text);
    cx.change.campaign = Some(campaign);
    Ok(TOLD.into())
}
