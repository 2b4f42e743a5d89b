//! A battle between brigades that counters carry on a campaign's map, and what it leaves of them.

use std::fmt::Write;

use super::GrandManoeuvre;
use super::battle::Battle;
use super::scenario::{Scenario, limits};
use super::troops::{Class, Kind, Morale, Rating, Worded};
use super::unit::Unit;
use crate::engine::engagement::{
    Battles, Engagement, Fate, Fates, Force, Piece, Staged, refusal, unique,
};
use crate::engine::names::fold;
use crate::text::{UserText, capitalise, count, join, list, nationality};

pub const BATTLES: Battles<GrandManoeuvre> = Battles { pieces: "brigades", read, set_up, fates };

/// It leaves room for a battalion's number before it, and a namesake's after.
const LONGEST_NAME: usize = 18;
const BRIGADES_ABREAST: usize = 4;
/// In cm: a brigade's depth with the gap behind it, and the ground between the armies.
const DEPTH: usize = 16;
const BETWEEN: usize = 40;

/// One battalion, regiment of cavalry or battery.
#[derive(Clone, Copy, PartialEq)]
struct Troops {
    kind: Kind,
    class: Option<Class>,
    bases: u8,
}

/// A brigade as a counter carries it.
struct Listed {
    name: String,
    rating: Rating,
    units: Vec<Troops>,
}

fn check_name(name: &str) -> Result<(), String> {
    limits::check_name(name).map_err(|cause| format!("{}.", UserText::new(cause)))?;
    if name.chars().count() > LONGEST_NAME {
        return Err(format!(
            "{name} is too long: a brigade's name has {LONGEST_NAME} letters at most."
        ));
    }
    Ok(())
}

/// `3 line`, `light cavalry B` or `2 line of 3 bases`: how many, and of what.
fn troops(clause: &str) -> Option<(usize, Troops)> {
    let clause = fold(clause);
    let mut words: Vec<_> = clause.split(' ').filter(|word| *word != "class").collect();
    let many = words.first()?.parse().ok().inspect(|_| drop(words.drain(..1))).unwrap_or(1);
    let mut bases = None;
    if let [.., "of", number, "base" | "bases"] = words[..] {
        bases = Some(number.parse().ok()?);
        words.truncate(words.len() - 3);
    }
    let class = words.last().and_then(|word| Class::from_word(word));
    words.truncate(words.len() - usize::from(class.is_some()));
    let kind = match &*words.join(" ") {
        "infantry" => Kind::Line,
        "cavalry" => Kind::LightCavalry,
        "guns" | "battery" => Kind::MediumGuns,
        word => Kind::from_word(word).filter(|kind| *kind != Kind::Companies)?,
    };
    let bases = bases.unwrap_or(limits::usual_bases(kind));
    let fits = many > 0 && (1..=limits::usual_bases(kind)).contains(&bases);
    fits.then_some((many, Troops { kind, class, bases }))
}

impl Listed {
    /// `Picton (good, 3 line, 1 light B, 1 medium guns)`. With no troops, it has four of the line.
    fn read(typed: &str) -> Result<Self, String> {
        let (name, clauses) = Piece::parts(typed);
        check_name(name)?;
        let mut brigade = Self { name: name.into(), rating: Rating::Average, units: Vec::new() };
        for clause in clauses {
            if let Some(rating) = Rating::from_word(clause) {
                brigade.rating = rating;
                continue;
            }
            let (many, unit) = troops(clause).ok_or_else(|| {
                let kinds = Kind::WORDS.iter().filter(|word| **word != Kind::Companies.word());
                format!(
                    "“{}” is not a brigadier's rating, or troops like `3 line`, `1 light B` or \
                     `2 line of 3 bases`. The kinds are {}.",
                    UserText::echo(clause),
                    list(kinds, "and")
                )
            })?;
            if many > limits::MOST_UNITS - brigade.units.len() {
                return Err(format!("A brigade has {} units at most.", limits::MOST_UNITS));
            }
            brigade.units.extend(vec![unit; many]);
        }
        if brigade.units.is_empty() {
            brigade.units = vec![Troops { kind: Kind::Line, class: None, bases: 4 }; 4];
        }
        // Guns stand in the first line, or they could not fire.
        brigade.units.sort_by_key(|unit| !unit.kind.is_battery());
        Ok(brigade)
    }

