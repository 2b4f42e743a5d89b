//! A battle between ships that counters carry on a campaign's map, and what it leaves of them.

use std::fmt::Write;

use super::FlyingColors;
use super::battle::Battle;
use super::board::Board;
use super::counter::Counter;
use super::hex::Hex;
use super::names::{find, fold};
use super::scenario::stock::{Class, GUNS, USUAL_NAVY};
use super::scenario::{MOST_SHIPS, Scenario};
use super::ship::{Colours, FleetId, Presence, Ship};
use super::tables::{Registered, register};
use super::team::Officer;
use crate::engine::SeatId;
use crate::engine::engagement::{
    Battles, Contingent, Engagement, Fate, Fates, Force, Piece, Staged, refusal, unique,
};
use crate::engine::names::{did_you_mean, unmarked};
use crate::text::{UserText, capitalise, count, is_name_character, join, list, nationality};

pub const BATTLES: Battles<FlyingColors> = Battles { pieces: "ships", read, set_up, fates };

const MOST_CONTINGENTS: usize = 8;
/// A longer line is drawn up in several, one behind another.
const LONGEST_LINE: usize = 15;
/// The column of each fleet's first line, and the way to its next. The attacker is to windward.
const STATIONS: [(i16, i16); 2] = [(46, 4), (34, -4)];
/// It leaves room for a number, or a nation before a namesake.
const LONGEST_NAME: usize = 26;

/// A ship as a counter carries her.
#[derive(Clone, Default)]
struct Listed {
    name: String,
    nation: Option<String>,
    guns: Option<u8>,
    hull_hits: u8,
    rigging_hits: u8,
}

impl Listed {
    /// `Superb`, `French Ajax`, `Defiance (64)` or `Hero (British 74, 3 hull hits)`.
    fn read(typed: &str, all: &[Registered]) -> Result<Self, String> {
        let nation = |word: &str| all.iter().find(|it| fold(&it.nation) == fold(word));
        let (name, clauses) = Piece::parts(typed);
        let mut ship = match name.split_once(' ').and_then(|(a, b)| Some((nation(a)?, b))) {
            Some((known, name)) => {
                Self { name: name.into(), nation: Some(known.nation.clone()), ..Self::default() }
            }
            None => Self { name: name.into(), ..Self::default() },
        };
        for clause in clauses {
            let lower = clause.to_lowercase();
            let mut words: Vec<_> = lower.split_whitespace().collect();
            words.retain(|word| !["hit", "hits", "guns"].contains(word));
            if let Some(known) = words.first().and_then(|word| nation(word)) {
                ship.nation = Some(known.nation.clone());
                words.remove(0);
            }
            match words[..] {
                [] if ship.nation.is_some() => {}
                [guns] if let Ok(guns) = guns.parse() => ship.guns = Some(guns),
                [navy, guns]
                    if navy == plain(navy)
                        && let Ok(guns) = guns.parse() =>
                {
                    (ship.nation, ship.guns) = (Some(capitalise(navy)), Some(guns));
                }
                [hits, "hull"] if let Ok(hits) = hits.parse() => ship.hull_hits = hits,
                [hits, "rigging"] if let Ok(hits) = hits.parse() => ship.rigging_hits = hits,
                _ => {
                    return Err(format!(
                        "“{}” says nothing of a ship. Write her as `Hero (British 74, 3 hull \
                         hits, 2 rigging hits)`, with only the parts that you need.",
                        UserText::echo(clause)
                    ));
                }
            }
        }
        Ok(ship)
    }

