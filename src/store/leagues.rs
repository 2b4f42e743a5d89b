//! Leagues: their entrants, fixtures and results.

use serde::{Deserialize, Serialize};
use sqlx::{SqliteConnection, query, query_as, query_scalar};

use super::{
    ChannelId, Clock, GameId, GameRecord, PostBody, ServerId, Store, StoreError, UserId, Verdict,
    outbox, results,
};

/// Two-sided games among a channel's entrants, each in a thread of its own.
#[derive(Clone, Serialize, Deserialize)]
pub struct League {
    /// From the same count as games' ids.
    pub id: GameId,
    /// How often it has been written.
    #[serde(skip)]
    pub revision: i64,
    /// How many commands and results it has had, for each of which it must be moved on.
    #[serde(skip)]
    pub news: i64,
    pub server: ServerId,
    pub channel: ChannelId,
    pub title: String,
    pub organiser: UserId,
    pub format: Format,
    pub scenarios: Vec<LeagueScenario>,
    /// The terms of each game's clock.
    pub clock: Option<Clock>,
    pub season: Season,
    /// From the start, in the order of their seeding. None is then ever removed.
    pub entrants: Vec<Entrant>,
    /// Players know each by its place here, from 1.
    pub fixtures: Vec<Fixture>,
}

/// Who plays whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    RoundRobin,
    Knockout,
    Ladder,
}

/// How far a league has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Season {
    Entries,
    Playing,
    /// Every game has a result. A correction may open it again.
    Finished,
    /// By its organiser, for good.
    Ended,
}

/// A scenario as a league plays it.
#[derive(Clone, Serialize, Deserialize)]
pub struct LeagueScenario {
    pub id: String,
    pub title: String,
    /// The league's own copy of one that is not built in.
    pub file: Option<String>,
    /// With commas between.
    pub options: String,
    /// Their names, in the order of their seats.
    pub sides: [String; 2],
}

/// A place in a league, and who holds it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entrant {
    pub user: UserId,
    /// For pictures and the names of threads, which cannot hold a mention.
    pub name: String,
    pub has_left: bool,
    /// Who has been offered the place.
    pub substitute: Option<UserId>,
}

/// One pairing.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fixture {
    /// From 0.
    pub round: usize,
    pub scenario: usize,
    /// Places among the entrants, in the order of the scenario's sides.
    pub players: [usize; 2],
    /// Its thread has been asked for.
    pub is_called: bool,
    pub game: Option<(GameId, ChannelId)>,
    /// Its game has yet to be told of a substitute, or of a result that came from outside it.
    pub is_stale: bool,
    pub verdict: Option<Verdict>,
    /// Its place among the league's results, in the order in which they came.
    pub decided: usize,
}

/// A league's new state, to be written only if it is still at its revision.
pub struct LeagueChange {
    pub league: League,
    /// For the league's channel.
    pub posts: Vec<PostBody>,
    pub tending: Tending,
    /// A game whose result is overruled.
    pub corrected: Option<(GameId, Verdict)>,
}

/// Whether a change leaves a league waiting to be moved on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tending {
    Needed,
    /// For all the news that it had when it was read.
    Done,
}

impl LeagueChange {
    pub fn new(league: League) -> Self {
        Self { league, posts: Vec::new(), tending: Tending::Needed, corrected: None }
    }
}

impl League {
    pub fn is_over(&self) -> bool {
        matches!(self.season, Season::Finished | Season::Ended)
    }

    pub fn place_of(&self, user: &UserId) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.user == *user)
    }
}

impl Fixture {
    pub fn new(round: usize, scenario: usize, players: [usize; 2]) -> Self {
        let (is_called, is_stale) = (false, false);
        Self {
            round,
            scenario,
            players,
            is_called,
            game: None,
            is_stale,
            verdict: None,
            decided: 0,
        }
    }

    /// Which of its two sides the entrant has.
    pub fn side_of(&self, entrant: usize) -> Option<usize> {
        self.players.iter().position(|player| *player == entrant)
    }

    /// It keeps its players from starting another.
    pub fn is_in_play(&self) -> bool {
        self.is_called && self.verdict.is_none()
    }

    /// It has not been struck out.
    pub fn counts(&self) -> bool {
        self.verdict != Some(Verdict::NoResult)
    }
}

type Row = (String, i64, i64);

fn read((json, revision, news): Row) -> Result<League, StoreError> {
    let league = serde_json::from_str(&json).map_err(|_| StoreError::Damaged("league"))?;
    Ok(League { revision, news, ..league })
}

impl Store {
    pub async fn league(&self, id: GameId) -> Result<Option<League>, StoreError> {
        let sql = "SELECT record, revision, news FROM leagues WHERE id = ?";
        query_as(sql).bind(id).fetch_optional(&self.readers).await?.map(read).transpose()
    }

    /// The channel's latest.
    pub async fn league_in(&self, channel: &ChannelId) -> Result<Option<League>, StoreError> {
        let sql = "SELECT record, revision, news FROM leagues WHERE channel = ?
                   ORDER BY id DESC LIMIT 1";
        query_as(sql).bind(channel).fetch_optional(&self.readers).await?.map(read).transpose()
    }

