//! The ids of buttons and forms, which are typed commands too.

use adjutant::internals::games::Catalogue;
use adjutant::internals::referee::{Action, Caller, ChannelId, Referee, Request, ServerId, UserId};
use tokio::runtime::Runtime;

use super::{Target, quoted, texts, typed};

/// What is under way when a button is pressed, in the channel of each number.
const UNDER_WAY: [&str; 5] = [
    "/help",
    "/game new scenario:san-nicolas opponent:bot level:easy deadline:2 days",
    "/game new scenario:freeform side:red opponent:bot",
    "/game new scenario:under-a-black-flag opponent:bot",
    "/league new title:Cup scenarios:mariazell",
];
/// After so many presses, most of those games would have been ended.
const PRESSES_TO_A_CLUB: usize = 200;

pub fn ids() -> Target {
    let (released, manual) = (texts("tests/inside/released", &[".txt"]), texts("docs", &[".md"]));
    let examples = quoted(&manual).filter(|it| it.starts_with('/') && Action::from_id(it).is_ok());
    let mut samples: Vec<_> = released.lines().chain(examples).map(String::from).collect();
    samples.sort();
    samples.dedup();
    Target { samples, manual: String::new(), take: typed(|id| read(id).is_some()) }
}

fn read(id: &str) -> Option<Action> {
    drop(id.split_once('\n').map(|(id, text)| Action::from_form(id, text)));
    let action = Action::from_id(id).ok()?;
    assert!(action.to_string().contains(&action.command.spec().name()));
    Some(action)
}

/// An input is a channel's number, a space, and an id. Earlier presses may have changed the game.
pub fn presses() -> Target {
    let numbered = |(nth, id)| format!("{} {id}", nth % UNDER_WAY.len());
    let samples = ids().samples.into_iter().enumerate().map(numbered).collect();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let (mut referee, mut presses) = (club(&runtime), 0);
    let take = move |input: &str| {
        let Some((number, id)) = input.split_once(' ') else { return false };
        let Some(action) = read(id) else { return false };
        presses += 1;
        if presses % PRESSES_TO_A_CLUB == 0 {
            runtime.block_on(referee.close());
            referee = club(&runtime);
        }
        runtime.block_on(press(&referee, number.parse().unwrap_or(0) % UNDER_WAY.len(), action))
    };
    Target { samples, manual: texts("docs", &["playing.md"]), take: typed(take) }
}

fn club(runtime: &Runtime) -> Referee {
    runtime.block_on(async {
        let catalogue = Catalogue::built_in().unwrap();
        let referee = Referee::open(Referee::IN_MEMORY, catalogue, Some(1)).await.unwrap();
        for (channel, line) in UNDER_WAY.iter().enumerate() {
            assert!(press(&referee, channel, Action::from_id(line).unwrap()).await, "{line}");
        }
        referee
    })
}

async fn press(referee: &Referee, channel: usize, action: Action) -> bool {
    let (user, channel) = (UserId::new("ann"), ChannelId::new(channel));
    let caller = Caller { user, channel, server: Some(ServerId::new("club")), manages: true };
    let reply = referee.run(Request { caller, interaction: None, action }).await;
    let text = &reply.message.text;
    assert!(reply.ok || !text.contains("fault in Adjutant") && !text.contains("database failed"));
    for button in reply.message.rows.iter().flat_map(|row| row.buttons()) {
        assert!(Action::from_id(&button.id).is_ok(), "{:?} is no command", button.id);
    }
    reply.ok
}
