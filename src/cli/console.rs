//! The referee in a terminal, or at the end of a pipe.

use std::collections::HashMap;
use std::error::Error;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};

use tokio::runtime::Runtime;

use super::files::{self, Folder};
use super::screen::{Screen, To};
use super::{Failure, editor};
use crate::games::Catalogue;
use crate::referee::{
    Action, Caller, ChannelId, Command, CommandError, Kind, Message, OptionSpec, Referee, Reply,
    Request, ServerId, ThreadTask, TypedLine, UserId, Value, length_of_time, split_line, user_in,
};
use crate::store::PostId;

/// The users who can manage every channel.
const MANAGERS: [&str; 2] = ["player", "admin"];
const MOST_LINE_BYTES: usize = 64 * 1024;
/// As Discord allows.
const MOST_ATTACHMENT_BYTES: usize = 10 * 1024 * 1024;

/// The arguments of `console`.
#[derive(clap::Args)]
pub struct ConsoleArgs {
    /// Keep games in this SQLite file. Without it they last until the console ends
    #[arg(long, value_name = "FILE")]
    db: Option<String>,
    /// Write maps and attachments here, not to a new temporary folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Make the dice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Answer each line with one line of JSON
    #[arg(long)]
    json: bool,
}

/// A conversation at the terminal or on a pipe.
pub struct Console<'a> {
    pub runtime: &'a Runtime,
    pub referee: Referee,
    /// Who speaks a line that has no `user#channel>`.
    pub speaker: Caller,
    screen: Screen,
}

pub fn run(catalogue: Catalogue, options: ConsoleArgs) -> Result<(), Failure> {
    tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_max_level(tracing::Level::ERROR)
        .try_init()
        .ok();
    let folder = options.out.as_deref().map_or_else(|| Ok(Folder::temporary()), Folder::create)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let url = options.db.as_deref().unwrap_or(Referee::IN_MEMORY);
    let referee = runtime.block_on(Referee::open(url, catalogue, options.seed));
    let referee = referee.map_err(|error| {
        Failure::Refused(format!("the database {url} cannot be opened: {error}"))
    })?;
    runtime.block_on(referee.tick()).map_err(database_failed)?;
    let speaker = Caller {
        user: UserId::new("player"),
        channel: ChannelId::new("table"),
        server: Some(ServerId::new("console")),
        manages: true,
    };
    let mut console =
        Console { runtime: &runtime, referee, speaker, screen: Screen::new(folder, options.json) };
    let at_terminal = io::stdin().is_terminal() && !options.json;
    // JSON has one line for each line read, so there the last run's posts wait for the first
    // command.
    let caught_up = if options.json {
        Ok(())
    } else {
        console.show(None, To::All, &console.speaker.channel.clone())
    };
    let ended = caught_up.and_then(|()| {
        if at_terminal { editor::converse(&mut console) } else { console.read_pipe() }
    });
    runtime.block_on(console.referee.close());
    ended
}

fn database_failed(error: impl std::fmt::Display) -> Failure {
    Failure::Refused(format!("the database failed: {error}"))
}

/// Who speaks the line, and what they say.
pub fn split_speaker<'l>(line: &'l str, usual: &Caller) -> Result<(Caller, &'l str), CommandError> {
    let Some((prefix, said)) = line.split_once('>').filter(|(prefix, _)| !prefix.contains('/'))
    else {
        return Ok((usual.clone(), line.trim_start()));
    };
    let (user, channel) = prefix.split_once('#').unwrap_or((prefix, ""));
    let name = |typed: &str, usual: &str| match typed.trim() {
        "" => Ok(usual.to_owned()),
        typed => user_in(typed).map(|name| name.0).ok_or_else(|| {
            CommandError(
                "A name is up to 32 letters, digits, dots, hyphens or underscores, as in \
                 `ann#club> /help`."
                    .into(),
            )
        }),
    };
    let user = UserId(name(user, &usual.user.0)?);
    if user.0 == "all" {
        return Err(CommandError(
            "`all` stands for the whole channel. Choose another name.".into(),
        ));
    }
    let manages = MANAGERS.contains(&user.0.as_str());
    Ok((
        Caller {
            user,
            manages,
            channel: ChannelId(name(channel, &usual.channel.0)?),
            ..usual.clone()
        },
        said.trim_start(),
    ))
}

