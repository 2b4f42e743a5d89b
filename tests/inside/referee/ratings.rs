//! Which games are rated, and by how much.

use super::*;

const RESIGN: &str = "/game resign confirm:true";

async fn is_rated(club: &Club) -> bool {
    !club.say("zoe", "/rating board").await.contains("Nobody here")
}

/// By Glickman's formulas, a win between newcomers is worth 162, and leaves a deviation of 290.
#[tokio::test]
async fn a_rating_follows_glicko_2_and_the_record_is_kept_by_game_and_side() {
    let club = Club::new().await.duel().await;
    club.say("ben", RESIGN).await;
    has(club.say("ann", "/rating show").await, "**1662** ± 581, number 1 of 2. Last game: +162.");
    has(club.say("ann", "/rating board").await, "`2` <@ben> **1338** · 0 won, 0 drawn, 1 lost");

    club.say("ann", "/game new duel side:blue").await;
    for (user, line) in [("ben", "/game join"), ("ben", "/game draw"), ("ann", "/game draw")] {
        club.say(user, line).await;
    }
    let record = "**Toy**\n- As Blue: 0 won, 1 drawn, 0 lost\n- As Red: 1 won, 0 drawn, 0 lost";
    has(club.say("zoe", "/rating show user:@ann").await, record);

    club.abroad().send("ann", "/rating show").await.says("no rated game");
}

#[tokio::test]
async fn each_of_a_team_is_rated_against_the_other_side() {
    let club = Club::new().await;
    club.say("ann", "/game new team side:red").await;
    for (user, line) in [("ben", "/game join"), ("cat", "/game join"), ("ann", RESIGN)] {
        club.say(user, line).await;
    }
    let board = club.say("zoe", "/rating board").await;
    for line in ["`1` <@ben> **1662**", "`1` <@cat> **1662**", "`3` <@ann> **1338**"] {
        has(&board, line);
    }
}

#[tokio::test]
async fn a_game_with_the_bot_a_playing_gms_edit_a_change_of_hands_or_no_result_is_not_rated() {
    let edit = "/gm edit change:red 5 confirm:true";
    let agree = ("ben", "/game answer agree:true");
    let cases: [(bool, &[(&str, &str)]); 8] = [
        (true, &[("ben", "/game leave"), ("ben", "/game join"), ("ben", RESIGN)]),
        (true, &[("ann", "/gm name user:@org"), ("org", edit), ("ben", RESIGN)]),
        (true, &[("ben", "/game leave"), ("mod", "/gm end winner:red confirm:true")]),
        (false, &[("ann", edit), agree, ("ben", RESIGN)]),
        (false, &[("ann", edit), agree, ("ann", "/gm name user:@org"), ("ben", RESIGN)]),
        (false, &[("ben", "/game leave"), ("cat", "/game join"), ("cat", RESIGN)]),
        (
            false,
            &[
                ("ben", "/game leave"),
                ("ann", "/game start bot:true"),
                ("ben", "/game join"),
                ("ben", RESIGN),
            ],
        ),
        (false, &[("ann", "/gm end confirm:true")]),
    ];
    for (rated, lines) in cases {
        let club = Club::new().await.duel().await;
        for (user, line) in lines {
            club.say(user, line).await;
        }
        assert!(club.status().await.over);
        assert_eq!(is_rated(&club).await, rated, "{lines:?}");
    }
    let club = Club::new().await;
    club.say("ann", "/game new duel opponent:bot").await;
    club.say("ann", RESIGN).await;
    assert!(!is_rated(&club).await);
}

#[tokio::test]
async fn ratings_seed_a_league() {
    let club = Club::new().await.duel().await;
    club.say("ann", RESIGN).await;
    let club = club.league(3, "scenarios:duel format:ladder").await;
    has(club.say("zoe", "/league table").await, "1. <@ben> · 2. <@cat> · 3. <@ann>");
}
