//! Letters, cards and look-ups, which take effect at once and end nobody's turn.

use super::decks::{CardDeed, Deck, Handling, Pick, SeenDeck};
use super::orders::{Reader, check_name};
use super::plan::{Deed, Plan};
use super::post::{Post, PostDeed};
use super::state::{State, Told, View};
use super::turn::Play;
use super::{scenario, sheet, wording};
use crate::dice::Dice;
use crate::engine::names::{Found, did_you_mean, find, fold};
use crate::engine::{DeckAction, Names, Question, SeatId, TableAction};
use crate::text::{UserText, count, join, list};

pub fn check(view: &View, action: &TableAction) -> Result<Plan, String> {
    let nothing = Plan::default();
    let reader = Reader::new(view, &nothing);
    let deeds = match action {
        TableAction::Letter { to, text, turns } => letter(&reader, to, text.trim(), *turns)?,
        TableAction::Deck { name, action } => {
            vec![Deed::Cards(cards(&reader, name.as_deref(), action)?)]
        }
        TableAction::SetUp { .. } if !view.is_gm() => {
            return Err("That is for the GM of a game that has one.".into());
        }
        TableAction::SetUp { orders, counters } => {
            scenario::set_up(view, orders, counters).map_err(|all| join(all, "\n"))?.deeds
        }
    };
    Ok(Plan { deeds })
}

/// Also gives the seats that have something to read at once.
pub fn play(state: &mut State, seat: SeatId, plan: Plan, dice: &mut Dice) -> (Told, Vec<SeatId>) {
    let mut readers = Vec::new();
    for deed in &plan.deeds {
        match deed {
            Deed::Post(PostDeed::Send { to, turns, .. }) => {
                readers.extend(state.reached_at_once(seat, to, *turns));
            }
            Deed::Tell(seats, _) | Deed::Cards(CardDeed { what: Handling::Deal(seats, _), .. }) => {
                readers.extend(seats);
            }
            Deed::Cards(CardDeed { what: Handling::Pass(_, to), .. }) => readers.push(*to),
            _ => {}
        }
    }
    readers.retain(|reader| *reader != seat);
    let mut play = Play::new(state, dice);
    plan.deeds.iter().for_each(|deed| play.perform(seat, deed));
    (play.finish(false), readers)
}

fn letter(reader: &Reader, to: &str, text: &str, turns: Option<u32>) -> Result<Vec<Deed>, String> {
    let (view, state) = (reader.view, &reader.view.known);
    let to = match state.gm().filter(|_| ["gm", "the gm", "umpire"].contains(&&*fold(to))) {
        _ if text.is_empty() => return Err("The letter is empty.".into()),
        Some(_) if view.is_gm() => return reader.order(&format!("memo {text}")),
        Some(gm) => vec![gm],
        None => reader.seats(to)?.into_iter().filter(|seat| Some(*seat) != view.seat).collect(),
    };
    let sent = state.post.sent.iter().filter(|seat| Some(**seat) == view.seat).count();
    if to.is_empty() {
        return Err("That is your own seat. Name another, or the GM.".into());
    } else if turns.is_some() && !view.is_gm() {
        return Err("Only the GM says how long a letter takes. Leave out `turns:`.".into());
    } else if !view.is_gm() && sent + to.len() > Post::MOST_SENT && Some(to[0]) != state.gm() {
        return Err(format!("A seat has {} couriers in a turn.", Post::MOST_SENT));
    }
    Ok(vec![Deed::Post(PostDeed::Send { to, text: text.into(), turns })])
}

fn own_hand<'d>(view: &View, deck: &'d SeenDeck) -> &'d [(u16, super::decks::Card)] {
    deck.hands.iter().find(|(seat, _)| Some(*seat) == view.seat).map_or(&[], |(_, hand)| hand)
}

/// With no name, the only deck, or the only one of which the viewer holds that card.
fn deck<'v>(
    view: &'v View,
    name: Option<&str>,
    card: Option<&str>,
) -> Result<&'v SeenDeck, String> {
    let holds = |deck: &&SeenDeck| card.is_some_and(|card| pick(view, deck, card).is_ok());
    let found = match (name, &view.decks[..]) {
        (_, []) => return Err(wording::NO_DECK.into()),
        (Some(name), all) => match find(name, all.iter().map(|it| &it.name).zip(0..)) {
            Found::One(nth) => all.get::<usize>(nth),
            _ => None,
        },
        (None, [only]) => Some(only),
        (None, all) => all.iter().find(holds).filter(|_| all.iter().filter(holds).count() == 1),
    };
    let names = view.decks.iter().map(|deck| format!("`name:{}`", deck.name));
    found.ok_or_else(|| format!("Say which deck: {}.", list(names, "or")))
}

/// Playing a card cannot be taken back, so a number is never short for a longer one.
fn pick(view: &View, deck: &SeenDeck, typed: &str) -> Result<Pick, String> {
    let (hand, typed) = (own_hand(view, deck), typed.trim());
    if hand.is_empty() {
        return Err(format!("You hold no card of {}.", deck.name));
    } else if let Some((face, _)) = hand.iter().find(|(_, card)| card.name == typed) {
        return Ok(Some(*face));
    }
    let is_number = typed.ends_with(|c: char| c.is_ascii_digit());
    let fits = |name: &str| {
        !is_number || fold(name) == fold(typed) || fold(name).starts_with(&(fold(typed) + " "))
    };
    let named = hand.iter().filter(|(_, card)| fits(&card.name)).map(|it| (&it.1.name, it));
    match find(typed, named) {
        _ if fold(typed) == "random" => Ok(None),
        Found::One((face, _)) => Ok(Some(*face)),
        Found::Several(all) => {
            Err(format!("Say which: {}.", list(all.iter().map(|(_, card)| card.title()), "or")))
        }
        Found::Nothing { nearest } => Err(format!(
            "You hold no “{}”.{} `/deck hand` shows your cards.",
            UserText::echo(typed),
            did_you_mean(nearest.map(|(_, card)| card.title()))
        )),
    }
}

