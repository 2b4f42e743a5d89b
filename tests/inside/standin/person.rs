//! A user, who can do only what Discord's own client would let them.

use serde_json::{Value, json};

use super::interactions::{Interaction, Kind};
use super::limits::LARGEST_FILE;
use super::messages::Message;
use super::world::{Place, World, permission, snowflake};
use super::{APPLICATION, GUILD, Shared, Typed, decorated, items, text, tree};

#[derive(Clone)]
pub struct Person {
    shared: Shared,
    pub id: u64,
    name: String,
    channel: u64,
    permissions: u64,
    decorated: bool,
}

/// An open form.
pub struct Form {
    data: Value,
    source: Option<u64>,
}

impl Form {
    pub fn id(&self) -> &str {
        text(&self.data["custom_id"])
    }

    /// The same form, as another version of the bot would have opened it.
    pub fn with_id(mut self, id: &str) -> Self {
        self.data["custom_id"] = id.into();
        self
    }

    /// What its first field holds.
    pub fn text(&self) -> &str {
        text(&self.data["components"][0]["components"][0]["value"])
    }
}

impl Person {
    pub(super) fn new(shared: Shared, name: &str, channel: u64) -> Self {
        Self {
            shared,
            id: snowflake(),
            name: name.to_owned(),
            channel,
            permissions: permission::LEAST,
            decorated: false,
        }
    }

    /// The same user in another channel.
    pub fn visiting(&self, channel: u64) -> Self {
        Self { channel, ..self.clone() }
    }

    /// The same user, with one more permission.
    pub fn granted(&self, permission: u64) -> Self {
        Self { permissions: self.permissions | permission, ..self.clone() }
    }

    /// The same user, with an avatar decoration and a nameplate.
    pub fn decorated(&self) -> Self {
        Self { decorated: true, ..self.clone() }
    }

    /// This user, as the value of an option.
    pub fn option(&self) -> Value {
        let user =
            json!({"id": self.id.to_string(), "username": "someone", "global_name": self.name});
        if self.decorated { decorated(user) } else { user }
    }

    /// Types a line and presses Enter. Whatever the client drops is lost without a word.
    pub fn types(&self, line: &str) -> Sent {
        let typed = Typed::read(&self.shared.look().commands, line)
            .unwrap_or_else(|why| panic!("{line}: {why}"));
        self.slash(&typed.command, typed.values())
    }

    /// Uses a command such as `/game new`. An attachment is given as `{"name": …, "text": …}`.
    pub fn slash(&self, command: &str, options: Value) -> Sent {
        self.shared.change(|world| {
            let data = self.command(world, command, &options, None);
            self.send(world, Kind::Command, data, None)
        })
    }

    /// Types in the `focused` one of the options, and gives the values on offer.
    pub async fn suggestions(&self, command: &str, options: Value, focused: &str) -> Vec<String> {
        self.labelled_suggestions(command, options, focused)
            .await
            .into_iter()
            .map(|(_, value)| value)
            .collect()
    }

    /// Each suggestion's label and value. After a paste or a change of channel, the client sends
    /// the label.
    pub async fn labelled_suggestions(
        &self,
        command: &str,
        options: Value,
        focused: &str,
    ) -> Vec<(String, String)> {
        let response = self.typing(command, options, focused).acknowledged().await;
        let both =
            |choice: &Value| (text(&choice["name"]).to_owned(), text(&choice["value"]).to_owned());
        items(&response["data"]["choices"]).iter().map(both).collect()
    }

    pub fn typing(&self, command: &str, options: Value, focused: &str) -> Sent {
        self.shared.change(|world| {
            let data = self.command(world, command, &options, Some(focused));
            self.send(world, Kind::Autocomplete, data, None)
        })
    }

    pub fn press(&self, message: &Message, label: &str) -> Sent {
        self.operate(message, label, |part| {
            (part["label"] == label)
                .then(|| json!({"component_type": 2, "custom_id": part["custom_id"]}))
        })
        .expect("a button always sends")
    }

    pub fn choose(&self, message: &Message, label: &str) -> Sent {
        self.try_choose(message, label)
            .unwrap_or_else(|| panic!("{label:?} is still chosen, so nothing was sent"))
    }

    /// Choosing a menu's present entry again sends nothing, until its message is updated.
    pub fn try_choose(&self, message: &Message, label: &str) -> Option<Sent> {
        self.operate(message, label, |part| {
            let option = items(&part["options"]).iter().find(|option| option["label"] == label)?;
            Some(json!({"component_type": 3, "custom_id": part["custom_id"], "values": [option["value"]]}))
        })
    }

    /// Fills in a form's first field.
    pub fn submit(&self, form: &Form, value: &str) -> Sent {
        let input = &form.data["components"][0]["components"][0];
        assert!(!value.is_empty() || input["required"] == false, "the field is required");
        assert!(
            value.chars().count() as u64 <= input["max_length"].as_u64().unwrap_or(4000),
            "too long for the field"
        );
        let row = json!({"type": 1, "components": [{"type": 4, "custom_id": input["custom_id"], "value": value}]});
        let data = json!({"custom_id": form.data["custom_id"], "components": [row]});
        self.shared.change(|world| self.send(world, Kind::Submission, data, form.source))
    }

