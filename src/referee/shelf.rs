//! The scenarios that a server can play, and `/scenario`, which keeps its own.

use super::desk::{Answer, BUG, Desk, Refused, contained};
use super::given::Given;
use super::spec::{Kind, NAME, Source, Spec, in_game, option};
use super::{Button, Command, File, Message, Opening, Style, orders};
use crate::dice::{Dice, Seed};
use crate::engine::names::{Found, find, fold};
use crate::engine::{Scenario, ScenarioError, Viewer};
use crate::games::Catalogue;
use crate::store::{OwnScenario, Shelving, Stage};
use crate::text::{UserText, join, list, shorten};

const MOST_SCENARIOS: usize = 50;

pub const GROUP: (&str, &str) = ("scenario", "Write scenarios of your own for this server");

pub const SPECS: &[Spec] = &[
    in_game(
        &["scenario", "download"],
        "Get a scenario's file, to edit",
        &[option("name", "A built-in scenario, or one of this server's", NAME).required().completed(Source::Scenario)],
    ),
    in_game(
        &["scenario", "upload"],
        "Check a scenario file, see its opening map and keep it for this server",
        &[option("file", "The .toml file", Kind::Attachment).required()],
    ),
    in_game(&["scenario", "list"], "This server's own scenarios", &[]),
    in_game(
        &["scenario", "remove"],
        "Remove one of this server's scenarios. Games of it go on",
        &[option("name", "Its id", NAME).required().completed(Source::Scenario)],
    ),
];

/// A scenario that was asked for, with its file.
pub struct Chosen {
    pub scenario: Box<dyn Scenario>,
    pub text: String,
    pub is_built_in: bool,
}

impl Chosen {
    /// From a file that is not built in.
    pub fn read(catalogue: &Catalogue, text: String) -> Result<Self, Refused> {
        let unreadable =
            |error: ScenarioError| format!("That scenario will not load: {}.", UserText::new(error.to_string()));
        Ok(Self { scenario: catalogue.read_scenario(&text).map_err(unreadable)?, text, is_built_in: false })
    }

    /// What a game or a campaign must keep of it, beyond its id.
    pub fn own_file(&self) -> Option<String> {
        (!self.is_built_in).then(|| self.text.clone())
    }
}

/// Each scenario's label as a suggestion, and its id. A server's own come first, under their ids, since a copy
/// may have the title and tagline of its original.
pub fn labels(catalogue: &Catalogue, own: &[OwnScenario]) -> impl Iterator<Item = (String, String)> {
    let own = own.iter().map(|it| (format!("{} · {}: {}", it.id, it.title, it.tagline), it.id.clone()));
    let built_in =
        catalogue.openings().map(|it| it.briefing()).map(|it| (format!("{}: {}", it.title, it.tagline), it.id));
    own.chain(built_in).map(|(label, id)| (super::complete::label(&label), id))
}

/// The id behind a suggestion's label, which Discord's client may send in its place. Other text is left as it is.
fn unlabelled(catalogue: &Catalogue, own: &[OwnScenario], typed: &str) -> String {
    labels(catalogue, own).find(|(label, _)| label == typed).map_or_else(|| typed.to_owned(), |(_, id)| id)
}

/// The scenario with this id, title or label, or the start of an id or title.
pub fn choose(catalogue: &Catalogue, own: &[OwnScenario], typed: &str) -> Result<Chosen, String> {
    let typed = &unlabelled(catalogue, own, typed);
    let built_in = catalogue.files().map(|(scenario, text)| (scenario.briefing(), text, scenario.rules()));
    let built_in = built_in.map(|(briefing, text, rules)| (briefing.id, briefing.title, text, Some(rules)));
    let all: Vec<_> = own.iter().map(|it| (it.id.clone(), it.title.clone(), &*it.text, None)).chain(built_in).collect();
    let quoted = |places: Vec<usize>| list(places.iter().map(|&place| format!("`{}`", all[place].0)), "or");
    // An id comes before a title, which a copy of the scenario may share.
    let by_id = all.iter().position(|(id, ..)| fold(id) == fold(typed)).map(Found::One);
    let names = all.iter().enumerate().flat_map(|(place, (id, title, ..))| [(id, place), (title, place)]);
    let advice = match by_id.unwrap_or_else(|| find(typed, names)) {
        Found::One(place) => {
            let (_, _, text, rules) = all[place];
            let Some(rules) = rules else {
                return Chosen::read(catalogue, text.to_owned()).map_err(|Refused(why)| why.text);
            };
            let scenario = rules.read_scenario(text).map_err(|error| error.to_string())?;
            return Ok(Chosen { scenario, text: text.to_owned(), is_built_in: true });
        }
        Found::Several(places) => format!("Did you mean {}?", quoted(places)),
        Found::Nothing { nearest: Some(place) } => format!("Did you mean {}?", quoted(vec![place])),
        Found::Nothing { nearest: None } => format!("Choose {}.", quoted((0..all.len()).collect())),
    };
    Err(format!("There is no scenario called “{}”. {advice}", UserText::echo(typed)))
}

impl Desk {
    pub fn choose(&self, typed: &str) -> Result<Chosen, Refused> {
        Ok(choose(&self.catalogue, &self.fetched.scenarios, typed)?)
    }
}

pub fn handle(desk: &mut Desk, verb: &str, given: &Given) -> Answer {
    let name = given.text("name").unwrap_or_default();
    match verb {
        "download" => download(desk, &name),
        "upload" => upload(desk, given.attachment("file").ok_or(BUG)?.1),
        "remove" => remove(desk, &name),
        _ => Ok(listing(desk).into()),
    }
}

