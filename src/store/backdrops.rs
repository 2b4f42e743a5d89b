//! The image that a GM has uploaded as a game's map.

use sqlx::{SqliteConnection, query, query_scalar};
use tokio::runtime::Handle;

use super::{GameId, Store, StoreError};
use crate::map::Backdrop;

impl Store {
    /// One that reads its image when it is first drawn, which is always on a blocking thread.
    pub(super) fn backdrop(&self, game: GameId, head: Vec<u8>) -> Backdrop {
        let (readers, runtime) = (self.readers.clone(), Handle::current());
        Backdrop::stored(head, move || {
            let png = query_scalar("SELECT png FROM backdrops WHERE game = ?").bind(game);
            runtime.block_on(png.fetch_one(&readers)).unwrap_or_else(|error| {
                tracing::error!("game {}: its map is drawn without its image: {error}", game.0);
                Vec::new()
            })
        })
    }
}

/// The animations that show the old one go with it.
pub(super) async fn write(
    db: &mut SqliteConnection,
    game: GameId,
    backdrop: &Backdrop,
) -> Result<(), StoreError> {
    for (sql, bytes) in [
        ("REPLACE INTO backdrops (game, png) VALUES (?1, ?2)", backdrop.png()),
        ("UPDATE games SET backdrop_head = ?2 WHERE id = ?1", backdrop.head()),
    ] {
        query(sql).bind(game).bind(bytes).execute(&mut *db).await?;
    }
    query("DELETE FROM films WHERE game = ?").bind(game).execute(db).await?;
    Ok(())
}
