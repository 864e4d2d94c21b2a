use super::*;

#[test]
fn every_spelling_gives_the_same_point() {
    for text in [
        "-1.5,2,3",
        "-1.5 2 3",
        "(-1.5, 2, 3)",
        "setpos -1.500000 2.000000 3.000000;setang 0.0 90.0 0.0",
        "setpos_exact -1.5 2 3;setang_exact 0 90 0\r\n",
    ] {
        assert_eq!(position(text), Ok(Vec3::new(-1.5, 2.0, 3.0)), "{text}");
    }
}

#[test]
fn slips_are_named() {
    for (text, cause) in
        [("1,5,2,3", "decimal comma"), ("1,5 2", "X,Y,Z"), ("1,2", "X,Y,Z"), ("1,nan,3", "finite")]
    {
        assert!(position(text).unwrap_err().contains(cause), "{text}");
    }
}
