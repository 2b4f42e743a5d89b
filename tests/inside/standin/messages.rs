//! Messages as users see them, and whom they ping.

use std::time::Duration;

use serde_json::{Value, json};

use super::rest::{Body, Refusal};
use super::world::{World, snowflake};
use super::{gateway, items, limits, text};

/// Discord says only "a few minutes".
const NONCE_LIFE: Duration = Duration::from_secs(120);
pub const EPHEMERAL: u64 = 1 << 6;

#[derive(Clone, Debug, Default)]
pub struct Message {
    pub id: u64,
    pub channel: u64,
    /// The one user who can see it, if it is ephemeral.
    pub only_for: Option<u64>,
    /// The interaction that it answers.
    pub interaction: Option<u64>,
    /// The last interaction that answered by changing it.
    pub updated_by: Option<u64>,
    pub content: String,
    pub files: Vec<File>,
    pub rows: Vec<Value>,
    /// Those shown as mentioned.
    pub mentions: Vec<Mention>,
    /// Those who were notified, which happens only when a public message is first sent.
    pub pings: Vec<Mention>,
    /// It is the "thinking" placeholder of a deferred reply.
    pub loading: bool,
    pub deleted: bool,
    nonce: Option<(Value, Duration)>,
}

#[derive(Clone)]
pub struct File {
    id: u64,
    pub name: String,
    pub alt: Option<String>,
    pub bytes: Vec<u8>,
}

impl std::fmt::Debug for File {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({} bytes)", self.name, self.bytes.len())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mention {
    Everyone,
    Role(u64),
    User(u64),
}

impl Message {
    pub(super) fn blank(channel: u64, interaction: Option<u64>, only_for: Option<u64>) -> Self {
        Self { id: snowflake(), channel, interaction, only_for, ..Self::default() }
    }

    pub(super) fn components(&self) -> impl Iterator<Item = &Value> {
        self.rows.iter().flat_map(|row| items(&row["components"]))
    }

    pub fn buttons(&self) -> Vec<&str> {
        self.components().filter_map(|part| part["label"].as_str()).collect()
    }

    /// The labels of its menus' options.
    pub fn options(&self) -> Vec<&str> {
        self.components()
            .flat_map(|part| items(&part["options"]))
            .map(|option| text(&option["label"]))
            .collect()
    }

    pub(super) fn json(&self) -> Value {
        let attachment = |file: &File| {
            let url = format!(
                "https://cdn.discordapp.com/attachments/{}/{}/{}",
                self.channel, file.id, file.name
            );
            json!({"id": file.id.to_string(), "filename": file.name, "size": file.bytes.len(), "url": url, "proxy_url": url})
        };
        let user = |mention: &Mention| match mention {
            Mention::User(id) => Some(json!({"id": id.to_string(), "username": "someone"})),
            _ => None,
        };
        let users: Vec<_> = self.mentions.iter().filter_map(user).collect();
        json!({
            "id": self.id.to_string(), "channel_id": self.channel.to_string(), "author": gateway::bot(),
            "content": self.content, "timestamp": "2026-01-01T00:00:00Z", "type": 0, "tts": false, "pinned": false,
            "mention_everyone": self.mentions.contains(&Mention::Everyone), "mentions": users, "mention_roles": [],
            "embeds": [], "components": self.rows, "flags": self.only_for.map_or(0, |_| EPHEMERAL),
            "attachments": self.files.iter().map(attachment).collect::<Vec<_>>(),
        })
    }
}

impl World {
    pub fn post(&mut self, channel: u64, body: &Body) -> Result<Value, Refusal> {
        let place =
            self.channels.get_mut(&channel).ok_or(Refusal::new(404, 10003, "Unknown Channel"))?;
        place.admits(!body.files.is_empty())?;
        place.archived = false;
        if is_ephemeral(&body.json) {
            self.violations.push("a channel post cannot be ephemeral, so everyone saw it".into());
        }
        let nonce = &body.json["nonce"];
        let repeats = |m: &&Message| {
            m.nonce.as_ref().is_some_and(|(n, at)| n == nonce && self.now - *at < NONCE_LIFE)
        };
        // A nonce belongs to its author, not to a channel.
        if let Some(first) =
            self.messages.iter().find(repeats).filter(|_| body.json["enforce_nonce"] == true)
        {
            return Ok(first.json());
        }
        let nonce = (!nonce.is_null()).then(|| (nonce.clone(), self.now));
        self.create(Message { nonce, ..Message::blank(channel, None, None) }, &body.json, body)
    }

