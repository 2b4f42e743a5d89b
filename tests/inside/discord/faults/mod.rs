//! An evening of every game is played undisturbed, and again through each kind of fault. Every
//! position, log entry, die, ledger, reply and post must come out the same.
//!
//! `ADJUTANT_SOAK=1000 cargo test discord::faults -- --nocapture` meets each fault 1000 times.

mod play;
mod record;

use adjutant::internals::referee::Referee;
use adjutant::internals::store::Store;
use rand::RngExt;
use tokio::sync::OnceCell;

use super::*;
use crate::standin::{Fault, Route};
use play::{Pace, Play, Volley, evening};
use record::{PLAYED_ALREADY, Record};

/// A longer run plays the evening again and again.
const MOST_IN_AN_EVENING: usize = 150;
/// By the end of so many volleys, cards have been drawn and a letter sent.
const EARLY: usize = 10;

fn times(in_short: usize) -> usize {
    std::env::var("ADJUTANT_SOAK")
        .map_or(in_short, |times| times.parse().expect("a number of faults"))
}

/// How a script goes when nothing is wrong.
struct Undisturbed {
    record: Record,
    paces: Vec<Pace>,
}

impl Undisturbed {
    async fn play(script: Vec<Volley>) -> Self {
        let mut play = Play::new(Club::playing(BUILT_IN).await, script, 0);
        play.play_to(usize::MAX).await;
        play.club.stop().await;
        Self { record: Record::of(&play).await, paces: play.paces }
    }

    async fn evening() -> &'static Self {
        static PLAYED: OnceCell<Undisturbed> = OnceCell::const_new();
        PLAYED.get_or_init(|| Self::play(evening())).await
    }

    async fn early() -> &'static Self {
        static PLAYED: OnceCell<Undisturbed> = OnceCell::const_new();
        PLAYED.get_or_init(|| Self::play(evening()[..EARLY].to_vec())).await
    }

    async fn assert_same(&self, play: &Play) {
        let differences = Record::of(play).await.differences(&self.record);
        assert!(differences.is_empty(), "{differences:#?}");
    }
}

