//! One interaction, from its acknowledgement to its reply.

use std::time::Instant;

use serenity::all::{
    ActionRowComponent, AuthorizingIntegrationOwner, AuthorizingIntegrationOwners, Builder, CommandInteraction,
    ComponentInteraction, ComponentInteractionDataKind, CreateInteractionResponse, CreateInteractionResponseMessage,
    GuildId, Http, ModalInteraction, PartialChannel, Permissions,
};

use super::bot::Bot;
use super::throttle::Pass;
use super::trouble::{Trouble, code};
use super::{permissions, render};
use crate::referee::{
    Action, Caller, ChannelId, Command, CommandError, InteractionId, Message, Reply, Request, ServerId, UserId,
};

/// All three fit within Discord's 3 s.
const FIRST_RESPONSE_TRIES: u32 = 3;
const REPLY_TRIES: u32 = 7;

pub struct Exchange<'a> {
    bot: &'a Bot,
    http: Http,
    id: serenity::all::InteractionId,
    token: &'a str,
    pub caller: Caller,
    channel: Option<&'a PartialChannel>,
    granted: Option<Permissions>,
    /// How far it may go beyond its user's ration.
    spare: u32,
}

/// serenity's three kinds of interaction have these fields alike, but no trait for them.
macro_rules! exchange {
    ($bot:expr, $interaction:expr, $server:expr) => {
        Exchange {
            bot: $bot,
            http: $bot.link.http_for_interaction($interaction.application_id),
            id: $interaction.id,
            token: &$interaction.token,
            caller: Caller {
                user: UserId::new($interaction.user.id),
                channel: ChannelId::new($interaction.channel_id),
                server: $server.map(ServerId::new),
                manages: $interaction.member.as_ref().and_then(|member| member.permissions).is_some_and(manages),
            },
            channel: $interaction.channel.as_ref(),
            granted: $interaction.app_permissions,
            spare: 0,
        }
    };
}

fn manages(permissions: Permissions) -> bool {
    permissions.intersects(Permissions::MANAGE_CHANNELS | Permissions::ADMINISTRATOR)
}

/// The server, unless the bot is there only as somebody's own app.
fn joined(server: Option<GuildId>, owners: &AuthorizingIntegrationOwners) -> Option<GuildId> {
    let by_server = |owner: &AuthorizingIntegrationOwner| matches!(owner, AuthorizingIntegrationOwner::GuildInstall(_));
    server.filter(|_| owners.0.is_empty() || owners.0.iter().any(by_server))
}

/// A button or a menu.
pub async fn pressed(bot: &Bot, press: &ComponentInteraction) {
    let id = match &press.data.kind {
        ComponentInteractionDataKind::StringSelect { values } => values.first().map_or("", String::as_str),
        _ => &press.data.custom_id,
    };
    let server = joined(press.guild_id, &press.authorizing_integration_owners);
    exchange!(bot, press, server).serve(Action::from_id(id)).await;
}

pub async fn submitted(bot: &Bot, form: &ModalInteraction) {
    let text = form.data.components.iter().flat_map(|row| &row.components).find_map(|part| match part {
        ActionRowComponent::InputText(input) => input.value.as_deref(),
        _ => None,
    });
    let action = Action::from_form(&form.data.custom_id, text.unwrap_or_default());
    // If the form took the last of the ration, what was typed into it must not be lost.
    Exchange { spare: 1, ..exchange!(bot, form, form.guild_id) }.serve(action).await;
}

impl<'a> Exchange<'a> {
    pub fn of_command(bot: &'a Bot, command: &'a CommandInteraction) -> Self {
        exchange!(bot, command, joined(command.guild_id, &command.authorizing_integration_owners))
    }

    async fn serve(&self, action: Result<Action, CommandError>) {
        self.serve_in_two(action.clone(), async { action }).await;
    }