    fn namesakes<'r>(&self, all: &'r [Registered]) -> Vec<&'r Registered> {
        let fits = |it: &&Registered| {
            fold(&it.name) == fold(&self.name)
                && self.nation.as_ref().is_none_or(|nation| *nation == it.nation)
                && self.guns.is_none_or(|guns| guns == it.guns)
        };
        all.iter().filter(fits).collect()
    }

    /// Which built-in ship she is, if any. `usual` is her fleet's nation.
    fn known<'r>(
        &self,
        all: &'r [Registered],
        usual: &str,
    ) -> Result<Option<&'r Registered>, String> {
        let (namesakes, name) = (self.namesakes(all), UserText::echo(&self.name));
        let is_usual = |it: &&Registered| fold(&it.nation) == fold(usual);
        let mut nations: Vec<_> = namesakes.iter().map(|it| &it.nation).collect();
        nations.dedup();
        match (namesakes.iter().copied().find(is_usual), &nations[..], self.guns) {
            (Some(known), ..) => Ok(Some(known)),
            (_, [_], _) => Ok(Some(namesakes[0])),
            (_, [], Some(guns)) if GUNS.contains(&guns.into()) => Ok(None),
            (_, [], Some(_)) => {
                Err(format!("{name} needs from {} to {} guns.", GUNS.start(), GUNS.end()))
            }
            (_, [], None) => {
                let near = find(&self.name, all.iter().map(|it| (&it.name, own_name(it))));
                Err(format!(
                    "No ship called “{name}” is known.{} `/scenario ships` lists them. For one of \
                     your own, give her guns: `Defiance (64)`.",
                    did_you_mean(near.likeliest())
                ))
            }
            _ => {
                let each = nations.iter().map(|nation| format!("`{nation} {name}`"));
                Err(format!("Say which: {}.", list(each, "or")))
            }
        }
    }

    /// Her own counter and length, or else her navy's usual ones for her guns.
    fn build(&self, all: &[Registered]) -> Result<(Counter, u8), String> {
        if let Some(known) = self.known(all, "")? {
            return Ok((known.counter, known.hexes));
        }
        let navy = self.nation.as_deref().unwrap_or_default();
        Class::of(navy, self.guns.unwrap_or_default()).map(|class| (class.counter, class.hexes))
    }

    /// With her name as it is spelt, her nation and her guns.
    fn in_full(&self, all: &[Registered], usual: &str) -> Result<Self, String> {
        let navy = Some(usual).filter(|it| !it.is_empty()).unwrap_or(USUAL_NAVY);
        let own = || capitalise(&plain(navy).replace(' ', "-").to_lowercase());
        let ship = match self.known(all, usual)? {
            Some(it) => Self {
                name: own_name(it).into(),
                nation: Some(it.nation.clone()),
                guns: Some(it.guns),
                ..*self
            },
            None => Self { nation: Some(self.nation.clone().unwrap_or_else(own)), ..self.clone() },
        };
        let (name, (counter, _)) = (&ship.name, ship.build(all)?);
        let hull = counter.front.hull + counter.damaged.hull;
        if *name != plain(name) || fold(name).is_empty() {
            return Err(format!(
                "“{}” will not do: a ship's name is 1 to {LONGEST_NAME} letters, digits, spaces \
                 and . ' -",
                UserText::echo(name)
            ));
        } else if ship.hull_hits >= hull {
            return Err(format!("{name} can bear {} hull hits at most.", hull - 1));
        }
        Ok(ship)
    }

    fn piece(&self) -> Piece {
        let hits = [(self.hull_hits, "hull"), (self.rigging_hits, "rigging")];
        let hits = hits.into_iter().filter(|(hits, _)| *hits > 0);
        let hits = hits.map(|(n, part)| count(n, &format!("{part} hit"), &format!("{part} hits")));
        let nation = self.nation.as_deref().unwrap_or_default();
        Piece {
            name: self.name.clone(),
            detail: format!("{nation} {}", self.guns.unwrap_or_default()),
            damage: join(hits, ", "),
        }
    }
}

fn own_name(ship: &Registered) -> &str {
    unmarked(&ship.name)
}

/// The nation that comes most often.
fn commonest<'n>(nations: impl Iterator<Item = &'n str>) -> &'n str {
    let all: Vec<_> = nations.collect();
    let times = |nation: &&str| all.iter().filter(|other| *other == nation).count();
    all.iter().copied().rev().max_by_key(times).unwrap_or_default()
}

