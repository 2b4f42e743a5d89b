//! A GM who plays gains no win without the opponent's consent or real absence. Ann is that GM.

use super::*;

#[tokio::test]
async fn a_shorter_clock_takes_nobodys_seat_and_wins_nothing() {
    let club = Club::new().await.timed().await;
    club.ok("ann", "/gm clock deadline:10m").await.says("waits for Blue");
    club.quiet_for(12 * MINUTE).await;
    club.ok("ann", "/gm replace blue bot:true confirm:true").await.says("waits for Blue");
    club.ok("ann", "/gm end winner:red confirm:true").await.says("waits for Blue");

    let status = club
        .ok("zoe", "/game status")
        .await
        .says("Blue: <@ben>")
        .says("shorten the deadlines waits for Blue");
    assert!(!status.reply.status.unwrap().over);
}

#[tokio::test]
async fn a_shorter_clock_runs_once_it_is_agreed_and_a_longer_one_at_once() {
    let club = Club::new().await.timed().await;
    club.ok("ann", "/gm clock deadline:3 days").await.posts(&club.due_in(3 * DAY));
    let asked = club.ok("ann", "/gm clock deadline:1h").await;
    club.ok("ben", &asked.button("Agree"))
        .await
        .posts("with the consent of Blue")
        .posts(&club.due_in(HOUR));
}

#[tokio::test]
async fn taking_the_clock_away_does_not_take_away_the_promise() {
    let club = Club::new().await.timed().await;
    club.ok("ann", "/gm clock deadline:30 days").await;
    club.ok("ann", "/gm clock deadline:off").await;
    club.ok("ann", "/gm clock deadline:2 days").await.says("waits for Blue");
    club.wait(8 * DAY).await;
    club.ok("ann", "/gm replace blue bot:true confirm:true").await.says("waits for Blue");
    club.wait(22 * DAY).await;
    club.ok("ann", "/gm replace blue bot:true confirm:true").await.posts("gives Blue to the bot");
}

#[tokio::test]
async fn a_first_clock_of_less_than_a_day_needs_consent() {
    let club = Club::new().await.duel().await;
    club.ok("ann", "/gm clock deadline:23h misses:1").await.says("waits for Blue");
    club.ok("ann", "/gm clock deadline:1 day").await.posts(&club.due_in(DAY));
}

#[tokio::test]
async fn nobody_is_absent_while_away_or_before_a_deadline_that_was_put_off() {
    for (user, line) in [("ben", "/game away 20 days"), ("mod", "/gm extend 20 days")] {
        let club = Club::new().await.timed().await;
        club.ok(user, line).await;
        club.wait(10 * DAY).await;
        club.ok("ann", "/gm replace blue bot:true confirm:true").await.says("waits for Blue");
    }
}

#[tokio::test]
async fn one_missed_deadline_allows_a_substitute_and_three_a_win() {
    let club = Club::new().await.timed().await;
    club.ok("ann", "/done").await;
    club.wait(PHASE).await.posts("Blue: absent");
    club.ok("ann", "/gm replace blue bot:true confirm:true").await.posts("gives Blue to the bot");
    club.ok("ann", "/gm end winner:red confirm:true").await.says("waits for Blue");

    for _ in 0..2 {
        club.ok("ann", "/done").await;
        club.wait(2 * DAY).await;
    }
    club.ok("ann", "/gm end winner:red confirm:true").await.posts("as a win for Red");
}

#[tokio::test]
async fn a_bot_in_a_persons_seat_consents_to_nothing_and_she_still_answers_for_it() {
    let club = Club::new().await;
    club.ok("ann", "/campaign new campaign:endless, duel side:red").await;
    club.ok("ben", "/game join").await;
    club.both_done().await;
    club.ok("ben", "/game leave").await;
    club.ok("ann", "/game start bot:true").await;

    for power in ["edit red 50", "rewind 1.2", "end winner:red"] {
        let asked =
            club.ok("ann", &format!("/gm {power} confirm:true")).await.says("waits for Blue");
        assert_eq!(asked.pings(), ["ben"]);
    }
    club.refused("zoe", "/game answer agree:true", "for a player of Blue").await;
    club.ok("ben", "/game answer agree:true").await.posts("<@ann> 2 · <@ben> 0");
    club.ok("ann", "/campaign next").await.posts("Blue: free");
}

#[tokio::test]
async fn a_bot_that_has_always_had_its_seat_agrees() {
    let club = Club::new().await;
    club.ok("ann", "/game new duel opponent:bot").await;
    club.ok("ann", "/gm edit red 50 confirm:true").await.posts("edits the position");
}

#[tokio::test]
async fn a_run_of_phases_cannot_be_forced_past_an_opponent() {
    let club = Club::new().await.timed().await;
    club.ok("ann", "/gm force confirm:true").await.posts("forces");
    let asked = club.ok("ann", "/gm force confirm:true").await.says("waits for Blue");
    assert_eq!(club.status().await.turn, 2);

    club.ok("ben", &asked.button("Agree")).await.posts("with the consent of Blue, forces");
    club.ok("mod", "/gm force confirm:true").await;
    assert_eq!(club.status().await.turn, 4);
}

#[tokio::test]
async fn a_deadline_stops_waiting_for_one_who_is_back_has_sent_or_has_left() {
    for line in ["/game away back", "/done", "/game leave"] {
        let club = Club::new().await.timed().await;
        club.ok("ben", "/game away 26 days").await.posts(&club.due_in(27 * DAY));
        club.quiet_for(5 * DAY).await;

        let heard = club.ok("ben", line).await.posts(&club.due_in(2 * DAY));
        assert!(heard.pings().contains(&"ann"), "{line}");
        club.wait(PHASE).await.posts("Time is up");
    }
}

#[tokio::test]
async fn coming_back_takes_away_neither_an_extension_nor_anothers_absence() {
    let club = Club::new().await.timed().await;
    club.ok("mod", "/gm extend 1 day").await;
    club.ok("ben", "/game away 26 days").await;
    club.ok("ann", "/game away 9 days").await;
    club.ok("ben", "/game away back").await.posts(&club.due_in(10 * DAY));
    club.ok("ann", "/game away back").await.posts(&club.due_in(3 * DAY));
}

#[tokio::test]
async fn an_offer_of_a_draw_is_shown_while_it_stands_and_when_it_lapses() {
    let club = Club::new().await.timed().await;
    club.ok("ben", "/game draw").await;
    club.both_done().await;
    club.ok("zoe", "/game status").await.says("<@ben>'s offer of a draw waits for Red");
    club.both_done().await.posts("<@ben>'s offer of a draw has lapsed");
    club.ok("zoe", "/game status").await.says("offer of a draw has lapsed");

    assert!(club.both_done().await.posts.iter().all(|post| !post.text.contains("lapsed")));
    club.ok("zoe", "/game status").await.omits("lapsed");
}

#[tokio::test]
async fn spectators_cannot_fill_the_record_with_dice_or_use_up_a_players() {
    let club = Club::new().await.duel().await;
    club.refused("zoe", "/roll 1000d6r<6", "2000 dice at most").await;
    for spectator in 0..10 {
        club.send(&format!("s{spectator}"), "/roll 1d100000r<=99999").await;
    }
    club.refused("zoe", "/roll 1d6", "limit of 5000 dice for spectators").await;

    let drawn: u32 = club.probe("SELECT count(*) || '' FROM draws").await[0].parse().unwrap();
    assert!((5000..7000).contains(&drawn), "{drawn}");
    club.ok("ben", "/roll 1d6").await;
    club.ok("zoe", "/roll 1d6 private:true").await;
}
