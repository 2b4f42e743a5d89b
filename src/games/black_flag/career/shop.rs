//! What a pilot can buy between missions.

use std::sync::Arc;

use super::{Logbook, Owned};
use crate::engine::names::{Found, did_you_mean, find, fold};
use crate::engine::{Refusal, ShopItem};
use crate::games::black_flag::cards::{Build, Cards, Name, Part};
use crate::games::black_flag::rules::pay::Credits;
use crate::text::{UserText, capitalise, join, list};

#[derive(Clone, PartialEq)]
enum Item<'a> {
    Build(&'a Arc<Build>),
    Part(&'a Arc<Part>),
    Armour,
    Pay,
}

/// The item, and the words after it.
fn read<'a>(cards: &'a Cards, typed: &str) -> Result<(Item<'a>, String), Refusal> {
    let folded = fold(typed);
    let (first, rest) = folded.split_once(' ').unwrap_or((&folded, ""));
    let builds = cards.builds.iter().map(|build| (&*build.name, Item::Build(build)));
    let parts = cards.parts.iter().map(|part| (&*part.name, Item::Part(part)));
    let others = [("armour", Item::Armour), ("armor", Item::Armour), ("pay", Item::Pay)];
    let known: Vec<_> = builds.chain(parts).chain(others).collect();
    let name = |item: &Item<'_>| {
        known.iter().find(|(_, it)| it == item).map_or("", |(name, _)| name).to_lowercase()
    };
    let advice = match find(first, known.iter().cloned()) {
        Found::One(item) => return Ok((item, rest.to_owned())),
        Found::Several(items) => did_you_mean(Some(list(items.iter().map(name), "or"))),
        Found::Nothing { nearest } => did_you_mean(nearest.as_ref().map(name)),
    };
    Err(Refusal::new(format!("The shop has no “{}”.{advice}", UserText::echo(typed))))
}

/// The fitted parts that this one could replace.
fn rivals<'a>(cards: &Cards, ship: &'a Owned, part: &Part) -> Vec<&'a Name> {
    ship.parts
        .iter()
        .filter(|name| cards.part(name).is_some_and(|old| old.slot == part.slot))
        .collect()
}

fn part_price(cards: &Cards, part: &Part) -> i64 {
    cards.prices.part_per_repair * i64::from(part.repair)
}

/// A pilot who has neither flown nor bought may still choose a first ship.
fn is_free(cards: &Cards, book: &Logbook, build: &Build) -> bool {
    book.missions == 0
        && book.buyout == cards.prices.contract
        && cards.prices.first_ships.contains(&build.name)
}

fn build_price(cards: &Cards, build: &Build) -> i64 {
    cards.prices.build_per_tier * i64::from(build.tier)
}

pub fn wares(cards: &Cards, book: &Logbook, typed: &str) -> Vec<ShopItem> {
    let (prices, Some(ship)) = (&cards.prices, book.hangar.first()) else { return Vec::new() };
    let ware = |item: &str, label: String| ShopItem { item: item.to_lowercase(), label };
    if !typed.is_empty() {
        let Ok((Item::Part(part), _)) = read(cards, typed) else { return Vec::new() };
        let swaps =
            rivals(cards, ship, part).into_iter().filter(|_| !ship.parts.contains(&part.name));
        return swaps
            .map(|old| ware(&format!("{} for {old}", part.name), format!("In place of the {old}")))
            .collect();
    }
    let mut wares = Vec::new();
    let payable = book.payable();
    if payable > 0 {
        wares.push(ware("pay all", format!("Pay {} off the buyout", Credits(payable))));
    }
    if ship.armour < prices.most_armour {
        wares.push(ware(
            "armour",
            format!("Armour, +{} Hull · {}", prices.armour_hull, Credits(prices.armour)),
        ));
    }
    for build in cards.builds.iter().filter(|build| build.name != ship.build) {
        let price = match book.hangar.iter().any(|owned| owned.build == build.name) {
            true => "in your hangar".to_owned(),
            false if is_free(cards, book, build) => "free, as your first ship".to_owned(),
            false => Credits(build_price(cards, build)).to_string(),
        };
        wares.push(ware(
            &build.name,
            format!("{}, a tier {} ship · {price}", build.name, build.tier),
        ));
    }
    for part in cards.parts.iter().filter(|part| !ship.parts.contains(&part.name)) {
        let kind = if part.weapon.is_some() { "weapon" } else { &part.slot };
        wares.push(ware(
            &part.name,
            format!("{}, {kind} · {}", capitalise(&part.name), Credits(part_price(cards, part))),
        ));
    }
    wares
}

/// A refusal may leave `book` half changed: it is a copy, and is thrown away.
pub fn buy(cards: &Cards, book: &mut Logbook, typed: &str) -> Result<String, Refusal> {
    let (item, rest) = read(cards, typed)?;
    let (what, price) = match item {
        Item::Pay if rest == "all" => return pay_down(book, Some(book.payable())),
        Item::Pay => return pay_down(book, sum_to_pay(typed)),
        Item::Part(part) => (swap(cards, flown(book)?, part, &rest)?, part_price(cards, part)),
        _ if !rest.is_empty() => return Err(Refusal::new("Buy one thing at a time.")),
        Item::Armour => (armour(cards, flown(book)?)?, cards.prices.armour),
        Item::Build(build) => take_ship(cards, book, build)?,
    };
    if price == 0 {
        return Ok(format!("{what} It costs nothing."));
    }
    let (prices, borrowed) = (&cards.prices, book.spend(price));
    let limit = prices.contract + prices.credit_limit;
    let loan = match borrowed {
        0 => String::new(),
        _ if book.buyout > limit || book.retired_after.is_some() => {
            let why =
                format!("That costs {}, and you are {} short.", Credits(price), Credits(borrowed));
            let terms = format!(
                "Only a pilot under contract can borrow, up to a buyout of {}.",
                Credits(limit)
            );
            return Err(Refusal::new(format!("{why} {terms}")));
        }
        _ => format!(
            " ⚠ **{} of that is borrowed.** A buyout over {} grows by {}% of the excess with \
             each mission.",
            Credits(borrowed),
            Credits(prices.contract),
            prices.interest_percent
        ),
    };
    Ok(format!("{what} It costs {}.{loan}\n{}", Credits(price), book.standing()))
}

