use super::*;

#[test]
fn a_number_ends_at_its_first_odd_character() {
    for (text, float, whole) in [
        (" 12abc", 12.0, 12),
        ("1,5", 1.0, 1),
        ("-1.5.2", -1.5, -1),
        ("+.5", 0.5, 0),
        ("2e3x", 2000.0, 2),
        ("2e+", 2.0, 2),
        ("99999999999", 1e11, i32::MAX),
        ("-", 0.0, 0),
        ("é1", 0.0, 0),
        ("", 0.0, 0),
    ] {
        assert_eq!((leading_f32(text), leading_i32(text)), (float, whole), "{text}");
    }
}

#[test]
fn a_vector_is_read_word_by_word() {
    assert_eq!(leading_vec3("5100, 100, 5"), Vec3::new(5100.0, 100.0, 5.0));
    assert_eq!(leading_vec3("5100,100,5"), Vec3::new(5100.0, 0.0, 0.0));
    assert_eq!(leading_vec3("(1  2 3) 4"), Vec3::new(0.0, 2.0, 3.0));
}

#[test]
fn a_condition_goes_by_the_first_platform_that_the_game_looks_for() {
    for holds in ["$WIN32||$LINUX", "$win32&&$LINUX", "$OSX||$WIN32", "!$X360&&!$OSX", "$SIGSEGV&&$LINUX"] {
        assert!(condition_holds(holds), "{holds}");
    }
    for fails in ["$WIN32||$X360", "$LINUX&&$OSX", "!$SIGSEGV", "$OTHER", "!$OTHER"] {
        assert!(!condition_holds(fails), "{fails}");
    }
}
