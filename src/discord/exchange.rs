//! One interaction, from its acknowledgement to its reply.

use std::time::Instant;

use serenity::all::{
    ActionRowComponent, ApplicationId, AuthorizingIntegrationOwner, AuthorizingIntegrationOwners,
    Builder, CommandInteraction, ComponentInteraction, ComponentInteractionDataKind,
    CreateInteractionResponse, CreateInteractionResponseMessage, GuildId, Http, MessageFlags,
    ModalInteraction, PartialChannel, Permissions,
};
use serenity::http::{LightMethod, Route};

use super::bot::Bot;
use super::request_error::{RequestError, code};
use super::throttle::Permit;
use super::{options, permissions, render};
use crate::referee::{
    Action, Caller, ChannelId, Command, CommandError, InteractionId, Message, Reply, Request,
    Scope, ServerId, UserId,
};

/// All three fit within Discord's 3 s.
const FIRST_RESPONSE_TRIES: u32 = 3;
const REPLY_TRIES: u32 = 7;

/// One interaction, and the means to answer it.
pub struct Exchange<'a> {
    bot: &'a Bot,
    http: Http,
    application: ApplicationId,
    id: serenity::all::InteractionId,
    token: &'a str,
    pub caller: Caller,
    /// What the caller is called in the server.
    nickname: &'a str,
    server: Option<GuildId>,
    channel: Option<&'a PartialChannel>,
    granted: Option<Permissions>,
    /// How far it may go beyond its user's ration.
    spare: u32,
    /// The message whose menu was chosen from. The first response resets the menu, so the reply is
    /// a follow-up.
    menu: Option<&'a serenity::all::Message>,
    /// The reply is to take the place of the private message whose button or menu was used.
    in_place: bool,
}

/// serenity's three kinds of interaction have these fields alike, but no trait for them.
macro_rules! exchange {
    ($bot:expr, $interaction:expr, $server:expr) => {
        Exchange {
            bot: $bot,
            http: $bot.api.http_for_interaction($interaction.application_id),
            application: $interaction.application_id,
            id: $interaction.id,
            token: &$interaction.token,
            caller: Caller {
                user: UserId::new($interaction.user.id),
                channel: ChannelId::new($interaction.channel_id),
                server: $server.map(ServerId::new),
                manages: $interaction
                    .member
                    .as_ref()
                    .and_then(|member| member.permissions)
                    .is_some_and(manages),
            },
            nickname: $interaction
                .member
                .as_ref()
                .and_then(|member| member.nick.as_deref())
                .unwrap_or($interaction.user.display_name()),
            server: $server,
            channel: $interaction.channel.as_ref(),
            granted: $interaction.app_permissions,
            spare: 0,
            menu: None,
            in_place: false,
        }
    };
}

fn manages(permissions: Permissions) -> bool {
    permissions.intersects(Permissions::MANAGE_CHANNELS | Permissions::ADMINISTRATOR)
}

/// The server, unless the bot is there only as somebody's own app.
fn joined(server: Option<GuildId>, owners: &AuthorizingIntegrationOwners) -> Option<GuildId> {
    let by_server = |owner: &AuthorizingIntegrationOwner| {
        matches!(owner, AuthorizingIntegrationOwner::GuildInstall(_))
    };
    server.filter(|_| owners.0.is_empty() || owners.0.iter().any(by_server))
}

/// A button or a menu.
pub async fn pressed(bot: &Bot, press: &ComponentInteraction) {
    let (id, menu) = match &press.data.kind {
        ComponentInteractionDataKind::StringSelect { values } => {
            (values.first().map_or("", String::as_str), Some(&*press.message))
        }
        _ => (press.data.custom_id.as_str(), None),
    };
    let server = joined(press.guild_id, &press.authorizing_integration_owners);
    let action = Action::from_id(id);
    let is_private = press.message.flags.is_some_and(|it| it.contains(MessageFlags::EPHEMERAL));
    let in_place = is_private && action.as_ref().is_ok_and(|it| it.command.is_in_place());
    Exchange { menu, in_place, ..exchange!(bot, press, server) }.serve(action).await;
}