fn flown(book: &mut Logbook) -> Result<&mut Owned, Refusal> {
    book.hangar.first_mut().ok_or(Refusal::new("You have no ship."))
}

fn armour(cards: &Cards, ship: &mut Owned) -> Result<String, Refusal> {
    if ship.armour >= cards.prices.most_armour {
        return Err(Refusal::new(format!(
            "Your {} has all the armour that it can carry.",
            ship.build
        )));
    }
    ship.armour += 1;
    Ok(format!("Armour for your {}: +{} Hull.", ship.build, cards.prices.armour_hull))
}

fn swap(cards: &Cards, ship: &mut Owned, part: &Part, rest: &str) -> Result<String, Refusal> {
    let (new, build) = (&part.name, &ship.build);
    if ship.parts.contains(new) {
        return Err(Refusal::new(format!(
            "Your {build} has the {new} already, and takes only one of each part."
        )));
    }
    let rivals = rivals(cards, ship, part);
    let named = rest.strip_prefix("for ").unwrap_or(rest);
    let old = match (find(named, rivals.iter().map(|&name| (name, name))), &rivals[..]) {
        (Found::One(old), _) => old.clone(),
        (_, &[only]) if named.is_empty() => only.clone(),
        _ => {
            let why = format!(
                "**{}**: {}.\nIt takes the place of your {}.",
                capitalise(new),
                part.purpose(),
                list(&rivals, "or")
            );
            return Err(Refusal {
                why,
                instead: rivals.last().map(|old| format!("{new} for {old}")),
            });
        }
    };
    let said =
        format!("The **{new}** for your {build}, in place of its {old}: {}.", part.purpose());
    ship.parts.iter_mut().filter(|name| **name == old).for_each(|name| *name = new.clone());
    Ok(said)
}

fn take_ship(cards: &Cards, book: &mut Logbook, build: &Build) -> Result<(String, i64), Refusal> {
    let (name, prices) = (&build.name, &cards.prices);
    match book.hangar.iter().position(|owned| owned.build == *name) {
        Some(0) => return Err(Refusal::new(format!("You fly the {name} already."))),
        Some(berth) => {
            book.hangar.swap(0, berth);
            return Ok((
                format!("Your **{name}** comes out of the hangar for your next mission."),
                0,
            ));
        }
        None => {}
    }
    let below = build.tier.saturating_sub(1);
    let kills = book.kills.get(&below).copied().unwrap_or(0);
    if build.tier >= prices.locked_from_tier && kills < prices.kills_to_unlock {
        let needed = prices.kills_to_unlock;
        return Err(Refusal::new(format!(
            "A {name} needs {needed} kills made in a tier {below} ship, and you have {kills}."
        )));
    }
    let free = is_free(cards, book, build);
    if free {
        book.hangar.clear();
    }
    book.hangar.insert(0, Owned::stock(build));
    let hull = Owned::stock(build).ship(cards).map_or(build.hull, |ship| ship.hull);
    let said = format!(
        "A **{name}**, {}: Hull {hull}, Power {}, Evasion {}, with {}. {}.",
        if free { "as your first ship" } else { "with your old ship kept in the hangar" },
        build.power,
        build.evasion,
        join(&build.parts, ", "),
        capitalise(&build.talent.to_string())
    );
    Ok((said, if free { 0 } else { build_price(cards, build) }))
}

/// The sum in `pay 15,000 cR`. It is read as typed, since folding would make 15 of 1.5.
fn sum_to_pay(typed: &str) -> Option<i64> {
    let typed = typed.to_lowercase();
    let (_, sum) = typed.trim().split_once(char::is_whitespace)?;
    let groups: Vec<_> =
        sum.trim_end_matches('.').trim_end_matches("cr").trim().split([',', ' ']).collect();
    let is_in_thousands = groups[1..].iter().all(|group| group.len() == 3);
    groups.concat().parse().ok().filter(|_| is_in_thousands)
}

fn pay_down(book: &mut Logbook, sum: Option<i64>) -> Result<String, Refusal> {
    let most = book.payable();
    if most == 0 {
        let standing = book.standing();
        return Err(Refusal::new(format!("There is nothing to pay, or to pay with. {standing}")));
    }
    let unclear = || Refusal {
        why: format!("You can pay from 1 to {}.", Credits(most)),
        instead: Some("pay all".into()),
    };
    let sum = sum.filter(|sum| (1..=most).contains(sum)).ok_or_else(unclear)?;
    book.balance -= sum;
    book.buyout -= sum;
    let mut free = "";
    if book.buyout == 0 && book.retired_after.is_none() {
        (book.retired_after, free) =
            (Some(book.missions), " ⭐ **That buys out your contract, and you retire free.**");
    }
    Ok(format!("{} off the buyout.{free}\n{}", Credits(sum), book.standing()))
}
