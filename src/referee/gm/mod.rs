//! `/gm`: the powers of a game's GM. Each use is announced in the channel and entered in the log.

mod conduct;
mod mend;
mod rehouse;
mod rewind;

pub use rehouse::rehouse;
pub use rewind::cited;

use super::desk::{Answer, BUG, Desk, Refused};
use super::given::Given;
use super::{File, Message, clock, motions, posts, seating, substitutes, umpired};
use crate::engine::Side;
use crate::store::{GameRecord, Measure, Stage};
use crate::text::UserText;

pub fn authorise(desk: &Desk, game: &GameRecord) -> Result<(), Refused> {
    if game.gm == desk.caller.user || desk.caller.manages {
        return Ok(());
    }
    Err(format!("That is for the GM, {}, or a member who can manage this channel.", game.gm.mention()).into())
}

pub fn wield(desk: &mut Desk, power: &str, given: &Given) -> Answer {
    let game = desk.game()?;
    authorise(desk, &game)?;
    let text = |name| given.text(name).unwrap_or_default();
    let confirmed = given.flag("confirm");
    if power == "rewind" && game.stage == Stage::Ended {
        return Err("A game that has ended cannot be rewound, since its seed and its secrets are out.".into());
    }
    match power {
        "ruling" => return conduct::ruling(desk, game, &text("text")),
        "repost" => return conduct::repost(desk),
        _ => drop(desk.unfinished()?),
    }
    match power {
        "name" => return conduct::name(desk, game, given.user("user").ok_or(BUG)?),
        "clock" => return clock::set(desk, game, given),
        "end" => {
            let winner = given.text("winner").map(|typed| seating::side_named(&game, &typed)).transpose()?;
            let measure = Measure::End { winner: winner.map(|side| side.id), reason: given.text("reason") };
            return motions::propose(desk, game, measure, confirmed);
        }
        _ => drop(desk.started()?),
    }
    let measure = match power {
        "act" => return conduct::act(desk, game, &text("seat"), &text("orders"), given.flag("replace")),
        "force" => return conduct::force(desk, game, confirmed),
        "map" => return umpired::lay_map(desk, game, given.attachment("file").ok_or(BUG)?.1),
        "pause" => return clock::pause(desk, game),
        "resume" => return clock::resume(desk, game),
        "extend" => return clock::extend(desk, game, &text("by")),
        "replace" => substitutes::measure(desk, &game, &text("seat"), given.user("user"), given.flag("bot"))?,
        "rewind" if !given.has("entry") => return rewind::choose(desk, &game),
        "rewind" => {
            let (turn, number) = cited(&text("entry"))
                .ok_or("`entry:` takes the number of a public entry in `/game log`, such as `3.2`. `/gm rewind` alone offers the latest.")?;
            Measure::Rewind { turn, number }
        }
        "edit" if !given.has("change") => return mend::list_edits(desk),
        "edit" => Measure::Edit { text: text("change") },
        "table" => match given.attachment("file") {
            Some((_, bytes)) => mend::house_table(desk, &text("name"), bytes)?,
            None => return mend::table_to_edit(desk, &text("name")),
        },
        _ => return Err(BUG.into()),
    };
    motions::propose(desk, game, measure, confirmed)
}

/// What the measure would do, to follow "This will", or why it cannot be done. It is fit for all to read.
pub fn describe(desk: &Desk, game: &GameRecord, measure: &Measure) -> Result<String, Refused> {
    match measure {
        Measure::Rewind { turn, number } => rewind::describe(desk, *turn, *number),
        Measure::Edit { text } => Ok(format!("edit the position: {}", mend::edited(desk, text)?.1)),
        Measure::Table { title, csv } => Ok(format!("replace {}", mend::with_table(desk, title, csv)?.1)),
        Measure::Replace { seat, user, bot, .. } => {
            Ok(format!("give {}", substitutes::describe(desk, game, *seat, &substitutes::holder(user, *bot))?))
        }
        Measure::Force => Ok(format!("play **{}** without waiting for {}.", game.prompt, conduct::late(game))),
        Measure::Clock(new) => Ok(format!("shorten the deadlines. {}", clock::terms(new))),
        Measure::Draw => Ok(format!("end {} as a draw.", posts::title(game))),
        Measure::End { winner, .. } if game.stage == Stage::Playing => {
            Ok(format!("end {} {}. That cannot be undone.", posts::title(game), result(side(game, winner).as_ref())))
        }
        Measure::End { .. } => Ok(format!("withdraw {}, which has not started.", posts::title(game))),
    }
}

/// What those who are asked to agree should be able to read.
pub fn exhibit(measure: &Measure) -> Option<File> {
    let Measure::Table { csv, .. } = measure else { return None };
    Some(File::text("house-table.csv", "The house table", csv.clone()))
}

/// `who` opens the announcement.
pub fn carry_out(desk: &mut Desk, mut game: GameRecord, measure: &Measure, who: &str) -> Answer {
    match measure {
        Measure::Rewind { turn, number } => rewind::rewind(desk, game, *turn, *number, who)?,
        Measure::Edit { text } => {
            let (position, changes) = mend::edited(desk, text)?;
            mend::adopt(desk, game, position, &format!("{who} edits the position: {changes}"), None)?;
        }
        Measure::Table { title, csv } => {
            let (position, change) = mend::with_table(desk, title, csv)?;
            mend::adopt(desk, game, position, &format!("{who} replaces {change}"), exhibit(measure))?;
        }
        Measure::Replace { seat, user, bot, .. } => {
            substitutes::replace(desk, game, *seat, substitutes::holder(user, *bot), who)?;
        }
        Measure::Force => conduct::play_phase(desk, game, who)?,
        Measure::Clock(new) => return clock::start(desk, game, *new, who),
        Measure::Draw => {
            let outcome = "The players have agreed to a draw.";
            desk.note(&game, outcome.into());
            desk.post(posts::cut_short(&mut game, None, outcome.into()));
            desk.change.game = Some(game);
        }
        Measure::End { winner, reason } => end(desk, game, winner, reason.as_deref(), who),
    }
    Ok(Message::new("Done, and the channel has been told.").into())
}

fn side(game: &GameRecord, id: &Option<String>) -> Option<Side> {
    game.sides().into_iter().find(|side| Some(&side.id) == id.as_ref()).cloned()
}

fn result(winner: Option<&Side>) -> String {
    winner.map_or("with no result".into(), |side| format!("as a win for {}", side.name))
}

/// It never loads the position.
fn end(desk: &mut Desk, mut game: GameRecord, winner: &Option<String>, reason: Option<&str>, who: &str) {
    let reason = reason.map(|reason| format!(" Reason: {}", UserText::new(reason))).unwrap_or_default();
    if game.stage == Stage::Lobby {
        game.stage = Stage::Withdrawn;
        desk.post(Message::new(format!("⚖ {who} withdraws {}.{reason}", posts::title(&game))));
    } else {
        let winner = side(&game, winner);
        let outcome = format!("{who} ends the game {}.{reason}", result(winner.as_ref()));
        desk.note(&game, format!("⚖ {outcome}"));
        desk.post(posts::cut_short(&mut game, winner, outcome));
    }
    desk.change.game = Some(game);
}
