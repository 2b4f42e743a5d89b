//! Freeform's orders and secrets, played through the engine as the referee plays them.

mod battles;
mod cards;
mod counters;
mod fog;
mod letters;
mod set_up;
mod slips;

use crate::dice::{Dice, Seed};
use crate::engine::{
    Audience, Cast, DeckAction, Draft, Erased, Position, Question, Refusal, Resolution, Seat,
    SeatId, Snapshot, TableAction, View, Viewer,
};

type Freeform = super::Freeform<crate::games::BattleGames>;

const RED: SeatId = SeatId(0);
const BLUE: SeatId = SeatId(1);
const GREEN: SeatId = SeatId(2);
const GM: SeatId = SeatId(3);

struct Table {
    position: Box<dyn Position>,
    seats: Vec<Seat>,
}

impl Table {
    fn new(umpired: bool) -> Self {
        let cast = Cast { names: ["Red", "Blue", "Green"].map(String::from).into(), umpired };
        let scenario = Erased::<Freeform>::RULES
            .read_scenario("game = 'freeform'")
            .unwrap()
            .recast(&cast)
            .unwrap();
        Self {
            position: scenario.start(&[], &mut Dice::loaded([])).0,
            seats: scenario.briefing().seats,
        }
    }

    fn view(&self, seat: SeatId) -> Box<dyn View> {
        self.position.view(Viewer::Seat(seat))
    }

    #[track_caller]
    fn draft(&self, seat: SeatId, text: &str) -> Draft {
        self.view(seat).check(&Draft::default(), text).unwrap()
    }

    #[track_caller]
    fn send(&mut self, seat: SeatId, text: &str) -> Resolution {
        let sent = [(seat, self.draft(seat, text))];
        self.position.apply(&sent, &mut Dice::loaded([]))
    }

    #[track_caller]
    fn refusal(&self, text: &str) -> Refusal {
        self.view(GM).check(&Draft::default(), text).expect_err(text)
    }

    #[track_caller]
    fn refuses(&self, seat: SeatId, text: &str, why: &str) {
        let refusal = self.view(seat).check(&Draft::default(), text).expect_err(text);
        assert!(refusal.why.contains(why), "{text}: {refusal}");
    }

    /// The players send together, and those who are not named send nothing.
    #[track_caller]
    fn all_send(&mut self, orders: &[(SeatId, &str)]) -> Resolution {
        let text = |seat| orders.iter().find(|it| it.0 == seat).map_or("", |it| it.1);
        let sent = [RED, BLUE, GREEN].map(|seat| (seat, self.draft(seat, text(seat))));
        self.position.apply(&sent, &mut Dice::loaded([]))
    }

    /// A whole turn, in which every plotted move is accepted.
    #[track_caller]
    fn turn(&mut self, orders: &[(SeatId, &str)]) {
        self.all_send(orders);
        self.send(GM, "accept");
    }

    fn act(&mut self, seat: SeatId, action: TableAction, luck: u64) -> Result<String, String> {
        let mut dice = Dice::new(Seed::numbered(luck, 0), 0);
        let acted = self.position.act(seat, &action, &mut dice);
        acted.map(|(resolution, _)| told(&resolution)).map_err(|refusal| refusal.why)
    }

    fn letter(
        &mut self,
        seat: SeatId,
        to: &str,
        text: &str,
        turns: Option<u32>,
    ) -> Result<String, String> {
        self.act(seat, TableAction::Letter { to: to.into(), text: text.into(), turns }, 0)
    }

    fn deck(&mut self, seat: SeatId, action: DeckAction, luck: u64) -> Result<String, String> {
        self.act(seat, TableAction::Deck { name: Some("Events".into()), action }, luck)
    }

    #[track_caller]
    fn unit(&self, seat: SeatId, name: &str) -> String {
        self.view(seat).unit(name).unwrap()
    }

    #[track_caller]
    fn shows(&self, seat: SeatId, words: &str) {
        let status = self.view(seat).status();
        assert!(status.contains(words), "no “{words}” in: {status}");
    }