pub async fn submitted(bot: &Bot, form: &ModalInteraction) {
    let text =
        form.data.components.iter().flat_map(|row| &row.components).find_map(|part| match part {
            ActionRowComponent::InputText(input) => input.value.as_deref(),
            _ => None,
        });
    let action = Action::from_form(render::form_id(&form.data.custom_id), text.unwrap_or_default());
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

    /// `outline` is known at once and settles how to acknowledge. `whole` may first need to fetch
    /// files.
    pub async fn serve_in_two(
        &self,
        outline: Result<Action, CommandError>,
        whole: impl Future<Output = Result<Action, CommandError>>,
    ) {
        let Some(_at_work) = self.bot.admit() else {
            return self
                .refuse("I am being restarted. Nothing was changed: please try again in a minute.")
                .await;
        };
        let outline = match outline {
            Ok(outline) => outline,
            Err(why) => return self.refuse(why).await,
        };
        let pass = match self.bot.commands.admit(&self.caller.user, self.spare, Instant::now()) {
            Ok(pass) => pass,
            Err(slowed) => return self.refuse(slowed).await,
        };
        if outline.command.opens_form() {
            return self.open_form(outline, pass).await;
        }
        let private = outline.command.is_private();
        // If this fails, the user is told that the command failed, or another delivery has it in
        // hand.
        if !self.acknowledge(private).await {
            return;
        }
        let reply = match self.obstacle(&outline.command).await {
            Some(obstacle) => Reply::refused(obstacle),
            None => match whole.await {
                Ok(action) => self.ask(action).await,
                Err(why) => Reply::refused(why),
            },
        };
        drop(pass);
        self.deliver(&reply, private).await;
    }

    /// Answers at once, to the user alone.
    pub async fn refuse(&self, why: impl ToString) {
        let reply = Reply::refused(why);
        if self.menu.is_none() {
            self.respond(CreateInteractionResponse::Message(render::private_response(
                &reply.message,
            )))
            .await;
        } else if self.reset_menu_or_defer(true).await {
            self.deliver(&reply, true).await;
        }
    }

    /// Why the bot could not make the posts or the thread that the command leads to.
    async fn obstacle(&self, command: &Command) -> Option<String> {
        let scope = command.spec().scope;
        let server = self.server.filter(|_| {
            matches!(
                scope,
                Scope::Postable | Scope::OwnChannel | Scope::ThreadParent | Scope::LeagueHome
            )
        })?;
        if self.is_absent_from(server).await {
            return Some(permissions::not_a_member(self.application));
        }
        match scope {
            Scope::ThreadParent => permissions::thread_obstacle(self.granted?, self.channel),
            Scope::LeagueHome => permissions::league_obstacle(self.granted?, self.channel),
            _ => permissions::obstacle(self.granted?, self.channel),
        }
    }

    /// An interaction does not say whether the bot is a member. In doubt, it is taken to be one.
    async fn is_absent_from(&self, server: GuildId) -> bool {
        let request =
            serenity::http::Request::new(Route::Guild { guild_id: server }, LightMethod::Get);
        let answer =
            tokio::time::timeout(self.bot.api.timing.quick, self.http.request(request)).await;
        let error = answer.ok().and_then(Result::err).map(RequestError::from);
        matches!(
            error,
            Some(RequestError::Refused { code: code::UNKNOWN_GUILD | code::MISSING_ACCESS, .. })
        )
    }

    async fn ask(&self, action: Action) -> Reply {
        let action =
            Action { command: options::with_nickname(action.command, self.nickname), ..action };
        let interaction = Some(InteractionId::new(self.id));
        self.bot.referee.run(Request { caller: self.caller.clone(), interaction, action }).await
    }

    /// A form cannot follow a defer, so it must be the first response.
    async fn open_form(&self, action: Action, pass: Permit<'_>) {
        let busy = |_| {
            Reply::refused(
                "I was too busy to open the form in time. Your draft is safe: please try again.",
            )
        };
        let reply = tokio::time::timeout(self.bot.api.timing.quick, self.ask(action))
            .await
            .unwrap_or_else(busy);
        drop(pass);
        self.respond(match &reply.form {
            Some(form) => CreateInteractionResponse::Modal(render::form(form)),
            None => CreateInteractionResponse::Message(render::private_response(&reply.message)),
        })
        .await;
    }

    /// Tells Discord that a reply will follow, and says whether it took that.
    async fn acknowledge(&self, private: bool) -> bool {
        match self.in_place {
            true => self.respond(CreateInteractionResponse::Acknowledge).await,
            false => self.reset_menu_or_defer(private).await,
        }
    }

    async fn reset_menu_or_defer(&self, private: bool) -> bool {
        let Some(message) = self.menu else {
            let thinking = CreateInteractionResponseMessage::new().ephemeral(private);
            return self.respond(CreateInteractionResponse::Defer(thinking)).await;
        };
        let reset = render::menu_reset(message);
        self.respond_by(|| {
            self.http.create_interaction_response(self.id, self.token, &reset, Vec::new())
        })
        .await
    }

    /// Sends the first response, and says whether Discord took it.
    pub async fn respond(&self, response: CreateInteractionResponse) -> bool {
        self.respond_by(|| response.clone().execute(&self.http, (self.id, self.token))).await
    }

    async fn respond_by<F: Future<Output = serenity::Result<()>>>(
        &self,
        request: impl Fn() -> F,
    ) -> bool {
        let mut tries = 0;
        let send = || {
            tries += 1;
            request()
        };
        match self.bot.api.persist(FIRST_RESPONSE_TRIES, send).await {
            Ok(()) => true,
            // After a failed try, it was that try which got through.
            Err(RequestError::Refused { code: code::ALREADY_ACKNOWLEDGED, .. }) => tries > 1,
            Err(error) => {
                tracing::warn!(channel = %self.caller.channel, "could not acknowledge a command: {error}");
                false
            }
        }
    }

    /// Shows the reply to an acknowledged interaction. A refusal is always private.
    async fn deliver(&self, reply: &Reply, private: bool) {
        let shown = match self.menu {
            None if !reply.ok && !private => self.take_aside(&reply.message).await,
            _ => self.fill_in(reply, private || !reply.ok).await,
        };
        if let Err(error) = shown {
            tracing::warn!(channel = %self.caller.channel, "could not show a reply: {error}");
        }
    }

    /// If Discord will not take the reply, the user still learns how the command went.
    async fn fill_in(&self, reply: &Reply, private: bool) -> Result<(), RequestError> {
        let shown = match self.in_place && reply.can_replace() {
            true => self.edit(&reply.message).await,
            false => self.show(&reply.message, private).await,
        };
        let Err(error) = shown else { return Ok(()) };
        if matches!(error, RequestError::Refused { .. } | RequestError::Unsendable) {
            let outcome = if reply.ok { "That was done" } else { "That was refused" };
            self.show(
                &Message::new(format!("{outcome}, but Discord would not show my reply ({error}).")),
                private,
            )
            .await?;
        }
        Err(error)
    }

    async fn show(&self, message: &Message, private: bool) -> Result<(), RequestError> {
        if self.menu.is_some() || self.in_place {
            self.follow_up(message, private).await
        } else {
            self.edit(message).await
        }
    }

    /// A public placeholder cannot become private, and a follow-up only fills it in while it is
    /// empty. So it is filled with nothing of note, followed up in private, and deleted.
    async fn take_aside(&self, refusal: &Message) -> Result<(), RequestError> {
        let api = &self.bot.api;
        self.edit(&Message::new("That did not work.")).await?;
        self.follow_up(refusal, true).await?;
        api.persist(REPLY_TRIES, || self.http.delete_original_interaction_response(self.token))
            .await
    }

    async fn follow_up(&self, message: &Message, private: bool) -> Result<(), RequestError> {
        let send = || render::follow_up(message, private).execute(&self.http, (None, self.token));
        match self.bot.api.persist(REPLY_TRIES, send).await {
            Ok(_) | Err(RequestError::Unreadable) => Ok(()),
            Err(error) => Err(error),
        }
    }

    async fn edit(&self, message: &Message) -> Result<(), RequestError> {
        match self
            .bot
            .api
            .persist(REPLY_TRIES, || render::edit(message).execute(&self.http, self.token))
            .await
        {
            Ok(_) | Err(RequestError::Unreadable) => Ok(()),
            Err(error) => Err(error),
        }
    }
}
