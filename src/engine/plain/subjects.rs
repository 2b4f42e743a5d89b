//! From a sentence's clauses to orders: who is to do each, and what its references come to.

use std::ops::Range;

use super::Glossary;
use super::matcher::Phrase;
use crate::engine::names::fold;
use crate::text::join;

/// The subject that stands for all who have been given no other order.
const REST: &str = "*";
/// The subject of the clause before, and what it was told.
const HIM: &str = "@him()";
const SAME: &str = "@same()";

/// The orders that come before a sentence, in the game's own spelling.
#[derive(Clone, Copy, Default)]
pub struct Earlier<'a> {
    /// Those of the draft's earlier lines.
    pub lines: &'a [String],
    /// Those before it on its own line.
    pub line: &'a [String],
}

fn subject(order: &str) -> Option<&str> {
    Some(order.split_once(':')?.0.trim())
}

/// A sentence's clauses, gathered under their subjects. Each part is spelt only once those before
/// it are in the plan, so that "join Gates" means where Gates has just been sent.
pub struct Sentence(Vec<Group>);

struct Group {
    who: Option<String>,
    said: Vec<String>,
}

impl Sentence {
    /// A clause with no subject has that of the one before, and the two make one order.
    pub(super) fn of(clauses: &[Phrase]) -> Self {
        let is_whole = |what: &String| what.starts_with('=');
        let mut groups: Vec<Group> = Vec::new();
        for Phrase { who, what } in clauses {
            let parts = what.split(',').map(str::trim).filter(|part| !part.is_empty());
            let mut said: Vec<String> = parts.map(str::to_owned).collect();
            match groups.last_mut() {
                Some(last)
                    if (who.is_none() || *who == last.who)
                        && !said.iter().chain(&last.said).any(is_whole) =>
                {
                    // "Close to 2 and fight" is not also `engage` at its usual range.
                    last.said.retain(|old| !said.iter().any(|new| new != old && says(new, old)));
                    said.retain(|new| !last.said.iter().any(|old| says(old, new)));
                    last.said.extend(said);
                }
                Some(last) if *what == SAME => {
                    let said = last.said.clone();
                    groups.push(Group { who: who.clone(), said });
                }
                _ => groups.push(Group { who: who.clone(), said }),
            }
        }
        Self(groups)
    }

    /// One order that names nobody becomes a sentence for each whom it may be for.
    pub(super) fn for_each_candidate(self, glossary: &dyn Glossary) -> Vec<Self> {
        let [Group { who: None, said }] = &self.0[..] else { return vec![self] };
        let given = |who| Self(vec![Group { who: Some(who), said: said.clone() }]);
        let each: Vec<Self> =
            glossary.candidates(&said.join(", ")).into_iter().map(given).collect();
        if each.is_empty() { vec![self] } else { each }
    }

    pub fn parts(&self) -> Range<usize> {
        0..self.0.len()
    }

    /// The orders that one part comes to, or a sentence on why they cannot be spelt.
    pub fn orders(
        &self,
        part: usize,
        glossary: &dyn Glossary,
        earlier: Earlier<'_>,
    ) -> Result<Vec<String>, String> {
        let Group { who, said } = &self.0[part];
        let previous = earlier.line.last().and_then(|order| subject(order));
        let him = self.0[..part].last().and_then(|it| it.who.as_deref()).or(previous);
        let what = said.join(", ").replace(HIM, him.unwrap_or(HIM));
        if what.is_empty() {
            return Ok(Vec::new());
        } else if what.contains(HIM) || what.contains(SAME) {
            return Err("That points back to an order that is not there. Give it in full.".into());
        } else if let Some(whole) = what.strip_prefix('=') {
            let whole = resolved(glossary, "", whole)?;
            return match who {
                None => Ok(vec![whole]),
                Some(_) => {
                    Err(format!("`{whole}` is for your whole side, so give it with no name."))
                }
            };
        }
        let who = match who {
            Some(who) if who.contains(REST) => {
                spelt(glossary, who, &self.busy(glossary, earlier)?)?
            }
            Some(who) => spelt(glossary, who, &[])?,
            None => glossary.unnamed(&what, previous)?,
        };
        addressed(glossary, &who, &what)
    }