    #[track_caller]
    fn hides(&self, seat: SeatId, words: &str) {
        let status = self.view(seat).status();
        assert!(!status.contains(words), "“{words}” in: {status}");
    }

    fn seen_by(&self, seat: SeatId) -> impl PartialEq + use<> {
        let view = self.view(seat);
        let map = view.draw(None, None).unwrap();
        (view.status(), view.unit("spy"), view.suggest(&Draft::default(), "", 25), map)
    }
}

/// A game with a GM and a map, on which Red has a hidden spy.
fn with_a_spy() -> Table {
    let mut table = Table::new(true);
    table.send(GM, "grid hex 4x4; place Spy at A1 for Red hidden");
    table
}

fn told(resolution: &Resolution) -> String {
    crate::text::join(resolution.log.iter().map(|entry| &entry.text), "\n")
}

fn audiences(resolution: &Resolution) -> Vec<Audience> {
    resolution.log.iter().map(|entry| entry.audience).collect()
}

#[test]
fn a_seat_that_resigned_comes_back_to_its_counters_and_letters() {
    let mut table = Table::new(true);
    table.send(GM, "grid hex 9x9; place Spy at B2 for Green hidden; tell Green: Wait");
    let (green, status) = (table.seats[2].clone(), table.view(GREEN).status());
    assert_eq!(table.position.reinstate(&green).unwrap_err().why, "Green has not resigned.");
    table.position.resign(GREEN);
    assert_eq!(table.position.standing().awaiting.seats(), [RED, BLUE]);
    table.position.reinstate(&green).unwrap();
    assert_eq!(table.position.standing().awaiting.seats(), [RED, BLUE, GREEN]);
    assert_eq!(table.view(GREEN).status(), status);

    table.position.resign(GREEN);
    table.position.resign(BLUE);
    assert_eq!(table.position.reinstate(&green).unwrap_err().why, "The game has ended.");
}

#[test]
fn nobody_but_blue_learns_that_the_gm_has_shown_blue_a_counter() {
    let mut table = with_a_spy();
    table.send(GM, "show Spy to Green; move Spy to C3");
    let before = [RED, GREEN].map(|seat| table.seen_by(seat));
    let shown = table.send(GM, "show Spy to Green, Blue");
    assert!(shown.report.is_none() && audiences(&shown) == [Audience::only([GM])]);
    assert!([RED, GREEN].map(|seat| table.seen_by(seat)) == before);
    assert_eq!(table.view(RED).unit("spy").unwrap(), "Spy (Red) at C3, hidden");
    assert_eq!(table.view(GM).unit("spy").unwrap(), "Spy (Red) at C3, shown to Green and Blue");

    let mut unmoved = Table::new(true);
    unmoved.send(GM, "grid hex 4x4; place Spy at C3 for Red hidden; show Spy to Blue");
    assert!(table.seen_by(BLUE) == unmoved.seen_by(BLUE), "Blue sees where it came from");
}

#[test]
fn a_player_knows_whom_they_showed_their_own_counter_to() {
    let mut table = Table::new(false);
    table.send(RED, "map: grid hex 4x4; map: place Spy at A1 hidden; map: show Spy to Blue");
    assert_eq!(table.view(RED).unit("spy").unwrap(), "Spy (Red) at A1, shown to Blue");
}

#[test]
fn a_snapshot_without_the_newer_fields_keeps_the_secret_too() {
    let mut table = with_a_spy();
    table.send(GM, "show Spy to Blue; tell Red: Wait");
    let mut old: serde_json::Value =
        serde_json::from_str(&table.position.save().unwrap().json).unwrap();
    old["letters"][0].as_object_mut().unwrap().remove("earlier").unwrap();
    old["board"]["counters"][0].as_object_mut().unwrap().remove("first_seen").unwrap();
    table.position =
        Erased::<Freeform>::RULES.load(&Snapshot { version: 1, json: old.to_string() }).unwrap();
    assert!(table.view(RED).status().ends_with("Wait\nSpy (Red) at A1, hidden"));
}

