//! Play goes on through each kind of fault, and then the database and the channels are audited.
//!
//! `ADJUTANT_SOAK=200 cargo test discord::faults -- --nocapture` meets each fault 200 times.

use std::collections::HashMap;

use adjutant::internals::referee::Referee;
use adjutant::internals::store::Store;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::standin::{Fault, Route};

const ENDLESS: Game = Game { scenario: "endless", ..TOY };
const DATABASE_FAILED: &str = "The database failed, so nothing was changed";

fn times(in_short: u32) -> u32 {
    std::env::var("ADJUTANT_SOAK")
        .map_or(in_short, |times| times.parse().expect("a number of faults"))
}

/// Three games, and every order given in them. Each order hides a word of its own, by which it is
/// traced.
struct Play {
    club: Club,
    tables: Vec<Table>,
    orders: Vec<Sent>,
    chance: ChaCha8Rng,
}

async fn club() -> Club {
    Club { game: ENDLESS, ..Club::without_bot().await }
}

impl Play {
    async fn at(club: Club) -> Self {
        let mut tables = Vec::new();
        for _ in 0..3 {
            tables.push(club.battle().await.0);
        }
        Self { club, tables, orders: Vec::new(), chance: ChaCha8Rng::seed_from_u64(1) }
    }

    /// Every player gives an order at once, and most of them send their drafts. Says where these
    /// begin in `orders`.
    fn volley(&mut self) -> usize {
        let first = self.orders.len();
        for player in self.tables.iter().flat_map(|table| [&table.ann, &table.ben]) {
            let done = if self.chance.random_ratio(3, 4) { " done" } else { "" };
            self.orders.push(
                player.slash(
                    "/order",
                    json!({"text": format!("hide w{}x{done}", self.orders.len())}),
                ),
            );
        }
        first
    }

    /// Waits for the answers from `first` on, and counts those that blame the database.
    async fn answers(&self, first: usize) -> usize {
        let mut failed = 0;
        for sent in &self.orders[first..] {
            failed += usize::from(sent.answer().await.content.contains(DATABASE_FAILED));
        }
        failed
    }

    async fn round(&mut self) -> usize {
        let first = self.volley();
        self.answers(first).await
    }

    /// No more to a route than the bot's retries can outlast.
    fn trouble_discord(&mut self) {
        let limit = Fault::Limit(Duration::from_millis(10));
        let [busy, broken, down] = [429, 500, 503].map(|status| Fault::Refuse(status, 0));
        let faults = [limit, busy, broken, down, Fault::Cut, Fault::LoseAnswer];
        let channel = self.tables[self.chance.random_range(0..self.tables.len())].channel;
        for (route, most) in [(Route::Callback, 2), (Route::Webhook, 6), (Route::Post(channel), 3)]
        {
            for _ in 0..most {
                self.club.discord.inject(
                    route,
                    1,
                    faults[self.chance.random_range(0..faults.len())],
                );
            }
        }
    }

    async fn read(&self, sql: &'static str) -> Vec<(String, String)> {
        let mut db =
            SqliteConnectOptions::new().filename(self.club.database()).connect().await.unwrap();
        let rows = sqlx::query_as(sql).fetch_all(&mut db).await.unwrap();
        sqlx::Connection::close(db).await.unwrap();
        rows
    }

