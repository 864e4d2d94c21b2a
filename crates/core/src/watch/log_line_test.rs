use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

fn stuck_line(name: &str) -> String {
    format!("\"{name}<12><BOT><Blue>\" stuck (position \"-87.50 12.00 418.31\") (duration \"3.40\") ")
}

/// The game's lines that hold a player's name or its words.
fn lines_of_a_player(name: &str, words: &str) -> Vec<String> {
    let who = format!("\"{name}<7><[U:1:22]><Red>\"");
    let tails = [
        format!("say \"{words}\""),
        format!("say_team \"{words}\""),
        format!("changed name to \"{words}\""),
        format!("disconnected (reason \"{words}\")"),
        "entered the game".into(),
    ];
    let mut lines = tails.map(|tail| format!("{who} {tail}\n")).to_vec();
    lines.push(format!("\"Scout<12><BOT><Blue>\" killed {who} with \"bat\" (attacker_position \"1 2 3\")\n"));
    // As another plugin might log them.
    lines.push(format!("{words}\n"));
    lines
}

#[test]
fn the_games_line_gives_the_user_id_whatever_the_robot_is_called() {
    for name in ["Scout", "", "Giant <3><BOT><Blue> Heavy", "stuck (position ", "Größe"] {
        assert_eq!(parse_log_line(&stuck_line(name)), Some((Event::Stuck, 12)), "{name}");
    }
}

#[test]
fn the_lines_of_a_robot_inside_a_solid_cannot_be_forged_either() {
    for words in ["startsolid killed", "underground"] {
        let line = format!("\"S<12><BOT><Blue>\" {words} (position \"1.00 2.00 3.00\")\n");
        assert_eq!(parse_log_line(&line), Some((Event::InSolid, 12)));
        for (start, end) in (0..line.len()).flat_map(|start| (start..line.len()).map(move |end| (start, end)))
        {
            let forged = lines_of_a_player(&line[1..start.max(1)], &line[start..end]);
            assert!(forged[..6].iter().all(|forged| parse_log_line(forged).is_none()), "{forged:?}");
        }
    }
}

#[test]
fn a_line_that_is_nearly_right_is_refused() {
    let line = stuck_line("Scout");
    for (right, wrong) in
        [("BOT", "[U:1:22]"), ("<12>", "<-1>"), ("<12>", "<99999999999>"), (" 12.00", ""), ("3.40", "x")]
    {
        assert_eq!(parse_log_line(&line.replace(right, wrong)), None, "{wrong}");
    }
    for end in 0..line.len() {
        assert_eq!(parse_log_line(&line[..end]), None);
    }
    assert_eq!(parse_log_line("   path_goal ( \"NULL\" )\n"), None);
}

#[test]
fn no_piece_of_a_stuck_line_passes_as_a_players_name_and_words() {
    let line = stuck_line("S");
    let ends = 0..=line.len();
    for (start, end) in ends.clone().flat_map(|start| (start..=line.len()).map(move |end| (start, end))) {
        let piece = &line[start..end];
        for forged in
            [lines_of_a_player(piece, &line[end..]), lines_of_a_player(&line[..start], piece)].concat()
        {
            assert_eq!(parse_log_line(&forged), None, "{forged}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    /// The game cuts a line that outgrows its buffer, which would take its line break away.
    #[test]
    fn nor_does_a_players_line_that_was_cut_short(name in "[^\"]{0,31}", from in 0usize..80) {
        for forged in &lines_of_a_player(&name, &stuck_line("S")[from.min(70)..])[..6] {
            for (end, _) in forged.char_indices() {
                prop_assert_eq!(parse_log_line(&forged[..end]), None);
            }
        }
    }
}
