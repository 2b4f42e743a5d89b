//! Careers, and settling a game's results into them.

use sqlx::{SqliteConnection, query, query_as, query_scalar};

use super::millis::Millis;
use super::sql::from_row;
use super::{GameRecord, PostBody, ServerId, Store, StoreError, UserId, now};
use crate::engine::{Amended, CareerData, Careers, SeatId};

/// One person's career under one game's rules.
#[derive(Clone)]
pub struct CareerRecord {
    pub rules: String,
    pub user: UserId,
    /// From 1. A career that has yet to be stored counts as 0.
    pub revision: i64,
    papers: String,
}
from_row!(CareerRecord { rules, user, revision, papers });

impl CareerRecord {
    pub fn data(&self) -> CareerData {
        CareerData(self.papers.clone())
    }
}

/// A line of a leaderboard.
pub struct Placing {
    pub place: i64,
    pub career: CareerRecord,
    /// How many of its games a GM wrote, edited or rewound.
    pub mended: i64,
}

/// Words each user's account as one post.
pub type Announcer = Box<dyn Fn(&[(UserId, String)]) -> PostBody + Send + Sync>;

/// A finished game's results. They are settled inside its transaction, where no other game or
/// purchase can come between the reading of a career and its writing.
pub struct Settlement {
    pub careers: &'static dyn Careers,
    pub slips: Vec<(SeatId, UserId, CareerData)>,
    pub mended: bool,
    pub announce: Announcer,
}

impl Store {
    /// Those that the user has in the server, in any game.
    pub async fn careers(
        &self,
        server: &ServerId,
        user: &UserId,
    ) -> Result<Vec<CareerRecord>, StoreError> {
        let sql = "SELECT rules, user, revision, papers FROM careers INDEXED BY careers_by_user
                   WHERE server = ? AND user = ?";
        Ok(query_as(sql).bind(server).bind(user).fetch_all(&self.readers).await?)
    }

    /// The first `most` of those who have finished a game, and `user` wherever they stand.
    pub async fn leaderboard(
        &self,
        server: &ServerId,
        rules: &str,
        user: &UserId,
        most: u32,
    ) -> Result<Vec<Placing>, StoreError> {
        let sql = "SELECT place, rules, user, revision, papers, mended FROM (
                       SELECT row_number() OVER (ORDER BY score DESC, user) AS place,
                              rules, user, revision, papers, sum(mended) AS mended
                       FROM careers JOIN settlements USING (server, rules, user)
                       WHERE server = ? AND rules = ? GROUP BY user)
                   WHERE place <= ? OR user = ? ORDER BY place";
        let rows = query_as(sql)
            .bind(server)
            .bind(rules)
            .bind(most)
            .bind(user)
            .fetch_all(&self.readers)
            .await?;
        let placing = |(place, rules, user, revision, papers, mended)| Placing {
            place,
            career: CareerRecord { rules, user, revision, papers },
            mended,
        };
        Ok(rows.into_iter().map(placing).collect())
    }
}

/// A career's new state, to be written only if it is still at `revision`.
pub struct CareerChange {
    pub server: ServerId,
    pub rules: String,
    pub user: UserId,
    pub revision: i64,
    pub amended: Amended,
}

pub(super) async fn write(
    db: &mut SqliteConnection,
    change: &CareerChange,
) -> Result<(), StoreError> {
    let CareerChange { server, rules, user, revision, amended } = change;
    let sql = "INSERT INTO careers (server, rules, user, revision, papers, score)
               VALUES (?1, ?2, ?3, ?4 + 1, ?5, ?6)
               ON CONFLICT DO UPDATE SET revision = ?4 + 1, papers = ?5, score = ?6
               WHERE revision = ?4";
    let write = query(sql).bind(server).bind(rules).bind(user).bind(revision);
    let written = write.bind(&amended.data.0).bind(amended.score).execute(db).await?;
    (written.rows_affected() > 0).then_some(()).ok_or(StoreError::Conflict)
}

/// Gives the post that tells of it, unless every seat had been settled before.
pub(super) async fn settle(
    db: &mut SqliteConnection,
    game: &GameRecord,
    settlement: &Settlement,
) -> Result<Option<PostBody>, StoreError> {
    let mut accounts = Vec::new();
    for (seat, user, slip) in &settlement.slips {
        let sql = "INSERT OR IGNORE INTO settlements (game, seat, server, rules, user, slip,
                       mended, made_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING seat";
        let enter = query_scalar(sql)
            .bind(game.id)
            .bind(seat.0)
            .bind(&game.server)
            .bind(&game.rules)
            .bind(user);
        let entered: Option<i64> = enter
            .bind(&slip.0)
            .bind(settlement.mended)
            .bind(now().millis())
            .fetch_optional(&mut *db)
            .await?;
        if entered.is_none() {
            continue;
        }
        let sql =
            "SELECT revision, papers FROM careers WHERE server = ? AND rules = ? AND user = ?";
        let stored = query_as(sql)
            .bind(&game.server)
            .bind(&game.rules)
            .bind(user)
            .fetch_optional(&mut *db)
            .await?;
        let (revision, papers) = stored
            .map_or_else(|| (0, settlement.careers.begin()), |(at, json)| (at, CareerData(json)));
        // A damaged career must not keep the game from ending. Its slip stays on record.
        let account = match settlement.careers.settle(&papers, slip) {
            Ok(amended) => {
                let (server, rules, user) = (game.server.clone(), game.rules.clone(), user.clone());
                let change = CareerChange { server, rules, user, revision, amended };
                write(db, &change).await?;
                change.amended.account
            }
            Err(refusal) => {
                tracing::error!(
                    "game {}: a stored career will not parse, so its result is not added",
                    game.id.0
                );
                refusal.to_string()
            }
        };
        accounts.push((user.clone(), account));
    }
    Ok((!accounts.is_empty()).then(|| (settlement.announce)(&accounts)))
}
