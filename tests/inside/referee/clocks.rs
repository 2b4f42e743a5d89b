//! Deadlines, with a clock that moves only when told to.

use super::*;

#[tokio::test]
async fn only_the_late_are_reminded_and_only_once_and_grace_is_given() {
    let club = Club::new().await.timed().await;
    club.ok("ann", "/done").await;
    club.quiet_for(36 * HOUR - INSTANT).await;
    assert_eq!(club.wait(INSTANT).await.posts(&club.due_in(12 * HOUR)).pings(), ["ben"]);
    club.quiet_for(13 * HOUR - INSTANT).await;
    club.ok("ben", "/done").await.posts("Report of turn 1").posts(&club.due_in(2 * DAY));
    club.quiet_for(DAY).await;
}

#[tokio::test]
async fn the_deadline_the_last_done_and_a_force_together_give_one_resolution_one_map_and_no_later_ping()
 {
    for first in 0..3 {
        let club = Club::new().await.timed().await;
        club.ok("ann", "/done").await;
        club.wait(PHASE - INSTANT).await;
        club.referee.time().skip(INSTANT);
        // All three queue behind this, each having seen the same phase.
        let gate = club.referee.locks().ticket(&club.channel);
        let held = gate.wait().await;
        let mut racers = Vec::new();
        for nth in 0..3 {
            let racer = club.clone();
            racers.push(tokio::spawn(async move {
                match (first + nth) % 3 {
                    0 => racer.referee.pass_time(SignedDuration::ZERO).await.unwrap(),
                    1 => drop(racer.referee.run(racer.request("ben", "/done")).await),
                    _ => drop(
                        racer.referee.run(racer.request("mod", "/gm force confirm:true")).await,
                    ),
                }
            }));
            while club.referee.locks().tickets(&club.channel) < nth + 2 {
                tokio::task::yield_now().await;
            }
        }
        drop(held);
        for racer in racers {
            racer.await.unwrap();
        }
        let heard = club.wait(DAY).await.posts("Report of turn 1");
        assert_eq!(heard.posts.iter().flat_map(|post| &post.files).count(), 1);
        assert_eq!(heard.pings(), ["ann", "ben"]);
        assert_eq!(club.probe("SELECT count(*) || '' FROM draws").await, ["2"]);
        assert_eq!(club.status().await.turn, 2);
    }
}

#[tokio::test]
async fn a_player_who_drafted_and_one_with_nothing_to_order_are_not_marked_absent() {
    let club = Club::new().await.timed().await;
    club.ok("ann", "/gm clock misses:1").await;
    club.ok("ben", "/order hide nothing done").await;
    club.ok("ann", "/done").await;
    for _ in ["as they come", "sealed"] {
        club.ok("ann", "/order bid 3").await;
        let heard =
            club.wait(PHASE).await.posts("Red: its draft counts as sent").posts("Seat 0 bid 3");
        assert!(heard.posts.iter().all(|post| !post.text.contains("absent")));
    }
    club.ok("zoe", "/game status").await.says("Red: <@ann> (to send) · Blue: <@ben>");
    club.wait(PHASE).await.posts("Red: absent (1 of 1)").posts("Blue: standing orders carry on");
}

#[tokio::test]
async fn three_misses_running_offer_the_seat_which_the_bot_holds_until_somebody_takes_it() {
    let club = Club::new().await.timed().await;
    let miss = async |says: &str| {
        club.ok("ann", "/done").await;
        club.wait(PHASE).await.posts(says)
    };
    miss("Blue: absent (1 of 3)").await;
    club.both_done().await;
    miss("(1 of 3)").await;
    miss("(2 of 3)").await;
    let offer = miss("offered to a substitute").await;
    assert!(
        offer.posts.iter().any(|post| post.text.contains("<@ann>: as GM") && post.pings.len() == 2)
    );
    club.refused("ben", "/done", "no seat").await;
    club.ok("ann", &offer.button("Let the bot play")).await;
    club.ok("ann", "/done").await;
    assert_eq!(club.status().await.turn, 7);
    club.ok("cat", &offer.button("Join as Blue")).await.says("You play **Blue**");
}

