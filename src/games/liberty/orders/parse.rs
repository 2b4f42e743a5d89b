//! From words to an order. It looks only at the names in the scenario.

use super::{Act, Deed, Fault, Order, OrderError};
use crate::engine::names::{NameError, find, fold};
use crate::engine::{typos, words};
use crate::games::liberty::board::{Stage, Terms};
use crate::games::liberty::force::{Stance, View};
use crate::games::liberty::rules::movement::Pace;
use crate::games::liberty::setup::{Army, BlockId, Card, Hex, Pile, Setup};
use crate::text::list;

/// More than any order needs, and few enough that every way to split them can be tried.
const MOST_WORDS: usize = 120;
const VERBS: [&str; 10] =
    ["retreat", "regroup", "disband", "fight", "stay", "forced", "first", "ask", "add", "main"];

/// A block or a place that an order names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Block(BlockId),
    Place(Hex),
}

impl Name {
    pub fn of(self, setup: &Setup) -> &str {
        match self {
            Self::Block(id) => &setup[id].name,
            Self::Place(hex) => &setup[hex].name,
        }
    }
}

/// A folded name's opening `fort ` or `ft `, if it has one, and the rest.
fn split_fort(folded: &str) -> (&'static str, &str) {
    ["fort ", "ft "]
        .into_iter()
        .find_map(|fort| Some((fort, folded.strip_prefix(fort)?)))
        .unwrap_or(("", folded))
}

/// Looks among the blocks and places that `fits` lets through.
pub fn find_name(
    setup: &Setup,
    typed: &str,
    what: &'static str,
    fits: impl Fn(Name) -> bool,
) -> Result<Name, Fault> {
    let blocks = setup.blocks().map(|id| (Name::Block(id), &setup[id].also));
    let all = blocks
        .chain(setup.hexes().map(|hex| (Name::Place(hex), &setup[hex].also)))
        .filter(|&(name, _)| fits(name));
    let folded = fold(typed);
    let (fort, _) = split_fort(&folded);
    // A place may be typed with its "Fort" or without. A block has only its own name.
    let spell = move |spelling: &str, name| match name {
        Name::Place(_) if !fort.is_empty() || spelling.starts_with(['F', 'f']) => {
            format!("{fort}{}", split_fort(&fold(spelling)).1)
        }
        _ => spelling.to_owned(),
    };
    let named = all.flat_map(|(name, also)| {
        also.iter()
            .map(String::as_str)
            .chain([name.of(setup)])
            .map(move |spelling| (spell(spelling, name), name))
    });
    let lacking = format!("There is no {what}");
    Ok(find(typed, named).one(typed, &lacking, |name| name.of(setup).to_owned())?)
}

pub fn parse(view: &View, text: &str) -> Result<Order, OrderError> {
    let own = view.own.as_ref().ok_or(Fault::Spectator)?;
    let reader = Reader { view, setup: &view.board.setup, army: own.army, hand: &own.hand };
    let read = |text: &str| {
        let words = words::split(text);
        if words.len() > MOST_WORDS {
            return Err(Fault::Shapeless);
        }
        let words: Vec<&str> =
            words.iter().map(|word| if word == "and" { "+" } else { word }).collect();
        reader.act(&words).map(|act| Order::new(reader.setup, act))
    };
    let text = text.replace("->", " to ").replace('→', " to ");
    let meant = || typos::mend(&words::split(&text).join(" "), 2, read, corrected);
    read(&text).map_err(|fault| OrderError { fault, instead: meant() })
}

fn corrected(text: &str, fault: Fault) -> Option<String> {
    if let Fault::Misnamed(error) = fault { error.corrected(text) } else { None }
}

/// A reader of one army's orders.
struct Reader<'a> {
    view: &'a View,
    setup: &'a Setup,
    army: Army,
    hand: &'a [Card],
}

