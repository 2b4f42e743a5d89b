//! Replacing a player, agreeing a draw and moving a game.

use super::*;

#[tokio::test]
async fn a_substitute_takes_over_a_seat_with_a_secret_draft_pending() {
    let club = Club::new().await.duel().await;
    club.ok("ben", "/order hide banana").await;
    club.both_done().await;
    let old = club.ok("ben", "/order hide cherry; bid 4").await;
    let asked = club.ok("mod", "/gm replace blue user:cat").await.says("in place of <@ben>");
    let replaced = club.ok("mod", &asked.button("Do it")).await;
    assert_eq!(replaced.pings(), ["ben", "cat"]);
    assert!(!format!("{:?}", replaced.posts).contains("cherry"));

    for line in [
        &old.button("Send"),
        &old.button("Preview"),
        &old.button("Edit"),
        &replaced.button("Catch up"),
        "/undo",
    ] {
        club.refused("ben", line, "no seat").await;
    }
    club.ok("ben", "/game log").await.omits("banana");
    let recap = club
        .ok("cat", &replaced.button("Catch up"))
        .await
        .says("You hid banana")
        .says("hide cherry, bid 4");
    assert_eq!(recap.says("Report of turn 1").reply.message.files.len(), 1);
    club.ok("ann", "/done").await;
    assert_eq!(club.ok("cat", "/done").await.posts("Seat 1 bid 4").pings(), ["ann", "cat"]);
    club.refused("mod", "/gm replace red user:ben", "another side's secrets").await;
    club.refused("mod", "/gm replace red user:cat", "already plays").await;
}

#[tokio::test]
async fn a_gm_who_plays_can_replace_an_opponent_unasked_only_once_they_have_gone_quiet() {
    let club = Club::new().await.duel().await;
    club.ok("ann", "/done").await;
    club.ok("ann", "/gm replace blue bot:true confirm:true").await.says("waits for Blue");
    club.wait(7 * DAY).await;
    club.ok("ann", "/gm replace blue bot:true confirm:true")
        .await
        .posts("gives Blue to the bot")
        .posts("Seat 1 bid 2");
    club.ok("ben", "/game join").await.says("You play **Blue**");
}

#[tokio::test]
async fn a_draw_needs_the_other_side_and_its_offer_lapses() {
    let club = Club::new().await;
    club.ok("ann", "/game new endless side:red").await;
    club.ok("ben", "/game join").await;
    club.refused("zoe", "/game draw", "no seat").await;
    let offer = club.ok("ben", "/game draw").await.posts("offers a draw");
    club.ok("ben", "/game draw").await.says("waits for Red");
    club.refused("zoe", &offer.button("Agree"), "for a player of Red").await;
    club.both_done().await;
    club.both_done().await;
    club.refused("ann", &offer.button("Agree"), "No such proposal").await;
    club.ok("ben", "/game draw").await;
    club.both_done().await;
    club.ok("ann", "/game draw").await.posts("agreed to a draw").posts("seed was");
    assert_eq!(
        club.status().await,
        Status { turn: 4, over: true, winner: None, waiting: Vec::new() }
    );
    club.ok("ann", "/game new duel opponent:bot").await;
    club.refused("ann", "/game draw", "bot").await;
}

#[tokio::test]
async fn a_game_is_moved_by_its_gm_or_from_a_broken_channel_by_a_player_and_never_across_servers() {
    let club = Club::new().await.duel().await;
    let annex = club.next_door();
    for user in ["ben", "mod"] {
        annex.refused(user, "/gm move 1", "no such game").await;
    }
    assert!(!annex.abroad().send("ann", "/gm move 1").await.reply.ok);
    annex
        .ok("ann", "/gm move 1")
        .await
        .posts("from <#club> to <#annex>")
        .posts("The table is laid");
    assert!(club.posts().await[0].text.contains("<#annex>"));
    club.refused("ann", "/done", "no game").await;

    annex.referee.run(annex.request("ann", "/done")).await;
    let post = annex.referee.next_post(&annex.channel).await.unwrap().unwrap();
    annex.referee.park_post(post.id, "The channel has been deleted.").await.unwrap();
    club.ok("ben", "/gm move 1").await;
    club.ok("ben", "/done").await.posts("Report of turn 1");
}

#[tokio::test]
async fn a_game_is_not_moved_to_where_a_later_one_would_hide_it() {
    let club = Club::new().await.duel().await;
    let annex = club.next_door().duel().await;
    annex.ok("ann", "/gm end confirm:true").await;
    annex.refused("ann", "/gm move 1", "opened after that game").await;
    club.ok("ann", "/done").await;
}

#[tokio::test]
async fn one_who_declines_a_seat_has_seen_none_of_its_secrets() {
    let club = Club::new().await.duel().await;
    let offer = club.ok("ann", "/game leave to:cat").await;
    club.ok("cat", &offer.button("Decline")).await;
    club.ok("ben", "/game leave").await;
    club.ok("cat", "/game join blue").await.posts("takes over Blue");
}

#[tokio::test]
async fn a_freeform_seat_that_has_resigned_is_filled_and_awaited_again() {
    for (fill, then) in [("user:dan", "/game recap"), ("", "/game join")] {
        let club = Club::with_the_real_games().await;
        club.ok("cat", "/game new freeform seats:France, Austria, Russia").await;
        for user in ["ann", "ben", "eve"] {
            club.ok(user, "/game join").await;
        }
        club.ok("eve", "/game resign confirm:true").await;
        assert_eq!(club.status().await.waiting, ["france", "austria"]);

        club.ok("cat", &format!("/gm replace russia {fill} confirm:true")).await;
        club.ok("dan", then).await.says("You play **Russia**");
        assert_eq!(club.status().await.waiting, ["france", "austria", "russia"]);
        club.ok("dan", "/o Burn Moscow; done").await;
        club.both_done().await;
        club.ok("cat", "/game status").await.says("Burn Moscow");
    }
}
