//! Deleting all that is stored about one person, and leaving their games fit for others to play.

use sqlx::{AssertSqlSafe, SqliteConnection, query, query_as, query_scalar};

use super::redact::Redaction;
use super::{
    Campaign, ChannelId, GameId, GameMeta, PostBody, Proposed, Store, StoreError, UserId,
    campaigns, file, leagues, log, outbox, snapshots,
};
use crate::engine::{Draft, SeatId};
use crate::games::GAMES;
use crate::text::list;

/// What a host is told of, and how it is done. `?1` is the person, and `?2` what stands for them
/// afterwards.
const HOLDINGS: &[(&str, &str)] = &[
    ("results paid into careers", "DELETE FROM settlements WHERE user = ?1"),
    ("results in ratings", "UPDATE rated_results SET user = ?2 WHERE user = ?1"),
    ("careers", "DELETE FROM careers WHERE user = ?1"),
    ("secret rolls", "DELETE FROM secret_rolls WHERE roller = ?1"),
    ("secret rolls made for them", "UPDATE secret_rolls SET gm = ?2 WHERE gm = ?1"),
    ("saved rolls", "DELETE FROM saved_rolls WHERE server IS NULL AND saved_by = ?1"),
    ("rolls saved for a server", "UPDATE saved_rolls SET saved_by = ?2 WHERE saved_by = ?1"),
    ("tables that they added", "UPDATE server_tables SET added_by = ?2 WHERE added_by = ?1"),
    ("scenarios that they added", "UPDATE server_scenarios SET added_by = ?2 WHERE added_by = ?1"),
    (
        "animations of their games",
        "DELETE FROM films WHERE game IN (SELECT game FROM seats
             WHERE user = ?1 OR ?1 IN (SELECT value FROM json_each(former_users)))",
    ),
    (
        "drafts",
        "UPDATE seats SET draft = '', refused = NULL, sent = 0
         WHERE (draft != '' OR refused IS NOT NULL OR sent)
         AND iif(holder IN ('player', 'resigned'), user, former_users ->> '$[#-1]') = ?1",
    ),
    (
        "seats",
        "UPDATE seats SET holder = iif(holder = 'resigned', holder, 'open'),
                          user = iif(holder = 'resigned', ?2, NULL)
         WHERE user = ?1",
    ),
    (
        "seats that they had left",
        "UPDATE seats SET former_users =
             (SELECT json_group_array(iif(value = ?1, ?2, value)) FROM json_each(former_users))
         WHERE ?1 IN (SELECT value FROM json_each(former_users))",
    ),
    (
        // A GM who judges sees every secret, so no player may follow one. Whoever takes that seat
        // is the next.
        "games as GM",
        "UPDATE games SET gm = coalesce(
             (SELECT user FROM seats WHERE game = games.id AND holder = 'player'
              AND NOT EXISTS (SELECT 1 FROM seats WHERE game = games.id AND side = 'gm')
              ORDER BY seat), ?2)
         WHERE gm = ?1",
    ),
];

/// A column of text that may mention a person or hold their words.
struct Column {
    what: &'static str,
    table: &'static str,
    name: &'static str,
    /// An indexed integer that leads to the row, or `0` in a small table that has none.
    key: &'static str,
    /// Which rows belong to game `?1`, if a seat's words can be among them.
    of_game: Option<&'static str>,
}

const fn column(
    what: &'static str,
    table: &'static str,
    name: &'static str,
    key: &'static str,
) -> Column {
    Column { what, table, name, key, of_game: None }
}

