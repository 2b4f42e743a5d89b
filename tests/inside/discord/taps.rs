//! The order panel, and each game won against the bot by taps alone.

use adjutant::internals::engine::{Draft, SeatId, View, Viewer};
use adjutant::internals::games::panel_test::{Visit, walk};
use adjutant::internals::store::{ChannelId, Store};

use super::*;

/// The seeded games that a way of playing has in which to win one.
const MOST_GAMES: usize = 12;

/// A player's open panel.
pub struct Panel<'a> {
    pub player: &'a Person,
    pub message: Message,
}

impl<'a> Panel<'a> {
    pub async fn open(player: &'a Person, post: &Message) -> Self {
        let message = player.press(post, "Orders").answer().await;
        assert_eq!(message.only_for, Some(player.id));
        Self { player, message }
    }

    /// The label of the button or menu entry that starts so.
    fn find(&self, start: &str) -> Option<String> {
        let labels = || self.message.buttons().into_iter().chain(self.message.options());
        let whole = labels().find(|label| label.trim_end_matches('…') == start);
        whole.or(labels().find(|label| label.starts_with(start))).map(str::to_owned)
    }

    async fn press(&mut self, label: &str) {
        let sent = match self.message.buttons().contains(&label) {
            true => self.player.press(&self.message, label),
            false => self.player.choose(&self.message, label),
        };
        let answer = sent.answer().await;
        assert_eq!(answer.id, self.message.id, "{label} did not update the panel");
        self.message = answer;
    }

    /// Taps each label in turn, with any turning of pages. If one is not offered, it goes back.
    async fn try_taps(&mut self, labels: &[&str]) -> bool {
        for start in labels {
            while self.find(start).is_none() && self.find("Next page").is_some() {
                self.press("Next page").await;
            }
            let Some(label) = self.find(start) else {
                while self.message.buttons().contains(&"Back") {
                    self.press("Back").await;
                }
                return false;
            };
            self.press(&label).await;
        }
        true
    }

    pub async fn taps(&mut self, labels: &[&str]) {
        assert!(self.try_taps(labels).await, "no {labels:?} from {:#?}", self.message);
    }
}

async fn against_the_bot(club: &Club, scenario: &str, side: &str) -> (Table, Message) {
    let table = club.table(Place::Text);
    let options = json!({"scenario": scenario, "side": side, "opponent": "bot", "level": "easy"});
    table.ann.slash("/game new", options).answer().await;
    let first = club.report(&table, 0).await;
    (table, first)
}

