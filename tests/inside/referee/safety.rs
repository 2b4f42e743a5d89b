//! Races, restarts, failed writes, damaged games, secrets and the outbox.

use std::time::Duration;

use super::*;

fn reports(posts: &[Message]) -> usize {
    posts.iter().filter(|post| post.text.contains("Report of turn")).count()
}

#[tokio::test]
async fn a_change_that_races_the_last_done_is_played_or_handed_back() {
    for change_first in [true, false] {
        let club = Club::new().await.duel().await;
        club.ok("ann", "/order bid 3 done").await;
        let change = club.referee.run(club.request("ann", "/order bid 8 done"));
        let done = club.referee.run(club.request("ben", "/done"));
        let change = if change_first {
            tokio::join!(biased; change, done).0
        } else {
            tokio::join!(biased; done, change).1
        };
        let posts = club.posts().await;
        assert_eq!((reports(&posts), change.ok), (1, change_first));
        assert!(posts[0].text.contains(if change_first { "Seat 0 bid 8" } else { "Seat 0 bid 3" }));
        assert_eq!(
            (club.status().await.waiting.len(), club.draft("ann").await),
            (2, String::new())
        );
        let kept = club.ok("ann", "/order edit:true").await.form().text;
        assert_eq!(kept, if change_first { "" } else { "bid 8 done" });
    }
}

#[tokio::test]
async fn a_double_tap_does_not_send_the_next_turn() {
    let club = Club::new().await;
    club.ok("ann", "/game new duel opponent:bot").await;
    let done = || club.referee.run(club.request("ann", "/done"));
    let (first, second) = tokio::join!(biased; done(), done());
    assert_eq!((first.ok, second.ok, club.status().await.turn), (true, false, 2));
}

#[tokio::test]
async fn a_restart_loses_nothing_and_an_interaction_applies_once() {
    let folder = tempfile::tempdir().unwrap();
    let url = format!("sqlite://{}", folder.path().join("games.db").display());
    let club = Club::at(&url).await.duel().await;
    club.ok("ann", "/order bid 3 done").await;
    let done = Request { interaction: Some(InteractionId::new(1)), ..club.request("ben", "/done") };
    tokio::join!(club.referee.run(done.clone()), club.referee.run(done.clone()));
    club.referee.run(club.request("ann", "/order bid 4")).await;
    club.referee.close().await;

    let club = Club::at(&url).await;
    assert_eq!(club.referee.channels_due().await.unwrap(), [ChannelId::new("club")]);
    let again = club.run(done).await.says("arrived twice");
    assert_eq!((reports(&again.posts), again.posts[0].files.len()), (1, 1));
    club.ok("ann", &again.button("Carry on"))
        .await
        .posts(&format!("bid 4 and rolled {}", Seed::numbered(7, 0).draw(2, 10)));
    assert_eq!(club.probe("SELECT turn || '' FROM snapshots ORDER BY step").await, ["1", "2", "2"]);
}

#[tokio::test]
async fn a_failed_write_leaves_no_part_of_the_command() {
    let club = Club::new().await.duel().await;
    club.ok("ann", "/done").await;
    club.probe(
        "CREATE TRIGGER full BEFORE INSERT ON posts BEGIN SELECT raise(ABORT, 'disk full'); END",
    )
    .await;
    let done = Request { interaction: Some(InteractionId::new(1)), ..club.request("ben", "/done") };
    club.run(done.clone()).await.says("nothing was changed");
    assert_eq!(
        (club.status().await.turn, club.probe("SELECT purpose FROM draws").await.len()),
        (1, 0)
    );
    club.probe("DROP TRIGGER full").await;
    club.run(done).await.posts("Report of turn 1");
}

