//! Opening, joining, leaving and resigning a game.

use super::*;

#[tokio::test]
async fn a_game_starts_when_its_seats_are_full() {
    let club = Club::new().await;
    let lobby = club.ok("gil", "/game new duel").await;
    club.ok("ann", &lobby.button("Join as Blue")).await;
    club.refused("ann", "/order bid 1", "not started").await;
    let start =
        club.ok("ben", "/game join").await.says("**Red**").posts(&Seed::numbered(7, 0).hash());
    assert_eq!(start.pings(), ["ben", "ann"]);
    let phase = start.posts.last().unwrap();
    assert_eq!(
        phase.text,
        "**Report of turn 1**\nThe table is laid.\n<@ben> <@ann>: bids for turn 1."
    );
    assert_eq!(phase.files[0].name, "map.png");
    club.refused("cat", "/game join", "No seat is free").await;
    club.refused("cat", "/done", "no seat").await;
    club.refused("ann", "/game new duel", "one game").await;
}

#[tokio::test]
async fn nobody_holds_two_seats() {
    let club = Club::new().await;
    club.refused("ann", "/game new duel opponent:<@ann>", "your own opponent").await;
    club.refused("ann", "/game new duel side:green", "`red` or `blue`").await;
    club.refused("ann", "/game new deul", "Did you mean `duel`?").await;
    club.ok("ann", "/game new duel side:red").await;
    club.refused("ann", "/game join blue", "already play Red").await;
}

#[tokio::test]
async fn an_invited_players_seat_is_kept_until_they_decline() {
    let club = Club::new().await;
    let lobby = club.ok("ann", "/game new duel opponent:<@ben>").await.says("**Red**");
    assert_eq!(lobby.pings(), ["ben"]);
    club.ok("ben", "/game list").await.says("<#club> Duel, as Blue: **you are invited**");
    club.refused("cat", "/game join", "kept for <@ben>").await;
    club.refused("cat", &lobby.button("Decline"), "no seat").await;
    club.ok("ben", &lobby.button("Decline")).await;
    club.ok("cat", "/game join").await.posts("bids for turn 1");
    club.refused("cat", &lobby.button("Decline"), "moved on").await;
}

#[tokio::test]
async fn a_lobby_gives_way_when_withdrawn_or_idle_for_three_days() {
    let club = Club::new().await;
    let first = club.ok("ann", "/game new duel side:red").await;
    club.refused("ben", "/game new duel", "already waiting").await;
    club.ok("ann", "/game leave").await.posts("withdraws");
    club.ok("ben", "/game new duel").await;
    club.refused("cat", &first.button("Join as Blue"), "earlier game").await;
    club.probe("UPDATE games SET touched_at = touched_at - 73 * 3600 * 1000").await;
    club.ok("cat", "/game new team").await.posts("never started");
}

#[tokio::test]
async fn the_bot_answers_at_once_to_the_end() {
    let club = Club::new().await;
    assert_eq!(club.ok("ann", "/game new duel opponent:bot").await.pings(), ["ann"]);
    let turn =
        club.ok("ann", "/order bid 9 done").await.posts("Seat 1 bid 2").posts("Report of turn 2");
    assert_eq!(turn.posts.len(), 1, "the bot's own move shares the post");
    club.ok("ann", "/done").await;
    let end = club.ok("ann", "/done").await.posts(&Seed::numbered(7, 0).reveal());
    assert_eq!(end.pings(), ["ann"]);
    assert_eq!(
        club.status().await,
        Status { turn: 3, over: true, winner: Some("red".into()), waiting: vec![] }
    );
    club.refused("ann", "/done", "is over").await;
    club.ok("zoe", "/map").await.says("Totals [9, 6]");

    let draws = club.ok("zoe", "/game log").await.reply.message.files.pop().unwrap();
    let expected: String =
        (0..6).map(|n| format!("{n}\t10\t{}\tluck\n", Seed::numbered(7, 0).draw(n, 10))).collect();
    assert_eq!(
        String::from_utf8(draws.bytes).unwrap(),
        format!("draw\tsides\tresult\tpurpose\n{expected}")
    );

    club.ok("ann", "/game new team opponent:bot").await.posts(&Seed::numbered(7, 1).hash());
    club.ok("zoe", &end.button("Dice")).await.says("**Duel**: the log of turn 3");
    club.refused("ann", &turn.button("Carry on"), "earlier game").await;
}

