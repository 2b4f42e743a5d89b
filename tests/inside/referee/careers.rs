//! Careers. The toy game has none, so these fly missions, which a GM's edits bring to their last
//! round.

use super::*;

const NEW: &str = "/game new under-a-black-flag opponent:bot";
/// Both freighters escape with the next move, which no pirate is left to spoil. It pays 25,000.
pub const ALL_BUT_WON: &str = "/gm edit change:p1 remove; f1 at 30/87; f2 at 60/87 confirm:true";

impl Club {
    async fn squadron(url: &str) -> Self {
        let games: Vec<_> = adjutant::internals::games::GAMES
            .iter()
            .copied()
            .filter(|game| game.careers().is_some())
            .collect();
        Self::open(url, Catalogue::of(&games).unwrap()).await
    }

    async fn all_but_win(&self, user: &str) {
        self.ok(user, NEW).await;
        self.ok(user, ALL_BUT_WON).await;
    }

    async fn win(&self, user: &str) -> Heard {
        self.all_but_win(user).await;
        self.ok(user, "/done").await
    }
}

fn button<'a>(message: &'a Message, label: &str) -> &'a str {
    let mut buttons = message.rows.iter().flat_map(Row::buttons);
    &buttons
        .find(|button| button.label.starts_with(label))
        .unwrap_or_else(|| panic!("no {label}: {message:?}"))
        .id
}

#[tokio::test]
async fn a_reward_is_paid_once_however_often_the_last_order_arrives() {
    let club = Club::squadron(Referee::IN_MEMORY).await;
    club.all_but_win("ann").await;
    let last =
        Request { interaction: Some(InteractionId::new("1")), ..club.request("ann", "/done") };
    let settlement = club.run(last.clone()).await.posts.pop().unwrap();
    assert!(settlement.text.starts_with("<@ann>: paid 25,000 cR."), "{}", settlement.text);
    assert!(club.run(last).await.posts.is_empty());
    club.refused("ann", "/done", "is over").await;
    club.refused("ann", "/gm rewind entry:1.1", "cannot be rewound").await;
    club.ok("ann", "/career show").await.says("Balance **25,000 cR**").says("won 1 of 1");

    club.ok("ann", button(&settlement, "Play again")).await;
    assert_eq!(club.status().await.waiting, ["pilots"]);
}

#[tokio::test]
async fn a_seat_that_was_settled_is_not_settled_again_even_if_its_game_is_reopened() {
    let club = Club::squadron(Referee::IN_MEMORY).await;
    club.win("ann").await;
    club.probe("UPDATE games SET stage = 'playing'").await;
    club.ok("ann", "/gm rewind entry:1.3 confirm:true").await;
    club.ok("ann", "/done").await;
    assert!(club.status().await.over);
    club.ok("ann", "/career show").await.says("Balance **25,000 cR**").says("won 1 of 1");
}

#[tokio::test]
async fn what_a_rewind_takes_back_is_never_paid() {
    let club = Club::squadron(Referee::IN_MEMORY).await;
    club.ok("ann", NEW).await;
    club.ok("ann", "/gm edit change:p1 remove; f1 at 30/87 confirm:true").await;
    club.ok("ann", "/done").await;
    club.ok("ann", "/game status").await.says("The mission is won");
    club.ok("ann", "/gm rewind entry:1.3 confirm:true").await;
    club.ok("ann", "/career show").await.says("Balance **0 cR**");
    club.ok("ann", "/gm edit change:f1 captured; f2 captured confirm:true").await;
    club.ok("ann", "/career show").await.says("Balance **0 cR**").says("won 0 of 1");
}

#[tokio::test(flavor = "multi_thread")]
async fn missions_that_end_at_once_in_two_channels_are_both_paid_and_a_purchase_between_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let club = Club::squadron(folder.path().join("a.db").to_str().unwrap()).await;
    let annex = club.next_door();
    club.win("ann").await;
    club.all_but_win("ann").await;
    annex.all_but_win("ann").await;
    club.ok("ann", "/career shop item:armour quote:1").await;
    tokio::join!(club.ok("ann", "/done"), annex.ok("ann", "/done"));
    club.ok("ann", "/career show")
        .await
        .says("Balance **63,000 cR**")
        .says("won 3 of 3")
        .says("Hull 17");
}