/// Plays evenings until so many faults have landed. Each is given its seed and its share.
async fn until_landed(wanted: usize, mut play: impl AsyncFnMut(u64, usize) -> usize) {
    let (mut landed, mut evenings) = (0, 0);
    while landed < wanted {
        evenings += 1;
        // The last few of an evening may come too late.
        landed += play(evenings, (wanted - landed + 3).min(MOST_IN_AN_EVENING)).await;
    }
    println!("{landed} faults landed, in {evenings} evenings");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_evening_has_all_that_a_fault_could_lose_or_repeat() {
    let Record(record) = &Undisturbed::evening().await.record;
    // Three league games of two players, and one pilot's mission.
    for (ledger, rows) in [("games", 10), ("league results", 3), ("ratings", 6), ("slips", 1)] {
        assert_eq!(record[ledger].len(), rows, "{:#?}", record[ledger]);
    }
    for game in ["sail", "blocks", "stars", "map", "map/1", "map/2", "india"] {
        assert!(!record[&format!("{game} draws")].is_empty(), "{game}");
    }
    for (heading, words) in [
        ("map log", "Yield Linz"),
        ("map log", "plays"),
        ("map posts", "rewinds"),
        ("map posts", "the losses of **Battle 2"),
        ("replies", "Jellacic (average, 2 line)"),
        ("cup posts", "Final standings"),
        ("sail/1 posts", "private thread"),
        ("india/2 posts", "Providien"),
    ] {
        assert!(record[heading].iter().any(|it| it.contains(words)), "no {words} in {heading}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_record_shows_a_line_that_is_lost_and_one_that_is_played_twice() {
    let mut script = evening()[..EARLY].to_vec();
    let last = script.pop().unwrap();
    let [draw, send, card] = last[..] else { panic!("the script has changed") };
    assert_eq!((draw.text, send.text), ("/deck draw", "/done"));
    script.extend([vec![draw, card], vec![draw]]);
    let found = Undisturbed::play(script).await.record;
    let differences = found.differences(&Undisturbed::early().await.record);
    let headings: Vec<_> = differences.keys().map(String::as_str).collect();
    assert_eq!(
        headings.join(", "),
        "games, map draws, map log, map positions, map posts, replies, sail draws, sail log, \
         sail positions, sail posts, sail seats"
    );
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_lost_or_repeated_when_the_bot_is_killed() {
    let expected = Undisturbed::evening().await;
    let (mut in_a_command, mut after_it, mut idle, mut repeats) = (0, 0, 0, 0);
    until_landed(times(12), async |seed, kills| {
        let club = Club::without_bot().await;
        let mut bot = process::spawn_seeded(&club).await;
        let mut play = Play::new(club, evening(), seed);
        let kill = async |play: &mut Play, _| {
            bot.kill().await.unwrap();
            let (discord, is_busy) = (&play.club.discord, play.has_work_left().await);
            discord.online(false).await;
            discord.mend();
            discord.set_logins_left(1000);
            bot = process::spawn_seeded(&play.club).await;

            let sent = play.sent.iter().map(|(_, sent)| sent);
            let was_asked = sent.filter(|it| !it.is_answered()).map(Sent::afresh).count() > 0;
            match (was_asked, is_busy) {
                (true, _) => in_a_command += 1,
                (false, true) => after_it += 1,
                (false, false) => idle += 1,
            }
            if play.chance.random_ratio(1, 4) {
                play.trouble_discord();
            }
            was_asked || is_busy
        };
        let landed = play.suffer(&expected.paces, kills, kill).await;
        bot.kill().await.unwrap();
        expected.assert_same(&play).await;
        assert_eq!(play.refused, 0);
        repeats += play.replies.iter().filter(|it| *it == PLAYED_ALREADY).count();
        println!("evening {seed}: {landed} kills, {} spare threads", play.spare_threads());
        landed
    })
    .await;
    println!(
        "kills: {in_a_command} with a command unanswered, {after_it} with only posts or results \
         waiting, {idle} idle. {repeats} commands had been played but not answered"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_lost_or_repeated_through_429s_5xx_lost_answers_and_gateway_drops() {
    let expected = Undisturbed::evening().await;
    until_landed(times(12), async |seed, faults| {
        let mut play = Play::new(Club::playing(BUILT_IN).await, evening(), seed);
        // One volley is typed while the gateway is down.
        play.club.discord.close_gateway(4000);
        let mut struck = Vec::new();
        let fail = async |play: &mut Play, _| {
            // Two spells of errors could outlast the retries of one reply.
            if struck.contains(&play.paces.len()) || play.chance.random_ratio(1, 4) {
                play.club.discord.close_gateway(4000);
                play.club.discord.online(true).await;
            } else {
                struck.push(play.paces.len());
                play.trouble_discord();
            }
            true
        };
        let landed = play.suffer(&expected.paces, faults, fail).await;
        play.club.stop().await;
        expected.assert_same(&play).await;
        assert_eq!(play.refused, 0);
        landed
    })
    .await;
}

/// A club whose referee the test can reach.
async fn club_and_referee() -> (Club, Referee) {
    let mut club = Club::without_bot().await;
    let referee =
        Referee::open(&club.database(), (BUILT_IN.catalogue)(), Some(SEED)).await.unwrap();
    let (stop, stopped) = oneshot::channel();
    let served =
        serve_with(club.api(TOKEN), referee.clone(), drop, async { stopped.await.unwrap_or(()) });
    let (invitation, ended) = (oneshot::channel().1, tokio::spawn(served));
    club.see_online(Running { stop, invitation, ended }).await;
    (club, referee)
}

/// As if the bot were killed each time between doing what a post asks and striking it off.
#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_repeated_when_every_post_is_dealt_with_twice() {
    let (club, referee) = club_and_referee().await;
    let trigger = "CREATE TRIGGER once_more BEFORE DELETE ON posts WHEN old.attempts = 0 BEGIN
                   UPDATE posts SET attempts = 1 WHERE id = old.id; SELECT RAISE(IGNORE); END";
    referee.store().probe(trigger).await;
    let mut play = Play::new(club, evening(), 0);
    play.play_to(usize::MAX).await;
    play.club.stop().await;
    Undisturbed::evening().await.assert_same(&play).await;
    // For a side, three league games, a map's two battles and a campaign's two.
    assert_eq!(play.spare_threads(), 8);
}

async fn fill_the_disk(store: &Store) {
    // Or the pages of posts that have been sent would be room enough.
    store.probe("VACUUM").await;
    store.set_disk_full(true).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_lost_or_repeated_when_the_database_is_locked_or_the_disk_is_full() {
    let expected = Undisturbed::evening().await;
    until_landed(times(12), async |seed, faults| {
        let (club, referee) = club_and_referee().await;
        let (mut play, store) = (Play::new(club, evening(), seed), referee.store());
        // This lock lasts until the bot gives up on a line, which takes 5 s.
        let lock = play.club.lock_database().await;
        play.send();
        play.club.discord.tried(Route::Webhook, 1).await;
        drop(lock);
        play.finish().await;
        let by_the_lock = play.refused;

        fill_the_disk(store).await;
        play.send();
        play.sent[0].1.answer().await;
        store.set_disk_full(false).await;
        play.finish().await;
        assert!(by_the_lock > 0 && play.refused > by_the_lock);

        let fail = async |play: &mut Play, pace: Pace| {
            if play.chance.random_ratio(1, 3) {
                let _lock = play.club.lock_database().await;
                tokio::time::sleep(Duration::from_millis(play.chance.random_range(0..100))).await;
            } else {
                fill_the_disk(store).await;
                tokio::time::timeout(pace.time / 2, play.quiet()).await.ok();
                store.set_disk_full(false).await;
                referee.tick().await.unwrap();
            }
            true
        };
        let landed = play.suffer(&expected.paces, faults, fail).await;
        play.club.stop().await;
        expected.assert_same(&play).await;
        assert_eq!(play.spare_threads(), 0);
        println!("evening {seed}: {landed} faults, {} lines refused", play.refused);
        landed
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_backup_made_during_play_is_restored_and_played_on() {
    let mut play = Play::new(Club::playing(BUILT_IN).await, evening()[..EARLY].to_vec(), 0);
    play.play_to(5).await;
    let (database, copy) = (play.club.database(), play.club.folder.path().join("copy.db"));
    play.send();
    Store::back_up(&database, &copy).await.unwrap();
    play.quiet().await;

    play.club.stop().await;
    for end in ["", "-wal", "-shm"] {
        std::fs::remove_file(format!("{database}{end}")).ok();
    }
    std::fs::copy(copy, database).unwrap();
    play.club.start().await;
    play.sent.iter().for_each(|(_, sent)| sent.afresh());
    play.finish().await;
    play.play_to(EARLY).await;
    play.club.stop().await;

    let mut differences = Record::of(&play).await.differences(&Undisturbed::early().await.record);
    // What was posted after the copy was made is posted again.
    differences.retain(|heading, _| !heading.ends_with("posts"));
    assert!(differences.is_empty(), "{differences:#?}");
}