    fn operate(
        &self,
        message: &Message,
        label: &str,
        data: impl Fn(&Value) -> Option<Value>,
    ) -> Option<Sent> {
        self.shared.change(|world| {
            let message = &world.messages[world.find(message.id).expect("the message is gone")];
            let visible = message.channel == self.channel
                && message.only_for.is_none_or(|user| user == self.id);
            assert!(visible, "{} cannot see that message", self.name);
            let data = message.components().filter(|part| part["disabled"] != true).find_map(data);
            let data = data.unwrap_or_else(|| panic!("there is no {label:?} on {message:#?}"));
            let (id, part) = (message.id, (self.id, text(&data["custom_id"]).to_owned()));
            if let Some(values) = data.get("values")
                && world.chosen.entry(id).or_default().insert(part, values.clone()).as_ref()
                    == Some(values)
            {
                return None;
            }
            Some(self.send(world, Kind::Component, data, Some(id)))
        })
    }

    fn command(
        &self,
        world: &mut World,
        command: &str,
        given: &Value,
        focused: Option<&str>,
    ) -> Value {
        let mut path: Vec<Value> = Vec::new();
        for word in command.trim_start_matches('/').split(' ') {
            let offered =
                path.last().map_or(&world.commands[..], |parent| items(&parent["options"]));
            let found = offered.iter().find(|node| node["name"] == word && tree::is_branch(node));
            path.push(found.unwrap_or_else(|| panic!("{command} is not registered")).clone());
        }
        let (installation, context) = installation_and_context(world.channels[&self.channel].place);
        let usable = path[0]["contexts"].as_array().is_none_or(|all| all.contains(&context.into()))
            && path[0]["integration_types"]
                .as_array()
                .map_or(installation == 0, |all| all.contains(&installation.into()));
        assert!(usable, "{command} is not offered here");

        let offered = items(&path[path.len() - 1]["options"]);
        assert!(!offered.iter().any(tree::is_branch), "{command} is only a parent");
        for option in
            offered.iter().filter(|option| option["required"] == true && focused.is_none())
        {
            assert!(
                given.get(text(&option["name"])).is_some(),
                "{command} needs {}",
                option["name"]
            );
        }
        let mut resolved = json!({});
        let mut options = Vec::new();
        for (name, value) in given.as_object().into_iter().flatten() {
            let option = offered.iter().find(|option| option["name"] == *name);
            let option = option.unwrap_or_else(|| panic!("{command} has no option {name}"));
            let mut filled = json!({"name": name, "type": option["type"], "value": value});
            if focused == Some(name) {
                assert!(option["autocomplete"] == true, "{name} has no autocomplete");
                filled["focused"] = true.into();
            } else {
                filled["value"] = self.value(world, option, value, &mut resolved);
            }
            options.push(filled);
        }
        for branch in path[1..].iter().rev() {
            options =
                vec![json!({"name": branch["name"], "type": branch["type"], "options": options})];
        }
        json!({"id": path[0]["id"], "name": path[0]["name"], "type": 1, "options": options, "resolved": resolved})
    }

    fn value(
        &self,
        world: &mut World,
        option: &Value,
        given: &Value,
        resolved: &mut Value,
    ) -> Value {
        if !items(&option["choices"]).is_empty() {
            let choice = items(&option["choices"]).iter().find(|choice| choice["name"] == *given);
            return choice.unwrap_or_else(|| panic!("{given} is not a choice"))["value"].clone();
        }
        let bound = |name: &str, default: f64| option[name].as_f64().unwrap_or(default);
        let fits = match option["type"].as_u64() {
            Some(tree::STRING) => {
                (1.0..=bound("max_length", 6000.0)).contains(&(text(given).chars().count() as f64))
            }
            Some(tree::INTEGER) => given.as_i64().is_some_and(|n| {
                (bound("min_value", -9e15)..=bound("max_value", 9e15)).contains(&(n as f64))
            }),
            Some(tree::BOOLEAN) => given.is_boolean(),
            Some(tree::USER) => {
                resolved["users"][text(&given["id"])] = given.clone();
                return given["id"].clone();
            }
            Some(tree::ATTACHMENT) => {
                let (id, name, bytes) =
                    (snowflake(), text(&given["name"]), text(&given["text"]).as_bytes());
                let url = format!(
                    "https://cdn.discordapp.com/ephemeral-attachments/{}/{id}/{name}?ex=1",
                    self.channel
                );
                resolved["attachments"][id.to_string()] = json!({"id": id.to_string(), "filename": name, "size": bytes.len(), "url": url, "proxy_url": url});
                world.uploads.insert(id, bytes.to_vec());
                return id.to_string().into();
            }
            _ => false,
        };
        assert!(fits, "{given} does not fit {}", option["name"]);
        given.clone()
    }

