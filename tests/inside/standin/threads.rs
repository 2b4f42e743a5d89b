//! Threads that the bot opens, and their members.

use serde_json::{Value, json};

use super::rest::Refusal;
use super::world::{Channel, Place, World, permission, snowflake};
use super::{Discord, GUILD};

const PUBLIC_THREAD: u8 = 11;
const PRIVATE_THREAD: u8 = 12;

impl World {
    fn threads(&self, parent: u64) -> Vec<u64> {
        let own = self.channels.iter().filter(|(_, it)| it.parent == Some(parent));
        let mut threads: Vec<u64> = own.map(|(id, _)| *id).collect();
        threads.sort_unstable();
        threads
    }

    pub fn open_thread(&mut self, parent: u64, fields: &Value) -> Result<Value, Refusal> {
        let home = self.channels.get(&parent).filter(|home| !home.deleted);
        let Channel { place, permissions, bot_may_edit, .. } =
            *home.ok_or(Refusal::new(404, 10003, "Unknown Channel"))?;
        let is_public = fields["type"] == PUBLIC_THREAD;
        let needed = if is_public {
            permission::CREATE_PUBLIC_THREADS
        } else {
            permission::CREATE_PRIVATE_THREADS
        };
        if place != Place::Text {
            return Err(Refusal::new(400, 50024, "Cannot execute action on this channel type"));
        } else if permissions & needed == 0 {
            return Err(Refusal::new(403, 50013, "Missing Permissions"));
        } else if !is_public && fields["type"] != PRIVATE_THREAD {
            return Err(self.violation(400, 50035, "a team's thread must be private"));
        }
        let id = snowflake();
        let (parent, invitable) = (Some(parent), fields["invitable"] != false);
        self.channels.insert(
            id,
            Channel { permissions, parent, invitable, bot_may_edit, ..Channel::new(Place::Thread) },
        );
        Ok(
            json!({"id": id.to_string(), "guild_id": GUILD.to_string(), "type": fields["type"], "name": fields["name"]}),
        )
    }

    pub fn edit_thread(&mut self, id: u64, fields: &Value) -> Result<Value, Refusal> {
        let thread = self.channels.get_mut(&id).filter(|thread| !thread.deleted);
        let thread = thread.ok_or(Refusal::new(404, 10003, "Unknown Channel"))?;
        if thread.locked || !thread.bot_may_edit {
            return Err(Refusal::new(403, 50013, "Missing Permissions"));
        } else if thread.archived && fields["archived"] != false {
            return Err(Refusal::new(400, 50083, "Thread is archived"));
        }
        thread.archived = fields["archived"] == true;
        thread.invitable = fields["invitable"].as_bool().unwrap_or(thread.invitable);
        Ok(
            json!({"id": id.to_string(), "guild_id": GUILD.to_string(), "type": PRIVATE_THREAD, "name": "A thread"}),
        )
    }

    pub fn set_member(&mut self, thread: u64, user: u64, inside: bool) -> Result<(), Refusal> {
        let thread = self.channels.get_mut(&thread).filter(|thread| !thread.deleted);
        let thread = thread.ok_or(Refusal::new(404, 10003, "Unknown Channel"))?;
        if thread.archived {
            return Err(Refusal::new(400, 50083, "Thread is archived"));
        } else if inside && !thread.invitable {
            return Err(Refusal::new(403, 50001, "Missing Access"));
        }
        thread.members.retain(|member| *member != user);
        thread.members.extend(inside.then_some(user));
        Ok(())
    }
}

impl Discord {
    /// Waits until the thread's members cannot let others in.
    pub async fn closed_to_guests(&self, thread: u64) {
        self.shared
            .until("a closed thread", |world| (!world.channels[&thread].invitable).then_some(()))
            .await;
    }

    /// The threads that `parent` has had, oldest first.
    pub fn threads(&self, parent: u64) -> Vec<u64> {
        self.shared.look().threads(parent)
    }

    /// Waits until `parent` has had this many threads, and gives the last of them.
    pub async fn nth_thread(&self, parent: u64, number: usize) -> u64 {
        let nth = |world: &World| world.threads(parent).get(number - 1).copied();
        self.shared.until("another thread", nth).await
    }

    /// Waits until `parent` has a thread with just these members.
    pub async fn thread_of(&self, parent: u64, members: &[u64]) -> u64 {
        let is_it = |thread: &Channel| {
            thread.parent == Some(parent) && thread.members == members && !thread.deleted
        };
        self.shared
            .until("a thread", |world| {
                world.channels.iter().find(|(_, it)| is_it(it)).map(|(id, _)| *id)
            })
            .await
    }
}