#[test]
fn quotation_marks_keep_a_letter_whole() {
    for letter in [
        r#""Your spy is at work; say nothing to Blue""#,
        "“Your spy is at work;\n\nsay nothing to Blue”",
        "„Your spy is at work; say nothing to Blue“",
        "« Your spy is at work; say nothing to Blue »",
        "‘Your spy’s at work; say nothing to Blue’.",
        "'Your spy is at work\r\nsay nothing to Blue'",
        r#"The note reads "burn this; say nothing to Blue" and no more"#,
        r#""He wrote "flee; say nothing to Blue" in haste; done""#,
        "\"say nothing to Blue\ndone\n\"",
    ] {
        let mut table = Table::new(true);
        let (view, typed) = (table.view(GM), format!("tell Red: {letter}"));
        assert_eq!(view.split_done(&typed), (&*typed, false));
        assert_eq!(view.split_done(&format!("{typed}; done")), (&*typed, true));
        let draft = table.draft(GM, &format!("{typed}\nsay Dawn"));
        assert!(draft.lines.len() == 2 && draft.text().lines().count() == 2, "{draft:?}");
        assert_eq!(table.draft(GM, &draft.text()), draft, "the form changed it");
        let offer = view.suggest(&Draft::default(), &format!("{typed}; gr"), 1).remove(0);
        assert_eq!(offer.order, format!("{}; grid hex 12x10", draft.lines[0]));
        let sent = table.send(GM, &draft.text());
        assert_eq!(audiences(&sent), [Audience::only([RED, GM]), Audience::All], "{letter}");
        assert!(
            sent.log[0].text.contains("say nothing to Blue") && sent.log[1].text == "**GM**: Dawn"
        );
    }
}

