//! The orders of a refit.

use std::fmt::{self, Display};

use super::View;
use super::refit::{HULL_A_POINT, RIGGING_A_POINT, Refit, Wish, Works};
use super::squadron::{Hull, Squadron, reserve};
use crate::engine::names::{did_you_mean, find};
use crate::engine::{Suggestion, words};
use crate::games::flying_colors::names::fold;
use crate::games::flying_colors::orders::{self, look_up};
use crate::games::flying_colors::ship::{FleetId, Name};
use crate::text::{UserText, count, join};

const MOST_POINTS: u32 = 999;
const KINDS_OF_HIT: [&str; 2] = ["hull", "rigging"];
const VERBS: [&str; 11] = [
    "plan", "repair", "hull", "rigging", "scuttle", "aboard", "roll", "bank", "want", "close",
    "leave",
];

/// One order of a refit.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// The hits to take off the ship at this place in the squadron.
    Repair {
        ship: usize,
        name: Name,
        hull: Option<u8>,
        rigging: Option<u8>,
    },
    Scuttle {
        ship: usize,
        name: Name,
    },
    Roll(u32),
    Bank(u32),
    Want(Name),
    Flag {
        admiral: Name,
        ship: Name,
    },
    CloseUp(bool),
    /// Changes nothing, so that the plan is read back.
    Show,
}

/// What is wrong with an order in a campaign.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Battle(#[from] orders::Fault),
    #[error("The refit is for the {0} to order.")]
    NotSenior(Name),
    #[error("The fleets are in port, and “{typed}” is no order for a refit.{}", did_you_mean(nearest.map(|it| format!("“{it}”"))))]
    Unknown { typed: UserText, nearest: Option<&'static str> },
    #[error("“{0}” needs a whole number, from 0 to {MOST_POINTS}.")]
    NoNumber(&'static str),
    #[error("Say which ship.")]
    NoShip,
    #[error("Name one ship in each order, with `;` between them. The plan sees to the others.")]
    SeveralShips,
    #[error("{ship} has {}.", only(*hits, kind))]
    TooFewHits { ship: Name, hits: u8, kind: &'static str },
    #[error("That would take {needs} points in all, and you have {has}.")]
    TooDear { needs: u32, has: u32 },
}

fn only(hits: u8, kind: &str) -> String {
    match hits {
        0 => format!("no {kind} hits"),
        _ => format!("only {}", count(hits, &format!("{kind} hit"), &format!("{kind} hits"))),
    }
}

impl Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Repair { name, hull, rigging, .. } => {
                let parts = [
                    hull.map(|hits| format!("hull {hits}")),
                    rigging.map(|hits| format!("rigging {hits}")),
                ];
                write!(f, "{}: {}", fold(name), join(parts.into_iter().flatten(), ", "))
            }
            Self::Scuttle { name, .. } => write!(f, "{}: scuttle", fold(name)),
            Self::Roll(points) => write!(f, "roll {points}"),
            Self::Bank(points) => write!(f, "bank {points}"),
            Self::Want(ship) => write!(f, "want {}", fold(ship)),
            Self::Flag { admiral, ship } => write!(f, "{}: aboard {}", fold(admiral), fold(ship)),
            Self::Show => f.write_str("plan"),
            Self::CloseUp(true) => f.write_str("close up"),
            Self::CloseUp(false) => f.write_str("leave gaps"),
        }
    }
}

/// One side in port, as its senior player sees it.
#[derive(Clone, Copy)]
pub struct Port<'a> {
    pub view: &'a View,
    pub fleet: FleetId,
}

impl<'a> Port<'a> {
    pub fn of(view: &'a View) -> Result<Self, Fault> {
        let officer = view.lookout.officer().ok_or(orders::Fault::NoFleet)?;
        match view.lookout.board.senior(officer.fleet) {
            Some(senior) if senior != officer => Err(Fault::NotSenior(senior.name.clone())),
            _ => Ok(Self { view, fleet: officer.fleet }),
        }
    }