const COLUMNS: &[Column] = &[
    Column { of_game: Some("game = ?1"), ..column("log entries", "log", "text", "rowid") },
    Column { of_game: Some("id = ?1"), ..column("last reports", "games", "affairs", "rowid") },
    Column {
        of_game: Some("channel = (SELECT channel FROM games WHERE id = ?1)"),
        ..column("unsent posts", "posts", "body", "rowid")
    },
    Column {
        of_game: Some(
            "post IN (SELECT posts.id FROM posts JOIN games USING (channel) WHERE games.id = ?1)",
        ),
        ..column("unsent files", "post_files", "bytes", "rowid")
    },
    column("unsent files", "post_files", "alt", "rowid"),
    column("orders played", "snapshots", "orders", "rowid"),
    column("outcomes", "games", "outcome", "rowid"),
    column("dice", "draws", "purpose", "game"),
    column("others' drafts", "seats", "draft", "rowid"),
    column("others' drafts", "seats", "refused", "rowid"),
    column("journals", "campaigns", "record", "rowid"),
    column("leagues", "leagues", "record", "rowid"),
    column("others' rolls", "secret_rolls", "text", "0"),
    column("others' rolls", "long_rolls", "dice", "0"),
    column("others' rolls", "saved_rolls", "dice", "rowid"),
    column("mentions in tables", "server_tables", "csv", "rowid"),
    column("mentions in scenarios", "server_scenarios", "text", "rowid"),
    column("unsent posts", "posts", "parked", "rowid"),
];