#[tokio::test]
async fn a_game_that_everybody_has_left_stops_its_clock() {
    let club = Club::new().await.timed().await;
    club.wait(3 * PHASE).await.posts("offered to a substitute");
    club.quiet_for(50 * DAY).await;
    club.ok("ann", "/game join").await.says(&club.due_in(2 * DAY));
}

#[tokio::test]
async fn a_pause_keeps_the_time_left_and_an_extension_adds_to_it() {
    let club = Club::new().await.timed().await;
    club.quiet_for(DAY).await;
    club.ok("ann", "/gm pause").await;
    club.quiet_for(30 * DAY).await;
    club.ok("ann", "/gm resume").await.posts(&club.due_in(DAY));
    club.ok("ann", "/gm extend 12h").await.posts(&club.due_in(36 * HOUR));
    club.refused("ann", "/gm extend 12", "not a length of time").await;
    club.wait(37 * HOUR - INSTANT).await;
    club.wait(INSTANT).await.posts("Time is up");
    club.ok("ann", "/gm clock off").await;
    club.quiet_for(30 * DAY).await;
}

#[tokio::test]
async fn a_player_who_is_away_has_a_day_after_coming_back_in_this_phase_and_the_next() {
    let club = Club::new().await.timed().await;
    club.ok("ben", "/game away 10 days").await.posts(&club.due_in(11 * DAY));
    club.quiet_for(5 * DAY).await;
    club.both_done().await.posts(&club.due_in(6 * DAY));
    club.ok("ben", "/game away back").await.posts(&club.due_in(2 * DAY));
    club.both_done().await.posts(&club.due_in(2 * DAY));
}

#[tokio::test]
async fn a_clock_survives_a_restart_and_downtime_costs_nobody_a_minute() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.db");
    let club = Club::at(path.to_str().unwrap()).await.timed().await;
    club.wait(47 * HOUR).await;
    club.referee.close().await;

    let club = Club::at(path.to_str().unwrap()).await;
    club.referee.time().skip(7 * DAY);
    club.referee.tick().await.unwrap();
    club.ok("zoe", "/game status").await.says(&club.due_in(HOUR));
    club.quiet_for(2 * HOUR - MINUTE).await;
    club.referee.time().skip(MINUTE);
    club.referee.tick().await.unwrap();
    club.wait(SignedDuration::ZERO).await.posts("Time is up");
}

#[tokio::test]
async fn a_deadline_pauses_a_game_that_cannot_be_posted_to_or_played_and_holds_up_no_other() {
    let club = Club::new().await.timed().await;
    let broken = club.next_door().timed().await;
    let sound = club.visit("attic").timed().await;
    broken.ok("ann", "/order panic").await;
    club.referee.pass_time(2 * DAY).await.unwrap();
    let reminder = club.referee.next_post(&club.channel).await.unwrap().unwrap();
    club.referee.park_post(reminder.id, "The channel has been deleted.").await.unwrap();
    sound.wait(HOUR).await.posts("Report of turn 1");
    club.wait(SignedDuration::ZERO)
        .await
        .posts("never reached this channel, so the clock is paused");
    broken.wait(SignedDuration::ZERO).await.posts("could not be played");
    broken.quiet_for(30 * DAY).await;
    assert_eq!((club.status().await.turn, broken.status().await.turn), (1, 1));
}

#[tokio::test]
async fn a_new_deadline_pings_those_whom_it_binds() {
    let club = Club::new().await.timed().await;
    club.ok("ann", "/done").await;
    assert_eq!(
        club.ok("mod", "/gm clock 10 minutes").await.posts(&club.due_in(10 * MINUTE)).pings(),
        ["ben"]
    );
    assert!(club.ok("ann", "/gm clock grace:1h").await.pings().is_empty());
}
