//! `/map` and `/unit`.

use super::suggest;
use crate::engine::{Viewer, words};
use crate::referee::isolation::contained;
use crate::referee::message::length;
use crate::referee::play::{orders, tabletop};
use crate::referee::prelude::*;

/// What `/unit` takes for both orders of battle.
const ALL: &str = "all";

command! {
    MapCommand ["map"] "The position as you know it" {
        focus: Option<String> = NAME, "A unit or place to see close up", suggest: suggest::unit;
        share: bool = FLAG, "Show the channel what a spectator sees";
        closer: bool = FLAG, "Show every part of the battle close up";
    }
    scope: Server, access: anyone, private: |args| !args.share, loads: (), run: Reads(map),
}

fn map(cx: &Context, args: &MapCommand, (): ()) -> Answer {
    if let Some(game) = tabletop::preparing(cx).filter(|_| !args.share) {
        return tabletop::show_set_up(cx, &game, args.focus.as_deref(), "This is the set-up.");
    }
    let game = cx.started()?;
    let viewer = if args.share { Viewer::Spectator } else { cx.viewer() };
    let view = cx.position()?.view(viewer);
    if args.closer && args.focus.is_none() && view.has_close_ups() {
        let pictures = contained(|| view.close_ups().ok()).flatten();
        let pictures = pictures.ok_or("The close-ups could not be drawn. Try `/map focus:`.")?;
        let text = format!("{} as it stands, close up.", posts::title(&game));
        return Ok(Message::new(text).with_files(pictures).into());
    }
    let pictures = orders::draw(&*view, args.focus.as_deref(), None)?;
    let mut message = Message::new(view.status()).with_files(pictures);
    if message.text.trim().is_empty() {
        message.text = posts::title(&game);
    }
    if viewer != Viewer::Spectator && game.stage == Stage::Playing && args.focus.is_none() {
        let [orders, carry_on, _] = posts::order_buttons(&game);
        let shortcuts = posts::shortcut_buttons(&game, &*view);
        message = message.with_buttons([orders, carry_on]).with_buttons(shortcuts);
    }
    let closer = posts::close_ups_button(&game, &*view).filter(|_| args.focus.is_none());
    Ok(message.with_buttons(closer).into())
}

command! {
    UnitCommand ["unit"] "One unit's card, or with all, both sides at a glance" {
        name: String = NAME, "The unit, or all", suggest: unit_or_all;
    }
    scope: Server, access: anyone, private: always,
    loads: (), run: Reads(unit),
}

fn unit(cx: &Context, args: &UnitCommand, (): ()) -> Answer {
    let view = cx.view()?;
    let rosters = if words::same(&args.name, ALL) { view.rosters() } else { Vec::new() };
    if rosters.is_empty() {
        return Ok(view.unit(&args.name)?.into());
    }
    let text = |brief| join(rosters.iter().map(|roster| roster.text(brief)), "\n\n");
    Ok(text(length(&text(false)) > Message::MOST_CHARACTERS).into())
}

fn unit_or_all(cx: &Context, typing: &Typing, (): ()) -> suggest::Choices {
    let view = cx.view()?;
    let all = (view.score().is_some() || view.unit(ALL).is_ok()).then(|| ALL.to_owned());
    suggest::matching(all.into_iter().chain(view.unit_names()).map(Choice::plain), typing)
}
