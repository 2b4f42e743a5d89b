//! Writing all that one command did, in one transaction.

use sqlx::{SqliteConnection, query, query_scalar};

use super::{
    ChannelId, GameId, GameRecord, InteractionId, PostBody, SeatRecord, SecretRoll, ServerId, Since, Store, StoreError,
    aids, history, now, outbox,
};
use crate::dice::{Draw, Hope};
use crate::engine::{Audience, Draft, LogEntry, Phase, SeatId, Snapshot};

/// Far longer than Discord would go on delivering one interaction.
const INTERACTIONS_KEPT_MS: i64 = 24 * 60 * 60 * 1000;

#[derive(Default)]
pub struct Change {
    /// The channel's, if a user is asking.
    pub server: Option<ServerId>,
    /// The channel's abandoned game, which `game` replaces.
    pub replaced: Option<GameRecord>,
    pub game: Option<GameRecord>,
    /// Of `game`.
    pub steps: Vec<Step>,
    /// Of `game`.
    pub aside: Option<Aside>,
    /// Entries in `game`'s log for what a GM or the clock did, which lead up to `steps`.
    pub notes: Vec<LogEntry>,
    /// `game` is rewound: its record is void from here, and the first of `steps` is the position restored.
    pub void: Option<Since>,
    /// A new map for `game`.
    pub backdrop: Option<crate::map::Backdrop>,
    pub secret_roll: Option<SecretRoll>,
    pub campaign: Option<super::Campaign>,
    pub shelving: Option<super::Shelving>,
    pub posts: Vec<PostBody>,
    /// Of `game`. Its post follows the others.
    pub payday: Option<super::Payday>,
    /// The channel that `game` has left, and the one post that replaces any still waiting to go there.
    pub moved_from: Option<(ChannelId, PostBody)>,
    /// The channel's parked posts are to be tried again.
    pub unpark: bool,
}

/// One advance of a game's position.
pub struct Step {
    pub snapshot: Snapshot,
    pub turn: u32,
    pub phase: Phase,
    pub orders: Vec<(SeatId, Draft)>,
    pub log: Vec<LogEntry>,
    pub draws: Vec<Draw>,
}

/// A roll made beside the game, which uses its dice and its log and leaves its position alone.
pub struct Aside {
    pub log: Vec<LogEntry>,
    pub draws: Vec<Draw>,
}

impl Store {
    pub async fn commit(
        &self,
        channel: &ChannelId,
        interaction: Option<&InteractionId>,
        change: &Change,
    ) -> Result<(), StoreError> {
        let mut writing = self.writer.begin_with("BEGIN IMMEDIATE").await?;
        if let Some(interaction) = interaction {
            let forget = query("DELETE FROM interactions WHERE seen_at < ?").bind(now() - INTERACTIONS_KEPT_MS);
            forget.execute(&mut *writing).await?;
            query("INSERT INTO interactions VALUES (?, ?)")
                .bind(interaction)
                .bind(now())
                .execute(&mut *writing)
                .await?;
        }
        if let Some(server) = &change.server {
            query("INSERT OR IGNORE INTO channels VALUES (?, ?)")
                .bind(channel)
                .bind(server)
                .execute(&mut *writing)
                .await?;
        }
        if let Some(game) = &change.replaced {
            write_game(&mut writing, game).await?;
        }
        if let Some(game) = &change.game {
            write_game(&mut writing, game).await?;
            if let Some(backdrop) = &change.backdrop {
                query("REPLACE INTO backdrops VALUES (?, ?)")
                    .bind(game.id)
                    .bind(backdrop.png())
                    .execute(&mut *writing)
                    .await?;
            }
            let mut steps = change.steps.iter();
            if let Some((since, restored)) = change.void.and_then(|since| Some((since, steps.next()?))) {
                history::make_void(&mut writing, game.id, since).await?;
                write_step(&mut writing, game.id, restored).await?;
            }
            if !change.notes.is_empty() {
                let step = last_step(&mut writing, game.id).await?;
                write_record(&mut writing, game.id, step, "note", &change.notes, &[]).await?;
            }
            for step in steps {
                write_step(&mut writing, game.id, step).await?;
            }
            if let Some(Aside { log, draws }) = &change.aside {
                let step = last_step(&mut writing, game.id).await?;
                write_record(&mut writing, game.id, step, "aside", log, draws).await?;
            }
        }
        if let Some(campaign) = &change.campaign {
            super::campaigns::write(&mut writing, campaign).await?;
        }
        if let Some(shelving) = &change.shelving {
            super::scenarios::write(&mut writing, shelving).await?;
        }
        if let Some(roll) = &change.secret_roll {
            aids::add_secret(&mut writing, channel, roll).await?;
        }
        if let Some((old, notice)) = &change.moved_from {
            query("DELETE FROM posts WHERE channel = ?").bind(old).execute(&mut *writing).await?;
            outbox::add(&mut writing, old, notice).await?;
        }
        if change.unpark {
            outbox::unpark(&mut writing, channel).await?;
        }
        for post in &change.posts {
            outbox::add(&mut writing, channel, post).await?;
        }
        if let Some((game, payday)) = change.game.as_ref().zip(change.payday.as_ref())
            && let Some(post) = super::careers::settle(&mut writing, game, payday).await?
        {
            outbox::add(&mut writing, channel, &post).await?;
        }
        Ok(writing.commit().await?)
    }
}

