//! A stand-in for Discord on loopback: a gateway, and the REST routes both over TLS and as a plain
//! proxy.
//!
//! It answers as Discord's documentation says that Discord does, and records each breach of that
//! contract as a violation. Dropping it with any on record fails the test.
//!
//! Its clock moves only when a test moves it, so a loaded machine cannot make the bot late. To show
//! that the bot is prompt, hold up its work, wait for the acknowledgement, then let time pass.

mod faults;
mod gateway;
mod interactions;
mod limits;
mod messages;
mod openapi;
mod person;
mod rest;
mod server;
mod tests;
mod threads;
mod tree;
mod typing;
mod world;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::task::JoinSet;

pub use faults::{Fault, Route};
pub use messages::{Mention, Message};
pub use person::{Person, Sent};
pub use server::Address;
pub use typing::Typed;
pub use world::{Channel, Place, Portal, permission};
use world::{World, snowflake};

pub const TOKEN: &str = "c3RhbmQtaW4.loopback.only-the-stand-in-takes-this";
pub const APPLICATION: u64 = 900_000_000_000_000_001;
pub const GUILD: u64 = 900_000_000_000_000_002;

/// Only a test that has already failed waits this long.
const GIVE_UP: Duration = Duration::from_secs(90);

pub struct Discord {
    shared: Shared,
    address: Address,
    _servers: JoinSet<()>,
}

