//! Writing all that one command did, in one transaction.

use jiff::SignedDuration;
use sqlx::{SqliteConnection, query};

use super::millis::Millis;
use super::snapshots::{self, last_step};
use super::{
    Campaign, CareerChange, ChannelId, GameId, GameRecord, InteractionId, PostBody, ScenarioChange,
    SeatRecord, SecretRoll, ServerId, Settlement, Since, Store, StoreError, TableChange, campaigns,
    careers, history, now, outbox, rolls, scenarios, settings, tables,
};
use super::{LeagueChange, Results, leagues, results};
use crate::dice::{Draw, Hope};
use crate::engine::{Audience, Draft, LogEntry, Phase, SeatId, Snapshot};
use crate::map::Backdrop;

/// Far longer than Discord would go on delivering one interaction.
const INTERACTIONS_KEPT: SignedDuration = SignedDuration::from_hours(24);

/// All that one command has to store.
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
    pub side_roll: Option<SideRoll>,
    /// Entries in `game`'s log for what a GM or the clock did, which lead up to `steps`.
    pub notes: Vec<LogEntry>,
    /// `game` is rewound: its record is void from here, and the first step is the position
    /// restored.
    pub void: Option<Since>,
    /// A new map for `game`.
    pub backdrop: Option<Backdrop>,
    /// Of `game`. Its post follows the others.
    pub settlement: Option<Settlement>,
    /// The channel that `game` has left, and the one post that replaces any still waiting to go
    /// there.
    pub moved_from: Option<(ChannelId, PostBody)>,
    /// The map game of which `game` is a new battle, and a post for its channel.
    pub map: Option<(Box<GameRecord>, PostBody)>,
    pub secret_roll: Option<SecretRoll>,
    /// A key, and the dice that a Reroll button means by it.
    pub long_roll: Option<(String, String)>,
    pub saved_roll: Option<super::SavedRollChange>,
    pub campaign: Option<Campaign>,
    pub league: Option<LeagueChange>,
    /// Of `game`, which has just ended.
    pub results: Results,
    pub career: Option<CareerChange>,
    pub scenario: Option<ScenarioChange>,
    pub table: Option<(ServerId, TableChange)>,
    /// The server's new time zone.
    pub zone: Option<(ServerId, String)>,
    pub posts: Vec<PostBody>,
    /// The channel's parked posts are to be tried again.
    pub unpark: bool,
}

impl Change {
    /// The pattern names every field, so that a new one cannot be forgotten here.
    pub fn is_empty(&self) -> bool {
        matches!(
            self,
            Self {
                server: _, steps: _, side_roll: _, notes: _, void: _, backdrop: _, settlement: _,
                replaced: None, game: None, moved_from: None, secret_roll: None, long_roll: None,
                saved_roll: None, map: None,
                campaign: None, career: None, scenario: None, table: None, unpark: false, posts,
                zone: None, league: None, results: _,
            } if posts.is_empty()
        )
    }

    /// The channels that it may give a post to send, if it was made in `channel`.
    pub fn posted_in<'a>(&'a self, channel: &'a ChannelId) -> impl Iterator<Item = &'a ChannelId> {
        let has_posts = self.unpark || !self.posts.is_empty() || self.settlement.is_some();
        let channels = [
            has_posts.then_some(channel),
            self.moved_from.as_ref().map(|(old, _)| old),
            self.map.as_ref().map(|(map, _)| &map.channel),
            self.league.as_ref().map(|change| &change.league.channel),
        ];
        channels.into_iter().flatten()
    }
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
pub struct SideRoll {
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
        let db = &mut *writing;
        if let Some(interaction) = interaction {
            write_interaction(db, interaction).await?;
        }
        if let Some(server) = &change.server {
            let sql = "INSERT OR IGNORE INTO channels (channel, server) VALUES (?, ?)";
            query(sql).bind(channel).bind(server).execute(&mut *db).await?;
        }
        if let Some(game) = &change.replaced {
            write_game(db, game).await?;
        }
        if let Some(game) = &change.game {
            write_game(db, game).await?;
            write_history(db, game.id, change).await?;
            results::enter(db, game, &change.results).await?;
            if change.moved_from.is_some() {
                leagues::follow(db, game).await?;
            }
        }
        if let Some((map, post)) = &change.map {
            write_game(db, map).await?;
            outbox::add(db, &map.channel, post).await?;
        }
        write_others(db, channel, change).await?;
        write_posts(db, channel, change).await?;
        Ok(writing.commit().await?)
    }
}

async fn write_interaction(
    db: &mut SqliteConnection,
    id: &InteractionId,
) -> Result<(), StoreError> {
    let expire = query("DELETE FROM interactions WHERE seen_at < ?");
    expire.bind((now() - INTERACTIONS_KEPT).millis()).execute(&mut *db).await?;
    let sql = "INSERT INTO interactions (id, seen_at) VALUES (?, ?)";
    query(sql).bind(id).bind(now().millis()).execute(db).await?;
    Ok(())
}

