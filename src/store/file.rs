//! The database as a file: whether it is ours, who has the use of it, and copies of it.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, SqliteConnection, query, query_scalar};

use super::{MIGRATIONS, Store, StoreError};

pub(super) fn options(url: &str) -> Result<SqliteConnectOptions, StoreError> {
    let options = match url {
        _ if url.starts_with("sqlite:") => SqliteConnectOptions::from_str(url)?,
        _ if url.contains("://") => return Err(StoreError::NotSqlite),
        path => SqliteConnectOptions::new().filename(path),
    };
    Ok(options.busy_timeout(Duration::from_secs(5)).disable_statement_logging())
}

/// For a task that must not make a new database out of a mistyped name.
pub(super) fn existing(url: &str) -> Result<SqliteConnectOptions, StoreError> {
    let options = options(url)?;
    if fs::metadata(options.get_filename())?.len() == 0 {
        Err(StoreError::Empty)
    } else {
        Ok(options)
    }
}

/// Takes the sole use of the database, for as long as the file that it gives is open. The system
/// ends the lock with the process, so a crash leaves nothing to clear away.
pub(super) async fn claim(options: &SqliteConnectOptions) -> Result<Option<File>, StoreError> {
    if !options.get_filename().exists() {
        // SQLite gives its log the same mode, and will say why a file cannot be made.
        private().open(options.get_filename()).ok();
    }
    let mut connection = inspect(options).await?;
    // SQLite's own name for it, which is the same through any symbolic link.
    let path = query_scalar("SELECT file FROM pragma_database_list WHERE name = 'main'");
    let path: String = path.fetch_one(&mut connection).await?;
    connection.close().await?;
    if path.is_empty() {
        return Ok(None);
    }
    // A file apart, because a second handle on the database would upset SQLite's own locks.
    let lock = private().open(beside(path, "-lock"))?;
    match lock.try_lock() {
        Ok(()) => Ok(Some(lock)),
        Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// A connection that changes nothing, to a database that this version knows.
async fn inspect(options: &SqliteConnectOptions) -> Result<SqliteConnection, StoreError> {
    // On closing, one that may write folds a crash's log into the file, and one that may not leaves
    // a new log behind.
    let has_log =
        fs::canonicalize(options.get_filename()).is_ok_and(|path| beside(path, "-wal").exists());
    let mut connection = options.clone().read_only(has_log).connect().await?;
    match refuse_unless_ours(&mut connection).await {
        Ok(()) => Ok(connection),
        Err(refusal) => {
            connection.close().await.ok();
            Err(refusal)
        }
    }
}

async fn refuse_unless_ours(db: &mut SqliteConnection) -> Result<(), StoreError> {
    let tables: Vec<String> = query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'")
        .fetch_all(&mut *db)
        .await?;
    if !tables.iter().any(|table| table == "_sqlx_migrations") {
        return if tables.is_empty() { Ok(()) } else { Err(StoreError::Foreign) };
    }
    let found: i64 = query_scalar("SELECT coalesce(max(version), 0) FROM _sqlx_migrations")
        .fetch_one(db)
        .await?;
    let known = MIGRATIONS.iter().map(|migration| migration.version).max().unwrap_or(0);
    if found > known { Err(StoreError::Newer { found, known }) } else { Ok(()) }
}

fn beside(path: impl Into<OsString>, suffix: &str) -> PathBuf {
    let mut name = path.into();
    name.push(suffix);
    name.into()
}

impl Store {
    /// Copies the database, as it is at one moment, to a new file, and gives its size. It holds up
    /// no writer and migrates nothing. The copy has its name only once it is whole.
    pub async fn back_up(url: &str, to: &Path) -> Result<u64, StoreError> {
        let mut connection = inspect(&existing(url)?).await?;
        let copied = copy(&mut connection, to).await;
        connection.close().await?;
        copied
    }
}

async fn copy(db: &mut SqliteConnection, to: &Path) -> Result<u64, StoreError> {
    if fs::symlink_metadata(to).is_ok() {
        return Err(StoreError::Copy(io::Error::other("that name is taken. Choose a new one")));
    }
    // Absolute, so that SQLite cannot take it for a URI.
    let partial = beside(
        std::path::absolute(to).map_err(StoreError::Copy)?,
        &format!("-{}.part", std::process::id()),
    );
    let name = partial
        .to_str()
        .ok_or_else(|| StoreError::Copy(io::Error::other("its path is not UTF-8")))?;
    let file = private().create_new(true).open(&partial).map_err(StoreError::Copy)?;
    let copied = async {
        query("VACUUM INTO ?").bind(name).execute(db).await.map_err(io::Error::other)?;
        file.sync_all()?;
        let size = file.metadata()?.len();
        fs::rename(&partial, to).map(|()| size)
    };
    copied.await.map_err(|error| {
        fs::remove_file(&partial).ok();
        StoreError::Copy(error)
    })
}

/// If the file is new, it is for its owner's eyes alone, since it will hold sealed orders.
fn private() -> OpenOptions {
    let mut options = File::options();
    options.write(true).create(true).truncate(false);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    const NEXT_VERSION: &str = "INSERT INTO _sqlx_migrations (version, description, success,
                   checksum, execution_time) SELECT max(version) + 1, 'to come', 1, x'00', 0
               FROM _sqlx_migrations";

    async fn open(path: &Path) -> Result<Store, StoreError> {
        Store::open(path.to_str().unwrap()).await
    }

    /// But for the log's index, which any reader may rebuild.
    fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let kept = paths.filter(|path| !path.to_str().unwrap().ends_with("-shm"));
        kept.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    #[tokio::test]
    async fn a_newer_or_foreign_database_is_refused_untouched_even_after_a_crash() {
        for (change, refusal) in
            [(NEXT_VERSION, "newer"), ("DROP TABLE _sqlx_migrations", "another program")]
        {
            let (home, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
            let [closed, crashed] = ["closed", "crashed"].map(|name| folder.path().join(name));
            let path = home.path().join("a.db");
            let store = open(&path).await.unwrap();
            store.probe(change).await;
            fs::copy(&path, &crashed).unwrap();
            fs::copy(beside(&path, "-wal"), beside(&crashed, "-wal")).unwrap();
            store.close().await;
            fs::copy(&path, &closed).unwrap();

            let before = files(folder.path());
            for path in [closed, crashed] {
                let copied =
                    Store::back_up(path.to_str().unwrap(), &folder.path().join("copy")).await;
                for error in [open(&path).await.err().unwrap(), copied.unwrap_err()] {
                    assert!(error.to_string().contains(refusal), "{error}");
                }
            }
            assert!(files(folder.path()) == before, "a {refusal} database was changed");
        }
    }

    #[cfg(unix)]
    #[tokio::test]
    async fn a_new_database_is_its_owners_alone_and_an_old_one_keeps_its_mode() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.db");
        let mode = |end| fs::metadata(beside(&path, end)).unwrap().permissions().mode() & 0o777;
        let store = open(&path).await.unwrap();
        assert_eq!(["", "-wal", "-shm", "-lock"].map(mode), [0o600; 4]);
        store.close().await;
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        open(&path).await.unwrap();
        assert_eq!(mode(""), 0o640);
    }

    #[tokio::test]
    async fn a_database_has_one_user_at_a_time_under_any_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.db");
        let first = open(&path).await.unwrap();
        let url = format!("sqlite://{}/./a.db?mode=rwc", folder.path().display());
        assert!(matches!(Store::open(&url).await, Err(StoreError::InUse)));
        #[cfg(unix)]
        {
            std::os::unix::fs::symlink(&path, folder.path().join("link")).unwrap();
            assert!(matches!(open(&folder.path().join("link")).await, Err(StoreError::InUse)));
        }
        open(&folder.path().join("b.db")).await.unwrap();
        first.close().await;
        Store::open(&url).await.unwrap();
    }

    #[tokio::test]
    async fn a_backup_neither_waits_for_a_write_nor_holds_half_of_it() {
        let folder = tempfile::tempdir().unwrap();
        let (path, copy) = (folder.path().join("a.db"), folder.path().join("copy.db"));
        let store = open(&path).await.unwrap();
        store.probe("UPDATE game_ids SET last = 1").await;
        let mut writing = store.writer.begin_with("BEGIN IMMEDIATE").await.unwrap();
        query("UPDATE game_ids SET last = 2").execute(&mut *writing).await.unwrap();
        Store::back_up(path.to_str().unwrap(), &copy).await.unwrap();
        writing.commit().await.unwrap();
        #[cfg(unix)]
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&fs::metadata(&copy).unwrap()) & 0o777,
            0o600
        );
        assert_eq!(
            open(&copy).await.unwrap().probe("SELECT last || '' FROM game_ids").await,
            ["1"]
        );
    }
}