    fn send(&self, world: &mut World, kind: Kind, data: Value, source: Option<u64>) -> Sent {
        let id = snowflake();
        let token = format!("aW50ZXJhY3Rpb24-{:x}", id.reverse_bits());
        let channel = &world.channels[&self.channel];
        let (installation, context) = installation_and_context(channel.place);
        let owner = [if channel.place == Place::Dm { 0 } else { GUILD }, self.id][installation];
        let mut payload = json!({
            "id": id.to_string(), "application_id": APPLICATION.to_string(), "type": kind as u8, "token": token,
            "version": 1, "locale": "en-GB", "entitlements": [], "attachment_size_limit": LARGEST_FILE, "data": data,
            "channel_id": self.channel.to_string(), "channel": {"id": self.channel.to_string(), "type": 0},
            "app_permissions": channel.permissions.to_string(), "context": context,
            "authorizing_integration_owners": {installation.to_string(): owner.to_string()},
        });
        if channel.place == Place::Dm {
            payload["channel"]["type"] = 1.into();
            payload["user"] = self.option();
        } else {
            payload["guild_id"] = (GUILD + installation as u64).to_string().into();
            payload["member"] = json!({
                "user": self.option(), "roles": [], "deaf": false, "mute": false, "flags": 0,
                "permissions": self.permissions.to_string(),
            });
        }
        if channel.place == Place::Thread {
            payload["channel"]["type"] = 11.into();
            payload["channel"]["thread_metadata"] =
                json!({"archived": false, "auto_archive_duration": 1440, "locked": channel.locked});
        }
        if let Some(source) = source {
            payload["message"] = world.messages[world.find(source).unwrap()].json();
        }
        world.gateway.dispatch("INTERACTION_CREATE", payload.clone());
        world.interactions.push(Interaction {
            id,
            token: token.clone(),
            kind,
            user: self.id,
            channel: self.channel,
            source,
            payload,
            sent_at: world.now,
            tries_left: 1,
            response: None,
            original: None,
            follow_ups: 0,
            answered: false,
            written_off: false,
        });
        Sent { shared: self.shared.clone(), at: world.interactions.len() - 1, id, token }
    }
}

/// Discord's `integration_types` and `contexts` numbers for a place.
fn installation_and_context(place: Place) -> (usize, usize) {
    match place {
        Place::Text | Place::Thread => (0, 0),
        Place::Dm => (0, 1),
        Place::Elsewhere => (1, 0),
    }
}

/// An interaction on its way to the bot.
pub struct Sent {
    shared: Shared,
    at: usize,
    pub id: u64,
    pub token: String,
}

impl Sent {
    /// Delivers the very same interaction again.
    pub fn again(&self) {
        self.shared.change(|world| {
            world.interactions[self.at].tries_left += 1;
            world
                .gateway
                .dispatch("INTERACTION_CREATE", world.interactions[self.at].payload.clone());
        });
    }

    /// Delivers it again, as if Discord had heard nothing from the bot about it.
    pub fn afresh(&self) {
        self.shared.change(|world| {
            let it = &mut world.interactions[self.at];
            (it.response, it.original, it.answered) = (None, None, false);
            let said = world.messages.iter_mut().filter(|it| it.interaction == Some(self.id));
            said.for_each(|message| message.deleted = true);
        });
        self.again();
    }

    /// Waits for the first response, and gives its body.
    pub async fn acknowledged(&self) -> Value {
        self.shared
            .until("an acknowledgement", |world| world.interactions[self.at].response.clone())
            .await
    }

    /// What the gateway sent.
    pub fn payload(&self) -> Value {
        self.shared.look().interactions[self.at].payload.clone()
    }

    pub fn is_answered(&self) -> bool {
        self.shared.look().interactions[self.at].answered
    }

    /// Waits for the first message that says something.
    pub async fn answer(&self) -> Message {
        self.answers(1).await.remove(0)
    }

    /// Waits for so many messages.
    pub async fn answers(&self, count: usize) -> Vec<Message> {
        assert_ne!(self.acknowledged().await["type"], 9, "a form opened instead");
        let said = |message: &&Message| {
            [message.interaction, message.updated_by].contains(&Some(self.id))
                && !message.loading
                && !message.deleted
        };
        let enough = |world: &World| {
            Some(world.messages.iter().filter(said).cloned().collect::<Vec<_>>())
                .filter(|all| all.len() >= count)
        };
        self.shared.until("an answer", enough).await
    }

    /// Waits until a public first message has been deleted, and gives the one that is left.
    pub async fn answer_aside(&self) -> Message {
        let gone = |world: &World| world.find(world.interactions[self.at].original?).err();
        self.shared.until("the placeholder to go", gone).await;
        self.answer().await
    }

    /// The form as a phone shows it, with the text that it first saw for that `custom_id`.
    pub async fn form(&self) -> Form {
        let response = self.acknowledged().await;
        assert_eq!(response["type"], 9, "no form opened: {response}");
        self.shared.change(|world| {
            let Interaction { user, source, .. } = world.interactions[self.at];
            let seen =
                world.forms_seen.entry((user, text(&response["data"]["custom_id"]).to_owned()));
            Form { data: seen.or_insert(response["data"].clone()).clone(), source }
        })
    }
}