/// The game's new map, steps, notes and rolls.
async fn write_history(
    db: &mut SqliteConnection,
    game: GameId,
    change: &Change,
) -> Result<(), StoreError> {
    if let Some(backdrop) = &change.backdrop {
        super::backdrops::write(db, game, backdrop).await?;
    }
    let mut steps = change.steps.iter();
    if let Some((since, restored)) = change.void.and_then(|since| Some((since, steps.next()?))) {
        history::make_void(db, game, since).await?;
        write_step(db, game, restored).await?;
    }
    if !change.notes.is_empty() {
        let step = last_step(db, game).await?;
        write_record(db, game, step, "note", &change.notes, &[]).await?;
    }
    for step in steps {
        write_step(db, game, step).await?;
    }
    if let Some(SideRoll { log, draws }) = &change.side_roll {
        let step = last_step(db, game).await?;
        write_record(db, game, step, "aside", log, draws).await?;
    }
    Ok(())
}

/// The records that belong to no game.
async fn write_others(
    db: &mut SqliteConnection,
    channel: &ChannelId,
    change: &Change,
) -> Result<(), StoreError> {
    if let Some(campaign) = &change.campaign {
        campaigns::write(db, campaign).await?;
    }
    if let Some(league) = &change.league {
        leagues::write(db, league).await?;
    }
    if let Some((server, zone)) = &change.zone {
        settings::write_zone(db, server, zone).await?;
    }
    if let Some(career) = &change.career {
        careers::write(db, career).await?;
    }
    if let Some(scenario) = &change.scenario {
        scenarios::write(db, scenario).await?;
    }
    if let Some((server, table)) = &change.table {
        tables::write(db, server, table).await?;
    }
    if let Some(roll) = &change.secret_roll {
        rolls::add_secret(db, channel, roll).await?;
    }
    if let Some((key, dice)) = &change.long_roll {
        rolls::add_long(db, key, dice).await?;
    }
    if let Some(saved) = &change.saved_roll {
        super::saved_rolls::write(db, saved).await?;
    }
    Ok(())
}

async fn write_posts(
    db: &mut SqliteConnection,
    channel: &ChannelId,
    change: &Change,
) -> Result<(), StoreError> {
    if let Some((old, notice)) = &change.moved_from {
        query("DELETE FROM posts WHERE channel = ?").bind(old).execute(&mut *db).await?;
        outbox::add(db, old, notice).await?;
    }
    if change.unpark {
        outbox::unpark(db, channel).await?;
    }
    for post in &change.posts {
        outbox::add(db, channel, post).await?;
    }
    if let Some((game, settlement)) = change.game.as_ref().zip(change.settlement.as_ref())
        && let Some(post) = careers::settle(db, game, settlement).await?
    {
        outbox::add(db, channel, &post).await?;
    }
    Ok(())
}

async fn write_game(db: &mut SqliteConnection, game: &GameRecord) -> Result<(), StoreError> {
    let sql = "INSERT INTO games (id, revision, server, channel, rules, scenario, title, gm,
                   stage, seed, draws, turn, phase, prompt, winner, outcome, touched_at, affairs,
                   wake_at)
               VALUES (?1, ?2 + 1, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16,
                   ?17, ?18, ?19)
               ON CONFLICT (id) DO UPDATE SET revision = ?2 + 1, gm = ?8, stage = ?9, seed = ?10,
                   draws = ?11, turn = ?12, phase = ?13, prompt = ?14, winner = ?15, outcome =
                   ?16, touched_at = ?17, affairs = ?18, wake_at = ?19, channel = ?4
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
        .bind(game.stage.column())
        .bind(game.seed.map(|seed| seed.bytes().to_vec()))
        .bind(game.draws.cast_signed())
        .bind(game.turn)
        .bind(game.phase.0)
        .bind(&game.prompt)
        .bind(&game.winner)
        .bind(&game.outcome)
        .bind(now().millis())
        .bind(serde_json::json!(game.meta).to_string())
        .bind(game.next_wake().millis())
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

async fn write_seat(
    db: &mut SqliteConnection,
    game: GameId,
    record: &SeatRecord,
) -> Result<(), StoreError> {
    let sql = "INSERT INTO seats (game, seat, side, side_name, name, optional, holder, user,
                   former_users, awaited, sent, draft, refused, refused_replaces)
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

async fn write_step(
    db: &mut SqliteConnection,
    game: GameId,
    step: &Step,
) -> Result<(), StoreError> {
    let number = last_step(db, game).await? + 1;
    if !step.log.is_empty() && step.log.iter().all(|entry| entry.audience != Audience::All) {
        snapshots::drop_if_unreachable(db, game, number - 1, step.phase).await?;
    }
    snapshots::add(db, game, number, step).await?;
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
    super::log::add(db, (game, number), kind, log).await?;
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
