//! Reading games.

use serde::de::DeserializeOwned;
use sqlx::sqlite::SqliteRow;
use sqlx::{Row, query, query_as, query_scalar};

use super::millis::Millis;
use super::{
    ChannelId, GameId, GameRecord, HandedBack, Holder, InteractionId, Listing, SeatRecord,
    ServerId, Stage, Store, StoreError, UserId, snapshots,
};
use crate::dice::Seed;
use crate::engine::{Draft, Phase, Seat, SeatId, Side, Snapshot};

impl Store {
    /// The channel's game with this id, or else its latest, with the last snapshot.
    pub async fn game(
        &self,
        channel: &ChannelId,
        id: Option<GameId>,
    ) -> Result<Option<(GameRecord, Option<Snapshot>)>, StoreError> {
        // One transaction, so that the seats and the snapshot are of the same moment.
        let mut reading = self.readers.begin().await?;
        let latest =
            "SELECT id, revision, server, channel, rules, scenario, title, gm, stage, seed,
                             draws, turn, phase, prompt, winner, outcome, touched_at, affairs,
                             backdrop_head
                      FROM games WHERE channel = ? AND stage != 'withdrawn' AND id <= ?
                      ORDER BY id DESC LIMIT 1";
        let row = query(latest)
            .bind(channel)
            .bind(id.unwrap_or(GameId(i64::MAX)))
            .fetch_optional(&mut *reading)
            .await?;
        let Some(row) = row else { return Ok(None) };
        let mut game = game_from(&row)?;
        if id.is_some_and(|id| id != game.id) {
            return Ok(None);
        }
        let sql = "SELECT seat, side, side_name, name, optional, holder, user, former_users,
                          awaited, sent, draft, refused, refused_replaces
                   FROM seats WHERE game = ? ORDER BY seat";
        let seats = query(sql).bind(game.id);
        game.seats = seats
            .fetch_all(&mut *reading)
            .await?
            .iter()
            .map(seat_from)
            .collect::<Result<_, _>>()?;
        let last = snapshots::read(&mut reading, game.id, None).await?;
        let head: Option<Vec<u8>> = row.try_get("backdrop_head")?;
        game.meta.backdrop = head.map(|head| self.backdrop(game.id, head));
        reading.commit().await?;
        Ok(Some((game, last)))
    }

    /// An id that no game has had.
    pub async fn take_game_id(&self) -> Result<GameId, StoreError> {
        let ids: Vec<GameId> = query_scalar("UPDATE game_ids SET last = last + 1 RETURNING last")
            .fetch_all(&self.writer)
            .await?;
        ids.first().copied().ok_or(StoreError::Damaged("counter"))
    }

    /// It reads every game, so it is only for repeatable runs.
    pub async fn games_started(&self) -> Result<u64, StoreError> {
        Ok(query_scalar("SELECT count(seed) FROM games").fetch_one(&self.readers).await?)
    }

    /// The user's unfinished games in a server, those that wait for them first.
    pub async fn games_of(
        &self,
        user: &UserId,
        server: &ServerId,
    ) -> Result<Vec<Listing>, StoreError> {
        // A `+` keeps SQLite from choosing that column's index.
        let sql = "SELECT channel, title, stage, prompt, name AS seat,
                          holder = 'invited' AS invited,
                          holder = 'invited' OR (awaited AND NOT sent) AS waits_for_user, touched_at
                   FROM seats JOIN games ON games.id = seats.game
                   WHERE user = ?1 AND holder != 'resigned' AND server = ?2
                   AND +stage IN ('lobby', 'playing')
                   UNION ALL
                   SELECT channel, title, stage, prompt, 'GM', 0, 0, touched_at FROM games
                   WHERE gm = ?1 AND server = ?2 AND stage IN ('lobby', 'playing')
                   AND NOT EXISTS (SELECT 1 FROM seats
                                   WHERE game = games.id AND +user = ?1 AND holder != 'resigned')
                   ORDER BY waits_for_user DESC, touched_at";
        query(sql)
            .bind(user)
            .bind(server)
            .fetch_all(&self.readers)
            .await?
            .iter()
            .map(listing_from)
            .collect()
    }

