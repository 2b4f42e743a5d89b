//! `/saved`: rolls kept under a name, for a person or for a server.

use super::dice::{RollCommand, check_label, check_secrecy, roll_parsed, with_meanings};
use super::suggest::{Choices, matching};
use crate::dice::Rolls;
use crate::engine::names::{Found, did_you_mean, find, fold};
use crate::referee::message::pages;
use crate::referee::play::rolls::Shown;
use crate::referee::prelude::*;
use crate::store::{SavedRoll, SavedRollChange, ServerId};

const MOST_OF_A_PERSON: usize = 100;
const MOST_OF_A_SERVER: usize = 200;
const LONGEST_NAME: usize = 40;
/// After a name, it picks the server's roll where the caller has one of the same name.
const SERVERS: &str = " (server)";
/// In a suggestion, it parts the name from the dice. No name can hold it.
const BEFORE_DICE: char = '·';
const HOW_TO_ADD: &str = "`/saved add name:Volley dice:8d6>=5` saves one.";

/// The caller's own saved rolls, and then the server's.
pub struct Saved(Vec<SavedRoll>);

impl<A: Sync> Load<A> for Saved {
    async fn load(store: &Store, cx: &Context, _: &A) -> Result<Self> {
        Ok(Self(store.saved_rolls(&cx.caller.user, cx.caller.server.as_ref()).await?))
    }
}

impl Saved {
    /// What to type for it, and for no other.
    fn name(&self, roll: &SavedRoll) -> String {
        let is_own = |other: &SavedRoll| other.server.is_none() && other.key == roll.key;
        let hidden = roll.server.is_some() && self.0.iter().any(is_own);
        format!("{}{}", roll.name, if hidden { SERVERS } else { "" })
    }

    /// The roll that a name, the start of one, or a suggestion's label stands for.
    fn find(&self, typed: &str) -> Result<&SavedRoll> {
        let (name, only_servers) = name_in(typed);
        let rolls =
            self.0.iter().enumerate().filter(|(_, it)| it.server.is_some() || !only_servers);
        let named = |nth: usize| UserText::new(self.name(&self.0[nth]));
        match find(name, rolls.map(|(nth, roll)| (&roll.name, nth))) {
            Found::One(nth) => Ok(&self.0[nth]),
            Found::Several(all) if all.iter().all(|&it| self.0[it].key == self.0[all[0]].key) => {
                Ok(&self.0[all[0]])
            }
            Found::Several(all) => {
                let names = list(all.into_iter().take(10).map(named), "or");
                refuse!("“{}” could be {names}.", UserText::echo(name))
            }
            Found::Nothing { .. } if self.0.is_empty() => {
                refuse!("You have no saved rolls here. {HOW_TO_ADD}")
            }
            Found::Nothing { nearest } => {
                let (name, hint) = (UserText::echo(name), did_you_mean(nearest.map(named)));
                refuse!("No saved roll is called “{name}”.{hint} `/saved list` shows them all.")
            }
        }
    }
}

/// The name in what was typed or picked, and whether it asks for the server's roll.
fn name_in(typed: &str) -> (&str, bool) {
    let name = typed.split(BEFORE_DICE).next().unwrap_or_default().trim();
    name.strip_suffix(SERVERS).map_or((name, false), |name| (name, true))
}

fn suggest(_: &Context, typing: &Typing, saved: Saved) -> Choices {
    let choice = |roll: &SavedRoll| {
        let name = saved.name(roll);
        Choice::new(&format!("{name} {BEFORE_DICE} {}", roll.dice.replace('\n', "; ")), name)
    };
    matching(saved.0.iter().map(choice), typing)
}

/// Its name and its dice, in markdown.
fn line(roll: &SavedRoll) -> String {
    format!("**{}** {}", UserText::new(&roll.name), UserText::new(&roll.dice))
}

command! {
    SavedRollCommand ["saved", "roll"] "Make a saved roll" {
        name: String = NAME, "One of yours, or of this server's", suggest: suggest;
        private: bool = FLAG, PRIVATE;
        gm: bool = FLAG, "Only you and the GM see it";
    }
    scope: Standalone, access: anyone, private: |args| args.as_roll().shown() != Shown::Publicly,
    loads: Saved, run: WritesIf(|cx, args| args.as_roll().shown().is_recorded(cx), roll),
}

impl SavedRollCommand {
    fn as_roll(&self) -> RollCommand {
        RollCommand { dice: String::new(), private: self.private, gm: self.gm }
    }
}

fn roll(cx: &mut Context, args: &SavedRollCommand, saved: Saved) -> Answer {
    let roll = saved.find(&args.name)?;
    let read = roll.dice.parse();
    check_secrecy(cx, args.as_roll().shown(), &roll.dice, &read)?;
    let rolls = read?.labelled(&roll.name);
    // The Reroll button carries the dice themselves, since others may press it.
    let typed = Some(rolls.to_string()).filter(|labelled| labelled.parse::<Rolls>().is_ok());
    roll_parsed(cx, &args.as_roll(), &rolls, typed.unwrap_or_else(|| roll.dice.clone()))
}

command! {
    SavedAdd ["saved", "add"] "Save a roll under a name, or change a saved one" {
        name: String = Kind::Text(LONGEST_NAME), "What to call it";
        dice: String = Kind::Text(500), "Like 2d6+1, or 20d6>=3 then >=4";
        server: bool = FLAG, "Save it for everyone in this server, and not for yourself";
    }
    scope: Standalone, access: anyone, private: always, loads: Saved, run: Writes(add),
}

