//! Hands the gateway's events to poise, after mending those that serenity could not read.

use std::sync::{Arc, OnceLock};

use serde_json::Value;
use serenity::all::{Context, Event, Framework, FullEvent, RawEventHandler};

use super::bot::{Bot, Never};

/// A user's ornaments. serenity requires a `sku_id` in each, which Discord may send as null.
const UNUSED_FIELDS: [&str; 2] = ["avatar_decoration_data", "collectibles"];

/// The handler of every event. Its framework is set once the client is built, before any event
/// comes.
#[derive(Clone, Default)]
pub struct Events(pub Arc<OnceLock<poise::Framework<Bot, Never>>>);

#[serenity::async_trait]
impl RawEventHandler for Events {
    async fn raw_event(&self, context: Context, event: Event) {
        let event = match mended(event) {
            Event::Ready(event) => FullEvent::Ready { data_about_bot: event.ready },
            Event::Resumed(event) => FullEvent::Resume { event },
            Event::InteractionCreate(event) => {
                FullEvent::InteractionCreate { interaction: event.interaction }
            }
            Event::Unknown(event)
                if ["READY", "INTERACTION_CREATE"].contains(&event.kind.as_str()) =>
            {
                tracing::error!(
                    "Discord sent {} in a form that this version cannot read; update Adjutant",
                    event.kind
                );
                return;
            }
            _ => return,
        };
        if let Some(framework) = self.0.get() {
            framework.dispatch(context, event).await;
        }
    }
}

/// Reads an unknown event again, without the fields that the bot has no use for.
fn mended(event: Event) -> Event {
    let Event::Unknown(unknown) = &event else { return event };
    let mut json = serde_json::json!(unknown);
    strip(&mut json);
    serde_json::from_value(json).unwrap_or(event)
}

fn strip(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(strip),
        Value::Object(fields) => {
            fields.retain(|name, _| !UNUSED_FIELDS.contains(&name.as_str()));
            fields.values_mut().for_each(strip);
        }
        _ => {}
    }
}
