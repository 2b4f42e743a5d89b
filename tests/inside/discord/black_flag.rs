//! Under a Black Flag, played through Discord.

use super::*;

const MISSION: Game = Game { scenario: "under-a-black-flag", first_side: "pilots", ..BUILT_IN };

/// Freighters move 7 cm a round at the least, and have 87.5 to go.
const MOST_ROUNDS: usize = 13;

#[tokio::test(flavor = "multi_thread")]
async fn one_pilot_flies_a_mission_by_buttons_alone() {
    let mut club = Club::playing(MISSION).await;
    let table = club.table(Place::Text);
    let Table { channel, ann, .. } = &table;

    let help = ann.slash("/help", json!({})).answer().await;
    says(&help, "scenario:under-a-black-flag opponent:bot");
    ann.choose(&help, help.options()[0]).answer().await;
    let lobby = club.discord.post(*channel, 0, |_| true).await;
    ann.press(&lobby, "Join as Pilots").answer().await;
    let lobby = club.discord.post(*channel, lobby.id, |_| true).await;
    ann.press(&lobby, "Start now").answer().await;

    let mut report = club.report(&table, 0).await;
    says(&report, "Get 1 of the 2 freighters off the north edge");
    says(&ann.press(&report, "Autopilot until contact").answer().await, "Sent");
    for taps in 0.. {
        report = club.report(&table, report.id).await;
        has_map(&report);
        assert_eq!(report.pings, [Mention::User(ann.id)]);
        if is_result(&report) {
            break;
        }
        assert!(taps < MOST_ROUNDS);
        let letter = report
            .buttons()
            .into_iter()
            .find(|label| label.starts_with(["A · ", "B · ", "C · "][taps % 3]));
        says(&ann.press(&report, letter.unwrap()).answer().await, "Sent");
    }
    says(&report, "Anvil 1 earns");

    let settlement = club.discord.post(*channel, report.id, saying("Balance")).await;
    let shop = ann.press(&settlement, "Career and shop").answer().await;
    assert_eq!(
        ann.suggestions("/career shop", json!({"item": "las"}), "item").await[0],
        "laser for cannon"
    );
    let armour = shop.options().into_iter().find(|label| label.starts_with("Armour")).unwrap();
    let quote = ann.choose(&shop, armour).answer().await;
    says(&ann.press(&quote, "Confirm").answer().await, "Hull 17");
    says(&ann.press(&settlement, "Leaderboard").answer().await, &format!("**1.** <@{}>", ann.id));
    ann.press(&settlement, "Play again").answer().await;
    has_map(&club.report(&table, settlement.id).await);
    club.stop().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_crew_of_three_flies_by_typed_orders_in_whatever_order_they_come() {
    let mut club = Club::playing(MISSION).await;
    let table = club.table(Place::Text);
    let cat = club.discord.person("Cat", table.channel);
    let mut crew = [&table.ann, &table.ben, &cat];
    table.open().answer().await;
    for pilot in &crew[1..] {
        pilot.slash("/game join", json!({})).answer().await;
    }
    cat.slash("/game start", json!({})).answer().await;
    let mut report = club.report(&table, 0).await;
    assert_eq!(report.pings.len(), 3);

    // Ben's draft is overtaken by Cat's move and the pirate's answer.
    says(&order(&table.ben, "straight, wngs evade").await, "Try `straight, wings evade`");
    says(&order(&table.ben, "straight, wings evade").await, "Escorts F3 and F4");
    says(&order(&cat, "left, fins right done").await, "Sent");
    report = club.report(&table, report.id).await;
    says(&report, "Anvil 3 flies `left, fins right`");
    assert!(report.pings.is_empty(), "the others were pinged as the round began");
    says(&done(&table.ben).await, "has moved on");
    says(&done(&table.ben).await, "Sent");
    report = club.report(&table, report.id).await;

    for activations in 0.. {
        assert!(activations < 3 * MOST_ROUNDS);
        crew.rotate_left(1);
        let call = report.content.lines().next_back().unwrap();
        let pilot = crew.iter().find(|pilot| call.contains(&format!("<@{}>", pilot.id))).unwrap();
        let typed = pilot.suggestions("/order", json!({"text": ""}), "text").await.remove(0);
        says(&order(pilot, &format!("{typed} done")).await, "Sent");
        report = club.report(&table, report.id).await;
        says(&report, &format!("flies `{typed}`"));
        if is_result(&report) {
            break;
        }
    }
    has_map(&report);
    says(&report, "Anvil 3 earns");
    club.stop().await;
}
