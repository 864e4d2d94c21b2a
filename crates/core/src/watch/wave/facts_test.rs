use super::Wave;

#[test]
fn a_mission_is_reverse_if_its_file_says_so_or_all_humans_invade() {
    let teams = [(false, false), (false, true), (true, false), (true, true)];
    let reverse = |has_reverse_win_conditions| {
        teams.map(|(has_human_invader, has_human_defender)| {
            Wave { has_reverse_win_conditions, has_human_invader, has_human_defender, ..Wave::default() }
                .is_reverse()
        })
    };
    assert_eq!(reverse(false), [false, false, true, false]);
    assert_eq!(reverse(true), [true; 4]);
}