    /// Those of the server that are not over, the newest first.
    pub async fn open_leagues(&self, server: &ServerId) -> Result<Vec<League>, StoreError> {
        let sql = "SELECT record, revision, news FROM leagues WHERE server = ? AND NOT is_over
                   ORDER BY id DESC LIMIT 25";
        let rows = query_as(sql).bind(server).fetch_all(&self.readers).await?;
        Ok(rows.into_iter().flat_map(read).collect())
    }

    /// Those that have yet to be moved on since a command or a result, each with its channel.
    pub async fn leagues_due(&self) -> Result<Vec<(GameId, ChannelId)>, StoreError> {
        let sql = "SELECT id, channel FROM leagues WHERE news > tended";
        Ok(query_as(sql).fetch_all(&self.readers).await?)
    }

    /// Where a game is now being played, if it is.
    pub async fn channel_of(&self, game: GameId) -> Result<Option<ChannelId>, StoreError> {
        let sql = "SELECT channel FROM games WHERE id = ? AND stage = 'playing'";
        Ok(query_scalar(sql).bind(game).fetch_optional(&self.readers).await?)
    }
}

pub(super) async fn write(
    db: &mut SqliteConnection,
    change: &LeagueChange,
) -> Result<(), StoreError> {
    let LeagueChange { league, posts, tending, corrected } = change;
    let sql = "INSERT INTO leagues (id, server, channel, revision, news, tended, is_over, record)
               VALUES (?1, ?2, ?3, 1, 0, 0, ?5, ?6)
               ON CONFLICT DO UPDATE SET revision = ?4 + 1, is_over = ?5, record = ?6,
                   news = news + (?7 IS NULL), tended = coalesce(?7, tended)
               WHERE revision = ?4";
    let written = query(sql)
        .bind(league.id)
        .bind(&league.server)
        .bind(&league.channel)
        .bind(league.revision)
        .bind(league.is_over())
        .bind(serde_json::json!(league).to_string())
        .bind((*tending == Tending::Done).then_some(league.news))
        .execute(&mut *db)
        .await?;
    if written.rows_affected() == 0 {
        return Err(StoreError::Conflict);
    }
    if let Some((game, verdict)) = corrected {
        results::correct(db, *game, *verdict).await?;
    }
    for post in posts {
        outbox::add(db, &league.channel, post).await?;
    }
    Ok(())
}

/// Points a league's fixture to the channel that its game has moved to.
pub(super) async fn follow(db: &mut SqliteConnection, game: &GameRecord) -> Result<(), StoreError> {
    let sql = "SELECT record, revision, news FROM leagues WHERE id = ?";
    let row = query_as(sql).bind(game.meta.league).fetch_optional(&mut *db).await?;
    let Some(mut league) = row.and_then(|row| read(row).ok()) else { return Ok(()) };
    let played = league.fixtures.iter_mut().filter_map(|fixture| fixture.game.as_mut());
    played.filter(|(id, _)| *id == game.id).for_each(|(_, at)| at.clone_from(&game.channel));
    write(db, &LeagueChange::new(league)).await
}

/// Takes a person out of every league. Their place stays as one that has dropped out, so that the
/// others' points do. Returns how many leagues it changed.
pub(super) async fn forget(db: &mut SqliteConnection, user: &UserId) -> Result<u64, StoreError> {
    let sql = "SELECT record, revision, news FROM leagues WHERE instr(record, ?)";
    let rows: Vec<Row> = query_as(sql).bind(user).fetch_all(&mut *db).await?;
    let mut changed = 0;
    for mut league in rows.into_iter().flat_map(read) {
        let before = serde_json::json!(league);
        forget_in(&mut league, user);
        if serde_json::json!(league) == before {
            continue;
        }
        // A table's picture and a thread's name hold their nickname. The threads are asked for anew.
        let sql = "DELETE FROM posts WHERE channel = ?1 AND (
                       id IN (SELECT post FROM post_files WHERE name = 'league.png') OR
                       iif(json_valid(body), body ->> '$.errand.Pairing.league', 0) = ?2)";
        query(sql).bind(&league.channel).bind(league.id).execute(&mut *db).await?;
        league.fixtures.iter_mut().for_each(|it| it.is_called = it.game.is_some());
        write(db, &LeagueChange::new(league)).await?;
        changed += 1;
    }
    Ok(changed)
}

fn forget_in(league: &mut League, user: &UserId) {
    let nobody = UserId::new(UserId::FORGOTTEN);
    if league.season == Season::Entries {
        league.entrants.retain(|entrant| entrant.user != *user);
    }
    for entrant in &mut league.entrants {
        entrant.substitute.take_if(|substitute| substitute == user);
        if entrant.user == *user {
            (entrant.user, entrant.name) = (nobody.clone(), nobody.0.clone());
            entrant.has_left = true;
        }
    }
    if league.organiser == *user {
        let heir = league.entrants.iter().find(|entrant| !entrant.has_left);
        league.organiser = heir.map_or(nobody, |heir| heir.user.clone());
    }
}