    /// An order that was read back is kept once, and one that was refused not at all. One that had
    /// no answer may be either. Gives the number of each of the three.
    async fn audit_orders(&self, orders: &[Sent]) -> [usize; 3] {
        let sql = "SELECT 'sent', text FROM log WHERE seats IS NOT NULL
                   UNION ALL SELECT iif(sent, 'sent', 'draft'), draft FROM seats";
        let mut kept = HashMap::new();
        for (state, text) in self.read(sql).await {
            for word in text.split(['\n', ' ', '.']).filter(|word| word.starts_with('w')) {
                assert_eq!(
                    kept.insert(word.to_owned(), state.clone()),
                    None,
                    "{word} is there twice"
                );
            }
        }
        let (mut taken, mut refused) = (0, 0);
        for (number, sent) in orders.iter().enumerate().filter(|(_, sent)| sent.is_answered()) {
            let (word, answer) = (format!("w{number}x"), sent.answer().await.content);
            let state = kept.get(&word);
            if answer.contains(&format!("hide {word}]")) {
                let was_sent = !answer.contains("Not sent yet");
                assert!(
                    state.is_some_and(|state| state == "sent" || !was_sent),
                    "{word} is {state:?} after {answer}"
                );
                taken += 1;
            } else {
                assert!(
                    state.is_none() && answer.contains("so nothing was"),
                    "{word} is {state:?} after {answer}"
                );
                refused += 1;
            }
        }
        [taken, refused, orders.len() - taken - refused]
    }