    pub fn squadron(self) -> &'a Squadron {
        &self.view.record.squadrons[self.fleet.index()]
    }

    pub fn points(self) -> u32 {
        self.view.record.points(self.fleet)
    }

    pub fn works(self, refit: &Refit) -> Works {
        Works::of(self.squadron(), refit, self.points(), &self.view.lookout.board.tables)
    }

    fn ship(self, words: &[String]) -> Result<(usize, &'a Hull), Fault> {
        let (typed, ships) = (words.join(" "), &self.squadron().ships);
        if typed.is_empty() {
            return Err(Fault::NoShip);
        }
        if typed == "all" || typed.contains('+') {
            return Err(Fault::SeveralShips);
        }
        let named = ships.iter().enumerate().map(|(at, ship)| (ship.name.to_string(), at));
        let at = look_up(&typed, named.collect(), "You have no ship")?;
        Ok((at, &ships[at]))
    }

    /// Those of the next battle.
    pub fn admirals(self) -> Vec<Name> {
        let printed = self.view.record.next_printed();
        printed
            .iter()
            .flat_map(|board| board.by_seniority(self.fleet))
            .map(|admiral| admiral.name.clone())
            .collect()
    }

    pub fn obtainable(self) -> impl Iterator<Item = Name> {
        let reserve = reserve(&self.view.lookout.board, self.fleet, &self.view.record.squadrons);
        self.squadron().expected.iter().cloned().chain(reserve).map(|hull| hull.name)
    }

    pub fn parse(self, text: &str) -> Result<Order, Fault> {
        let mut words = words::split(text);
        let colon = words.iter().position(|word| word == ":").unwrap_or(0);
        let verb = (colon..words.len()).find(|&at| VERBS.contains(&words[at].as_str()));
        let Some(verb) = verb else {
            return Err(unknown(&words[(colon + usize::from(colon > 0)).min(words.len())..]));
        };
        let mut rest = words.split_off(verb);
        let is_filler = |word: &String| [":", ",", "and", "the"].contains(&word.as_str());
        [&mut words, &mut rest].into_iter().for_each(|words| words.retain(|word| !is_filler(word)));
        let among = |words: &[String], names: Vec<Name>, nobody| {
            look_up(
                &words.join(" "),
                names.into_iter().map(|name| (name.to_string(), name)).collect(),
                nobody,
            )
        };
        let (who, after) = (&words[..], rest.get(1..).unwrap_or_default());
        let said: Vec<&str> = rest.iter().map(String::as_str).collect();
        Ok(match (who, &said[..]) {
            ([], ["roll", points]) => Order::Roll(number("roll", points)?),
            ([], ["bank", "all"]) => Order::Bank(self.points()),
            ([], ["bank", points]) => Order::Bank(number("bank", points)?),
            ([], ["roll"]) => return Err(Fault::NoNumber("roll")),
            ([], ["bank"]) => return Err(Fault::NoNumber("bank")),
            ([], ["plan"]) => Order::Show,
            ([], ["close", "up"]) => Order::CloseUp(true),
            ([], ["leave", "gaps"]) => Order::CloseUp(false),
            ([], ["want", _, ..]) => {
                Order::Want(among(after, self.obtainable().collect(), "No roll can bring a ship")?)
            }
            ([_, ..], ["aboard", ..]) => Order::Flag {
                admiral: among(who, self.admirals(), "The next battle gives you no admiral")?,
                ship: self.ship(after)?.1.name.clone(),
            },
            (_, ["scuttle"]) | ([], ["scuttle", ..]) => {
                let (ship, hull) = self.ship(if who.is_empty() { after } else { who })?;
                Order::Scuttle { ship, name: hull.name.clone() }
            }
            ([], ["repair", rest @ ..]) => {
                let kind = (1..rest.len()).find(|&at| KINDS_OF_HIT.contains(&rest[at]));
                let kind = kind.unwrap_or(rest.len());
                self.repair(&after[..kind], &rest[kind..])?
            }
            (_, ["repair", kinds @ ..] | kinds @ ["hull" | "rigging", ..]) => {
                self.repair(who, kinds)?
            }
            _ => return Err(Fault::Unknown { typed: UserText::echo(text), nearest: None }),
        })
    }

    /// A kind with no number is all her hits of that kind, and no kind at all is both.
    fn repair(self, who: &[String], mut said: &[&str]) -> Result<Order, Fault> {
        let (ship, her) = self.ship(who)?;
        let [mut hull, mut rigging] =
            [her.hull_hits, her.rigging_hits].map(|hits| said.is_empty().then_some(hits));
        while let [word, rest @ ..] = said {
            let (kind, asked, hits) = match *word {
                "hull" => ("hull", &mut hull, her.hull_hits),
                "rigging" => ("rigging", &mut rigging, her.rigging_hits),
                other => return Err(unknown(&[other.to_owned()])),
            };
            let typed = rest.first().filter(|next| !KINDS_OF_HIT.contains(next));
            let wanted = typed.map_or(Ok(hits.into()), |typed| number(kind, typed))?;
            let fitting = u8::try_from(wanted).ok().filter(|&wanted| wanted <= hits);
            *asked = Some(fitting.ok_or_else(|| Fault::TooFewHits {
                ship: her.name.clone(),
                hits,
                kind,
            })?);
            said = &rest[usize::from(typed.is_some())..];
        }
        Ok(Order::Repair { ship, name: her.name.clone(), hull, rigging })
    }

    pub fn check(self, refit: &Refit, order: &Order) -> Result<Refit, Fault> {
        let mut refit = refit.clone();
        match order.clone() {
            Order::Repair { ship, hull, rigging, .. } => {
                let wish = refit.ships.entry(ship).or_default();
                (wish.hull, wish.rigging, wish.scuttle) =
                    (hull.or(wish.hull), rigging.or(wish.rigging), false);
            }
            Order::Scuttle { ship, .. } => {
                refit.ships.insert(ship, Wish { scuttle: true, ..Default::default() });
            }
            Order::Roll(points) => refit.rolls = Some(points),
            Order::Bank(points) => refit.bank = points,
            Order::Show => {}
            Order::Want(ship) if refit.wanted.contains(&ship) => {}
            Order::Want(ship) => refit.wanted.push(ship),
            Order::Flag { admiral, ship } => drop(refit.flags.insert(admiral, ship)),
            Order::CloseUp(closes) => refit.leaves_gaps = !closes,
        }
        let (needs, has) = (refit.committed(), self.points());
        if needs > has { Err(Fault::TooDear { needs, has }) } else { Ok(refit) }
    }

    pub fn suggest(self, typed: &str) -> Vec<Suggestion> {
        let (squadron, points) = (self.squadron(), self.points());
        let mut hurt: Vec<&Hull> = squadron.ships.iter().collect();
        hurt.sort_by_key(|ship| std::cmp::Reverse((ship.hull_hits, ship.rigging_hits)));
        let mend =
            format!("All her hits: a point mends {HULL_A_POINT} hull or {RIGGING_A_POINT} rigging");
        let for_ship = |ship: &&Hull| {
            let name = fold(&ship.name);
            [
                ("repair", &*mend),
                ("hull 0, rigging 0", "Spend nothing on her"),
                ("scuttle", "Give her up"),
            ]
            .map(|(what, meaning)| Suggestion::new(format!("{name}: {what}"), meaning))
        };
        let want = |ship| Suggestion::new(Order::Want(ship), "Take her first, if a roll allows");
        let mut all = vec![
            Suggestion::new(Order::Bank(points / 2), "Keep at least that much for the final tally"),
            Suggestion::new(Order::Roll(points.min(3)), "A point for each roll for reinforcements"),
        ];
        all.extend(hurt.iter().take(1).flat_map(for_ship));
        all.extend(squadron.expected.iter().map(|hull| want(hull.name.clone())));
        all.push(Suggestion::new("leave gaps", "Do not close up the line for missing ships"));
        all.extend(hurt.iter().skip(1).flat_map(for_ship));
        for admiral in self.admirals() {
            all.extend(hurt.iter().rev().map(|ship| {
                let flag = Order::Flag { admiral: admiral.clone(), ship: ship.name.clone() };
                Suggestion::new(flag, "His flagship in the next battle")
            }));
        }
        all.extend(self.obtainable().skip(squadron.expected.len()).map(want));
        let typed = fold(typed).replace(':', "");
        all.retain(|offer| offer.order.replace(':', "").starts_with(&typed));
        all
    }
}

fn number(word: &'static str, typed: &str) -> Result<u32, Fault> {
    typed.parse().ok().filter(|&number| number <= MOST_POINTS).ok_or(Fault::NoNumber(word))
}

fn unknown(words: &[String]) -> Fault {
    let near = |word: &String| {
        find(word, VERBS.map(|verb| (verb, verb))).likeliest().filter(|_| word.len() > 2)
    };
    Fault::Unknown { typed: UserText::echo(&words.join(" ")), nearest: words.iter().find_map(near) }
}