pub fn new_deck(taken: &[&str], name: &str, cards: &str) -> Result<CardDeed, String> {
    check_name(name)?;
    if taken.iter().any(|other| fold(other) == fold(name)) {
        return Err(format!("There is already a deck called {name}. `/deck remove` puts it away."));
    } else if taken.len() >= Deck::MOST {
        return Err(format!("A game has {} decks at most.", Deck::MOST));
    }
    Ok(CardDeed { deck: name.into(), what: Handling::New(sheet::cards(cards)?) })
}

fn cards(reader: &Reader, name: Option<&str>, action: &DeckAction) -> Result<CardDeed, String> {
    let view = reader.view;
    let card = match action {
        DeckAction::New { .. } | DeckAction::Remove
            if !view.is_gm() && view.known.gm().is_some() =>
        {
            return Err("The GM makes and removes the decks in this game.".into());
        }
        DeckAction::New { cards } => {
            let taken: Vec<_> = view.decks.iter().map(|deck| &*deck.name).collect();
            return new_deck(&taken, name.unwrap_or_default().trim(), cards);
        }
        DeckAction::Play { card, .. }
        | DeckAction::Discard { card }
        | DeckAction::Pass { card, .. } => Some(&**card),
        _ => None,
    };
    let deck = deck(view, name, card)?;
    let enough = |each: u32, hands: usize| match each as usize * hands {
        needed if needed <= deck.left => Ok(each as usize),
        needed => Err(format!(
            "That takes {}, and {} has {} left. `/deck reshuffle` puts its discards back.",
            count(needed, "card", "cards"),
            deck.name,
            deck.left
        )),
    };
    let what = match action {
        DeckAction::New { .. } | DeckAction::Remove => Handling::Remove,
        DeckAction::Deal { count, to } => {
            let seats = to.as_ref().map_or(Ok(view.known.player_ids()), |to| reader.seats(to))?;
            Handling::Deal(seats.clone(), enough(*count, seats.len())?)
        }
        DeckAction::Draw { count, face_up: true } => Handling::TurnUp(enough(*count, 1)?),
        DeckAction::Draw { count, .. } => Handling::Draw(enough(*count, 1)?),
        DeckAction::Peek { count } => Handling::Peek(enough(*count, 1)?),
        DeckAction::Play { card, for_good } => {
            Handling::Play { card: pick(view, deck, card)?, for_good: *for_good }
        }
        DeckAction::Discard { card } => Handling::Discard(pick(view, deck, card)?),
        DeckAction::Pass { card, to } => match reader.seat(to)? {
            to if Some(to) == view.seat => return Err("That is your own seat.".into()),
            to => Handling::Pass(pick(view, deck, card)?, to),
        },
        DeckAction::Reshuffle { hands } => Handling::Reshuffle { hands: *hands },
    };
    Ok(CardDeed { deck: deck.name.clone(), what })
}

pub fn answer(view: &View, question: &Question) -> Result<String, String> {
    let nothing = Plan::default();
    let reader = Reader::new(view, &nothing);
    Ok(match question {
        Question::Hand => wording::hand(view),
        Question::Decks => wording::decks(view),
        Question::Distance { from, to } => {
            let (board, from, to) = (&reader.board, reader.anywhere(from)?, reader.anywhere(to)?);
            let ends = format!("{} to {}", board.name(from), board.name(to));
            let length = board.length(from, &[to]).ok_or(format!("No links lead from {ends}."))?;
            let mut way = board.ruler(from).way_to(to);
            way.pop();
            let by = list(way.iter().map(|spot| board.short_name(*spot)), "and");
            format!("{ends} is **{length}**{}{by}.", if way.is_empty() { "" } else { ", by " })
        }
    })
}

/// A counter's card, or the roster of `all`, a team or a seat.
pub fn unit(view: &View, name: &str) -> Result<String, String> {
    let nothing = Plan::default();
    let reader = Reader::new(view, &nothing);
    let is_meant = |other: &str| fold(other) == fold(name);
    match (reader.visible(name, "You see"), reader.party(name)) {
        (Ok(counter), _) if is_meant(&counter.tag.name) => Ok(wording::card(&view.known, counter)),
        _ if is_meant("all") => Ok(wording::roster(view, None)),
        (_, Ok(party)) if is_meant(&party.name) => Ok(wording::roster(view, Some(&party.seats))),
        (counter, _) => Ok(wording::card(&view.known, counter?)),
    }
}

pub fn names(view: &View, wanted: Names) -> Vec<String> {
    let (state, board) = (&view.known, &view.known.board);
    match wanted {
        Names::Seats => {
            let others = state.seats.iter().filter(|seat| Some(seat.id) != view.seat);
            let teams = board.teams.iter().map(|team| team.name.clone());
            others.map(|seat| seat.name.clone()).chain(teams).collect()
        }
        Names::Decks => view.decks.iter().map(|deck| deck.name.clone()).collect(),
        Names::Hand => {
            let hands = view.decks.iter().flat_map(|deck| own_hand(view, deck));
            hands.map(|(_, card)| card.name.clone()).collect()
        }
        Names::Places => {
            let places = board.places.iter().map(|place| place.name.clone());
            board.counters.iter().map(|it| it.tag.name.clone()).chain(places).collect()
        }
    }
}
