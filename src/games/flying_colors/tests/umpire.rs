//! `/umpire` and `/table`.

use crate::dice::Dice;
use crate::engine::{Hand, Inputs, Refusal, Ruling};
use crate::games::flying_colors::umpire::{PROCEDURES, tables};
use crate::tables::{Origin, Table, Throw};

/// Runs a line such as `tack quality:1`, with these dice typed in.
fn umpire(line: &'static str, dice: &str) -> Result<Ruling, Refusal> {
    let (name, options) = line.split_once(' ').unwrap_or((line, ""));
    let inputs = options.split_whitespace().filter_map(|option| option.split_once(':'));
    let inputs = Inputs(inputs.map(|(name, value)| (name, value.to_owned())).collect());
    let procedure = PROCEDURES.iter().find(|procedure| procedure.name == name).unwrap();
    let mut none = Dice::loaded([]);
    let ruling = (procedure.run)(&inputs, &mut Hand::new(dice, &mut none, "test")?);
    assert_eq!(none.drawn(), 0, "{line} needs more dice than {dice}");
    ruling
}

fn card(title: &str) -> Table {
    tables().unwrap().into_iter().find(|card| card.title == title).unwrap()
}

#[test]
fn a_third_rate_at_range_five_has_firepower_five() {
    let ruling = umpire("broadside rate:3 range:5", "8").unwrap();
    assert_eq!(ruling.steps, ["Rate 3 at range 5. Firepower 5.", "Die 8 at the hull: `2H`."]);
    assert_eq!(ruling.verdict, "2 hull hits");
    let odds = [
        "miss 30% · `H` 30% · `R` 10% · `M` 10% · `2H` 20%",
        "Any hit 70%; on average 0.7 hull, 0.1 rigging, 0.1 marines",
    ];
    assert_eq!(ruling.odds, odds);
    let (card, place) = ruling.table.unwrap();
    assert_eq!(card.cell(place.row.unwrap(), place.column.unwrap()), "2H");
}

#[test]
fn every_modifier_of_a_broadside_is_named() {
    let line =
        "broadside rate:3 range:3 mark:black audacity:1 nation:British year:1782 wind:windward";
    let steps = [
        "Rate 3 at range 3. Firepower 8, black -1, Audacity +1, carronades +1 = 9.",
        "Die 5, British +1, windward -1 = 5 at the hull: `2H`.",
    ];
    assert_eq!(umpire(line, "5").unwrap().steps, steps);
    assert_eq!(
        umpire("broadside rate:3 range:3 nation:British", "0").unwrap().steps[1],
        "Carronades are not counted without a `year:`."
    );
}

#[test]
fn a_stern_rake_doubles_hull_hits_and_a_star_risks_fire() {
    let ruling = umpire("broadside rate:3 range:1 rake:stern", "5 7 1").unwrap();
    assert_eq!(ruling.steps[1], "Rake die 5, range +1, stern -2 = 4, needing 4 or less: it rakes.");
    assert_eq!(ruling.steps[2], "Die 7 at the hull: `3H*`, or `6H*` after the stern rake.");
    assert_eq!(ruling.verdict, "6 hull hits, and she catches fire");
}

#[test]
fn a_roll_over_twelve_also_reads_the_other_table() {
    let line = "broadside rate:3 range:2 nation:British wind:leeward anchor:steady year:1770";
    assert_eq!(umpire(line, "9").unwrap().verdict, "4 hull hits and 1 marine hit");
}

#[test]
fn a_shot_that_cannot_tell_throws_no_die() {
    assert_eq!(umpire("broadside rate:T range:1 partial:true", "").unwrap().verdict, "No effect");
    assert!(umpire("broadside rate:3 range:1 arc:outside", "").is_err());
}