fn read(typed: &[&str], nation: Option<&str>) -> Result<Vec<Piece>, String> {
    let all = register()?;
    let ships: Vec<_> = typed.iter().map(|it| Listed::read(it, all)).collect::<Result<_, _>>()?;
    let sure = ships.iter().filter_map(|ship| ship.known(all, "").ok().flatten());
    let usual = nation.map_or_else(|| commonest(sure.map(|it| &*it.nation)), nationality);
    ships.iter().map(|ship| Ok(ship.in_full(all, usual)?.piece())).collect()
}

/// A name from the map, as a scenario takes it.
fn plain(name: &str) -> String {
    let name = name.replace('’', "'").replace(|c| !is_name_character(c), "-");
    name.chars().take(LONGEST_NAME).collect()
}

fn ships_of(force: &Force) -> Result<Vec<Listed>, String> {
    force.pieces().map(|piece| Listed::read(&piece.to_string(), register()?)).collect()
}

/// A counter's value that must be a small number, or `usual` if it has none.
fn rating(value: Option<&str>, name: &str, usual: u8) -> Result<u8, String> {
    let read = |value: &str| value.parse().ok().filter(|number| *number <= 9);
    value.map_or(Some(usual), read).ok_or(format!("For a battle at sea, `{name}` is from 0 to 9."))
}

/// One `[[fleet]]` of a scenario file: lines ahead, with each leader amid his own ships.
fn write_fleet(file: &mut String, fleet: usize, nation: &str, force: &Force) -> Result<(), String> {
    let (ships, audacity) = (ships_of(force)?, rating(force.value("audacity"), "audacity", 1)?);
    if ships.len() > MOST_SHIPS || force.contingents.len() > MOST_CONTINGENTS {
        return Err(format!(
            "A side brings {MOST_SHIPS} ships of {MOST_CONTINGENTS} players at most."
        ));
    }
    let _ = writeln!(file, "[[fleet]]\nnation = \"{nation}\"\naudacity = {audacity}\nships = [");
    let (all, mut names) = (register()?, Vec::new());
    let line = ships.len().div_ceil(ships.len().div_ceil(LONGEST_LINE).max(1));
    for (nth, (ship, (senior, contingent, place))) in ships.iter().zip(berths(force)).enumerate() {
        let ((counter, hexes), (first, next)) = (ship.build(all)?, STATIONS[fleet]);
        let row = 30 + 3 * (line / 2) as i16 - 3 * (nth % line) as i16;
        let bow = Hex::at(first + next * (nth / line) as i16, row);
        let (name, counter) = (unique(&ship.name, &mut names), String::from(counter));
        let _ = write!(
            file,
            "{{ name = \"{name}\", at = \"{bow}/4\", counter = \"{counter}\", hexes = {hexes}"
        );
        if place == contingent.pieces.len() / 2 {
            let quality = rating(contingent.value("quality"), "quality", 2)?;
            let (leader, rank) = (plain(&contingent.leader), if senior { 3 } else { 2 });
            let _ =
                write!(file, ", admiral = \"{leader} {rank}-7-{quality}\", flagship = {senior}");
        }
        file.push_str(" },\n");
    }
    file.push_str("]\n");
    Ok(())
}

/// For each ship of a force: whether her contingent is the senior, which it is, and her place in it.
fn berths(force: &Force) -> impl Iterator<Item = (bool, &Contingent, usize)> {
    let contingents = force.contingents.iter().enumerate();
    contingents.flat_map(|(nth, it)| (0..it.pieces.len()).map(move |place| (nth == 0, it, place)))
}