fn file(id: &str, text: String) -> File {
    File::text(format!("{id}.toml"), "The scenario's file", text)
}

fn download(desk: &Desk, typed: &str) -> Answer {
    let Chosen { scenario, text, is_built_in } = desk.choose(typed)?;
    let briefing = scenario.briefing();
    if briefing.is_umpired() {
        return Err("That game has no file. Its GM sets it up as it goes.".into());
    }
    let rename = if is_built_in { " Give it an `id` of its own," } else { "" };
    let advice = format!(
        "**{}**, to edit in any text editor.{rename} {} `/scenario upload` it. `/rules topic:own scenarios` says more.",
        UserText::new(briefing.title),
        if is_built_in { "and" } else { "Then" }
    );
    Ok(Message::new(advice).with_files([file(&briefing.id, text)]).into())
}

/// The mistake, with the line that it is on.
fn mistake(text: &str, error: &ScenarioError) -> Refused {
    let line = error.line.and_then(|line| text.lines().nth(line.checked_sub(1)?));
    let line = line.map(|line| format!("\n{}", orders::quoted(&shorten(line.trim(), 200))));
    let cause = UserText::new(shorten(&error.to_string().replace('`', "'"), 600));
    format!("That file was not kept: {cause}{}", line.unwrap_or_default()).into()
}

fn may_change(desk: &Desk, old: &OwnScenario) -> Result<(), Refused> {
    if desk.caller.manages || old.added_by == desk.caller.user {
        return Ok(());
    }
    let owner = old.added_by.mention();
    Err(format!("Only {owner}, who added `{}`, or a member who can manage the channel may change it.", old.id).into())
}

fn upload(desk: &mut Desk, bytes: &[u8]) -> Answer {
    let text = Catalogue::text_of(bytes).map_err(|error| mistake("", &error))?;
    let scenario = desk.catalogue.read_scenario(&text).map_err(|error| mistake(&text, &error))?;
    let briefing = scenario.briefing();
    if desk.catalogue.openings().any(|it| it.briefing().id == briefing.id) {
        let line = text.lines().position(|line| line.trim_start().starts_with("id")).map(|place| place + 1);
        let cause = format!("{0} is a built-in scenario; give yours another id, such as my-{0}", briefing.id);
        return Err(mistake(&text, &ScenarioError { line, cause }));
    }
    let old = desk.fetched.scenarios.iter().find(|it| it.id == briefing.id);
    let gm = desk.game.iter().filter(|game| game.stage != Stage::Withdrawn).map(|game| &game.gm);
    let is_gm = gm.chain(desk.fetched.campaign.iter().map(|campaign| &campaign.gm)).any(|gm| *gm == desk.caller.user);
    match old {
        Some(old) => may_change(desk, old)?,
        None if !desk.caller.manages && !is_gm => {
            return Err("The file is sound, but scenarios are kept by members who can manage the channel, and by the GM of its game.".into());
        }
        None if desk.fetched.scenarios.len() >= MOST_SCENARIOS => {
            return Err(
                format!("A server keeps {MOST_SCENARIOS} scenarios at most. `/scenario remove` makes room.").into()
            );
        }
        None => {}
    }
    let seats: Vec<_> = briefing.seats.iter().map(|seat| seat.id).collect();
    let opening =
        || scenario.start(&seats, &mut Dice::new(Seed::numbered(0, 0), 0)).0.view(Viewer::Spectator).draw(None, None);
    let pictures = contained(opening)
        .and_then(Result::ok)
        .ok_or("That scenario's opening cannot be drawn, so it was not kept.")?;
    let play = Command::New(Opening { scenario: briefing.id.clone(), ..Opening::default() });
    let reply = Message::new(format!(
        "**{}** is {} as `{}`: {}.\nHere is its opening. Anyone in this server can now open it with `/game new`.",
        UserText::new(&briefing.title),
        if old.is_some() { "replaced" } else { "kept" },
        briefing.id,
        UserText::new(&briefing.tagline),
    ));
    let added_by = old.map_or(&desk.caller.user, |old| &old.added_by).clone();
    let kept = OwnScenario { id: briefing.id, title: briefing.title, tagline: briefing.tagline, text, added_by };
    desk.change.shelving = Some(Shelving::Put(desk.caller.server.clone().ok_or(BUG)?, kept));
    Ok(reply.with_files(pictures).with_buttons([Button::new("Open a game", play, None).styled(Style::Primary)]).into())
}

fn remove(desk: &mut Desk, typed: &str) -> Answer {
    let typed = &unlabelled(&desk.catalogue, &desk.fetched.scenarios, typed);
    let Some(old) = desk.fetched.scenarios.iter().find(|it| fold(&it.id) == fold(typed)).cloned() else {
        let why =
            format!("This server has no scenario with the id “{}”.\n{}", UserText::echo(typed), listing(desk).text);
        return Err(why.into());
    };
    may_change(desk, &old)?;
    desk.change.shelving = Some(Shelving::Remove(desk.caller.server.clone().ok_or(BUG)?, old.id.clone()));
    let text = format!("`{}` is removed. Here is its file, in case you want it back.", old.id);
    Ok(Message::new(text).with_files([file(&old.id, old.text)]).into())
}

fn listing(desk: &Desk) -> Message {
    let line = |it: &OwnScenario| format!("- `{}` {}: {}", it.id, UserText::new(&it.title), UserText::new(&it.tagline));
    Message::new(match &desk.fetched.scenarios[..] {
        [] => "This server has no scenarios of its own. `/scenario download` gives you one to start from.".into(),
        own => format!("**This server's scenarios**\n{}", join(own.iter().map(line), "\n")),
    })
}