    fn piece(&self) -> Piece {
        let clause = |alike: &[Troops]| {
            let Troops { kind, class, bases } = alike[0];
            let class = class.map(|class| format!(" {class}")).unwrap_or_default();
            let worn = (bases < limits::usual_bases(kind)).then(|| count(bases, "base", "bases"));
            let worn = worn.map(|bases| format!(" of {bases}")).unwrap_or_default();
            format!("{} {kind}{class}{worn}", alike.len())
        };
        let units = join(self.units.chunk_by(PartialEq::eq).map(clause), ", ");
        let detail = format!("{}, {units}", self.rating);
        Piece { name: self.name.clone(), detail, damage: String::new() }
    }

    /// How many of its units stand in the first line.
    fn first_line(&self) -> usize {
        self.units.len().min(self.units.len().div_ceil(2).max(3))
    }

    /// In cm, with a gap to each side.
    fn frontage(&self) -> usize {
        9 * self.first_line() + 4
    }
}

fn read(typed: &[&str], _: Option<&str>) -> Result<Vec<Piece>, String> {
    typed.iter().map(|typed| Ok(Listed::read(typed)?.piece())).collect()
}

fn brigades_of(force: &Force) -> Result<Vec<Listed>, String> {
    force.pieces().map(|piece| Listed::read(&piece.to_string())).collect()
}

/// A name from the map, or else `otherwise`, that no other has taken.
fn usable(name: &str, otherwise: &str, taken: &mut Vec<String>) -> String {
    unique(if check_name(name).is_ok() { name } else { otherwise }, taken)
}

/// The table, whose middle the armies face each other across.
#[derive(Clone, Copy)]
struct Battlefield {
    width: usize,
    depth: usize,
}

impl Battlefield {
    /// The point so far behind an army's front. The attacker is in the south.
    fn at(self, army: usize, across: usize, back: usize) -> String {
        let (middle, out) = (self.depth / 2, BETWEEN / 2 + back);
        format!("[{across}, {}]", if army == 0 { middle - out } else { middle + out })
    }

    /// A road through a village that the defender holds, a ridge and a wood.
    fn write_ground(self, file: &mut String) {
        let (x, y) = (self.width / 2, self.depth / 2);
        let block = |left: usize, low: usize, right: usize, high: usize| {
            format!("[[{left}, {low}], [{right}, {low}], [{right}, {high}], [{left}, {high}]]")
        };
        for (kind, name, points) in [
            ("hill", "name = \"Ridge\"", block(x - 46, y + 10, x - 12, y + 26)),
            ("wood", "name = \"Wood\"", block(x + 32, y - 9, x + 50, y + 7)),
            ("village", "name = \"Village\"", block(x - 5, y + 6, x + 5, y + 14)),
            ("road", "", format!("[[{x}, 0], [{x}, {}]]", self.depth)),
        ] {
            let _ = writeln!(file, "[[terrain]]\nkind = \"{kind}\"\n{name}\npoints = {points}");
        }
        let _ =
            writeln!(file, "[[objective]]\nname = \"Village\"\nat = [{x}, {}]\npoints = 3", y + 10);
    }