#[test]
fn an_enemy_close_by_spoils_a_marginal_tack() {
    let ruling = umpire("tack enemy:3", "1").unwrap();
    assert_eq!(ruling.verdict, "In irons");
    assert_eq!(
        ruling.odds,
        ["in irons 20% · comes about with 0 MP 20% · comes about with 1 MP 30% · comes about \
             with 2 MP 30%"]
    );
    assert_eq!(umpire("tack quality:2 allowance:1", "4").unwrap().verdict, "Comes about with 1 MP");
}

#[test]
fn a_rake_needs_four_or_less_and_a_vulnerable_ship_strikes_on_three() {
    assert_eq!(
        umpire("rake range:3 end:stern quality:1", "4").unwrap().odds,
        ["a stern rake, hull hits ×2 50% · no rake 50%"]
    );
    assert_eq!(umpire("rake range:3", "2").unwrap().verdict, "No rake");
    let ruling = umpire("strike state:vulnerable audacity:2", "2").unwrap();
    assert_eq!(
        (ruling.verdict.as_str(), ruling.odds[0].as_str()),
        ("She strikes", "she strikes 30% · she fights on 70%")
    );
}

#[test]
fn a_melee_lasts_two_rounds_unless_a_ship_falls_sooner() {
    let even = umpire("melee attacker:1 defender:1", "6 2").unwrap();
    assert_eq!(even.verdict, "The defender is captured");
    assert_eq!(
        even.odds,
        ["the defender is captured 45% · the attacker is captured 45% · they part with 1 \
             marine each 10%"]
    );
    let long = umpire("melee attacker:4 defender:4 defender_audacity:2", "9 3 0 1").unwrap();
    assert_eq!(
        long.steps[0],
        "Round 1: attacker 9, marines +4 = 13; defender 3, marines +4, Audacity +1 = 8. Marines \
         left: 4 and 2."
    );
    assert!(long.steps[1].ends_with("Marines left: 3 and 1.") && long.verdict == "Undecided");
}

#[test]
fn the_cards_show_the_printed_figures_and_say_whose_they_are() {
    let at = |title, row, column| card(title).look_up(Some(row), column, 0).unwrap().text;
    assert_eq!(at("Firepower", "3", Some("5")), "Firepower, Rate 3, Range 5 → **5**");
    assert_eq!(
        at("Rigging hits", "25", Some("12")),
        "Rigging hits, FP 21+, Modified roll 12 → **7R2H**"
    );
    assert_eq!(at("Movement", "reach", Some("full")), "Movement, Reaching, Full sail → **8**");
    assert_eq!(card("Tacking").rows.headings, ["≤0", "1–2", "3–5", "6+"]);
    assert_eq!(card("Wind").rows.headings, ["0–5", "6–7", "8", "9"]);
    assert_eq!(card("Melee losses").rows.headings, ["0", "1–4", "5+"]);
    assert!(matches!(
        (card("Wind").origin, card("Striking").origin),
        (Origin::Published(_), Origin::OurOwn)
    ));
    assert!(
        card("Firepower").look_up(Some("3"), Some("11"), 0).is_err(),
        "no gun reaches 11 hexes"
    );
}

#[test]
fn a_nine_leads_to_the_second_reinforcement_table() {
    let second = card("Reinforcements 2");
    let rolled = card("Reinforcements 1")
        .roll(Throw::default(), &[&second], &mut Dice::loaded([9, 9]), "test")
        .unwrap();
    assert!(rolled.text.ends_with(
        "↳ Reinforcements 2: `1d10z` rolls 9 → **Any one 2nd or 3rd rate of your nation**"
    ));
    assert_eq!(second.rows.headings, ["0", "1–3", "4–6", "7–8", "9"]);
}

#[test]
fn every_card_can_be_downloaded_and_uploaded_as_a_house_version() {
    for card in tables().unwrap() {
        let again = Table::read(card.to_csv().as_bytes(), &Default::default())
            .unwrap_or_else(|error| panic!("{}: {error}", card.title))
            .table;
        assert_eq!(
            (&again.cells, &again.die, &again.notes),
            (&card.cells, &card.die, &card.notes),
            "{}",
            card.title
        );
    }
}
