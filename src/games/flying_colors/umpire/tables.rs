//! The game's tables as `/table` shows them. Every cell is asked of the rules or read from their
//! data.

use super::super::counter::Rate;
use super::super::rules::boarding::{Grapple, melee_losses};
use super::super::rules::gunnery::Rake;
use super::super::rules::morale::Plight;
use super::super::rules::sailing::{Tack, allowance};
use super::super::ship::Sail;
use super::super::tables::{Aim, Tables};
use super::super::wind::{Attitude, Speed};
use crate::engine::ScenarioError;
use crate::tables::{Axis, Origin, ReadOptions, Span, Table, TableError};
use crate::text::{capitalise, count};

const REINFORCEMENTS: [(&str, &str); 2] = [
    ("Reinforcements 1", include_str!("../../../../assets/flying-colors/reinforcements-1.csv")),
    ("Reinforcements 2", include_str!("../../../../assets/flying-colors/reinforcements-2.csv")),
];

const DIE: &str = "d10z";
const PLAIN: Span = Span { low: 0, high: 9 };
const MODIFIED: Span = Span { low: i64::MIN, high: i64::MAX };

pub fn tables() -> Result<Vec<Table>, ScenarioError> {
    let tables = &*Tables::built_in().map_err(ScenarioError::new)?;
    let mut all = vec![firepower(tables), hits(Aim::Hull, tables), hits(Aim::Rigging, tables)];
    all.extend([die_modifiers(tables), carronades(tables), movement(tables)]);
    all.extend(published_rolls(tables));
    all.extend(our_own(tables));
    for file in REINFORCEMENTS {
        all.push(reinforcements(file).map_err(|error| ScenarioError::new(error.to_string()))?);
    }
    Ok(all)
}

fn aid_card() -> Origin {
    Origin::Published("GMT's player aid card".to_owned())
}

fn transcribed() -> Origin {
    Origin::Published("GMT's player aid card, as a player transcribed it".to_owned())
}

fn signed(n: impl Into<i32>) -> String {
    match n.into() {
        0 => "0".to_owned(),
        n => format!("{n:+}"),
    }
}

fn one_way(title: &str, origin: Origin, rolls: Span, result: &dyn Fn(i32) -> String) -> Table {
    Table::of_rolls(title, origin, DIE, rolls, &["Result"], &|roll| vec![result(roll)])
}

pub fn firepower(tables: &Tables) -> Table {
    let ranges = 1..=Tables::LONGEST_RANGE;
    let cell = |rate, range| match tables.base_firepower(rate, range) {
        Some((firepower, shaded)) => format!("{firepower}{}", if shaded { "°" } else { "" }),
        None => "-".to_owned(),
    };
    let rates = Rate::NAMES.iter().filter_map(|name| name.parse::<Rate>().ok());
    let cells = rates.map(|rate| ranges.clone().map(|range| cell(rate, range)).collect()).collect();
    let rule = &tables.gunnery;
    Table::new(
        "Firepower",
        aid_card(),
        Axis::new("Rate", Rate::NAMES),
        Axis::new("Range", ranges),
        cells,
    )
    .noting(format!(
        "° is a shaded cell: a white mark {:+}, a black mark {:+}. Add Audacity, \
             carronades, and {} at point blank.",
        rule.white, rule.black, rule.point_blank
    ))
    .noting(format!(
        "Go down a row for every {} hull hits, and for each of: partial broadside, turning \
             at anchor, tacking, full sail, dismasted, on fire. Red rates reach range {}.",
        rule.hull_per_row, rule.red_range
    ))
}

pub fn hits(aim: Aim, tables: &Tables) -> Table {
    let (top, strongest) = (Tables::TOP_ROLL, tables.top_firepower());
    let headings = |last: i32| {
        ["<0".to_owned()]
            .into_iter()
            .chain((0..last).map(|n| n.to_string()))
            .chain([format!("{last}+")])
    };
    let row = |firepower| {
        (-1..=top)
            .map(|roll| tables.hit_cell(aim, firepower, roll).into())
            .chain(["†".to_owned()])
            .collect()
    };
    let (rows, columns) =
        (Axis::new("FP", headings(strongest)), Axis::new("Modified roll", headings(top + 1)));
    let title = format!("{} hits", capitalise(&aim.to_string()));
    let table =
        Table::new(&title, transcribed(), rows, columns, (-1..=strongest).map(row).collect())
            .rolled_across(DIE)
            .noting("H is a hull hit, R a rigging hit, M a marine hit and * a risk of fire.")
            .noting(format!(
                "† = column {top}, and also column (roll - {top}) of the {} table",
                aim.other()
            ));
    let mended =
        "We have mended FP 18 at 12 and FP 19 at 11, which the transcription gives as 2H2R.";
    if aim == Aim::Hull { table.noting(mended) } else { table }
}