#[tokio::test]
async fn a_game_that_will_not_load_says_why_and_can_be_ended() {
    let damage = [
        ("UPDATE snapshots SET position = '{' WHERE game = 1", "damaged"),
        ("UPDATE snapshots SET version = 9 WHERE game = 1", "newer Adjutant"),
        ("UPDATE games SET rules = 'chess' WHERE id = 1", "no rules called chess"),
        ("DELETE FROM snapshots WHERE game = 1", "missing"),
    ];
    for (sql, why) in damage {
        let club = Club::new().await.duel().await;
        let other = club.next_door().duel().await;
        club.probe(sql).await;
        club.refused("ann", "/done", why).await;
        club.ok("ann", "/game status").await.says(why);
        other.ok("ann", "/done").await;
        club.ok("ann", "/game resign confirm:true").await.posts(&Seed::numbered(7, 0).reveal());
        assert_eq!(club.status().await.winner.unwrap(), "blue");
        club.ok("ann", "/game new duel").await;
    }
}

#[tokio::test]
async fn a_panic_changes_nothing_and_a_failed_map_blocks_nothing() {
    let club = Club::new().await.duel().await;
    club.ok("ann", "/done").await;
    club.refused("ben", "/order panic done", "fault in Adjutant")
        .await
        .button("Edit what you typed");
    club.ok("ben", "/order smudge done").await.posts("could not be drawn").posts("bids for turn 2");
    club.refused("ben", "/map", "could not be drawn").await;
}

#[tokio::test]
async fn one_seats_secrets_change_nothing_that_others_hear() {
    let mut heard_by_others = Vec::new();
    for secrets in ["hide pearl", "hide ruby; hide opal"] {
        let club = Club::new().await.duel().await;
        let mut heard = club.ok("ann", &format!("/order {secrets} done")).await.posts;
        heard.extend(club.ok("ben", "/order hide coal done").await.posts);
        club.ok("ann", &format!("/order {secrets}")).await;
        club.ok("ann", "/game log").await.says("`1.s1` You hid");
        heard.push(club.ok("ann", "/map share:true").await.reply.message);
        for user in ["ben", "zoe"] {
            for line in [
                "/map",
                "/preview",
                "/unit purse",
                "/help",
                "/order",
                "/game log",
                "/game status",
                "/order x",
            ] {
                heard.push(club.send(user, line).await.reply.message);
            }
        }
        club.ok("ben", "/game log").await.says("`1.s1` You hid coal.\n`1.3` Seat 1");
        heard_by_others.push(heard);
    }
    assert_eq!(heard_by_others[0], heard_by_others[1]);
}

#[tokio::test]
async fn a_button_shows_no_game_of_another_channel() {
    let club = Club::new().await;
    let dice = club.ok("ann", "/game new duel opponent:bot").await.button("Dice");
    club.next_door().duel().await.refused("ann", &dice, "earlier game").await;
}

#[tokio::test]
async fn a_delayed_post_holds_its_channel_and_a_parked_one_does_not() {
    let club = Club::new().await;
    let Club { referee, channel, .. } = &club;
    referee.run(club.request("ann", "/game new duel opponent:bot")).await;
    assert_eq!(referee.posts_waiting().await, [channel.clone()].into());
    let first = referee.next_post(channel).await.unwrap().unwrap();
    referee.retry_post(first.id, Duration::from_secs(3600)).await.unwrap();
    assert!(
        referee.next_post(channel).await.unwrap().is_none()
            && referee.channels_due().await.unwrap().is_empty()
    );
    referee.retry_post(first.id, Duration::from_millis(1)).await.unwrap();
    assert_eq!(referee.posts_waiting().await, [channel.clone()].into());
    let again = referee.next_post(channel).await.unwrap().unwrap();
    assert_eq!((again.id, again.nonce, again.attempts), (first.id, first.nonce, 2));

    referee.park_post(first.id, "Let me post here.").await.unwrap();
    let told = club.ok("ann", "/help").await.says("Let me post here.").posts("Report of turn 1");
    club.ok("ann", "/help").await.omits("Let me post");
    club.ok("ann", "/game status").await.says("1 post could not be sent");
    assert_eq!(club.ok("ann", &told.button("Post again")).await.posts, [first.message]);
    club.refused("ann", "/game retry", "No post").await;
}
