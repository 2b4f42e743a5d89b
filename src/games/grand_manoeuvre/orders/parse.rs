//! From typed words to an order.

use super::super::GrandManoeuvre;
use super::super::field::Field;
use super::super::troops::{Flank, Formation, Range, Skirmishing, Worded};
use super::super::unit::ArmyId;
use super::check::suits;
use super::names::{own, place};
use super::order::POINTS;
use super::{Clause, Fault, Order, RallyWhom, Task, Who};
use crate::engine::names::{NameError, find, fold};
use crate::engine::words::{around_colon, split};
use crate::engine::{OrderError, typos};

const MOST_WAYPOINTS: usize = 6;

/// The words that an order can start with.
const VERBS: &[&str] = &[
    "attack",
    "charge",
    "advance",
    "move",
    "march",
    "to",
    "follow",
    "support",
    "retire",
    "retreat",
    "withdraw",
    "hold",
    "halt",
    "reserve",
    "face",
    "form",
    "line",
    "column",
    "square",
    "open",
    "extended",
    "grandes",
    "debandade",
    "one",
    "two",
    "skirmish",
    "rifles",
    "no",
    "short",
    "long",
    "guns",
    "fire",
    "rally",
    "detach",
    "rejoin",
    "limber",
    "unlimber",
];

/// Other names for the skirmishing options, among them the French.
const SKIRMISH_ALIASES: &[(&str, Skirmishing)] = &[
    ("off", Skirmishing::None),
    ("own", Skirmishing::Companies),
    ("light companies", Skirmishing::Companies),
    ("volunteers", Skirmishing::Companies),
    ("tirailleurs de combat", Skirmishing::Companies),
    ("legere", Skirmishing::Light),
    ("light battalions", Skirmishing::Light),
    ("ligne dapproche", Skirmishing::Approach),
    ("flanking brigade", Skirmishing::Flanking),
    ("third rank", Skirmishing::ThirdRanks),
    ("en grandes bandes", Skirmishing::Bands),
    ("a la debandade", Skirmishing::Swarm),
    ("extended order", Skirmishing::Open),
];

const FORMATION_ALIASES: &[(&str, Formation)] = &[
    ("extended order", Formation::Open),
    ("open", Formation::Open),
    ("en grandes bandes", Formation::Bands),
    ("a la debandade", Formation::Swarm),
    ("columns", Formation::Column),
    ("squares", Formation::Square),
];

pub fn parse(field: &Field, army: ArmyId, text: &str) -> Result<Order, OrderError<GrandManoeuvre>> {
    let words = split(text);
    let meant =
        || typos::mend(&words.join(" "), 1, |text| read(field, army, &split(text)), corrected);
    read(field, army, &words).map_err(|fault| OrderError { fault, instead: meant() })
}

/// The text as it was probably meant.
fn corrected(text: &str, fault: Fault) -> Option<String> {
    match fault {
        Fault::Misnamed(error) => error.corrected(text),
        Fault::NotAPoint => {
            let mut words: Vec<&str> = text.split(' ').collect();
            let is_number = |word: &str| word.parse::<u16>().is_ok();
            let first = words.iter().rposition(|word| is_number(word))?.checked_sub(1)?;
            let at = if words[first] == "," { first.checked_sub(1)? } else { first };
            let point = format!("{}/{}", words[at], words[first + 1]);
            words.splice(at..=first + 1, [point.as_str()]);
            Some(words.join(" "))
        }
        _ => None,
    }
}

