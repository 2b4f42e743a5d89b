//! Validation against Discord's OpenAPI description, when `DISCORD_OPENAPI` names a copy of it.

use std::sync::{LazyLock, OnceLock};

use jsonschema::Validator;
use serde_json::Value;

pub static REGISTER: Operation = Operation::new("put", "/applications/{application_id}/commands");
pub static CALLBACK: Operation =
    Operation::new("post", "/interactions/{interaction_id}/{interaction_token}/callback");
pub static FOLLOW_UP: Operation = Operation::new("post", "/webhooks/{webhook_id}/{webhook_token}");
pub static EDIT_ORIGINAL: Operation =
    Operation::new("patch", "/webhooks/{webhook_id}/{webhook_token}/messages/@original");
pub static POST: Operation = Operation::new("post", "/channels/{channel_id}/messages");
pub static OPEN_THREAD: Operation = Operation::new("post", "/channels/{channel_id}/threads");
pub static EDIT_THREAD: Operation = Operation::new("patch", "/channels/{channel_id}");

pub static DESCRIPTION: LazyLock<Option<Value>> = LazyLock::new(|| {
    let path = std::env::var_os("DISCORD_OPENAPI").filter(|path| !path.is_empty())?;
    let text = std::fs::read_to_string(path).expect("DISCORD_OPENAPI should name a file");
    Some(serde_json::from_str(&text).expect("DISCORD_OPENAPI should name a JSON file"))
});

pub struct Operation {
    method: &'static str,
    path: &'static str,
    validator: OnceLock<Validator>,
}

impl Operation {
    const fn new(method: &'static str, path: &'static str) -> Self {
        Self { method, path, validator: OnceLock::new() }
    }

    pub fn faults(&self, body: &Value) -> Vec<String> {
        let Some(description) = &*DESCRIPTION else { return Vec::new() };
        let validator = self.validator.get_or_init(|| {
            let content = &description["paths"][self.path][self.method]["requestBody"]["content"];
            let mut schema = content["application/json"]["schema"].clone();
            assert!(
                schema.is_object(),
                "the description has no body for {} {}",
                self.method,
                self.path
            );
            schema["components"] = description["components"].clone();
            jsonschema::draft202012::new(&schema).unwrap()
        });
        let mut body = body.clone();
        respell(&mut body);
        let word = |error| {
            adjutant::internals::text::shorten(
                &format!("OpenAPI, {} {}: {error}", self.method, self.path),
                1500,
            )
        };
        validator.iter_errors(&body).map(word).collect()
    }
}

/// Discord takes two fields as either a number or a string, where its description allows only one.
fn respell(value: &mut Value) {
    match value {
        Value::Array(values) => values.iter_mut().for_each(respell),
        Value::Object(fields) => {
            for attachment in
                fields.get_mut("attachments").and_then(Value::as_array_mut).into_iter().flatten()
            {
                if attachment["id"].is_number() {
                    attachment["id"] = attachment["id"].to_string().into();
                }
            }
            if let Some(bits) = fields.get_mut("default_member_permissions")
                && let Some(number) = bits.as_str().and_then(|bits| bits.parse::<u64>().ok())
            {
                *bits = number.into();
            }
            fields.values_mut().for_each(respell);
        }
        _ => {}
    }
}