#[tokio::test]
async fn a_purchase_is_quoted_first_and_charged_once_and_flies_the_next_mission() {
    let club = Club::squadron(Referee::IN_MEMORY).await;
    let settlement = club.win("ann").await.posts.pop().unwrap();
    let shop = club.ok("ann", button(&settlement, "Career and shop")).await.reply.message;
    let which =
        club.refused("ann", button(&shop, "Laser"), "takes the place of").await.reply.message;
    let quote = club
        .ok("ann", button(&which, "In place of the fins"))
        .await
        .says("It costs 4,000 cR")
        .reply
        .message;
    club.ok("ann", "/career show").await.says("Balance **25,000 cR**");
    club.ok("ann", button(&quote, "Confirm")).await.says("Balance **21,000 cR**");

    let quote = club.ok("ann", "/career shop armour").await.reply.message;
    club.ok("ann", button(&quote, "Confirm")).await;
    club.refused("ann", button(&quote, "Confirm"), "has changed since that quote").await;
    club.ok("ann", NEW).await;
    club.ok("ann", "/unit me").await.says("Hull 17 of 17").says("6. **laser**");
}

#[tokio::test]
async fn a_career_belongs_to_one_person_in_one_server_and_an_exercise_leaves_it_alone() {
    let club = Club::squadron(Referee::IN_MEMORY).await;
    club.ok("ann", "/career board").await.says("Nobody has finished");
    for winner in ["ann", "ben", "ben"] {
        club.win(winner).await;
    }
    club.ok("ann", &format!("{NEW} options:heavy")).await;
    club.ok("ann", ALL_BUT_WON).await;
    club.ok("ann", "/done").await;
    let board = "**1.** <@ben> · 950,000 cR to go · won 2 of 2 · 0 kills · Fighter · ⚖ 2\n**2.** \
         <@ann> · 975,000 cR to go";
    club.ok("cat", "/career board").await.says(board);

    club.abroad().send("ben", "/career show").await.says("Balance **0 cR**");
}

#[tokio::test]
async fn each_of_a_crew_brings_a_ship_and_is_paid_for_it_whoever_flies_it_home() {
    let club = Club::squadron(Referee::IN_MEMORY).await;
    club.ok("ben", "/career shop item:scout quote:0").await;
    club.ok("ben", "/game new under-a-black-flag side:pilots options:pair").await;
    club.ok("ann", "/game join").await;
    club.ok("ben", "/unit me").await.says("Scout");
    club.ok("ann", "/game leave").await;
    club.ok("cat", "/game join").await;
    club.ok(
        "ben",
        "/gm edit change:anvil 1 hull 5; f1 escaped; f2 escaped; f3 escaped confirm:true",
    )
    .await;
    for (user, balance) in [("ben", "29,000"), ("ann", "30,000"), ("cat", "0")] {
        club.ok(user, "/career show").await.says(&format!("Balance **{balance} cR**"));
    }
}

#[tokio::test]
async fn an_absent_pilot_is_flown_home_by_the_autopilot_and_paid() {
    let club = Club::squadron(Referee::IN_MEMORY).await;
    club.all_but_win("ann").await;
    club.ok("ann", "/gm force confirm:true")
        .await
        .posts("Anvil 1's autopilot flies")
        .posts("paid 25,000 cR");
}

#[tokio::test]
async fn a_damaged_career_is_left_alone_and_stops_no_game() {
    let club = Club::squadron(Referee::IN_MEMORY).await;
    club.win("ann").await;
    club.all_but_win("ann").await;
    club.probe("UPDATE careers SET papers = 'torn'").await;
    assert!(club.ok("ann", "/done").await.posts.pop().unwrap().text.contains("damaged"));
    club.refused("ann", "/career shop armour", "damaged").await;
    club.win("ann").await;
    assert_eq!(club.probe("SELECT papers FROM careers").await, ["torn"]);
}