    pub fn create(
        &mut self,
        blank: Message,
        fields: &Value,
        body: &Body,
    ) -> Result<Value, Refusal> {
        let mut message = self.write(blank, fields, body)?;
        if message.only_for.is_none() {
            message.pings = message.mentions.clone();
        }
        let json = message.json();
        self.messages.push(message);
        Ok(json)
    }

    pub fn edit(&mut self, id: u64, fields: &Value, body: &Body) -> Result<Value, Refusal> {
        let at = self.find(id)?;
        if is_ephemeral(fields) && self.messages[at].only_for.is_none() {
            self.violations
                .push("ephemeral is fixed by the first response, so everyone saw this".into());
        }
        self.messages[at] = self.write(self.messages[at].clone(), fields, body)?;
        self.chosen.remove(&id);
        Ok(self.messages[at].json())
    }

    pub fn find(&self, id: u64) -> Result<usize, Refusal> {
        let at = self.messages.iter().position(|message| message.id == id && !message.deleted);
        at.ok_or(Refusal::new(404, 10008, "Unknown Message"))
    }

    /// The message with the given fields replaced.
    fn write(
        &mut self,
        mut message: Message,
        fields: &Value,
        body: &Body,
    ) -> Result<Message, Refusal> {
        self.require(limits::message(fields, &body.files))?;
        if let Some(content) = fields["content"].as_str() {
            message.content = content.trim().to_owned();
        }
        if let Some(rows) = fields["components"].as_array() {
            message.rows = rows.clone();
        }
        if let Some(kept) = fields["attachments"].as_array() {
            message
                .files
                .retain(|file| kept.iter().any(|kept| text(&kept["id"]).parse() == Ok(file.id)));
        }
        for upload in &body.files {
            let listed =
                items(&fields["attachments"]).iter().find(|attachment| upload.is(attachment));
            let alt = listed
                .and_then(|listed| listed["description"].as_str())
                .filter(|alt| !alt.trim().is_empty());
            // This and explicit mentions are the project's rules. Discord would let both pass.
            if alt.is_none() && upload.name.ends_with(".png") {
                self.violations.push(format!("{} has no alt text", upload.name));
            }
            let (name, bytes) = (upload.name.clone(), upload.bytes.clone());
            message.files.push(File { id: snowflake(), name, alt: alt.map(str::to_owned), bytes });
        }
        if message.content.is_empty() && message.files.is_empty() && message.rows.is_empty() {
            return Err(self.violation(400, 50006, "Cannot send an empty message"));
        }
        let allowed = &fields["allowed_mentions"];
        if allowed.is_null() {
            self.violations.push("allowed_mentions is left to Discord's default".into());
        }
        message.mentions = mentions(&message.content);
        message.mentions.retain(|&mention| allows(allowed, mention, message.interaction.is_some()));
        message.loading = false;
        Ok(message)
    }
}

pub fn is_ephemeral(fields: &Value) -> bool {
    fields["flags"].as_u64().unwrap_or(0) & EPHEMERAL != 0
}

/// Errs towards a ping: backslashes and code spans are not taken to stop one.
fn mentions(content: &str) -> Vec<Mention> {
    let tagged = content.split("<@").skip(1).filter_map(|rest| {
        let (inside, _) = rest.split_once('>')?;
        match inside.strip_prefix('&') {
            Some(role) => role.parse().ok().map(Mention::Role),
            None => inside.trim_start_matches('!').parse().ok().map(Mention::User),
        }
    });
    let everyone =
        (content.contains("@everyone") || content.contains("@here")).then_some(Mention::Everyone);
    let mut mentions: Vec<_> = tagged.chain(everyone).collect();
    mentions.sort();
    mentions.dedup();
    mentions
}

fn allows(allowed: &Value, mention: Mention, in_reply: bool) -> bool {
    let (kind, id) = match mention {
        Mention::Everyone => ("everyone", 0),
        Mention::Role(id) => ("roles", id),
        Mention::User(id) => ("users", id),
    };
    if allowed.is_null() {
        return !in_reply || kind == "users";
    }
    items(&allowed["parse"]).contains(&kind.into())
        || items(&allowed[kind]).contains(&id.to_string().into())
}