fn set_up(engagement: &Engagement) -> Result<Staged<Scenario>, String> {
    let [first, second] = &engagement.forces;
    let ships = [ships_of(first)?, ships_of(second)?];
    let mut nations = ships
        .each_ref()
        .map(|all| commonest(all.iter().filter_map(|it| it.nation.as_deref())).to_owned());
    if nations[0] == nations[1] {
        let mut taken = Vec::new();
        nations = [first, second].map(|force| unique(&plain(nationality(&force.name)), &mut taken));
    }
    let mut file = format!(
        "game = \"flying-colors\"\nid = \"battle\"\ntitle = \"{}\"\nyear = {}\nturns = 12\n\
         sheets = \"ABC\"\nwind = {{ toward = 6, speed = \"normal\" }}\n",
        plain(&engagement.place),
        engagement.year.unwrap_or(1782)
    );
    for (fleet, force) in engagement.forces.iter().enumerate() {
        write_fleet(&mut file, fleet, &nations[fleet], force)?;
    }
    let mut scenario = Scenario::read(&file).map_err(refusal)?;
    let board = &mut scenario.opening;
    let masts = board.tables.damage.dismasted_at;
    for (ship, listed) in board.ships.iter_mut().zip(ships.iter().flatten()) {
        (ship.guns, ship.hull_hits) = (listed.guns, listed.hull_hits);
        let navy = listed.nation.as_deref();
        ship.navy = navy.filter(|navy| *navy != nations[ship.fleet.index()]).map(Into::into);
        // She has come here under some sail, if only a jury rig.
        ship.rigging_hits = listed.rigging_hits.min(masts.saturating_sub(1));
    }
    let owners = seat_the_owners(board, engagement);
    Ok(Staged { scenario, owners })
}

/// Gives each contingent a seat, with its own ships.
fn seat_the_owners(board: &mut Board, engagement: &Engagement) -> Vec<Option<SeatId>> {
    let (mut owners, mut ships) = (Vec::new(), 0);
    board.officers.clear();
    for (fleet, force) in FleetId::BOTH.into_iter().zip(&engagement.forces) {
        for contingent in &force.contingents {
            let (seat, nation) = (SeatId(owners.len() as u8), board.fleet(fleet).nation.clone());
            let post = plain(&contingent.leader);
            board.officers.push(match force.contingents.len() {
                1 => Officer { seat, ..Officer::in_chief(fleet, &nation) },
                _ => {
                    let name = format!("{nation} under {post}").into();
                    Officer { seat, fleet, post: post.into(), name }
                }
            });
            let own = board.ships.iter_mut().skip(ships).take(contingent.pieces.len());
            own.for_each(|ship| ship.seat = Some(seat));
            ships += contingent.pieces.len();
            owners.push(contingent.owner);
        }
    }
    owners
}

fn fates(battle: &Battle, engagement: &Engagement, winner: Option<usize>) -> Fates {
    let victor = winner.and_then(|nth| FleetId::BOTH.get(nth).copied());
    FleetId::BOTH.map(|fleet| {
        let listed = ships_of(&engagement.forces[fleet.index()]).unwrap_or_default();
        battle.board.roster(fleet).zip(listed).map(|(ship, it)| fate(ship, it, victor)).collect()
    })
}

