//! `/scenario`: a server's own scenarios.

use super::suggest;
use crate::dice::{Dice, Seed};
use crate::engine::names::{Found, find, fold};
use crate::engine::{Scenario, ScenarioError};
use crate::games::Catalogue;
use crate::map::Picture;
use crate::referee::isolation::contained;
use crate::referee::load::OwnScenarios;
use crate::referee::message::File;
use crate::referee::picker;
use crate::referee::play::scenarios::{Chosen, choices, choose, unlabelled};
use crate::referee::prelude::*;
use crate::store::{Campaign, OwnScenario, ScenarioChange};
use crate::tables::Records;

const MOST_SCENARIOS: usize = 50;

fn file(id: &str, text: String) -> File {
    text_file(format!("{id}.toml"), "The scenario's file", text)
}

command! {
    ScenarioDownload ["scenario", "download"] "Get a scenario's file, to edit" {
        name: String = NAME, "A built-in scenario, or one of this server's",
            suggest: suggest::scenario;
    }
    scope: Server, access: anyone, private: always, loads: OwnScenarios, run: Reads(download),
}

fn download(cx: &Context, args: &ScenarioDownload, own: OwnScenarios) -> Answer {
    let Chosen { scenario, text, is_built_in } = choose(&cx.catalogue, &own.0, &args.name)?;
    let briefing = scenario.briefing();
    if briefing.id == scenario.rules().id() && briefing.is_umpired() {
        refuse!(
            "That game has no file, since its GM sets it up. `name:bay-of-bengal` is an example."
        );
    }
    let advice = format!(
        "**{}**, to edit in any text editor. {} `/scenario upload` it. `/rules topic:own \
         scenarios` says more.",
        UserText::new(briefing.title),
        if is_built_in { "Give it an `id` of its own, and" } else { "Then" }
    );
    Ok(Message::new(advice).with_files([file(&briefing.id, text)]).into())
}

command! {
    ScenarioShips ["scenario", "ships"] "Look up the built-in ships that a scenario can name" {
        search: Option<String> = NAME, "A name, a nation or a number of guns: french 74";
    }
    scope: Server, access: anyone, private: always, loads: (), run: Reads(ships),
}

fn ships(cx: &Context, args: &ScenarioShips, (): ()) -> Answer {
    let typed = args.search.as_deref().unwrap_or_default();
    let found = cx.catalogue.games().iter().find_map(|rules| rules.stock(typed));
    Ok(found.ok_or("No game here has built-in ships.")?.map_err(|it| it.to_string())?.into())
}

command! {
    ScenarioUpload ["scenario", "upload"]
    "Check a scenario file, see its opening map and keep it for this server" {
        file: Upload = Kind::Attachment, "The .toml file";
        counters: Option<Upload> = Kind::Attachment, "For a freeform game: a spreadsheet of them";
    }
    scope: Server, access: anyone, private: always,
    loads: (OwnScenarios, Option<Campaign>), run: Writes(upload),
}

fn upload(
    cx: &mut Context,
    args: &ScenarioUpload,
    (own, campaign): (OwnScenarios, Option<Campaign>),
) -> Answer {
    let (scenario, text) = read_upload(&cx.catalogue, &args.file, args.counters.as_ref())?;
    check_id(&cx.catalogue, &*scenario, &text).map_err(|error| mistake(&text, &error))?;
    let briefing = scenario.briefing();
    let (id, old) = (&briefing.id, own.0.iter().find(|it| it.id == briefing.id));
    match old {
        Some(old) => may_change(cx, old)?,
        None => may_add(cx, &own, campaign.as_ref())?,
    }
    let pictures = contained(|| opening_map(&*scenario)).flatten();
    let pictures =
        pictures.ok_or("That scenario's opening cannot be drawn, so it was not kept.")?;

    let remarks = scenario.remarks().into_iter().map(|it| format!("\n- {}", UserText::new(it)));
    let reply = Message::new(format!(
        "**{}** is {} as `{id}`: {}.{}\nHere is its opening. Anyone in this server can now open it \
         with `/game new`.",
        UserText::new(&briefing.title),
        if old.is_some() { "replaced" } else { "kept" },
        UserText::new(&briefing.tagline),
        remarks.collect::<String>(),
    ));
    let play = picker::opener("Open a game", id).primary();
    let added_by = old.map_or(&cx.caller.user, |old| &old.added_by).clone();
    let (title, tagline) = (briefing.title, briefing.tagline);
    let kept = OwnScenario { id: id.clone(), title, tagline, text, added_by };
    cx.change.scenario = Some(ScenarioChange::Put(cx.server()?.clone(), kept));
    Ok(reply.with_files(pictures).with_buttons([play]).into())
}