fn read(field: &Field, army: ArmyId, words: &[String]) -> Result<Order, Fault> {
    let (names, rest) = match around_colon(words) {
        Some(parts) => parts,
        None => {
            let verb = words
                .iter()
                .skip(1)
                .position(|word| VERBS.contains(&word.as_str()))
                .map(|nth| nth + 1);
            // With no verb in sight, the word after a name is taken for a misspelt one.
            let named = || {
                (1..words.len().min(5))
                    .rev()
                    .find(|&end| own(field, army, &words[..end].join(" ")).is_ok())
            };
            words.split_at(verb.or_else(named).ok_or(Fault::Shapeless)?)
        }
    };
    let everyone = names == ["all"];
    let mut who = Vec::new();
    for name in names
        .split(|word| ["+", "and", ","].contains(&word.as_str()))
        .filter(|name| !name.is_empty() && !everyone)
    {
        let one = own(field, army, &name.join(" "))?;
        who.extend((!who.contains(&one)).then_some(one));
    }
    let reader = Reader { field, army, commander: who == [Who::Commander(army)] };
    let phrases = rest
        .split(|word| [",", "then", "and"].contains(&word.as_str()))
        .filter(|phrase| !phrase.is_empty());
    let mut clauses = Vec::new();
    for phrase in phrases {
        let clause = reader.clause(&phrase.iter().map(String::as_str).collect::<Vec<_>>())?;
        clauses.extend((!clauses.contains(&clause)).then_some(clause));
    }
    if everyone {
        let brigades: Vec<Who> =
            field.commands(army).map(|brigade| Who::Brigade(brigade.id)).collect();
        who = brigades.iter().copied().filter(|&it| suits(field, it, &clauses)).collect();
        who.extend(brigades.first().filter(|_| who.is_empty()));
    }
    if who.is_empty() || clauses.is_empty() {
        return Err(Fault::Shapeless);
    }
    Ok(Order::new(field, who, clauses))
}

/// One of a set of words, typed in full.
fn keyword<T: Worded + PartialEq>(
    typed: &str,
    aliases: &[(&str, T)],
    lacking: &str,
) -> Result<T, NameError> {
    let known = || T::ALL.iter().map(|&it| (it.word(), it)).chain(aliases.iter().copied());
    known().find(|(word, _)| *word == fold(typed)).map(|(_, it)| it).ok_or_else(|| {
        NameError::unknown(lacking, typed, find(typed, known()).likeliest().map(|it| it.word()))
    })
}

/// A compass point, its initials or degrees.
pub fn facing(typed: &str) -> Result<u16, Fault> {
    let word = typed.replace([' ', '-'], "");
    let point =
        |points: [&str; 8]| points.iter().position(|it| *it == word).map(|nth| 45 * nth as u16);
    let degrees =
        word.parse::<u16>().ok().filter(|&degrees| degrees <= 360 && !typed.contains([' ', '-']));
    let found = point(POINTS)
        .or(point(["n", "ne", "e", "se", "s", "sw", "w", "nw"]))
        .or(degrees.map(|it| it % 360));
    found.ok_or_else(|| match find(typed, POINTS.map(|it| (it, it))).likeliest() {
        None => Fault::needs("face", "a compass point such as `west`, or degrees from 0 to 359"),
        nearest => NameError::unknown("There is no compass point", typed, nearest).into(),
    })
}

/// A reader of the clauses of one order.
struct Reader<'a> {
    field: &'a Field,
    army: ArmyId,
    commander: bool,
}