fn add(cx: &mut Context, args: &SavedAdd, saved: Saved) -> Answer {
    let name = join(args.name.split_whitespace(), " ");
    let key = fold(&name);
    if key.is_empty() || name.contains([BEFORE_DICE, '<', '>', ':', ';']) || name.ends_with(SERVERS)
    {
        refuse!(
            "A name needs a letter or a digit, and cannot hold `<`, `>`, `:`, `;`, `·` or \
             `(server)`."
        );
    }
    check_label(&args.dice, SavedAdd::DEFINITION.spec)?;
    let again = |dice| SavedAdd { dice, ..args.clone() };
    let rolls: Rolls = args.dice.parse().map_err(|error| with_meanings(&error, again))?;

    let server = if args.server { Some(keepers_server(cx)?) } else { None };
    let (whose, most) =
        if args.server { ("A server", MOST_OF_A_SERVER) } else { ("A person", MOST_OF_A_PERSON) };
    let others = || saved.0.iter().filter(|other| other.server == server);
    let old = others().find(|other| other.key == key).cloned();
    match &old {
        Some(old) => check_keeper(cx, old)?,
        None if others().count() >= most => {
            refuse!("{whose} keeps {most} saved rolls at most. `/saved remove` makes room.")
        }
        None => {}
    }
    let (saved_by, dice) = (cx.caller.user.clone(), args.dice.trim().to_owned());
    let new = SavedRoll { server, saved_by, key, name, dice };

    let (name, whom) = (UserText::new(&new.name), if args.server { "this server" } else { "you" });
    let mut lines = vec![format!("Saved **{name}** for {whom}: `{rolls:#}`.")];
    lines.extend(rolls.notes().iter().cloned());
    lines.extend(old.as_ref().map(|old| format!("It replaces {}", line(old))));
    let own_name = format!("{}{}", new.name, if args.server { SERVERS } else { "" });
    let roll = SavedRollCommand { name: own_name, private: false, gm: false }.button("Roll it");
    cx.change.saved_roll = Some(SavedRollChange { old, new: Some(new), most });
    Ok(Message::new(join(lines, "\n")).with_buttons(roll).into())
}

/// The caller's server, if they may save rolls for it.
fn keepers_server(cx: &Context) -> Result<ServerId> {
    let server =
        cx.server().map_err(|_| "Only a server that has added Adjutant can keep rolls.")?;
    if !cx.may_add() {
        refuse!(
            "A server's rolls are saved by members who can manage the channel, and by the GM of \
             its game. Leave out `server:` to save it for yourself."
        );
    }
    Ok(server.clone())
}

fn check_keeper(cx: &Context, roll: &SavedRoll) -> Result<()> {
    cx.may_change(&roll.saved_by, &format!("saved {}", UserText::new(&roll.name)))
}

command! {
    SavedList ["saved", "list"] "Your saved rolls, and this server's" {
        page: Option<u32> = number(1, 999), PAGE;
    }
    scope: Standalone, access: anyone, private: always, loads: Saved, run: Reads(show),
}

fn show(_: &Context, args: &SavedList, saved: Saved) -> Answer {
    let mut lines = Vec::new();
    for rolls in saved.0.chunk_by(|a, b| a.server == b.server) {
        lines.push(if rolls[0].server.is_some() { "This server's:" } else { "Yours:" }.to_owned());
        lines.extend(rolls.iter().map(|roll| format!("- {}", line(roll))));
    }
    let pages = pages(&join(lines, "\n"));
    let page = args.page.unwrap_or(1).min(pages.len() as u32).max(1);
    let Some(text) = pages.get(page as usize - 1) else {
        return Ok(format!("You have no saved rolls here. {HOW_TO_ADD}").into());
    };
    let turn = |to: u32, label| {
        SavedList { page: Some(to) }
            .button(label)
            .filter(|_| (1..=pages.len()).contains(&(to as usize)))
    };
    let buttons = [turn(page - 1, "Previous"), turn(page + 1, "Next")].into_iter().flatten();
    Ok(Message::new(format!("{text}\n`/saved roll` makes any of these."))
        .with_buttons(buttons)
        .into())
}

command! {
    SavedRemove ["saved", "remove"] "Remove a saved roll" {
        name: String = NAME, "One of yours, or of this server's", suggest: suggest;
    }
    scope: Standalone, access: anyone, private: always, loads: Saved, run: Writes(remove),
}

fn remove(cx: &mut Context, args: &SavedRemove, saved: Saved) -> Answer {
    let roll = saved.find(&args.name)?;
    if roll.key != fold(name_in(&args.name).0) {
        refuse!("To remove {}, give its whole name.", UserText::new(&roll.name));
    }
    check_keeper(cx, roll)?;
    let (name, dice, server) = (roll.name.clone(), roll.dice.clone(), roll.server.is_some());
    let whose = if server { "this server's" } else { "your" };
    cx.change.saved_roll = Some(SavedRollChange { old: Some(roll.clone()), new: None, most: 0 });
    let back = SavedAdd { name, dice, server }.button("Put it back");
    Ok(Message::new(format!("Removed {whose} {}", line(roll))).with_buttons(back).into())
}