/// The scenario in a file, with any spreadsheet of counters, and the text that holds both.
pub fn read_upload(
    catalogue: &Catalogue,
    file: &Upload,
    counters: Option<&Upload>,
) -> Result<(Box<dyn Scenario>, String)> {
    let mut text = Catalogue::text_of(&file.bytes).map_err(|error| mistake("", &error))?;
    if let Some(counters) = counters {
        let sheet = Records::text_of(&counters.bytes, &counters.name, &["Counters"])?;
        match catalogue.games().iter().find_map(|game| game.attach(&text, &sheet)) {
            Some(whole) => text = whole,
            None if catalogue.read_scenario(&text).is_ok() => {
                refuse!("Only a freeform scenario takes `counters:`. Leave it out.")
            }
            None => {}
        }
    }
    let scenario = catalogue.read_scenario(&text).map_err(|error| mistake(&text, &error))?;
    Ok((scenario, text))
}

fn check_id(
    catalogue: &Catalogue,
    scenario: &dyn Scenario,
    text: &str,
) -> Result<(), ScenarioError> {
    let id = scenario.briefing().id;
    if catalogue.openings().any(|it| it.briefing().id == id) {
        let line = text.lines().position(|line| line.trim_start().starts_with("id"));
        let cause = format!("{id} is a built-in scenario; give yours another id, such as my-{id}");
        return Err(ScenarioError::on(line.map(|place| place + 1), cause));
    }
    Ok(())
}

/// Each mistake, with the line that it is on.
fn mistake(text: &str, error: &ScenarioError) -> String {
    let shown = |it: &ScenarioError| {
        let line = it.line.and_then(|line| text.lines().nth(line.checked_sub(1)?));
        let line = line.map(|line| format!("\n{}", posts::quoted(&shorten(line.trim(), 200))));
        let cause = UserText::new(shorten(&it.alone().replace('`', "'"), 600));
        format!("{cause}{}", line.unwrap_or_default())
    };
    match error.each().count() {
        1 => format!("That file was not kept: {}", shown(error)),
        many => {
            let all = join(error.each().map(shown), "\n");
            format!("That file was not kept. Here are {many} things to mend:\n{all}")
        }
    }
}

fn opening_map(scenario: &dyn Scenario) -> Option<Vec<Picture>> {
    let seats: Vec<_> = scenario.briefing().seats.iter().map(|seat| seat.id).collect();
    let (position, _) = scenario.start(&seats, &mut Dice::new(Seed::numbered(0, 0), 0));
    position.unveiled().draw(None, None).ok()
}

fn may_add(cx: &Context, own: &OwnScenarios, campaign: Option<&Campaign>) -> Result<()> {
    let mut gms = cx.game.iter().map(|game| &game.gm).chain(campaign.map(|it| &it.gm));
    if !cx.caller.manages && !gms.any(|gm| *gm == cx.caller.user) {
        refuse!(
            "The file is sound, but scenarios are kept by members who can manage the channel, \
             and by the GM of its game."
        );
    }
    if own.0.len() >= MOST_SCENARIOS {
        refuse!(
            "A server keeps {MOST_SCENARIOS} scenarios at most. `/scenario remove` makes room."
        );
    }
    Ok(())
}

fn may_change(cx: &Context, old: &OwnScenario) -> Result<()> {
    cx.may_change(&old.added_by, &format!("added `{}`", old.id))
}