fn die_modifiers(tables: &Tables) -> Table {
    let die = &tables.gunnery.die;
    let nations =
        die.nations.iter().map(|(nation, modifier)| (format!("{nation} firer"), modifier));
    let others = [
        ("To windward", &die.windward),
        ("To leeward", &die.leeward),
        ("Target at full sail", &die.target_full_sail),
        ("Calm", &die.calm),
        ("Firer anchored", &die.anchored),
        ("Outside the arc", &die.outside_arc),
        ("Along the keel, a further", &die.along_keel),
    ];
    let rows = nations.chain(others.map(|(name, modifier)| (name.to_owned(), modifier)));
    let (names, cells): (Vec<_>, _) =
        rows.map(|(name, by)| (name, vec![signed(by.hull), signed(by.rigging)])).unzip();
    Table::new(
        "Firing modifiers",
        transcribed(),
        Axis::new("", names),
        Axis::new("At the", ["Hull", "Rigging"]),
        cells,
    )
    .noting(format!("The net bonus is {:+} at most.", tables.gunnery.most_bonus))
}

fn carronades(tables: &Tables) -> Table {
    let [early, late] = tables.gunnery.carronade_eras;
    let lines = tables.gunnery.carronades.iter();
    let (names, cells): (Vec<_>, _) = lines
        .map(|line| {
            (
                format!("{} within {}", capitalise(&line.who), line.within),
                line.bonus.map(signed).to_vec(),
            )
        })
        .unzip();
    let eras = [
        Span { low: early.into(), high: i64::from(late) - 1 },
        Span { low: late.into(), high: i64::MAX },
    ];
    Table::new("Carronades", aid_card(), Axis::new("", names), Axis::new("Year", eras), cells)
        .noting("Add every line that applies to the firepower.")
}

fn movement(tables: &Tables) -> Table {
    let rule = &tables.sailing;
    let attitudes = [
        ("Running", Attitude::Running),
        ("Reaching", Attitude::Reaching),
        ("Beating", Attitude::Beating),
        ("In irons", Attitude::InIrons),
    ];
    let row = |(_, attitude)| {
        [Sail::Plain, Sail::Full]
            .map(|sail| allowance(attitude, sail, Speed::Normal, 0, rule).to_string())
            .to_vec()
    };
    let (rows, columns) = (
        Axis::new("", attitudes.map(|(name, _)| name)),
        Axis::new("", ["Plain sail", "Full sail"]),
    );
    Table::new("Movement", aid_card(), rows, columns, attitudes.map(row).to_vec()).noting(format!(
        "Calm {:+}, breezy {:+}, and -1 for every {} rigging hits. No full sail with {} rigging \
         hits.",
        rule.calm, rule.breezy, rule.rigging_per_mp, rule.no_full_sail_at
    ))
}

fn published_rolls(tables: &Tables) -> [Table; 3] {
    let (tack, rake) = (&tables.tack, &tables.rake);
    let wind = |roll: i32| match tables.wind.veer.get(roll as usize).copied().unwrap_or(0) {
        0 => "No change".to_owned(),
        veer => format!(
            "{} {}",
            count(veer.unsigned_abs(), "hexside", "hexsides"),
            if veer > 0 { "clockwise" } else { "anticlockwise" }
        ),
    };
    let tacked = |roll| {
        Tack::result(roll, tack)
            .map_or("In irons".to_owned(), |mp| format!("Comes about with {mp} MP"))
    };
    let times = |percent: u16| f64::from(percent) / 100.0;
    let raked = |roll| if Rake::succeeds(roll, rake) { "Rake" } else { "No rake" }.to_owned();
    [
        one_way("Wind", aid_card(), PLAIN, &wind)
            .noting(format!("Roll every {} turns.", tables.wind.check_every)),
        one_way("Tacking", aid_card(), MODIFIED, &tacked).noting(format!(
            "Add Quality; damaged {:+}; an enemy within {} hexes {:+}; none within {} {:+}.",
            tack.damaged, tack.close, tack.enemy_close, tack.far, tack.sea_room
        )),
        one_way("Raking", aid_card(), MODIFIED, &raked)
            .noting(format!(
                "Add the range, and take off Audacity and Quality; stern {:+}.",
                rake.stern
            ))
            .noting(format!(
                "Hull hits are ×{} at the bow, rounded down, and ×{} at the stern.",
                times(rake.bow_percent),
                times(rake.stern_percent)
            )),
    ]
}

fn striking(tables: &Tables) -> Table {
    let plight = |vulnerable, dismasted| {
        Plight { vulnerable, dismasted, no_hull_left: false }.strikes_on(&tables.strike)
    };
    let limits = [plight(true, false), plight(false, true), plight(true, true)];
    let strikes = |roll| {
        limits
            .map(|limit| if limit >= Some(roll) { "Strikes" } else { "Fights on" }.to_owned())
            .to_vec()
    };
    let columns = ["Vulnerable", "Dismasted", "Both, or no hull"];
    Table::of_rolls("Striking", Origin::OurOwn, DIE, MODIFIED, &columns, &strikes).noting(format!(
        "With an enemy within {} hexes. Add Quality, and {}.",
        tables.strike.enemy_within, tables.audacity.striking
    ))
}

