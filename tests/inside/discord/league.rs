//! A league's whole season, through Discord.

use super::*;
use crate::standin::{Fault, Route, permission};

const NAMES: [&str; 8] = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"];

/// The league's channel, and how far its posts have been read.
struct Season {
    home: u64,
    players: Vec<Person>,
    read: u64,
}

impl Season {
    /// The thread of the next game to open and its players, the earlier name first. `None` once the
    /// league is over.
    async fn next_game(&mut self, club: &Club) -> Option<(u64, Vec<usize>)> {
        let is_news = |it: &Message| it.content.contains(", in <#") || it.content.contains("Final");
        let post = club.discord.post(self.home, self.read, is_news).await;
        self.read = post.id;
        let thread = post.content.split_once("<#")?.1.trim_end_matches('>').parse().unwrap();
        let plays = |it: &usize| post.content.contains(&format!("<@{}>", self.players[*it].id));
        Some((thread, (0..NAMES.len()).filter(plays).collect()))
    }
}

/// The earlier name wins each game, but for Ann's first, where she misses a deadline. Hal drops out
/// in his second.
#[tokio::test(flavor = "multi_thread")]
async fn eight_players_finish_a_league_with_a_restart_a_dropout_and_a_missed_deadline() {
    let mut club = Club::open().await;
    let home = club.discord.channel(Place::Text);
    let organiser = club.discord.person("Olga", home);
    let players: Vec<_> = NAMES.iter().map(|name| club.discord.person(name, home)).collect();
    organiser.types("/league new title:Winter league scenarios:duel").answer().await;
    let opening = club.discord.post(home, 0, |_| true).await;
    for player in &players {
        player.press(&opening, "Join the league").answer().await;
    }
    organiser.types("/league start").answer().await;
    drop(organiser);

    let mut season = Season { home, players, read: 0 };
    let (mut threads, mut hals_games) = (Vec::new(), 0);
    while let Some((thread, pair)) = season.next_game(&club).await {
        threads.push(thread);
        let [early, late] = [pair[0], pair[1]].map(|it| season.players[it].visiting(thread));
        let first = club.discord.post(thread, 0, is_report).await;
        assert!([&early, &late].iter().all(|it| first.pings.contains(&Mention::User(it.id))));
        hals_games += usize::from(pair[1] == 7);
        if pair[1] == 7 && hals_games == 2 {
            let sure = late.types("/league leave").answer().await;
            says(&late.press(&sure, "Drop out").answer().await, "Done");
            club.discord.post(thread, 0, saying("by forfeit")).await;
            continue;
        }
        if threads.len() == 1 {
            assert_eq!(pair, [0, 7]);
            club.discord.nth_thread(home, 4).await;
            order(&late, "bid 9 done").await;
            club.stop().await;
            club.make_overdue(thread).await;
            club.start().await;
            club.discord.post(thread, 0, saying("absent (1 of 3)")).await;
        } else {
            order(&early, "bid 9 done").await;
            done(&late).await;
        }
        for player in [&early, &late, &early, &late] {
            done(player).await;
        }
    }

    let last = club.discord.post(home, 0, saying("Final standings")).await;
    // Ann loses only to Hal, and is ahead of Ben by having beaten him. Hal has beaten only her.
    let points = [12, 12, 10, 8, 6, 4, 2, 2];
    let table =
        season.players.iter().zip(points).map(|(it, points)| format!("<@{}> {points}", it.id));
    says(&last, &table.collect::<Vec<_>>().join(" · "));
    says(&last, &format!("<@{}> wins.", season.players[0].id));
    assert_eq!(last.pings.len(), 7);
    has_map(&last);
    assert!(last.files[0].alt.as_ref().unwrap().contains("1. Ann: P 7 W 6 D 0 L 1 Pts 12"));
    threads.sort_unstable();
    threads.dedup();
    assert_eq!(threads.len(), 21 + 2, "a thread for each pairing, but for Hal's last five");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_league_needs_threads_and_waits_for_them_if_it_loses_the_permission() {
    let club = Club::open().await;
    let new = "/league new title:Cup scenarios:duel";
    says(&club.table(Place::Thread).ann.types(new).answer().await, "text channel");
    let Table { channel, ann, ben, .. } = club.table(Place::Text);
    let allow = |allowed: bool| {
        let lost = if allowed { 0 } else { permission::CREATE_PUBLIC_THREADS };
        club.discord.edit_channel(channel, |home| home.permissions = permission::LEAST & !lost);
    };
    allow(false);
    says(&ann.types(new).answer().await, "Create Public Threads");
    allow(true);
    // The first thread's name is blocked, so it is given a plain one.
    club.discord.inject(Route::Thread, 1, Fault::Refuse(400, 200_001));
    for (who, line) in
        [(&ann, new), (&ann, "/league join"), (&ben, "/league join"), (&ann, "/league start")]
    {
        who.types(line).answer().await;
    }
    let first = club.discord.nth_thread(channel, 1).await;
    club.discord.post(first, 0, is_report).await;

    allow(false);
    let cat = club.discord.person("Cat", channel);
    cat.types("/league join").answer().await;
    ben.visiting(first).types("/game resign confirm:true").answer().await;
    let notice = club.discord.post(channel, 0, saying("held up")).await;
    says(&notice, "Create Public Threads");
    assert!([&ann, &cat].iter().all(|it| notice.pings.contains(&Mention::User(it.id))));
    allow(true);
    cat.press(&notice, "Try again").answer().await;
    club.discord.post(club.discord.nth_thread(channel, 2).await, 0, is_report).await;
}