/// Plays until a game's result has the words of a `win`. `turn` must send.
async fn win(scenario: &str, side: &str, win: &str, turn: impl AsyncFn(&Club, &mut Panel<'_>)) {
    let mut club = Club::playing(BUILT_IN).await;
    for game in 1..=MOST_GAMES {
        let (table, mut report) = against_the_bot(&club, scenario, side).await;
        while !is_result(&report) {
            let mut panel = Panel::open(&table.ann, &report).await;
            turn(&club, &mut panel).await;
            says(&panel.message, "**Sent");
            report = club.report(&table, report.id).await;
        }
        let result = report.content.split("**Result.**").nth(1).unwrap().lines().next().unwrap();
        println!("Game {game}:{result}");
        if result.contains(win) {
            return club.stop().await;
        }
    }
    panic!("none of {MOST_GAMES} games was won");
}

#[tokio::test(flavor = "multi_thread")]
async fn flying_colors_is_won_by_taps() {
    win("sadras", "british", "British win", async |_, panel| {
        panel.try_taps(&["Whole fleet", "Engage", "Range 2"]).await;
        panel.try_taps(&["Whole fleet", "Guns", "At the hull"]).await;
        panel.taps(&["Send"]).await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn black_flag_is_won_by_taps() {
    win("under-a-black-flag", "pilots", "pilots win", async |_, panel| {
        panel.taps(&["A · "]).await;
        panel.try_taps(&["Fire", ""]).await;
        panel.try_taps(&["Stop here"]).await;
        panel.taps(&["Send"]).await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn grand_manoeuvre_is_won_by_taps() {
    win("vimeiro", "british", "British army wins", async |_, panel| {
        panel.try_taps(&["Wellesley", "With Fane"]).await;
        panel.try_taps(&["Anstruther", "Skirmishers", "Reinforced"]).await;
        panel.try_taps(&["Acland", "Follow", "Behind Fane"]).await;
        panel.taps(&["Send"]).await;
    })
    .await;
}

/// What the first seat of the newest game knows.
async fn first_seats_view(club: &Club) -> Box<dyn View> {
    // The bot has the sole use of its database.
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy.db");
    Store::back_up(&club.database(), &copy).await.unwrap();
    let store = Store::open(copy.to_str().unwrap()).await.unwrap();
    let channel =
        ChannelId::new(&store.probe("SELECT channel FROM games ORDER BY id DESC").await[0]);
    let snapshot = store.game(&channel, None).await.unwrap().unwrap().1.unwrap();
    store.close().await;
    let rules = Catalogue::built_in().unwrap().game("liberty").unwrap();
    rules.load(&snapshot).unwrap().view(Viewer::Seat(SeatId(0)))
}

/// The labels that lead to an order.
fn way_to(view: &dyn View, draft: &Draft, order: &str) -> Option<Vec<String>> {
    let way = |visit: &Visit| {
        let (_, pick, _) = visit.orders().find(|(.., it)| *it == order)?;
        Some([&visit.page.trail[..], std::slice::from_ref(&pick.label)].concat())
    };
    walk(view, draft, &mut |_| None).iter().find_map(way)
}

/// Canada takes more judgement than a fixed list of taps has. So the player asks the autopilot what
/// it would do with their own view, and taps that in, block by block.
#[tokio::test(flavor = "multi_thread")]
async fn canada_is_won_by_taps() {
    win("campaign-for-canada", "british", "British win", async |club, panel| {
        let (view, mut draft) = (first_seats_view(club).await, Draft::default());
        for line in view.autopilot().lines {
            let orders = match line.split_once(": ") {
                Some((who, what)) if way_to(&*view, &draft, &line).is_none() => {
                    who.split(" + ").map(|one| format!("{one}: {what}")).collect()
                }
                _ => vec![line],
            };
            for order in orders {
                let Some(way) = way_to(&*view, &draft, &order) else { continue };
                panel.taps(&Vec::from_iter(way.iter().map(String::as_str))).await;
                draft = view.check(&draft, &order).unwrap();
            }
        }
        if !panel.message.content.starts_with("**Sent") {
            panel.taps(&["Send"]).await;
        }
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_panel_is_one_private_message_whose_buttons_outlive_a_restart() {
    let mut club = Club::playing(BUILT_IN).await;
    let (table, first) = club.battle().await;
    let mut panel = Panel::open(&table.ann, &first).await;
    panel.taps(&["Exeter", "Helm", "Starboard"]).await;
    says(&panel.message, "Exeter › Helm › **And then?");
    club.stop().await;
    club.discord.pass(Duration::from_secs(3600));
    club.start().await;

    panel.taps(&["Ahead 1", "Preview"]).await;
    says(&panel.message, "**Exeter**, this turn: starboard, ahead 1");
    has_map(&panel.message);
    panel.taps(&["Undo"]).await;
    says(&panel.message, "Took back `exeter: starboard, ahead 1`");
    assert!(panel.message.files.is_empty(), "the preview is out of date");
    panel.taps(&["Back", "Back", "Whole fleet", "Engage", "Range 3"]).await;
    assert_eq!(draft(&table.ann).await, "exeter: starboard\nall: engage 3");
    assert!(!panel.try_taps(&["Whole fleet", "Engage", "Range 3"]).await, "it is in the draft");
    panel.taps(&["Send"]).await;
    says(&panel.message, "**Sent: orders for turn 1**");
    club.stop().await;
    let public = club.discord.public(table.channel);
    assert!(public.iter().all(|it| it.interaction.is_none() && !it.content.contains("exeter:")));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_choice_that_was_overtaken_adds_nothing_and_gives_a_fresh_panel() {
    let club = Club::playing(BUILT_IN).await;
    let (table, first) = club.battle().await;
    let mut panel = Panel::open(&table.ann, &first).await;
    panel.taps(&["Whole fleet", "Engage"]).await;
    order(&table.ann, "all: engage 3").await;
    panel.taps(&["Range 3"]).await;
    says(&panel.message, "no longer open");
    assert_eq!(draft(&table.ann).await, "all: engage 3");

    panel.taps(&["Whole fleet", "Engage"]).await;
    table.both_send().await;
    panel.taps(&["Range 2"]).await;
    says(&panel.message, "moved on");
    says(&panel.message, "Draft: orders for turn 2");
    assert_eq!(draft(&table.ann).await, "");
    says(&Panel::open(&table.ann, &first).await.message, "Draft: orders for turn 2");

    let onlooker = club.discord.person("Cy", table.channel);
    says(&onlooker.press(&first, "Orders").answer().await, "You hold no seat");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_long_list_is_paged() {
    let club = Club::playing(BUILT_IN).await;
    let (table, first) = against_the_bot(&club, "ushant-1", "british").await;
    let mut panel = Panel::open(&table.ann, &first).await;
    let on_the_first: Vec<String> = panel.message.options().into_iter().map(Into::into).collect();
    assert_eq!(on_the_first.len(), 25);
    panel.taps(&["Next page"]).await;
    says(&panel.message, "(page 2 of 2)");
    assert!(on_the_first.iter().all(|label| panel.find(label).is_none()));
    panel.taps(&["Previous page"]).await;
    assert_eq!(panel.message.options(), on_the_first);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_card_leads_straight_to_the_moves() {
    let club = Club::playing(BUILT_IN).await;
    let (table, first) = against_the_bot(&club, "campaign-for-canada", "american").await;
    let mut panel = Panel::open(&table.ann, &first).await;
    panel.taps(&["Action"]).await;
    says(&panel.message, "Who is to move?");
    panel.taps(&["", "March", ""]).await;
    says(&panel.message, "Added `");
}
