//! The referee's table of commands as slash commands: what is registered, and what poise
//! dispatches.

use std::time::Instant;

use poise::{BoxFuture, FrameworkError};
use serenity::all::{
    CommandOptionType, CreateAutocompleteResponse, CreateCommand, CreateCommandOption,
    InstallationContext, InteractionContext, ResolvedValue,
};

use super::bot::{Bot, Never};
use super::exchange::Exchange;
use super::{options, render};
use crate::referee::{Action, Command, Kind, OptionSpec, Spec, Typing, groups, specs};

/// The most that Discord lets an option take.
const LONGEST_TEXT: u16 = 6000;
const LARGEST_INTEGER: u64 = (1 << 53) - 1;

type SlashContext<'a> = poise::ApplicationContext<'a, Bot, Never>;

/// A word of a command's path: a command, or a group of them.
pub struct CommandNode {
    name: &'static str,
    description: &'static str,
    options: &'static [OptionSpec],
    /// Discord sets this for a whole group, so one such command is enough. The referee refuses the
    /// rest.
    anywhere: bool,
    below: Vec<CommandNode>,
}

impl CommandNode {
    pub fn all() -> Vec<Self> {
        Self::tree(specs(), 0)
    }

    /// The branches for the word at `depth` of these commands, in the table's order.
    pub fn tree(specs: &[&'static Spec], depth: usize) -> Vec<Self> {
        let mut branches: Vec<Self> = Vec::new();
        for spec in specs {
            let Some(&name) = spec.path.get(depth) else { continue };
            if branches.iter().any(|branch| branch.name == name) {
                continue;
            }
            let related: Vec<_> = specs
                .iter()
                .copied()
                .filter(|other| other.path.get(depth) == Some(&name))
                .collect();
            let below = Self::tree(&related, depth + 1);
            let (description, options) = match below.is_empty() {
                true => (spec.description, spec.options),
                false => (
                    groups().find(|(group, _)| *group == name).map_or(name, |(_, about)| about),
                    &[][..],
                ),
            };
            branches.push(Self {
                name,
                description,
                options,
                anywhere: related.iter().any(|spec| spec.needs_no_server()),
                below,
            });
        }
        branches
    }

    /// poise could derive this, but only with limits and choices that are known when it is
    /// compiled.
    pub fn registration(&self, user_installable: bool) -> CreateCommand {
        let mut installed = vec![InstallationContext::Guild];
        let mut usable = vec![InteractionContext::Guild];
        if self.anywhere {
            usable.push(InteractionContext::BotDm);
        }
        if self.anywhere && user_installable {
            installed.push(InstallationContext::User);
            usable.push(InteractionContext::PrivateChannel);
        }
        let command = CreateCommand::new(self.name).description(self.description);
        command.set_options(self.contents()).integration_types(installed).contexts(usable)
    }

    fn contents(&self) -> Vec<CreateCommandOption> {
        let branch = |branch: &Self| {
            let leaf = branch.below.is_empty();
            let kind = if leaf {
                CommandOptionType::SubCommand
            } else {
                CommandOptionType::SubCommandGroup
            };
            CreateCommandOption::new(kind, branch.name, branch.description)
                .set_sub_options(branch.contents())
        };
        self.below.iter().map(branch).chain(self.options.iter().map(option)).collect()
    }

    pub fn command(&self) -> poise::Command<Bot, Never> {
        poise::Command {
            name: self.name.into(),
            qualified_name: self.name.into(),
            description: Some(self.description.into()),
            subcommands: self.below.iter().map(Self::command).collect(),
            parameters: self.options.iter().filter_map(parameter).collect(),
            slash_action: Some(run),
            ..poise::Command::default()
        }
    }
}

fn option(spec: &OptionSpec) -> CreateCommandOption {
    let new =
        |kind| CreateCommandOption::new(kind, spec.name, spec.description).required(spec.required);
    match spec.kind {
        Kind::Text(most) => new(CommandOptionType::String)
            .max_length(u16::try_from(most).unwrap_or(u16::MAX).min(LONGEST_TEXT))
            .set_autocomplete(spec.autocomplete),
        Kind::Integer { least, most } => {
            // serenity's bounds cannot be negative. The referee checks those that are.
            let bound = |n: i64| u64::try_from(n).ok().map(|n| n.min(LARGEST_INTEGER));
            let mut option = new(CommandOptionType::Integer);
            if let Some(least) = bound(least) {
                option = option.min_int_value(least);
            }
            if let Some(most) = bound(most) {
                option = option.max_int_value(most);
            }
            option
        }
        Kind::Boolean => new(CommandOptionType::Boolean),
        Kind::User => new(CommandOptionType::User),
        Kind::Attachment => new(CommandOptionType::Attachment),
        Kind::Choice(words) => {
            words.iter().fold(new(CommandOptionType::String), |option, &word| {
                option.add_string_choice(word, word)
            })
        }
    }
}

/// poise's macro is its only public way to make a parameter, so each is a renamed copy of this
/// one's.
#[poise::command(slash_command)]
async fn template(
    _: SlashContext<'_>,
    #[autocomplete = "suggest"] _text: String,
) -> Result<(), Never> {
    Ok(())
}

/// poise finds an option's suggestions by its name.
fn parameter(spec: &OptionSpec) -> Option<poise::CommandParameter<Bot, Never>> {
    let mut parameter = template().parameters.pop()?;
    parameter.name = spec.name.into();
    Some(parameter)
}

fn path<'a>(ctx: SlashContext<'a>) -> Vec<&'a str> {
    ctx.command_tree.iter().map(|command| command.name.as_ref()).collect()
}

fn run(ctx: SlashContext<'_>) -> BoxFuture<'_, Result<(), FrameworkError<'_, Bot, Never>>> {
    Box::pin(async move {
        let (bot, path) = (ctx.framework.user_data, path(ctx));
        let action = |values| {
            let command = Command::from_options(&path, values)?;
            options::identify_opponent(command, ctx.framework.bot_id()).map(Action::from)
        };
        let whole = async { action(options::fetch(&bot.api, ctx.args).await?) };
        Exchange::of_command(bot, ctx.interaction)
            .serve_in_two(action(options::read(ctx.args)), whole)
            .await;
        Ok(())
    })
}

async fn suggest(ctx: SlashContext<'_>, typed: &str) -> CreateAutocompleteResponse {
    let bot = ctx.framework.user_data;
    let focused = ctx.args.iter().find(|it| matches!(it.value, ResolvedValue::Autocomplete { .. }));
    let spec = specs().iter().find(|spec| spec.path == path(ctx));
    let caller = Exchange::of_command(bot, ctx.interaction).caller;
    let pass = bot.suggestions.admit(&caller.user, 0, Instant::now());
    let (Some(spec), Some(option), Ok(_)) = (spec, focused, &pass) else {
        return render::choices(Vec::new());
    };
    let typing = Typing {
        spec,
        option: option.name.into(),
        typed: typed.into(),
        others: options::so_far(ctx.args),
    };
    let choices =
        tokio::time::timeout(bot.api.timing.quick, bot.referee.complete(caller, typing)).await;
    render::choices(choices.unwrap_or_default())
}
