//! Orders as people type them.

use super::*;

#[test]
fn the_manuals_examples_are_read_back_as_meant() {
    let campaign = Campaign::opening().acting(American);
    for (order, meaning) in [
        (
            "ticonderoga: st johns",
            "Gates and Clinton: Ft. Ticonderoga to St. Johns via Lake Champlain, **attacking** 1 \
             British block.\n1 of 3",
        ),
        ("western: chaudiere", "Arnold and Morgan: Ft. Western to Chaudiere."),
        (
            "washington + ward: albany",
            "Washington and Ward: Springfield to Albany.\n1 of 3 actions used: **2 unspent**.",
        ),
        (
            "putnam: ticonderoga via albany, forced",
            "Putnam: Springfield to Ft. Ticonderoga via Albany, forced",
        ),
        ("gates: retreat at 1", "Gates will retreat at strength 1"),
        ("gates: retreat round 2", "Gates will retreat in round 2"),
        ("gates: ask", "Gates will ask each round"),
        ("all: ask", "every block on the map will ask each round"),
        ("gates: ask; gates: fight", "every block fights"),
        (
            "ticonderoga: st johns; st johns: main from ticonderoga, regroup champlain",
            "the main attack on St. Johns comes from Ft. Ticonderoga; winners at St. Johns \
             regroup to Lake Champlain",
        ),
    ] {
        says(&campaign.read_back(American, order), meaning);
    }
    says(
        &Campaign::opening().acting(British).read_back(British, "grey: quebec by sea"),
        "Grey: Boston to Quebec by sea.\n1 of 3",
    );
    let mut supplied = campaign;
    supplied.state.board.cards = Some(Both { british: Card::Action(1), american: Card::Supply(2) });
    assert_eq!(
        supplied.read_back(American, "washington: add 2"),
        "Washington goes up 2 to strength 4."
    );
}

#[test]
fn case_stops_colons_and_filler_words_do_not_matter() {
    let campaign = Campaign::opening().acting(American);
    for typed in [
        "GATES and clinton to St. John's",
        "move gat, cli: attack saint johns",
        "gates & clinton -> d3",
        "gates + clinton st johns",
    ] {
        assert_eq!(
            campaign.draft(American, typed).unwrap().text(),
            "Gates + Clinton: St. Johns",
            "{typed}"
        );
    }
    for order in [
        "fort arnold: chaudiere",
        "ft arnold: chaudiere",
        "arnold-b: chaudiere",
        "arnold: chaudiere-b",
    ] {
        assert!(campaign.draft(American, order).is_err(), "{order}");
    }
    assert_eq!(
        campaign.draft(American, "fort western chaudière").unwrap().text(),
        "Ft. Western: Chaudiere"
    );
}

#[test]
fn a_later_order_for_a_block_replaces_the_earlier() {
    let read_back = Campaign::opening()
        .acting(American)
        .read_back(American, "springfield: boston; ward: albany; putnam: stay");
    says(&read_back, "Washington: Springfield to Boston");
    says(&read_back, "Ward: Springfield to Albany");
    never_says(&read_back, "Putnam");
}

#[test]
fn a_slip_is_refused_with_the_order_that_was_meant() {
    let campaign = Campaign::opening().acting(American);
    for (typed, why) in [
        ("washingtn: albny", "Did you mean Washington? Try `Washington: Albany`."),
        ("washingtn albany", "Try `Washington: Albany`."),
        ("gates: retraet at 1", "Try `Gates: retreat at 1`."),
        ("wa: albany", "could be Washington, Ward or Wayne"),
        ("carleton: quebec", "Carleton is not one of your blocks"),
        ("greene: albany", "Greene is not on the map"),
        ("quebec: montreal", "You have no blocks at Quebec"),
        ("gates", "Say what Gates should do"),
        ("gates: retreat at 0", "written like `Gates: retreat at 1`"),
        ("gates: quebec", "Try `Gates: St. Johns`"),
    ] {
        campaign.refuses(American, typed, why);
    }
    Campaign::opening().refuses(American, "western: chaudiere", "Cards come first");
    Campaign::opening().refuses(American, "arnold: chaudiere", "`play 1`");
    let too_many = "stark: boston; wooster: stanwix; western: falmouth; gates: coos";
    campaign.refuses(American, too_many, "Try `Ft. Western: stay`");
    campaign.refuses(British, "grey: springfield", "not your turn");
}

#[test]
fn no_string_of_the_languages_words_panics_and_what_is_accepted_reads_back_the_same() {
    let words: Vec<&str> =
        ": , + all gates howe boston quebec champlain via by sea forced retreat at round 0 1 255 \
         -1 add draw pool canada offer for accept prisoners regroup main from first stay disband \
         play supply to é ask fall back"
            .split_whitespace()
            .collect();
    let mut dice = Dice::new(Seed::numbered(2, 0), 0);
    for army in Army::BOTH {
        let view = Campaign::opening().in_turn(5).acting(army).state.view(Some(army));
        for _ in 0..3000 {
            let length = dice.draw(7, "");
            let text =
                join((0..length).map(|_| words[dice.draw(words.len() as u32, "") as usize]), " ");
            let Ok(order) = orders::parse(&view, &text) else { continue };
            if orders::check(&view, &Plan::default(), &order).is_ok() {
                assert_eq!(orders::parse(&view, &order.to_string()).ok(), Some(order), "{text}");
            }
        }
    }
}

#[test]
fn a_place_alone_brings_in_the_blocks_just_drawn() {
    let mut campaign = Campaign::opening().in_turn(5).acting(American);
    campaign.with_dice([1, 1]).order(American, "draw 2");
    says(
        &campaign.order(American, "portsmouth"),
        "2 American blocks from the pool arrive at Portsmouth",
    );
}

#[test]
fn a_refusal_gives_its_example_once() {
    let refusal = Campaign::opening().acting(American).draft(American, "gates: st johns via");
    assert_eq!(refusal.unwrap_err().to_string(), "That order is written like `Gates: St. Johns`.");
}

#[test]
fn a_later_clause_never_loses_a_marchs_pace() {
    let view = Campaign::opening().acting(American).state.view(Some(American));
    for typed in [
        "putnam: ticonderoga, via albany forced",
        "putnam: ticonderoga via albany, forced, by land",
    ] {
        let order = orders::parse(&view, typed).ok().map(|order| order.to_string());
        assert_eq!(order.as_deref(), Some("Putnam: Ft. Ticonderoga via Albany, forced"), "{typed}");
    }
}