#[tokio::test]
async fn a_game_can_start_without_its_optional_seats_only() {
    let club = Club::new().await;
    club.ok("ann", "/game new team side:red").await;
    club.refused("ann", "/game start", "until its seats are filled").await;
    let lobby = club.ok("ben", "/game join blue").await;
    club.refused("zoe", "/game start", "Take a seat").await;
    assert_eq!(club.ok("ben", &lobby.button("Start now")).await.pings(), ["ann", "ben"]);
    club.refused("cat", "/game join", "No seat is free").await;
}

#[tokio::test]
async fn a_seat_keeps_its_secrets_and_draft_for_the_next_player() {
    let club = Club::new().await.duel().await;
    club.ok("ann", "/order hide pearl done").await;
    club.ok("ben", "/done").await;
    club.ok("ann", "/order bid 4").await;
    club.ok("ann", "/game leave").await;
    club.ok("ann", "/map").await.omits("pearl");
    club.ok("ben", "/game leave").await;
    club.refused("ben", "/game join red", "cannot change sides").await;
    club.ok("cat", "/game join red").await.says("Plan: [bid 4]");
    club.ok("cat", "/map").await.says("pearl");
    assert_eq!(club.draft("cat").await, "bid 4");
    club.ok("cat", "/game start bot:true").await.posts("Seat 1 bid 2");
}

#[tokio::test]
async fn a_seat_can_be_handed_to_one_player_and_taken_back_until_they_accept() {
    let club = Club::new().await.duel().await;
    club.refused("ann", "/game leave to:ben", "cannot take your seat").await;
    assert_eq!(club.ok("ann", "/game leave to:cat").await.pings(), ["cat"]);
    club.refused("zoe", "/game join", "kept for <@cat>").await;
    club.ok("ann", "/game join").await;
    let offer = club.ok("ann", "/game leave to:cat").await;
    club.ok("cat", &offer.button("Join as Red")).await.posts("takes over Red");
}

#[tokio::test]
async fn a_game_that_every_player_has_left_gives_way() {
    let club = Club::new().await.duel().await;
    club.ok("ann", "/game leave").await;
    club.ok("ben", "/game leave").await;
    club.ok("cat", "/game new duel").await.posts("Every player left");
}

#[tokio::test]
async fn resigning_asks_first_and_a_side_with_a_seat_left_plays_on() {
    let club = Club::new().await;
    club.ok("ann", "/game new team side:red").await;
    club.ok("ben", "/game join").await;
    club.ok("cat", "/game join").await;
    assert_eq!(club.status().await.waiting, ["red", "blue"]);
    club.ok("ann", "/done").await;
    club.ok("ben", "/done").await;
    let asked = club.ok("cat", "/game resign").await;
    assert!(asked.posts.is_empty());
    club.ok("cat", &asked.button("Resign")).await.posts("<@ann> <@ben>: bids for turn 2");
    club.refused("cat", "/done", "no seat").await;
    club.ok("ben", "/game resign confirm:true").await.posts("the game is over");
    assert_eq!(club.status().await.winner.unwrap(), "red");
}

#[tokio::test]
async fn the_list_puts_games_that_wait_for_me_first() {
    let club = Club::new().await.duel().await;
    club.next_door().duel().await;
    club.ok("ann", "/done").await;
    let list = "- <#annex> Duel, as Red: **waiting for you**: bids for turn 1\n- <#club> Duel, \
         as Red: waiting for others";
    club.ok("ann", "/game list").await.says(list);
    club.abroad().send("ann", "/game list").await.says("no game");
}

#[tokio::test]
async fn options_are_matched_like_names_and_announced() {
    let club = Club::with_the_real_games().await;
    club.refused("ann", "/game new sadras options:alternatng", "Did you mean `alternating`?").await;
    club.refused(
        "ann",
        "/game new saint-lucia options:french entry",
        "written `french-entry=A2134`",
    )
    .await;
    let opened = club.ok("ann", "/game new sadras opponent:bot options:First Broadside, alt").await;
    opened.posts("Options: By the book").posts("+2 firepower");
}

#[tokio::test]
async fn a_team_fills_its_seats_before_the_bot_starts_and_sees_only_its_own_drafts() {
    let club = Club::with_the_real_games().await;
    let lobby = club.ok("ann", "/game new sadras side:british options:teams").await;
    club.ok("ben", &lobby.button("Join as British van")).await;
    club.ok("cat", "/game join french").await;
    club.ok("ann", "/game start").await;
    club.ok("ben", "/order all: keep away 9").await;
    club.ok("ann", "/order all: engage 4")
        .await
        .says("*British van is drafting:* `all: keep away 9`");
    club.ok("cat", "/game status").await.omits("keep away");
    club.refused("ann", "/order burford: tack", "from the British van").await;
}
