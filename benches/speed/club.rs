//! Filling a database with games in play.

use adjutant::internals::games::Catalogue;
use adjutant::internals::referee::{
    Action, Caller, ChannelId, Referee, Reply, Request, ServerId, UserId,
};
use anyhow::{Error, Result, ensure};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, query, query_scalar};
use tempfile::TempDir;

use crate::standin::GUILD;

/// A game against the bot, so that `/done` always plays a phase.
pub struct Model {
    opening: &'static [&'static str],
    /// Legal in the position that the opening leaves.
    pub order: &'static str,
}

const SADRAS: &str = "/order all: engage 2, full sail until contact done";
const VIMEIRO: &str = "/order thomieres: attack fane; charlot: attack anstruther done";

const CANADA: Model = Model {
    opening: &["/game new campaign-for-canada level:easy", "/done", "/done", "/done"],
    order: "all: retreat at 1",
};
const BLACK_FLAG: Model = Model {
    opening: &["/game new under-a-black-flag level:easy", "/done", "/done"],
    order: "straight",
};

/// The four games in equal numbers. A quarter are against the bot that thinks.
pub const MODELS: [Model; 8] = [
    Model {
        opening: &["/game new sadras side:british level:easy", SADRAS, "/done"],
        order: "all: fire hull within 4",
    },
    Model {
        opening: &["/game new vimeiro side:french level:normal", VIMEIRO],
        order: "kellermann: follow charlot",
    },
    CANADA,
    BLACK_FLAG,
    Model {
        opening: &["/game new vimeiro side:french level:easy", VIMEIRO],
        order: "kellermann: follow charlot",
    },
    Model {
        opening: &["/game new sadras side:british level:normal", SADRAS, "/done"],
        order: "all: fire hull within 4",
    },
    CANADA,
    BLACK_FLAG,
];

/// A referee with a new database on disk, which lasts as long as the folder.
pub async fn referee() -> Result<(Referee, TempDir)> {
    let folder = tempfile::tempdir()?;
    let database = folder.path().join("bench.db").display().to_string();
    Ok((Referee::open(&database, Catalogue::built_in()?, Some(1)).await?, folder))
}

/// Runs a typed command, which must be accepted.
pub async fn say(referee: &Referee, user: &str, channel: &str, line: &str) -> Result<Reply> {
    let (user, channel) = (UserId::new(user), ChannelId::new(channel));
    let caller = Caller { user, channel, server: Some(ServerId::new(GUILD)), manages: false };
    let action = Action::from_id(line).map_err(|why| Error::msg(why.to_string()))?;
    let reply = referee.run(Request { caller, interaction: None, action }).await;
    ensure!(reply.ok, "{line}: {}", reply.message.text);
    Ok(reply)
}

pub async fn discard_posts(referee: &Referee, channel: &str) -> Result<()> {
    while let Some(post) = referee.next_post(&ChannelId::new(channel)).await? {
        referee.post_sent(post.id).await?;
    }
    Ok(())
}

/// Gives each channel and its player a game, the models in turn. The models are played and the rest
/// are copies of their rows, since playing them all would take hours.
pub async fn fill(database: &str, tables: &[(u64, u64)]) -> Result<()> {
    let referee = Referee::open(database, Catalogue::built_in()?, Some(1)).await?;
    for (model, (channel, user)) in MODELS.iter().zip(tables) {
        for line in model.opening {
            say(&referee, &user.to_string(), &channel.to_string(), line).await?;
        }
        discard_posts(&referee, &channel.to_string()).await?;
    }
    referee.close().await;

    let mut db = SqliteConnectOptions::new().filename(database).connect().await?;
    let mut copying = db.begin().await?;
    query("CREATE TEMP TABLE copies (id, model, channel TEXT, user TEXT)")
        .execute(&mut *copying)
        .await?;
    for (nth, (channel, user)) in tables.iter().enumerate().skip(MODELS.len()) {
        let row = query("INSERT INTO copies VALUES (?, ?, ?, ?)")
            .bind(nth as i64 + 1)
            .bind((nth % MODELS.len()) as i64 + 1);
        row.bind(channel.to_string()).bind(user.to_string()).execute(&mut *copying).await?;
    }
    for table in ["games", "seats", "snapshots", "log", "draws"] {
        let key = if table == "games" { "id" } else { "game" };
        let names = query_scalar("SELECT name FROM pragma_table_info(?)").bind(table);
        let names: Vec<String> = names.fetch_all(&mut *copying).await?;
        let value = |name: &String| match name.as_str() {
            name if name == key => "copies.id".to_owned(),
            "id" => "NULL".to_owned(),
            "channel" => "copies.channel".to_owned(),
            "gm" | "user" => format!("iif(old.{name} IS NULL, NULL, copies.user)"),
            name => format!("old.{name}"),
        };
        let values = names.iter().map(value).collect::<Vec<_>>().join(", ");
        let sql = format!(
            "INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table} AS old ON \
             old.{key} = model"
        );
        query(AssertSqlSafe(sql)).execute(&mut *copying).await?;
    }
    query("UPDATE game_ids SET last = (SELECT max(id) FROM games)").execute(&mut *copying).await?;
    copying.commit().await?;
    Ok(db.close().await?)
}
