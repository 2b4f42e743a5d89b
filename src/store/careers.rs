//! Careers, and settling a game's results into them.

use sqlx::{SqliteConnection, query, query_as, query_scalar};

use super::{GameRecord, PostBody, ServerId, Store, StoreError, UserId, now};
use crate::engine::{Amended, Careers, Papers, SeatId};

#[derive(Clone, sqlx::FromRow)]
pub struct CareerRecord {
    pub rules: String,
    pub user: UserId,
    /// From 1. A career that has yet to be stored counts as 0.
    pub revision: i64,
    papers: String,
}

impl CareerRecord {
    pub fn papers(&self) -> Papers {
        Papers(self.papers.clone())
    }
}

/// A line of a leaderboard.
#[derive(sqlx::FromRow)]
pub struct Placing {
    pub place: i64,
    #[sqlx(flatten)]
    pub career: CareerRecord,
    /// How many of its games a GM wrote, edited or rewound.
    pub mended: i64,
}

/// Words each user's account as one post.
pub type Announcer = Box<dyn Fn(&[(UserId, String)]) -> PostBody + Send + Sync>;

/// A finished game's results. They are settled inside its transaction, where no other game or purchase can come
/// between the reading of a career and its writing.
pub struct Payday {
    pub careers: &'static dyn Careers,
    pub slips: Vec<(SeatId, UserId, Papers)>,
    pub mended: bool,
    pub announce: Announcer,
}

impl Store {
    /// Those that the user has in the server, in any game.
    pub async fn careers(&self, server: &ServerId, user: &UserId) -> Result<Vec<CareerRecord>, StoreError> {
        let sql = "SELECT rules, user, revision, papers FROM careers WHERE server = ? AND user = ?";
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
        let sql = "SELECT * FROM (
                       SELECT row_number() OVER (ORDER BY score DESC, user) AS place, rules, user, revision, papers,
                              sum(mended) AS mended
                       FROM careers JOIN settlements USING (server, rules, user)
                       WHERE server = ? AND rules = ? GROUP BY user)
                   WHERE place <= ? OR user = ? ORDER BY place";
        Ok(query_as(sql).bind(server).bind(rules).bind(most).bind(user).fetch_all(&self.readers).await?)
    }

    /// Says whether it was written: not if the career is no longer at `revision`.
    pub async fn amend_career(
        &self,
        (server, rules, user): (&ServerId, &str, &UserId),
        revision: i64,
        amended: &Amended,
    ) -> Result<bool, StoreError> {
        write(&mut *self.writer.acquire().await?, (server, rules, user), revision, amended).await
    }
}

async fn write(
    db: &mut SqliteConnection,
    (server, rules, user): (&ServerId, &str, &UserId),
    revision: i64,
    amended: &Amended,
) -> Result<bool, StoreError> {
    let sql = "INSERT INTO careers VALUES (?1, ?2, ?3, ?4 + 1, ?5, ?6)
               ON CONFLICT DO UPDATE SET revision = ?4 + 1, papers = ?5, score = ?6 WHERE revision = ?4";
    let write = query(sql).bind(server).bind(rules).bind(user).bind(revision);
    Ok(write.bind(&amended.papers.0).bind(amended.score).execute(db).await?.rows_affected() > 0)
}

/// Gives the post that tells of it, unless every seat had been settled before.
pub(super) async fn settle(
    db: &mut SqliteConnection,
    game: &GameRecord,
    payday: &Payday,
) -> Result<Option<PostBody>, StoreError> {
    let mut accounts = Vec::new();
    for (seat, user, slip) in &payday.slips {
        let sql = "INSERT OR IGNORE INTO settlements VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING seat";
        let enter = query_scalar(sql).bind(game.id).bind(seat.0).bind(&game.server).bind(&game.rules).bind(user);
        let entered: Option<i64> = enter.bind(&slip.0).bind(payday.mended).bind(now()).fetch_optional(&mut *db).await?;
        if entered.is_none() {
            continue;
        }
        let sql = "SELECT revision, papers FROM careers WHERE server = ? AND rules = ? AND user = ?";
        let stored = query_as(sql).bind(&game.server).bind(&game.rules).bind(user).fetch_optional(&mut *db).await?;
        let (revision, papers) = stored.map_or_else(|| (0, payday.careers.begin()), |(at, json)| (at, Papers(json)));
        // A damaged career must not keep the game from ending. Its slip stays on record.
        let account = match payday.careers.settle(&papers, slip) {
            Ok(amended) => {
                write(db, (&game.server, &game.rules, user), revision, &amended).await?;
                amended.account
            }
            Err(refusal) => {
                tracing::error!("game {}: a stored career will not parse, so its result is not added", game.id.0);
                refusal.to_string()
            }
        };
        accounts.push((user.clone(), account));
    }
    Ok((!accounts.is_empty()).then(|| (payday.announce)(&accounts)))
}