#[derive(Default)]
struct Counts(Vec<(&'static str, u64)>);

impl Counts {
    fn add(&mut self, what: &'static str, count: u64) {
        match self.0.iter_mut().find(|(known, _)| *known == what) {
            Some((_, sum)) => *sum += count,
            None => self.0.push((what, count)),
        }
    }
}

impl Store {
    /// As [`Store::forget`], for one person in every server. `notice` makes the post that tells a
    /// game of it.
    pub async fn forget_user(
        url: &str,
        user: &UserId,
        for_good: bool,
        notice: fn(String) -> PostBody,
    ) -> Result<Vec<(&'static str, u64)>, StoreError> {
        file::existing(url)?;
        let store = Self::open(url).await?;
        let counts = store.delete_user(user, for_good, notice).await;
        store.close().await;
        counts
    }

    pub(super) async fn delete_user(
        &self,
        user: &UserId,
        for_good: bool,
        notice: fn(String) -> PostBody,
    ) -> Result<Vec<(&'static str, u64)>, StoreError> {
        let mut writing = self.writer.begin_with("BEGIN IMMEDIATE").await?;
        let (db, mut counts) = (&mut *writing, Counts::default());
        let sql = "SELECT id FROM games WHERE stage IN ('lobby', 'playing') AND (gm = ?1 OR
                       id IN (SELECT game FROM seats WHERE user = ?1 AND holder != 'resigned'))";
        let unfinished: Vec<GameId> = query_scalar(sql).bind(user).fetch_all(&mut *db).await?;
        counts.add("absences and proposals", leave_meta(db, user).await?);
        erase_seats_words(db, user, &mut counts).await?;
        for &(what, sql) in HOLDINGS {
            counts.add(
                what,
                query(sql)
                    .bind(user)
                    .bind(UserId::FORGOTTEN)
                    .execute(&mut *db)
                    .await?
                    .rows_affected(),
            );
        }
        counts.add("campaigns", leave_campaigns(db, user).await?);
        counts.add("leagues", leagues::forget(db, user).await?);
        let redaction = Redaction::new(user, Vec::new());
        for column in COLUMNS {
            counts.add(column.what, redact(db, column, &redaction, Rows::Holding(user)).await?);
        }
        let games: Vec<GameId> = query_scalar("SELECT id FROM games").fetch_all(&mut *db).await?;
        let if_named = |text: &str| text.contains(&user.0).then(|| redaction.of(text))?;
        for game in games {
            redact_packed(db, game, &if_named, &mut counts).await?;
        }
        for game in unfinished {
            carry_on(db, game, notice).await?;
        }
        self.conclude(writing, counts.0, for_good).await
    }
}

/// The text that SQL cannot search.
async fn redact_packed(
    db: &mut SqliteConnection,
    game: GameId,
    change: &(dyn Fn(&str) -> Option<String> + Sync),
    counts: &mut Counts,
) -> Result<(), StoreError> {
    counts.add("log entries", log::rewrite_packed(db, game, change).await?);
    counts.add("saved positions", snapshots::rewrite(db, game, change).await?);
    Ok(())
}

#[derive(Clone, Copy)]
enum Rows<'a> {
    Holding(&'a UserId),
    Of(GameId, &'static str),
}

/// Returns how many rows it changed.
async fn redact(
    db: &mut SqliteConnection,
    Column { table, name, key, .. }: &Column,
    redaction: &Redaction<'_>,
    rows: Rows<'_>,
) -> Result<u64, StoreError> {
    let select = |filter: &str| {
        query_as(AssertSqlSafe(format!(
            "SELECT DISTINCT {key}, CAST({name} AS BLOB) FROM {table} WHERE {filter}"
        )))
    };
    let found: Vec<(i64, Vec<u8>)> = match rows {
        Rows::Holding(user) => {
            select(&format!("instr(CAST({name} AS BLOB), CAST(?1 AS BLOB))")).bind(user)
        }
        Rows::Of(game, filter) => select(filter).bind(game),
    }
    .fetch_all(&mut *db)
    .await?;
    let is_file = *name == "bytes";
    let mut changed = 0;
    // A file that is not text is a picture.
    for (row, old) in found.iter().filter(|(_, old)| !is_file || str::from_utf8(old).is_ok()) {
        let Some(new) = redaction.of(&String::from_utf8_lossy(old)) else { continue };
        let kind = if is_file { "BLOB" } else { "TEXT" };
        let sql = format!(
            "UPDATE {table} SET {name} = CAST(? AS {kind})
             WHERE {key} = ? AND CAST({name} AS BLOB) = ?"
        );
        changed += query(AssertSqlSafe(sql))
            .bind(new)
            .bind(row)
            .bind(old)
            .execute(&mut *db)
            .await?
            .rows_affected();
    }
    Ok(changed)
}

/// In a game that keeps its players' own words, erases those of each seat that the person has held.
/// The record does not say which of a seat's holders wrote what.
async fn erase_seats_words(
    db: &mut SqliteConnection,
    user: &UserId,
    counts: &mut Counts,
) -> Result<(), StoreError> {
    let sql = "SELECT game, rules, seat, name FROM seats JOIN games ON games.id = game
               WHERE stage != 'lobby' AND ((user = ?1 AND holder != 'invited')
                   OR ?1 IN (SELECT value FROM json_each(former_users)))";
    let seats: Vec<(GameId, String, u8, String)> =
        query_as(sql).bind(user).fetch_all(&mut *db).await?;
    for (game, rules, seat, name) in seats {
        let bylines: Vec<_> =
            GAMES.iter().filter(|it| it.id() == rules).flat_map(|it| it.bylines(&name)).collect();
        if bylines.is_empty() {
            continue;
        }
        let redaction = Redaction::new(user, bylines);
        for (column, filter) in COLUMNS.iter().filter_map(|column| Some((column, column.of_game?)))
        {
            counts.add(column.what, redact(db, column, &redaction, Rows::Of(game, filter)).await?);
        }
        redact_packed(db, game, &|text| redaction.of(text), counts).await?;
        let sql = "SELECT step, orders FROM snapshots WHERE game = ? AND orders != '[]'";
        let steps: Vec<(i64, String)> = query_as(sql).bind(game).fetch_all(&mut *db).await?;
        for (step, json) in steps {
            let mut orders: Vec<(SeatId, Draft)> = serde_json::from_str(&json).unwrap_or_default();
            orders.retain(|(sender, _)| sender.0 != seat);
            let sql =
                "UPDATE snapshots SET orders = ?1 WHERE game = ?2 AND step = ?3 AND orders != ?1";
            let update =
                query(sql).bind(serde_json::json!(orders).to_string()).bind(game).bind(step);
            counts.add("orders played", update.execute(&mut *db).await?.rows_affected());
        }
    }
    Ok(())
}

/// Returns how many games it changed.
async fn leave_meta(db: &mut SqliteConnection, user: &UserId) -> Result<u64, StoreError> {
    let sql = "SELECT id, affairs FROM games WHERE instr(affairs, ?)";
    let games: Vec<(GameId, String)> = query_as(sql).bind(user).fetch_all(&mut *db).await?;
    let mut changed = 0;
    for (game, json) in games {
        let Ok(mut meta) = serde_json::from_str::<GameMeta>(&json) else { continue };
        let before = serde_json::json!(meta);
        meta.away.remove(user);
        meta.deputy.take_if(|deputy| deputy == user);
        meta.enlisted.retain(|_, enlisted| enlisted != user);
        meta.confidants.retain(|(gm, _)| gm != user);
        meta.proposals.retain(|proposal| {
            proposal.by != *user
                && !matches!(&proposal.what, Proposed::Replace { user: Some(heir), .. } if heir == user)
        });
        let after = serde_json::json!(meta);
        if after != before {
            query("UPDATE games SET affairs = ? WHERE id = ?")
                .bind(after.to_string())
                .bind(game)
                .execute(&mut *db)
                .await?;
            changed += 1;
        }
    }
    Ok(changed)
}

/// Their points go, and a campaign that they ran passes to its latest game's GM. Returns how many
/// it changed.
async fn leave_campaigns(db: &mut SqliteConnection, user: &UserId) -> Result<u64, StoreError> {
    let sql = "SELECT record, (
                   SELECT gm FROM games
                   WHERE iif(json_valid(affairs), affairs ->> 'campaign', 0) = campaigns.id
                   ORDER BY id DESC)
               FROM campaigns WHERE instr(record, ?)";
    let records: Vec<(String, Option<UserId>)> =
        query_as(sql).bind(user).fetch_all(&mut *db).await?;
    let mut changed = 0;
    for (json, heir) in records {
        let Ok(mut campaign) = serde_json::from_str::<Campaign>(&json) else { continue };
        let before = serde_json::json!(campaign);
        if campaign.gm == *user {
            campaign.gm = heir.unwrap_or_else(|| UserId::new(UserId::FORGOTTEN));
        }
        campaign.adjustments.retain(|(who, _)| who != user);
        for result in campaign.legs.iter_mut().flat_map(|leg| &mut leg.result) {
            result.scores.retain(|(who, _)| who.as_ref() != Some(user));
        }
        if serde_json::json!(campaign) != before {
            campaigns::write(db, &campaign).await?;
            changed += 1;
        }
    }
    Ok(changed)
}

/// Tells an unfinished game how it now stands. With nobody left in it, its clock stops or its lobby
/// closes.
async fn carry_on(
    db: &mut SqliteConnection,
    game: GameId,
    notice: fn(String) -> PostBody,
) -> Result<(), StoreError> {
    let sql = "UPDATE games
               SET wake_at = NULL, stage = iif(stage = 'lobby' AND gm = ?2, 'withdrawn', stage)
               WHERE id = ?1
               AND NOT EXISTS (SELECT 1 FROM seats WHERE game = ?1 AND holder = 'player')";
    query(sql).bind(game).bind(UserId::FORGOTTEN).execute(&mut *db).await?;
    let sql = "SELECT channel, gm FROM games WHERE id = ? AND stage != 'withdrawn'";
    let found: Option<(ChannelId, UserId)> =
        query_as(sql).bind(game).fetch_optional(&mut *db).await?;
    let Some((channel, gm)) = found else { return Ok(()) };
    let sql = "SELECT name FROM seats WHERE game = ? AND holder = 'open' ORDER BY seat";
    let open: Vec<String> = query_scalar(sql).bind(game).fetch_all(&mut *db).await?;
    let open = if open.is_empty() {
        String::new()
    } else {
        format!(" `/game join` takes {}.", list(open, "or"))
    };
    let gm = match gm.0 == UserId::FORGOTTEN {
        true => {
            "There is no GM: a member who can manage this channel names one with `/gm name`.".into()
        }
        false => format!("The GM is {}.", gm.mention()),
    };
    let text =
        format!("⚖ The host has deleted a member's data, and they have left this game.{open} {gm}");
    outbox::add(db, &channel, &notice(text)).await
}