impl Discord {
    pub async fn start() -> Self {
        let shared = Shared(Arc::new((Mutex::default(), watch::Sender::new(()))));
        let (address, servers) = server::listen(&shared).await;
        Self { shared, address, _servers: servers }
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    /// For `DISCORD_API_URL`.
    pub fn proxy_url(&self) -> String {
        self.shared.look().proxy_url.clone()
    }

    /// How many requests have been addressed to Discord itself, and not to the proxy.
    pub fn direct_requests(&self) -> usize {
        self.shared.look().direct_requests
    }

    /// Whether the server has only the application's commands, and not its bot.
    pub fn set_bot_absent(&self, absent: bool) {
        self.shared.change(|world| world.bot_absent = absent);
    }

    /// What the client would make of a line, given the commands that are registered.
    pub fn read(&self, line: &str) -> Result<Typed, String> {
        Typed::read(&self.shared.look().commands, line)
    }

    pub fn edit_portal(&self, edit: impl FnOnce(&mut Portal)) {
        self.shared.change(|world| edit(&mut world.portal));
    }

    /// A new channel in which the bot has what its invite link asks for.
    pub fn channel(&self, place: Place) -> u64 {
        let id = snowflake();
        self.shared.change(|world| world.channels.insert(id, Channel::new(place)));
        id
    }

    pub fn edit_channel(&self, id: u64, edit: impl FnOnce(&mut Channel)) {
        self.shared.change(|world| edit(world.channels.get_mut(&id).expect("no such channel")));
    }

    /// Gives a message one more row of components.
    pub fn add_row(&self, message: &Message, row: Value) -> Message {
        self.shared.change(|world| {
            let at = world.find(message.id).unwrap();
            world.messages[at].rows.push(row);
            world.messages[at].clone()
        })
    }

    pub fn person(&self, name: &str, channel: u64) -> Person {
        Person::new(self.shared.clone(), name, channel)
    }

    pub fn pass(&self, time: Duration) {
        self.shared.change(|world| world.now += time);
    }

    /// The next `times` requests on `route` meet `fault`.
    pub fn inject(&self, route: Route, times: usize, fault: Fault) {
        self.shared.change(|world| world.faults.add(route, times, fault));
    }

    /// Ends every fault, and lets held requests through.
    pub fn mend(&self) {
        self.shared.change(|world| world.faults.clear());
    }

    /// Waits until `route` has been tried so many times in all.
    pub async fn tried(&self, route: Route, times: usize) {
        let enough = |world: &World| (world.tries(route) >= times).then_some(());
        self.shared.until(&format!("{times} tries of {route:?}"), enough).await;
    }

    pub fn tries(&self, route: Route) -> usize {
        self.shared.look().tries(route)
    }

    /// Waits until a bot is, or is not, on the gateway.
    pub async fn online(&self, wanted: bool) {
        self.shared
            .until("the gateway", |world| (world.gateway.is_online() == wanted).then_some(()))
            .await;
    }

    pub fn close_gateway(&self, code: u16) {
        self.shared.change(|world| world.gateway.close(code));
    }

    /// The next `times` connections to the gateway get no answer to their handshake, ever.
    pub fn stall_gateway(&self, times: usize) {
        self.shared.change(|world| world.gateway.stalls = times);
    }

    /// For connections from now on.
    pub fn set_heartbeat(&self, interval: Duration) {
        self.shared.change(|world| world.gateway.heartbeat = interval);
    }

    /// Sends a frame as it is, however malformed.
    pub fn garble(&self, frame: &str) {
        self.shared.look().gateway.garble(frame);
    }

    pub fn logins_left(&self) -> u32 {
        self.shared.look().gateway.logins_left
    }

    pub fn set_logins_left(&self, left: u32) {
        self.shared.change(|world| world.gateway.logins_left = left);
    }

    pub fn commands(&self) -> Vec<Value> {
        self.shared.look().commands.clone()
    }

    /// Everything that a bystander has ever been able to see in the channel, deleted or not.
    pub fn public(&self, channel: u64) -> Vec<Message> {
        let world = self.shared.look();
        world
            .messages
            .iter()
            .filter(|m| m.channel == channel && m.only_for.is_none())
            .cloned()
            .collect()
    }

    /// The channel's messages that answer no interaction.
    pub fn posts(&self, channel: u64) -> Vec<Message> {
        self.shared.look().posts(channel).cloned().collect()
    }

    /// Waits for the first post after message `after` that is `wanted`.
    pub async fn post(
        &self,
        channel: u64,
        after: u64,
        wanted: impl Fn(&Message) -> bool,
    ) -> Message {
        self.shared
            .until("a post", |world| {
                world.posts(channel).find(|m| m.id > after && wanted(m)).cloned()
            })
            .await
    }

    pub fn interaction_tokens(&self) -> Vec<String> {
        self.shared
            .look()
            .interactions
            .iter()
            .map(|interaction| interaction.token.clone())
            .collect()
    }

    /// Hands over the violations so far, counting any interaction that is still unanswered.
    pub fn take_violations(&self) -> Vec<String> {
        self.shared.change(|world| {
            let unanswered: Vec<_> =
                world.interactions.iter_mut().filter_map(|i| i.write_off()).collect();
            world.violations.drain(..).chain(unanswered).collect()
        })
    }
}

impl Drop for Discord {
    fn drop(&mut self) {
        let violations = self.take_violations();
        assert!(
            violations.is_empty() || std::thread::panicking(),
            "Discord's contract was broken: {violations:#?}"
        );
    }
}

/// The world, and a channel that tells of each change to it.
#[derive(Clone)]
struct Shared(Arc<(Mutex<World>, watch::Sender<()>)>);

impl Shared {
    fn look(&self) -> MutexGuard<'_, World> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change<T>(&self, change: impl FnOnce(&mut World) -> T) -> T {
        let result = change(&mut self.look());
        self.0.1.send_replace(());
        result
    }

    /// A violation ends the wait at once, since what is awaited may then never come.
    async fn until<T>(&self, what: &str, found: impl Fn(&World) -> Option<T>) -> T {
        let mut changes = self.0.1.subscribe();
        let deadline = tokio::time::Instant::now() + GIVE_UP;
        loop {
            {
                let world = self.look();
                if let Some(found) = found(&world) {
                    return found;
                }
                assert!(world.violations.is_empty(), "waiting for {what}: {:#?}", world.violations);
            }
            if tokio::time::timeout_at(deadline, changes.changed()).await.is_err() {
                let last: Vec<_> =
                    self.look().messages.iter().rev().take(4).map(|m| m.content.clone()).collect();
                panic!("gave up waiting for {what}; the latest messages are {last:#?}");
            }
        }
    }
}

/// The items of an array, or none.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A string, or an empty one.
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A user with ornaments that were never on sale, as Discord's OpenAPI description allows.
fn decorated(mut user: Value) -> Value {
    user["avatar_decoration_data"] =
        json!({"asset": "a_fed43ab12698df65902ba06727e20c0e", "sku_id": null});
    user["collectibles"] =
        json!({"nameplate": {"sku_id": null, "asset": "a/", "label": "", "palette": "sky"}});
    user
}