/// As in a campaign of battles, a ship that has struck and is still afloat goes to the victor.
fn fate(ship: &Ship, listed: Listed, victor: Option<FleetId>) -> Fate {
    let holder = match ship.colours {
        Colours::Struck => victor.unwrap_or(ship.fleet),
        _ => ship.holder(),
    };
    let hull_hits = ship.hull_hits.min(ship.hull_capacity().saturating_sub(1));
    let piece = Listed { hull_hits, rigging_hits: ship.rigging_hits, ..listed }.piece();
    match ship.presence {
        Presence::Sunk { .. } => Fate::Lost,
        _ if holder == ship.fleet => Fate::Kept(piece),
        _ => Fate::Taken(piece),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(typed: &[&str], nation: Option<&str>) -> Result<String, String> {
        read(typed, nation).map(|pieces| join(pieces, ", "))
    }

    fn engagement(fleets: [&[(&str, &[&str])]; 2]) -> Engagement {
        let mut seats = (0..).map(SeatId);
        let mut contingent = |(leader, ships): &(&str, &[&str])| Contingent {
            owner: seats.next(),
            leader: (*leader).into(),
            values: Vec::new(),
            pieces: read(ships, None).unwrap(),
        };
        let forces = fleets.map(|all| Force {
            name: all[0].0.into(),
            contingents: all.iter().map(&mut contingent).collect(),
        });
        let (rules, place) = (String::new(), "Madras".into());
        Engagement { number: 1, rules, place, year: None, forces }
    }

    #[test]
    fn a_ship_is_known_by_her_name_her_company_or_her_guns() {
        assert_eq!(
            listed(&["heros", "Ajax", "orient", "Fine (32)"], None).unwrap(),
            "Héros (French 74), Ajax (French 64), Orient (French 74), Fine (French 32)"
        );
        assert_eq!(listed(&["Ajax"], Some("british")).unwrap(), "Ajax (British 74)");
        assert_eq!(listed(&["Ajax"], Some("France")).unwrap(), "Ajax (French 64)");
        let dane = "Holsteen (Danish 60)";
        assert_eq!(listed(&["Holsteen (60)"], Some("danish")).unwrap(), dane);
        assert_eq!(listed(&[dane], None).unwrap(), dane);
        let hurt = "Magnanime (British 64, 1 hull hit, 2 rigging hits)";
        assert_eq!(listed(&[hurt], None).unwrap(), hurt);
        for (typed, why) in [
            ("Ajax", "`British Ajax` or `French Ajax`"),
            ("Superbb", "Did you mean Superb"),
            ("Superb (fast)", "says nothing of a ship"),
            ("Africa (18 hull hits)", "17 hull hits at most"),
            ("Toy (2)", "20 to 140 guns"),
            ("@here (64)", "will not do"),
        ] {
            assert!(listed(&[typed], None).unwrap_err().contains(why), "{typed}");
        }
    }

    #[test]
    fn each_owner_has_a_seat_with_his_own_ships_and_their_damage() {
        let met = engagement([
            &[("Suffren", &["Héros (4 hull hits, 3 rigging hits)", "Ajax"]), ("Bussy", &["Hardi"])],
            &[("Hughes", &["Superb", "Ajax", "French Ajax"])],
        ]);
        let Staged { scenario, owners } = set_up(&met).unwrap();
        let board = scenario.opening;
        let seats = join(board.officers.iter().map(|officer| &officer.name), ", ");
        assert_eq!(seats, "French under Suffren, French under Bussy, British");
        assert_eq!(owners, [0, 1, 2].map(|seat| Some(SeatId(seat))));
        let holders: Vec<_> = board.ships.iter().map(|ship| ship.seat.unwrap().0).collect();
        assert_eq!(holders, [0, 0, 1, 2, 2, 2]);
        assert_eq!((board.ships[0].hull_hits, board.ships[0].rigging_hits), (4, 3));
    }

    #[test]
    fn any_number_of_ships_up_to_sixty_finds_sea_room() {
        let names: Vec<_> = (1..=61).map(|nth| format!("No {nth} (74)")).collect();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        for ships in [1, 15, 16, 60, 61] {
            let met = engagement([&[("Red", &names[..ships])], &[("Blue", &names[..60])]]);
            assert_eq!(set_up(&met).is_ok(), ships <= 60, "{ships}");
        }
    }

    #[test]
    fn the_sunk_are_lost_and_the_struck_go_to_the_victor() {
        let met = engagement([
            &[("Suffren", &["Héros", "Sphinx"])],
            &[("Hughes", &["Superb", "Hero", "Exeter", "Isis"])],
        ]);
        let mut battle = Battle::new(set_up(&met).unwrap().scenario.opening);
        let ships = &mut battle.board.ships;
        (ships[0].hull_hits, ships[1].colours) = (5, Colours::Struck);
        (ships[2].presence, ships[3].presence) = (Presence::Sunk { turn: 3 }, Presence::Exited);
        (ships[4].colours, ships[5].colours) = (Colours::Struck, Colours::Prize(FleetId::First));
        let told = |winner| {
            let fate = |fate: &Fate| match fate {
                Fate::Kept(piece) => format!("{} {}", piece.name, piece.damage).trim().to_owned(),
                Fate::Taken(piece) => format!("{} taken", piece.name),
                Fate::Lost => "lost".into(),
            };
            join(fates(&battle, &met, winner).iter().flatten().map(fate), ", ")
        };
        assert_eq!(
            told(Some(0)),
            "Héros 5 hull hits, Sphinx, lost, Hero, Exeter taken, Isis taken"
        );
        assert_eq!(told(None), "Héros 5 hull hits, Sphinx, lost, Hero, Exeter, Isis taken");
    }
}
