//! What newcomers type.

use super::sketch::{BRITISH, Sketch};
use crate::games::flying_colors::chart::Focus;
use crate::games::flying_colors::orders::parse;
use crate::games::flying_colors::wording::focus;

#[test]
fn plain_english_is_read_as_it_was_meant() {
    let sketch = Sketch::sadras();
    for (typed, meant) in [
        ("dont fire", "all: hold fire"),
        ("van: do not fire", "van: hold fire"),
        ("hold fire until range 2", "all: fire within 2"),
        ("stay away from the enemy", "all: keep away 6"),
        ("stay in line", "all: line"),
        ("monmouth to 2611", "monmouth: to B2611"),
        ("exeter to 2621", "exeter: to A2621"),
        ("exeter: fire, starboard", "exeter: fire at will, starboard"),
    ] {
        assert_eq!(
            parse(sketch.board(), BRITISH, typed).ok().map(|it| it.to_string()).as_deref(),
            Some(meant),
            "{typed}"
        );
    }
}

#[test]
fn a_side_to_fire_on_is_never_taken_for_a_turn() {
    for typed in [
        "fire starboard",
        "exeter: fire to port",
        "exeter: fire left",
        "fire back",
        "superb: fire heros right",
    ] {
        Sketch::sadras_at_range_3().refuses(typed, "Name the ship to fire at");
    }
}

#[test]
fn slips_of_grammar_are_named() {
    Sketch::sadras().refuses("van: engage 2, rear: keep away 6", "Put `;` between");
    Sketch::sadras_at_range_3().refuses("superb broadside vengeur", "Try `superb: fire vengeur`");
}

#[test]
fn a_close_up_takes_a_hex_as_the_chart_prints_it() {
    let view = Sketch::sadras().battle.lookout(None);
    assert!(matches!(focus(&view, "2607"), Ok(Focus::Hex(hex)) if hex.to_string() == "B2607"));
}

#[test]
fn the_read_back_says_that_spare_mp_go_ahead() {
    let read_back = Sketch::sadras().british("monmouth: ahead 1").read_back(BRITISH);
    assert!(read_back.contains("ahead 1, and spare MP ahead → B2611"), "{read_back}");
}

#[test]
fn a_line_that_the_wind_has_headed_is_told_so_and_takes_another_heading() {
    let mut sketch = Sketch::sadras();
    sketch.battle.board.wind.toward = sketch.ship("Superb").berth.heading.turned(3);
    let read_back = sketch.british("all: line").read_back(BRITISH);
    assert!(
        read_back.contains("the wind is dead ahead") && !read_back.contains("in irons"),
        "{read_back}"
    );
}

#[test]
fn a_heading_after_a_hex_is_for_the_end_of_the_move_unless_it_is_a_signal() {
    let sketch = Sketch::sadras();
    for (typed, meant) in [
        ("to B2611, heading 4", "to B2611 heading 4"),
        ("to B2611 and course 4, fire hull", "to B2611 heading 4, fire hull"),
        ("to B2611, heading 4 together", "to B2611, heading 4 together"),
        ("to B2611 then heading 4", "to B2611, heading 4 together"),
        ("to B2611, fire hull", "to B2611, fire hull"),
    ] {
        let order = parse(sketch.board(), BRITISH, &format!("monmouth: {typed}")).ok();
        assert_eq!(order.map(|it| it.to_string()), Some(format!("monmouth: {meant}")), "{typed}");
    }
}