    fn write_brigades(
        self,
        file: &mut String,
        army: usize,
        all: &[Listed],
        taken: &mut Vec<String>,
    ) {
        for (rank, abreast) in all.chunks(BRIGADES_ABREAST).enumerate() {
            let mut edge = (self.width - abreast.iter().map(Listed::frontage).sum::<usize>()) / 2;
            for brigade in abreast {
                let name = unique(&brigade.name, taken);
                let entry = |(nth, unit): (usize, &Troops)| {
                    let class = unit.class.map(|class| format!(", class = \"{class}\""));
                    let (kind, bases, class) = (unit.kind, unit.bases, class.unwrap_or_default());
                    let name = format!("{}/{name}", nth + 1);
                    format!("{{ name = \"{name}\", kind = \"{kind}\", bases = {bases}{class} }}")
                };
                let mut first: Vec<_> = brigade.units.iter().enumerate().map(entry).collect();
                let second = first.split_off(brigade.first_line());
                let _ = writeln!(
                    file,
                    "[[army.brigade]]\nname = \"{name}\"\nrating = \"{}\"\nat = {}\nfacing = {}\n\
                     first = [{}]\nsecond = [{}]",
                    brigade.rating,
                    self.at(army, edge + brigade.frontage() / 2, rank * DEPTH),
                    army * 180,
                    first.join(", "),
                    second.join(", ")
                );
                edge += brigade.frontage();
            }
        }
    }
}

fn set_up(engagement: &Engagement) -> Result<Staged<Scenario>, String> {
    let forces = &engagement.forces;
    let armies = [brigades_of(&forces[0])?, brigades_of(&forces[1])?];
    if armies.iter().any(|army| army.len() > limits::MOST_BRIGADES) {
        return Err(format!("A side brings {} brigades at most.", limits::MOST_BRIGADES));
    }
    let ranks = armies.iter().flat_map(|army| army.chunks(BRIGADES_ABREAST));
    let widest = ranks.map(|rank| rank.iter().map(Listed::frontage).sum()).max().unwrap_or(0);
    let ranks = armies.iter().map(|army| army.len().div_ceil(BRIGADES_ABREAST)).max().unwrap_or(1);
    let table =
        Battlefield { width: (widest + 40).max(120), depth: BETWEEN + 2 * (ranks * DEPTH + 6) };

    let mut taken = Vec::new();
    let names = [0, 1].map(|it| {
        usable(nationality(&forces[it].name), ["Attacking", "Defending"][it], &mut taken)
    });
    let mut file = format!(
        "game = \"grand-manoeuvre\"\nid = \"battle\"\ntitle = {}\nyear = {}\nstory = \"\"\n\
         table = [{}, {}]\nturns = 18\ndefender = \"{}\"\n",
        toml::Value::from(&*engagement.place),
        engagement.year.unwrap_or(1809),
        table.width,
        table.depth,
        names[1]
    );
    table.write_ground(&mut file);
    let mut taken = ["ridge", "wood", "village"].map(String::from).into();
    for (army, force) in forces.iter().enumerate() {
        let leader = force.contingents.first().map_or("", |senior| &senior.leader);
        let rating = force.value("rating").map_or(Some(Rating::Average), Rating::from_word);
        let rating =
            rating.ok_or(format!("For a battle, `rating` is {}.", list(Rating::WORDS, "or")))?;
        let _ = writeln!(
            file,
            "[[army]]\nnation = {}\nname = \"{}\"\nedge = \"{}\"\n\
             commander = {{ name = \"{}\", rating = \"{rating}\", at = {} }}",
            toml::Value::from(capitalise(force.value("nation").map_or("French", nationality))),
            names[army],
            ["south", "north"][army],
            usable(leader, "General", &mut taken),
            table.at(army, table.width / 2, DEPTH - 2)
        );
        table.write_brigades(&mut file, army, &armies[army], &mut taken);
    }
    let scenario = Scenario::read(&file).map_err(refusal)?;
    let owners = forces.iter().map(|force| force.contingents.first()?.owner).collect();
    Ok(Staged { scenario, owners })
}

/// The bases that a unit brings away. One that is broken is lost with the battle, and otherwise
/// rallies without one of them.
fn survivors(unit: &Unit, is_beaten: bool) -> u8 {
    match unit.morale() {
        Morale::Dispersed => 0,
        _ if unit.is_lost() && is_beaten => 0,
        _ => unit.bases.saturating_sub(unit.is_lost().into()),
    }
}