    /// The games in play that the user may move: as GM, or as a player where posts have been
    /// parked.
    pub async fn movable(
        &self,
        user: &UserId,
        server: &ServerId,
    ) -> Result<Vec<(GameRecord, Option<Snapshot>)>, StoreError> {
        let sql = "SELECT channel FROM games WHERE stage = 'playing' AND id IN (
                       SELECT id FROM games WHERE server = ?2 AND gm = ?1
                       UNION ALL
                       SELECT game FROM seats JOIN games ON games.id = game
                       WHERE user = ?1 AND holder = 'player' AND +server = ?2 AND EXISTS
                           (SELECT 1 FROM posts WHERE channel = games.channel AND parked IS NOT NULL))
                   ORDER BY id DESC";
        let channels: Vec<ChannelId> =
            query_scalar(sql).bind(user).bind(server).fetch_all(&self.readers).await?;
        let mut games = Vec::new();
        for channel in channels {
            games.extend(
                self.game(&channel, None).await?.filter(|(game, _)| game.stage == Stage::Playing),
            );
        }
        Ok(games)
    }

    /// Each team's thread of each game in play, with the game and its channel.
    pub async fn threads(&self) -> Result<Vec<(ChannelId, GameId, ChannelId)>, StoreError> {
        let sql = "SELECT thread.value, games.id, channel FROM games,
                       json_each(iif(json_valid(affairs), affairs, '{}'), '$.threads') AS thread
                   WHERE stage = 'playing' AND has_threads AND thread.type = 'text'";
        Ok(query_as(sql).fetch_all(&self.readers).await?)
    }

    pub async fn has_seen(&self, interaction: &InteractionId) -> Result<bool, StoreError> {
        let sql = "SELECT EXISTS (SELECT 1 FROM interactions WHERE id = ?)";
        Ok(query_scalar(sql).bind(interaction).fetch_one(&self.readers).await?)
    }
}

/// A game's stored JSON, or the default if it will not parse. The parser's message may quote a
/// secret, so the log has only its place.
pub(super) fn parse_or_log<T: DeserializeOwned + Default>(
    game: GameId,
    record: &str,
    json: &[u8],
) -> T {
    serde_json::from_slice(json).unwrap_or_else(|error| {
        let (game, column) = (game.0, error.column());
        tracing::error!(
            "game {game}: its stored {record} will not parse at column {column}, so \
             defaults are used"
        );
        T::default()
    })
}

fn game_from(row: &SqliteRow) -> Result<GameRecord, StoreError> {
    let seed = row.try_get::<Option<&[u8]>, _>("seed")?.map(<[u8; 32]>::try_from).transpose();
    Ok(GameRecord {
        id: row.try_get("id")?,
        revision: row.try_get("revision")?,
        server: row.try_get("server")?,
        channel: row.try_get("channel")?,
        rules: row.try_get("rules")?,
        scenario: row.try_get("scenario")?,
        title: row.try_get("title")?,
        gm: row.try_get("gm")?,
        stage: stage_from(row)?,
        seed: seed.map_err(|_| StoreError::Damaged("seed"))?.map(Seed::from_bytes),
        draws: row.try_get("draws")?,
        turn: row.try_get("turn")?,
        phase: Phase(row.try_get("phase")?),
        prompt: row.try_get("prompt")?,
        winner: row.try_get("winner")?,
        outcome: row.try_get("outcome")?,
        touched_at: Millis::from_millis(row.try_get("touched_at")?).unwrap_or_default(),
        // Damage here costs a clock or a proposal, and must not stop the game from being played or
        // ended.
        meta: parse_or_log(row.try_get("id")?, "affairs", row.try_get_unchecked("affairs")?),
        seats: Vec::new(),
    })
}

fn stage_from(row: &SqliteRow) -> Result<Stage, StoreError> {
    Stage::from_column(row.try_get("stage")?).ok_or(StoreError::Damaged("game"))
}

fn listing_from(row: &SqliteRow) -> Result<Listing, StoreError> {
    Ok(Listing {
        channel: row.try_get("channel")?,
        title: row.try_get("title")?,
        stage: stage_from(row)?,
        prompt: row.try_get("prompt")?,
        seat: row.try_get("seat")?,
        invited: row.try_get("invited")?,
        waits_for_user: row.try_get("waits_for_user")?,
    })
}

fn seat_from(row: &SqliteRow) -> Result<SeatRecord, StoreError> {
    let replaces = row.try_get("refused_replaces")?;
    Ok(SeatRecord {
        seat: Seat {
            id: SeatId(row.try_get("seat")?),
            side: Side { id: row.try_get("side")?, name: row.try_get("side_name")? },
            name: row.try_get("name")?,
            optional: row.try_get("optional")?,
        },
        holder: Holder::from_columns(row.try_get("holder")?, row.try_get("user")?)
            .ok_or(StoreError::Damaged("seat"))?,
        former_users: serde_json::from_str(row.try_get("former_users")?)
            .map_err(|_| StoreError::Damaged("seat"))?,
        awaited: row.try_get("awaited")?,
        sent: row.try_get("sent")?,
        draft: Draft {
            lines: row.try_get::<&str, _>("draft")?.lines().map(str::to_owned).collect(),
        },
        handed_back: row
            .try_get::<Option<String>, _>("refused")?
            .map(|text| HandedBack { text, replaces }),
    })
}