impl Console<'_> {
    fn read_pipe(&mut self) -> Result<(), Failure> {
        let mut input = io::stdin().lock();
        loop {
            let mut line = Vec::new();
            if input.by_ref().take(MOST_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
                return Ok(());
            }
            if line.len() > MOST_LINE_BYTES && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
                self.refuse(&format!("A line holds {} KB at most.", MOST_LINE_BYTES / 1024))?;
            } else if let Ok(line) = str::from_utf8(&line) {
                self.answer(line.trim_start_matches('\u{feff}'))?;
            } else {
                self.refuse("That line is not UTF-8 text.")?;
            }
        }
    }

    fn refuse(&mut self, why: &str) -> io::Result<()> {
        self.screen.show(Some(&Reply::refused(why)), To::User(&self.speaker.user), &[])
    }

    /// Runs one line and shows what came of it. If that is a form, it returns the line that would
    /// submit it.
    pub fn answer(&mut self, line: &str) -> Result<Option<String>, Failure> {
        let (caller, said) = match split_speaker(line.trim(), &self.speaker) {
            Ok(split) => split,
            Err(error) => return Ok(self.refuse(&error.0).map(|()| None)?),
        };
        if said.is_empty() {
            self.speaker = caller;
            self.screen.show(None, To::All, &[])?;
            return Ok(None);
        }
        if let Ok(number) = said.parse()
            && self.screen.unfold(number)?
        {
            return Ok(None);
        }
        let wait = said.strip_prefix("wait ").map(length_of_time);
        let passed = self.runtime.block_on(
            self.referee.pass_time(wait.clone().and_then(Result::ok).unwrap_or_default()),
        );
        passed.map_err(database_failed)?;
        let action = self.action(said);
        let in_place = action.as_ref().is_ok_and(|action| action.command.is_in_place());
        let (reply, private) = match action {
            _ if let Some(wait) = wait => {
                (wait.map_or_else(Reply::refused, |_| "Time passes.".into()), true)
            }
            Ok(action) => {
                let private = action.command.is_private();
                let request = Request { caller: caller.clone(), interaction: None, action };
                (self.runtime.block_on(self.referee.run(request)), private)
            }
            Err(error) => (Reply::refused(error), true),
        };
        let to = match &caller.user {
            user if in_place && reply.can_replace() => To::InPlace(user),
            user if private || !reply.ok => To::User(user),
            _ => To::All,
        };
        self.show(Some(&reply), to, &caller.channel)?;
        let prefix = if caller == self.speaker {
            String::new()
        } else {
            format!("{}#{}> ", caller.user, caller.channel)
        };
        Ok(reply.form.map(|form| {
            let submit = if form.id.starts_with("/table") {
                form.id + " rows:"
            } else {
                "/order replace:true text:".into()
            };
            format!("{prefix}{submit}{}", form.text.replace('\n', "\\n"))
        }))
    }

    /// Shows a reply and all waiting posts. A post is marked sent only once it has been printed, so
    /// a console that is killed or cannot print leaves it for the next.
    fn show(&mut self, reply: Option<&Reply>, to: To<'_>, here: &ChannelId) -> Result<(), Failure> {
        let mut posts = Vec::new();
        let read = self.runtime.block_on(self.read_posts(here, &mut posts));
        let (ids, messages): (Vec<_>, Vec<_>) = posts.into_iter().unzip();
        self.screen.show(reply, to, &messages)?;
        for id in ids {
            self.runtime.block_on(self.referee.post_sent(id)).map_err(database_failed)?;
        }
        read.map_err(database_failed)
    }

    /// Reads every channel's posts. Those for anywhere but `here` say where they are.
    async fn read_posts(
        &self,
        here: &ChannelId,
        posts: &mut Vec<(PostId, Message)>,
    ) -> Result<(), Box<dyn Error>> {
        let mut read = HashMap::new();
        // A thread that opens, or a battle that ends, gives another channel more posts.
        loop {
            let before = read.clone();
            self.read_more(here, posts, &mut read).await?;
            if read == before {
                return Ok(());
            }
        }
    }

    /// Reads the posts after those that have been `read` in each channel.
    async fn read_more(
        &self,
        here: &ChannelId,
        posts: &mut Vec<(PostId, Message)>,
        read: &mut HashMap<ChannelId, PostId>,
    ) -> Result<(), Box<dyn Error>> {
        for channel in self.referee.channels_due().await? {
            while let Some(post) =
                self.referee.post_after(&channel, read.get(&channel).copied()).await?
            {
                read.insert(channel.clone(), post.id);
                let mut message = post.message;
                let place = match message.task.take() {
                    None => Some(channel.clone()),
                    Some(ThreadTask::Usher { thread, .. }) => Some(thread),
                    Some(task) => {
                        let thread = thread_for(&channel, &task);
                        self.referee.thread_opened(&channel, &task, thread).await?;
                        None
                    }
                };
                if let Some(place) = place {
                    let label = if place == *here {
                        String::new()
                    } else {
                        format!("In {}: ", place.mention())
                    };
                    posts.push((post.id, Message { text: label + &message.text, ..message }));
                } else {
                    self.referee.post_sent(post.id).await?;
                }
            }
        }
        Ok(())
    }

    /// What a command, a button's number or a button's id asks for.
    fn action(&self, said: &str) -> Result<Action, CommandError> {
        if let Ok(number) = said.trim_matches(['[', ']']).parse() {
            let unknown = || CommandError(format!("No button has the number {number}."));
            return Action::from_id(self.screen.button(number).ok_or_else(unknown)?);
        }
        if said.starts_with(|c: char| c.is_ascii_digit())
            && let Ok(action) = Action::from_id(said)
        {
            return Ok(action);
        }
        let TypedLine { spec, options } = split_line(said)?;
        let named = |(option, text): (&OptionSpec, &str)| {
            let value = if option.kind == Kind::Attachment {
                attachment(Path::new(text.trim()))?
            } else {
                TypedLine::value(text)
            };
            Ok((option.name.to_owned(), value))
        };
        Ok(Command::from_options(
            spec.path,
            options.into_iter().map(named).collect::<Result<_, _>>()?,
        )?
        .into())
    }
}

/// The name of the channel that stands for a thread. A campaign's battles need none in a terminal.
fn thread_for(home: &ChannelId, task: &ThreadTask) -> Option<ChannelId> {
    Some(ChannelId(match task {
        ThreadTask::Open { team, .. } => format!("{home}-{}", team.side),
        ThreadTask::Pairing { league, fixture, .. } => format!("game-{}-{}", league.0, fixture + 1),
        ThreadTask::Battle { map, key, .. } => format!("battle-{}-{key}", map.0),
        ThreadTask::Venue { .. } | ThreadTask::Usher { .. } => return None,
    }))
}

fn attachment(path: &Path) -> Result<Value, CommandError> {
    let unread = |failure: Failure| {
        CommandError(crate::text::UserText::new(failure.to_string()).to_string())
    };
    let bytes = files::read(path, MOST_ATTACHMENT_BYTES).map_err(unread)?;
    Ok(Value::Attachment {
        name: path.file_name().unwrap_or_default().to_string_lossy().into(),
        bytes,
    })
}