    /// The subjects that "the rest" leaves out, since they have an order of their own.
    fn busy(&self, glossary: &dyn Glossary, earlier: Earlier<'_>) -> Result<Vec<String>, String> {
        let taken = |who: &str, what: &str| match who.trim() {
            "all" => glossary.needed_for(&resolved(glossary, "", what).ok()?),
            who => Some(who.to_owned()),
        };
        let drafted = earlier.lines.iter().flat_map(|line| line.split(';'));
        let drafted = drafted.chain(earlier.line.iter().map(String::as_str));
        let drafted = drafted.filter_map(|order| order.split_once(':'));
        let said = self.0.iter().map(|it| (it.who.as_deref().unwrap_or("all"), it.said.join(", ")));
        let others = Vec::from_iter(said.filter(|(who, _)| !who.contains(REST)));
        let orders = drafted.chain(others.iter().map(|(who, what)| (*who, what.as_str())));
        let busy = Vec::from_iter(orders.filter_map(|(who, what)| taken(who, what)));
        let is_order = |(_, what): &(&str, String)| !what.is_empty() && !what.starts_with('=');
        if busy.is_empty() && others.iter().any(is_order) {
            return Err("One part of that is for everybody, which leaves no rest. Say who is to \
                        do each part."
                .into());
        }
        Ok(busy)
    }
}

/// Whether `whole` says all that `part` does, and perhaps more.
fn says(whole: &str, part: &str) -> bool {
    whole.strip_prefix(part).is_some_and(|more| more.is_empty() || more.starts_with(' '))
}

fn members(glossary: &dyn Glossary, who: &str) -> Vec<String> {
    let (who, except) = who.split_once(" - ").unwrap_or((who, ""));
    let each = |list: &str| -> Vec<String> {
        let parties = list.split(" + ").filter(|party| !party.is_empty());
        parties.flat_map(|party| glossary.members(&fold(party))).collect()
    };
    let (mut left_out, mut members) = (each(except), each(who));
    members.retain(|member| {
        let is_new = !left_out.contains(member);
        left_out.push(member.clone());
        is_new
    });
    members
}

/// A subject as the game spells it, with any `except` or "the rest" worked out.
fn spelt(glossary: &dyn Glossary, who: &str, busy: &[String]) -> Result<String, String> {
    let who = resolved(glossary, "", who)?;
    if !who.contains(REST) && !who.contains(" - ") {
        return Ok(who);
    }
    let busy = busy.iter().flat_map(|who| resolved(glossary, "", who));
    let busy = busy.flat_map(|who| members(glossary, &who));
    let rest = members(glossary, &format!("all - {}", join(busy, " + ")));
    let who = who.replace(REST, &join(rest, " + "));
    if let Some((among, except)) = who.split_once(" - ") {
        let among = members(glossary, among);
        let is_stranger =
            |party: &&str| members(glossary, party).iter().all(|it| !among.contains(it));
        if let Some(stranger) = except.split(" + ").find(is_stranger) {
            return Err(format!("`{stranger}` is not one of those, and so cannot be left out."));
        }
    }
    match members(glossary, &who) {
        nobody if nobody.is_empty() => Err("That leaves nobody to carry it out.".to_owned()),
        members => Ok(join(members, " + ")),
    }
}

/// One order, or several if its references come to different things for different pieces.
fn addressed(glossary: &dyn Glossary, who: &str, what: &str) -> Result<Vec<String>, String> {
    let pieces = if what.contains('@') { members(glossary, who) } else { Vec::new() };
    let mut groups: Vec<(Vec<&str>, String)> = Vec::new();
    for piece in &pieces {
        let what = resolved(glossary, piece, what)?;
        match groups.iter_mut().find(|(_, known)| *known == what) {
            Some((pieces, _)) => pieces.push(piece),
            None => groups.push((vec![piece], what)),
        }
    }
    match &mut groups[..] {
        [] => groups.push((vec![who], resolved(glossary, who, what)?)),
        [(pieces, _)] => *pieces = vec![who],
        _ => {}
    }
    let order = |(pieces, what): (Vec<&str>, String)| match join(pieces, " + ") {
        nobody if nobody.is_empty() => what,
        who => format!("{who}: {what}"),
    };
    Ok(groups.into_iter().filter(|(_, what)| !what.is_empty()).map(order).collect())
}

/// The text with each `@key(argument)` replaced, the innermost first.
fn resolved(glossary: &dyn Glossary, member: &str, text: &str) -> Result<String, String> {
    let mut text = text.to_owned();
    for _ in 0..text.matches('@').count() {
        let Some((before, call)) = text.rsplit_once('@') else { break };
        let Some((key, (argument, after))) =
            call.split_once('(').and_then(|(key, rest)| Some((key, rest.split_once(')')?)))
        else {
            break;
        };
        text = format!("{before}{}{after}", glossary.refer(member, key, argument.trim())?);
    }
    Ok(join(text.split(',').map(str::trim).filter(|part| !part.is_empty()), ", "))
}
