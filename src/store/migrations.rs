//! The schema's migrations, in order.

use std::sync::LazyLock;

use sqlx::SqlStr;
use sqlx::migrate::{Migration, MigrationType, Migrator};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../migrations/", $name, ".sql")))),*]
    };
}

pub static MIGRATIONS: LazyLock<Migrator> = LazyLock::new(|| {
    let files = files![
        "0001_games",
        "0002_tables_and_rolls",
        "0003_long_games",
        "0004_clocks",
        "0005_backdrops",
        "0006_careers",
        "0007_campaigns",
        "0008_channels",
        "0009_games_by_gm",
        "0010_saved_rolls",
        "0011_leagues",
        "0012_films",
        "0013_small_games",
    ];
    let migration = |(version, (name, sql)): (i64, (&'static str, _))| {
        Migration::new(version, name.into(), MigrationType::Simple, SqlStr::from_static(sql), false)
    };
    Migrator::with_migrations((1..).zip(files).map(migration).collect())
});

#[cfg(test)]
mod tests {
    use std::fs;

    use sqlx::{AssertSqlSafe, Executor, SqlSafeStr};

    use super::*;
    use crate::store::{Store, UserId};

    fn files_in(folder: &str) -> Vec<String> {
        let entries = fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        entries.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect()
    }

    #[test]
    fn every_file_is_listed() {
        assert_eq!(MIGRATIONS.iter().count(), files_in("migrations").len());
    }

    /// Those that are written out whole.
    fn statements() -> Vec<String> {
        let mut statements = Vec::new();
        for source in files_in("src/store") {
            let shipped = source.split("#[cfg(test)]").next().unwrap();
            for verb in ["SELECT ", "INSERT ", "REPLACE ", "UPDATE ", "DELETE "] {
                for (at, _) in shipped.match_indices(&format!("\"{verb}")) {
                    statements.push(shipped[at + 1..].split('"').next().unwrap().to_owned());
                }
            }
        }
        statements.retain(|sql| !sql.contains("{table}"));
        assert!(statements.len() > 80, "only {} statements were found", statements.len());
        statements
    }

    #[tokio::test]
    async fn every_statement_names_its_columns_and_fits_the_schema() {
        let store = Store::open(Store::IN_MEMORY).await.unwrap();
        for sql in statements() {
            let columns = sql.split_once("INTO ").and_then(|it| it.1.split_whitespace().nth(1));
            assert!(
                !sql.contains("SELECT *") && columns.is_none_or(|it| it.starts_with('(')),
                "{sql}"
            );
            let prepared = store.writer.prepare(AssertSqlSafe(&*sql).into_sql_str()).await;
            prepared.unwrap_or_else(|error| panic!("{error}: {sql}"));
        }
        // The two that were skipped are made from a list of columns, all of which this reads.
        store.delete_user(&UserId::new("ann"), false, |_| unreachable!()).await.unwrap();
    }

    #[tokio::test]
    async fn no_statement_of_the_bots_reads_every_game_or_a_whole_servers_careers() {
        let store = Store::open(Store::IN_MEMORY).await.unwrap();
        let offline = concat!(include_str!("forget.rs"), include_str!("forget_user.rs"));
        let large = ["games", "seats", "snapshots", "log", "draws", "films", "careers"];
        let mut scans = Vec::new();
        for sql in statements().into_iter().filter(|sql| !offline.contains(sql)) {
            let plan = sqlx::raw_sql(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {sql}")));
            for step in plan.fetch_all(&store.writer).await.unwrap() {
                let step: String = sqlx::Row::get(&step, "detail");
                if large.iter().any(|table| step == format!("SCAN {table}"))
                    || step.contains("careers") && step.ends_with("(server=?)")
                {
                    scans.push(sql.clone());
                }
            }
        }
        // Only a seeded console run counts its games.
        assert_eq!(scans, ["SELECT count(seed) FROM games"]);
    }
}
