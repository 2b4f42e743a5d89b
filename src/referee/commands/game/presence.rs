//! Being away, catching up, and a side's own thread.

use crate::engine::Audience;
use crate::referee::isolation::contained;
use crate::referee::load::{ServerZone, WholeLog};
use crate::referee::message::{Team, ThreadTask};
use crate::referee::play::{absence, clock, log, orders, report};
use crate::referee::prelude::*;
use crate::referee::time;
use crate::store::ChannelId;

const SECRETS_RECALLED: usize = 5;

command! {
    GameAway ["game", "away"] "Say that you are away, so that deadlines wait for you" {
        until: String = TIME, "Like Monday 6pm, 3 Jan or 5 days. Or back";
    }
    scope: Server, access: players, private: always, loads: ServerZone, run: Writes(away),
}

fn away(cx: &mut Context, args: &GameAway, ServerZone(zone): ServerZone) -> Answer {
    const REPLY: &str = "The channel has been told. You can still send orders while away; \
                         `/game away back` ends it.";
    let ((mut game, seat), user) = (cx.seated()?, cx.caller.user.clone());
    let who = format!("{} ({})", user.mention(), seat.seat.name);
    let (news, reply) = if ["back", "now", "off"].contains(&args.until.to_lowercase().as_str()) {
        let until = game.meta.away.remove(&user).filter(|until| *until > cx.now);
        until.ok_or("You are not marked as away.")?;
        (format!("{who} is back."), REPLY.to_owned())
    } else {
        let until = time::moment(&args.until, cx.now, &zone)?;
        game.meta.away.insert(user, until);
        let away = format!("away until {}.", time::show(until));
        (format!("{who} is {away}"), format!("You are {away} {REPLY}"))
    };
    clock::review(&mut game, cx.now);
    absence::mark_heard(&mut game, seat.seat.id);
    cx.note(&game, news.clone());
    cx.post(news + &posts::due(&game));
    cx.save(game);
    Ok(reply.into())
}

command! {
    GameRecap ["game", "recap"] "Catch up: the position, your secrets and your draft" {}
    scope: Server, access: players, private: always,
    loads: WholeLog, run: Reads(|cx, _, log| recap(cx, &log)),
}

/// All that somebody needs to take up a seat, or to come back to it.
pub fn recap(cx: &Context, WholeLog(entries): &WholeLog) -> Answer {
    let ((game, seat), view) = (cx.seated()?, cx.view()?);
    let mut secrets = log::numbered(entries, Some(cx.viewer()));
    secrets.retain(|(_, entry)| entry.audience != Audience::All && !entry.void);
    let recalled = secrets.iter().skip(secrets.len().saturating_sub(SECRETS_RECALLED));

    let greeting = format!("You play **{}** in {}.", seat.seat.name, posts::title(&game));
    let mut lines = vec![greeting, view.status()];
    lines.extend(game.meta.last_reports.last().map(|last| {
        format!("Last report:\n> {}", shorten(&report::in_full(last), 400).replace('\n', "\n> "))
    }));
    lines.extend(recalled.map(|(number, it)| format!("🔒 `{number}` {}", shorten(&it.text, 150))));
    let mut message = if seat.awaited || !seat.draft.is_empty() {
        orders::read_back(&game, &seat, &*view)
    } else {
        Message::new(format!("Nothing is asked of you now. {}", posts::waiting_for(&game)))
            .with_buttons(posts::order_buttons(&game))
    };
    lines.extend([
        message.text,
        "`/game log` has the whole story, and `/help` what to type.".into(),
    ]);
    message.text = lines.join("\n");
    let pictures = contained(|| view.draw(None, Some(&seat.draft)).ok()).flatten();
    Ok(message.with_files(pictures.unwrap_or_default()).into())
}

command! {
    GameThread ["game", "thread"] "Open a private thread for your side, where orders also work" {
        again: bool = FLAG, "Open another, in place of one that has gone";
    }
    scope: ThreadParent, access: players, private: always, loads: (), run: Writes(thread),
}

fn thread(cx: &mut Context, args: &GameThread, (): ()) -> Answer {
    let (mut game, record) = cx.seated()?;
    let side = record.seat.side;
    if let Some(thread) = game.meta.threads.get(&side.id).filter(|_| !args.again) {
        let state = thread.as_ref().map_or("being opened".into(), ChannelId::mention);
        let again = "If it has gone, `/game thread again:true` opens another.";
        return Ok(format!("Your side's thread is {state}. {again}").into());
    }
    game.meta.threads.insert(side.id.clone(), None);
    let name = shorten(&format!("{}: {}", side.name, game.title), 100);
    let task = ThreadTask::Open { team: Team { game: game.id, side: side.id }, name };
    cx.post(Message { task: Some(task), ..Message::default() });
    cx.save(game);
    let reply = format!(
        "A private thread is being opened for {}, and you will be pinged in it. Moderators who \
         can manage threads can read it too.",
        side.name
    );
    Ok(reply.into())
}