#[test]
fn quotation_marks_that_leave_the_readers_in_doubt_are_refused() {
    let table = Table::new(true);
    for (typed, why) in [
        (r#"tell Red: "A spy; say nothing"#, "never closed"),
        ("tell Red: “A spy\nsay nothing", "never closed"),
        (r#"tell Red: A spy; say nothing""#, "none was opened"),
        (r#"tell Red: "Move 6" north; say nothing""#, "none was opened"),
        (r#"say "Dawn; tell Red: Move 6""#, "private order public"),
        ("say 'Tis dawn; tell Red: The spy is the Smiths'", "private order public"),
    ] {
        assert!(table.refusal(typed).why.contains(why), "{typed}");
    }
    assert_eq!(table.view(GM).suggest(&Draft::default(), r#"tell Red: "A spy; s"#, 25), []);
}

#[test]
fn outside_quotation_marks_a_semicolon_ends_an_order_and_the_read_back_says_what_is_public() {
    let mut table = with_a_spy();
    let typed =
        r#"tell Red: It's 6" off; say 'Tis 4" deep; move Spy to B1; show Spy; move Spy to B2"#;
    let read_back = table.view(GM).read_back(&table.draft(GM, typed));
    let marked: Vec<_> = read_back.lines().take(5).map(|line| line.contains("Public")).collect();
    let public: Vec<_> =
        audiences(&table.send(GM, typed)).into_iter().map(|it| it == Audience::All).collect();
    assert!(marked == [false, true, false, true, true] && public == marked, "{read_back}");

    let stored = Draft { lines: vec![r#"tell Red: "Wait; say Dawn"#.into()] };
    assert!(
        table.view(GM).read_back(&stored).contains("Public: **GM**: Dawn"),
        "an old draft changed"
    );
}

#[test]
fn a_players_prose_is_never_refused_for_its_quotation_marks() {
    let mut table = Table::new(false);
    let sent = table
        .send(RED, r#"Cry "havoc; map: grid hex 4x4; map: place Spy at A1 hidden; don't go 6""#);
    assert_eq!(sent.log[0].text, r#"**Red**: Cry "havoc; don't go 6""#);
    assert_eq!(audiences(&sent), [Audience::All, Audience::All, Audience::only([RED])]);
    let read_back =
        table.view(BLUE).read_back(&table.draft(BLUE, "Shout “halt; who goes”\nthe men's\" rest"));
    assert!(
        read_back.starts_with("- 📢 Public: Shout “halt; who goes”\n- 📢 Public: the men's\" rest"),
        "{read_back}"
    );
}

#[test]
fn no_mend_has_a_reader_whom_the_gm_did_not_name() {
    let table = with_a_spy();
    for typed in [
        "note Blue has a spy",
        "spy is at work",
        "shwo Spy",
        "shwo Spy to Blue",
        "show",
        "revael",
        "revael to all",
        "reveal",
        "reveal to",
        "say",
        "plcae Mine at B2",
        "well Blue has a spy",
        "tell Red, Blue has a spy",
        "tell Red and Blue will attack",
        "tell Blue: Hello; note Red has a spy",
    ] {
        assert_eq!(table.refusal(typed).instead, None, "{typed}");
    }
    for (typed, meant) in [
        ("tel Red Blue has a spy", "tell Red: Blue has a spy"),
        ("tlel Red: Blue has a spy", "tell Red: Blue has a spy"),
        ("plcae Mine at B2 hidden", "place Mine at B2 hidden"),
    ] {
        assert_eq!(table.refusal(typed).instead.unwrap(), meant);
    }
    for typed in ["sh", "shwo", "rev", "reveal to", "note Blue"] {
        let offers = table.view(GM).suggest(&Draft::default(), typed, 25);
        assert!(offers.iter().all(|offer| offer.order == "reveal to GM"), "{typed}: {offers:?}");
    }
}

#[test]
fn no_word_of_an_order_is_dropped() {
    let table = with_a_spy();
    for typed in [
        "grid hex 30x20 rows",
        "grid hex 10 rows 12 columns",
        "grid hex square 8x8",
        "grid not hex 8x8",
        "grid hex 8.5",
        "grid hex -8x8",
        "reveal nothing to all",
        "reveal Spy to all",
        "reveal to all but GM",
        "remove Spy-b",
        "remove ft Spy",
        "tell Red-b: Wait",
        "place Mine at B2 for hidden Red",
    ] {
        table.refusal(typed);
    }
    for typed in
        ["hex 12x10", "hexes 12 by 10", "12 × 10 Hex.", "hex 12 10", "hex 12 columns, 10 rows"]
    {
        let read_back = table.view(GM).read_back(&table.draft(GM, &format!("grid {typed}")));
        assert!(read_back.contains("12 by 10 hexes"), "{typed}");
    }
    table.draft(GM, "reveal to all; reveal all; reveal orders to the GM; grid square 8x8");
}

#[test]
fn names_that_differ_only_by_a_b_are_different_names() {
    let mut table = with_a_spy();
    table.send(
        GM,
        "place 1 at B1; place 1-a at B2; place 1-b at B3; place Ft Spy at B4; remove 1-b",
    );
    assert_eq!(table.view(GM).unit_names(), ["Spy", "1", "1-a", "Ft Spy"]);
    let cast = Cast { names: ["Team", "Team-b"].map(String::from).into(), umpired: true };
    assert_eq!(super::scenario::seats(&cast).unwrap()[1].side.id, "team-b");
}

#[test]
fn a_flood_of_notes_buries_neither_the_turns_orders_nor_anothers_note() {
    let mut table = Table::new(true);
    let orders = [(RED, table.draft(RED, "March on Ulm"))];
    table.position.apply(&orders, &mut Dice::loaded([]));
    table.send(BLUE, "Is the bridge up?");
    let blue = table.view(BLUE).status();
    (0..50).for_each(|nth| drop(table.send(RED, &format!("Note {nth} {}", "x".repeat(3900)))));
    let status = table.view(GM).status();
    for words in ["March on Ulm", "bridge up", "has 47 earlier messages", "Note 47", "Note 49"] {
        assert!(status.contains(words), "{words}");
    }
    assert!(
        table.position.save().unwrap().json.len() < 14_000 && table.view(BLUE).status() == blue
    );
}
