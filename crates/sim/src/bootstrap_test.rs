use super::*;

fn ratio(part: f64, whole: f64) -> Ratio {
    Ratio { part, whole }
}

#[test]
fn a_figure_pools_its_runs_and_does_not_average_their_shares() {
    let runs = [[ratio(1.0, 2.0), ratio(2.0, 2.0)], [ratio(1.0, 6.0), ratio(4.0, 6.0)]];
    assert_eq!(estimate(&runs, 0).map(|estimate| estimate.value), [Some(0.25), Some(0.75), Some(0.5)]);
}

#[test]
fn intervals_hold_the_middle_95_percent_of_all_possible_resamples() {
    let counts = [[3, 10, 1, 12], [7, 9, 2, 20], [1, 14, 5, 8], [9, 30, 4, 11], [2, 5, 0, 7], [8, 21, 9, 13]];
    let runs = counts.map(|[a, b, c, d]| [ratio(a.into(), b.into()), ratio(c.into(), d.into())]);
    // Each number below 6^6, written in base 6, is one way to draw six runs.
    let all: Vec<[f64; 3]> = (0..6usize.pow(6))
        .map(|code| {
            let sum =
                |column: usize| (0..6).map(|digit| counts[code / 6usize.pow(digit) % 6][column]).sum::<i32>();
            let (first, second) =
                (f64::from(sum(0)) / f64::from(sum(1)), f64::from(sum(2)) / f64::from(sum(3)));
            [first, second, second - first]
        })
        .collect();
    for (which, estimate) in estimate(&runs, 5).into_iter().enumerate() {
        let share_below =
            |end: f64| all.iter().filter(|all| all[which] < end).count() as f64 / all.len() as f64;
        let [low, high] = estimate.interval.unwrap().map(share_below);
        // The standard error of such a share over 4000 draws is 0.0025.
        assert!((low - 0.025).abs() < 0.01 && (high - 0.975).abs() < 0.01, "{which}: {low} to {high}");
    }
}

#[test]
fn over_many_runs_the_interval_is_that_of_the_normal_distribution() {
    // 0 to 99 have the mean 49.5 and the variance (100^2 - 1) / 12.
    let runs: Vec<_> = (0..100).map(|value| [ratio(value.into(), 1.0); 2]).collect();
    let half = 1.96 * (9999.0f64 / 12.0 / 100.0).sqrt();
    let [low, high] = estimate(&runs, 0)[0].interval.unwrap();
    assert!((low - (49.5 - half)).abs() < 0.4 && (high - (49.5 + half)).abs() < 0.4, "{low} to {high}");
}

#[test]
fn what_the_arms_of_a_run_share_cancels_in_their_difference() {
    let runs = [0.0, 100.0, 30.0, 700.0].map(|shared| [ratio(shared, 1.0), ratio(shared + 2.0, 1.0)]);
    let [first, _, difference] = estimate(&runs, 0);
    assert_eq!(difference, Estimate { value: Some(2.0), interval: Some([2.0, 2.0]) });
    assert!(first.interval.is_some_and(|[low, high]| high - low > 300.0));
}

#[test]
fn one_run_has_no_interval_and_nothing_counted_has_no_value() {
    assert_eq!(estimate(&[[ratio(1.0, 2.0); 2]], 0)[0], Estimate { value: Some(0.5), interval: None });
    let [first, second, difference] = estimate(&[[Ratio::default(), ratio(1.0, 2.0)]; 3], 0);
    assert_eq!([first, difference], [Estimate { value: None, interval: None }; 2]);
    assert_eq!(second.interval, Some([0.5, 0.5]));
}