command! {
    ScenarioList ["scenario", "list"] "The scenarios of one game, or this server's own" {
        game: Option<String> = NAME, "A built-in game. Leave it out for this server's scenarios",
            suggest: suggest_game;
    }
    scope: Server, access: anyone, private: always, loads: OwnScenarios, run: Reads(list_scenarios),
}

fn list_scenarios(cx: &Context, args: &ScenarioList, OwnScenarios(own): OwnScenarios) -> Answer {
    let Some(typed) = &args.game else {
        let opener = |it: &OwnScenario| picker::opener(&format!("{}: {}", it.id, it.title), &it.id);
        let own_games: Vec<_> = own.iter().map(opener).collect();
        let menus = picker::battles(&own_games).chain([picker::games(&cx.catalogue)]);
        return Ok(Message::new(listing(&own)).with_rows(menus).into());
    };
    let games = cx.catalogue.by_game();
    let names = games.iter().enumerate().flat_map(|(nth, scenarios)| {
        let rules = scenarios[0].rules();
        let only = (scenarios.len() == 1).then(|| scenarios[0].briefing().title);
        [rules.id().into(), rules.title().into()].into_iter().chain(only).map(move |it| (it, nth))
    });
    let Found::One(nth) = find(typed, names) else {
        let why = format!("Choose a game from the menu: “{}” names none.", UserText::echo(typed));
        return Err(Message::new(why).with_rows([picker::games(&cx.catalogue)]).into());
    };
    let first = games[nth][0];
    let (rules, briefing) = (first.rules(), first.briefing());
    let mut text = format!("**{}**: {}. Choose what to play.", rules.title(), rules.summary());
    if Catalogue::suits_a_first_game(&briefing.id) {
        text += &format!(" {} is a good first game.", briefing.title);
    }
    let choices: Vec<_> = games[nth].iter().copied().map(picker::battle).collect();
    Ok(Message::new(text).with_rows(picker::battles(&choices)).into())
}

fn suggest_game(cx: &Context, typing: &Typing, (): ()) -> suggest::Choices {
    let games = cx.catalogue.by_game().into_iter();
    suggest::matching(games.map(|scenarios| Choice::plain(scenarios[0].rules().title())), typing)
}

fn listing(own: &[OwnScenario]) -> String {
    const NONE: &str = "This server has no scenarios of its own. `/scenario download` gives you \
         one to start from.";
    let lines = own.iter().map(|it| {
        format!("- `{}` {}: {}", it.id, UserText::new(&it.title), UserText::new(&it.tagline))
    });
    match own {
        [] => NONE.into(),
        _ => format!("**This server's scenarios**\n{}", join(lines, "\n")),
    }
}

command! {
    ScenarioRemove ["scenario", "remove"]
    "Remove one of this server's scenarios. Games of it go on" {
        name: String = NAME, "Its id", suggest: suggest_own;
    }
    scope: Server, access: anyone, private: always, loads: OwnScenarios, run: Writes(remove),
}

fn remove(cx: &mut Context, args: &ScenarioRemove, OwnScenarios(own): OwnScenarios) -> Answer {
    let typed = unlabelled(&cx.catalogue, &own, &args.name);
    let Some(old) = own.iter().find(|it| fold(&it.id) == fold(&typed)) else {
        let typed = UserText::echo(&typed);
        refuse!("This server has no scenario with the id “{typed}”.\n{}", listing(&own));
    };
    may_change(cx, old)?;
    cx.change.scenario = Some(ScenarioChange::Remove(cx.server()?.clone(), old.id.clone()));
    let text = format!("`{}` is removed. Here is its file, in case you want it back.", old.id);
    Ok(Message::new(text).with_files([file(&old.id, old.text.clone())]).into())
}

fn suggest_own(cx: &Context, typing: &Typing, OwnScenarios(own): OwnScenarios) -> suggest::Choices {
    suggest::matching(choices(&cx.catalogue, &own).into_iter().take(own.len()), typing)
}
