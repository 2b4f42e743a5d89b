//! The GM's powers. Ann opens each game, so she is a GM who plays; `mod` manages the channel and
//! does not.

use super::*;

/// A use of each power over the channel's own game, but for laying a map, which takes a file.
const POWERS: &[&str] = &[
    "/gm act red",
    "/gm act blue",
    "/gm act blue orders:nonsense",
    "/gm act blue orders:done",
    "/gm edit",
    "/gm edit nonsense",
    "/gm edit red 3",
    "/gm edit red 3 confirm:true",
    "/gm table bonus",
    "/gm rewind 1.2",
    "/gm rewind 1.s1",
    "/gm rewind 1.2 confirm:true",
    "/gm clock 2 days",
    "/gm pause",
    "/gm resume",
    "/gm extend 1h",
    "/gm replace blue user:ann confirm:true",
    "/gm replace blue bot:true confirm:true",
    "/gm ruling Play on",
    "/gm repost",
    "/gm deputy dan",
    "/gm setup",
    "/gm force",
    "/gm force confirm:true",
    "/gm end",
    "/gm end blue confirm:true",
    "/gm name zoe",
];

#[test]
fn the_list_of_powers_is_whole() {
    for spec in specs()
        .iter()
        .filter(|spec| spec.path[0] == "gm" && !["move", "map"].contains(&spec.path[1]))
    {
        assert!(POWERS.iter().any(|line| line.starts_with(&spec.name())), "{}", spec.name());
    }
}

#[tokio::test]
async fn nobody_but_the_gm_and_managers_has_any_power_and_none_reaches_across_servers() {
    let club = Club::new().await.duel().await;
    for line in POWERS {
        club.refused("ben", line, "for the GM").await;
        let heard = club.abroad().send("mod", line).await;
        assert!(!heard.reply.ok && heard.posts.is_empty(), "{line}");
    }
    club.ok("ann", "/gm name zoe").await.posts("names <@zoe> the GM");
    club.refused("ann", "/gm force", "for the GM, <@zoe>").await;
    club.ok("zoe", "/gm force").await;
}

#[tokio::test]
async fn a_gm_who_plays_learns_no_enemy_secret_from_any_power_even_after_leaving_the_seat() {
    for leaves in [false, true] {
        let club = Club::new().await.duel().await;
        club.ok("ann", "/done").await;
        club.ok("ben", "/order hide banana done").await;
        club.ok("ben", "/order hide cherry").await;
        if leaves {
            club.ok("ann", "/game leave").await;
        }
        for line in
            POWERS.iter().chain(&["/game log", "/game export", "/game luck", "/game status"])
        {
            let Heard { reply, posts } = club.send("ann", line).await;
            for message in posts.iter().chain([&reply.message]) {
                let files = message.files.iter().map(|file| String::from_utf8_lossy(&file.bytes));
                let all = format!(
                    "{} {:?} {}",
                    message.text,
                    message.rows,
                    adjutant::internals::text::join(files, " ")
                );
                assert!(!all.contains("banana") && !all.contains("cherry"), "{line}: {all}");
            }
        }
    }
}

#[tokio::test]
async fn a_neutral_gm_acts_for_a_seat_on_the_record_and_cannot_then_join_the_other_side() {
    let club = Club::new().await.duel().await;
    club.ok("ben", "/order hide banana").await;
    club.refused("ann", "/gm act blue", "cannot act for Blue").await;
    let drafted = club.ok("mod", "/gm act blue orders:bid 4").await.says("hide banana, bid 4");
    assert!(!drafted.posts[0].text.contains("bid 4"));
    club.ok("mod", &drafted.button("Send for Blue")).await.posts("<@mod> sends orders for Blue");
    club.ok("ann", "/done").await.posts("Seat 1 bid 4");
    club.ok("zoe", "/game log").await.says("<@mod> sends orders for Blue");
    club.ok("ann", "/game leave").await;
    club.refused("mod", "/game join red", "know its secrets").await;
}

#[tokio::test]
async fn a_gm_whose_orders_for_a_seat_are_refused_has_still_seen_into_it() {
    let club = Club::new().await.duel().await;
    club.ok("ben", "/order hide banana").await;
    let heard = club.send("mod", "/gm act blue orders:jump").await.says("looks like `bid 10`");
    assert!(!heard.reply.ok && heard.reply.message.rows.is_empty());
    assert!(heard.posts.len() == 1 && !heard.posts[0].text.contains("jump"));
    assert_eq!(club.draft("ben").await, "hide banana");
    club.ok("zoe", "/game log").await.says("<@mod> tries to act for Blue");
    club.ok("ann", "/game leave").await;
    club.refused("mod", "/game join red", "know its secrets").await;
}

