//! All that an evening leaves behind, in a form that does not depend on ids or on the time.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};

use adjutant::internals::store::{ChannelId, GameId};

use super::*;

/// The reply to a line that had been played before its answer was lost.
pub const PLAYED_ALREADY: &str = "That arrived twice, and has been dealt with once.";

/// A fault may use up a game's id, so rows name a game by its channel.
const LEDGERS: [(&str, &str); 7] = [
    (
        "games",
        "SELECT json_array(channel, rules, stage, hex(seed), draws, turn, phase, winner, outcome)
         FROM games ORDER BY draws, hex(seed)",
    ),
    ("careers", "SELECT json_array(user, revision, papers, score) FROM careers ORDER BY user"),
    ("slips", "SELECT json_array(user, seat, slip) FROM settlements ORDER BY game, seat"),
    (
        "league results",
        "SELECT json_array(channel, verdict) FROM league_results AS result
         JOIN games ON games.id = game ORDER BY result.id",
    ),
    (
        "ratings",
        "SELECT json_array(channel, seat, user, points) FROM rated_results AS result
         JOIN games ON games.id = game ORDER BY result.id",
    ),
    ("leagues", "SELECT json_array(channel, is_over) FROM leagues ORDER BY id"),
    ("campaigns", "SELECT channel FROM campaigns ORDER BY id"),
];

/// Lists under their headings, such as `map/1 draws`.
pub struct Record(pub BTreeMap<String, Vec<String>>);

impl Record {
    /// The bot must have stopped.
    pub async fn of(play: &Play) -> Self {
        let mut channels = Vec::new();
        for (name, &home) in &play.channels {
            channels.push((home, name.to_string()));
            let threads = play.threads(home).into_iter().zip(1..);
            channels.extend(threads.map(|(thread, nth)| (thread, format!("{name}/{nth}"))));
        }
        let mut record = Self([("replies".into(), play.replies.clone())].into());
        let store = Store::open(&play.club.database()).await.unwrap();
        assert_eq!(store.probe("PRAGMA integrity_check").await, ["ok"]);
        for (heading, sql) in LEDGERS {
            record.0.insert(heading.into(), store.probe(sql).await);
        }
        for (id, name) in &channels {
            let posts = play.club.discord.posts(*id).iter().map(post).collect();
            record.0.insert(format!("{name} posts"), posts);
            if let Some((game, _)) = store.game(&ChannelId::new(id), None).await.unwrap() {
                let seats = game.seats.iter().map(|it| (&it.holder, it.sent, &it.draft));
                record
                    .0
                    .insert(format!("{name} seats"), seats.map(|it| format!("{it:?}")).collect());
                record.add_history(name, &store, game.id).await;
            }
        }
        store.close().await;

        let users = play.users.iter().map(|(name, user)| (user.id, name.to_string()));
        let names = users.chain(channels).map(|(id, name)| (id.to_string(), name)).collect();
        record.0.values_mut().flatten().for_each(|text| *text = with_names(text, &names));
        record
    }

    async fn add_history(&mut self, name: &str, store: &Store, game: GameId) {
        let mut positions = Vec::new();
        for it in store.steps(game).await.unwrap() {
            let snapshot = store.snapshot(game, it.step).await.unwrap().unwrap();
            positions.push(format!("{} {}", it.step, snapshot.json));
        }
        let log = store.log(game, 0..=u32::MAX).await.unwrap().into_iter();
        let log =
            log.map(|it| format!("{:?}", (it.turn, it.number, it.audience, it.void, it.text)));
        let draws = store.draws(game).await.unwrap().into_iter();
        let draws = draws.map(|it| format!("{:?}", (it.draw, it.void)));
        self.0.extend([
            (format!("{name} positions"), positions),
            (format!("{name} log"), log.collect()),
            (format!("{name} draws"), draws.collect()),
        ]);
    }

    /// The first difference under each heading that has one.
    pub fn differences(&self, expected: &Self) -> BTreeMap<String, String> {
        let mut differences = BTreeMap::new();
        for heading in self.0.keys().chain(expected.0.keys()) {
            let [found, due] =
                [self, expected].map(|it| it.0.get(heading).map_or(&[][..], |it| it));
            let mut pairs = (0..found.len().max(due.len())).map(|at| (found.get(at), due.get(at)));
            let is_repeat = |it: Option<&String>| it.is_some_and(|it| it == PLAYED_ALREADY);
            if let Some((found, due)) =
                pairs.find(|&(found, due)| found != due && !is_repeat(found))
            {
                differences.insert(heading.clone(), format!("{found:?} in place of {due:?}"));
            }
        }
        differences
    }
}

/// With a hash of each picture.
fn post(post: &Message) -> String {
    let mut pictures = DefaultHasher::new();
    post.files.iter().filter(|it| it.alt.is_some()).for_each(|it| pictures.write(&it.bytes));
    let (files, pictures) = (post.files.len(), pictures.finish());
    format!("{} {:?} {:?} {files} {pictures:x}", post.content, post.pings, post.buttons())
}

/// Names in place of Discord's ids, and one word in place of each Unix time.
fn with_names(text: &str, names: &BTreeMap<String, String>) -> String {
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let mut named = String::new();
    for run in runs.map(|run| str::from_utf8(run).unwrap()) {
        let is_time = named.ends_with("<t:");
        named += if is_time { "time" } else { names.get(run).map_or(run, String::as_str) };
    }
    named
}
