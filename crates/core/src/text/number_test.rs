use super::*;

#[test]
fn numbers_read_as_written() {
    assert_eq!(parse_f32(" -1.5e2 "), Ok(-150.0));
    assert_eq!(parse_int("3.00"), Ok(3));
    assert_eq!(parse_bool("OFF"), Ok(false));
    assert_eq!(parse_vec3("1  -2 .5"), Ok(Vec3::new(1.0, -2.0, 0.5)));
}

#[test]
fn each_slip_is_named() {
    for (error, cause) in [
        (parse_f32("1,5").unwrap_err(), "decimal comma"),
        (parse_int("3,000").unwrap_err(), "thousands"),
        (parse_vec3("1 2,5 3").unwrap_err(), "decimal comma"),
        (parse_f32("NaN").unwrap_err(), "finite"),
        (parse_f32("1e99").unwrap_err(), "finite"),
        (parse_f32("").unwrap_err(), "not a number"),
        (parse_int("1.5").unwrap_err(), "whole"),
        (parse_int("99999999999999999999").unwrap_err(), "too large"),
        (parse_vec3("1 2").unwrap_err(), "three numbers"),
        (parse_bool("maybe").unwrap_err(), "neither"),
    ] {
        assert!(error.to_string().contains(cause), "{error}");
    }
}