fn fates(battle: &Battle, engagement: &Engagement, winner: Option<usize>) -> Fates {
    let mut units = battle.field.units.iter();
    [0, 1].map(|army| {
        let is_beaten = winner.is_some_and(|winner| winner != army);
        let fate = |mut brigade: Listed| {
            for (troops, unit) in brigade.units.iter_mut().zip(units.by_ref()) {
                troops.bases = survivors(unit, is_beaten).min(troops.bases);
            }
            brigade.units.retain(|troops| troops.bases > 0);
            if brigade.units.is_empty() { Fate::Lost } else { Fate::Kept(brigade.piece()) }
        };
        brigades_of(&engagement.forces[army]).unwrap_or_default().into_iter().map(fate).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::engagement::Contingent;

    fn engagement(armies: [&[&str]; 2]) -> Engagement {
        let force = |name: &str, brigades| {
            let (leader, pieces) = (name.into(), read(brigades, None).unwrap());
            let contingents = vec![Contingent { owner: None, leader, values: Vec::new(), pieces }];
            Force { name: name.into(), contingents }
        };
        let forces = [force("Ney", armies[0]), force("Duke of York", armies[1])];
        Engagement { number: 1, rules: String::new(), place: "Ligny".into(), year: None, forces }
    }

    #[test]
    fn a_brigade_reads_back_as_it_is_shown() {
        for (typed, shown) in [
            ("Picton", "Picton (average, 4 line)"),
            (
                "Pack (Good, 2 line, Jäger class b, guns)",
                "Pack (good, 1 medium guns, 2 line, 1 jager B)",
            ),
            (
                "Kempt (poor, 2 heavy cavalry A of 1 base)",
                "Kempt (poor, 2 heavy cavalry A of 1 base)",
            ),
        ] {
            assert_eq!(join(read(&[typed], None).unwrap(), ""), shown);
            assert_eq!(join(read(&[shown], None).unwrap(), ""), shown);
        }
        for typed in ["Pack (11 line)", "Pack (0 line)", "Pack (2 tanks)", "Men of Kent", "P (b)"] {
            assert!(read(&[typed], None).is_err(), "{typed}");
        }
    }

    #[test]
    fn the_least_and_the_greatest_armies_fit_on_the_table() {
        for (brigades, troops) in [(1, "guns"), (5, "7 cavalry"), (12, "8 line, 2 guns")] {
            let brigade = format!("Ney ({troops})");
            let army = vec![&*brigade; brigades];
            let field = set_up(&engagement([&army, &army])).unwrap().scenario.opening.field;
            assert_eq!(field.brigades.len(), 2 * brigades);
        }
    }

    #[test]
    fn a_country_gives_its_army_an_adjective_and_its_own_drill() {
        let mut met = engagement([&["Foy"], &["Jellacic"]]);
        for (force, country) in met.forces.iter_mut().zip(["France", "Prussia"]) {
            force.name = country.into();
            force.contingents[0].values.push(("nation".into(), country.into()));
        }
        let armies = set_up(&met).unwrap().scenario.opening.field.armies;
        let each = armies.iter().map(|army| format!("{} {}", army.name, army.nation));
        assert_eq!(join(each, ", "), "French French, Prussian Prussian");
    }

    #[test]
    fn the_beaten_lose_their_broken_units_and_the_others_a_base_of_each() {
        let met = engagement([&["Foy (3 line)"], &["Pack (2 line)", "Guns (1 guns)"]]);
        let mut battle = set_up(&met).unwrap().scenario.opening;
        for (unit, morale) in
            [(0, Morale::Dispersed), (1, Morale::Broken), (3, Morale::Broken), (5, Morale::Broken)]
        {
            battle.field.units[unit].condition.morale = morale;
        }
        let kept = |typed| Fate::Kept(Listed::read(typed).unwrap().piece());
        assert_eq!(
            fates(&battle, &met, Some(0)),
            [
                vec![kept("Foy (1 line of 3 bases, 1 line)")],
                vec![kept("Pack (1 line)"), Fate::Lost]
            ]
        );
    }
}