    /// In each turn each seat has one result, which the channel was told once and in order. Gives
    /// the turns played.
    async fn audit_reports(&self) -> usize {
        let delivered = async {
            while !self.read("SELECT channel, nonce FROM posts").await.is_empty() {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(90), delivered)
            .await
            .expect("some posts were never delivered");
        let sql = "SELECT channel, log.turn || ' ' || text FROM log JOIN games ON games.id = game
                   WHERE text LIKE 'Seat %' ORDER BY log.id";
        let log = self.read(sql).await;
        let now: HashMap<_, _> =
            self.read("SELECT channel, turn || '' FROM games").await.into_iter().collect();
        let mut turns = 0;
        for table in &self.tables {
            let (mut told, mut turn) = (Vec::new(), 0);
            for line in
                self.club.discord.posts(table.channel).iter().flat_map(|post| post.content.lines())
            {
                match line.strip_prefix("**Report of turn ") {
                    Some(number) => turn = number.trim_end_matches('*').parse().unwrap(),
                    None => {
                        told.extend(line.starts_with("Seat ").then(|| format!("{turn} {line}")))
                    }
                }
            }
            let channel = table.channel.to_string();
            let logged: Vec<_> =
                log.iter().filter(|(of, _)| *of == channel).map(|(_, line)| line.clone()).collect();
            assert_eq!(told, logged);
            let now: usize = now[&channel].parse().unwrap();
            assert!(now > 1 && told.len() < 2 * now, "{} results by turn {now}", told.len());
            for (turn, seat) in (1..now).flat_map(|turn| [(turn, 0), (turn, 1)]) {
                let result = format!("{turn} Seat {seat} ");
                assert_eq!(
                    told.iter().filter(|line| line.starts_with(&result)).count(),
                    1,
                    "{result} in {told:?}"
                );
            }
            turns += now - 1;
        }
        turns
    }

    /// Shows that play goes on, and audits it all. Gives the number of orders that had no answer.
    async fn audit(&mut self, after: &str) -> usize {
        self.club.discord.mend();
        assert_eq!(self.round().await + self.round().await, 0, "the database still fails");
        let turns = self.audit_reports().await;
        let [taken, refused, unanswered] = self.audit_orders(&self.orders).await;
        assert_eq!(self.read("SELECT '', * FROM pragma_integrity_check").await[0].1, "ok");
        println!(
            "{after}: {turns} turns; orders: {taken} read back, {refused} refused, {unanswered} \
             unanswered"
        );
        unanswered
    }
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_lost_or_repeated_when_the_bot_is_killed() {
    let club = club().await;
    let mut bot = process::spawn(&club).await;
    let (mut play, kills) = (Play::at(club).await, times(12));
    for kill in 0..kills {
        play.round().await;
        if kill % 2 == 1 {
            play.trouble_discord();
        }
        // A volley takes 12 requests at least. Counting them spreads the kills over it on a machine
        // of any speed.
        let moment = play.club.discord.tries(Route::Any) + play.chance.random_range(1..=12);
        play.volley();
        play.club.discord.tried(Route::Any, moment).await;
        std::thread::sleep(Duration::from_micros(play.chance.random_range(0..8000)));
        bot.kill().await.unwrap();

        play.club.discord.online(false).await;
        play.club.discord.mend();
        play.club.discord.set_logins_left(1000);
        bot = process::spawn(&play.club).await;
    }
    let unanswered = play.audit(&format!("{kills} kills")).await;
    let violations = play.club.discord.take_violations();
    assert!(
        unanswered > 0 && violations.len() == unanswered,
        "{unanswered} unanswered: {violations:#?}"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_lost_or_repeated_through_429s_5xx_and_lost_answers() {
    let (mut play, rounds) = (Play::at(Club::playing(ENDLESS).await).await, times(12));
    for _ in 0..rounds {
        play.trouble_discord();
        play.round().await;
        play.club.discord.mend();
    }
    assert_eq!(play.audit(&format!("{rounds} spells of errors")).await, 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_lost_or_repeated_when_the_gateway_drops() {
    let (mut play, drops) = (Play::at(Club::playing(ENDLESS).await).await, times(4));
    for _ in 0..drops {
        // One volley is in hand as it drops, and another is given while it is down.
        let first = play.volley();
        play.club.discord.close_gateway(4000);
        play.volley();
        play.answers(first).await;
    }
    assert_eq!(play.audit(&format!("{drops} drops")).await, 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_lost_or_repeated_when_the_database_is_locked() {
    let (mut play, locks) = (Play::at(Club::playing(ENDLESS).await).await, times(4));
    for nth in 0..locks {
        play.round().await;
        let lock = play.club.lock_database().await;
        let first = play.volley();
        tokio::time::sleep(Duration::from_millis(play.chance.random_range(0..100))).await;
        // Now and then it lasts until the bot gives up on an order, which takes 5 s.
        let outlasts = nth % 20 == 0;
        let given_up = async {
            while outlasts && !play.orders[first..].iter().any(Sent::is_answered) {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(90), given_up)
            .await
            .expect("the bot waited for ever");
        drop(lock);
        assert!(play.answers(first).await >= usize::from(outlasts));
    }
    assert_eq!(play.audit(&format!("{locks} locks")).await, 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_lost_or_repeated_when_the_disk_is_full() {
    let mut club = club().await;
    let referee = Referee::open(&club.database(), (ENDLESS.catalogue)(), None).await.unwrap();
    let (stop, stopped) = oneshot::channel();
    let served =
        serve_with(club.api(TOKEN), referee.clone(), drop, async { stopped.await.unwrap_or(()) });
    club.see_online(Running {
        stop,
        invitation: oneshot::channel().1,
        ended: tokio::spawn(served),
    })
    .await;
    let (mut play, fillings) = (Play::at(club).await, times(4));
    for _ in 0..fillings {
        referee.store().set_disk_full(true).await;
        let mut rounds = 0;
        while play.round().await == 0 {
            rounds += 1;
            assert!(rounds < 200, "the disk never filled");
        }
        referee.store().set_disk_full(false).await;
        assert_eq!(play.round().await, 0);
    }
    assert_eq!(play.audit(&format!("{fillings} full disks")).await, 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_backup_made_during_play_is_restored_and_played_on() {
    let mut play = Play::at(Club::playing(ENDLESS).await).await;
    for _ in 0..3 {
        play.round().await;
    }
    let (database, copy) = (play.club.database(), play.club.folder.path().join("copy.db"));
    let before = play.volley();
    Store::back_up(&database, &copy).await.unwrap();
    play.answers(before).await;
    assert_eq!(play.audit("a backup").await, 0);

    play.club.stop().await;
    for end in ["", "-wal", "-shm"] {
        std::fs::remove_file(format!("{database}{end}")).ok();
    }
    std::fs::copy(copy, database).unwrap();
    play.club.start().await;
    assert!(play.audit_orders(&play.orders[..before]).await[0] > 0);
    for table in &play.tables {
        let last = play.club.discord.posts(table.channel).last().unwrap().id;
        table.both_send().await;
        play.club.report(table, last).await;
    }
}