impl Reader<'_> {
    fn clause(&self, words: &[&str]) -> Result<Clause, Fault> {
        let formation =
            |words: &[&str]| keyword(&words.join(" "), FORMATION_ALIASES, "There is no formation");
        Ok(match *words {
            ["hold" | "halt"] if self.commander => Clause::Ride(None),
            ["hold" | "halt"] => Clause::Task(Task::Hold, Vec::new()),
            ["reserve"] => Clause::Task(Task::Reserve, Vec::new()),
            ["withdraw"] => Clause::Task(Task::Withdraw, Vec::new()),
            ["retire" | "retreat"] => Clause::Task(Task::Retire(None), Vec::new()),
            ["detach"] => Clause::Detach,
            ["rejoin"] => Clause::Rejoin,
            ["one" | "1", "line"] => Clause::Lines(1),
            ["two" | "2", "lines"] => Clause::Lines(2),
            ["rifles"] | ["skirmish", "rifles"] => Clause::Rifles(true),
            ["no", "rifles"] => Clause::Rifles(false),
            ["short"] | ["short", "range"] | ["skirmish", "short"] => {
                Clause::StandOff(Range::Short)
            }
            ["long"] | ["long", "range"] | ["skirmish", "long"] => Clause::StandOff(Range::Long),
            ["limber" | "unlimber" | "limbered" | "unlimbered"] => {
                return Err(Fault::LimbersItself);
            }
            ["march", "column"] => Clause::Form(Formation::MarchColumn),
            ["form" | "in", ref rest @ ..] if !rest.is_empty() => Clause::Form(formation(rest)?),
            ["face" | "facing", ref rest @ ..] => Clause::Face(facing(&rest.join(" "))?),
            ["rally"] => return Err(Fault::needs("rally", "`all`, `broken` or `never`")),
            ["rally", ref rest @ ..] => Clause::Rally(keyword(
                &rest.join(" "),
                &[("none", RallyWhom::Never)],
                "There is no way to rally",
            )?),
            ["skirmish"] => {
                return Err(Fault::needs(
                    "skirmish",
                    "an option by name, such as `companies`, `reinforced`, `light` or `none`",
                ));
            }
            ["skirmish", ref rest @ ..] => skirmish(rest)?,
            [verb @ ("guns" | "fire")] | [verb @ ("guns" | "fire"), "at" | "on"] => {
                return Err(Fault::needs(verb, "an enemy brigade or unit, or `nearest`"));
            }
            ["guns" | "fire", "nearest"] => Clause::Guns(None),
            ["guns" | "fire", "at" | "on", ref rest @ ..] | ["guns" | "fire", ref rest @ ..] => {
                Clause::Guns(Some(place(self.field, self.army.enemy(), &rest.join(" "))?))
            }
            [
                verb @ ("attack" | "charge" | "advance" | "move" | "march" | "to" | "follow"
                | "support" | "retire" | "retreat"),
                ref rest @ ..,
            ] => self.march(verb, rest)?,
            _ => Clause::Form(formation(words).map_err(|fault| unknown(words, fault))?),
        })
    }

    fn march(&self, verb: &str, words: &[&str]) -> Result<Clause, Fault> {
        let words = if let ["to" | "on", rest @ ..] = words { rest } else { words };
        let likely = if ["follow", "support", "retire", "retreat"].contains(&verb) {
            self.army
        } else {
            self.army.enemy()
        };
        let mut goals = Vec::new();
        for leg in words.split(|&word| word == "via") {
            if leg.is_empty() {
                return Err(Fault::needs(verb, "a place: a name on the map, a brigade, or `x/y`"));
            }
            if goals.len() > MOST_WAYPOINTS {
                return Err(Fault::TooManyWaypoints(MOST_WAYPOINTS));
            }
            let typed = leg.join(" ");
            let goal = place(self.field, likely, &typed)?;
            // `advance 20` is a distance, and not short for the 20th.
            let is_short = typed.parse::<u16>().is_ok() && goal.name(self.field) != typed;
            if is_short && !["attack", "charge", "follow", "support"].contains(&verb) {
                return Err(Fault::NotAPoint);
            }
            goals.push(goal);
        }
        let goal = goals.remove(0);
        Ok(match verb {
            "attack" | "charge" => Clause::Task(Task::Attack(goal), goals),
            _ if self.commander && goals.is_empty() => Clause::Ride(Some(goal)),
            "retire" | "retreat" => Clause::Task(Task::Retire(Some(goal)), goals),
            _ => Clause::Task(Task::Advance(goal), goals),
        })
    }
}

fn skirmish(words: &[&str]) -> Result<Clause, Fault> {
    let flank = words.last().and_then(|word| Flank::from_word(word)).filter(|_| words.len() > 1);
    let named = &words[..words.len()
        - usize::from(flank.is_some() || words.len() > 1 && words.ends_with(&["both"]))];
    let option = keyword(&named.join(" "), SKIRMISH_ALIASES, "There is no skirmishing option")?;
    match (option, flank) {
        (Skirmishing::Flanking, None) => {
            Err(Fault::needs("skirmish flanking", "`left` or `right`"))
        }
        (Skirmishing::Flanking | Skirmishing::Supports, _) | (_, None) => {
            Ok(Clause::Skirmish(option, flank))
        }
        _ => Err(Fault::needs(&format!("skirmish {option}"), "no flank")),
    }
}

/// Words that are no clause: a misspelt formation or verb, or two clauses with no comma.
fn unknown(words: &[&str], as_formation: NameError) -> Fault {
    let unknown = |typed: &str, nearest: Option<&str>| {
        Fault::from(NameError::unknown("There is no order", typed, nearest))
    };
    let first = words[0];
    if let NameError::Unknown { typed, nearest: Some(nearest), .. } = &as_formation {
        return unknown(typed, Some(nearest));
    } else if VERBS.contains(&first) && words.len() > 1 {
        return Fault::needs(first, "a comma before the next part of the order");
    }
    match find(first, VERBS.iter().map(|&verb| (verb, verb))).likeliest() {
        Some(verb) if verb != first => unknown(first, Some(verb)),
        _ => unknown(&words.join(" "), None),
    }
}
