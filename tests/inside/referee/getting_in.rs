//! A newcomer's first steps: `/help`, `/rules`, and choosing what to play.

use super::*;

fn opened(heard: &Heard) -> Vec<&str> {
    heard.buttons().filter_map(|it| it.id.strip_prefix("/game new scenario:")).collect()
}

#[tokio::test]
async fn help_opens_with_what_each_person_can_do_and_keeps_the_list_behind_a_button() {
    let club = Club::new().await;
    let help = club.ok("ann", "/help").await.says("`/game new` opens").omits("/gm");
    club.ok("ann", &help.button("All commands")).await.says("`/gm` clock");

    club.ok("ann", "/game new duel side:red").await;
    club.ok("ann", "/help").await.says("has not started").says("`/game start`");
    club.ok("ben", "/help").await.says("`/game join`").button("Join as Blue");

    club.ok("ben", "/game join").await;
    club.ok("ben", "/help").await.says("You play Blue").says("`/o`").says("`/done`");
    club.ok("zoe", "/help").await.says("can watch").says("`/game log`");
}

#[tokio::test]
async fn every_scenario_is_within_two_taps_of_help() {
    let club = Club::with_the_real_games().await;
    let help = club.ok("ann", "/help").await.says("★ marks a good first game");
    let mut reached: Vec<String> = opened(&help).into_iter().map(Into::into).collect();
    for game in help.buttons().filter(|it| it.id.starts_with("/scenario list")) {
        reached.extend(opened(&club.ok("ann", &game.id).await).into_iter().map(Into::into));
    }
    reached.sort();
    reached.dedup();

    let catalogue = Catalogue::built_in().unwrap();
    let mut all: Vec<_> = catalogue.openings().map(|it| it.briefing().id).collect();
    all.sort();
    assert_eq!(reached, all);
}

#[tokio::test]
async fn a_games_list_opens_with_its_best_first_battle() {
    let club = Club::with_the_real_games().await;
    for (game, first) in [("flying colors", "Sadras"), ("grand", "Mariazell")] {
        let list = club.ok("ann", &format!("/scenario list game:{game}")).await;
        assert!(list.buttons().next().unwrap().label.starts_with(&format!("★ {first}")));
        list.says(&format!("{first} is a good first game"));
    }
    club.refused("ann", "/scenario list game:chess", "names none").await;
}

#[tokio::test]
async fn a_mistyped_scenario_gets_its_nearest_matches_with_the_other_options_kept() {
    let club = Club::with_the_real_games().await;
    let cases = [
        ("sadars", "sadras"),
        ("battle of vimiero", "vimeiro"),
        ("kanada", "campaign-for-canada"),
        ("flying colours", "sadras"),
        ("napoleonic", "mariazell"),
        ("saintes", "saintes-1"),
    ];
    for (typed, meant) in cases {
        let line = format!("/game new scenario:{typed} opponent:bot");
        let heard = club.refused("ann", &line, &format!("`{meant}`")).await;
        assert!(opened(&heard).contains(&&*format!("{meant} opponent:bot")), "{typed}");
        assert!(heard.buttons().count() <= 3, "{typed}");
    }
    let heard = club.refused("ann", "/game new scenario:zzz", "Did you mean").await;
    assert_eq!(heard.buttons().count(), 3);
}

#[tokio::test]
async fn a_word_is_looked_up_in_the_rules_being_played() {
    let club = Club::with_the_real_games().await;
    for (scenario, opens) in [
        ("sadras", "**Flying Colors: Winning**"),
        ("campaign-for-canada", "**Campaign for Canada: Winning**"),
        ("vimeiro", "**Grand Manoeuvre: Victory**"),
        ("under-a-black-flag", "**Under a Black Flag"),
    ] {
        let club = club.visit(scenario);
        club.ok("ann", &format!("/game new {scenario}")).await;
        for word in ["victory", "winning"] {
            let text = club.ok("ann", &format!("/rules topic:{word}")).await.reply.message.text;
            assert!(text.starts_with(opens), "{scenario}, {word}: {text}");
        }
        club.ok("ann", "/rules topic:deadlines").await.says(": Deadlines**");
        club.ok("ann", "/rules topic:grand manoeuvre").await.says("**Grand Manoeuvre");
    }
    let sail = club.visit("sadras");
    let elsewhere = sail
        .ok("ann", "/rules topic:rifles")
        .await
        .says("The rules of Flying Colors do not speak of");
    sail.ok("ann", &elsewhere.button("Grand Manoeuvre: Rifles"))
        .await
        .says("**Grand Manoeuvre: Rifles**");
}

#[tokio::test]
async fn part_of_a_games_title_opens_its_page_of_the_manual() {
    let club = Club::with_the_real_games().await;
    club.ok("ann", "/rules black flag").await.says("**Under a Black Flag**\n");
}

#[tokio::test]
async fn help_and_rules_work_outside_a_server_and_games_do_not() {
    let club = Club::new().await.in_server(None);
    club.ok("ann", "/help").await;
    club.ok("ann", "/rules higher total").await;
    club.refused("ann", "/game new duel", "server").await;
}