fn without<'a>(mut words: &'a [&'a str], fillers: &[&str]) -> &'a [&'a str] {
    while let [first, rest @ ..] = words
        && fillers.contains(first)
    {
        words = rest;
    }
    words
}

fn number(word: &str, most: u8, form: &'static str) -> Result<u8, Fault> {
    word.parse().ok().filter(|number| (1..=most).contains(number)).ok_or(Fault::Form(form))
}

impl Reader<'_> {
    fn act(&self, words: &[&str]) -> Result<Act, Fault> {
        let pile = |word: &str| Pile::ALL.into_iter().find(|pile| pile.word() == word);
        match words {
            [] => Err(Fault::Shapeless),
            ["hand" | "cards"] => Ok(Act::Hand),
            ["play" | "card" | "action" | "supply", ..] => self.card(words),
            [digit] if digit.parse::<u8>().is_ok() => self.card(words),
            ["prisoners" | "prisoner" | "exchange", rest @ ..] => {
                self.parley(without(rest, &[":"]))
            }
            ["offer" | "accept" | "decline", ..] => self.parley(words),
            [first, rest @ ..] if let Some(pile) = pile(first) => {
                self.draw(pile, without(rest, &["convoy", ":", "draw"]))
            }
            ["draw", rest @ ..] => match without(rest, &["from", "the"]) {
                [first, rest @ ..] if let Some(pile) = pile(first) => {
                    self.draw(pile, without(rest, &["convoy"]))
                }
                rest => self.draw(Pile::Pool, rest),
            },
            ["fight" | "retreat" | "ask" | "regroup", ..] if !words.contains(&":") => {
                Ok(Act::Tell(Vec::new(), self.deeds(words)?))
            }
            ["disband", who @ ..] => Ok(Act::Tell(self.who(who)?, vec![Deed::Disband])),
            _ => self.tell(without(words, &["move", "march", "send", "place"])),
        }
    }

    fn card(&self, words: &[&str]) -> Result<Act, Fault> {
        const FORM: &str = "play 2` or `play supply 3";
        let supply = self.hand.iter().rev().find(|card| matches!(card, Card::Supply(_)));
        Ok(Act::Play(match without(words, &["play", "card", ":", "a", "an", "action"]) {
            ["supply"] => supply.copied().unwrap_or(Card::Supply(2)),
            ["supply", value] => Card::Supply(number(value, 9, FORM)?),
            [value] => Card::Action(number(value, 9, FORM)?),
            _ => return Err(Fault::Form(FORM)),
        }))
    }

    fn draw(&self, pile: Pile, words: &[&str]) -> Result<Act, Fault> {
        let (count, rest) = match words {
            [count, rest @ ..] if count.parse::<i64>().is_ok() => {
                (number(count, 9, "pool: draw 2")?, rest)
            }
            _ => (1, words),
        };
        let place = without(rest, &[",", "at", "to", "in"]);
        Ok(Act::Draw {
            pile,
            count,
            at: (!place.is_empty()).then(|| self.place(place)).transpose()?,
        })
    }

    fn parley(&self, words: &[&str]) -> Result<Act, Fault> {
        let standing = || self.view.board.offers[self.army.enemy()].clone().ok_or(Fault::NoOffer);
        match words {
            ["decline" | "refuse"] => Ok(Act::Decline),
            ["accept"] => standing().map(Act::Accept),
            ["accept", terms @ ..] => self.terms(terms).map(Act::Accept),
            _ => self.terms(without(words, &["offer"])).map(Act::Offer),
        }
    }

    fn terms(&self, words: &[&str]) -> Result<Terms, Fault> {
        if !words.contains(&"for") {
            return Err(Fault::Form("prisoners: offer Peters for Gates"));
        }
        let mut terms = Terms::default();
        for typed in words.split(|word| ["for", "+", ","].contains(word)) {
            let found = find_name(self.setup, &typed.join(" "), "block", |name| {
                matches!(name, Name::Block(_))
            })?;
            if let Name::Block(id) = found {
                let side = &mut terms[self.setup[id].army];
                side.push(id);
                side.sort();
                side.dedup();
            }
        }
        if terms.british.len() == terms.american.len() { Ok(terms) } else { Err(Fault::Uneven) }
    }

    fn tell(&self, words: &[&str]) -> Result<Act, Fault> {
        let split = |who: &[&str], deeds: &[&str]| {
            let who = self.who(who)?;
            if let ([], &[Name::Place(to)], Stage::Placing(_)) =
                (deeds, who.as_slice(), self.view.board.stage)
            {
                return Ok(Act::Tell(Vec::new(), vec![Deed::go(to, Pace::March)]));
            } else if deeds.is_empty() {
                let names = list(who.iter().map(|name| name.of(self.setup)), "and");
                return Err(if who.is_empty() { Fault::Shapeless } else { Fault::NoDeed(names) });
            }
            Ok(Act::Tell(who, self.deeds(deeds)?))
        };
        if let Some((who, deeds)) = words::around_colon(words) {
            return split(who, deeds);
        }
        // Said in passing while moves are due, this is likelier a move than an order for battle.
        let goes_back = |pair: &[&str; 2]| matches!(pair, ["retreat" | "back", "to"]);
        if self.view.board.stage == Stage::Actions(self.army)
            && words.array_windows().any(goes_back)
        {
            return Err(Fault::Form("Gates: Albany` or `Gates: retreat to Albany"));
        }
        // With no colon, the longest run of words that names somebody is who.
        match (1..=words.len()).rev().find(|&end| self.who(&words[..end]).is_ok()) {
            Some(end) => split(&words[..end], &words[end..]),
            None => split(words.get(..1).unwrap_or_default(), &[]),
        }
    }

    fn who(&self, words: &[&str]) -> Result<Vec<Name>, Fault> {
        if matches!(words, ["all" | "everyone"]) {
            return Ok(Vec::new());
        }
        let own = |name| !matches!(name, Name::Block(id) if self.setup[id].army != self.army);
        let one = |words: &[&str]| {
            let typed = words.join(" ");
            // "March on Boston" has nothing to do with Onondaga.
            if ["", "on", "to", "up", "for"].contains(&typed.as_str()) {
                return Err(Fault::Shapeless);
            }
            find_name(self.setup, &typed, "block or place", own).map_err(|fault| {
                match find_name(self.setup, &typed, "", |name| !own(name)) {
                    Ok(enemy) if matches!(fault, Fault::Misnamed(NameError::Unknown { .. })) => {
                        Fault::NotYours(enemy.of(self.setup).into())
                    }
                    _ => fault,
                }
            })
        };
        words.split(|word| ["+", ","].contains(word)).map(one).collect()
    }

    fn place(&self, words: &[&str]) -> Result<Hex, Fault> {
        // These are the starts of names, but nobody means Ft. Western by "west".
        if matches!(words, [] | ["west" | "south" | "up" | "the"]) {
            return Err(Fault::Form("Gates: St. Johns"));
        }
        match find_name(self.setup, &words.join(" "), "place", |name| {
            matches!(name, Name::Place(_))
        })? {
            Name::Place(hex) => Ok(hex),
            Name::Block(_) => Err(Fault::Shapeless),
        }
    }

    fn deeds(&self, words: &[&str]) -> Result<Vec<Deed>, Fault> {
        let mut deeds = Vec::new();
        for clause in words.split(|&word| word == ",").filter(|clause| !clause.is_empty()) {
            match (paced(clause), deeds.last_mut()) {
                ((rest @ ([] | ["via", ..]), pace), Some(Deed::Go { via, pace: last, .. })) => {
                    if let [_, place @ ..] = rest {
                        via.push(self.place(place)?);
                    }
                    if pace != Pace::March {
                        *last = pace;
                    }
                }
                _ => deeds.extend(self.deed(clause)?),
            }
        }
        if deeds.iter().filter(|deed| matches!(deed, Deed::Go { .. })).count() > 1 {
            return Err(Fault::TwoPlaces);
        }
        if deeds.is_empty() { Err(Fault::Shapeless) } else { Ok(deeds) }
    }

    fn deed(&self, words: &[&str]) -> Result<Vec<Deed>, Fault> {
        let toward = |words| self.place(without(words, &["to", "on", "from", "at"]));
        let deed = match words {
            ["stay" | "hold" | "halt" | "gamble"] => Deed::Stay,
            ["disband"] => Deed::Disband,
            ["add"] => Deed::Add(1),
            ["add" | "+", steps] | ["add", steps, "step" | "steps"] => {
                Deed::Add(number(steps, 9, "Washington: add 2")?)
            }
            ["fight" | "fire"] => Deed::Fight,
            ["fight", "on"] => Deed::Stand(Stance::Fight),
            ["pass"] | ["hold", "fire"] => Deed::Stand(Stance::Pass),
            ["ask"] => Deed::Stand(Stance::Ask),
            ["take", "hits"] => Deed::TakeHits,
            ["first"] | ["fight", "first"] => Deed::First,
            ["no", "regroup"] => Deed::Regroup(None),
            ["regroup"] => return Err(Fault::Form("St. Johns: regroup Lake Champlain")),
            ["regroup", to @ ..] => Deed::Regroup(Some(toward(to)?)),
            ["main", how @ .., "sea"]
                if without(how, &["attack", "by", "from", "the"]).is_empty() =>
            {
                Deed::Main(None)
            }
            ["main"] => return Err(Fault::Form("St. Johns: main from Ticonderoga")),
            ["main", from @ ..] => Deed::Main(Some(toward(without(from, &["attack"]))?)),
            ["fall", "back", to @ ..] => Deed::RetreatBy(toward(to)?),
            ["retreat", rest @ ..] => {
                let (when, to) = match rest {
                    ["at", strength, to @ ..] => (
                        Deed::Stand(Stance::RetreatAt(number(strength, 4, "Gates: retreat at 1")?)),
                        to,
                    ),
                    ["round", round, to @ ..] | ["in" | "on", "round", round, to @ ..] => (
                        Deed::Stand(Stance::RetreatRound(number(
                            round,
                            3,
                            "Gates: retreat round 2",
                        )?)),
                        to,
                    ),
                    to => (Deed::Retreat, to),
                };
                let way = (!to.is_empty()).then(|| toward(to)).transpose()?;
                return Ok([when].into_iter().chain(way.map(Deed::RetreatBy)).collect());
            }
            _ => self.go(words)?,
        };
        Ok(vec![deed])
    }

    fn go(&self, words: &[&str]) -> Result<Deed, Fault> {
        let (words, pace) = paced(words);
        let words = without(words, &["move", "march", "go", "attack", "to", "at", "on"]);
        if words.iter().take_while(|&&word| word != "via").any(|&word| word == "+") {
            return Err(Fault::TwoPlaces);
        }
        let mut places =
            words.split(|&word| word == "via" || word == "+").map(|place| self.place(place));
        let to = places.next().unwrap_or(Err(Fault::Shapeless)).map_err(|fault| match fault {
            Fault::Misnamed(NameError::Unknown { typed, nearest: None, .. }) => {
                let word = words.first().copied().unwrap_or_default();
                let verb = find(word, VERBS.map(|verb| (verb, verb))).likeliest();
                let verb = verb.filter(|&verb| verb != word);
                let typed = if verb.is_some() { word } else { typed.as_str() };
                NameError::unknown("There is no place or order", typed, verb).into()
            }
            fault => fault,
        })?;
        Ok(Deed::Go { to, via: places.collect::<Result<_, _>>()?, pace })
    }
}

/// A move's words without those that give its pace.
fn paced<'a>(words: &'a [&'a str]) -> (&'a [&'a str], Pace) {
    match words {
        [rest @ .., "by", "sea"] | ["sail", rest @ ..] => (rest, Pace::Sea),
        [rest @ .., "forced", "march"]
        | [rest @ .., "forced"]
        | ["forced" | "force", rest @ ..] => (rest, Pace::Forced),
        [rest @ .., "by", "river" | "lake" | "land"] => (rest, Pace::March),
        _ => (words, Pace::March),
    }
}