fn melee(tables: &Tables) -> Table {
    let losses = |margin| {
        let [winner, loser] = melee_losses([margin, 0], &tables.melee);
        format!("Winner {winner}, loser {loser}")
    };
    let mut table = one_way("Melee losses", Origin::OurOwn, Span { low: 0, ..MODIFIED }, &losses);
    (table.die, table.rows.name) = (None, "Margin".into());
    table.noting(format!(
        "Marines lost in a round. Each side rolls a die, and adds its marines and {}.",
        tables.audacity.melee
    ))
}

fn our_own(tables: &Tables) -> Vec<Table> {
    let (damage, grapple) = (&tables.damage, &tables.grapple);
    let own = |title, rolls, note: String, result: &dyn Fn(i32) -> &'static str| {
        one_way(title, Origin::OurOwn, rolls, &|roll| result(roll).to_owned()).noting(note)
    };
    let up_to = |limit: u8, yes, no| move |roll: i32| if roll <= limit.into() { yes } else { no };
    let grappling = format!(
        "Add {}. Target dismasted, in irons, anchored or aground {:+}; else undamaged \
         {:+}. Either ship at full sail {:+}.",
        tables.audacity.grappling, grapple.target_helpless, grapple.target_sound, grapple.full_sail
    );
    let admiral_hit = format!(
        "After {} hull hits at once, or a marine hit, roll for each commander aboard. On a {}, \
         roll here.",
        tables.admirals.at_risk_from, damage.admiral_hit_on
    );
    vec![
        striking(tables),
        own("Grappling", MODIFIED, grappling, &|roll| {
            if Grapple::succeeds(roll, grapple) { "Grappled" } else { "Fails" }
        }),
        melee(tables),
        own(
            "Catching fire",
            PLAIN,
            "After a result with a *.".into(),
            &up_to(damage.catches_fire_on, "On fire", "No fire"),
        ),
        own(
            "Fire aboard",
            PLAIN,
            "For each burning ship, every turn.".into(),
            &|roll| match roll {
                _ if roll <= damage.fire_out_on.into() => "The fire is out",
                _ if roll < damage.may_explode_on.into() => "1 hull and 1 rigging hit",
                _ => "1 hull and 1 rigging hit; roll on Explosion",
            },
        ),
        own(
            "Explosion",
            PLAIN,
            "Ships next to one that explodes may catch fire.".into(),
            &up_to(damage.explodes_on, "She explodes", "She burns on"),
        ),
        own(
            "Sinking",
            MODIFIED,
            "With no hull left. Add the hits beyond her capacity.".into(),
            &|roll| {
                if roll >= damage.sinks_at { "Sinks" } else { "Afloat" }
            },
        ),
        own("Commander casualty", PLAIN, admiral_hit, &|roll| match roll {
            _ if roll <= damage.admiral_killed_on.into() => "Killed",
            _ if roll <= damage.admiral_wounded_on.into() => "Wounded",
            _ => "Unhurt",
        }),
        own(
            "Collision",
            PLAIN,
            "Each ship also takes 1 rigging hit.".into(),
            &up_to(tables.sailing.foul_on, "Fouled", "Clear"),
        ),
        own(
            "Unfouling",
            PLAIN,
            "For each fouled pair, every turn.".into(),
            &up_to(tables.sailing.unfoul_on, "They part", "Still fouled"),
        ),
    ]
}

fn reinforcements((title, csv): (&str, &str)) -> Result<Table, TableError> {
    let table = Table::read(
        csv.as_bytes(),
        &ReadOptions { title: Some(title.to_owned()), ..ReadOptions::default() },
    )?
    .table;
    Ok(Table {
        origin: Origin::Published("the campaign rules of GMT's Ship of the Line".to_owned()),
        ..table
    })
}

/// What a roll on a reinforcement table brings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Draught {
    Scheduled(u8),
    NextTable,
    AnyShip,
}

/// Both tables by die, each cell read by its first word.
pub fn draughts() -> [Vec<Draught>; 2] {
    let draught = |cell: &str| match cell.split(' ').next() {
        Some("Roll") => Draught::NextTable,
        Some("Any") => Draught::AnyShip,
        word => Draught::Scheduled(
            ["One", "Two", "Three"]
                .into_iter()
                .zip(1..)
                .find(|it| Some(it.0) == word)
                .map_or(0, |it| it.1),
        ),
    };
    let by_die = |table: Table| {
        (0..10)
            .filter_map(|die| Some(draught(table.cell(table.place_of(die, 0).row?, 0))))
            .collect()
    };
    REINFORCEMENTS.map(|file| reinforcements(file).map(by_die).unwrap_or_default())
}