async fn write_game(db: &mut SqliteConnection, game: &GameRecord) -> Result<(), StoreError> {
    let sql = "INSERT INTO games (id, revision, server, channel, rules, scenario, title, gm, stage, seed, draws,
                                  turn, phase, prompt, winner, outcome, touched_at, affairs, wake_at)
               VALUES (?1, ?2 + 1, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19)
               ON CONFLICT (id) DO UPDATE SET revision = ?2 + 1, gm = ?8, stage = ?9, seed = ?10, draws = ?11,
                   turn = ?12, phase = ?13, prompt = ?14, winner = ?15, outcome = ?16, touched_at = ?17, affairs = ?18,
                   wake_at = ?19, channel = ?4
               WHERE revision = ?2";
    let written = query(sql)
        .bind(game.id)
        .bind(game.revision)
        .bind(&game.server)
        .bind(&game.channel)
        .bind(&game.rules)
        .bind(&game.scenario)
        .bind(&game.title)
        .bind(&game.gm)
        .bind(game.stage)
        .bind(game.seed.map(|seed| seed.bytes().to_vec()))
        .bind(game.draws.cast_signed())
        .bind(game.turn)
        .bind(game.phase.0)
        .bind(&game.prompt)
        .bind(&game.winner)
        .bind(&game.outcome)
        .bind(now())
        .bind(serde_json::json!(game.affairs).to_string())
        .bind(game.wake_at())
        .execute(&mut *db)
        .await?;
    if written.rows_affected() == 0 {
        return Err(StoreError::Overwritten);
    }
    query("DELETE FROM seats WHERE game = ?").bind(game.id).execute(&mut *db).await?;
    for seat in &game.seats {
        write_seat(db, game.id, seat).await?;
    }
    Ok(())
}

async fn write_seat(db: &mut SqliteConnection, game: GameId, record: &SeatRecord) -> Result<(), StoreError> {
    let sql = "INSERT INTO seats (game, seat, side, side_name, name, optional, holder, user, former_users,
                                  awaited, sent, draft, refused, refused_replaces)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    let (holder, user) = record.holder.columns();
    query(sql)
        .bind(game)
        .bind(record.seat.id.0)
        .bind(&record.seat.side.id)
        .bind(&record.seat.side.name)
        .bind(&record.seat.name)
        .bind(record.seat.optional)
        .bind(holder)
        .bind(user)
        .bind(serde_json::json!(record.former_users).to_string())
        .bind(record.awaited)
        .bind(record.sent)
        .bind(record.draft.text())
        .bind(record.handed_back.as_ref().map(|refused| &refused.text))
        .bind(record.handed_back.as_ref().is_some_and(|refused| refused.replaces))
        .execute(db)
        .await?;
    Ok(())
}

async fn last_step(db: &mut SqliteConnection, game: GameId) -> Result<i64, StoreError> {
    Ok(query_scalar("SELECT coalesce(max(step), 0) FROM snapshots WHERE game = ?").bind(game).fetch_one(db).await?)
}

async fn write_step(db: &mut SqliteConnection, game: GameId, step: &Step) -> Result<(), StoreError> {
    let number = last_step(db, game).await? + 1;
    if !step.log.is_empty() && step.log.iter().all(|entry| entry.audience != Audience::All) {
        history::drop_if_unreachable(db, game, number - 1, step.phase).await?;
    }
    let sql = "INSERT INTO snapshots (game, step, turn, phase, version, position, orders, made_at)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
    query(sql)
        .bind(game)
        .bind(number)
        .bind(step.turn)
        .bind(step.phase.0)
        .bind(step.snapshot.version)
        .bind(&step.snapshot.json)
        .bind(serde_json::json!(step.orders).to_string())
        .bind(now())
        .execute(&mut *db)
        .await?;
    write_record(db, game, number, "play", &step.log, &step.draws).await
}

async fn write_record(
    db: &mut SqliteConnection,
    game: GameId,
    number: i64,
    kind: &str,
    log: &[LogEntry],
    draws: &[Draw],
) -> Result<(), StoreError> {
    for entry in log {
        let sql = "INSERT INTO log (game, step, turn, seats, text, kind, draws_before, number)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?6, (SELECT coalesce(max(number) + 1, 0) FROM draws WHERE game = ?1),
                   iif(?4 IS NULL, (SELECT coalesce(max(number), 0) + 1 FROM log WHERE game = ?1 AND turn = ?3), NULL))";
        let seats = match entry.audience {
            Audience::All => None,
            Audience::Seats(bits) => Some(bits),
        };
        query(sql)
            .bind(game)
            .bind(number)
            .bind(entry.turn)
            .bind(seats)
            .bind(&entry.text)
            .bind(kind)
            .execute(&mut *db)
            .await?;
    }
    for draw in draws {
        let sql = "INSERT INTO draws (game, number, step, sides, result, purpose, side, high)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
        query(sql)
            .bind(game)
            .bind(draw.index.cast_signed())
            .bind(number)
            .bind(draw.sides)
            .bind(draw.result)
            .bind(&draw.purpose)
            .bind(draw.stake.as_ref().map(|stake| &stake.side))
            .bind(draw.stake.as_ref().is_none_or(|stake| stake.hope == Hope::High))
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}