#[tokio::test]
async fn forcing_asks_first_and_plays_drafts_once_whether_sealed_or_not() {
    let club = Club::new().await.duel().await;
    for turn in [1, 2] {
        club.ok("ben", "/order bid 3").await;
        let asked = club.ok("ann", "/gm force").await.says("without waiting for Red and Blue");
        assert!(asked.posts.is_empty());
        let forced = club
            .ok("ann", &asked.button("Force it"))
            .await
            .posts("Seat 1 bid 3")
            .posts("Seat 0 bid 0");
        assert_eq!(forced.posts.iter().flat_map(|post| &post.files).count(), 1);
        club.refused("ann", &asked.button("Force it"), "moved on").await;
        assert_eq!(club.status().await.turn, turn + 1);
    }
}

#[tokio::test]
async fn a_rewind_by_a_gm_who_plays_needs_consent_and_hands_the_orders_back() {
    let club = Club::new().await.duel().await;
    let old = club.ok("ann", "/order bid 5").await.button("Send");
    club.ok("ben", "/order bid 2").await;
    club.both_done().await;
    club.ok("ann", "/gm ruling Bids are final").await;
    let asked =
        club.ok("ann", "/gm rewind 1.3").await.says("2 public entries").says("Blue must agree");
    club.refused("ben", "/game answer true", "No such proposal").await;
    let tabled = club.ok("ann", &asked.button("Ask them")).await.posts("proposes to rewind");
    assert_eq!(tabled.pings(), ["ben"]);
    club.ok("ann", &tabled.button("Agree")).await.says("waits for Blue");
    club.refused("mod", &tabled.button("Agree"), "for a player of Blue").await;
    assert_eq!(club.status().await.turn, 2);

    let done = club.ok("ben", &tabled.button("Agree")).await.posts("with the consent of Blue");
    assert_eq!((done.pings(), club.status().await.turn), (vec!["ann", "ben"], 1));
    assert_eq!([club.draft("ann").await, club.draft("ben").await], ["bid 5", "bid 2"]);
    club.refused("ann", &old, "moved on").await;
    club.refused("ben", &tabled.button("Agree"), "No such proposal").await;
    club.ok("zoe", "/game log")
        .await
        .says("`1.2` **(void)**")
        .says("`1.4` ⚖ <@ann>")
        .says("`2.1` ⚖ <@ann> rules");
    for (entry, why) in [
        ("1.2", "already"),
        ("2.1", "already"),
        ("1.1", "setting the game up"),
        ("9.9", "no entry"),
    ] {
        club.refused("mod", &format!("/gm rewind {entry}"), why).await;
    }
}

#[tokio::test]
async fn an_edit_is_checked_by_the_game_unseals_orders_and_can_be_refused_lapse_or_be_rewound() {
    let club = Club::new().await.duel().await;
    club.refused("mod", "/gm edit red 4; blue 2", "Try `red 5`").await;
    let refused = club.ok("ann", "/gm edit red 50 confirm:true").await.button("Refuse");
    club.ok("ben", &refused).await.posts("refuses");
    let lapsed = club.ok("ann", "/gm edit red 60 confirm:true").await.button("Agree");

    club.ok("ben", "/order bid 1 done").await;
    let asked = club.ok("mod", "/gm edit red 7").await.says("Red's total is 7.");
    club.ok("zoe", "/game status").await.says("[0, 0]");
    club.ok("mod", &asked.button("Do it")).await.posts("drafts again");
    assert_eq!((club.status().await.waiting.len(), club.draft("ben").await), (2, "bid 1".into()));
    club.refused("ben", &lapsed, "No such proposal").await;
    club.ok("zoe", "/game status").await.says("[7, 0]");
    club.ok("mod", "/gm rewind 1.2 confirm:true").await;
    club.ok("zoe", "/game status").await.says("[0, 0]");
}

#[tokio::test]
async fn a_house_table_is_checked_and_counts_in_its_own_game_alone() {
    let club = Club::new().await.duel().await;
    let annex = club.next_door().duel().await;
    let csv = club.ok("mod", "/gm table bonus").await.file().bytes;
    let upload = async |cell: &str| {
        let bytes = String::from_utf8(csv.clone())
            .unwrap()
            .replace("Bid,0", &format!("Bid,{cell}"))
            .into_bytes();
        let command: Command = "/gm table name:bon".parse().unwrap();
        let action =
            command.with("file", Value::Attachment { name: "a.csv".into(), bytes }).unwrap().into();
        club.act("mod", action).await
    };
    upload("lots").await.says("A bonus is a number");
    upload("0").await.says("the same");
    club.ok("mod", &upload("3").await.says("0 → 3").button("Do it")).await.posts("house version");
    for (club, totals) in [(&club, "[3, 3]"), (&annex, "[0, 0]")] {
        club.both_done().await;
        club.ok("zoe", "/game status").await.says(totals);
    }
}

#[tokio::test]
async fn a_repost_is_the_same_report_with_no_die_and_no_ping() {
    let club = Club::new().await.duel().await;
    let first = club.both_done().await.posts.remove(0);
    let again = club.ok("ann", "/gm repost").await;
    assert_eq!(again.posts[1], Message { pings: Vec::new(), ..first });
    assert_eq!(club.probe("SELECT count(*) || '' FROM draws").await, ["2"]);
}