    /// `outline` is known at once and settles how to acknowledge. `whole` may first need to fetch files.
    pub async fn serve_in_two(
        &self,
        outline: Result<Action, CommandError>,
        whole: impl Future<Output = Result<Action, CommandError>>,
    ) {
        let Some(_at_work) = self.bot.admit() else {
            return self.refuse("I am being restarted. Nothing was changed: please try again in a minute.").await;
        };
        let outline = match outline {
            Ok(outline) => outline,
            Err(why) => return self.refuse(why).await,
        };
        if let Some(obstacle) = self.obstacle(&outline.command) {
            return self.refuse(obstacle).await;
        }
        let pass = match self.bot.commands.admit(&self.caller.user, self.spare, Instant::now()) {
            Ok(pass) => pass,
            Err(slowed) => return self.refuse(slowed).await,
        };
        if outline.command.opens_form() {
            return self.open_form(outline, pass).await;
        }
        let private = outline.command.is_private();
        let defer = CreateInteractionResponse::Defer(CreateInteractionResponseMessage::new().ephemeral(private));
        // If this fails, the user is told that the command failed, or another delivery has it in hand.
        if !self.respond(defer).await {
            return;
        }
        let reply = match whole.await {
            Ok(action) => self.ask(action).await,
            Err(why) => Reply::refused(why),
        };
        drop(pass);
        let shown =
            if reply.ok || private { self.fill_in(&reply).await } else { self.take_aside(&reply.message).await };
        if let Err(trouble) = shown {
            tracing::warn!(channel = %self.caller.channel, "could not show a reply: {trouble}");
        }
    }

    /// Answers at once, to the user alone.
    pub async fn refuse(&self, why: impl ToString) {
        self.respond(CreateInteractionResponse::Message(render::private_response(&Reply::refused(why).message))).await;
    }

    fn obstacle(&self, command: &Command) -> Option<String> {
        let granted = self.granted.filter(|_| self.caller.server.is_some())?;
        if command.opens_thread() {
            return permissions::thread_obstacle(granted, self.channel);
        }
        permissions::obstacle(granted, self.channel).filter(|_| command.brings_a_game())
    }

    async fn ask(&self, action: Action) -> Reply {
        let interaction = Some(InteractionId::new(self.id));
        self.bot.referee.run(Request { caller: self.caller.clone(), interaction, action }).await
    }

    /// A form cannot follow a defer, so it must be the first response.
    async fn open_form(&self, action: Action, pass: Pass<'_>) {
        let busy = |_| Reply::refused("I was too busy to open the form in time. Your draft is safe: please try again.");
        let reply = tokio::time::timeout(self.bot.link.pace.quick, self.ask(action)).await.unwrap_or_else(busy);
        drop(pass);
        self.respond(match &reply.form {
            Some(form) => CreateInteractionResponse::Modal(render::form(form)),
            None => CreateInteractionResponse::Message(render::private_response(&reply.message)),
        })
        .await;
    }

    /// Sends the first response, and says whether Discord took it.
    pub async fn respond(&self, response: CreateInteractionResponse) -> bool {
        let mut tries = 0;
        let send = || {
            tries += 1;
            response.clone().execute(&self.http, (self.id, self.token))
        };
        match self.bot.link.persist(FIRST_RESPONSE_TRIES, send).await {
            Ok(()) => true,
            // After a failed try, it was that try which got through.
            Err(Trouble::Refused { code: code::ALREADY_ACKNOWLEDGED, .. }) => tries > 1,
            Err(trouble) => {
                tracing::warn!(channel = %self.caller.channel, "could not acknowledge a command: {trouble}");
                false
            }
        }
    }

    /// If Discord will not take the reply, the user still learns how the command went.
    async fn fill_in(&self, reply: &Reply) -> Result<(), Trouble> {
        let Err(trouble) = self.edit(&reply.message).await else { return Ok(()) };
        if matches!(trouble, Trouble::Refused { .. } | Trouble::Unsendable) {
            let outcome = if reply.ok { "That was done" } else { "That was refused" };
            self.edit(&plain(format!("{outcome}, but Discord would not show my reply ({trouble})."))).await?;
        }
        Err(trouble)
    }

    /// A public placeholder cannot become private, and a follow-up only fills it in while it is
    /// empty. So it is filled with nothing of note, followed up in private, and deleted.
    async fn take_aside(&self, refusal: &Message) -> Result<(), Trouble> {
        let link = &self.bot.link;
        self.edit(&plain("That did not work.".into())).await?;
        link.persist(REPLY_TRIES, || render::private_follow_up(refusal).execute(&self.http, (None, self.token)))
            .await?;
        link.persist(REPLY_TRIES, || self.http.delete_original_interaction_response(self.token)).await
    }

    async fn edit(&self, message: &Message) -> Result<(), Trouble> {
        match self.bot.link.persist(REPLY_TRIES, || render::edit(message).execute(&self.http, self.token)).await {
            Ok(_) | Err(Trouble::Unreadable) => Ok(()),
            Err(trouble) => Err(trouble),
        }
    }
}

fn plain(text: String) -> Message {
    Message { text, ..Message::default() }
}
