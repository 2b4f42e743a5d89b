//! The bot's levels, the three plans and par.

use tokio::task::spawn_blocking;

use super::*;
use crate::toy::HARD_THOUGHT;

#[tokio::test]
async fn the_bot_is_normal_unless_a_level_is_given() {
    let club = Club::new().await;
    club.ok("ann", "/game new duel opponent:bot").await.posts("`level:` is normal");
    let annex = club.next_door();
    annex.refused("ann", "/game new duel opponent:bot side:purple level:easy", "purple").await;
    annex.ok("ann", "/game new duel level:easy").await.posts("`level:` is easy");
    annex.ok("zoe", "/game status").await.says("`level:` is easy");
    assert!(Action::from_id("/game new duel level:brutal").is_err());
}

#[tokio::test]
async fn a_thinking_bot_holds_up_no_other_channel() {
    let club = Club::new().await;
    club.ok("ann", "/game new duel side:red opponent:bot level:hard").await;
    let annex = club.next_door().duel().await;
    let sending = club.clone();
    let sent = tokio::spawn(async move { sending.ok("ann", "/o bid 1; done").await });
    spawn_blocking(|| HARD_THOUGHT.wait()).await.unwrap();

    annex.ok("ann", "/o bid 1; done").await;
    annex.ok("ben", "/o bid 2; done").await;
    assert_eq!((annex.status().await.turn, club.status().await.turn), (2, 1));

    spawn_blocking(|| HARD_THOUGHT.wait()).await.unwrap();
    sent.await.unwrap();
    assert_eq!(club.status().await.turn, 2);
}

#[tokio::test]
async fn a_plan_is_taken_with_a_tap_and_then_amended() {
    for (scenario, more) in [("sadras", "exeter: hold fire"), ("vimeiro", "all: hold")] {
        let club = Club::with_the_real_games().await;
        let line = format!("/game new {scenario} side:british level:easy");
        let opening = club.ok("ann", &line).await;
        let plans = club.ok("ann", &opening.button("Three plans")).await;
        assert!(plans.posts.is_empty() && plans.reply.message.files.len() == 1, "{scenario}");

        let mut drafts = Vec::new();
        for letter in ["A", "B", "C"] {
            assert!(plans.reply.message.text.contains(&format!("**{letter} · ")));
            let taken = club.ok("ann", &plans.button(&format!("Take {letter}"))).await;
            taken.says(&format!("**Plan {letter}: "));
            let draft = club.draft("ann").await;
            assert!(!drafts.contains(&draft), "{scenario}: two plans are `{draft}`");
            drafts.push(draft);
        }
        club.ok("ann", &format!("/o plan a; {more}")).await;
        let amended = club.draft("ann").await;
        assert!(amended.starts_with(&drafts[0]) && amended != drafts[0], "{amended}");
        assert!(!club.ok("ann", "/o b done").await.posts.is_empty());
        club.refused("ann", &plans.button("Take A"), "nothing was done").await;
    }
}

#[tokio::test]
async fn the_bot_named_after_the_scenario_is_offered_as_the_opponent() {
    for (club, typed) in [(Club::new().await, "duel bot"), (Club::new().await, "duel vs the bot")] {
        let asked = club.refused("ann", &format!("/game new {typed}"), "`opponent:bot`").await;
        club.ok("ann", &asked.button("Play the bot")).await.posts("`level:` is normal");
    }
}

#[tokio::test]
async fn plans_are_for_players_and_draw_no_dice() {
    let club = Club::with_the_real_games().await;
    club.ok("ann", "/game new sadras side:french level:easy").await;
    let draws = club.probe("SELECT CAST(draws AS TEXT) FROM games").await;
    let first = club.ok("ann", "/plans").await.reply.message.text;
    assert_eq!(club.ok("ann", "/plans").await.reply.message.text, first);
    assert_eq!(club.probe("SELECT CAST(draws AS TEXT) FROM games").await, draws);
    club.refused("zoe", "/plans", "seat").await;

    let annex = club.next_door();
    annex.ok("ann", "/game new campaign-for-canada level:easy").await;
    annex.refused("ann", "/plans", "offers no plans").await;
}

#[test]
fn every_two_sided_scenario_offers_par_and_says_what_it_is() {
    let catalogue = Catalogue::built_in().unwrap();
    for scenario in catalogue.scenarios().filter(|it| it.briefing().id != "under-a-black-flag") {
        let briefing = scenario.briefing();
        assert!(scenario.variants().iter().any(|it| it.id == "par"), "{}", briefing.id);
        assert!(briefing.tagline.contains(", par "), "{}", briefing.tagline);
    }
}

#[tokio::test]
async fn a_game_at_par_says_so_and_one_who_resigns_loses_whatever_the_par() {
    for (loser, winner) in [("british", "French"), ("french", "British")] {
        let club = Club::with_the_real_games().await;
        let line = format!("/game new sadras side:{loser} level:easy options:par");
        club.ok("ann", &line).await.posts("**Played at par: ");
        let ended = club.ok("ann", "/game resign confirm:true").await;
        ended.posts(&format!("The {winner} win. Par does not count"));
    }
}

#[tokio::test]
async fn an_option_that_makes_another_battle_has_no_par() {
    let club = Club::with_the_real_games().await;
    club.refused("ann", "/game new grenada options:full-fleets,par", "has no par").await;
    club.ok("ann", "/game new grenada options:alternating,par").await;
}