#[tokio::test]
async fn a_game_that_will_not_load_can_be_rewound_or_ended() {
    let club = Club::new().await.duel().await;
    club.both_done().await;
    club.probe("UPDATE snapshots SET position = 'x' WHERE step = 2").await;
    club.refused("ann", "/done", "will not load").await;
    club.ok("mod", "/gm rewind 1.2 confirm:true").await;
    club.both_done().await;
    club.probe("UPDATE snapshots SET position = 'x'").await;
    club.probe("UPDATE games SET affairs = 'x'").await;
    club.ok("ann", "/gm end red confirm:true").await.says("waits for Blue");
    let asked =
        club.ok("ann", "/gm end reason:It is @everyone's bedtime").await.says("with no result");
    club.ok("ann", &asked.button("Do it")).await.posts("seed was").posts("@\u{200b}everyone");
    assert_eq!(
        club.status().await,
        Status { turn: 2, over: true, winner: None, waiting: Vec::new() }
    );
    club.refused("mod", "/gm rewind 1.2", "has ended").await;
    club.ok("zoe", "/game export").await;
    club.ok("ann", "/game new duel").await;
    club.ok("ann", "/gm end confirm:true").await.posts("withdraws");
}

#[tokio::test]
async fn a_rewind_with_no_entry_offers_the_latest_phases_that_stand() {
    let club = Club::new().await.duel().await;
    club.refused("mod", "/gm rewind", "nothing to take back").await;
    club.both_done().await;
    club.ok("ann", "/done").await;
    let offered =
        club.ok("mod", "/gm rewind").await.says("`2.1` Seat 0 bid 0").says("`1.2` Seat 0 bid 0");
    let asked = club.ok("mod", &offered.button("Before 2.1")).await;
    club.ok("mod", &asked.button("Do it")).await;
    club.ok("mod", "/gm rewind").await.says("`1.2`").omits("`2.1`");
}

#[tokio::test]
async fn a_repost_keeps_the_last_report_after_an_edit_and_drops_it_after_a_rewind() {
    let club = Club::new().await.duel().await;
    club.both_done().await;
    club.ok("mod", "/gm edit red 7 confirm:true").await;
    club.ok("mod", "/gm repost").await.posts("Report of turn 1");
    club.ok("mod", "/gm rewind 1.2 confirm:true").await;
    assert!(
        !format!("{:?}", club.ok("mod", "/gm repost").await.posts).contains("Report of turn 1")
    );
}

#[tokio::test]
async fn a_gm_with_no_seat_finds_the_game_in_their_list_and_their_powers_in_the_help() {
    let club = Club::new().await.duel().await;
    club.ok("ann", "/gm name zoe").await;
    club.ok("zoe", "/game list").await.says("as GM");
    club.ok("zoe", "/help").await.says("You are the GM").says("/gm force");
    club.ok("zoe", "/gm name ann").await;
    assert_eq!(
        club.ok("ann", "/game list").await.reply.message.text.lines().count(),
        2,
        "a GM who plays is listed once"
    );
}

/// Ben's two campaigns differ in which of his blocks went where, in a standing order and in his
/// draft.
#[tokio::test]
async fn with_hidden_blocks_a_gm_who_plays_gets_the_same_bytes_whatever_the_enemys_secrets() {
    let probes = [
        "/gm edit",
        "/gm edit ward: pool; howe: upper connecticut",
        "/gm edit ward: strength 1",
        "/gm table american",
        "/gm act american",
        "/gm act british",
        "/gm rewind",
        "/gm rewind 1.4",
        "/gm replace american user:ann confirm:true",
        "/gm repost",
        "/gm force",
        "/gm end",
        "/game log",
        "/game export",
        "/game luck",
        "/game recap",
    ];
    let mut seen = Vec::new();
    for (moves, draft) in [
        ("ward: upper connecticut; putnam: albany; ward: ask", "all: ask"),
        ("putnam: upper connecticut; ward: albany", "ward: retreat at 1"),
    ] {
        let club = Club::with_the_real_games().await;
        club.ok("ann", "/game new campaign-for-canada side:british").await;
        club.ok("ben", "/game join").await;
        club.both_done().await;
        while club.status().await.turn == 1 {
            match club.status().await.waiting[0].as_str() {
                "british" => club.ok("ann", "/done").await,
                _ => club.ok("ben", &format!("/order {moves} done")).await,
            };
        }
        club.ok("ben", &format!("/order {draft}")).await;
        let mut all = Vec::new();
        for line in probes {
            let Heard { reply, posts } = club.send("ann", line).await;
            all.push((line, reply.ok, reply.message, posts));
        }
        seen.push(all);
    }
    for (one, two) in seen[0].iter().zip(&seen[1]) {
        assert!(one == two, "{}: {}", one.0, one.2.text);
    }
}
