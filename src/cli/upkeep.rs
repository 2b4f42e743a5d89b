//! What a host does to the bot's database: `backup` and `forget`.

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use crate::referee::{Message, user_in};
use crate::store::{ServerId, Store, StoreError, UserId};
use crate::text::join;

/// The arguments of `backup`.
#[derive(clap::Args)]
pub struct Backup {
    /// The new file
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

/// The arguments of `forget`.
#[derive(clap::Args)]
pub struct Forget {
    /// The server's id, from Copy Server ID in Discord's developer mode
    #[arg(required_unless_present = "user")]
    server: Option<String>,
    /// Forget one person in every server instead. The id is from Copy User ID
    #[arg(long, value_name = "ID", conflicts_with = "server", value_parser = user_id)]
    user: Option<UserId>,
    /// Delete it. Without this, it is only counted
    #[arg(long)]
    confirm: bool,
    #[command(flatten)]
    database: Database,
}

#[derive(clap::Args)]
struct Database {
    /// The database, if it is not the bot's (DATABASE_URL, or adjutant.db)
    #[arg(long, value_name = "FILE")]
    db: Option<String>,
}

impl Database {
    fn url(&self) -> Result<String, Failure> {
        self.db
            .clone()
            .map_or_else(crate::discord::database, Ok)
            .map_err(|why| Failure::Refused(why.to_string()))
    }
}

fn wait_for<T>(url: &str, task: impl Future<Output = Result<T, StoreError>>) -> Result<T, Failure> {
    tokio::runtime::Builder::new_current_thread().enable_time().build()?.block_on(task).map_err(
        |error| {
            Failure::Refused(match error {
                // Another kind of database's address may hold a password.
                StoreError::NotSqlite | StoreError::Copy(_) | StoreError::Unscrubbed(_) => {
                    error.to_string()
                }
                _ => format!("the database {url} cannot be used: {error}"),
            })
        },
    )
}

pub fn back_up(out: &mut impl Write, Backup { file, database }: &Backup) -> Result<(), Failure> {
    let url = database.url()?;
    let bytes = wait_for(&url, Store::back_up(&url, file))?;
    Ok(writeln!(out, "Copied {url} to {} ({} KB).", file.display(), bytes.div_ceil(1024))?)
}

fn user_id(typed: &str) -> Result<UserId, &'static str> {
    user_in(typed).ok_or("an id is up to 32 letters, digits, dots, hyphens or underscores")
}

pub fn forget(
    out: &mut impl Write,
    Forget { server, user, confirm, database }: &Forget,
) -> Result<(), Failure> {
    let url = database.url()?;
    let (whom, menu, counts) = match user {
        Some(user) => {
            let notice = |text| Message::new(text).into_post();
            (
                format!("user {user}"),
                "User",
                wait_for(&url, Store::forget_user(&url, user, *confirm, notice))?,
            )
        }
        None => {
            let server = ServerId::new(server.as_deref().unwrap_or_default());
            (
                format!("server {server}"),
                "Server",
                wait_for(&url, Store::forget(&url, &server, *confirm))?,
            )
        }
    };
    if counts.is_empty() {
        return Err(Failure::Refused(format!(
            "{url} holds nothing about the {whom}. Give its id, from Copy {menu} ID in Discord's \
             developer mode"
        )));
    }
    let last = match confirm {
        true => "All of it is deleted. Backups made before now still hold it.",
        false => "Nothing was deleted. Add --confirm to delete all of it for good.",
    };
    let lines = join(counts.iter().map(|(what, count)| format!("  {what}: {count}")), "\n");
    Ok(writeln!(out, "Stored about the {whom}:\n{lines}\n{last}")?)
}
