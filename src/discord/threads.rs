//! Opening a team's private thread and keeping its members, and opening a public one for a battle
//! or a league's game.

use serenity::all::{
    AutoArchiveDuration, ChannelId, ChannelType, CreateThread, EditThread, Http, UserId,
};

use super::render;
use super::request_error::{RequestError, code};
use crate::referee::{self, Post, ThreadTask};

/// Does Discord's part of what the post in `home` asks, and gives any thread that it has opened.
pub async fn run(
    http: &Http,
    home: ChannelId,
    post: &Post,
    task: &ThreadTask,
) -> Result<Option<referee::ChannelId>, RequestError> {
    let public = |name: &str| CreateThread::new(name).kind(ChannelType::PublicThread);
    match task {
        ThreadTask::Open { name, .. } => {
            let private = CreateThread::new(name).kind(ChannelType::PrivateThread).invitable(true);
            open(http, home, private).await
        }
        ThreadTask::Venue { name: None, .. } => Ok(None),
        ThreadTask::Venue { name: Some(name), .. } => match open(http, home, public(name)).await {
            // The battle does as well in the channel itself.
            Err(RequestError::Refused { .. } | RequestError::Unsendable) => Ok(None),
            opened => opened,
        },
        ThreadTask::Pairing { fixture, name, .. } => match open(http, home, public(name)).await {
            // A server may bar a word of a player's name, which must not hold up their games.
            Err(RequestError::Refused {
                code: code::TITLE_BLOCKED | code::INVALID_FORM, ..
            }) => open(http, home, public(&format!("League game {}", fixture + 1))).await,
            opened => opened,
        },
        ThreadTask::Battle { name, .. } => open(http, home, public(name)).await,
        ThreadTask::Usher { thread, admit, dismiss } => {
            let Ok(thread) = thread.0.parse::<ChannelId>() else { return Ok(None) };
            change_members(http, thread, post, admit, dismiss).await.map(|()| None)
        }
    }
}

async fn open(
    http: &Http,
    home: ChannelId,
    thread: CreateThread<'_>,
) -> Result<Option<referee::ChannelId>, RequestError> {
    let thread = thread.auto_archive_duration(AutoArchiveDuration::OneWeek);
    match home.create_thread(http, thread).await.map_err(RequestError::from) {
        // Without its id, the thread is of no use.
        Err(RequestError::Unreadable) => Err(RequestError::Unsendable),
        opened => Ok(Some(referee::ChannelId::new(opened?.id))),
    }
}

/// The post goes first, since that wakes a thread that is archived.
async fn change_members(
    http: &Http,
    thread: ChannelId,
    post: &Post,
    admit: &[referee::UserId],
    dismiss: &[referee::UserId],
) -> Result<(), RequestError> {
    let ids = |users: &[referee::UserId]| {
        users.iter().filter_map(|user| user.0.parse().ok()).collect::<Vec<UserId>>()
    };
    if !admit.is_empty() {
        set_invitable(http, thread, true).await?;
    }
    unless_gone(thread.send_message(http, render::post(post)).await.map(drop))?;
    for user in ids(dismiss) {
        unless_gone(thread.remove_thread_member(http, user).await)?;
    }
    for user in ids(admit) {
        unless_gone(thread.add_thread_member(http, user).await)?;
    }
    set_invitable(http, thread, false).await
}

/// While a thread is invitable, a player who mentions an opponent lets them in. While it is not,
/// only moderators are promised that they may add members. So it is invitable just while the bot
/// adds them, or for good if Discord will not let the bot change that.
async fn set_invitable(
    http: &Http,
    thread: ChannelId,
    invitable: bool,
) -> Result<(), RequestError> {
    match thread
        .edit_thread(http, EditThread::new().archived(false).invitable(invitable))
        .await
        .map_err(RequestError::from)
    {
        Err(error @ (RequestError::Passing(_) | RequestError::BadToken)) => Err(error),
        _ => Ok(()),
    }
}

/// There is nothing to do for a thread that has been deleted, or for somebody who has left the
/// server.
fn unless_gone(outcome: serenity::Result<()>) -> Result<(), RequestError> {
    match outcome.map_err(RequestError::from) {
        Err(
            RequestError::Unreadable
            | RequestError::Refused { code: code::UNKNOWN_CHANNEL | code::UNKNOWN_MEMBER, .. },
        ) => Ok(()),
        outcome => outcome,
    }
}
