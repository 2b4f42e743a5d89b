//! The log's numbering, by which a ruling can cite an entry.

use crate::engine::Viewer;
use crate::store::LogRecord;

/// Public entries are `5.1`, `5.2`. A seat's secret ones are `5.s1`, counted among those that it
/// may read. With no viewer, every seat's are given.
pub fn numbered(log: &[LogRecord], viewer: Option<Viewer>) -> Vec<(String, &LogRecord)> {
    let mut entries = Vec::new();
    for turn in log.chunk_by(|a, b| a.turn == b.turn) {
        let mut secrets = 0;
        for entry in turn.iter().filter(|it| viewer.is_none_or(|who| it.audience.includes(who))) {
            secrets += u32::from(entry.number.is_none());
            let number = entry.number.map_or_else(|| format!("s{secrets}"), |n| n.to_string());
            entries.push((format!("{}.{number}", entry.turn), entry));
        }
    }
    entries
}
